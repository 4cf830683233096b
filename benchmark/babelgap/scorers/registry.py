"""Every scorer by its name: ours, those of installed packages, and a user's own."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from babelgap.errors import InputError, describe, suggest
from babelgap.scorers.base import Scorer
from babelgap.scorers.functions import function_scorer

Own = Mapping[str, type[Scorer]]

BUILT_IN = {
    "bleu": "surface.bleu.Bleu",
    "chrf": "surface.chrf.Chrf",
    "chrf++": "surface.chrf.ChrfWithWords",
    "ter": "surface.ter.Ter",
    "wer": "surface.error_rates.Wer",
    "cer": "surface.error_rates.Cer",
    "rouge1": "surface.rouge.Rouge1",
    "rouge2": "surface.rouge.Rouge2",
    "rougeL": "surface.rouge.RougeL",
    "bertscore": "neural.bertscore.BertScore",
    "comet": "neural.comet.metric.Comet",
    "metricx": "neural.metricx.MetricX",
    "metricx_qe": "neural.metricx.MetricXWithoutReference",
    "similarity": "neural.similarity.Similarity",
    "esa": "judged.quality_judge.QualityJudge",
    "spbleu": "surface.spbleu.SpBleu",
    "omission": "errors.content.Omissions",
    "addition": "errors.content.Additions",
    "number": "errors.literals.Numbers",
    "markup": "errors.literals.Markup",
    "term": "errors.terminology.Terms",
    "term_accuracy": "errors.terminology.TermAccuracy",
    "untranslated": "errors.literals.Untranslated",
    "bias": "bias.scorer.Bias",
    "judge": "judged.bias_judge.BiasJudge",
    "person": "probes.person.PersonGender",
    "gender": "probes.gender.Gender",
}
DEFAULT_METRICS = ("bleu", "chrf", "ter")
# An option, and the scorers that it adds without their being named.
SWITCHED_ON_BY = {"bias": ("bias", "judge"), "glossary": ("term", "term_accuracy")}
OF_TEST_SETS = ("person", "gender")  # every sweep has them
IN_EVERY_CELL = ("bias", "judge", "gender")  # null where they did not run

GROUPS = {
    group: [name for name in BUILT_IN if group in BUILT_IN[name].split(".") and name != "spbleu"]  # it downloads
    for group in ("rouge", "surface", "errors")
}
_ENTRY_POINTS = "babelgap.scorers"


def scorer_class(name: str, own: Own) -> type[Scorer]:
    return own.get(name) or _load(name)


@cache
def _load(name: str) -> type[Scorer]:
    """Imported only when it is used, since some take seconds."""
    if name in BUILT_IN:
        module, _, attribute = BUILT_IN[name].rpartition(".")
        found: type[Scorer] = getattr(import_module(f"babelgap.scorers.{module}"), attribute)
        return found
    try:
        return function_scorer(name, entry_points(group=_ENTRY_POINTS)[name].load())
    except Exception as error:
        raise InputError(f"The installed scorer {name} cannot be loaded ({describe(error)}). Mend it.") from error


def scorer_names(given: str | Iterable[str], own: Iterable[str] = (), strictly: bool = True) -> list[str]:
    def key(spelling: str) -> str:
        return spelling.casefold().replace("-", "").replace("_", "")

    known, names = {key(name): [name] for name in (*BUILT_IN, *own)} | GROUPS, []
    for spelling in given.replace(",", " ").split() if isinstance(given, str) else map(str, given):
        if key(spelling) not in known:
            known = {key(each.name): [each.name] for each in entry_points(group=_ENTRY_POINTS)} | known
        if key(spelling) not in known and strictly:
            code = " A function is given with --scorer, and never in a config." * (":" in spelling)
            choices = {*GROUPS, *(name for group in known.values() for name in group)}
            raise InputError(f"{spelling!r} is not a metric.{code} {suggest(key(spelling), choices)}")
        names += known.get(key(spelling), [spelling])
    return list(dict.fromkeys(names))
