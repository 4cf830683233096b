"""Every way in which a text's numbers may be read, and whether it says a number in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import zip_longest

import regex
from anyascii import anyascii

from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.text.language.locale_data import calendar_names, number_lexicon, scale_words, spellings
from babelgap.text.markup.pieces import without_markup
from babelgap.text.numbers.digits import Number, ascii_digits, numbers_in, read_digits

_MINUTES = regex.compile(r"\s?[:hч時时点點]\s?([0-5][0-9])(?![0-9])")
_HOUR = regex.compile(
    r"(?:\s?(?:[-–]|\p{L}{1,5})\s?[0-9:.]+)?\s?(?:h\b|uhr|hod|час|[時时点點]|น\.|hora|heure)", regex.I
)
_HALF_DAY = regex.compile(r"(?:[:.][0-9]{2})?(?:\s?(?:[-–]|to|and)\s?[0-9:.]+)?\s?([ap])\.?\s?m\b", regex.I)
_RANGE = regex.compile(r"\s?(?:[-–~〜至到/]|\p{L}{1,5})\s?\p{Sc}?")
_IN_NAME = regex.compile(r"(?r)\p{Latin}-?\Z")
_OPENS_YEARS = regex.compile(r"(?r)(?:(?<![0-9])([12][0-9])[0-9]{2}\s?[-–/]\s?|['’]|\p{Lu})\Z")
# As a loan word in any script, however it is spelt.
_BORROWED = {
    10**6: r"m[ie]l+[iyj]*[oa]?n",
    10**9: r"m[ie]l+[iyj]*a+rd|b[ie]l+[iyj]*[oa]?n",
    10**12: r"tr[ie]l+[iyj]*[oa]?n",
}
_ROMAN = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
_BUDDHIST_ERA = 543
_HALF = Decimal("0.5")


@dataclass(frozen=True)
class Quantity:
    number: Number
    place: Span
    readings: list[frozenset[Decimal]]  # it is kept if all the values of any one are
    optional: bool  # as in G20, which may be translated by a name that has no digits

    @property
    def values(self) -> set[Decimal]:
        return set().union(*self.readings)


class Quantities:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.plain = ascii_digits(without_markup(text))
        self.lower = self.plain.replace("İ", "i").lower()
        numbers, self.found = numbers_in(self.plain, language), list[Quantity]()
        for number, following in zip_longest(numbers, numbers[1:]):
            if not self.found or number.start >= self.found[-1].place["end"]:  # a time takes its minutes along
                self.found.append(self._quantity(number, following))
        self.values = {value for each in self.found for value in each.values}

    def _quantity(self, number: Number, following: Number | None) -> Quantity:
        text, after, digits = self.plain, number.digits_end, number.digits
        before, rest = text[max(0, number.start - 8) : number.start], text[after : after + 24]
        parts = [Decimal(part) for part in regex.findall("[0-9]{1,60}", digits)]
        bare = {value for mark in ".," if (value := read_digits(digits, mark)) is not None}
        readings = [[value * scale] for value in bare for scale in self._scales(number, following, rest)]
        readings += [[abs(number.value)]] if number.value else []
        # A date, a time, or numbers side by side.
        if len(parts) > 1 and (
            not bare
            or " " in digits
            or regex.fullmatch(r"\d\d?\.(?:\d\d|\d(?=\.))\.?", digits + rest[:1].strip(" ,;)"))
        ):
            readings.append([part for part in parts if part] or parts)
        if minutes := _MINUTES.match(rest):
            parts, readings = [*parts, Decimal(minutes[1])], []
        elif regex.fullmatch(r"0[0-9][0-5][0-9]", digits):
            parts = [Decimal(digits[:2]), Decimal(digits[2:])]
        readings += _times(parts, rest) or [parts] * bool(minutes)
        if len(parts) == 1 and number.scale == 1:
            readings += [[year] for year in _other_years(parts[0], before, rest, self.language)]
        optional = (
            _IN_NAME.search(before)
            or regex.match(r"\s?世[纪紀]", rest)
            or (digits == "100" and regex.match(r"\s?(?:%|per ?cent)", rest))
        )
        place = span(self.text, number.start, after + minutes.end() if minutes else number.end)
        return Quantity(number, place, list(map(frozenset, readings)), bool(optional))

    def _scales(self, number: Number, following: Number | None, rest: str) -> set[int]:
        word, scales = self.plain[number.digits_end : number.end].strip(), {number.scale}
        if number.scale > 1:
            return scales | (
                {1} if len(word) <= 3 and not regex.match(r"\p{Han}|bn", word) else set()
            )  # 5m may be metres
        if following and _RANGE.fullmatch(self.plain, number.end, following.start):
            scales.add(following.scale)  # 5 to 6 million
        latin = anyascii(rest).lower().strip()
        return scales | {size for size, pattern in _BORROWED.items() if regex.match(pattern, latin)}

    def keeps(self, quantity: Quantity, loosely: bool) -> bool:
        return any(reading <= self.values for reading in quantity.readings) or any(
            all(value in self.values or self.spells(value, loosely) for value in reading)
            for reading in quantity.readings
        )

    def spells(self, value: Decimal, loosely: bool) -> bool:
        """Whether it says the number in words. Loosely, a word's beginning will do."""
        words = [*spellings(value, self.language), *(_other_words().get(value, ()) if loosely else ())]
        words += [name for name, month in calendar_names(self.language, "months").items() if month == value]
        if any(self.has(word, loosely) for word in words):
            return True
        if value % 1 == 0 and 1 < value < 40 and regex.search(rf"\b{_roman(int(value))}\b", self.plain):
            return True
        # “Two million”, “a million” and “half a million”.
        sizes = (
            size
            for word, size in scale_words(self.language).items()
            if size <= 2 * value < 2000 * size and self.has(word, True)
        )
        if any(value == size or self.spells(value / size, True) for size in sizes):
            return True
        # “Two and a half”, and “two-and-thirty” in one word.
        rough = value - _HALF if value % 1 == _HALF else value - value % 10 if 20 < value < 100 else value
        return loosely and rough not in (value, 0) and self.spells(rough, True)

    def has(self, word: str, loosely: bool) -> bool:
        if not self.language.spaced:
            return word in self.lower
        stem = (word[: max(3, len(word) - 2)] if loosely else word).replace("-", " ")
        inner = self.language.script in ("Arab", "Hebr") or (loosely and len(stem) > 3)
        for found in regex.finditer(regex.escape(stem), self._unhyphenated) if stem in self._unhyphenated else ():
            before, after = (self.lower[place : place + 1].isalpha() for place in (found.start() - 1, found.end()))
            if (inner or not before) and ((loosely and len(stem) > 2) or not after):
                return True
        return False

    @cached_property
    def _unhyphenated(self) -> str:
        return self.lower.replace("-", " ")

    @cached_property
    def converted(self) -> dict[int, list[Decimal]]:
        """For each measure with an English unit, by its start, what it would be in other units."""
        counts = [
            (each.number.start, each.number.digits_end, read_digits(each.number.digits, "."), each.number.scale)
            for each in self.found
        ]
        if self.language.code == "en":
            words = {
                word: Decimal(n) for n in range(1, 21) for word in spellings(Decimal(n), self.language, "cardinal")
            } | {"a": Decimal(1), "an": Decimal(1)}
            counts += [
                (*word.span(), words[word[0]], 1) for word in regex.finditer(r"[a-z]+", self.lower) if word[0] in words
            ]
        found: dict[int, list[Decimal]] = {}
        for start, end, value, scale in (
            each for each in sorted(counts, key=lambda each: -each[0]) if each[2] is not None
        ):
            assert value is not None
            rest = self.lower[end : end + 40]
            factors = [Decimal(str(factor)) for unit, own in _conversions() if unit.match(rest) for factor in own]
            found[start] = [value * size * factor for factor in factors for size in {1, scale}]
            if regex.match(r"\s?(?:°|º|degree|f\b)", rest):
                found[start] += [abs(sign * value - 32) * 5 / 9 for sign in (1, -1)] + [value * 9 / 5 + 32]
            if inches := regex.match(r"[\s-]?(?:ft|feet|foot|['′’])[\s,-]*(\d\d?)", rest):
                found[start] += [(value * 12 + int(inches[1])) * Decimal(factor) for factor in ("2.54", "0.0254")]
                found[end + inches.start(1)] = found[start]
        return found


def _times(parts: list[Decimal], rest: str) -> list[list[Decimal]]:
    """6 pm is 18:00, and 18:00 may be called six."""
    half = _HALF_DAY.match(rest)
    if (
        not 0 < len(parts) <= 2
        or parts[0] > 24
        or not (half or _HOUR.match(rest) or (len(parts) == 2 and parts[1] < 60))
    ):
        return []
    hour, minutes = parts[0], [part for part in parts[1:] if part]
    afternoon = half and (half[1] in "pP") != (hour == 12)
    hours = {hour, (hour + 12) % 24} if afternoon else {hour, hour - 12} if hour > 12 else {hour}
    return [[each, *minutes] for each in hours]


def _other_years(value: Decimal, before: str, rest: str, language: Language) -> Iterator[Decimal]:
    """The '90s are the 1990s, which are in the 20th century, and Thailand counts from 543 BC."""
    if value < 100 and (opening := _OPENS_YEARS.search(before)):
        yield from (100 * century + value for century in ([int(opening[1])] if opening[1] else (19, 20)))
    elif 1800 <= value < 2030 and value % 10 == 0 and regex.match(r"['’]?s|-|er|\s?年代|\.\s?(?:aasta|l)", rest):
        yield value % 100 or value // 100 + 1
    elif 10 <= value < 100 and value % 10 == 0 and regex.match(r"s|er|\s?年代|\.\s?let|-[хе]", rest):
        yield from (1900 + value, 2000 + value)
    elif language.code == "th" and 2100 < value < 2700:
        yield value - _BUDDHIST_ERA


def _roman(value: int) -> str:
    return next((letters + _roman(value - size) for size, letters in _ROMAN if value >= size), "")


@cache
def _other_words() -> dict[Decimal, list[str]]:
    return {Decimal(str(value)): words.split(", ") for value, words in number_lexicon()["others"].items()}


@cache
def _conversions() -> "list[tuple[regex.Pattern[str], list[float]]]":
    lead = r"(?:\s?(?:-|–|to|and|or)\s?[0-9.,]+)?(?:\s(?:thousand|million|billion))?[\s-]?"
    return [(regex.compile(rf"{lead}(?:{units})\b"), own) for units, own in number_lexicon()["conversions"].items()]
