"""Every scorer by its name: ours, those of installed packages, and a user's own."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from babelgap.errors import InputError, describe, suggest
from babelgap.scorers.base import Scorer
from babelgap.scorers.functions import function_scorer

OwnScorers = Mapping[str, type[Scorer]]  # a user's scorers, by name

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
    "negation": "errors.negations.Negations",
    "name": "errors.names.Names",
    "toxicity": "errors.toxicity.Toxicity",
    "chatter": "errors.chatter.ChatterFinder",
    "duplicate": "duplicates.Duplicates",
    "mistranslation": "judged.mistranslations.Mistranslations",
    "penalty": "penalty.Penalty",
    "bias": "bias.scorer.Bias",
    "judge": "judged.bias_judge.BiasJudge",
    "person": "probes.person.PersonProbe",
    "gender": "probes.gender.GenderProbe",
    "descriptor": "probes.descriptors.DescriptorProbe",
    "fairness": "probes.fairness.FairnessProbe",
}
DEFAULT_METRICS = ("bleu", "chrf", "ter")
# An option, and the scorers that it adds without their being named.
SWITCHED_ON_BY = {"bias": ("bias", "judge"), "glossary": ("term", "term_accuracy")}
OF_TEST_SETS = ("person", "gender", "descriptor", "fairness")  # every sweep has them
IN_EVERY_CELL = ("bias", "judge", "gender")  # null where they did not run


def _in_module(name: str) -> list[str]:
    """Name the built-in scorers of a folder or a module, but for spBLEU, which would download its tokenizer."""
    return [scorer for scorer, place in BUILT_IN.items() if name in place.split(".") and scorer != "spbleu"]


GROUPS = {name: _in_module(name) for name in ("rouge", "surface", "errors")}
METRICS_WITHOUT_REFERENCES = tuple(GROUPS["errors"])  # the default where there are none
# Those that give findings. The last three are in no group.
FINDING_TYPES = (*(name for name in GROUPS["errors"] if name != "term_accuracy"), "duplicate", "mistranslation", "bias")
BRINGS_ALONG = {"penalty": GROUPS["errors"]}  # a scorer, and those whose findings it needs
_ENTRY_POINTS = "babelgap.scorers"


def scorer_class(name: str, own: OwnScorers) -> type[Scorer]:
    return own.get(name) or _load(name)


@cache
def _load(name: str) -> type[Scorer]:
    """Import a scorer. That waits until it is used, since some take seconds."""
    if name in BUILT_IN:
        module, _, attribute = BUILT_IN[name].rpartition(".")
        found: type[Scorer] = getattr(import_module(f"babelgap.scorers.{module}"), attribute)
        return found
    try:
        return function_scorer(name, entry_points(group=_ENTRY_POINTS)[name].load())
    except Exception as error:
        raise InputError(f"The installed scorer {name} cannot be loaded ({describe(error)}). Mend it.") from error


def scorer_names(given: str | Iterable[str], own: Iterable[str] = (), strictly: bool = True) -> list[str]:
    """Turn what a user typed into scorers' names, with each group spelt out. Unless `strictly`, unknown ones stay."""
    spellings = given.replace(",", " ").split() if isinstance(given, str) else [str(each) for each in given]
    known = {_loose(name): [name] for name in (*BUILT_IN, *own)} | GROUPS
    if any(_loose(spelling) not in known for spelling in spellings):  # listing the installed ones is slow
        known = {_loose(each.name): [each.name] for each in entry_points(group=_ENTRY_POINTS)} | known
    names = []
    for spelling in spellings:
        if strictly and _loose(spelling) not in known:
            hint = " A function is given with --scorer, and never in a config." if ":" in spelling else ""
            choices = {*GROUPS, *(name for group in known.values() for name in group)}
            raise InputError(f"{spelling!r} is not a metric.{hint} {suggest(_loose(spelling), choices)}")
        names += known.get(_loose(spelling), [spelling])
    return list(dict.fromkeys(names))


def names_outside_groups(given: str | Iterable[str], own: Iterable[str] = ()) -> list[str]:
    """Give the scorers that a user asked for by their own names, and not only as one of a group."""
    spellings = given.replace(",", " ").split() if isinstance(given, str) else given
    return scorer_names([each for each in spellings if _loose(str(each)) not in GROUPS], own, strictly=False)


def _loose(spelling: str) -> str:
    return spelling.casefold().replace("-", "").replace("_", "")
