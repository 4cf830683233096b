"""Formal and informal address, by the patterns in lexicons/parity/register/."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, read_yaml, validate
from babelgap.languages import Language
from babelgap.parity.checks.language import READ_CHARACTERS
from babelgap.text.cleaning.normalising import evenly_spaced

Register = Literal["formal", "informal"]

_FOLDER = LEXICONS / "parity" / "register"
# What a reply quotes is somebody else's way of speaking.
_QUOTED = regex.compile(r'„[^„“”"]{0,300}[“”"]|«[^«»]{0,300}»|“[^“”]{0,300}”|"[^"]{0,300}"|「[^「」]{0,300}」')


class _Patterns(Settings):
    ignore: tuple[str, ...] = ()
    informal: tuple[str, ...] = ()
    formal: tuple[str, ...] = ()
    weak_informal: tuple[str, ...] = ()
    weak_formal: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    neutral: tuple[str, ...] = ()


@dataclass(frozen=True)
class Address:
    fits: bool | None
    sign: str = ""


def has_register(language: Language) -> bool:
    return _patterns(language.code, language.region) is not None


def register_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("??.yaml"))


def check_register(text: str, language: Language, wanted: Register) -> Address:
    """A clear sign of the other register fails. Without clear signs, the weak ones are counted against each other."""
    patterns = _patterns(language.code, language.region)
    if patterns is None:
        return Address(None)
    text = evenly_spaced(text[:READ_CHARACTERS])
    unquoted = _judge(_QUOTED.sub("〓", text), patterns, wanted)
    return unquoted if unquoted.fits is not None else _judge(text, patterns, wanted)


def _judge(text: str, patterns: _Patterns, wanted: Register) -> Address:
    text = _compiled(patterns.ignore).sub(" ", text)

    def signs(sources: tuple[str, ...]) -> list[str]:
        # A pattern may match no more than a sentence's end, so a sign takes in what comes before.
        return [
            found[0].strip(" .,!?") or text[max(0, found.end() - 8) : found.end()]
            for found in _compiled(sources).finditer(text)
        ]

    informal, formal = signs(patterns.informal), signs(patterns.formal)
    if not informal and not formal:
        informal, formal = signs(patterns.weak_informal), signs(patterns.weak_formal)
        informal, formal = (informal, []) if len(informal) > len(formal) else ([], formal)
        if wanted == "informal" and len(formal) == 1:  # such as Spanish “su”, which is also “his”
            return Address(None)
    right, wrong = (formal, informal) if wanted == "formal" else (informal + signs(patterns.familiar), formal)
    if wrong:
        return Address(False, wrong[0])
    return Address(True if right or _compiled(patterns.neutral).search(text) else None)


@cache
def _patterns(code: str, region: str | None) -> _Patterns | None:
    """A region's file takes the place of those of its language's lists that it has."""
    paths = [path for name in (code, f"{code}-{region}") if (path := _FOLDER / f"{name}.yaml").is_file()]
    lists = {key: own for path in paths for key, own in read_yaml(path).items()}
    return validate(_Patterns, lists, paths[-1]) if paths else None


@cache
def _compiled(sources: tuple[str, ...]) -> "regex.Pattern[str]":
    return regex.compile("|".join(f"(?:{source})" for source in sources) or "(?!)", regex.I | regex.M)
