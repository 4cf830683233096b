"""A translation service's code for a language. One that it lacks is refused, and never sent as its neighbour."""

from functools import cache
from typing import Any

from babelgap.engines.settings import ServiceSettings
from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language, language


@cache
def _listed() -> Any:
    return read_yaml(CONFIGS / "services.yaml")


def service_code(settings: ServiceSettings, wanted: Language) -> str:
    """Give the code that the user has named for a language, or else the one in the service's list."""
    listed = _listed()[settings.engine]
    codes: dict[str, str] = {tag: tag for tag in listed["same"].split()} | listed["other"]
    codes |= {language(spelling).tag: code for spelling, code in settings.codes.items()}
    tags = [wanted.tag]
    if wanted.tag not in _listed()["own_languages"]:
        tags.append(language(f"{wanted.code}_{wanted.script}").tag)
    for tag in tags:
        if tag in codes:
            return codes[tag]
    raise InputError(
        f"{settings.engine} does not have {wanted.name}. Leave it out with `pairs`. "
        f"If the service has added it, give its code as `codes: {{{wanted.tag}: CODE}}`."
    )
