"""The numbers that a text writes in digits, in any script, with their signs and with words such as million."""

import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import decimal_mark, scale_words

_NUMBER = regex.compile(
    r"""
    (?P<sign>
        (?<! [\p{N})%]\s? | [\p{Latin}\p{Cyrillic}] )  # a dash after a number or a letter is a range or a hyphen
        [-−] \p{Sc}?
    )?
    (?<![0-9])
    (?P<digits>
        [0-9]{1,3} (?: [ \u00a0\u202f\u2009'’٬] [0-9]{3} (?![0-9]) )+ (?:[.,٫][0-9]+)?  # 1 250 000,5 or 1'250
      | [0-9]+ (?:[.,٫][0-9]+)*                                                          # 1,250.5 or 31.12.2024
    )
    """,
    regex.VERBOSE,
)
_FOREIGN_DIGIT_OR_MARK = regex.compile(
    r"""
      [\d--[0-9]]                                         # a digit of another script
    | (?<=\d) (?: ． | [，،](?=\d{3}(?!\d)) ) (?=\d)       # a wide point, or a wide or Arabic comma before a group
    """,
    regex.V1 | regex.VERBOSE,
)
_ASCII_MARKS = {"．": ".", "，": ",", "،": ","}
_ARABIC_DECIMAL_MARK = "٫"
_MARK = regex.compile(r"[.,٫]")
_NEITHER_DIGIT_NOR_MARK = regex.compile(r"[^0-9.,٫]")
_LONGEST_NUMBER = 60  # digits and marks. A longer run is not read
_GROUP_DIGITS = 3

# A scale word of this many letters is long, and may be inflected. No stem is cut shorter.
_LONG_SCALE_WORD = 5
_LONG_IN_OTHER_SCRIPTS = 3  # than Latin and Cyrillic
_ENDING_LETTERS = 2
_THOUSANDTH_OF_UNIT = r"mil+[ií](?:gra|m[eè]t|lit|se[ckg]|mol)|м[иі]л+[иі](?:гра|мет|л[иі]т|сек|мол)"  # no million


@dataclass(frozen=True)
class Number:
    start: int
    end: int  # after its scale words
    digits: str  # with their separators. Empty for a number in several parts, such as 5万7500
    digits_end: int
    value: Decimal | None  # as the language's readers would take it. None for a date or a list
    scale: int = 1  # what its scale words multiply it by
    negative: bool = False


class _ScaleWord(NamedTuple):
    factor: int
    end: int


def ascii_digits(text: str) -> str:
    """Write every script's digits and separators in ASCII. Each character keeps its place."""
    return _FOREIGN_DIGIT_OR_MARK.sub(_in_ascii, text)


def _in_ascii(digit_or_mark: "regex.Match[str]") -> str:
    character = digit_or_mark[0]
    return _ASCII_MARKS.get(character) or str(unicodedata.decimal(character))


def numbers_in(text: str, language: Language) -> list[Number]:
    """Read the numbers that a text writes in digits, in order."""
    text = ascii_digits(text)
    numbers: list[Number] = []
    for match in _NUMBER.finditer(text):
        number = _read_number(match, text, language)
        joined = _joined(numbers[-1], number, text) if numbers else None
        if joined:
            numbers[-1] = joined
        else:
            numbers.append(number)
    return numbers


def _read_number(match: "regex.Match[str]", text: str, language: Language) -> Number:
    """Read the sign and digits that were matched, with the scale words after them, as in "5 hundred thousand"."""
    scale = 1
    end = match.end()
    word = _scale_word_at(text, end, language)
    while word and word.factor > scale:
        scale *= word.factor
        end = word.end
        word = _scale_word_at(text, end, language)

    negative = bool(match["sign"])
    value = read_digits(match["digits"], decimal_mark(language))
    if value:
        value *= -scale if negative else scale
    return Number(match.start(), end, match["digits"], match.end(), value, scale, negative)


def _joined(first: Number, second: Number, text: str) -> Number | None:
    """Give the one number that two are the parts of, as in 5万7500 or "2 lakh 50 thousand". None if they are two."""
    if not first.value or not second.value:
        return None
    is_smaller_part = second.value < first.scale and second.scale < first.scale
    gap = text[first.end : second.start]
    is_adjacent = not gap or (gap == " " and second.scale > 1)
    if not is_smaller_part or not is_adjacent:
        return None
    total = first.value + second.value
    if not total:
        return None
    return replace(first, end=second.end, value=total, scale=second.scale, digits="")


def _scale_word_at(text: str, place: int, language: Language) -> _ScaleWord | None:
    """Read a word such as million that stands at a place of the text."""
    pattern, factors = _scale_word_pattern(language)
    match = pattern.match(text, place)
    if not match:
        return None
    # In lower case, Turkish İ is an i with a second dot.
    word = (match["stem"] or match["whole"]).lower().replace("i\u0307", "i")
    return _ScaleWord(factors[word], match.end())


@cache
def _scale_word_pattern(language: Language) -> "tuple[regex.Pattern[str], dict[str, int]]":
    """Give a pattern for a language's scale words, and the factor of each word or stem that it can match."""
    words = scale_words(language)
    stems = _stems_of_long_words(words, language)
    lead = r"[\s-]?(?:多|余|餘)?"  # Chinese puts "more than" between the digits and the word
    ending = r"[\p{L}\p{M}]*" if language.spaced else ""
    inflected = rf"(?!{_THOUSANDTH_OF_UNIT})(?P<stem>\L<stems>){ending}"
    # A short word must stand whole, and not begin a unit: 千克 is a kilogram.
    whole = r"(?P<whole>\L<words>)(?![\p{Latin}\p{Cyrillic}\p{Arabic}]|[克米瓦])"
    # An empty list would match everywhere, so it is given a word that no text has.
    pattern = regex.compile(
        rf"{lead}(?:{inflected}|{whole})", regex.IGNORECASE, stems=list(stems) or ["\0"], words=list(words) or ["\0"]
    )
    return pattern, stems | words


def _stems_of_long_words(factors: dict[str, int], language: Language) -> dict[str, int]:
    """Give the stems of the scale words that are long enough to be known under any ending, with their factors."""
    stems = {}
    for word, factor in factors.items():
        if len(word) > _LONG_SCALE_WORD:
            stem_length = max(_LONG_SCALE_WORD, len(word) - _ENDING_LETTERS)
            stems[word[:stem_length]] = factor
    # Some words are also stems as they stand.
    for word, factor in factors.items():
        is_long_in_other_script = language.script not in ("Latn", "Cyrl") and len(word) >= _LONG_IN_OTHER_SCRIPTS
        if len(word) == _LONG_SCALE_WORD or is_long_in_other_script:
            stems[word] = factor
    return stems


def read_digits(digits: str, local_decimal_mark: str) -> Decimal | None:
    """Give the value of some digits with their separators. None for a date, a list, or a run too long to read."""
    digits = _NEITHER_DIGIT_NOR_MARK.sub("", digits)
    if not digits or len(digits) > _LONGEST_NUMBER:
        return None
    marks = _MARK.findall(digits)
    if not marks:
        return Decimal(digits)
    parts = _MARK.split(digits)
    if _separate_thousands(marks, parts, local_decimal_mark):
        return Decimal("".join(parts))
    if len(marks) > 1 and marks[-1] == marks[-2]:  # a date or a list
        return None
    whole_part = "".join(parts[:-1])
    return Decimal(f"{whole_part}.{parts[-1]}")


def _separate_thousands(marks: list[str], parts: list[str], local_decimal_mark: str) -> bool:
    """Tell whether all the marks between the parts of a number separate thousands, so that it has no decimals."""
    if len(parts[-1]) != _GROUP_DIGITS or len(set(marks)) > 1 or marks[0] == _ARABIC_DECIMAL_MARK:
        return False
    if len(marks) > 1:
        return True
    # One mark before three digits could be either, and is read as the locale's readers would read it.
    return marks[0] != local_decimal_mark and parts[0] != "0" and len(parts[0]) <= _GROUP_DIGITS
