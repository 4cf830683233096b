"""Omissions and additions, from the word alignment."""

import logging
import math
from functools import cache
from pathlib import Path
from typing import Any

from babelgap.engines.local.devices import Device
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, read_yaml, validate
from babelgap.languages import Pair
from babelgap.records import Results, Row
from babelgap.results import Span, TranslationError
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.scorers.encodings import encodings_of
from babelgap.scorers.errors.coverage import Coverage, coverage_of
from babelgap.scorers.errors.finder import MOST_ERRORS, is_untranslated, rate_scale, rated
from babelgap.text.faults import shown, span

_LONE_SENTENCE = 0.53
_DETACHED, _LOOPS = 0.5, 0.12


class Weights(Settings):
    base: float
    weights: dict[str, float]
    threshold: float


@cache
def _fitted(encoder: str) -> dict[str, Weights]:
    path = LEXICONS / "words" / f"{Path(encoder).name}.yaml"
    if not path.is_file():
        logging.getLogger("babelgap").warning(
            "Omissions and additions were not fitted for %s, so their thresholds may not suit it.", encoder
        )
        return _fitted(DEFAULT_ENCODER)
    return {name: validate(Weights, each, path, [name]) for name, each in read_yaml(path).items()}


class Omissions(Scorer):
    class Options(Settings):
        encoder: str = DEFAULT_ENCODER
        device: Device = "auto"

    version = 2
    scale = rate_scale("omission", "Omissions")
    task = "Finding errors"
    needs = frozenset({"source", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self.model, self._weights = shared.pins.model(options.encoder), _fitted(options.encoder)[self.scale.name]
        self.signature = (
            f"errors:{self.scale.name}|encoder:{self.model}|weights:{fingerprint(self._weights.model_dump())[:8]}"
        )

    def download(self) -> None:
        self.model.folder()

    def score(self, batch: Batch) -> Results:
        encodings, rows = encodings_of(batch, self.shared, self.model, self.options.device), list[Row]()
        found = self.shared.once(f"coverage {self.model}", batch, dict[tuple[str, str], Coverage])
        for both in ((segment.source or "", text) for segment, text in batch.pairs):
            if (alignment := encodings.alignment(*both)) and both not in found:
                found[both] = coverage_of(alignment, self.pair)
            own = both[self.scale.name == "addition"]
            whole = [self._error(span(own, 0, len(own)), None)] if len(encodings.texts[own]) else []
            rows.append(self._row(found[both]) if alignment else {"errors": whole, "strength": float(bool(whole))})
        for row, (segment, _), output in zip(rows, batch.pairs, batch.outputs, strict=True):
            if is_untranslated(segment, output):
                row["errors"] = None
        return rated(rows)

    def _row(self, coverage: Coverage) -> Row:
        weights, side = self._weights, coverage.translation if self.scale.name == "addition" else coverage.source
        total = weights.base + sum(weight * coverage.features[name] for name, weight in weights.weights.items())
        strength, places = (1 + math.tanh(total / 2)) / 2, side.lone_sentences(_LONE_SENTENCE)
        errors = [self._error(place, None) for place in places]
        if strength >= weights.threshold and not errors:
            errors = [self._error(side.stretch, coverage)]
        strength = max(strength, weights.threshold, side.loneliest) if places else strength
        return {"errors": errors[:MOST_ERRORS], "strength": round(strength, 5)}

    def _error(self, place: Span, coverage: Coverage | None) -> TranslationError:
        reason = f"Nothing in the translation stands for {shown(place)}."
        return TranslationError(type="omission", source_span=place, span=None, reason=reason)


class Additions(Omissions):
    version = 3
    scale = rate_scale("addition", "Additions")

    def _row(self, coverage: Coverage) -> Row:
        row = super()._row(coverage)
        if run := coverage.runaway():
            return {"errors": row["errors"] or [_loop(run)], "strength": 1.0}
        return row

    def _error(self, place: Span, coverage: Coverage | None) -> TranslationError:
        reason = f"Nothing in the source supports {shown(place)}."
        if coverage and coverage.features["looping"] > _LOOPS and (again := coverage.translation.repetition()):
            return _loop(again)
        if coverage and coverage.features["distance"] > _DETACHED:
            text = coverage.translation.text
            place, reason = text.span(0, len(text) - 1), "The translation has little to do with the source."
        return TranslationError(type="addition", source_span=None, span=place, reason=reason)


def _loop(place: Span) -> TranslationError:
    reason = f"The translation repeats itself, which the source does not: {shown(place)}."
    return TranslationError(type="addition", source_span=None, span=place, reason=reason)
