"""Batches of similar length under a token budget, which shrink when memory runs out."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from babelgap.engines.local.devices import is_out_of_memory, release_memory

T = TypeVar("T")


class Batcher:
    def __init__(self, token_budget: int, most_rows: int = 1024) -> None:
        self.token_budget = token_budget
        self._most_rows = most_rows

    def run(self, lengths: Sequence[int], work: Callable[[list[int]], T]) -> Iterator[tuple[list[int], T]]:
        """Calls `work` on the places in `lengths`, longest first, so that a lack of memory shows at once."""
        order = sorted(range(len(lengths)), key=lambda place: -lengths[place])
        done = 0
        while done < len(order):
            width = max(1, lengths[order[done]])
            batch = order[done : done + max(1, min(self._most_rows, self.token_budget // width))]
            try:
                result = work(batch)
            except (RuntimeError, MemoryError) as error:
                if len(batch) == 1 or not is_out_of_memory(error):
                    raise
                self.token_budget = len(batch) // 2 * width
            else:
                done += len(batch)
                yield batch, result
                continue
            release_memory()  # outside the handler, whose traceback still holds the tensors
