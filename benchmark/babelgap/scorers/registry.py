"""Making metrics by name, for a target language."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.languages import Language
from babelgap.records import Segment
from babelgap.scorers.base import Metric
from babelgap.scorers.neural.bertscore import BertScore
from babelgap.scorers.neural.comet.metric import Comet
from babelgap.scorers.settings import Scoring
from babelgap.scorers.surface.bleu import Bleu
from babelgap.scorers.surface.chrf import Chrf
from babelgap.scorers.surface.error_rates import character_error_rate, word_error_rate
from babelgap.scorers.surface.rouge import Rouge, RougeCounts
from babelgap.scorers.surface.ter import Ter
from babelgap.stats.formulas import FORMULAS


class Metrics:
    """Keeps each neural metric, so that directions with the same model load it once."""

    def __init__(self, names: Sequence[str], settings: Scoring, pins: Pins) -> None:
        self.names = names
        self._settings = settings
        self._pins = pins
        self._neural: dict[str, BertScore | Comet] = {}

    def for_target(self, target: Language) -> dict[str, Metric]:
        rouge = cache(lambda: RougeCounts(target))
        makers: dict[str, Callable[[], Metric]] = {
            "bleu": lambda: Bleu(self._settings.tokenize or target.tokenizer),
            "chrf": lambda: Chrf(word_order=0),
            "chrf++": lambda: Chrf(word_order=2),
            "ter": lambda: Ter(target),
            "wer": lambda: word_error_rate(target),
            "cer": character_error_rate,
            "rouge1": lambda: Rouge(rouge(), "1"),
            "rouge2": lambda: Rouge(rouge(), "2"),
            "rougeL": lambda: Rouge(rouge(), "L"),
            "bertscore": lambda: self._kept(BertScore(target, self._settings, self._pins)),
            "comet": lambda: self._kept(Comet(self._settings, self._pins)),
        }
        return {name: makers[name]() for name in self.names}

    def download(self) -> None:
        """The weights of the neural metrics made so far."""
        for metric in self._neural.values():
            metric.download()

    def _kept(self, metric: BertScore | Comet) -> Metric:
        return self._neural.setdefault(metric.signature, metric)


def check_texts(metrics: Mapping[str, Metric], segments: Sequence[Segment], owner: str) -> None:
    for name, metric in metrics.items():
        comet = metric if isinstance(metric, Comet) else None
        if comet and any(segment.source is None for segment in segments):
            raise InputError(f"{owner}: comet needs the source text. Add --src, or a source column.")
        if (not comet or comet.needs_reference) and not all(segment.references for segment in segments):
            raise InputError(
                f"{owner}: {name} needs a reference. Add --ref or a reference column, or use --metrics comet "
                "with a reference-free --comet-model."
            )


def signatures_of(metrics: Mapping[str, Metric]) -> dict[str, str]:
    return {name: f"{metric.signature}|scorer:{FORMULAS[name].version}" for name, metric in metrics.items()}
