"""A run folder: its manifest, its format version and its locks."""

import errno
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
from babelgap.store.migration import migrate, writable_copy
from babelgap.version import __version__

FORMAT = 2
_PATIENCE = 2.0  # seconds for the workers of a killed run to end
Kind = Literal["sweep", "parity"]
_PARITY_REPORTS = ("report.json", "report.md", "junit.xml", "scorecard.html")
_WRITTEN: dict[Kind, tuple[str, ...]] = {
    "sweep": ("results.json", "ranks.json", "leaderboard.md", "leaderboard.csv", "site"),
    "parity": ("answers.jsonl", "scores.jsonl", "baseline-scores.jsonl", "measured.json", *_PARITY_REPORTS),
}
_PAID_FOR: dict[Kind, str] = {"sweep": "cells/*/*/*/*/translations.parquet", "parity": "replies-*.jsonl"}


class RunFolder:
    def __init__(self, path: Path, kind: Kind = "sweep") -> None:
        self.path = path
        self._kind = kind

    @property
    def _manifest(self) -> Path:
        return self.path / "manifest.json"

    @property
    def _lock(self) -> Path:
        return self.path / ".lock"

    def manifest(self) -> dict[str, Any] | None:
        """Read the manifest, after migrating a folder of an earlier format. Give None if a run may start here."""
        if not self._manifest.is_file():
            self._check_nothing_would_be_lost()
            return None
        manifest = self._checked_manifest()
        return manifest if manifest["format"] == FORMAT else self._migrated_manifest()

    def _check_nothing_would_be_lost(self) -> None:
        """Refuse a folder with no manifest that holds somebody's file under a name that a run writes."""
        # Replies without a manifest are a run that lost it. Their keys still tell what can be reused.
        if any(self.path.glob(_PAID_FOR[self._kind])):
            return
        for name in _WRITTEN[self._kind]:
            if (self.path / name).exists():
                raise InputError(f"{self.path} has a {name} that a run would overwrite. Choose another --out.")

    def _checked_manifest(self) -> dict[str, Any]:
        """Read the manifest, and refuse one that is damaged, newer, or of the other kind of run."""
        manifest = self.read_json(self._manifest.name)
        version = manifest.get("format") if isinstance(manifest, dict) else None
        if not isinstance(version, int) or (version <= FORMAT and not isinstance(manifest.get("plan"), dict)):
            raise InputError(f"{self._manifest} is damaged, or is not babelgap's. Move it away, and run again.")
        if version > FORMAT:
            raise InputError(
                f"{self.path} has format {version}, from babelgap {manifest.get('babelgap')}; "
                f"this is {__version__}, which reads format {FORMAT}. Upgrade babelgap."
            )
        kind = manifest.get("kind", "sweep")
        if kind != self._kind:
            raise InputError(f"{self.path} holds a {kind} run, not a {self._kind} run. Name another folder.")
        return dict(manifest)

    def _migrated_manifest(self) -> dict[str, Any]:
        """Migrate the folder. One that cannot be written to is read from a migrated copy, for this process only."""
        try:
            return self._migrate()
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise
        self.path = writable_copy(self.path)
        return self._migrate()

    def _migrate(self) -> dict[str, Any]:
        with locked(self.path / ".migration.lock"):
            manifest = self._checked_manifest()  # another process may have done it while this one waited
            return manifest if manifest["format"] == FORMAT else migrate(self.path, manifest)

    def existing_plan(self) -> dict[str, Any]:
        """Give the plan of a run that has been started here, and refuse any other folder."""
        manifest = self.manifest() if self._manifest.is_file() else None
        if manifest is None:
            raise InputError(f"{self.path} is not a run folder: it has no manifest.json. Name the --out of a run.")
        return dict(manifest["plan"])

    def save_plan(self, plan: dict[str, Any]) -> None:
        write_json(self._manifest, {"format": FORMAT, "babelgap": __version__, "kind": self._kind, "plan": plan})

    def remove_results(self) -> None:
        """Remove a parity run's results, each of which is made again from its replies."""
        for name in _WRITTEN["parity"]:
            (self.path / name).unlink(missing_ok=True)

    def remove_reports(self) -> None:
        """Remove a parity gate's reports, so that a command that stops leaves no green one. Others' files stay."""
        with suppress(OSError):  # what is wrong with the folder is said when it is written to
            report = self.read_json("report.json")
            if not isinstance(report, dict) or "machine_decision" not in report:
                return
            with suppress(InputError):  # a migration reads the report. What is wrong with the manifest is said later
                self.manifest()
            for name in reversed(_PARITY_REPORTS):
                (self.path / name).unlink(missing_ok=True)

    @contextmanager
    def in_use(self, shared: bool) -> Iterator[None]:
        """Lock the folder for a run. Shards share it with each other, and a whole sweep has it alone."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.touch()
        except OSError as error:
            raise InputError(f"Cannot write in {self.path}: {error.strerror}. Choose another --out.") from error
        with locked(self._lock, shared=shared, patience=_PATIENCE):
            if not shared:
                for left_by_a_kill in self.path.glob(f"cells/*/*/*/*/.{'[0-9a-f]' * 32}{TEMPORARY_SUFFIX}"):
                    left_by_a_kill.unlink(missing_ok=True)
            yield

    @contextmanager
    def planning(self) -> Iterator[None]:
        """Have shards plan in turn, so that all of them get the revisions that the first one pinned."""
        with locked(self.path / ".plan.lock"):
            yield

    @property
    def running(self) -> bool:
        """Tell whether a run holds the folder's lock now."""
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
        """Read one of the run's stored corpora, and refuse one that is gone or damaged."""
        corpus = read_corpus(self._inside(file))
        if corpus is None:
            raise InputError(f"{self.path / file} is missing or damaged. Run the sweep again to restore it.")
        return corpus

    def read_json(self, name: str) -> Any:
        """Read one of the folder's JSON files. Give None if it is absent or damaged."""
        try:
            return json.loads((self.path / name).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def _inside(self, relative: str) -> Path:
        if Path(relative).is_absolute() or ".." in Path(relative).parts:
            raise InputError(f"{self._manifest} names {relative}, which is outside the run folder.")
        return self.path / relative
