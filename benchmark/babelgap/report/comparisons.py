"""A comparison as tables: a summary, the test of every pair, and why one system beats another."""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from babelgap.findings import shortened
from babelgap.report.tables import CLUSTERS, MISSING, Table, combined_table, rank_text, with_size
from babelgap.results import CompareReport, Comparison, Explanation, Interval
from babelgap.stats.comparisons import is_significant
from babelgap.stats.scales import Scale, scales_of

_READING_P = (
    "A difference with p (Holm) under 0.05 is unlikely to be chance. A larger p does not show that they are equal."
)
_SHOWN_CHARACTERS = 28


def interval_to_show(metric: Scale, row: Comparison) -> Interval:
    """Resampling errors that both systems lack, or both have, shows no spread however few the segments."""
    return row["ci"] if any(row["ci"] or ()) or metric.formula != "rate" else None


def _difference(metric: Scale, row: Comparison) -> list[str]:
    ends = interval_to_show(metric, row)
    interval = f"[{', '.join(metric.number(end, '+') for end in ends)}]" if ends else MISSING
    return [metric.number(row["delta"], "+"), interval]


def method_of(report: CompareReport, segments: int) -> str:
    by = " by document" if report.get("resampled") == "document" else ""
    return f"paired {report['test']}{by} on {segments} segments"


def _heading(metric: Scale, report: CompareReport) -> str:
    """A metric's heading, with its own n if it has scored fewer segments than the systems share."""
    size = next(row["segments"] for row in report["comparisons"] if row["metric"] == metric.name)
    return metric.heading if size == report["segments"] else with_size(metric.heading, size)


def comparison_tables(report: CompareReport) -> list[Table]:
    tables = []
    for name, metric in scales_of(report).items():
        own = [row for row in report["comparisons"] if row["metric"] == name]
        rows = [[r["a"], r["b"], *_difference(metric, r), f"{r['p']:.4f}", f"{r['p_adjusted']:.4f}"] for r in own]
        title = f"{metric.heading}: {method_of(report, own[0]['segments'])}"
        tables.append(Table(title, ["A", "B", "A − B", "95% interval", "p", "p (Holm)"], rows, [_READING_P]))
    return [*tables, *_slice_tables(report), *_rank_tables(report)]


def summary_tables(report: CompareReport) -> list[Table]:
    """Two systems get their tests, and a whole board its ranks."""
    scales, pairs = scales_of(report), list(dict.fromkeys((row["a"], row["b"]) for row in report["comparisons"]))
    method = method_of(report, report["segments"])
    if len(pairs) == 1:
        rows = [
            [
                _heading(scales[row["metric"]], report),
                *_difference(scales[row["metric"]], row),
                f"{row['p_adjusted']:.4f}",
            ]
            for row in report["comparisons"]
        ]
        tests = [
            Table(
                f"{' − '.join(pairs[0])}: {method}",
                ["Metric", "Difference", "95% interval", "p (Holm)"],
                rows,
                [_READING_P],
            )
        ]
    elif pairs and not report["ranks"]:
        cells = {
            (row["a"], row["metric"]): scales[row["metric"]].number(row["delta"], "+")
            + (" *" if is_significant(row) else "")
            for row in report["comparisons"]
        }
        rows = [[name, *(cells[name, metric] for metric in scales)] for name, _ in pairs]
        note = "* Unlikely to be chance: p (Holm) is under 0.05. --full prints every test."
        tests = [
            Table(
                f"Against {pairs[0][1]}: {method}",
                ["System", *(_heading(s, report) for s in scales.values())],
                rows,
                [note],
            )
        ]
    else:
        tests = []
    return [*tests, *_slice_tables(report), *_rank_tables(report)]


def _slice_tables(report: CompareReport) -> list[Table]:
    scales = scales_of(report)
    rows = [
        [
            f"{row['column']}: {row['value']}",
            f"{row['a']} − {row['b']}",
            metric.heading,
            str(row["segments"]),
            *_difference(metric, row),
            f"{row['p_adjusted']:.4f}",
        ]
        for row in report.get("slices", ())
        for metric in [scales[row["metric"]]]
    ]
    header = ["Slice", "Systems", "Metric", "n", "Difference", "95% interval", "p (Holm)"]
    return [Table("Within each slice", header, rows)] if rows else []


def _rank_tables(report: CompareReport) -> list[Table]:
    combined = [combined_table(report["combined"], scales_of(report))] if "combined" in report else []
    if not report["ranks"]:
        return combined
    scales, ranks = scales_of(report), {(rank["name"], rank["metric"]): rank for rank in report["ranks"]}
    main = max(scales.values(), key=lambda scale: scale.priority)
    rows = [
        [rank["name"], str(rank["cluster"])]
        + [
            f"{s.number(own['value'])} ({rank_text(own)})"
            for s in scales.values()
            for own in [ranks[rank["name"], s.name]]
        ]
        for rank in report["ranks"]
        if rank["metric"] == main.name
    ]
    notes = [f"In brackets, the ranks that a system may have. {CLUSTERS} --full prints every test."]
    title = f"Ranks by {main.label}: {method_of(report, report['segments'])}"
    return [
        Table(title, ["System", "Cluster", *(_heading(scale, report) for scale in scales.values())], rows, notes),
        *combined,
    ]


def verdict_on(found: Explanation, report: CompareReport) -> str:
    """The verdict, after the type of error that sets the winner furthest ahead, if any does."""
    metric = scales_of(report)[found["metric"]]
    a, b = found["a"], found["b"]
    verb = "beats" if is_significant(found) else "cannot be told apart from"
    lead, interval = _difference(metric, found)
    verdict = f"{a} {verb} {b}: {lead} {metric.label} {interval}, adjusted p = {found['p_adjusted']:.4f}."
    reasons = [
        each for each in found["causes"] if each["kind"] == "error" and each["delta"] < 0 and is_significant(each)
    ]
    if not reasons:
        return verdict
    of_a, of_b = reasons[0]["values"]
    shares = f"{b} has them in {of_b:.1f}% of segments, and {a} in {of_a:.1f}%."
    return f"{reasons[0]['label']} set them apart most: {shares}\n{verdict}"


def explanation_tables(found: Explanation, report: CompareReport) -> list[Table]:
    scales, names = scales_of(report), [found["a"], found["b"]]
    metric = scales[found["metric"]]
    causes = [
        [
            scales[cause["metric"]].label if cause["kind"] == "error" else f"{metric.label}, {cause['label']}",
            str(cause["segments"]),
            *map(scales[cause["metric"]].number, cause["values"]),
            *_difference(scales[cause["metric"]], cause),
            f"{cause['p_adjusted']:.4f}",
        ]
        for cause in found["causes"]
    ]
    losses = [
        [loser, loss["id"], *_where_they_part(loss["translations"]), " ".join(loss["errors"][:1])]
        for loser, own in found["losses"].items()
        for loss in own
    ]
    words = [[name, _listed(found, side)] for side, name in enumerate(names) if _listed(found, side)]
    tables = [
        Table(
            f"Where the difference lies: {method_of(report, found['segments'])}",
            ["", "n", *names, "Difference", "95% interval", "p (Holm)"],
            causes,
        ),
        Table(
            f"Segments that cost each the most {metric.label} overall", ["Loser", "Segment", *names, "Error"], losses
        ),
        Table("Words of the reference that only one has", ["System", "Words, and in how many segments"], words),
    ]
    return [table for table in tables if table.rows]


def _where_they_part(texts: Sequence[str]) -> list[str]:
    lines = [" ".join(text.split()) for text in texts]
    same = lines[0][: Prefix.similarity(*lines)]
    start = 0 if len(same) < _SHOWN_CHARACTERS // 2 else same.rfind(" ") + 1 or len(same)
    return [shortened("…" * bool(start) + line[start:], _SHOWN_CHARACTERS) for line in lines]


def _listed(found: Explanation, side: int) -> str:
    counts: Sequence[tuple[str, int, int]] = [(each["word"], each["only_a"], each["only_b"]) for each in found["words"]]
    return ", ".join(f"{word} {both[side]}" for word, *both in counts if both[side] > both[1 - side])
