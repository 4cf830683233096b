"""What an evaluation does: its scorers, each with its own options, and how their results are summed up."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from babelgap.errors import InputError, suggest
from babelgap.files.functions import load_function
from babelgap.files.settings import Settings, place_of
from babelgap.files.writing import file_name
from babelgap.scorers.base import Scorer
from babelgap.scorers.functions import function_scorer
from babelgap.scorers.human_scores import HUMAN, HumanScores
from babelgap.scorers.registry import BUILT_IN, SWITCHED_ON_BY, Own, scorer_class
from babelgap.scorers.score_tables import table_scorers
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.scales import Scale

Function = Callable[..., Any]
# A user's table of scores from the official tools will have these names.
_YIELDING = ("metricx", "metricx_qe", "similarity", "esa", "spbleu")


class Evaluation(Settings):
    scorers: dict[str, dict[str, Any]]
    scales: dict[str, Scale]
    clean: bool = True
    slices: Sequence[str] = ()
    combine: Sequence[str] = ()
    exclude_refusals: bool = False
    seed: int = DEFAULT_SEED


def own_scorers(
    functions: Sequence[str | Function] | Mapping[str, Function] | str | Function,
    tables: Sequence[str | PathLike[str]],
    lower_is_better: Sequence[str],
    human: str | PathLike[str] | None = None,
) -> dict[str, type[Scorer]]:
    listed = [functions] if isinstance(functions, str) or callable(functions) else functions
    named = (
        list(listed.items())
        if isinstance(listed, Mapping)
        else [
            load_function(each) if isinstance(each, str) else (getattr(each, "__name__", ""), each) for each in listed
        ]
    )
    found = [(name, function_scorer(name, function, name in lower_is_better)) for name, function in named]
    found += [each for table in tables for each in table_scorers(Path(table), lower_is_better).items()]
    found += [(HUMAN, HumanScores(Path(human), HUMAN in lower_is_better).scorer())] if human else []
    taken = [name.casefold() for name in BUILT_IN if name not in _YIELDING]
    for name, _ in found:
        if name.casefold() in taken or file_name(name) != name:
            raise InputError(f"A scorer cannot be called {name!r}: that is taken, or is not one word. Rename it.")
        taken.append(name.casefold())
    for name in set(lower_is_better) - dict(found).keys():
        raise InputError(f"{name} is not a scorer of your own, so its direction is fixed. {suggest(name, dict(found))}")
    return dict(found)


def evaluation_of(
    names: Sequence[str], options: Mapping[str, Any], own: Own, config: Path | None, **more: Any
) -> Evaluation:
    """`options` are those of all the scorers, in one mapping."""
    switched = [name for option, added in SWITCHED_ON_BY.items() if options.get(option) for name in added]
    kinds = {name: scorer_class(name, own) for name in (*names, *own, *switched)}
    unused = set(options).difference(*(kind.option_names() for kind in kinds.values()))
    others = [scorer_class(name, {}) for name in BUILT_IN if unused]
    for option in unused - (known := {name for kind in others for name in kind.option_names()}):
        place = place_of(config, ["scoring", option] if config else [option])
        raise InputError(f"{place}: unknown setting. {suggest(option, known)}")
    scorers = {}
    for name, kind in kinds.items():
        if settings := kind.configured({key: options[key] for key in kind.option_names() & set(options)}, config):
            scorers[name] = settings.model_dump(mode="json")
        elif name in names:
            raise InputError(f"{name} needs a model to ask. Name one in the setting `{min(kind.option_names())}`.")
    if not scorers:
        raise InputError(f"No metric is named. Choose from: {', '.join(BUILT_IN)}.")
    scales = {name: scale for name in scorers if (scale := kinds[name].scale)}
    for name in (name for name in more.get("combine", ()) if name not in scales):
        raise InputError(f"`combine` names {name}, which is not among the metrics. {suggest(name, scales)}")
    return Evaluation(scorers=scorers, scales=scales, **more)
