"""Batches of similar length under a token budget, which shrink when memory runs out."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from babelgap.engines.local.devices import is_out_of_memory, release_memory

T = TypeVar("T")


class Batcher:
    """Cuts texts into batches whose tokens, padding included, stay within a budget."""

    def __init__(self, token_budget: int, most_rows: int = 1024) -> None:
        self.token_budget = token_budget
        self._most_rows = most_rows

    def run(self, lengths: Sequence[int], work: Callable[[list[int]], T]) -> Iterator[tuple[list[int], T]]:
        """Call `work` on batches of places in `lengths`, and yield each batch with its result.

        A batch that runs out of memory is tried again at half its size, and the budget stays that low. The longest
        texts go first, so that a lack of memory shows at once.
        """
        longest_first = sorted(range(len(lengths)), key=lambda place: -lengths[place])
        done = 0
        while done < len(longest_first):
            padded_length = max(1, lengths[longest_first[done]])
            row_count = max(1, min(self._most_rows, self.token_budget // padded_length))
            batch = longest_first[done : done + row_count]
            try:
                result = work(batch)
            except (RuntimeError, MemoryError) as error:
                if len(batch) == 1 or not is_out_of_memory(error):
                    raise
                self.token_budget = len(batch) // 2 * padded_length
            else:
                done += len(batch)
                yield batch, result
                continue
            release_memory()  # outside the handler, whose traceback still holds the tensors
