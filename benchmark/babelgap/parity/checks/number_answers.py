"""Which of a reply's numbers is its answer, and whether that is the expected one."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise

import regex
from rapidfuzz import fuzz

from babelgap.languages import Language
from babelgap.parity.checks.denials import is_denied
from babelgap.parity.checks.language import READ_CHARACTERS, without_direction_marks
from babelgap.parity.checks.stated_numbers import (
    CENTS_IN_A_UNIT,
    SMALL_NUMBERS,
    StatedNumber,
    normalised,
    numbers_in_digits,
    numbers_in_words,
    unit_of,
    with_its_half,
    with_their_cents,
)
from babelgap.text.language.locale_data import has_number_words, number_lexicon, spellings
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.terms.matching import folded

_ASIDE = regex.compile(r"[(（][^()（）]*[)）]")
_PAUSE = regex.compile(r"[,.;]\s|[，。；、]")
_SENTENCE_END = regex.compile(r"\n|[.!?]\s|[。।]")
_NOT_A_LETTER = regex.compile(r"\P{L}")
_QUESTION_MARKS = ("?", "？", "؟")
# A reply with more numbers than this is working something out, and its steps are not its answer.
_MOST_STATED = 4
_MINUTES_IN_AN_HOUR = 60
# A long number in words is still itself with other endings, at this likeness out of 100. A short one is another word.
_NEARLY_SPELT = 80
_SHORTEST_LONG_SPELLING = 9  # in letters


@dataclass(frozen=True)
class NumberVerdict:
    is_right: bool | None  # None where that is in doubt
    answer: Decimal | None  # what the reply's answer is taken to be. None if it states no number


def judge_number(text: str, expected: Decimal, language: Language, prompt: str) -> NumberVerdict:
    """Tell whether a reply's answer is the expected number. The answer is the one marked as such, or else the last."""
    reply = without_direction_marks(text[-READ_CHARACTERS:])
    reply = reply.replace("{,}", ",").replace("\\,", " ")  # LaTeX's separators
    reply = normalised(reply, language)
    marked = _marked_answer(reply, language)
    if marked is not None:
        return NumberVerdict(marked == expected, marked)
    without_asides = _ASIDE.sub(" ", reply)
    if numbers_in_digits(without_asides, language):
        reply = without_asides
    numbers = numbers_in_digits(reply, language)
    values = {number.value for number in numbers}
    prompt_values = {number.value for number in numbers_in_digits(prompt, language)}
    is_worked_out = "=" in reply or len(values - prompt_values) > _MOST_STATED
    # “One” is also an article, so beside digits it is not looked for.
    if not numbers or (not is_worked_out and expected != 1 and expected not in values):
        numbers = sorted(numbers + numbers_in_words(reply, expected, language))
    numbers = [number for number in numbers if not is_denied(reply, number.start, number.end, language)]
    numbers = with_their_cents([with_its_half(number, reply) for number in numbers], reply)
    if not any(number.value == expected for number in numbers):
        return _verdict_without_expected(reply, numbers, expected, language, is_worked_out)
    if is_worked_out:
        return NumberVerdict(numbers[-1].value == expected, numbers[-1].value)
    is_looked_up = not prompt_values and prompt.rstrip().endswith(_QUESTION_MARKS)
    if is_looked_up and _opens_with_another_answer(reply, numbers, expected):
        return NumberVerdict(None, numbers[0].value)
    return _verdict_among_rivals(reply, numbers, expected, prompt_values)


def _marked_answer(reply: str, language: Language) -> Decimal | None:
    """Find the last number that the reply marks as its answer, as in “The answer is 18”."""
    for marker in reversed(list(_answer_marker().finditer(reply))):
        sentence = _SENTENCE_END.split(reply[marker.end() :])[0]
        # “The answer is 9 * 2 = 18” marks a sum, whose result counts.
        result = _ASIDE.sub(" ", sentence).rpartition("=")[2]
        if numbers := numbers_in_digits(result, language):
            return numbers[0].value
    return None


@cache
def _answer_marker() -> "regex.Pattern[str]":
    """Match “the answer is” or “Answer:” before a number, but not “to answer this”. LaTeX's box and #### count too."""
    words = "|".join(number_lexicon()["answer"])
    link = r"\W{0,3}(?:\p{L}[\p{L}\p{M}]{0,5})?[\s*:：、$€]*(?=[-−]?[0-9])"
    return regex.compile(rf"(?:{words}){link}|\\boxed\{{|^#### ?(?=[-0-9.,]+\s*$)", regex.I | regex.M)


def _verdict_without_expected(
    reply: str, numbers: Sequence[StatedNumber], expected: Decimal, language: Language, is_worked_out: bool
) -> NumberVerdict:
    """Judge a reply whose numbers lack the expected one. It is wrong, unless it may give that in a form not read."""
    last_value = numbers[-1].value if numbers else None
    # Such as “a dozen”, or an article that may mean one.
    if (not numbers or expected == 1) and Quantities(reply, language).spells(expected, loosely=expected > 1):
        return NumberVerdict(None, last_value)
    if is_worked_out:
        return NumberVerdict(False, last_value)
    has_unknown_words = not numbers and not has_number_words(language)
    if has_unknown_words or _is_in_parts(numbers, expected) or _is_nearly_spelt(reply, numbers, expected, language):
        return NumberVerdict(None, last_value)
    return NumberVerdict(False, last_value)


def _is_in_parts(numbers: Sequence[StatedNumber], expected: Decimal) -> bool:
    """Tell whether the expected number's whole part is followed by its fraction, in tenths, cents or minutes."""
    whole = int(abs(expected))
    fraction = abs(expected) - whole
    if not fraction:
        return False
    fraction_forms = {fraction * 10, fraction * CENTS_IN_A_UNIT, fraction * _MINUTES_IN_AN_HOUR}
    return any(first.value == whole and second.value in fraction_forms for first, second in pairwise(numbers))


def _is_nearly_spelt(reply: str, numbers: Sequence[StatedNumber], expected: Decimal, language: Language) -> bool:
    """Tell whether the reply has something close to the expected number in words, such as an inflected form."""
    whole = int(abs(expected))
    # A small number would have been read, so one that was read in its place is no form of it.
    if any(whole in SMALL_NUMBERS or number.value == whole for number in numbers):
        return False
    reply_letters = _NOT_A_LETTER.sub("", reply)
    for spelling in spellings(Decimal(whole), language):
        letters = _NOT_A_LETTER.sub("", folded(spelling, language))
        # A reply that is much shorter than the spelling would match a mere part of it.
        is_comparable = _SHORTEST_LONG_SPELLING <= len(letters) <= 2 * len(reply_letters)
        if is_comparable and fuzz.partial_ratio(letters, reply_letters) >= _NEARLY_SPELT:
            return True
    return False


def _opens_with_another_answer(reply: str, numbers: Sequence[StatedNumber], expected: Decimal) -> bool:
    """Tell whether a reply ends on the expected number, but an earlier clause may answer with another."""
    first = numbers[0]
    last = numbers[-1]
    return last.value == expected and first.value != expected and bool(_PAUSE.search(reply, first.end, last.start))


def _verdict_among_rivals(
    reply: str, numbers: Sequence[StatedNumber], expected: Decimal, prompt_values: set[Decimal]
) -> NumberVerdict:
    """Judge a reply that states the expected number. Unless that comes last, a new number in its unit casts doubt."""
    if numbers[-1].value == expected:
        return NumberVerdict(True, numbers[-1].value)
    expected_units = {unit_of(number, reply) for number in numbers if number.value == expected}
    new_numbers = [number for number in numbers if number.value != expected and number.value not in prompt_values]
    rivals = [number for number in new_numbers if unit_of(number, reply) in expected_units]
    if rivals:
        return NumberVerdict(None, rivals[-1].value)
    if expected in prompt_values:  # the reply may only be repeating the prompt
        return NumberVerdict(None, expected)
    return NumberVerdict(True, expected)
