"""Models from the hub or from a folder, pinned so that a later run gets the same weights."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from babelgap.errors import InputError, describe
from babelgap.files.fingerprints import folder_fingerprint
from babelgap.files.locations import user_path

_SMALL_FILES = ("*.json", "*.txt", "*.model", "*.spm", "*.jinja", "*.tiktoken", "*.yaml")
_OTHER_FORMATS = ("onnx/*", "openvino/*", "original/*", "coreml/*", "consolidated*")


@dataclass(frozen=True)
class Pinned:
    name: str
    revision: str  # a hub commit, or the fingerprint of a folder
    local: bool

    def __str__(self) -> str:
        return f"{Path(self.name).name if self.local else self.name}@{self.revision[:12]}"

    def file(self, name: str) -> Path:
        return Path(self.name) / name if self.local else hub_file(self.name, name, self.revision)

    def small_files(self) -> Path:
        """The folder, with at least the configuration and the tokenizer."""
        return self._fetch(_SMALL_FILES)

    def folder(self) -> Path:
        """The folder with the weights too, in one format only."""
        folder = self._fetch((*_SMALL_FILES, "*.safetensors"))
        return folder if any(folder.glob("*.safetensors")) else self._fetch(("*pytorch_model*.bin",))

    def _fetch(self, patterns: Sequence[str]) -> Path:
        if self.local:
            return Path(self.name)
        from huggingface_hub import snapshot_download

        with hub_errors(self.name):
            return Path(
                snapshot_download(
                    self.name,
                    revision=self.revision,
                    allow_patterns=list(patterns),
                    ignore_patterns=list(_OTHER_FORMATS),
                )
            )


class Pins:
    """Hub revisions as they were first seen. Folders are fingerprinted anew, because they change in place."""

    def __init__(self, known: Mapping[str, str] | None = None) -> None:
        self.revisions = dict(known or {})
        self._folders: dict[str, Pinned] = {}

    def model(self, name: str, revision: str | None = None, marker: str = "config.json") -> Pinned:
        path = user_path(name)
        if path.is_dir():
            if not (path / marker).is_file():
                raise InputError(f"The model folder {path} has no {marker}. Name the folder that holds it.")
            if name not in self._folders:
                self._folders[name] = Pinned(str(path.resolve()), folder_fingerprint(path), local=True)
            return self._folders[name]
        if path.is_absolute() or name.startswith("."):
            raise InputError(f"The model folder {path} does not exist. Check the path.")
        return Pinned(name, self._commit(name, revision, marker, "model"), local=False)

    def dataset(self, name: str, revision: str | None = None) -> str:
        return self._commit(name, revision, ".gitattributes", "dataset")

    def _commit(self, name: str, revision: str | None, marker: str, kind: str) -> str:
        key = ("" if kind == "model" else f"{kind}s/") + name + (f"@{revision}" if revision else "")
        if key not in self.revisions:
            self.revisions[key] = hub_file(name, marker, revision, kind).parent.name
        return self.revisions[key]


def hub_file(name: str, file: str, revision: str | None, kind: str = "model") -> Path:
    from huggingface_hub import hf_hub_download

    with hub_errors(name, file):
        return Path(hf_hub_download(name, file, revision=revision, repo_type=kind))


@contextmanager
def hub_errors(name: str, file: str = "its files") -> Iterator[None]:
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError as error:
        raise InputError(f"{name} is gated. Accept its terms on its hub page, then run: hf auth login") from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise InputError(
            f"{name} is neither a folder nor on the hub. Check the name; for a private one, run: hf auth login"
        ) from error
    except errors.RevisionNotFoundError as error:
        raise InputError(f"{name} has no such revision on the hub. Check `revision`.") from error
    except errors.RemoteEntryNotFoundError as error:
        raise InputError(f"{name} has no {file} on the hub. Check the name.") from error
    except (errors.LocalEntryNotFoundError, errors.HfHubHTTPError, errors.OfflineModeIsEnabled) as error:
        raise InputError(
            f"Cannot get {name}: its files are not in the cache, and the hub did not give them "
            f"({textwrap.shorten(describe(error.__cause__ or error), 160)}). "
            "Check the name, the network and your access."
        ) from error
