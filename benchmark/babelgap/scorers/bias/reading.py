"""The entities and the similarity of references and translations, with each text put through each model once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.engines.embedders import Embedder, EndpointEmbedder, LocalEmbedder
from babelgap.engines.hub import Pins
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.entities import Entity, make_tagger


@dataclass(frozen=True)
class TaggedPair:
    """A reference and its translation, with what the tagger and the embedder make of them."""

    reference: str
    translation: str
    reference_entities: list[Entity]
    translation_entities: list[Entity]
    similarity: float
    truncated: bool  # either text was too long for the embedder

    @property
    def has_text(self) -> bool:
        """Tell whether neither text is blank."""
        return bool(self.reference.strip() and self.translation.strip())


class PairReader:
    """A detector's embedder, and its tagger of named entities if it has one."""

    def __init__(self, settings: DetectorSettings, pins: Pins, is_english: bool) -> None:
        self._tagger = make_tagger(settings.entities, pins, settings.device) if settings.entities else None
        self.has_tagger = self._tagger is not None
        self._embedder = _make_embedder(settings, pins, is_english)
        self.signature = f"embedder:{self._embedder.signature}"
        if self._tagger:
            self.signature = f"entities:{self._tagger.signature}|{self.signature}"

    def download(self, embedder: bool = True) -> None:
        """Download the tagger, and the embedder unless told not to."""
        if self._tagger:
            self._tagger.download()
        if embedder:
            self._embedder.download()

    def read(
        self, references: Sequence[str], translations: Sequence[str], similarities: Sequence[float] | None = None
    ) -> list[TaggedPair]:
        """Tag and embed each reference and its translation. With `similarities` already known, nothing is embedded."""
        texts = list(dict.fromkeys((*references, *translations)))
        if not texts:
            return []
        pairs = list(zip(references, translations, strict=True))
        entities_of = self._entities_by_text(texts)
        is_truncated = dict.fromkeys(texts, False)
        if similarities is None:
            embeddings = self._embedder.embed(texts)
            vector_of = dict(zip(texts, embeddings.vectors, strict=True))
            is_truncated = dict(zip(texts, embeddings.truncated, strict=True))
            cosines = [vector_of[reference] @ vector_of[translation] for reference, translation in pairs]
            similarities = [float(np.clip(cosine, -1, 1)) for cosine in cosines]
        return [
            TaggedPair(
                reference=reference,
                translation=translation,
                reference_entities=entities_of[reference],
                translation_entities=entities_of[translation],
                similarity=similarity,
                truncated=is_truncated[reference] or is_truncated[translation],
            )
            for (reference, translation), similarity in zip(pairs, similarities, strict=True)
        ]

    def _entities_by_text(self, texts: list[str]) -> dict[str, list[Entity]]:
        if self._tagger is None:
            return {text: [] for text in texts}
        return dict(zip(texts, self._tagger.tag(texts), strict=True))


def _make_embedder(settings: DetectorSettings, pins: Pins, is_english: bool) -> Embedder:
    """Make the embedder for a target language: outside English, the multilingual one if the settings name one."""
    model = settings.embedder
    if not is_english and settings.multilingual_embedder:
        model = settings.multilingual_embedder
    if isinstance(model, str):
        return LocalEmbedder(pins.model(model), settings.device)
    return EndpointEmbedder(model)
