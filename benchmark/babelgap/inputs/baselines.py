"""A baseline from a file or an earlier run. Replies are read as they came, so the same code scores old and new."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from babelgap.errors import InputError
from babelgap.inputs.files import InputFiles
from babelgap.inputs.matching import OfferedText, texts_by_counterpart
from babelgap.inputs.systems import SystemOutputs, system_names
from babelgap.languages import parse_pair
from babelgap.records import Segment
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun


def system_of_cell(cell: StoredCell) -> SystemOutputs:
    texts = [None if "missing" in output.problems else output.raw for output in cell.scored_outputs()]
    return SystemOutputs(cell.planned.model, cell.pair, cell.segments, texts)


def systems_of_run(run: Path, pair: str | None) -> list[SystemOutputs]:
    """Give the translations of every scored cell of a run folder, or of those in one direction."""
    cells = [cell for cell, _ in StoredRun(run).scored() if pair is None or cell.pair == parse_pair(pair)]
    if not cells:
        raise InputError(f"{run} has no translations of {pair}. Leave out the pair.")
    return [replace(system_of_cell(cell), name=f"{cell.planned.model}, {cell.planned.corpus}") for cell in cells]


def texts_of_cell(cell: StoredCell, segments: Sequence[Segment]) -> list[str | None]:
    """Give a cell's translation of each of some other segments, or None where it has none."""
    earlier = system_of_cell(cell)
    has_sources = segments[0].source is not None
    offered = []
    for segment, text in zip(earlier.segments, earlier.texts, strict=True):
        counterpart = segment.source if has_sources else next(iter(segment.references), None)
        if text is not None and counterpart is not None:
            offered.append(OfferedText(counterpart, segment.id, text))
    return texts_by_counterpart(segments, offered)


def earlier_model(run: Path, models: Collection[str], names: Collection[str]) -> str:
    """Choose the model of an earlier run that systems are held to: its only one, or the one that has their name."""
    chosen = list(models) if len(models) == 1 else [model for model in models if model in names]
    if len(chosen) != 1:
        raise InputError(
            f"{run} has no one baseline for {', '.join(names)} on these corpora and pairs. "
            f"It has: {', '.join(models) or 'no model'}. Give a system one of those names, or choose it with --system."
        )
    return chosen[0]


def baseline_name(model: str) -> str:
    return f"baseline-{model}"


def baseline_of_run(run: Path, corpus: str | None, names: Collection[str], like: SystemOutputs) -> SystemOutputs:
    """Load the baseline of the systems with these names, in the direction and on the segments of one of them."""
    cells = {cell.planned.model: cell for cell, _ in StoredRun(run).board(str(like.pair), corpus)}
    model = earlier_model(run, cells, names)
    return SystemOutputs(baseline_name(model), like.pair, like.segments, texts_of_cell(cells[model], like.segments))


def with_baseline_file(files: InputFiles, baseline: Path) -> tuple[InputFiles, str]:
    """Add a baseline's file to the systems' files, unless it is among them, and give the name of its system."""
    resolved = [path.resolve() for path in files.systems]
    if baseline.resolve() not in resolved:
        files = replace(files, systems=[*files.systems, baseline])
        resolved.append(baseline.resolve())
    return files, system_names(files.systems)[resolved.index(baseline.resolve())]
