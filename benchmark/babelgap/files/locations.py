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
    """Give the folder that BABELGAP_CACHE names, or else the platform's usual place for a cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("BABELGAP_CACHE") or user_cache_path("babelgap"))


def user_path(name: str) -> Path:
    """Give the path that a user wrote, with a leading ~ turned into the home folder."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on a name such as ~outputs)


def matches(pattern: str) -> dict[str, str]:
    """Find the paths that a pattern with * names. Each is keyed by what its stars stand for, joined by hyphens.

    So `out/*.txt` gives {"step2": "out/step2.txt", "step10": "out/step10.txt"}, with numbers in their order.
    """
    literal_parts = pattern.split("*")
    glob_pattern = "*".join(map(glob.escape, literal_parts))
    capturing_pattern = re.compile("(.*?)".join(map(re.escape, literal_parts)))
    paths = {}
    for path in glob.glob(glob_pattern):  # noqa: PTH207 (pathlib's takes no whole path)
        stars = capturing_pattern.fullmatch(path)
        if stars:
            paths["-".join(stars.groups())] = path
    return {name: paths[name] for name in sorted(paths, key=_with_padded_numbers)}


def _with_padded_numbers(name: str) -> str:
    """Pad each number in a name with zeros, so that step2 sorts before step10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def is_pattern(name: str) -> bool:
    """Tell whether a name has a * that stands for other text, and is not just a part of a file's name."""
    return "*" in name and not Path(name).exists()
