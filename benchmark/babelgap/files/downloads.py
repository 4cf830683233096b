"""Files from the web, kept in the cache."""

from pathlib import Path

from babelgap.errors import InputError, describe
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder

GITHUB = "https://raw.githubusercontent.com"


def download(url: str, fix: str, sha256: str | None = None) -> Path:
    import pooch

    pooch.get_logger().setLevel("ERROR")
    name = f"{fingerprint(sha256 or url)}{Path(url).suffix}"
    try:
        return Path(pooch.retrieve(url, sha256 and f"sha256:{sha256}", name, cache_folder() / "downloads"))
    except ValueError as error:
        raise InputError(
            f"{url} is not the pinned file: {'its hash differs' if sha256 else describe(error)}. {fix}"
        ) from error
    except OSError as error:
        raise InputError(f"Cannot download {url} ({describe(error)[:200]}). {fix}") from error
