"""Loading a model's files without running any code that comes with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from babelgap.errors import InputError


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
