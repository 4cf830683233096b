"""What an evaluation does: its scorers, each with its own options, and how their results are summed up."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
from babelgap.scorers.registry import BRINGS_ALONG, BUILT_IN, SWITCHED_ON_BY, OwnScorers, scorer_class
from babelgap.scorers.score_tables import table_scorers
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.scales import Scale

Function = Callable[..., Any]
Functions = Sequence[str | Function] | Mapping[str, Function] | str | Function


class Evaluation(Settings):
    scorers: dict[str, dict[str, Any]]
    scales: dict[str, Scale]
    named: Sequence[str] = ()  # the scorers that the user asked for by name, and not as one of a group
    clean: bool = True  # whether quality is scored on the cleaned text. Findings always are
    slices: Sequence[str] = ()
    combine: Sequence[str] = ()
    exclude_refusals: bool = False
    seed: int = DEFAULT_SEED


def own_scorers(
    functions: Functions,
    tables: Sequence[str | PathLike[str]],
    lower_is_better: Sequence[str],
    human: str | PathLike[str] | None = None,
) -> dict[str, type[Scorer]]:
    """Make scorers of a user's functions, tables of scores and human scores, and give them by name."""
    scorers = [(name, function_scorer(name, each, name in lower_is_better)) for name, each in _named(functions)]
    for table in tables:
        scorers += table_scorers(Path(table), lower_is_better).items()
    if human:
        scorers.append((HUMAN, HumanScores(Path(human), HUMAN in lower_is_better).scorer()))
    taken = {name.casefold() for name in BUILT_IN}
    for name, _ in scorers:
        if name.casefold() in taken or file_name(name) != name:
            raise InputError(f"A scorer cannot be called {name!r}: that is taken, or is not one word. Rename it.")
        taken.add(name.casefold())
    by_name = dict(scorers)
    for name in lower_is_better:
        if name not in by_name:
            raise InputError(f"{name} is not a scorer of your own, so its direction is fixed. {suggest(name, by_name)}")
    return by_name


def _named(functions: Functions) -> list[tuple[str, Function]]:
    """Give each function with its name. One that is given as FILE.py:NAME is loaded."""
    if isinstance(functions, Mapping):
        return list(functions.items())
    listed = [functions] if isinstance(functions, str) or callable(functions) else functions
    return [load_function(each) if isinstance(each, str) else (getattr(each, "__name__", ""), each) for each in listed]


def evaluation_of(
    names: Sequence[str], options: Mapping[str, Any], own: OwnScorers, config: Path | None, **more: Any
) -> Evaluation:
    """Configure the named scorers, the user's own, and those that an option switches on.

    `options` are those of all the scorers, in one mapping. `more` are the evaluation's other fields.
    """
    switched_on = [name for option, added in SWITCHED_ON_BY.items() if options.get(option) for name in added]
    brought_along = [other for name in names for other in BRINGS_ALONG.get(name, ())]
    kinds = {name: scorer_class(name, own) for name in (*names, *own, *switched_on, *brought_along)}
    _check_option_names(options, kinds.values(), config)
    scorers = {}
    for name, kind in kinds.items():
        settings = kind.configured({key: options[key] for key in kind.option_names() if key in options}, config)
        if settings:
            scorers[name] = settings.model_dump(mode="json")
        elif name in names:
            setting = "judge" if "judge" in kind.option_names() else min(kind.option_names())
            raise InputError(f"{name} needs a model to ask. Name one in the setting `{setting}`.")
    if not scorers:
        raise InputError(f"No metric is named. Choose from: {', '.join(BUILT_IN)}.")
    scales = {name: scale for name in scorers if (scale := kinds[name].scale)}
    for name in more.get("combine", ()):
        if name not in scales:
            raise InputError(f"`combine` names {name}, which is not among the metrics. {suggest(name, scales)}")
    return Evaluation(scorers=scorers, scales=scales, **more)


def _check_option_names(options: Mapping[str, Any], kinds: Iterable[type[Scorer]], config: Path | None) -> None:
    """Refuse an option that no scorer has. One of a built-in scorer that is not in use does no harm."""
    unused = set(options).difference(*(kind.option_names() for kind in kinds))
    if not unused:  # which spares importing every scorer
        return
    known = {option for name in BUILT_IN for option in scorer_class(name, {}).option_names()}
    unknown = sorted(unused - known)
    if unknown:
        place = place_of(config, ["scoring", unknown[0]] if config else [unknown[0]])
        raise InputError(f"{place}: unknown setting. {suggest(unknown[0], known)}")
