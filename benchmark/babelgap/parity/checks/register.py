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
_QUOTED_ENDING = 8  # characters that are quoted for a sign that is only punctuation


class _RegisterPatterns(Settings):
    """A language's lists of regular expressions. docs/parity-checks.md says what each list is for."""

    ignore: tuple[str, ...] = ()
    informal: tuple[str, ...] = ()
    formal: tuple[str, ...] = ()
    weak_informal: tuple[str, ...] = ()
    weak_formal: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    neutral: tuple[str, ...] = ()


@dataclass(frozen=True)
class RegisterVerdict:
    fits: bool | None  # None if the text shows no register
    sign: str = ""  # the words that do not fit


def has_register(language: Language) -> bool:
    """Tell whether there are patterns for the language's forms of address."""
    return _patterns(language.code, language.region) is not None


def register_languages() -> list[str]:
    """Give the codes of the languages whose forms of address can be checked."""
    return sorted(path.stem for path in _FOLDER.glob("??.yaml"))


def check_register(text: str, language: Language, register: Register) -> RegisterVerdict:
    """Tell whether a text is in the register. What it quotes counts only if the rest has no sign."""
    patterns = _patterns(language.code, language.region)
    if patterns is None:
        return RegisterVerdict(None)
    text = evenly_spaced(text[:READ_CHARACTERS])
    unquoted_verdict = _judge(_QUOTED.sub("〓", text), patterns, register)
    if unquoted_verdict.fits is not None:
        return unquoted_verdict
    return _judge(text, patterns, register)


def _judge(text: str, patterns: _RegisterPatterns, register: Register) -> RegisterVerdict:
    """Fail a clear sign of the other register. Without clear signs, count the weak ones against each other."""
    text = _compiled(patterns.ignore).sub(" ", text)
    informal_signs = _signs(text, patterns.informal)
    formal_signs = _signs(text, patterns.formal)
    if not informal_signs and not formal_signs:
        weak_informal_signs = _signs(text, patterns.weak_informal)
        weak_formal_signs = _signs(text, patterns.weak_formal)
        if len(weak_informal_signs) > len(weak_formal_signs):
            informal_signs = weak_informal_signs
        else:
            formal_signs = weak_formal_signs
        if register == "informal" and len(formal_signs) == 1:  # such as Spanish “su”, which is also “his”
            return RegisterVerdict(None)
    if register == "formal":
        right_signs = formal_signs
        wrong_signs = informal_signs
    else:
        right_signs = informal_signs + _signs(text, patterns.familiar)
        wrong_signs = formal_signs
    if wrong_signs:
        return RegisterVerdict(False, wrong_signs[0])
    if right_signs or _compiled(patterns.neutral).search(text):
        return RegisterVerdict(True)
    return RegisterVerdict(None)


def _signs(text: str, expressions: tuple[str, ...]) -> list[str]:
    """Find the words that match any of the expressions."""
    signs = []
    for match in _compiled(expressions).finditer(text):
        # A pattern may match no more than a sentence's end, so a sign takes in what comes before.
        ending = text[max(0, match.end() - _QUOTED_ENDING) : match.end()]
        signs.append(match[0].strip(" .,!?") or ending)
    return signs


@cache
def _patterns(code: str, region: str | None) -> _RegisterPatterns | None:
    """Read a language's patterns, if it has any. Each list in a region's file takes the place of the language's."""
    candidates = [_FOLDER / f"{code}.yaml", _FOLDER / f"{code}-{region}.yaml"]
    paths = [path for path in candidates if path.is_file()]
    if not paths:
        return None
    lists: dict[str, list[str]] = {}
    for path in paths:
        lists.update(read_yaml(path))
    return validate(_RegisterPatterns, lists, paths[-1])


@cache
def _compiled(expressions: tuple[str, ...]) -> "regex.Pattern[str]":
    """Make one pattern that matches any of the expressions, and nothing if there are none."""
    alternatives = "|".join(f"(?:{expression})" for expression in expressions)
    return regex.compile(alternatives or "(?!)", regex.I | regex.M)
