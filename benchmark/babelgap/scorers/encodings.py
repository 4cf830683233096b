"""A batch's texts, encoded and aligned once for all the scorers that read words."""

from collections.abc import Iterable

from babelgap.engines.hub import Pinned
from babelgap.engines.word_encoder import WordEncoder
from babelgap.scorers.base import Batch, Shared
from babelgap.text.alignment import Alignment, EncodedText, align


class Encodings:
    def __init__(self, encoder: WordEncoder) -> None:
        self.encoder, self.texts = encoder, dict[str, EncodedText]()
        self._alignments: dict[tuple[str, str], Alignment] = {}

    def add(self, texts: Iterable[str]) -> None:
        self.texts |= self.encoder.encode(text for text in texts if text not in self.texts)

    def alignment(self, source: str, translation: str) -> Alignment | None:
        """None if either has no words."""
        both = self.texts[source], self.texts[translation]
        if all(map(len, both)) and (source, translation) not in self._alignments:
            self._alignments[source, translation] = align(*both)
        return self._alignments.get((source, translation))


def encodings_of(batch: Batch, shared: Shared, model: Pinned, device: str) -> Encodings:
    encoder = shared.once(f"encoder {model} {device}", None, lambda: WordEncoder(model, device))
    found = shared.once(f"encodings {model} {device}", batch, lambda: Encodings(encoder))
    found.add((*(segment.source or "" for segment in batch.segments), *batch.hypotheses))
    return found
