"""A data set's repository, on the hub, on GitHub or in a local copy, read one named file at a time."""

import os
import shutil
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from babelgap.engines.hub import hub_errors, hub_file
from babelgap.errors import InputError, describe
from babelgap.files.downloads import GITHUB, download
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder
from babelgap.files.writing import atomic_file


@dataclass(frozen=True)
class Repository:
    name: str
    revision: str | None = None
    copy: Path | None = None

    def names(self) -> list[str]:
        if self.copy:
            return sorted(path.relative_to(self.copy).as_posix() for path in self.copy.rglob("*") if path.is_file())
        from huggingface_hub import list_repo_files

        with hub_errors(self.name):
            return list_repo_files(self.name, revision=self.revision, repo_type="dataset")

    def file(self, name: str) -> Path:
        if self.copy and not (self.copy / name).is_file():
            raise InputError(f"{self.copy} has no {name}. It should be a copy of {self.name}, in the same layout.")
        return self.copy / name if self.copy else hub_file(self.name, name, self.revision, "dataset")

    def lacks(self, wanted: object, offered: Iterable[str]) -> InputError:
        return InputError(f"{self.name} has no {wanted}. It has: {', '.join(sorted(set(offered))) or 'other files'}.")

    def member(self, archive: str, base_name: str) -> Path:
        """One file of a tar archive, unpacked under a name of ours, so that the archive cannot choose where."""
        path = self.file(archive).resolve()
        stat = path.stat()
        unpacked = cache_folder() / "corpora" / f"{fingerprint(str(path), stat.st_size, stat.st_mtime_ns)}-{base_name}"
        if unpacked.is_file():
            return unpacked
        seen = []
        try:
            with tarfile.open(path, "r|*") as members:
                for member in members:
                    seen.append(PurePosixPath(member.name).name)
                    if seen[-1] == base_name and member.isfile() and (content := members.extractfile(member)):
                        with atomic_file(unpacked) as file:
                            shutil.copyfileobj(content, file)
                        return unpacked
        except (tarfile.TarError, EOFError) as error:
            raise InputError(f"{path} is not a whole archive ({describe(error)}). Download it again.") from error
        raise InputError(f"{archive} of {self.name} has no {base_name}. It holds: {', '.join(seen[:20])}.")


class GitHubRepository(Repository):
    def file(self, name: str) -> Path:
        if self.copy:
            return super().file(name)
        server = os.environ.get("BABELGAP_GITHUB_URL", GITHUB).rstrip("/")
        return download(f"{server}/{self.name}/{self.revision}/{name}", "Set `path` to a copy of the repository.")


def read_rows(
    builder: str, files: Sequence[Path], needed: Sequence[str] = (), **dialect: Any
) -> Iterator[dict[str, Any]]:
    """Files go to a plain builder because datasets refuses any repository that holds a loading script."""
    # Read as text, so that a segment such as "NA" or "007" stays as it is.
    options = {"converters": dict.fromkeys(needed, str), "keep_default_na": False} if builder == "csv" else {}
    for row in stream(builder, str(files[0]), data_files=list(map(str, files)), split="train", **options, **dialect):
        if missing := [name for name in needed if name not in row]:
            raise InputError(f"{files[0]} has no column {missing[0]}. It has: {', '.join(row)}.")
        yield row


def stream(path: str, place: str, **options: Any) -> Iterator[dict[str, Any]]:
    """Streamed, so that no other split is downloaded."""
    import datasets

    datasets.config.HF_UPDATE_DOWNLOAD_COUNTS = False  # or even a local file would be reported to a server
    try:
        yield from datasets.load_dataset(path, streaming=True, **options)
    except Exception as error:  # datasets passes on whatever its readers raise
        raise InputError(f"Cannot load {place}: {describe(error)}") from error
