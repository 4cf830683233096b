"""What is evaluated: one system's translations of some segments, with a place for what is found in them."""

from collections.abc import Sequence
from typing import Any

from babelgap.languages import Pair
from babelgap.records import Output, Reply, Results, Segment
from babelgap.store.stored_cell import StoredCell


class InMemory:
    """Texts from files or from Python. A sweep's cell has the same shape, and keeps its results on the disk."""

    def __init__(self, name: str, pair: Pair, segments: Sequence[Segment], texts: Sequence[str | None]) -> None:
        self.id, self.owner, self.board, self.title = f"{name} {pair}", (name, ""), str(pair), name
        self.pair, self.segments, self.size, self._texts = pair, segments, len(segments), texts
        self._kept: dict[str | None, Any] = {}

    def fingerprint(self) -> None:
        return None

    def replies(self) -> Sequence[Reply]:
        return [
            Reply(segment.id, text, "missing" if text is None else "stop")
            for segment, text in zip(self.segments, self._texts, strict=True)
        ]

    def outputs(self, key: str) -> list[Output] | None:
        return self._kept.get(key)

    def save_outputs(self, key: str, outputs: Sequence[Output]) -> None:
        self._kept[key] = outputs

    def results(self, name: str, key: str, *_: object) -> Results | None:
        return self._kept.get(key)

    def save_results(self, name: str, key: str, ids: object, results: Results, scale: object) -> None:
        self._kept[key] = results


Subject = InMemory | StoredCell
