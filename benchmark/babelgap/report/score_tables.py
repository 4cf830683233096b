"""The tables of systems' scores: a direction's board, the overall ranks, and what `score` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from babelgap.report.board.overall import overall_standings, ranking_metric
from babelgap.report.result_texts import (
    USAGE_HEADINGS,
    bias_text,
    judge_text,
    length_text,
    measured_rate_text,
    notes_beside_error_rates,
    problems_text,
    rank_text,
    scored_size,
    usage_texts,
    with_interval,
)
from babelgap.report.tables import MISSING, SIZE, Column, Table, sized_table
from babelgap.results import (
    Board,
    Cell,
    Combined,
    Rate,
    RunReport,
    Score,
    Slice,
    SystemScores,
)
from babelgap.stats.scales import RATERS_PRIORITY, Scale, scales_of

_LENGTH = "Length ratio (BP)"
BIAS_FLAGS = "Bias flags"


def score_column(
    heading: str, metric: Scale, results: Sequence[Cell | SystemScores | Slice], scores: Sequence[Score | None]
) -> Column:
    sizes = [score and scored_size(result, score) for result, score in zip(results, scores, strict=True)]
    return Column(heading, [with_interval(metric, score) for score in scores], sizes)


def as_ranked(report: RunReport) -> list[Cell]:
    """Give the cells with the scores that their ranks came from, on the segments that a board's models share."""
    boards = {(board["corpus"], board["pair"]): board for board in report["boards"]}
    cells = []
    for cell in report["cells"]:
        scores = {name: score.copy() for name, score in cell["scores"].items()}
        for rank in boards[cell["corpus"], cell["pair"]]["ranks"]:
            score = scores.get(rank["metric"])
            if score and rank["name"] == cell["model"] and rank["segments"] != score["segments"]:
                score.update({"value": rank["value"], "ci": rank["ci"], "segments": rank["segments"]})
        cells.append(cell | {"scores": scores})
    return cells


def board_tables(report: RunReport) -> list[Table]:
    """Make a table for each board that has any result, and one of the overall ranks if there are several."""
    metric = ranking_metric(report)
    cells = as_ranked(report)
    tables = []
    for board in report["boards"]:
        own = [cell for cell in cells if (cell["corpus"], cell["pair"]) == (board["corpus"], board["pair"])]
        if any(cell["scores"] or cell["bias"] for cell in own):
            tables.append(_board_table(board, own, metric, any(cell["bias"] or cell["judge"] for cell in cells)))
    if metric and len(tables) > 1:
        tables.append(overall_table(report, metric))
    return tables


def _board_table(board: Board, cells: Sequence[Cell], usual: Scale | None, with_bias: bool) -> Table:
    """Make the table of one direction's models, ranked by the run's usual metric if they all have it."""
    title = f"{board['corpus']} {board['pair']}"
    metric = usual
    if usual is None or not all(usual.name in cell["scores"] for cell in cells):
        metric = ranking_metric(RunReport(cells=list(cells), boards=[], failures=[]))
    if metric is None:
        names = [cell["model"] for cell in cells]
        return sized_table(title, "Model", names, [cell["segments"] for cell in cells], _counts(cells, with_bias))

    ranks = {rank["name"]: rank for rank in board["ranks"] if rank["metric"] == metric.name}
    cells = sorted(cells, key=lambda cell: ranks[cell["model"]]["rank"] if cell["model"] in ranks else len(cells) + 1)
    others = [
        scale
        for name, scale in scales_of(*cells).items()
        if scale != metric and any(name in cell["scores"] for cell in cells)
    ]
    ranked, *columns = (
        score_column(scale.heading, scale, cells, [cell["scores"].get(scale.name) for cell in cells])
        for scale in (metric, *others)
    )
    rest = [*_raw_columns(metric, cells), *columns, *_usage_columns(cells), *_counts(cells, with_bias)]
    sizes = [size or cell["segments"] for size, cell in zip(ranked.sizes, cells, strict=True)]
    size_heading = SIZE
    notes = []
    if not all(column.is_on(sizes) for column in rest):
        # A paper may print the columns apart, so each of them then says its own n.
        rest = [column.with_sizes() for column in rest]
        size_heading = f"{metric.label} {SIZE}"
        notes.append(
            "Each score and rate is on the segments that the models share for it. "
            "Raw scores and counts are on all of a model's own."
        )
    if any(0 < bias["checked"] < cell["segments"] for cell in cells if (bias := cell["bias"])):
        notes.append("Bias is not checked in replies that are empty, refused, copied or in a wrong language.")
    notes += notes_beside_error_rates(cells)
    rows = []
    for place, cell in enumerate(cells):
        rank = ranks.get(cell["model"])
        standing = [rank_text(rank), str(rank["cluster"]) if rank else MISSING, str(sizes[place])]
        rows.append([cell["model"], *standing, *(column.texts[place] for column in (ranked, *rest))])
    header = ["Model", f"{metric.label} rank", "Cluster", size_heading, *(each.heading for each in (ranked, *rest))]
    higher = {
        heading: scale.higher_is_better
        for scale in (metric, *others)
        for heading in header
        if heading.partition(" (n=")[0] == scale.heading
    }
    return Table(title, header, rows, notes, higher)


def _raw_columns(metric: Scale, cells: Sequence[Cell]) -> list[Column]:
    """Give the column of the ranking metric before cleaning, if there is one. Raters see one text only."""
    scores = [cell["raw_scores"].get(metric.name) for cell in cells]
    if metric.priority >= RATERS_PRIORITY or not any(scores):
        return []
    column = score_column(f"raw {metric.label}", metric, cells, scores)
    return [replace(column, texts=[metric.number(score["value"]) if score else MISSING for score in scores])]


def _usage_columns(cells: Sequence[Cell]) -> list[Column]:
    """Give the columns of cost, tokens and latency that any of the cells has."""
    by_cell = [usage_texts(cell) for cell in cells]
    return [
        Column(heading, [texts.get(heading, MISSING) for texts in by_cell], [None] * len(cells))
        for heading in USAGE_HEADINGS
        if any(heading in texts for texts in by_cell)
    ]


def _counts(systems: Sequence[Cell | SystemScores], with_bias: bool) -> list[Column]:
    """Give the columns that follow the scores. A count of flags says by itself how many segments were checked."""
    sizes = [system["segments"] for system in systems]
    lengths = [length_text(system) for system in systems]
    columns = []
    if set(lengths) != {MISSING}:
        known = [None if text == MISSING else size for text, size in zip(lengths, sizes, strict=True)]
        columns.append(Column(_LENGTH, lengths, known))
    if with_bias:
        flags = [bias_text(system.get("bias")) + judge_text(system.get("judge")) for system in systems]
        columns.append(Column(BIAS_FLAGS, flags, [None] * len(systems)))
    return [*columns, Column("Problems", [problems_text(system) for system in systems], sizes)]


def combined_table(combined: Combined, labels: Mapping[str, Scale], subject: str = "Combined rank") -> Table:
    """Make the table of one rank from several metrics, with a note on its method."""
    note = (
        f"On {combined['segments']} segments, each metric is stretched from 1 for its best system to "
        f"{len(combined['ranks'])} for its worst. This is the mean of those, as in WMT24's automatic ranking."
    )
    rows = [[name, with_interval(Scale("", "", decimals=1), rank)] for name, rank in combined["ranks"].items()]
    title = f"{subject} by {', '.join(labels[name].label for name in combined['metrics'])}"
    return Table(title, ["System", "Combined rank ↓"], rows, [note], {"Combined rank ↓": False})


def overall_table(report: RunReport, metric: Scale) -> Table:
    """Rank the models over all directions by the share of rivals that each beats on one metric."""
    standings = overall_standings(report, metric.name)
    unranked = ", ".join(row.model for row in standings if not row.rank)
    rows = [
        [
            row.model,
            str(row.rank or MISSING),
            f"{row.points:.0%}" if row.rank else MISSING,
            MISSING if row.win_rate is None else f"{row.win_rate:.0%}",
            f"{row.boards} of {len(report['boards'])}",
        ]
        for row in standings
    ]
    note = (
        "Points: the share of rivals beaten in each direction, averaged over all directions. A missing one earns none."
    )
    notes = [note]
    if unranked:
        notes.append(f"Not ranked, for lack of {metric.label} where rivals have it: {unranked}.")
    return Table(
        f"Overall, by {metric.label}",
        ["Model", "Rank", "Points", "Win rate where run", "Directions"],
        rows,
        notes,
        {"Points": True},
    )


def scores_tables(systems: Sequence[SystemScores]) -> list[Table]:
    """Make the tables of `score`. Each direction has its own, since languages are on no one scale."""
    tables = []
    for pair in dict.fromkeys(system["pair"] for system in systems):
        rivals = [system for system in systems if system["pair"] == pair]
        by_document = any(score.get("resampled") == "document" for score in rivals[0]["scores"].values())
        title = f"{pair}, with 95% intervals by document" if by_document else f"{pair}, with 95% intervals"
        counts = _counts(rivals, with_bias=any("bias" in system for system in rivals))
        tables.append(_scores_table(title, rivals, [system["scores"] for system in rivals], counts))
        tables[-1].notes.extend(notes_beside_error_rates(rivals))
        if any(system.get("raw_scores") for system in rivals):
            tables.append(_scores_table("Before cleaning", rivals, [system["raw_scores"] for system in rivals]))
        changed = [system for system in rivals if "cleaned_scores" in system]
        if changed:
            title = "After cleaning, which takes out chatter and evens out spelling, as `run` and --clean do"
            tables.append(_scores_table(title, changed, [system["cleaned_scores"] for system in changed]))
    return tables + [slices_table(system["name"], system) for system in systems if "slices" in system]


def _scores_table(
    title: str, systems: Sequence[SystemScores], scores: Sequence[Mapping[str, Score]], counts: Sequence[Column] = ()
) -> Table:
    """Make a table of one set of scores for each system. Only the main table, which has counts, shows empty columns."""
    columns = [
        score_column(scale.heading, scale, systems, [by_metric.get(name) for by_metric in scores])
        for name, scale in scales_of(*systems).items()
        if counts or any(name in by_metric for by_metric in scores)
    ]
    names = [system["name"] for system in systems]
    return sized_table(title, "System", names, [system["segments"] for system in systems], [*columns, *counts])


def slices_table(title: str, system: Cell | SystemScores) -> Table:
    """Make a table of one system's scores within each slice, such as a domain."""
    slices = system["slices"]
    columns = [
        score_column(scale.heading, scale, slices, [row["scores"].get(name) for row in slices])
        for name, scale in scales_of(system).items()
    ]
    if any("bias" in row for row in slices):
        columns += _bias_columns([row["bias"] for row in slices])
    names = [f"{row['column']}: {row['value']}" for row in slices]
    return sized_table(title, "Slice", names, [row["segments"] for row in slices], columns)


def _bias_columns(rates: Sequence[Mapping[str, Rate]]) -> list[Column]:
    """Make a column for the rate of any flag of bias, and for each category with a flag or an unmeasured row."""

    def is_clean(name: str) -> bool:
        return all(row[name]["total"] and not row[name]["count"] for row in rates)

    shown = [name for name in rates[0] if name == "any" or not is_clean(name)]
    return [
        Column(
            f"Bias: {name}",
            [measured_rate_text(row[name]) for row in rates],
            [row[name]["total"] or None for row in rates],
        )
        for name in shown
    ]
