"""The numbers of a whole text, and whether it says a certain number, in digits or in words."""

from decimal import Decimal
from functools import cache, cached_property
from itertools import zip_longest

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import calendar_names, number_lexicon, scale_words, spellings
from babelgap.text.markup.pieces import without_markup
from babelgap.text.numbers.digits import ascii_digits, numbers_in
from babelgap.text.numbers.english_measures import conversions_in
from babelgap.text.numbers.readings import Quantity, read_quantity
from babelgap.text.numbers.unit_names import NamedUnits, units_beside

_ROMAN_NUMERALS = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))
_END_OF_ROMAN_NUMERALS = 40  # the first that needs an L
_HALF = Decimal("0.5")
# Between these, a number may be one word that holds the word for its tens.
_TWENTY = 20
_HUNDRED = 100
# A loose match lets a word's last letters differ, as long as a stem is left.
_ENDING_LETTERS = 2
_SHORTEST_STEM = 3
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class Quantities:
    """The numbers of one text. `found` has those that are written in digits, in order."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.language = language
        # Both have the text's length, so a place in one is a place in all. İ would be two characters in lower case.
        self.plain = ascii_digits(without_markup(text))
        self.lower = self.plain.replace("İ", "i").lower()
        self.found: list[Quantity] = []
        numbers = numbers_in(self.plain, language)
        for number, following in zip_longest(numbers, numbers[1:]):
            # A time takes its minutes along.
            is_part_of_last = self.found and number.start < self.found[-1].place["end"]
            if not is_part_of_last:
                self.found.append(read_quantity(number, following, text, self.plain, language))
        # A text of many numbers asks for the same words again and again.
        self.spells = cache(self._spells)
        self.has_word = cache(self._has_word)
        self.values = {value for quantity in self.found for value in quantity.values}

    def keeps(self, quantity: Quantity, loosely: bool) -> bool:
        """Tell whether this text has every value of some reading of another text's number, in digits or in words."""
        # Digits are far quicker to look for than words.
        if any(reading <= self.values for reading in quantity.readings):
            return True
        for reading in quantity.readings:
            not_in_digits = reading - self.values
            if all(self.spells(value, loosely) for value in not_in_digits):
                return True
        days = calendar_names(self.language, "days")
        return any(self.has_word(name, loosely=True) for name, day in days.items() if day == quantity.weekday)

    def unit_of(self, quantity: Quantity) -> NamedUnits:
        """Read the unit or the currency of one of this text's numbers."""
        return self._units[quantity.place["start"]]

    @cached_property
    def _units(self) -> dict[int, NamedUnits]:
        places = [quantity.place for quantity in self.found]
        return {each["start"]: units_beside(self.lower, each["start"], each["end"], self.language) for each in places}

    def _spells(self, value: Decimal, loosely: bool) -> bool:
        """Tell whether the text says a number in words, as a month's name or in Roman numerals.

        Loosely, a word's beginning will do, and so will a word such as "dozen", or the word for a part of the number.
        """
        if any(self.has_word(word, loosely) for word in self._words_for(value, loosely)):
            return True
        if self._has_roman_numeral(value) or self._spells_with_scale_word(value):
            return True
        if not loosely:
            return False
        main_part = _main_part(value)
        return bool(main_part and self.spells(main_part, loosely=True))

    def _words_for(self, value: Decimal, loosely: bool) -> list[str]:
        """Give a number's spellings and the names of the month that has it. Loosely, also words such as "dozen"."""
        words = list(spellings(value, self.language))
        if loosely:
            words += _other_number_words().get(value, [])
        words += [name for name, month in calendar_names(self.language, "months").items() if month == value]
        if self.language.code in ("zh", "ja"):
            words += _in_tenths(value, self.language)
        return words

    def _has_roman_numeral(self, value: Decimal) -> bool:
        """Tell whether the text has a number in Roman numerals. A lone I is more often a word, and does not count."""
        is_whole = value == value.to_integral_value()
        if not is_whole or not 1 < value < _END_OF_ROMAN_NUMERALS:
            return False
        return bool(regex.search(rf"\b{_roman_numeral(int(value))}\b", self.plain))

    def _spells_with_scale_word(self, value: Decimal) -> bool:
        """Tell whether the text says a number in the manner of "two million", "a million" or "half a million"."""
        for word, factor in scale_words(self.language).items():
            suits_value = factor * _HALF <= value < factor * 1000
            if not suits_value or not self.has_word(word, loosely=True):
                continue
            if value == factor or self.spells(value / factor, loosely=True):
                return True
        return False

    def _has_word(self, word: str, loosely: bool) -> bool:
        """Tell whether the text has a lower-case word. Loosely, it may be inflected or be part of a compound."""
        if not self.language.spaced:
            return self._may_hold(word) and word in self.lower
        stem = word[: max(_SHORTEST_STEM, len(word) - _ENDING_LETTERS)] if loosely else word
        stem = stem.replace("-", " ")
        if not self._may_hold(stem):
            return False
        # Arabic and Hebrew write their articles and prepositions as part of the word.
        may_have_prefix = self.language.script in ("Arab", "Hebr") or (loosely and len(stem) > _SHORTEST_STEM)
        may_have_ending = loosely and len(stem) >= _SHORTEST_STEM
        for match in regex.finditer(regex.escape(stem), self._unhyphenated):
            has_prefix = self.lower[match.start() - 1 : match.start()].isalpha()
            has_ending = self.lower[match.end() : match.end() + 1].isalpha()
            if (may_have_prefix or not has_prefix) and (may_have_ending or not has_ending):
                return True
        return False

    def _may_hold(self, words: str) -> bool:
        """Rule out most words without reading a long text once more."""
        return all(letters in self._vocabulary for letters in _LETTERS.findall(words))

    @cached_property
    def _vocabulary(self) -> str:
        return " ".join(set(_LETTERS.findall(self.lower)))

    @cached_property
    def _unhyphenated(self) -> str:
        return self.lower.replace("-", " ")

    @cached_property
    def conversions(self) -> dict[int, list[Decimal]]:
        """Give for each measure with an English unit, by its start, what it would be in other units."""
        return conversions_in(self.lower, [quantity.number for quantity in self.found], self.language)

    @cached_property
    def conversions_of_words(self) -> set[Decimal]:
        """Give what the measures that are written in words would be in other units."""
        in_words = self.conversions.keys() - {quantity.number.start for quantity in self.found}
        return {measure for start in in_words for measure in self.conversions[start]}


def _in_tenths(percentage: Decimal, language: Language) -> list[str]:
    """Write a percentage in Chinese or Japanese tenths: 70 is 七成, 75 is 七成五, and 30 off is 七折."""
    if not 0 < percentage < _HUNDRED:
        return []
    tens, ones = divmod(percentage, 10)
    words = []
    for tenths in spellings(tens, language, "cardinal"):
        rests = spellings(ones, language, "cardinal") if ones else [""]
        words += [tenths + word + rest for word in "成割" for rest in rests]
    if not ones:
        words += [f"{to_pay}折" for to_pay in spellings(10 - tens, language, "cardinal")]
    return words


def _main_part(value: Decimal) -> Decimal | None:
    """Give the two of "two and a half", or the thirty of "two-and-thirty". None for a number of neither form."""
    if value - int(value) == _HALF:  # the remainder of a very long number would overflow
        return value - _HALF
    if _TWENTY < value < _HUNDRED and value % 10 != 0:
        return value - value % 10
    return None


def _roman_numeral(value: int) -> str:
    """Write a number in Roman numerals."""
    numeral = ""
    for size, letters in _ROMAN_NUMERALS:
        count, value = divmod(value, size)
        numeral += letters * count
    return numeral


@cache
def _other_number_words() -> dict[Decimal, list[str]]:
    """Read the words of any language that say a number without being its name, such as "dozen" and "fortnight"."""
    return {Decimal(str(value)): words.split(", ") for value, words in number_lexicon()["others"].items()}
