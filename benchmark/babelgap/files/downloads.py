"""Files from the web, kept in the cache."""

from pathlib import Path

from babelgap.errors import InputError, describe
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder

GITHUB = "https://raw.githubusercontent.com"


def download(url: str, fix: str, sha256: str | None = None) -> Path:
    """Give the path of a URL's file in the cache, and fetch it if it is not there yet.

    A file must have the hash `sha256`, if one is given. `fix` is the advice that closes an error's message.
    """
    import pooch

    pooch.get_logger().setLevel("ERROR")
    file_name = fingerprint(sha256 or url) + Path(url).suffix
    expected_hash = f"sha256:{sha256}" if sha256 else None
    try:
        return Path(pooch.retrieve(url, expected_hash, file_name, cache_folder() / "downloads"))
    except ValueError as error:
        cause = "its hash differs" if sha256 else describe(error)
        raise InputError(f"{url} is not the pinned file: {cause}. {fix}") from error
    except OSError as error:
        raise InputError(f"Cannot download {url} ({describe(error)[:200]}). {fix}") from error
