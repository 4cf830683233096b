"""Where the bundled data and the user's cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the data inside the package; a checkout keeps it at the top.
_DATA = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

CONFIGS = _DATA / "configs"
LEXICONS = _DATA / "lexicons"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("BABELGAP_CACHE") or user_cache_path("babelgap"))


def user_path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on a name such as ~outputs)
