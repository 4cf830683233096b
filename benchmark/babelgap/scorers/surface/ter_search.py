"""TER's greedy search for block shifts, compiled. Its limits and tie-breaks are sacrebleu's, so the counts are too.

The table of the edit distance has a row for each word of the hypothesis and a column for each word of the reference,
after a row 0 and a column 0. Only a beam around its diagonal is computed, and kept in a flat array. It is filled once
from each end, so that a candidate shift needs only the rows of the words that it moves.
"""

import math

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers
from babelgap.compiled import compiled

Words = NDArray[np.int32]
Costs = NDArray[np.int32]

# sacrebleu's limits.
_BEAM_WIDTH = 25  # columns on each side of the diagonal
_LONGEST_BLOCK = 10  # words
_FARTHEST_SHIFT = 50  # words
_MOST_CANDIDATES = 1000  # shifts that are tried for one hypothesis, over all rounds

_UNREACHED = 1 << 28  # the cost of a cell outside the beam. Two of them can be added in 32 bits

# What a beam says of each row of the table: its first column, the column after its last, and where its column 0
# would be in the flat array. So the cell of a row and a column is `costs[beam[row, _OFFSET] + column]`.
_FIRST = 0
_END = 1
_OFFSET = 2


@compiled
def edit_counts(
    hypothesis_ids: Words,
    hypothesis_starts: Integers,
    reference_ids: Words,
    reference_starts: Integers,
    hypothesis_of_link: Integers,
    reference_of_link: Integers,
) -> Integers:
    """Count TER's edits for each link of a hypothesis and a reference. Text i is `ids[starts[i]:starts[i + 1]]`."""
    counts = np.empty(len(hypothesis_of_link), np.int64)
    for link in range(len(counts)):
        hypothesis_number = hypothesis_of_link[link]
        reference_number = reference_of_link[link]
        words = hypothesis_ids[hypothesis_starts[hypothesis_number] : hypothesis_starts[hypothesis_number + 1]]
        reference = reference_ids[reference_starts[reference_number] : reference_starts[reference_number + 1]]
        if len(words) and len(reference):
            counts[link] = _count_edits(words.copy(), reference)
        else:
            counts[link] = len(words) + len(reference)
    return counts


@compiled
def _count_edits(words: Words, reference: Words) -> int:
    """Count the shifts, insertions, deletions and substitutions that turn a hypothesis's words into the reference.

    Each round makes the shift of a block that lowers the edit distance most, until none does or the budget of
    candidates is spent. `words` is shifted in place.
    """
    rows = len(words)
    columns = len(reference)
    beam, cell_count = _lay_out_beam(rows, columns)
    from_start = np.full(cell_count, _UNREACHED, np.int32)
    to_end = np.full(cell_count, _UNREACHED, np.int32)
    from_start[beam[0, _OFFSET] : beam[0, _OFFSET] + columns + 1] = np.arange(columns + 1)
    trial_costs = from_start.copy()
    trial_words = words.copy()
    # The budget is checked only after a block's targets are listed, so there is room for one block more.
    candidates = np.empty((_MOST_CANDIDATES + _LONGEST_BLOCK + 1, 3), np.int64)
    budget = _MOST_CANDIDATES
    shifts = 0
    # The words that the last shift changed, from which on the costs are out of date. At first that is all of them.
    changed_start = 0
    changed_end = rows
    while True:
        _fill_from_start(from_start, from_start, beam, words, reference, changed_start, rows)
        distance = int(from_start[beam[rows, _OFFSET] + columns])
        count = _list_candidates(from_start, beam, words, reference, candidates, budget)
        budget -= count
        if budget <= 0 or count == 0:
            return shifts + distance
        _fill_to_end(to_end, beam, words, reference, changed_end)
        gain, start, length, target = _best_shift(
            candidates[:count], distance, from_start, to_end, beam, words, reference, trial_words, trial_costs
        )
        if gain <= 0:
            return shifts + distance
        changed_start, changed_end = _shift(words, trial_words, start, length, target)
        words[changed_start:changed_end] = trial_words[changed_start:changed_end]
        shifts += 1


@compiled
def _best_shift(
    candidates: Integers,
    distance: int,
    from_start: Costs,
    to_end: Costs,
    beam: Integers,
    words: Words,
    reference: Words,
    trial_words: Words,
    trial_costs: Costs,
) -> tuple[int, int, int, int]:
    """Try each candidate shift, and give the best one's gain in edit distance, and its start, length and target.

    Ties go to the longer block, then the earlier start, then the earlier target. Only the rows of the words that a
    shift moves are computed anew, between the costs `from_start` and `to_end`. The `trial` arrays are working space.
    """
    best_rank = (0, 0, 0, 0)
    for candidate in range(len(candidates)):
        start, length, target = candidates[candidate]
        first_row, last_row = _shift(words, trial_words, start, length, target)
        if first_row == last_row:  # the block would stay where it is
            continue
        _fill_from_start(from_start, trial_costs, beam, trial_words, reference, first_row, last_row)
        # Every path through the table crosses the last changed row.
        offset = beam[last_row, _OFFSET]
        new_distance = _UNREACHED
        for cell in range(offset + beam[last_row, _FIRST], offset + beam[last_row, _END]):
            new_distance = min(new_distance, trial_costs[cell] + to_end[cell])
        rank = (distance - new_distance, length, -start, -target)
        if rank > best_rank:  # numba has no `max` of tuples
            best_rank = rank
    gain, length, negated_start, negated_target = best_rank
    return gain, -negated_start, length, -negated_target


@compiled
def _lay_out_beam(rows: int, columns: int) -> tuple[Integers, int]:
    """Choose the columns around the diagonal that each row of the table computes, and place them in a flat array.

    Give each row's `_FIRST`, `_END` and `_OFFSET`, and the size of the array.
    """
    slope = columns / rows
    # A steep diagonal needs a wider beam, or one row's columns would not reach the next row's.
    width = math.ceil(slope / 2 + _BEAM_WIDTH) if slope / 2 > _BEAM_WIDTH else _BEAM_WIDTH
    beam = np.empty((rows + 1, 3), np.int64)
    for row in range(rows + 1):
        diagonal = math.floor(row * slope)
        beam[row, _FIRST] = max(0, diagonal - width)
        is_inner_row = 0 < row < rows
        beam[row, _END] = min(columns + 1, diagonal + width) if is_inner_row else columns + 1
    cell_count = 0
    for row in range(rows + 1):
        # A row also gets the unreached cells that its neighbours read, so that they need check no bounds.
        stored_first = beam[max(row - 1, 0), _FIRST] - 1
        stored_end = max(beam[row, _END], beam[min(row + 1, rows), _END]) + 1
        beam[row, _OFFSET] = cell_count - stored_first
        cell_count += stored_end - stored_first
    return beam, cell_count


@compiled
def _fill_from_start(
    top_costs: Costs, costs: Costs, beam: Integers, words: Words, reference: Words, top_row: int, last_row: int
) -> None:
    """Write into `costs` the edit distance from the table's start to each cell after `top_row`, up to `last_row`.

    The costs of `top_row` itself are read from `top_costs`, which may be the same array.
    """
    for row in range(top_row + 1, last_row + 1):
        word = words[row - 1]
        first = beam[row, _FIRST]
        end = beam[row, _END]
        offset = beam[row, _OFFSET]
        offset_above = beam[row - 1, _OFFSET]
        costs_above = top_costs if row == top_row + 1 else costs
        cost = _UNREACHED
        if first == 0:  # column 0 can be reached only from above
            cost = costs_above[offset_above] + 1
            costs[offset] = cost
            first = 1
        # Slices let the loop count from 0, which spares numba its checks for negative indices.
        above = costs_above[offset_above + first - 1 : offset_above + end]
        here = costs[offset + first : offset + end]
        reference_words = reference[first - 1 : end - 1]
        for column in range(len(here)):
            by_substitution = above[column] + (reference_words[column] != word)  # which is free for the same word
            by_deletion = above[column + 1] + 1
            here[column] = min(by_substitution, by_deletion)
        # An insertion depends on the cell to the left, so it has a pass of its own.
        for column in range(len(here)):
            cost = min(cost + 1, here[column])
            here[column] = cost


@compiled
def _fill_to_end(costs: Costs, beam: Integers, words: Words, reference: Words, changed_end: int) -> None:
    """Write into `costs` the edit distance from each cell to the table's end, working upwards.

    The words from `changed_end` on are as they were at the last call, so their rows are kept.
    """
    rows = len(words)
    columns = len(reference)
    for column in range(beam[rows, _FIRST], columns + 1):
        costs[beam[rows, _OFFSET] + column] = columns - column
    for row in range(changed_end - 1, 0, -1):
        offset = beam[row, _OFFSET]
        offset_below = beam[row + 1, _OFFSET]
        cost = _UNREACHED
        for column in range(beam[row, _END] - 1, beam[row, _FIRST] - 1, -1):
            # An insertion leads to the cell on the right, whose cost is still at hand, and a deletion to the one below.
            cost = min(cost, costs[offset_below + column]) + 1
            if column < columns:
                by_substitution = costs[offset_below + column + 1] + (reference[column] != words[row])
                cost = min(cost, by_substitution)
            costs[offset + column] = cost


@compiled
def _align(costs: Costs, beam: Integers, words: Words, reference: Words) -> tuple[Integers, Integers, Integers]:
    """Trace the cheapest path back through a filled table of edit distances, and give three arrays.

    The first has, for each reference word, the place of the hypothesis word that it stands at or after. The others have
    a 1 for each hypothesis word that is wrong, and for each reference word that is missed.
    """
    row = len(words)
    column = len(reference)
    partner = np.empty(len(reference), np.int64)
    wrong = np.ones(len(words), np.int64)
    missed = np.ones(len(reference), np.int64)
    while column > 0:
        cost = costs[beam[row, _OFFSET] + column]
        partner[column - 1] = row - 1
        differs = row > 0 and words[row - 1] != reference[column - 1]
        if row > 0 and costs[beam[row - 1, _OFFSET] + column - 1] + differs == cost:  # a match or a substitution
            row -= 1
            column -= 1
            wrong[row] = differs
            missed[column] = differs
        elif row > 0 and costs[beam[row - 1, _OFFSET] + column] + 1 == cost:  # a deletion
            row -= 1
        else:  # an insertion
            column -= 1
    return partner, wrong, missed


@compiled
def _list_candidates(
    costs: Costs, beam: Integers, words: Words, reference: Words, candidates: Integers, budget: int
) -> int:
    """Write the shifts that are worth trying into `candidates`, as rows of start, length and target, and count them.

    A block of words is worth shifting if it is wrong where it stands, and the reference has it at a place that is
    missed. The search stops once it has `budget` candidates.
    """
    partner, wrong, missed = _align(costs, beam, words, reference)
    count = 0
    for start in range(len(words)):
        first_match = max(0, start - _FARTHEST_SHIFT)
        match_end = min(len(reference), start + _FARTHEST_SHIFT + 1)
        for match in range(first_match, match_end):  # where the block starts in the reference
            any_wrong = 0
            any_missed = 0
            longest = min(_LONGEST_BLOCK, len(words) - start, len(reference) - match)
            for length in range(1, longest + 1):
                if words[start + length - 1] != reference[match + length - 1]:
                    break
                any_wrong |= wrong[start + length - 1]
                any_missed |= missed[match + length - 1]
                is_there_already = start <= partner[match] < start + length
                if not any_wrong or not any_missed or is_there_already:
                    continue
                count = _add_targets(candidates, count, partner, start, length, match)
                if count >= budget:
                    return count
    return count


@compiled
def _add_targets(candidates: Integers, count: int, partner: Integers, start: int, length: int, match: int) -> int:
    """Add a candidate for each place to which one block might be shifted, and give the new count of candidates.

    The reference has the block at `match`. The places are those just after the hypothesis words that are aligned, by
    `partner`, with the reference's word before the block and with each of its words in the block.
    """
    previous_target = -1
    for place in range(match - 1, match + length):
        target = partner[place] + 1 if place >= 0 else 0
        if target != previous_target:
            candidates[count, 0] = start
            candidates[count, 1] = length
            candidates[count, 2] = target
            count += 1
            previous_target = target
    return count


@compiled
def _shift(words: Words, shifted: Words, start: int, length: int, target: int) -> tuple[int, int]:
    """Move the block of `length` words at `start` to `target`, and give the bounds of the stretch that this changes.

    Only that stretch is written, into `shifted`. `words` stays as it is.
    """
    # A target beyond the block counts the block's own words, which are no longer before it once it has moved.
    new_start = target - length if target > start + length else min(target, len(words) - length)
    if new_start == start:
        return start, start
    for place in range(new_start, start):  # the words that a block passes on its way to the left
        shifted[place + length] = words[place]
    for place in range(start, new_start):  # and on its way to the right
        shifted[place] = words[place + length]
    for step in range(length):
        shifted[new_start + step] = words[start + step]
    return min(start, new_start), max(start, new_start) + length
