"""Whether a reply gives an expected text, in any letter case or inflection."""

import unicodedata
from collections.abc import Mapping, Sequence

import regex

from babelgap.languages import Language
from babelgap.parity.checks.denials import is_denied
from babelgap.parity.checks.language import READ_CHARACTERS, without_direction_marks
from babelgap.text.language.locale_data import calendar_names
from babelgap.text.terms.matching import TermFinder, folded

_EDGES = regex.compile(r"^[\s*_`\"'“”„«»「」]+|[\s*_`\"'“”„«»「」.!。।]+$")
_SIGN_OF_AN_ID = regex.compile(r"[\d@/]")
_ARTICLE = regex.compile(r"^\p{L}{1,3}[ '’](?=\p{L}{4})")
# A stem is the first two thirds of a word, and has at least this many characters.
_SHORTEST_SPACED_STEM = 4
_SHORTEST_UNSPACED_STEM = 2
_LONGEST_DAY_ABBREVIATION = 2  # in characters. So short a name is a part of other words too


def gives_text(text: str, accepted: Sequence[str], language: Language, must_stand_alone: bool) -> bool | None:
    """Tell whether a reply gives one of the accepted texts, apart from letter case, spacing and the quotes around it.

    Unless it `must_stand_alone`, it may be within a sentence. None if the reply has only something near it, which may
    be a short or a derived form.
    """
    reply = _plain(text, language)
    answers = [_plain(answer, language) for answer in accepted]
    if reply in answers:
        return True
    if must_stand_alone:
        return False
    days = calendar_names(language, "days")
    finder = TermFinder(reply, language)
    is_near = False
    for answer in [*answers, *_other_day_names(answers, days)]:
        places = _places_of(answer, reply, finder)
        if not places and _has_stem_of(answer, reply, language):
            is_near = True
        for start, end in places:
            if is_denied(reply, start, end, language):
                continue
            if not _ends_a_longer_name(reply, start, end, language) and not _names_other_day(reply[end:], answer, days):
                return True
            is_near = True
    return None if is_near else False


def _plain(text: str, language: Language) -> str:
    """Give the text in lower case and with single spaces, without the quotes, emphasis or full stop around it."""
    normalised = unicodedata.normalize("NFKC", without_direction_marks(text[:READ_CHARACTERS]))
    single_spaced = " ".join(folded(normalised, language).split())
    return _EDGES.sub("", single_spaced) or single_spaced


def _other_day_names(answers: Sequence[str], days: Mapping[str, int]) -> list[str]:
    """Give every name of the weekdays that are among the answers."""
    answered_days = {days[answer] for answer in answers if answer in days}
    return [name for name, day in days.items() if len(name) > 1 and day in answered_days]


def _places_of(answer: str, reply: str, finder: TermFinder) -> list[tuple[int, int]]:
    """Find the start and end of an answer in the reply: an id where it stands whole, and a word in any inflection."""
    if _SIGN_OF_AN_ID.search(answer):
        whole_id = rf"(?<![a-z0-9]|[a-z0-9][-./]){regex.escape(answer)}(?![a-z0-9]|[-./][a-z0-9])"
        return [match.span() for match in regex.finditer(whole_id, reply)]
    place = finder.find(answer, strictly=True)
    return [(place["start"], place["end"])] if place else []


def _has_stem_of(answer: str, reply: str, language: Language) -> bool:
    """Tell whether a word of the reply begins like a one-word answer, or is that answer without its article."""
    without_article = _ARTICLE.sub("", answer)
    if _SIGN_OF_AN_ID.search(answer) or " " in without_article:
        return False
    if without_article != answer:
        stem = without_article
    else:
        shortest = _SHORTEST_SPACED_STEM if language.spaced else _SHORTEST_UNSPACED_STEM
        stem = answer[: max(shortest, len(answer) * 2 // 3)].partition("-")[0]
    word_start = r"\b" if language.spaced else ""
    return len(stem) > 1 and bool(regex.search(word_start + regex.escape(stem), reply))


def _ends_a_longer_name(reply: str, start: int, end: int, language: Language) -> bool:
    """Tell whether a Japanese answer of two kanji has a third before it, as 京都 is also the end of 東京都."""
    return language.code == "ja" and start > 0 and bool(regex.fullmatch(r"\p{Han}{3}", reply[start - 1 : end]))


def _names_other_day(text: str, answer: str, days: Mapping[str, int]) -> bool:
    """Tell whether the answer is a weekday and the text names another one."""
    if answer not in days:
        return False
    other_names = [name for name, day in days.items() if day != days[answer]]
    return any(name in text for name in other_names if len(name) > _LONGEST_DAY_ABBREVIATION)
