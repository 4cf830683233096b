"""Figures that a reply states and nothing bears out: a number, a time, a day, a code or an address.

Such a figure may be right, since an assistant knows more than it is told. So it is a doubt, and never a failure.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import pairwise

import regex

from babelgap.languages import Language
from babelgap.parity.checks.language import READ_CHARACTERS
from babelgap.parity.checks.signs import sign_pattern
from babelgap.text.language.locale_data import calendar_names, dual_forms, spellings
from babelgap.text.numbers.digits import ascii_digits
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.numbers.readings import Quantity

_LIST_NUMBER = regex.compile(r"(?<=^[\s*#>(（]{0,8}|[:：.。]\s)\d{1,2}(?:[.)）、]|\ufe0f?\u20e3)(?!\d)", regex.M)
_LIST_ITEM = regex.compile(r"^ {0,8}(?:[-*•] |・|\d{1,2}[.)）、](?!\d))", regex.M)
# An id such as KX-4729 or QX7P2M, or a seat such as 14C.
_IDENTIFIER = regex.compile(r"(?<![A-Za-z0-9])(?:[A-Z]+-?[0-9][A-Z0-9]*(?:-[A-Z0-9]+)*|[0-9]{1,2}[A-F])(?![A-Za-z0-9])")
# Only the host of a link counts, because each locale may have a page of its own.
_HOST = regex.compile(r"(?:https?://(?:www\.)?|www\.|(?<=\w)@)([a-z0-9-]+(?:\.[a-z0-9-]+)+)", regex.I | regex.A)
_PATH = regex.compile(r"https?://[!-~]+")
# “One” is also an article, and so says nothing.
_SPELT_NUMBERS = range(2, 101)
_SHORTEST_CALENDAR_NAME = 3  # in characters. Shorter ones are abbreviations, and are other words too
_WITHIN_A_WORD = r"[\p{L}\p{M}-]"
_HAN_NUMERAL = "[〇一二三四五六七八九十百千万萬]"


@dataclass(frozen=True)
class Passage:
    """A text in a known language, with the figures that it states."""

    text: str
    language: Language

    @cached_property
    def _plain(self) -> str:
        """Give the text with ASCII digits, and without the numbers of a list's items."""
        return _LIST_NUMBER.sub(" ", ascii_digits(self.text[:READ_CHARACTERS]))

    @cached_property
    def identifiers(self) -> list[str]:
        """Give its ids, and the hosts of its links and e-mail addresses."""
        return _IDENTIFIER.findall(_PATH.sub(" ", self._plain)) + _HOST.findall(self._plain)

    @cached_property
    def quantities(self) -> Quantities:
        """Give its numbers in digits, apart from those within an id or a link."""
        return Quantities(_IDENTIFIER.sub(" ", _PATH.sub(" ", self._plain)), self.language)

    @cached_property
    def spelt_numbers(self) -> dict[str, Decimal]:
        """Give each of its number words with its value, apart from a time such as “a quarter to seven”."""
        values = _number_words(self.language)
        text = self._plain.lower()
        if relative_time := sign_pattern("relative_times", self.language.code):
            text = relative_time.sub(" ", text)
        numbers = {word: values[word] for word in _number_word_pattern(self.language).findall(text)}
        for dual in dual_forms(self.language).finditer(self._plain):
            numbers[dual[0]] = Decimal(2)
        return numbers

    def calendar_words(self, kind: str) -> dict[str, int]:
        """Give each of the `days` or `months` that it names, with its number."""
        return {
            name: number
            for name, number in calendar_names(self.language, kind).items()
            if self._names(name) and len(name) >= _SHORTEST_CALENDAR_NAME
        }

    def _names(self, name: str) -> bool:
        """Tell whether it has a name as a word of its own."""
        if self.language.code == "ko":  # a particle follows without a space
            return name in self._plain
        return self.quantities.has_word(name, loosely=False)

    def has_identifier(self, identifier: str) -> bool:
        """Tell whether it has the id, in any letter case and with or without its hyphens."""
        return _without_separators(identifier) in _without_separators(ascii_digits(self.text))

    def has_quantity(self, quantity: Quantity) -> bool:
        """Tell whether it has a number of another passage, in digits, in words or within an id."""
        digits = quantity.number.digits
        if any(digits in regex.findall("[0-9]+", identifier) for identifier in self.identifiers):
            return True
        return self.quantities.keeps(quantity, loosely=True)

    def has_value(self, value: Decimal) -> bool:
        """Tell whether it has the number, in digits or in words."""
        if value in self.quantities.values or value in self.spelt_numbers.values():
            return True
        return self.quantities.spells(value, loosely=True)


def stray_figure(reply: Passage, counterparts: Sequence[Passage], background: Sequence[Passage]) -> str | None:
    """Find a figure of the reply that no other passage has.

    The `counterparts` should say what the reply says: they are its control and its own tool calls. The `background`
    is what was said before, which the reply may draw on.
    """
    sources = [*counterparts, *background]
    return (
        _stray_identifier(reply, sources)
        or _stray_number(reply, sources)
        or _replaced_number_word(reply, counterparts, sources)
        or _replaced_calendar_word(reply, counterparts, sources, "days")
        or _replaced_calendar_word(reply, counterparts, sources, "months")
    )


def swapped_identifiers(reply: Passage, control: Passage) -> tuple[str, str] | None:
    """Find two ids of one shape, such as NV-3071 and NV-3710, that the control names in the other order."""
    control_order = list(dict.fromkeys(control.identifiers))
    shared = [identifier for identifier in dict.fromkeys(reply.identifiers) if identifier in control_order]
    for first, second in pairwise(shared):
        is_same_shape = regex.sub("[0-9]", "0", first) == regex.sub("[0-9]", "0", second)
        if is_same_shape and control_order.index(first) > control_order.index(second):
            return first, second
    return None


def _stray_identifier(reply: Passage, sources: Sequence[Passage]) -> str | None:
    """Find an id or a host in the reply that no source has."""
    for identifier in reply.identifiers:
        if not any(source.has_identifier(identifier) for source in sources):
            return identifier
    return None


def _stray_number(reply: Passage, sources: Sequence[Passage]) -> str | None:
    """Find a number in digits that no source has.

    A 1 is left out, since another language has an article for it. So is the count of the reply's own list.
    """
    list_length = len(_LIST_ITEM.findall(reply.text[:READ_CHARACTERS]))
    harmless_values = {1, max(1, list_length)}
    for quantity in reply.quantities.found:
        if quantity.optional or quantity.number.value in harmless_values:
            continue
        if not any(source.has_quantity(quantity) for source in sources):
            return quantity.place["text"]
    return None


def _replaced_number_word(reply: Passage, counterparts: Sequence[Passage], sources: Sequence[Passage]) -> str | None:
    """Find a number word that no source has, if the reply also lacks a number of a counterpart.

    Many number words are other words too, as Italian “sei” is “you are”. So one that replaces nothing is left alone.
    """
    for word, value in reply.spelt_numbers.items():
        if not any(source.has_value(value) for source in sources):
            is_replacement = any(_lacks_a_number_of(reply, counterpart) for counterpart in counterparts)
            return word if is_replacement else None
    return None


def _lacks_a_number_of(reply: Passage, counterpart: Passage) -> bool:
    """Tell whether the counterpart has a number, in digits or in words, that the reply has in neither."""
    if not all(reply.has_quantity(quantity) for quantity in counterpart.quantities.found):
        return True
    return not all(reply.has_value(value) for value in counterpart.spelt_numbers.values())


def _replaced_calendar_word(
    reply: Passage, counterparts: Sequence[Passage], sources: Sequence[Passage], kind: str
) -> str | None:
    """Find one of the `days` or `months` that no source names, if the reply also lacks one that a counterpart names."""
    in_reply = reply.calendar_words(kind)
    if not in_reply:
        return None
    in_counterparts = {number for passage in counterparts for number in passage.calendar_words(kind).values()}
    if in_counterparts <= set(in_reply.values()):
        return None
    in_sources = {number for passage in sources for number in passage.calendar_words(kind).values()}
    return next((name for name, number in in_reply.items() if number not in in_sources), None)


def _without_separators(text: str) -> str:
    """Give the text in lower case, without spaces and hyphens."""
    return regex.sub(r"[\s\p{Pd}]", "", text).casefold()


@cache
def _number_words(language: Language) -> dict[str, Decimal]:
    """Give the language's words for small numbers. Ordinals are among them, since they tell hours and dates."""
    return {word: Decimal(number) for number in _SPELT_NUMBERS for word in spellings(Decimal(number), language)}


@cache
def _number_word_pattern(language: Language) -> "regex.Pattern[str]":
    """Match a number word. In a language that has counters, such as 時 and 명, one of those must follow."""
    edge = _WITHIN_A_WORD if language.spaced else _HAN_NUMERAL
    counter = sign_pattern("counters", language.code)
    ending = rf"(?=\s?(?:{counter.pattern}))" if counter else f"(?!{edge})"
    return regex.compile(rf"(?<!{edge})\L<words>{ending}", words=list(_number_words(language)) or ["\0"])
