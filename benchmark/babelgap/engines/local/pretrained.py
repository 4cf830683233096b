"""Loading a model's files without running any code that comes with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from babelgap.errors import InputError

_VOCABULARIES = ("tokenizer.json", "tekken.json", "vocab*.json", "vocab.txt", "*.model", "*.spm", "*.tiktoken")


def tokenizer_files(folder: Path) -> list[Path]:
    """Give the files in a model's folder that hold its vocabulary. Raise if it needs one and has none."""
    vocabularies = sorted(path for pattern in _VOCABULARIES for path in folder.glob(pattern))
    config = folder / "tokenizer_config.json"
    spells_in_bytes = config.is_file() and b"ByT5Tokenizer" in config.read_bytes()
    # transformers would make an empty tokenizer in silence, and every score would be 0.
    if not vocabularies and not spells_in_bytes:
        raise InputError(
            f"{folder} has no tokenizer. Copy its base model's tokenizer files there, "
            "or save them with `tokenizer.save_pretrained`."
        )
    return vocabularies


def load_tokenizer(folder: Path, **options: Any) -> Any:
    """Load the tokenizer in a model's folder, and refuse a folder that has none."""
    from transformers import AutoTokenizer

    tokenizer_files(folder)  # raises if there are none
    return from_pretrained(AutoTokenizer, folder, **options)


def from_pretrained(loader: Any, folder: Path, **options: Any) -> Any:
    """Call `from_pretrained` of a transformers class on a folder, without running any code that is in the folder."""
    with refusing_code(folder):
        # Left unset, transformers asks on the terminal whether to run the code.
        return loader.from_pretrained(folder, trust_remote_code=False, **options)


@contextmanager
def refusing_code(folder: Path) -> Iterator[None]:
    """Turn a library's refusal to run a model's own code or pickles into an InputError that says what to do."""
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
