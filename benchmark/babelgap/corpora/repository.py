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

_LISTED_MEMBERS = 20  # the most names of an archive's files that an error shows


@dataclass(frozen=True)
class Repository:
    """A data set's repository on the hub."""

    name: str
    revision: str | None = None
    copy: Path | None = None  # a local folder in the same layout, which is read instead

    def names(self) -> list[str]:
        """List the paths of all the repository's files, from its root."""
        if self.copy:
            files = [path for path in self.copy.rglob("*") if path.is_file()]
            return sorted(path.relative_to(self.copy).as_posix() for path in files)
        from huggingface_hub import list_repo_files

        with hub_errors(self.name):
            return list_repo_files(self.name, revision=self.revision, repo_type="dataset")

    def file(self, name: str) -> Path:
        """Give the local path of one of the repository's files: in the copy, or else downloaded from the hub."""
        if not self.copy:
            return hub_file(self.name, name, self.revision, "dataset")
        path = self.copy / name
        if not path.is_file():
            raise InputError(f"{self.copy} has no {name}. It should be a copy of {self.name}, in the same layout.")
        return path

    def lacks(self, missing: object, offered: Iterable[str]) -> InputError:
        """Make the error which says that the repository lacks something, such as a pair, and what it has instead."""
        listed = ", ".join(sorted(set(offered)))
        advice = f"It has: {listed}." if listed else "Check its name, and that any `path` is a whole copy of it."
        return InputError(f"{self.name} has no {missing}. {advice}")

    def member(self, archive: str, base_name: str) -> Path:
        """Unpack one file of a tar archive into the cache, unless it is there already, and give its path.

        The file gets a name of ours, so that the archive cannot choose where it goes.
        """
        archive_path = self.file(archive).resolve()
        stat = archive_path.stat()
        archive_state = fingerprint(str(archive_path), stat.st_size, stat.st_mtime_ns)
        unpacked = cache_folder() / "corpora" / f"{archive_state}-{base_name}"
        if unpacked.is_file():
            return unpacked
        member_names = []
        try:
            with tarfile.open(archive_path, "r|*") as tar:
                for member in tar:
                    member_name = PurePosixPath(member.name).name
                    member_names.append(member_name)
                    if member_name != base_name or not member.isfile():
                        continue
                    content = tar.extractfile(member)
                    if content:
                        with atomic_file(unpacked) as file:
                            shutil.copyfileobj(content, file)
                        return unpacked
        except (tarfile.TarError, EOFError) as error:
            raise InputError(
                f"{archive_path} is not a whole archive ({describe(error)}). Download it again."
            ) from error
        listed = ", ".join(member_names[:_LISTED_MEMBERS])
        raise InputError(f"{archive} of {self.name} has no {base_name}. It holds: {listed}.")


class GitHubRepository(Repository):
    """A data set's repository on GitHub, whose revision is a commit."""

    def file(self, name: str) -> Path:
        """Give the local path of one of the repository's files: in the copy, or else downloaded from GitHub."""
        if self.copy:
            return super().file(name)
        server = os.environ.get("BABELGAP_GITHUB_URL", GITHUB).rstrip("/")
        url = f"{server}/{self.name}/{self.revision}/{name}"
        return download(url, fix="Set `path` to a copy of the repository.")


def read_rows(
    builder: str, files: Sequence[Path], needed: Sequence[str] = (), **dialect: Any
) -> Iterator[dict[str, Any]]:
    """Give the rows of local files, and refuse one that lacks a `needed` column.

    `builder` is the datasets library's name for their format, such as "csv", and `dialect` is options for it. The files
    go to such a plain builder because datasets refuses any repository that holds a loading script.
    """
    text_options = {}
    if builder == "csv":
        # Read as text, so that a segment such as "NA" or "007" stays as it is.
        text_options = {"converters": dict.fromkeys(needed, str), "keep_default_na": False}
    file_names = [str(file) for file in files]
    # datasets calls the one split of plain files "train".
    for row in stream(builder, file_names[0], data_files=file_names, split="train", **text_options, **dialect):
        missing = [name for name in needed if name not in row]
        if missing:
            raise InputError(f"{files[0]} has no column {missing[0]}. It has: {', '.join(row)}.")
        yield row


def stream(path: str, place: str, **options: Any) -> Iterator[dict[str, Any]]:
    """Give the rows of a hub data set or of a builder, streamed so that no other split is downloaded.

    `path` and `options` are those of `datasets.load_dataset`. `place` names the data in an error.
    """
    import datasets

    datasets.config.HF_UPDATE_DOWNLOAD_COUNTS = False  # or even a local file would be reported to a server
    try:
        yield from datasets.load_dataset(path, streaming=True, **options)
    except Exception as error:  # datasets passes on whatever its readers raise
        raise InputError(f"Cannot load {place}: {describe(error)}") from error
