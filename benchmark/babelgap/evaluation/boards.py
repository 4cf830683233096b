"""The models of a run folder against each other, and their slices, from the stored statistics alone."""

from collections.abc import Sequence
from contextlib import suppress

from babelgap.errors import InputError, suggest
from babelgap.evaluation.bias_slices import add_bias_rates
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.evaluation.summaries import scored_places
from babelgap.results import Board, Cell
from babelgap.scorers.human_scores import HUMAN
from babelgap.scorers.registry import names_outside_groups, scorer_names
from babelgap.stats.scores import Statistics, check_columns, slices_of, statistics_at
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun

Member = tuple[StoredRun, StoredCell]  # a board may draw on several runs


def stored_statistics(run: StoredRun, cell: StoredCell, metrics: Sequence[str]) -> Statistics:
    by_scale = {run.scales[name]: cell.scored(name, scaled=True).statistics for name in metrics}
    return {scale: rows for scale, rows in by_scale.items() if rows is not None}


def places_scored_in_all(members: Sequence[Member]) -> list[int]:
    """Find the segments that count in every one of the cells."""
    places = (set(scored_places(cell.scored_outputs(), run.plan.exclude_refusals)) for run, cell in members)
    return sorted(set.intersection(*places))


def sliced_cells(run: StoredRun, columns: Sequence[str]) -> list[Cell]:
    """Give a run's cells with their scores for each value of some columns of the corpus."""
    scored = run.scored()
    check_columns(columns, [cell.segments[0] for cell, _ in scored])
    for cell, summary in scored:
        places = places_scored_in_all([(run, cell)])
        signatures = {name: score["signature"] for name, score in summary["scores"].items()}
        statistics = statistics_at(stored_statistics(run, cell, list(signatures)), places)
        segments = [cell.segments[place] for place in places]
        summary["slices"] = slices_of(statistics, signatures, segments, columns, run.plan.seed)
        if summary["bias"]:
            outputs = cell.scored_outputs()
            checks = cell.scored("bias", scaled=False).evidence or ()
            rows = [outputs[place] for place in places], [checks[place] for place in places]
            add_bias_rates(summary["slices"], segments, *rows, run.plan.seed)
    return [summary for _, summary in scored]


def paired_board(
    run: StoredRun, board: Sequence[tuple[StoredCell, Cell]], metrics: str | Sequence[str], chosen: Sequence[str] = ()
) -> PairedSystems:
    """Set a board's models against each other as the board ranks them. The `chosen` ones must have the metrics."""
    summaries = [summary for _, summary in board]
    needed = [summary for summary in summaries if summary["model"] in chosen] or summaries
    available = [name for name in run.scales if all(name in summary["scores"] for summary in needed)]
    asked = scorer_names(metrics, run.scales)
    for name in names_outside_groups(metrics, run.scales):
        if name not in available:
            raise InputError(f"The run has no {name}. {suggest(name, available)}")
    names = [name for name in asked if name in available] or available
    # Without a choice of metrics, a rate that one rival lacks must not take that rival off the board.
    required = {name for name in names if metrics or run.scales[name].measures_quality}
    rivals = [(cell, summary) for cell, summary in board if required <= summary["scores"].keys()]
    shared = [name for name in names if all(name in summary["scores"] for _, summary in rivals)]
    paired = paired_cells([(run, cell) for cell, _ in rivals], shared)
    if len(paired.statistics) <= 1:
        raise InputError(f"{board[0][0].pair} has fewer than two models with segments in common. Add a model.")
    return paired


def paired_cells(members: Sequence[Member], metrics: Sequence[str]) -> PairedSystems:
    """Set some cells against each other, on the segments that all of them were scored on."""
    places = places_scored_in_all(members)
    statistics = {}
    if places and metrics:
        statistics = {cell.planned.model: stored_statistics(run, cell, metrics) for run, cell in members}
    outputs = {cell.planned.model: cell.scored_outputs() for _, cell in members}
    first_run, first_cell = members[0]
    return PairedSystems(first_cell.segments, statistics, outputs, first_run.plan.seed, is_board=True).with_segments(
        places
    )


def _members_with(metrics: Sequence[str], members: Sequence[Member], summaries: Sequence[Cell]) -> list[Member]:
    """Choose the cells that have a score on every one of the metrics."""
    scored = zip(members, summaries, strict=True)
    return [member for member, summary in scored if summary["scores"].keys() >= set(metrics)]


def paired_by_metric(members: Sequence[Member], summaries: Sequence[Cell]) -> dict[str, PairedSystems]:
    """Set the models that have each metric against each other. The metrics that most models have come first."""
    metrics_by_rivals: dict[tuple[Member, ...], list[str]] = {}
    for name in dict.fromkeys(name for summary in summaries for name in summary["scores"]):
        metrics_by_rivals.setdefault(tuple(_members_with([name], members, summaries)), []).append(name)
    pairings = {}
    for rivals in sorted(metrics_by_rivals, key=len, reverse=True):
        paired = paired_cells(rivals, metrics_by_rivals[rivals])
        for scale in paired.scored_scales:
            pairings[scale.name] = paired.with_systems(list(paired.statistics), [scale])
    return pairings


def ranked_board(members: Sequence[Member], summaries: Sequence[Cell]) -> Board:
    """Rank a board's models on each metric, with the metrics' agreement with people and a combined rank if asked."""
    pairings = paired_by_metric(members, summaries)
    board = Board(
        corpus=summaries[0]["corpus"],
        pair=summaries[0]["pair"],
        segments=next((len(paired.segments) for paired in pairings.values()), 0),
        ranks=[rank for paired in pairings.values() for rank in paired.compare()["ranks"]],
    )
    if HUMAN in pairings:
        from babelgap.evaluation.metric_agreement import agreement_of  # whose compiled code is slow to load

        rated = [summary for summary in summaries if HUMAN in summary["scores"]]
        common = [name for name in pairings if all(name in summary["scores"] for summary in rated)]
        with suppress(InputError):  # too few ratings
            board["agreement"] = agreement_of(paired_cells(_members_with([HUMAN], members, summaries), common))
    to_combine = next(filter(None, (run.plan.combine for run, _ in members)), [])
    rivals = _members_with(to_combine, members, summaries)
    if to_combine and rivals:
        paired = paired_cells(rivals, to_combine)
        combined = paired.combined(to_combine) if paired.statistics else None
        if combined:
            board["combined"] = combined
    return board
