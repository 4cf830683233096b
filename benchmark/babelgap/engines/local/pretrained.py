"""Loading a model's files without running any code that comes with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from babelgap.errors import InputError

_VOCABULARIES = ("tokenizer.json", "tekken.json", "vocab*.json", "vocab.txt", "*.model", "*.spm", "*.tiktoken")


def tokenizer_files(folder: Path) -> list[Path]:
    """Without any, transformers makes an empty tokenizer in silence, and every score is 0."""
    found = sorted(path for pattern in _VOCABULARIES for path in folder.glob(pattern))
    config = folder / "tokenizer_config.json"
    spells_in_bytes = config.is_file() and b"ByT5Tokenizer" in config.read_bytes()
    if not found and not spells_in_bytes:
        raise InputError(
            f"{folder} has no tokenizer. Copy its base model's tokenizer files there, "
            "or save them with `tokenizer.save_pretrained`."
        )
    return found


def load_tokenizer(folder: Path, **options: Any) -> Any:
    from transformers import AutoTokenizer

    tokenizer_files(folder)
    return from_pretrained(AutoTokenizer, folder, **options)


def from_pretrained(loader: Any, folder: Path, **options: Any) -> Any:
    with refusing_code(folder):
        # Left unset, transformers asks on the terminal whether to run the code.
        return loader.from_pretrained(folder, trust_remote_code=False, **options)


@contextmanager
def refusing_code(folder: Path) -> Iterator[None]:
    try:
        yield
    except UnpicklingError as error:
        raise InputError(
            f"The weights in {folder} are damaged, or hold code that loading would run. Use a safetensors copy."
        ) from error
    except ValueError as error:
        if "trust_remote_code" not in str(error):
            raise
        raise InputError(
            f"The model in {folder} needs code of its own, which babelgap never runs. "
            "Serve it yourself, and use the endpoint engine."
        ) from error
