"""The options of the metrics, and their names."""

from collections.abc import Iterable
from typing import Literal

from pydantic import PositiveInt

from babelgap.engines.local.devices import Device
from babelgap.errors import InputError, suggest
from babelgap.files.settings import Settings
from babelgap.stats.formulas import FORMULAS

DEFAULT_METRICS = ("bleu", "chrf", "ter")
SURFACE_METRICS = tuple(name for name, formula in FORMULAS.items() if not formula.neural)
_GROUPS = {"rouge": ("rouge1", "rouge2", "rougeL"), "surface": SURFACE_METRICS}


class Scoring(Settings):
    tokenize: Literal["13a", "intl", "zh", "ja-mecab", "ko-mecab", "char", "none"] | None = None
    bertscore_model: str | None = None
    bertscore_layer: PositiveInt | None = None
    bertscore_rescale: bool = False
    comet_model: str = "Unbabel/wmt22-comet-da"
    comet_package: bool = False
    device: Device = "auto"


def metric_names(given: str | Iterable[str]) -> tuple[str, ...]:
    known = {name.casefold(): (name,) for name in FORMULAS} | _GROUPS
    names: list[str] = []
    for spelling in given.replace(",", " ").split() if isinstance(given, str) else given:
        key = spelling.casefold().replace("-", "").replace("_", "")
        if key not in known:
            raise InputError(f"{spelling!r} is not a metric. {suggest(key, [*FORMULAS, *_GROUPS])}")
        names += known[key]
    if not names:
        raise InputError(f"No metric is named. Choose from: {', '.join(FORMULAS)}.")
    return tuple(dict.fromkeys(names))
