"""What the engines that batch for themselves have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial

from babelgap.engines.base import Failure, Request, by_group
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.tokenizing import Encoded, Tokenizing
from babelgap.errors import InputError
from babelgap.records import Reply

_MOST_ROWS = 512


class BatchingEngine(ABC):
    """Batches are cut from a fixed order and saved whole, so a resumed run forms the same ones as an unbroken run."""

    def __init__(self, text: Tokenizing, token_budget: int, served_by: str) -> None:
        self._text = text
        self._token_budget = token_budget
        self._served_by = served_by

    @abstractmethod
    def _continue(self, rows: list[Encoded]) -> list[list[int]]:
        """The tokens that the model generates for each row."""

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        for group in by_group(requests):
            try:
                rows, refused = self._text.encode_all(group)
            except InputError as error:
                yield [request.failure(str(error)) for request in group]
                continue
            yield refused
            decoding = group[0].decoding
            batcher = Batcher(self._token_budget // decoding.beams, decoding.batch_size or _MOST_ROWS)
            for _, replies in batcher.run([len(row.ids) + row.cap for row in rows], partial(self._replies, rows)):
                yield replies
            self._token_budget = batcher.token_budget * decoding.beams

    def _replies(self, encoded: list[Encoded], places: list[int]) -> list[Reply]:
        started, rows = time.perf_counter(), [encoded[place] for place in places]
        outputs = self._continue(rows)
        seconds = (time.perf_counter() - started) / len(rows)
        return [self._text.reply(*result, self._served_by, seconds) for result in zip(rows, outputs, strict=True)]
