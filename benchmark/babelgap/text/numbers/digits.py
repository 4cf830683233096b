"""The numbers that a text writes in digits, in any script, with their signs and with words such as million."""

import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import decimal_mark, scale_words

_NUMBER = regex.compile(
    r"(?P<sign>(?<![\p{N})%]\s?|[\p{Latin}\p{Cyrillic}])[-−]\p{Sc}?)?(?<![0-9])"
    r"(?P<digits>[0-9]{1,3}(?:[ \u00a0\u202f\u2009'’٬][0-9]{3}(?![0-9]))+(?:[.,٫][0-9]+)?|[0-9]+(?:[.,٫][0-9]+)*)"
)
_OTHER_DIGIT = regex.compile(r"[\d--[0-9]]|(?<=\d)(?:．|[，،](?=\d{3}(?!\d)))(?=\d)", regex.V1)
_MARKS = {"．": ".", "，": ",", "،": ","}
_LONGEST = 60


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    digits: str  # with their separators
    digits_end: int
    value: Decimal | None  # as the language's readers would take it. None for a date or a list
    scale: int = 1
    negative: bool = False


def ascii_digits(text: str) -> str:
    """Of the same length, so that places hold."""
    return _OTHER_DIGIT.sub(lambda found: _MARKS.get(found[0]) or str(unicodedata.decimal(found[0])), text)


def numbers_in(text: str, language: Language) -> list[Number]:
    text, found = ascii_digits(text), list[Number]()
    for match in _NUMBER.finditer(text):
        scale, end = 1, match.end()
        while (word := scale_at(text, end, language)) and word[0] > scale:  # 5 hundred thousand
            scale, end = scale * word[0], word[1]
        value = read_digits(match["digits"], decimal_mark(language))
        value = value and value * (-scale if match["sign"] else scale)
        number = Number(match.start(), end, match["digits"], match.end(), value, scale, bool(match["sign"]))
        last = found[-1] if found else None
        # 5万7500, and 2 lakh 50 thousand
        if (
            last
            and last.value
            and value
            and value < last.scale
            and text[last.end : number.start] in ("", " " * (scale > 1))
        ):
            whole = last.value + value if last.scale > scale else None
            number = replace(found.pop(), end=end, value=whole, scale=scale, digits="") if whole else number
        found.append(number)
    return found


def scale_at(text: str, place: int, language: Language) -> tuple[int, int] | None:
    """What a word such as million at this place multiplies by, and its end."""
    pattern, scales = _scales(language)
    word = pattern.match(text, place)
    return (scales[(word["stem"] or word["whole"]).lower().replace("i̇", "i")], word.end()) if word else None


@cache
def _scales(language: Language) -> "tuple[regex.Pattern[str], dict[str, int]]":
    """A long word may be inflected. A short one must stand whole, and not begin a unit: 千克 is a kilogram."""
    words = scale_words(language)
    stems = {word[: max(5, len(word) - 2)]: size for word, size in words.items() if len(word) > 5} | {
        word: size
        for word, size in words.items()
        if len(word) == 5 or (len(word) > 2 and language.script not in ("Latn", "Cyrl"))
    }
    pattern = (
        r"[\s-]?(?:多|余|餘)?(?:(?P<stem>\L<stems>)" + r"[\p{L}\p{M}]*" * language.spaced
        + r"|(?P<whole>\L<words>)(?![\p{Latin}\p{Cyrillic}\p{Arabic}]|[克米瓦]))"
    )  # fmt: skip
    return regex.compile(pattern, regex.I, stems=list(stems) or ["\0"], words=list(words) or ["\0"]), stems | words


def read_digits(digits: str, mark: str) -> Decimal | None:
    """`mark` is the decimal one."""
    digits = regex.sub(r"[^0-9.,٫]", "", digits)
    if not 0 < len(digits) <= _LONGEST:
        return None
    marks, parts = regex.findall(r"[.,٫]", digits), regex.split(r"[.,٫]", digits)
    # One mark before three digits could be either, and is read as the locale's readers would read it.
    groups = bool(marks) and len(parts[-1]) == 3 and marks[-1] != "٫" and len(set(marks)) == 1
    if groups and (len(marks) > 1 or (marks[0] != mark and parts[0] != "0" and len(parts[0]) <= 3)):
        return Decimal("".join(parts))
    if len(marks) > 1 and marks[-1] == marks[-2]:  # a date or a list
        return None
    return Decimal(f"{''.join(parts[:-1])}.{parts[-1]}" if marks else digits)
