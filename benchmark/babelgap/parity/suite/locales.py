"""Locales as BCP 47 tags, and settings that differ by locale."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TypeVar

import langcodes

from babelgap.errors import InputError
from babelgap.languages import Language, find_language

T = TypeVar("T")

DEFAULT = "default"


@cache
def locale_tag(spelling: str) -> str:
    """The tag in its usual letter case. Raises ValueError on anything but a well-formed tag of a known language."""
    spelling = spelling.strip()
    valid = spelling.isascii() and "_" not in spelling and langcodes.tag_is_valid(spelling)
    if not valid or _language(spelling) is None:
        meant = find_language(spelling)
        fix = f"Write {meant.tag.replace('_', '-')}" if meant else "Write one such as de, pt-BR or zh-Hant"
        raise ValueError(f"{spelling[:40]!r} is not a BCP 47 language tag. {fix}")
    first, *rest = spelling.lower().split("-")
    ordinary = next((place for place, part in enumerate(rest) if len(part) == 1), len(rest))
    cased = [{2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest[:ordinary]]
    return "-".join([first, *cased, *rest[ordinary:]])


def typed_locale(spelling: str, place: str) -> str:
    """An option's or a score file's locale, where `pt_BR` can mean only one thing."""
    try:
        return locale_tag(spelling.replace("_", "-"))
    except ValueError as error:
        raise InputError(f"{place}: {error}.") from error


def language_of(tag: str) -> Language:
    found = _language(tag)
    assert found, "tags are checked when they are read"
    return found


def _language(tag: str) -> Language | None:
    parsed = langcodes.Language.get(tag)
    return find_language("-".join(filter(None, (parsed.language, parsed.script, parsed.territory))))


def covers(general: str, tag: str) -> bool:
    """Whether `general` is the tag, or says less than it: `zh` and `zh-Hant` both cover `zh-TW`."""
    wide, narrow = language_of(general), language_of(tag)
    stated = langcodes.Language.get(general, normalize=False)
    return general == tag or (
        wide.code == narrow.code
        and wide.region in (None, narrow.region)
        and (wide.script == narrow.script or not (stated.script or stated.territory))
        and not (stated.variants or stated.extensions or stated.private)
    )


def find_locale(spelling: str, tags: Collection[str], place: str) -> str:
    """The one of `tags` that is meant. `en` means `en-US` if that is the only English."""
    wanted = typed_locale(spelling, place)
    found = [wanted] if wanted in tags else [tag for tag in tags if covers(wanted, tag)]
    if len(found) != 1:
        cause = f"could mean {' or '.join(found)}" if found else f"is not among the locales ({', '.join(tags)})"
        raise InputError(f"{place}: {wanted} {cause}. Name one of them.")
    return found[0]


def all_for_locale(lists: Mapping[str, Sequence[str]], tag: str) -> list[str]:
    return [phrase for key, own in lists.items() if key == DEFAULT or covers(key, tag) for phrase in own]


def for_locale(values: Mapping[str, T], tag: str) -> T | None:
    """The value under the closest tag, or else under `default`."""
    fitting = [key for key in values if key != DEFAULT and covers(key, tag)]
    return values[max(fitting, key=lambda key: (key == tag, len(key)))] if fitting else values.get(DEFAULT)
