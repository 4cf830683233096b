"""A run folder: its manifest, its format version and its locks."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from babelgap.errors import InputError
from babelgap.files.writing import TEMPORARY_SUFFIX, write_json
from babelgap.records import Corpus
from babelgap.store.cell_folder import CellFolder
from babelgap.store.corpus_file import read_corpus
from babelgap.store.locks import LockedError, locked
from babelgap.version import __version__

FORMAT = 1
_PATIENCE = 2.0
Kind = Literal["sweep", "parity"]
_PARITY_REPORTS = ("report.json", "report.md", "junit.xml", "scorecard.html")
_WRITTEN: dict[Kind, tuple[str, ...]] = {
    "sweep": ("results.json", "ranks.json", "leaderboard.md", "leaderboard.csv", "site"),
    "parity": ("answers.jsonl", "scores.jsonl", "baseline-scores.jsonl", "measured.json", *_PARITY_REPORTS),
}
_PAID_FOR: dict[Kind, str] = {"sweep": "cells/*/*/*/*/translations.parquet", "parity": "replies-*.jsonl"}


class RunFolder:
    def __init__(self, path: Path, kind: Kind = "sweep") -> None:
        self.path, self._kind = path, kind
        self._manifest = path / "manifest.json"
        self._lock = path / ".lock"

    def manifest(self) -> dict[str, Any] | None:
        """None for a folder that a run may start in."""
        if not self._manifest.is_file():
            # Replies without a manifest are a run that lost it. Their keys still tell what can be reused.
            ours = any(self.path.glob(_PAID_FOR[self._kind]))
            taken = [] if ours else [name for name in _WRITTEN[self._kind] if (self.path / name).exists()]
            if taken:
                raise InputError(f"{self.path} has a {taken[0]} that a run would overwrite. Choose another --out.")
            return None
        manifest = self.read_json(self._manifest.name)
        version = manifest.get("format") if isinstance(manifest, dict) else None
        if not isinstance(version, int) or (version <= FORMAT and not isinstance(manifest.get("plan"), dict)):
            raise InputError(f"{self._manifest} is damaged, or is not babelgap's. Move it away, and run again.")
        if version > FORMAT:
            raise InputError(
                f"{self.path} has format {manifest['format']}, from babelgap {manifest.get('babelgap')}; "
                f"this is {__version__}, which reads format {FORMAT}. Upgrade babelgap."
            )
        if (kind := manifest.get("kind", "sweep")) != self._kind:
            raise InputError(f"{self.path} holds a {kind} run, not a {self._kind} run. Name another folder.")
        return dict(manifest)

    def existing_plan(self) -> dict[str, Any]:
        manifest = self.manifest() if self._manifest.is_file() else None
        if manifest is None:
            raise InputError(f"{self.path} is not a run folder: it has no manifest.json. Name the --out of a run.")
        return dict(manifest["plan"])

    def save_plan(self, plan: dict[str, Any]) -> None:
        write_json(self._manifest, {"format": FORMAT, "babelgap": __version__, "kind": self._kind, "plan": plan})

    def remove_results(self) -> None:
        """Of a parity run, in which each is a file that is made again from the replies."""
        for name in _WRITTEN["parity"]:
            (self.path / name).unlink(missing_ok=True)

    def remove_reports(self) -> None:
        """A parity gate's, so that a command that stops leaves no green one in place. Other people's files stay."""
        with suppress(OSError):  # what is wrong with the folder is said when it is written to
            if isinstance(report := self.read_json("report.json"), dict) and "machine_decision" in report:
                for name in reversed(_PARITY_REPORTS):
                    (self.path / name).unlink(missing_ok=True)

    @contextmanager
    def in_use(self, shared: bool) -> Iterator[None]:
        """Shards share a folder with each other. A whole sweep has it alone."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.touch()
        except OSError as error:
            raise InputError(f"Cannot write in {self.path}: {error.strerror}. Choose another --out.") from error
        with locked(self._lock, shared=shared, patience=_PATIENCE):
            for path in () if shared else self.path.glob(f"cells/*/*/*/*/.{'[0-9a-f]' * 32}{TEMPORARY_SUFFIX}"):
                path.unlink(missing_ok=True)
            yield

    @contextmanager
    def planning(self) -> Iterator[None]:
        """Shards plan in turn, so that all of them get the revisions that the first one pinned."""
        with locked(self.path / ".plan.lock"):
            yield

    @property
    def running(self) -> bool:
        try:
            with locked(self._lock, patience=0):
                return False
        except LockedError:
            return True
        except OSError:  # a read-only folder
            return False

    def cell(self, folder: str) -> CellFolder:
        return CellFolder(self._inside(folder))

    def corpus(self, file: str) -> Corpus:
        corpus = read_corpus(self._inside(file))
        if corpus is None:
            raise InputError(f"{self.path / file} is missing or damaged. Run the sweep again to restore it.")
        return corpus

    def read_json(self, name: str) -> Any:
        try:
            return json.loads((self.path / name).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def _inside(self, relative: str) -> Path:
        if Path(relative).is_absolute() or ".." in Path(relative).parts:
            raise InputError(f"{self._manifest} names {relative}, which is outside the run folder.")
        return self.path / relative
