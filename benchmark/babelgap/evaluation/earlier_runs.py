"""The translations of a run folder as given texts, so that today's scorers read them beside new ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from babelgap.errors import InputError
from babelgap.evaluation.stored_run import StoredRun
from babelgap.inputs.systems import SystemOutputs
from babelgap.records import Segment
from babelgap.text.cleaning.normalising import normal, normalised, plain


def systems_of_run(path: Path, pair: str, corpus: str | None) -> list[SystemOutputs]:

    run = StoredRun(path)
    return [
        SystemOutputs(
            summary["model"],
            [normalised(segment) if run.plan.clean else segment for segment in cell.segments],
            [None if "missing" in output.problems else output.text for output in cell.scored_outputs()],
        )
        for cell, summary in run.board(pair, corpus)
    ]


def baseline_in_run(
    path: Path, pair: str, corpus: str | None, systems: list[SystemOutputs], chosen: Sequence[str]
) -> SystemOutputs:
    """Its only model, or the one that has a system's name. It takes that system's segments."""

    every, names = systems_of_run(path, pair, corpus), chosen or [system.name for system in systems]
    own = every if len(every) == 1 else [each for each in every if each.name in names]
    if len(own) != 1:
        offered = ", ".join(each.name for each in every)
        raise InputError(f"{path} has several models ({offered}). Compare one system of the same name, with --system.")
    has_sources, texts = systems[0].segments[0].source is not None, dict[str, list[str | None]]()

    def key(segment: Segment) -> str:
        return plain(normal(segment.source or "" if has_sources else next(iter(segment.references), "")))

    for segment, text in zip(own[0].segments, own[0].texts, strict=True):
        texts.setdefault(key(segment), []).append(text)
    found = [left.pop(0) if (left := texts.get(key(segment))) else None for segment in systems[0].segments]
    return replace(own[0], name=f"baseline-{own[0].name}", segments=systems[0].segments, texts=found)
