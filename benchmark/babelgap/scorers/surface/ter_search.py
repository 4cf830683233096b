"""TER's greedy search for block shifts, compiled. Its limits and tie-breaks are sacrebleu's, so the counts are too.

The edit distance runs in a beam around the diagonal. It is filled once from each end, so that a candidate shift
needs only the rows of the words that it moves.
"""

import math

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers
from babelgap.scorers.surface.compiled import compiled

Words = NDArray[np.int32]
Costs = NDArray[np.int32]

_BEAM = 25
_LONGEST_BLOCK = 10
_FARTHEST_SHIFT = 50
_MOST_CANDIDATES = 1000
_UNREACHED = 1 << 28
_FIRST, _END, _BASE = range(3)


@compiled
def edit_counts(
    hypothesis_ids: Words,
    hypothesis_starts: Integers,
    reference_ids: Words,
    reference_starts: Integers,
    hypotheses: Integers,
    references: Integers,
) -> Integers:
    counts = np.empty(len(hypotheses), np.int64)
    for link in range(len(hypotheses)):
        words = hypothesis_ids[hypothesis_starts[hypotheses[link]] : hypothesis_starts[hypotheses[link] + 1]]
        reference = reference_ids[reference_starts[references[link]] : reference_starts[references[link] + 1]]
        counts[link] = _edits(words.copy(), reference) if len(words) and len(reference) else len(words) + len(reference)
    return counts


@compiled
def _edits(words: Words, reference: Words) -> int:
    rows, columns = len(words), len(reference)
    beam, size = _beam(rows, columns)
    ahead, behind, trial = np.full(size, _UNREACHED, np.int32), np.full(size, _UNREACHED, np.int32), words.copy()
    ahead[beam[0, _BASE] : beam[0, _BASE] + columns + 1] = np.arange(columns + 1)
    scratch = ahead.copy()
    candidates = np.empty((_MOST_CANDIDATES + _LONGEST_BLOCK + 1, 3), np.int64)
    shifts, budget, first, end = 0, _MOST_CANDIDATES, 0, rows
    while True:
        _fill_ahead(ahead, ahead, beam, words, reference, first, rows)
        distance = int(ahead[beam[rows, _BASE] + columns])
        count = _list_candidates(ahead, beam, words, reference, candidates, budget)
        budget -= count
        if budget <= 0 or count == 0:
            return shifts + distance
        _fill_behind(behind, beam, words, reference, end)
        best = (0, 0, 0, 0)
        for candidate in range(count):
            start, length, target = candidates[candidate]
            first, end = _shift(words, trial, start, length, target)
            if first < end:
                _fill_ahead(ahead, scratch, beam, trial, reference, first, end)
                cheapest = _UNREACHED
                for cell in range(beam[end, _BASE] + beam[end, _FIRST], beam[end, _BASE] + beam[end, _END]):
                    cheapest = min(cheapest, scratch[cell] + behind[cell])
                merit = (distance - cheapest, length, -start, -target)
                best = merit if merit > best else best
        if best[0] <= 0:
            return shifts + distance
        first, end = _shift(words, trial, -best[2], best[1], -best[3])
        words[first:end] = trial[first:end]
        shifts += 1


@compiled
def _beam(rows: int, columns: int) -> tuple[Integers, int]:
    """Each row's columns, and where its column 0 would be in a flat array with unreached cells around each row."""
    slope = columns / rows
    width = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    beam = np.empty((rows + 1, 3), np.int64)
    for row in range(rows + 1):
        diagonal = math.floor(row * slope)
        beam[row, _FIRST] = max(0, diagonal - width)
        beam[row, _END] = min(columns + 1, diagonal + width) if 0 < row < rows else columns + 1
    size = 0
    for row in range(rows + 1):
        left = beam[max(row - 1, 0), _FIRST] - 1
        beam[row, _BASE] = size - left
        size += max(beam[row, _END], beam[min(row + 1, rows), _END]) + 1 - left
    return beam, size


@compiled
def _fill_ahead(known: Costs, costs: Costs, beam: Integers, words: Words, reference: Words, top: int, end: int) -> None:
    """The cost of reaching each cell in the rows after `top`, which is read from `known`."""
    for row in range(top + 1, end + 1):
        first, last, word = beam[row, _FIRST], beam[row, _END], words[row - 1]
        source = known if row == top + 1 else costs
        cost = _UNREACHED
        if first == 0:
            cost = costs[beam[row, _BASE]] = source[beam[row - 1, _BASE]] + 1
            first = 1
        # Slices let the loop count from 0, which spares numba its checks for negative indices.
        above = source[beam[row - 1, _BASE] + first - 1 : beam[row - 1, _BASE] + last]
        here, wanted = costs[beam[row, _BASE] + first : beam[row, _BASE] + last], reference[first - 1 : last - 1]
        for column in range(len(here)):
            here[column] = min(above[column] + (wanted[column] != word), above[column + 1] + 1)
        for column in range(len(here)):
            cost = min(cost + 1, here[column])
            here[column] = cost


@compiled
def _fill_behind(costs: Costs, beam: Integers, words: Words, reference: Words, changed_end: int) -> None:
    """The cost from each cell to the last one."""
    rows, columns = len(words), len(reference)
    for column in range(beam[rows, _FIRST], columns + 1):
        costs[beam[rows, _BASE] + column] = columns - column
    for row in range(changed_end - 1, 0, -1):
        here, below, cost = beam[row, _BASE], beam[row + 1, _BASE], _UNREACHED
        for column in range(beam[row, _END] - 1, beam[row, _FIRST] - 1, -1):
            cost = min(cost, costs[below + column]) + 1
            if column < columns:
                cost = min(cost, costs[below + column + 1] + (reference[column] != words[row]))
            costs[here + column] = cost


@compiled
def _align(costs: Costs, beam: Integers, words: Words, reference: Words) -> tuple[Integers, Integers, Integers]:
    """The word that each reference word stands at or after, and which words are wrong on each side."""
    row, column = len(words), len(reference)
    partner, wrong, missed = np.empty(column, np.int64), np.ones(row, np.int64), np.ones(column, np.int64)
    while column > 0:
        cost = costs[beam[row, _BASE] + column]
        partner[column - 1] = row - 1
        differs = row > 0 and words[row - 1] != reference[column - 1]
        if row > 0 and costs[beam[row - 1, _BASE] + column - 1] + differs == cost:
            row, column = row - 1, column - 1
            wrong[row] = missed[column] = differs
        elif row > 0 and costs[beam[row - 1, _BASE] + column] + 1 == cost:
            row -= 1
        else:
            column -= 1
    return partner, wrong, missed


@compiled
def _list_candidates(costs: Costs, beam: Integers, words: Words, reference: Words, out: Integers, budget: int) -> int:
    """Blocks that are wrong where they stand and that the reference has elsewhere, with each place to try."""
    partner, wrong, missed = _align(costs, beam, words, reference)
    count = 0
    for start in range(len(words)):
        for match in range(max(0, start - _FARTHEST_SHIFT), min(len(reference), start + _FARTHEST_SHIFT + 1)):
            any_wrong = any_missed = 0
            for length in range(1, min(_LONGEST_BLOCK, len(words) - start, len(reference) - match) + 1):
                if words[start + length - 1] != reference[match + length - 1]:
                    break
                any_wrong |= wrong[start + length - 1]
                any_missed |= missed[match + length - 1]
                if not (any_wrong and any_missed) or start <= partner[match] < start + length:
                    continue
                previous = -1
                for place in range(match - 1, match + length):
                    target = partner[place] + 1 if place >= 0 else 0
                    if target != previous:
                        out[count, 0], out[count, 1], out[count, 2] = start, length, target
                        count, previous = count + 1, target
                if count >= budget:
                    return count
    return count


@compiled
def _shift(words: Words, out: Words, start: int, length: int, target: int) -> tuple[int, int]:
    """Write the stretch of words that a shift changes, and return its bounds."""
    landing = target - length if target > start + length else min(target, len(words) - length)
    if landing == start:
        return start, start
    for place in range(landing, start):
        out[place + length] = words[place]
    for place in range(start, landing):
        out[place] = words[place + length]
    for step in range(length):
        out[landing + step] = words[start + step]
    return min(start, landing), max(start, landing) + length
