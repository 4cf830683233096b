"""The COMET metric. With several references it is the mean over them."""

from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from babelgap.arrays import Floats
from babelgap.engines.hub import Pins
from babelgap.engines.local.devices import choose_device
from babelgap.errors import InputError
from babelgap.files.settings import read_yaml
from babelgap.scorers.base import Batch
from babelgap.scorers.neural.comet.implemented import checked_settings
from babelgap.scorers.neural.comet.package import PackageScorer, package_python
from babelgap.scorers.settings import Scoring

Triple = tuple[str, str, str]  # source, translation, reference


class Scorer(Protocol):
    def score(self, triples: list[Triple]) -> tuple[list[float], list[bool]]:
        """Each triple's score, and whether any of its texts was cut."""


class Comet:
    def __init__(self, settings: Scoring, pins: Pins) -> None:
        self.model = pins.model(settings.comet_model, marker="hparams.yaml")
        self._hparams = read_yaml(self.model.file("hparams.yaml"))
        if not isinstance(self._hparams, dict) or not {"class_identifier", "pretrained_model"} <= set(self._hparams):
            raise InputError(
                f"{settings.comet_model} is not a COMET model: its hparams.yaml names no class or encoder."
            )
        kind = self._hparams["class_identifier"]
        self._in_process = kind == "regression_metric" and not settings.comet_package
        self._encoder = pins.model(self._hparams["pretrained_model"])
        self._device = settings.device
        if self._in_process:
            checked_settings(self._hparams, self.model.file("hparams.yaml"))
        else:
            package_python(self.model.name)
        segments = self._hparams.get("input_segments") if kind in ("unified_metric", "xcomet_metric") else None
        self.uses_reference = "ref" in segments if segments else kind != "referenceless_regression_metric"
        self.needs_reference = self.uses_reference and "src" not in (segments or ())
        self.signature = f"checkpoint:{self.model}|ref:{'used' if self.uses_reference else 'no'}|as:comet-2.2"

    def download(self) -> Path:
        self._encoder.small_files()
        checkpoint = self.model.file("checkpoints/model.ckpt")
        if not checkpoint.is_file():
            raise InputError(f"{self.model.name} has no checkpoints/model.ckpt. Name the folder above `checkpoints`.")
        return checkpoint

    @cached_property
    def _scorer(self) -> Scorer:
        if not self._in_process:
            return PackageScorer(self.download(), self._device)
        from babelgap.scorers.neural.comet.regression import RegressionScorer

        patched = self._hparams.get("layer_transformation") == "sparsemax_patch"
        return RegressionScorer(self.download(), self._encoder.small_files(), patched, choose_device(self._device))

    def statistics(self, batch: Batch) -> Floats:
        triples: list[Triple] = []
        starts = []
        for text, place in zip(batch.hypotheses, batch.segment_of.tolist(), strict=True):
            segment = batch.segments[place]
            references = segment.references if self.uses_reference else ()
            starts.append(len(triples))
            triples += [(segment.source or "", text, reference) for reference in references or ("",)]
        scores, cut = self._scorer.score(triples)
        means = np.add.reduceat(scores, starts) / np.diff(starts, append=len(triples))
        return np.column_stack([means, np.ones(len(starts)), np.maximum.reduceat(cut, starts)])
