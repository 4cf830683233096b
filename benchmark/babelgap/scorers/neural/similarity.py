"""How near a translation's meaning is to its source's, by the encoder that aligns their words."""

from typing import Any

from babelgap.arrays import Floats
from babelgap.engines.local.devices import Device
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.files.settings import Settings
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Scorer, Shared, for_mean
from babelgap.scorers.encodings import encodings_of
from babelgap.stats.scales import Scale


class Similarity(Scorer):
    class Options(Settings):
        encoder: str = DEFAULT_ENCODER
        device: Device = "auto"

    scale, needs = Scale("similarity", "Similarity"), frozenset({"source", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._model = shared.pins.model(options.encoder)
        self.signature = f"encoder:{self._model}"

    def download(self) -> None:
        self._model.folder()

    def statistics(self, batch: Batch) -> Floats:
        """The encoder is blind to language, so a copy of the source would score best of all. It gets 0."""
        encodings, scores = encodings_of(batch, self.shared, self._model, self.options.device), []
        for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True):
            aligned = encodings.alignment(source := segment.source or "", text)
            scores.append(
                output.is_translation * (aligned.similarity if aligned else float(text.strip() == source.strip()))
            )
        return for_mean(scores)
