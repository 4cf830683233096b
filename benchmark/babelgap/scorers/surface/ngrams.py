"""Clipped n-gram matches, the count behind chrF and ROUGE."""

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers
from babelgap.compiled import compiled
from babelgap.scorers.base import ReferenceLinks
from babelgap.scorers.surface.tokens import Tokens

# The references' n-grams form a trie in a hash table. A key is the slot of the n-gram's prefix joined with its last
# token, so keys are exact and two different n-grams can never be counted as one.
_EMPTY = -1  # the key of a slot that is free
_NO_PREFIX = -1  # the slot that stands for the prefix of a single token
# A key is hashed by multiplying it with a large odd number, and taking the high bits, which are the best mixed.
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D
_HASH_SHIFT = 36
_SMALLEST_TABLE = 4

_TokenIds = NDArray[np.int32]
_SlotCounts = NDArray[np.int32]


def matches_with_each(hypotheses: Tokens, references: Tokens, links: ReferenceLinks, order: int) -> Integers:
    """Count the n-grams that each link's hypothesis and reference share, with a column for each n up to `order`."""
    # Links with the same reference go together, so that its n-grams are indexed only once.
    by_reference = np.argsort(links.reference, kind="stable")
    matches = np.empty((len(by_reference), order), np.int64)
    matches[by_reference] = _count_matches(
        hypotheses.ids,
        hypotheses.starts,
        references.ids,
        references.starts,
        links.hypothesis[by_reference],
        links.reference[by_reference],
        order,
    )
    return matches


@compiled
def _count_matches(
    hypothesis_ids: _TokenIds,
    hypothesis_starts: Integers,
    reference_ids: _TokenIds,
    reference_starts: Integers,
    hypothesis_of_row: Integers,
    reference_of_row: Integers,
    order: int,
) -> Integers:
    """Count clipped n-gram matches, with a column for each n. Each row is one hypothesis against one reference.

    A reference's n-grams are put into a hash table, which is kept for as long as the next rows have that reference.
    """
    largest_table = _table_size(np.max(reference_starts[1:] - reference_starts[:-1]), order)
    keys = np.empty(largest_table, np.int64)
    allowed = np.empty(largest_table, np.int32)  # how often each slot's n-gram may match
    seen = np.empty(largest_table, np.int32)  # how often it has come up in the hypothesis at hand
    matches = np.zeros((len(reference_of_row), order), np.int64)
    size = 0
    for row in range(len(reference_of_row)):
        reference = reference_of_row[row]
        if row == 0 or reference != reference_of_row[row - 1]:
            tokens = reference_ids[reference_starts[reference] : reference_starts[reference + 1]]
            size = _table_size(len(tokens), order)
            _index_reference(tokens, order, keys[:size], allowed)
        hypothesis = hypothesis_of_row[row]
        tokens = hypothesis_ids[hypothesis_starts[hypothesis] : hypothesis_starts[hypothesis + 1]]
        _match_hypothesis(tokens, order, keys[:size], allowed, seen, matches[row])
    return matches


@compiled
def _table_size(token_count: int, order: int) -> int:
    """Give the smallest power of two for a hash table that the n-grams of so many tokens fill at most half."""
    size = _SMALLEST_TABLE
    while size < 2 * token_count * order:
        size *= 2
    return size


@compiled
def _index_reference(tokens: _TokenIds, order: int, keys: Integers, allowed: _SlotCounts) -> None:
    """Make the hash table `keys` hold a reference's n-grams, and `allowed` the count of each."""
    keys[:] = _EMPTY
    allowed[: len(keys)] = 0
    for start in range(len(tokens)):
        slot = _NO_PREFIX
        for place in range(start, min(start + order, len(tokens))):
            key = _ngram_key(slot, tokens[place])
            slot = _find_slot(keys, key)
            keys[slot] = key
            allowed[slot] += 1


@compiled
def _match_hypothesis(
    tokens: _TokenIds, order: int, keys: Integers, allowed: _SlotCounts, seen: _SlotCounts, matches: Integers
) -> None:
    """Add to `matches[n - 1]` a hypothesis's n-grams that are in the hash table `keys`, each as often as `allowed`.

    `seen` is working space.
    """
    seen[: len(keys)] = 0
    for start in range(len(tokens)):
        slot = _NO_PREFIX
        for place in range(start, min(start + order, len(tokens))):
            slot = _find_slot(keys, _ngram_key(slot, tokens[place]))
            if keys[slot] == _EMPTY:
                break  # no reference has this n-gram, so none has a longer one from the same start
            seen[slot] += 1
            matches[place - start] += 1 if seen[slot] <= allowed[slot] else 0


@compiled
def _ngram_key(prefix_slot: int, last_token: int) -> int:
    """Give an n-gram's key: the hash table's slot for its prefix in the high 32 bits, and its last token in the low."""
    return (prefix_slot + 1) << 32 | last_token


@compiled
def _find_slot(keys: Integers, key: int) -> int:
    """Find the slot of a hash table that holds a key, or else the free one where it belongs, by linear probing."""
    mask = len(keys) - 1  # the table's size is a power of two
    slot = (key * _HASH_MULTIPLIER >> _HASH_SHIFT) & mask
    while keys[slot] != key and keys[slot] != _EMPTY:
        slot = (slot + 1) & mask
    return slot
