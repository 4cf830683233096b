"""A translation that says the same thing over and over, as a model does when its decoding is stuck."""

import re
from collections import Counter

from babelgap.findings import Span, span
from babelgap.records import Segment
from babelgap.text.language.scripts import even_length

# A loop of words makes a text longer than one that says the same, and leaves few of its character n-grams distinct.
_LONGER_BY_FACTOR = 1.3
_LONGER_BY_CHARACTERS = 20
_GRAM = 10
_TAIL = 2000  # characters. A model that loops does so to the end
_MOST_VARIETY = 0.5
_LESS_VARIED_BY = 0.25

# A loop of punctuation, or inside one word, is a run: a few characters that are repeated with nothing between them.
_LONGEST_PERIOD = 8
_RUN = re.compile(rf"(\S.{{0,{_LONGEST_PERIOD - 1}}}?)\1{{3,}}")
_LONG_RUN = 40  # characters beyond twice the source's longest run, which may be a rule of dashes


def loop_in(text: str, segment: Segment) -> Span | None:
    """Find the part of a translation that loops: repeated words, or a long run of a few repeated characters.

    Either counts only if there is far more of it than in the reference, or in the source where there is no reference.
    """
    source = segment.source or ""
    counterpart = segment.references[0] if segment.references else source
    if is_repetitive(text, counterpart):
        return _repeated_part(text)
    if not _may_have_long_run(text):
        return None
    run = _longest_run(text)
    longest_known = max(len(_longest_run(known)["text"]) for known in (source, counterpart))
    return run if len(run["text"]) >= 2 * longest_known + _LONG_RUN else None


def is_repetitive(text: str, counterpart: str) -> bool:
    """Tell whether a text loops much more than its counterpart does, which is a text that says the same."""
    if even_length(text) < _LONGER_BY_FACTOR * even_length(counterpart) + _LONGER_BY_CHARACTERS:
        return False
    variety = _variety(text)
    return variety < _MOST_VARIETY and variety < _variety(counterpart) - _LESS_VARIED_BY


def _grams(text: str) -> list[str]:
    tail = text[-_TAIL:]
    return [tail[start : start + _GRAM] for start in range(len(tail) - _GRAM + 1)]


def _variety(text: str) -> float:
    """Give the share of the character n-grams at a text's end that are distinct."""
    grams = _grams(text)
    return len(set(grams)) / len(grams) if grams else 1.0


def _repeated_part(text: str) -> Span:
    """Give the stretch from the second use of the commonest n-gram to the end of its last."""
    commonest, _ = Counter(_grams(text)).most_common(1)[0]
    second_use = text.find(commonest, text.find(commonest) + 1)
    return span(text, second_use, text.rfind(commonest) + _GRAM)


def _may_have_long_run(text: str) -> bool:
    """Rule most texts out without the slow pattern. A long run fills some block, which then has few characters."""
    block = _LONG_RUN // 2
    starts = range(0, len(text) - block + 1, block)
    return any(len(set(text[start : start + block])) <= _LONGEST_PERIOD for start in starts)


def _longest_run(text: str) -> Span:
    runs = [span(text, *run.span()) for run in _RUN.finditer(text)]
    return max(runs, key=lambda run: len(run["text"]), default=span(text, 0, 0))
