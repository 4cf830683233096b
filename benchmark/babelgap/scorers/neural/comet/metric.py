"""The COMET metric. With several references it is the mean over them."""

from pathlib import Path
from typing import Protocol

import numpy as np

from babelgap.arrays import Floats
from babelgap.engines.local.devices import Device, choose_device
from babelgap.errors import InputError
from babelgap.files.settings import Settings, read_yaml
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.scorers.neural.comet.implemented import checked_settings
from babelgap.scorers.neural.comet.package import PackageScorer, package_python
from babelgap.stats.scales import Scale

Triple = tuple[str, str, str]  # source, translation, reference


class Model(Protocol):
    def score(self, triples: list[Triple]) -> tuple[list[float], list[bool]]:
        """Each triple's score, and whether any of its texts was cut."""


class Comet(Scorer):
    class Options(Settings):
        comet_model: str = "Unbabel/wmt22-comet-da"
        comet_package: bool = False
        device: Device = "auto"

    scale = Scale("comet", "COMET", priority=3, truncates=True)

    def __init__(self, settings: Options, pair: Pair, shared: Shared) -> None:
        super().__init__(settings, pair, shared)
        self.model = shared.pins.model(settings.comet_model, marker="hparams.yaml")
        self._hparams = read_yaml(self.model.file("hparams.yaml"))
        if not isinstance(self._hparams, dict) or not {"class_identifier", "pretrained_model"} <= set(self._hparams):
            raise InputError(
                f"{settings.comet_model} is not a COMET model: its hparams.yaml names no class or encoder."
            )
        kind = self._hparams["class_identifier"]
        self._in_process = kind == "regression_metric" and not settings.comet_package
        self._encoder = shared.pins.model(self._hparams["pretrained_model"])
        self._device = settings.device
        if self._in_process:
            checked_settings(self._hparams, self.model.file("hparams.yaml"))
        else:
            package_python(self.model.name)
        segments = self._hparams.get("input_segments") if kind in ("unified_metric", "xcomet_metric") else None
        self.uses_reference = "ref" in segments if segments else kind != "referenceless_regression_metric"
        self.needs = frozenset({"source", "model"})
        if self.uses_reference and "src" not in (segments or ()):
            self.needs |= {"reference"}
        self.signature = f"checkpoint:{self.model}|ref:{'used' if self.uses_reference else 'no'}|as:comet-2.2"

    def download(self) -> Path:
        self._encoder.small_files()
        checkpoint = self.model.file("checkpoints/model.ckpt")
        if not checkpoint.is_file():
            raise InputError(f"{self.model.name} has no checkpoints/model.ckpt. Name the folder above `checkpoints`.")
        return checkpoint

    def _load(self) -> Model:
        if not self._in_process:
            return PackageScorer(self.download(), self._device)
        from babelgap.scorers.neural.comet.regression import RegressionScorer

        patched = self._hparams.get("layer_transformation") == "sparsemax_patch"
        return RegressionScorer(self.download(), self._encoder.small_files(), patched, choose_device(self._device))

    def statistics(self, batch: Batch) -> Floats:
        triples: list[Triple] = []
        starts = []
        for segment, text in batch.pairs:
            references = segment.references if self.uses_reference else ()
            starts.append(len(triples))
            triples += [(segment.source or "", text, reference) for reference in references or ("",)]
        scores, cut = self.shared.once("model", self.signature, self._load).score(triples)
        means = np.add.reduceat(scores, starts) / np.diff(starts, append=len(triples))
        return np.column_stack([means, np.ones(len(starts)), np.maximum.reduceat(cut, starts)])
