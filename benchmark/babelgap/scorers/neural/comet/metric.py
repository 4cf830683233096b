"""The COMET metric. With several references it is the mean over them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babelgap.arrays import Floats
from babelgap.engines.local.devices import Device, choose_device
from babelgap.errors import InputError
from babelgap.files.settings import Settings, read_yaml
from babelgap.findings import Finding, finding, shown, span
from babelgap.languages import Pair
from babelgap.records import Segment
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.neural.comet.implemented import checked_settings
from babelgap.scorers.neural.comet.package import PackageScorer, package_python
from babelgap.scorers.neural.comet.triples import CometModel, CometTriple, ErrorSpan
from babelgap.scorers.neural.long_texts import LengthLimitedScorer
from babelgap.scorers.neural.reference_means import mean_over_references
from babelgap.stats.scales import Scale

# The classes of model that read their texts joined into one, and list in `input_segments` which those are.
_UNIFIED_CLASSES = ("unified_metric", "xcomet_metric")


class Comet(LengthLimitedScorer):
    class Options(Settings):
        comet_model: str = "Unbabel/wmt22-comet-da"
        comet_package: bool = False
        device: Device = "auto"

    scale = Scale("comet", "COMET", priority=3, splits=True)

    def __init__(self, settings: Options, pair: Pair, shared: Shared) -> None:
        """Learn from hparams.yaml which texts the model reads, and check that it can run here or in the package."""
        super().__init__(settings, pair, shared)
        self.model = shared.pins.model(settings.comet_model, marker="hparams.yaml")
        hparams_path = self.model.file("hparams.yaml")
        self._hparams = _read_hparams(hparams_path, settings.comet_model)
        model_class = self._hparams["class_identifier"]
        self.marks_errors = model_class == "xcomet_metric"
        self._in_process = model_class == "regression_metric" and not settings.comet_package
        self._encoder = shared.pins.model(self._hparams["pretrained_model"])
        if self._in_process:
            checked_settings(self._hparams, hparams_path)  # raises on a setting that is not implemented
        else:
            package_python(self.model.name)  # raises if the package is not set up

        input_segments = self._hparams.get("input_segments") if model_class in _UNIFIED_CLASSES else None
        if input_segments:
            self.uses_reference = "ref" in input_segments
            # A unified model that also reads the source can do without a reference.
            requires_reference = self.uses_reference and "src" not in input_segments
        else:
            self.uses_reference = model_class != "referenceless_regression_metric"
            requires_reference = self.uses_reference
        self.needs = frozenset({"source", "model"})
        if requires_reference:
            self.needs |= {"reference"}
        reference_use = "used" if self.uses_reference else "no"
        self.signature = f"checkpoint:{self.model}|ref:{reference_use}|as:comet-2.2"

    @property
    def reads_references(self) -> bool:
        return self.uses_reference

    def download(self) -> Path:
        """Fetch the checkpoint and its encoder's tokenizer and config, and give the checkpoint's path."""
        self._encoder.small_files()
        checkpoint = self.model.file("checkpoints/model.ckpt")
        if not checkpoint.is_file():
            raise InputError(f"{self.model.name} has no checkpoints/model.ckpt. Name the folder above `checkpoints`.")
        return checkpoint

    def _load(self) -> CometModel:
        """Load the model in this process, or else start the official package's worker on it."""
        if not self._in_process:
            return PackageScorer(self.download(), self.options.device)
        from babelgap.scorers.neural.comet.regression import RegressionScorer

        return RegressionScorer(
            checkpoint=self.download(),
            encoder_folder=self._encoder.small_files(),
            force_softmax=self._hparams.get("layer_transformation") == "sparsemax_patch",
            device=choose_device(self.options.device),
        )

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its mean score over references, a count of 1, and whether a text was cut."""
        triples: list[CometTriple] = []
        starts = []
        for segment, hypothesis in batch.pairs:
            references = segment.references if self.uses_reference and segment.references else ("",)
            starts.append(len(triples))
            triples += [CometTriple(segment.source or "", hypothesis, reference) for reference in references]
        model = self.shared.once("model", self.signature, self._load)
        scores, was_cut = model.score(triples)
        return mean_over_references(scores, was_cut, starts)

    def marked(self, pairs: Sequence[tuple[Segment, str]]) -> list[list[Finding] | None]:
        """Give the spans that XCOMET marks in each translation, with its first reference if it has one.

        One that was cut and has no mark gets None, since its end was not read.
        """
        triples = [CometTriple(each.source or "", text, next(iter(each.references), "")) for each, text in pairs]
        model = self.shared.once("model", self.signature, self._load)
        assert isinstance(model, PackageScorer)
        _, was_cut, error_spans = model.predict(triples)
        marked = []
        for (_, text), cut, spans in zip(pairs, was_cut, error_spans, strict=True):
            findings = [_mistranslation(text, each) for each in spans]
            marked.append(None if cut and not findings else findings)
        return marked


def _mistranslation(text: str, marked: ErrorSpan) -> Finding:
    words = span(text, marked["start"], marked["end"])
    reason = f"XCOMET marks {shown(words)}."
    score = round(marked["confidence"], 4)
    return finding("mistranslation", marked["severity"], reason, score=score, translation=[words])


def _read_hparams(path: Path, model_name: str) -> dict[str, Any]:
    """Read a COMET model's hparams.yaml, and refuse one that does not name the model's class and its encoder."""
    hparams = read_yaml(path)
    if not isinstance(hparams, dict) or "class_identifier" not in hparams or "pretrained_model" not in hparams:
        raise InputError(f"{model_name} is not a COMET model: its hparams.yaml names no class or encoder.")
    return hparams
