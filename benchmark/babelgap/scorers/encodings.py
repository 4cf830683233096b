"""A batch's texts, encoded and aligned once for all the scorers that read words."""

from collections.abc import Iterable

from babelgap.engines.entailment import EntailmentModel
from babelgap.engines.hub import Pinned
from babelgap.engines.word_encoder import WordEncoder
from babelgap.scorers.base import Batch, Shared
from babelgap.text.alignment import Alignment, EncodedText, align


class Encodings:
    """The texts that have been encoded so far, and the alignments that have been made between them."""

    def __init__(self, encoder: WordEncoder) -> None:
        self.encoder = encoder
        self.texts: dict[str, EncodedText] = {}
        self._alignments: dict[tuple[str, str], Alignment] = {}

    def add(self, texts: Iterable[str]) -> None:
        """Encode those of the texts that are new."""
        self.texts |= self.encoder.encode(text for text in texts if text not in self.texts)

    def alignment(self, source: str, translation: str) -> Alignment | None:
        """Align two texts that have been added, once. None if either has no words."""
        encoded_source = self.texts[source]
        encoded_translation = self.texts[translation]
        if len(encoded_source) == 0 or len(encoded_translation) == 0:
            return None
        if (source, translation) not in self._alignments:
            self._alignments[source, translation] = align(encoded_source, encoded_translation)
        return self._alignments[source, translation]


def encodings_of(batch: Batch, shared: Shared, model: Pinned, device: str) -> Encodings:
    """Encode a batch's sources and translations. All scorers share one encoder, and one result for each batch."""
    encoder = shared.once(f"encoder {model} {device}", None, lambda: WordEncoder(model, device))
    encodings = shared.once(f"encodings {model} {device}", batch, lambda: Encodings(encoder))
    sources = [segment.source or "" for segment in batch.segments]
    encodings.add([*sources, *batch.hypotheses])
    return encodings


def entailment_model_of(shared: Shared, model: Pinned, device: str) -> EntailmentModel:
    """Give the model that confirms what the alignment proposes. All scorers share it."""
    return shared.once(f"entailment {model} {device}", None, lambda: EntailmentModel(model, device))
