"""What every detector needs of its texts, with each distinct text put through each model once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.engines.embedders import Embedder, EndpointEmbedder, LocalEmbedder
from babelgap.engines.hub import Pins
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.entities import Entity, make_tagger


@dataclass(frozen=True)
class Reading:
    reference: str
    translation: str
    reference_entities: list[Entity]
    translation_entities: list[Entity]
    similarity: float
    truncated: bool

    @property
    def has_text(self) -> bool:
        return bool(self.reference.strip() and self.translation.strip())


class Reader:
    def __init__(self, settings: DetectorSettings, pins: Pins, english: bool) -> None:
        self._tagger = make_tagger(settings.entities, pins, settings.device) if settings.entities else None
        self.has_tagger = self._tagger is not None
        chosen = settings.embedder if english else settings.multilingual_embedder or settings.embedder
        self._embedder: Embedder = (
            LocalEmbedder(pins.model(chosen), settings.device) if isinstance(chosen, str) else EndpointEmbedder(chosen)
        )
        self.signature = f"entities:{self._tagger.signature}|" if self._tagger else ""
        self.signature += f"embedder:{self._embedder.signature}"

    def download(self, embedder: bool = True) -> None:
        if self._tagger:
            self._tagger.download()
        if embedder:
            self._embedder.download()

    def read(
        self, references: Sequence[str], translations: Sequence[str], similarities: Sequence[float] | None = None
    ) -> list[Reading]:
        """With `similarities` already known, nothing is embedded."""
        texts = list(dict.fromkeys((*references, *translations)))
        if not texts:
            return []
        place = {text: number for number, text in enumerate(texts)}
        pairs = [(place[a], place[b]) for a, b in zip(references, translations, strict=True)]
        entities, cut = self._tagger.tag(texts) if self._tagger else [[] for _ in texts], [False] * len(texts)
        if similarities is None:
            embedded = self._embedder.embed(texts)
            similarities = [float(np.clip(embedded.vectors[a] @ embedded.vectors[b], -1, 1)) for a, b in pairs]
            cut = embedded.truncated
        return [
            Reading(texts[a], texts[b], entities[a], entities[b], similarity, cut[a] or cut[b])
            for (a, b), similarity in zip(pairs, similarities, strict=True)
        ]
