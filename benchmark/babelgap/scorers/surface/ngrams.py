"""Clipped n-gram matches, the count behind BLEU, chrF and ROUGE."""

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers
from babelgap.scorers.base import Links
from babelgap.scorers.surface.compiled import compiled
from babelgap.scorers.surface.tokens import Tokens


def matches_with_each(hypotheses: Tokens, references: Tokens, links: Links, order: int) -> Integers:
    """Matches by order, for each link."""
    by_reference = np.argsort(links.reference, kind="stable")
    groups = np.arange(len(references.starts))
    found = np.empty((len(by_reference), order), np.int64)
    found[by_reference] = _count(
        *(hypotheses.ids, hypotheses.starts, references.ids, references.starts),
        *(groups, links.hypothesis[by_reference], links.reference[by_reference], order),
    )
    return found


def matches_with_any(
    hypotheses: Tokens, references: Tokens, groups: Integers, group_of: Integers, order: int
) -> Integers:
    """Matches by order, for each hypothesis. An n-gram counts as often as any one reference of its group has it."""
    each = np.arange(len(group_of))
    return _count(hypotheses.ids, hypotheses.starts, references.ids, references.starts, groups, each, group_of, order)


@compiled
def _slot(keys: Integers, mask: int, key: int) -> int:
    slot = (key * 0x2545F4914F6CDD1D >> 36) & mask
    while keys[slot] != key and keys[slot] != -1:
        slot = (slot + 1) & mask
    return slot


@compiled
def _count(
    hypothesis_ids: NDArray[np.int32],
    hypothesis_starts: Integers,
    reference_ids: NDArray[np.int32],
    reference_starts: Integers,
    groups: Integers,
    job_hypothesis: Integers,
    job_group: Integers,
    order: int,
) -> Integers:
    # The references' n-grams form a trie in a hash table. A key is the slot of the n-gram's prefix joined with its
    # last token, so keys are exact and two different n-grams can never be counted as one.
    longest = np.max(reference_starts[groups[1:]] - reference_starts[groups[:-1]])
    size = 4
    while size < 2 * longest * order:
        size *= 2
    keys, allowed, used = np.empty(size, np.int64), np.empty(size, np.int32), np.empty(size, np.int32)
    found = np.zeros((len(job_group), order), np.int64)
    mask = 0
    for job in range(len(job_group)):
        group = job_group[job]
        if job == 0 or group != job_group[job - 1]:
            mask = 3
            while mask + 1 < 2 * (reference_starts[groups[group + 1]] - reference_starts[groups[group]]) * order:
                mask = 2 * mask + 1
            keys[: mask + 1] = -1
            allowed[: mask + 1] = 0
            for reference in range(groups[group], groups[group + 1]):
                used[: mask + 1] = 0
                end = reference_starts[reference + 1]
                for start in range(reference_starts[reference], end):
                    slot = -1
                    for place in range(start, min(start + order, end)):
                        key = (slot + 1) << 32 | reference_ids[place]
                        slot = _slot(keys, mask, key)
                        keys[slot] = key
                        used[slot] += 1
                        allowed[slot] = max(allowed[slot], used[slot])
        used[: mask + 1] = 0
        end = hypothesis_starts[job_hypothesis[job] + 1]
        for start in range(hypothesis_starts[job_hypothesis[job]], end):
            slot = -1
            for place in range(start, min(start + order, end)):
                slot = _slot(keys, mask, (slot + 1) << 32 | hypothesis_ids[place])
                if keys[slot] == -1:
                    break
                used[slot] += 1
                found[job, place - start] += used[slot] <= allowed[slot]
    return found
