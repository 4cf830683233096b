"""What the engines that batch for themselves have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial

from babelgap.engines.base import Failure, Request, by_group
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.request_codec import EncodedRequest, RequestCodec
from babelgap.errors import InputError
from babelgap.records import Reply

_MOST_ROWS = 512  # in a batch, unless `batch_size` is set


class BatchingEngine(ABC):
    """Batches are cut from a fixed order and saved whole, so a resumed run forms the same ones as an unbroken run."""

    def __init__(self, codec: RequestCodec, token_budget: int, served_by: str) -> None:
        self._codec = codec
        self._token_budget = token_budget
        self._served_by = served_by

    @abstractmethod
    def _generate_tokens(self, rows: list[EncodedRequest]) -> list[list[int]]:
        """Give the tokens that the model generates for each row of a batch."""

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Answer the requests group by group, and yield each batch's replies. A group that cannot be encoded fails."""
        for group in by_group(requests):
            try:
                rows, too_long = self._codec.encode_all(group)
            except InputError as error:
                yield [request.failure(str(error)) for request in group]
                continue
            yield too_long
            decoding = group[0].decoding
            batcher = Batcher(self._token_budget // decoding.beams, decoding.batch_size or _MOST_ROWS)
            lengths = [len(row.ids) + row.cap for row in rows]
            for _, replies in batcher.run(lengths, partial(self._answer_batch, rows)):
                yield replies
            # The batcher lowers its budget when memory runs out, and the next group starts from there.
            self._token_budget = batcher.token_budget * decoding.beams

    def _answer_batch(self, rows: list[EncodedRequest], places: list[int]) -> list[Reply]:
        """Generate the replies to the rows at these places as one batch, whose time they share evenly."""
        started = time.perf_counter()
        batch = [rows[place] for place in places]
        outputs = self._generate_tokens(batch)
        seconds_per_row = (time.perf_counter() - started) / len(batch)
        return [
            self._codec.reply(row, tokens, self._served_by, seconds_per_row)
            for row, tokens in zip(batch, outputs, strict=True)
        ]
