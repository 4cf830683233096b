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

    scale = Scale("similarity", "Similarity")
    needs = frozenset({"source", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._model = shared.pins.model(options.encoder)
        self.signature = f"encoder:{self._model}"

    def download(self) -> None:
        """Fetch the encoder's weights, without loading them."""
        self._model.folder()

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its similarity to its source, and a count of 1."""
        encodings = encodings_of(batch, self.shared, self._model, self.options.device)
        scores = []
        for (segment, hypothesis), output in zip(batch.pairs, batch.outputs, strict=True):
            source = segment.source or ""
            alignment = encodings.alignment(source, hypothesis)
            if not output.is_translation:
                # The encoder is blind to language, so a copy of the source would score best of all.
                scores.append(0.0)
            elif alignment:
                scores.append(alignment.similarity)
            else:  # one of the two has no words
                scores.append(1.0 if hypothesis.strip() == source.strip() else 0.0)
        return for_mean(scores)
