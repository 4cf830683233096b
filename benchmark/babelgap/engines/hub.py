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
    """A model at one exact version."""

    name: str  # on the hub, or the path of a folder
    revision: str  # a hub commit, or the fingerprint of a folder
    local: bool

    def __str__(self) -> str:
        """Give `name@revision` as signatures show it, with a folder's own name in place of its whole path."""
        short_name = Path(self.name).name if self.local else self.name
        return f"{short_name}@{self.revision[:12]}"

    def file(self, name: str) -> Path:
        """Give the path of one of the model's files, which is downloaded if need be."""
        if self.local:
            return Path(self.name) / name
        return hub_file(self.name, name, self.revision)

    def small_files(self) -> Path:
        """Give the model's folder, with at least its configuration and its tokenizer downloaded."""
        return self._fetch(_SMALL_FILES)

    def folder(self) -> Path:
        """Give the model's folder with its weights downloaded too: as safetensors, or else in PyTorch's format."""
        folder = self._fetch((*_SMALL_FILES, "*.safetensors"))
        if any(folder.glob("*.safetensors")):
            return folder
        return self._fetch(("*pytorch_model*.bin",))

    def _fetch(self, patterns: Sequence[str]) -> Path:
        """Give the model's folder. For a hub model, first download the files that match the patterns."""
        if self.local:
            return Path(self.name)
        from huggingface_hub import snapshot_download

        with hub_errors(self.name):
            folder = snapshot_download(
                self.name, revision=self.revision, allow_patterns=list(patterns), ignore_patterns=list(_OTHER_FORMATS)
            )
        return Path(folder)


class Pins:
    """Hub revisions as they were first seen. Folders are fingerprinted anew, because they change in place."""

    def __init__(self, known: Mapping[str, str] | None = None) -> None:
        """Start from the `revisions` that an earlier run saved, if any."""
        self.revisions = dict(known or {})
        self._folders: dict[str, Pinned] = {}

    def model(self, name: str, revision: str | None = None, marker: str = "config.json") -> Pinned:
        """Pin a model that is a folder or is on the hub. `marker` is a file that such a model must have."""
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
        """Give the commit to which a data set on the hub is pinned."""
        return self._commit(name, revision, ".gitattributes", "dataset")

    def _commit(self, name: str, revision: str | None, marker: str, kind: str) -> str:
        """Give the commit to which a hub repository is pinned. The first call learns it by downloading `marker`."""
        key = name if kind == "model" else f"{kind}s/{name}"
        if revision:
            key += f"@{revision}"
        if key not in self.revisions:
            # The hub's cache keeps a file in a folder that is named after its commit.
            self.revisions[key] = hub_file(name, marker, revision, kind).parent.name
        return self.revisions[key]


def hub_file(name: str, file: str, revision: str | None, kind: str = "model") -> Path:
    """Download one file of a model or a data set on the hub, unless it is cached, and give its path."""
    from huggingface_hub import hf_hub_download

    with hub_errors(name, file):
        return Path(hf_hub_download(name, file, revision=revision, repo_type=kind))


@contextmanager
def hub_errors(name: str, file: str = "its files") -> Iterator[None]:
    """Turn the hub library's errors about the repository `name` into InputErrors that say what to do."""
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
        cause = textwrap.shorten(describe(error.__cause__ or error), width=160)
        raise InputError(
            f"Cannot get {name}: its files are not in the cache, and the hub did not give them ({cause}). "
            "Check the name, the network and your access."
        ) from error
