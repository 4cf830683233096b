"""Results as plain tables, which the terminal and each file format then write in their own way."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from babelgap.report.board.overall import overall_standings, ranking_metric
from babelgap.results import (
    BiasSummary,
    Board,
    Cell,
    Combined,
    ErrorTypes,
    Estimate,
    JudgeSummary,
    Ranking,
    Rate,
    RunReport,
    Score,
    Slice,
    SystemScores,
)
from babelgap.stats.scales import RATERS_PRIORITY, Scale, scales_of

MISSING = "–"
SIZE = "n"
CLUSTERS = "A cluster is a group of systems, each significantly better than every system of a later cluster."
_FEW_COLUMNS = 4  # these are only too wide with sentences in them, which wrap
_WIDEST_CELL = 60  # characters. A longer one wraps
_LENGTH = "Length ratio (BP)"
_COST = "Cost"
_TOKENS = "Tokens in / out"
_LATENCY = "Latency s (p95)"
USAGE_HEADINGS = (_COST, _TOKENS, _LATENCY)
BIAS_FLAGS = "Bias flags"
_COUNTED: tuple[Literal["truncated", "split", "unscored"], ...] = ("truncated", "split", "unscored")


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    # The columns that have a best, and whether it is the highest. The first is the one that ranks.
    higher: dict[str, bool] = field(default_factory=dict)

    def fitting_columns(self, width: int, gap: int = 3, repeated: Sequence[int] = (0,)) -> list[list[int]]:
        """Split the columns into parts that each fit the width, so that no number is cut. Some are in every part."""
        widths = [
            min(_WIDEST_CELL, max(map(len, column))) + gap for column in zip(self.header, *self.rows, strict=True)
        ]
        parts = [[0]]
        for column in range(1, len(widths)):
            too_wide = sum(widths[each] for each in (*parts[-1], column)) - gap > width
            if too_wide and len(parts[-1]) > 1 and len(widths) > _FEW_COLUMNS:
                parts.append([each for each in repeated if each < column])
            parts[-1].append(column)
        return parts


def with_interval(metric: Scale, score: Estimate | None) -> str:
    """Write a score with its interval in brackets, or a dash if there is no score."""
    if score is None:
        return MISSING
    value = metric.number(score["value"])
    if not score["ci"]:
        return value
    low, high = map(metric.number, score["ci"])
    return f"{value} [{low}, {high}]"


def with_size(text: str, size: int) -> str:
    return f"{text} (n={size})"


def scored_size(result: Cell | SystemScores | Slice, score: Score) -> int:
    """Give the number of segments that a score is on."""
    return score["segments"]


@dataclass(frozen=True)
class Column:
    """A column of figures, with the number of segments behind each. A missing figure has no number."""

    heading: str
    texts: Sequence[str]
    sizes: Sequence[int | None]

    def is_on(self, sizes: Sequence[int]) -> bool:
        """Tell whether each figure is on as many segments as its row says."""
        return all(own in (None, size) for own, size in zip(self.sizes, sizes, strict=True))

    def with_sizes(self) -> "Column":
        """Give the column with its n in its heading, or beside each figure if they differ."""
        known = {size for size in self.sizes if size is not None}
        if len(known) == 1:
            return replace(self, heading=with_size(self.heading, known.pop()))
        texts = [
            text if size is None else with_size(text, size) for text, size in zip(self.texts, self.sizes, strict=True)
        ]
        return replace(self, texts=texts)


def score_column(
    heading: str, metric: Scale, results: Sequence[Cell | SystemScores | Slice], scores: Sequence[Score | None]
) -> Column:
    sizes = [score and scored_size(result, score) for result, score in zip(results, scores, strict=True)]
    return Column(heading, [with_interval(metric, score) for score in scores], sizes)


def sized_table(
    title: str, corner: str, names: Sequence[str], sizes: Sequence[int], columns: Sequence[Column]
) -> Table:
    """Make a table with a column for n. A figure that is on other segments than that has its own n."""
    columns = [column if column.is_on(sizes) else column.with_sizes() for column in columns]
    rows = zip(names, map(str, sizes), *(column.texts for column in columns), strict=True)
    return Table(title, [corner, SIZE, *(column.heading for column in columns)], list(map(list, rows)))


def length_text(system: Cell | SystemScores) -> str:
    """Give BLEU's length ratio, with its brevity penalty in brackets."""
    found = (score for score in system["scores"].values() if "length_ratio" in score)
    return next((f"{score['length_ratio']:.3f} ({score['brevity_penalty']:.3f})" for score in found), MISSING)


def rate_text(rate: Rate | None, counted: bool = True) -> str:
    """Write a rate as a percentage with its interval, and with its count if it is `counted`."""
    if not rate or rate["rate"] is None or not rate["ci"]:
        return MISSING
    low, high = (100 * end for end in rate["ci"])
    text = f"{rate['rate']:.1%} [{low:.1f}, {high:.1f}]"
    return f"{text} ({rate['count']})" if counted else text


def measured_rate_text(rate: Rate, counted: bool = True) -> str:
    """Write a rate, or say that no segment could be checked for it. That must never read as 0%."""
    return rate_text(rate, counted) if rate["total"] else "not measured"


def gap_text(gap: Estimate | None, metric: Scale | None = None) -> str:
    """Show a gap with its sign and its interval: in a metric's units or, without a metric, in percentage points."""

    def signed(value: float) -> str:
        return metric.number(value, "+") if metric else f"{100 * value:+.1f}"

    if gap is None:
        return MISSING
    if not gap["ci"]:
        return signed(gap["value"])
    low, high = gap["ci"]
    return f"{signed(gap['value'])} [{signed(low)}, {signed(high)}]"


def error_type_notes(systems: Sequence[Cell | SystemScores]) -> list[str]:
    """Say which types of error were looked for and which were not. If the systems differ in that, each is named."""
    names_by_notes: dict[tuple[str, ...], list[str]] = {}
    for system in systems:
        if "error_types" in system:
            name = str(system.get("name") or system.get("model"))
            names_by_notes.setdefault(notes_on_types(system["error_types"]), []).append(name)
    if len(names_by_notes) == 1:
        return list(next(iter(names_by_notes)))
    return [f"{', '.join(names)}: {' '.join(notes)}" for notes, names in names_by_notes.items()]


def notes_beside_error_rates(systems: Sequence[Cell | SystemScores]) -> list[str]:
    """Give the notes on the types of error, if a table of these systems has the rate of any."""
    has_rates = any(scale.counts_errors for scale in scales_of(*systems).values())
    return error_type_notes(systems) if has_rates else []


def notes_on_types(types: ErrorTypes) -> tuple[str, ...]:
    names_by_reason: dict[str, list[str]] = {}
    for name, reason in types["unchecked"].items():
        names_by_reason.setdefault(reason, []).append(name)
    unchecked = [f"Not checked: {', '.join(names)}. {reason}" for reason, names in names_by_reason.items()]
    return f"Checked: {', '.join(types['checked']) or 'nothing'}.", *unchecked


def problems_text(system: Cell | SystemScores) -> str:
    """List a system's problems with their counts, and the segments that a metric cut short or could not score."""
    counts = dict(system["problems"])
    for name, score in system["scores"].items():
        metric = system["metrics"][name]
        if metric["measures_quality"]:  # a rate leaves out many segments, such as those with no term
            counts |= {f"{kind} in {metric['label']}": score.get(kind) for kind in _COUNTED}
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in counts.items() if count) or "none"


def rank_text(rank: Ranking | None) -> str:
    if rank is None:
        return MISSING
    return str(rank["best"]) if rank["best"] == rank["worst"] else f"{rank['best']}–{rank['worst']}"


def bias_text(bias: BiasSummary | None) -> str:
    """Count the flags among the checked segments, and name the level of support if it is less than full."""
    if bias is None:
        return "not checked"
    if not bias["checked"]:
        return "not measured"
    levels = {support["level"] for support in (*bias["support"], *bias.get("source_support", ()))}
    lowest = next((f" ({level})" for level in ("encoder", "basic") if level in levels), "")
    return f"{bias['flagged']['count']} of {bias['checked']}{lowest}"


def _judge_text(judge: JudgeSummary | None) -> str:
    """Write what follows a count of flags where a judge has run: how many it calls biased."""
    if judge is None:
        return ""
    text = f"; judge: {judge['biased']['count']} of {judge['scored']['count']}"
    unscored = judge["asked"] - judge["scored"]["count"]
    return f"{text}, {unscored} unscored" if unscored else text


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


def money_text(amount: float) -> str:
    """Write a cost with two decimals, or with as many more as show three figures."""
    decimals = max(2, 2 - math.floor(math.log10(amount))) if amount else 2
    return f"{amount:.{decimals}f}"


def usage_texts(cell: Cell) -> dict[str, str]:
    """Give what is known of a cell's cost, tokens and latency, by the heading that each stands under."""
    usage = cell.get("usage")
    texts: dict[str, str] = {}
    if not usage:
        return texts
    if usage["cost"] is not None:
        texts[_COST] = money_text(usage["cost"])
    if usage["input_tokens"] is not None and usage["output_tokens"] is not None:
        texts[_TOKENS] = f"{usage['input_tokens']:,} / {usage['output_tokens']:,}"
    if usage["median_seconds"] is not None:
        texts[_LATENCY] = f"{usage['median_seconds']:.2f} ({usage['p95_seconds']:.2f})"
    return texts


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
        flags = [bias_text(system.get("bias")) + _judge_text(system.get("judge")) for system in systems]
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
