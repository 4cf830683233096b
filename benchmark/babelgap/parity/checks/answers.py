"""Exact and numeric answers, in the locale's own digits, separators and words."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from babelgap.languages import Language
from babelgap.parity.checks.language import READ_CHARACTERS
from babelgap.text.language.locale_data import calendar_names, dual_forms, has_number_words, number_lexicon, spellings
from babelgap.text.numbers.digits import ascii_digits, numbers_in
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.terms.matching import TermFinder, folded

_EDGES = regex.compile(r"^[\s*_`\"'“”„«»「」]+|[\s*_`\"'“”„«»「」.!。।]+$")
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c\u2066-\u2069]")
_ASIDE = regex.compile(r"[(（][^()（）]*[)）]")
_UNIT = regex.compile(r"[\s*_-]*([\p{Sc}%°]|\p{Han}|\p{Hangul}|\p{Katakana}{1,3}|\p{L}{1,3})")
_PAUSE = regex.compile(r"[,.;]\s|[，。；、]")
_MONEY = regex.compile(r"(?r)\p{Sc}\s?\Z")
# A reply with more numbers than this is working something out, and its steps are not its answer.
_MOST_STATED = 4
_IN_WORDS = range(101)
# Arabic may write the ending of an object, and short vowels. CLDR has neither, and puts a space after “and”.
_ARABIC_EXTRAS = regex.compile(r"\u064bا|ا\u064b|[\u064b-\u0652]|(?<=\bو) ")
# What stands between an amount and its cents: the currency, and perhaps “and”.
_BEFORE_CENTS = regex.compile(r"\s?[\p{L}\p{M}\p{Sc}]{1,12},?\s?(?:\p{L}{1,3}\s?)?")
_CENTS_IN_A_UNIT = 100
_MINUTES_IN_AN_HOUR = 60
# A long number in words is still itself with other endings, at this likeness out of 100. A short one is another word.
_NEARLY_SPELT = 80
_SHORTEST_LONG_SPELLING = 9  # in letters


class _Stated(NamedTuple):
    start: int
    end: int
    value: Decimal


def gives_text(text: str, accepted: Sequence[str], language: Language, alone: bool) -> bool | None:
    """Apart from letter case, spacing and the quotes or full stop around it. Unless `alone`, within a sentence too.

    None if the reply has only something near it, which may be a short or a derived form.
    """
    text = _plain(text, language)
    if text in (_plain(each, language) for each in accepted):
        return True
    finder, near, days = TermFinder(text, language), False, calendar_names(language, "days")
    forms = [_plain(each, language) for each in accepted]
    forms += [name for name, day in days.items() if len(name) > 1 and day in map(days.get, forms)]
    for wanted in () if alone else forms:
        if regex.search(r"[\d@/]", wanted):  # an id has no inflections
            edged = rf"(?<![a-z0-9]|[a-z0-9][-./]){regex.escape(wanted)}(?![a-z0-9]|[-./][a-z0-9])"
            places = [found.span() for found in regex.finditer(edged, text)]
        else:
            places = [(found["start"], found["end"])] if (found := finder.find(wanted, strictly=True)) else []
            stem = wanted[: max(4 if language.spaced else 2, len(wanted) * 2 // 3)].partition("-")[0]
            stem = (
                rest if (rest := regex.sub(r"^\p{L}{1,3}[ '’](?=\p{L}{4})", "", wanted)) != wanted else stem
            )  # an article
            begins = " " not in rest and regex.search(r"\b" * language.spaced + regex.escape(stem), text)
            near |= bool(begins) and not places and len(stem) > 1
        for start, end in (place for place in places if not _is_denied(text, *place, language)):
            # 京都 is also the end of 東京都.
            inside = language.code == "ja" and start and regex.fullmatch(r"\p{Han}{3}", text[start - 1 : end])
            rivals = (name for name, day in days.items() if wanted in days and day != days[wanted] and len(name) > 2)
            if not inside and not any(name in text[end:] for name in rivals):
                return True
            near = True
    return None if near else False


def _plain(text: str, language: Language) -> str:
    text = unicodedata.normalize("NFKC", _DIRECTION_MARKS.sub("", text[:READ_CHARACTERS]))
    text = " ".join(folded(text, language).split())
    return _EDGES.sub("", text) or text


def gives_number(text: str, wanted: Decimal, language: Language, prompt: str) -> tuple[bool | None, Decimal | None]:
    """Whether the reply's answer is the number, and what it is taken to be. None if that is in doubt."""
    text = _DIRECTION_MARKS.sub("", text[-READ_CHARACTERS:]).replace("{,}", ",").replace("\\,", " ")
    text = folded(ascii_digits(_ARABIC_EXTRAS.sub("", text)), language)
    if (marked := _marked(text, language)) is not None:
        return marked == wanted, marked
    bare = _ASIDE.sub(" ", text)
    text = bare if _in_digits(bare, language) else text
    stated, asked = _in_digits(text, language), {each.value for each in _in_digits(prompt, language)}
    works_out = "=" in text or len({each.value for each in stated} - asked) > _MOST_STATED
    # “One” is also an article.
    if not stated or (not works_out and wanted != 1 and wanted not in (each.value for each in stated)):
        stated = sorted(stated + _in_words(text, wanted, language))
    stated = [each for each in stated if not _is_denied(text, each.start, each.end, language)]
    stated = _with_their_cents([_with_its_half(each, text) for each in stated], text)
    last = stated[-1].value if stated else None
    units = {_unit(text, each) for each in stated if each.value == wanted}
    if not units and (not stated or wanted == 1) and Quantities(text, language).spells(wanted, loosely=wanted > 1):
        return None, last  # such as “a dozen”, or an article that may mean one
    if not units and not works_out and _may_be_unread(text, stated, wanted, language):
        return None, last
    # Where nothing was to be worked out, the answer may be what the reply opens with.
    looked_up = not (asked or works_out) and prompt.rstrip().endswith(("?", "？", "؟"))
    if looked_up and last == wanted != stated[0].value and _PAUSE.search(text, stated[0].end, stated[-1].start):
        return None, stated[0].value
    if last == wanted or works_out or not units:
        return last == wanted, last
    rivals = [each for each in stated if each.value not in {wanted, *asked} and _unit(text, each) in units]
    return (None, rivals[-1].value) if rivals else (None if wanted in asked else True, wanted)


def _may_be_unread(text: str, stated: Sequence[_Stated], wanted: Decimal, language: Language) -> bool:
    """Tell whether the reply may give the number in a form that was not read: in parts, or in inflected words."""
    if not stated and not has_number_words(language):
        return True
    whole = Decimal(int(abs(wanted)))
    fraction = abs(wanted) - whole
    fraction_parts = {fraction * 10, fraction * _CENTS_IN_A_UNIT, fraction * _MINUTES_IN_AN_HOUR}
    if fraction and any(first.value == whole and second.value in fraction_parts for first, second in pairwise(stated)):
        return True
    letters = regex.sub(r"\P{L}", "", text)
    long_spellings = [regex.sub(r"\P{L}", "", folded(word, language)) for word in spellings(whole, language)]
    is_small = int(whole) in _IN_WORDS
    is_read = any(is_small or number.value == whole for number in stated)
    return not is_read and any(
        len(spelling) >= _SHORTEST_LONG_SPELLING and fuzz.partial_ratio(spelling, letters) >= _NEARLY_SPELT
        for spelling in long_spellings
        if len(spelling) <= len(letters) * 2
    )


def _with_their_cents(stated: Sequence[_Stated], text: str) -> list[_Stated]:
    """Make one number of each amount and its cents, as in “77 euros and 50 cents”."""
    joined: list[_Stated] = []
    for number in stated:
        is_cents = 0 < number.value < _CENTS_IN_A_UNIT and _hundredths().match(text, number.end)
        if is_cents and joined and _BEFORE_CENTS.fullmatch(text, joined[-1].end, number.start):
            amount = joined.pop()
            cents = (number.value / _CENTS_IN_A_UNIT).copy_sign(amount.value)
            joined.append(_Stated(amount.start, number.end, amount.value + cents))
        else:
            joined.append(number)
    return joined


@cache
def _hundredths() -> "regex.Pattern[str]":
    return regex.compile(rf"\s?(?:{number_lexicon()['hundredths']})")


def _with_its_half(number: _Stated, text: str) -> _Stated:
    """The number with the “and a half” that follows it, perhaps after its unit."""
    half = _and_a_half().match(text, number.end)
    return _Stated(number.start, half.end(), number.value + Decimal("0.5")) if half else number


@cache
def _and_a_half() -> "regex.Pattern[str]":
    return regex.compile(rf"\s?(?:[\p{{L}}\p{{M}}]{{1,12}}\s?)??(?:{number_lexicon()['and_a_half']})")


def _marked(text: str, language: Language) -> Decimal | None:
    for marker in reversed(list(_marker().finditer(text))):
        sentence = regex.split(r"\n|[.!?]\s|[。।]", text[marker.end() :])[0]
        # "The answer is 9 * 2 = 18" marks a sum.
        if stated := _in_digits(_ASIDE.sub(" ", sentence).rpartition("=")[2], language):
            return stated[0].value
    return None


def _in_digits(text: str, language: Language) -> list[_Stated]:
    found = [_Stated(each.start, each.end, each.value) for each in numbers_in(text, language) if each.value is not None]
    before, after = _signs()
    return [
        each._replace(value=-abs(each.value))
        if before.search(text, max(0, each.start - 12), each.start) or after.match(text, each.end)
        else each
        for each in found
    ]


def _in_words(text: str, wanted: Decimal, language: Language) -> list[_Stated]:
    """The longest words win, so that “twenty-three” is not three."""
    whole = Decimal(int(wanted))
    kind = "" if whole == wanted else "cardinal"
    values = _number_words(language) | dict.fromkeys(spellings(whole, language, kind), whole)
    values = {
        folded(_ARABIC_EXTRAS.sub("", word), language): value
        for word, value in values.items()
        if value == wanted or value > 1
    }
    edge = r"[\p{L}\p{M}-]" if language.spaced else "[〇一二三四五六七八九十百千万萬]"
    found = regex.finditer(rf"(?<!{edge})\L<words>(?!{edge})", text, words=list(values) or ["\0"])
    duals = [_Stated(*each.span(), Decimal(2)) for each in dual_forms(language).finditer(text)]
    return [_Stated(*each.span(), values[each[0]]) for each in found] + duals


@cache
def _number_words(language: Language) -> dict[str, Decimal]:
    return {word: Decimal(n) for n in _IN_WORDS for word in spellings(Decimal(n), language, "cardinal")}


def _unit(text: str, number: _Stated) -> str:
    unit = _MONEY.search(text, max(0, number.start - 2), number.start) or _UNIT.match(text, number.end)
    return unit[0].strip(" *_-") if unit else ""


def _is_denied(text: str, start: int, end: int, language: Language) -> bool:
    before, after = _denials(language.code)
    return bool(before.search(text[max(0, start - 50) : start]) or after.match(text, end))


@cache
def _denials(code: str) -> "tuple[regex.Pattern[str], regex.Pattern[str]]":
    """“Not 30 days” denies 30, and “not more than 30 days” does not."""
    words = number_lexicon()["denials"]
    before, after = (words[side].get(code, "(?!)") for side in ("before", "after"))
    near = r"[^\s,.;:!?，。、；—–]"
    between = rf"(?:(?!{words['bounds']}){near}{{1,12}}\s){{0,2}}[^\p{{L}}\d,.;:!?，。、；—–]{{0,4}}"
    return regex.compile(rf"(?:{before})\s?{between}\Z"), regex.compile(
        rf"{near}{{0,6}}\s?(?:{near}{{1,8}}\s)?(?:{after})"
    )


@cache
def _signs() -> "tuple[regex.Pattern[str], regex.Pattern[str]]":
    words = number_lexicon()["negative"]
    return regex.compile(rf"(?:{words['before']})\s?\Z"), regex.compile(rf"\s?\S{{0,10}}\s(?:{words['after']})")


@cache
def _marker() -> "regex.Pattern[str]":
    """Not "to answer this", but "the answer is" or "Answer:"."""
    words = "|".join(number_lexicon()["answer"])
    link = r"\W{0,3}(?:\p{L}[\p{L}\p{M}]{0,5})?[\s*:：、$€]*(?=[-−]?[0-9])"
    return regex.compile(rf"(?:{words}){link}|\\boxed\{{|^#### ?(?=[-0-9.,]+\s*$)", regex.I | regex.M)
