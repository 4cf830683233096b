"""Where the bundled data and the user's cache are."""

import glob
import os
import re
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


def matches(pattern: str) -> dict[str, str]:
    """The paths that a pattern with * names, by what the stars stand for, with numbers in their order."""
    parts = re.compile("(.*?)".join(map(re.escape, pattern.split("*"))))
    paths = glob.glob("*".join(map(glob.escape, pattern.split("*"))))  # noqa: PTH207 (pathlib's takes no whole path)
    found = {"-".join(stars.groups()): path for path in paths if (stars := parts.fullmatch(path))}
    return {
        name: found[name] for name in sorted(found, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name))
    }


def is_pattern(name: str) -> bool:
    return "*" in name and not Path(name).exists()
