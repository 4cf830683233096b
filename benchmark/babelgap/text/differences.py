"""The words in which two texts differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex
from rapidfuzz.distance import Indel

from babelgap.findings import Span, span
from babelgap.text.words import WORD

_WORD_WITH_PUNCTUATION = regex.compile(rf"(?:{WORD.pattern})\p{{P}}*", regex.V1)


@dataclass(frozen=True)
class Difference:
    """A stretch in which two lists of words differ, by its places in each."""

    own: range
    other: range


def differences_between(own: Sequence[str], other: Sequence[str]) -> list[Difference]:
    """Find the stretches between those that two lists of words share."""
    differences = []
    own_end = other_end = 0
    for block in Indel.opcodes(own, other).as_matching_blocks():
        if block.a > own_end or block.b > other_end:
            differences.append(Difference(range(own_end, block.a), range(other_end, block.b)))
        own_end = block.a + block.size
        other_end = block.b + block.size
    return differences


def changed_words(text: str, original: str) -> list[Span]:
    """Find the words of a text that are not the original's, be it only in letter case or the punctuation after them."""
    matches = list(_WORD_WITH_PUNCTUATION.finditer(text))
    differences = differences_between([match[0] for match in matches], _WORD_WITH_PUNCTUATION.findall(original))
    changed = [each.own for each in differences if each.own]
    return [span(text, matches[places[0]].start(), matches[places[-1]].end()) for places in changed]
