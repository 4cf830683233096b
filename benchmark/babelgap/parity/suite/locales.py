"""Locales as BCP 47 tags, and settings that differ by locale."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TypeVar

import langcodes

from babelgap.errors import InputError
from babelgap.languages import Language, find_language

T = TypeVar("T")

DEFAULT = "default"  # in a setting by locale, the key for every locale that has no value of its own

# BCP 47 tells the parts of a tag apart by their length: BR is a region, and Hant a script.
_REGION_LETTERS = 2
_SCRIPT_LETTERS = 4


@cache
def locale_tag(spelling: str) -> str:
    """Give a tag in its usual letter case. Raise ValueError on anything but a well-formed tag of a known language."""
    spelling = spelling.strip()
    is_well_formed = spelling.isascii() and "_" not in spelling and langcodes.tag_is_valid(spelling)
    if is_well_formed and _find_language_of(spelling) is not None:
        return _in_usual_case(spelling)
    meant = find_language(spelling)
    fix = f"Write {meant.tag.replace('_', '-')}" if meant else "Write one such as de, pt-BR or zh-Hant"
    raise ValueError(f"{spelling[:40]!r} is not a BCP 47 language tag. {fix}")


def _in_usual_case(tag: str) -> str:
    """Write a tag as BCP 47 does, such as zh-Hant-TW: all in lower case but its script and its region."""
    parts = tag.lower().split("-")
    for place in range(1, len(parts)):
        part = parts[place]
        if len(part) == 1:
            break  # a single letter starts an extension, which has no script or region
        if len(part) == _REGION_LETTERS:
            parts[place] = part.upper()
        elif len(part) == _SCRIPT_LETTERS:
            parts[place] = part.title()
    return "-".join(parts)


def typed_locale(spelling: str, place: str) -> str:
    """Give the tag of a locale in an option or a file of scores, where `pt_BR` can mean only `pt-BR`.

    `place` says where it was written, for the error.
    """
    try:
        return locale_tag(spelling.replace("_", "-"))
    except ValueError as error:
        raise InputError(f"{place}: {error}.") from error


def language_of(tag: str) -> Language:
    """Give the language of a tag that `locale_tag` has accepted."""
    language = _find_language_of(tag)
    assert language, "tags are checked when they are read"
    return language


def _find_language_of(tag: str) -> Language | None:
    """Look up a tag by its language, script and region alone, without its variants and extensions."""
    parsed = langcodes.Language.get(tag)
    parts = [part for part in (parsed.language, parsed.script, parsed.territory) if part]
    return find_language("-".join(parts))


def covers(general: str, tag: str) -> bool:
    """Tell whether `general` is the tag, or says less than it: `zh` and `zh-Hant` both cover `zh-TW`."""
    if general == tag:
        return True
    wide = language_of(general)
    narrow = language_of(tag)
    if wide.code != narrow.code or wide.region not in (None, narrow.region):
        return False
    stated = langcodes.Language.get(general, normalize=False)
    if stated.variants or stated.extensions or stated.private:
        return False
    # A bare language covers all its scripts. A region implies a script, just as naming one does.
    implies_script = stated.script or stated.territory
    return not implies_script or wide.script == narrow.script


def find_locale(spelling: str, tags: Collection[str], place: str) -> str:
    """Find the one of `tags` that a user means: `en` means `en-US` if that is the only English.

    `place` says where it was written, for the error if it fits none of them or several.
    """
    typed = typed_locale(spelling, place)
    if typed in tags:
        return typed
    covered = [tag for tag in tags if covers(typed, tag)]
    if not covered:
        raise InputError(f"{place}: {typed} is not among the locales ({', '.join(tags)}). Name one of them.")
    if len(covered) > 1:
        raise InputError(f"{place}: {typed} could mean {' or '.join(covered)}. Name one of them.")
    return covered[0]


def all_for_locale(lists: Mapping[str, Sequence[str]], tag: str) -> list[str]:
    """Gather the phrases that apply to a locale: those under every key that covers it, and under `default`."""
    phrases: list[str] = []
    for key, phrases_of_key in lists.items():
        if key == DEFAULT or covers(key, tag):
            phrases += phrases_of_key
    return phrases


def for_locale(values: Mapping[str, T], tag: str) -> T | None:
    """Give the value under the tag itself, or else under the longest key that covers it, or else under `default`."""
    covering = [key for key in values if key != DEFAULT and covers(key, tag)]
    if not covering:
        return values.get(DEFAULT)
    closest = tag if tag in covering else max(covering, key=len)
    return values[closest]
