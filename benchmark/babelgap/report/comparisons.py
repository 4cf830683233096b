"""A comparison as tables: a summary, the test of every pair, and why one system beats another."""

from collections.abc import Mapping, Sequence

from rapidfuzz.distance import Prefix

from babelgap.findings import shortened
from babelgap.report.result_texts import CLUSTERS, rank_text
from babelgap.report.score_tables import combined_table
from babelgap.report.tables import MISSING, Table, with_size
from babelgap.results import CompareReport, Comparison, Explanation, Interval
from babelgap.stats.comparisons import is_significant
from babelgap.stats.scales import Scale, scales_of

_READING_P = (
    "A difference with p (Holm) under 0.05 is unlikely to be chance. A larger p does not show that they are equal."
)
_TEST_HEADINGS = ("Difference", "95% interval", "p (Holm)")
_SHOWN_CHARACTERS = 28  # of a translation


def interval_to_show(metric: Scale, row: Comparison) -> Interval:
    """Give a difference's interval, or None for an interval of [0, 0] on a rate of errors.

    Resampling errors that both systems lack, or both have, shows no spread however few the segments.
    """
    is_zero = not any(row["ci"] or ())
    if is_zero and not metric.measures_quality:
        return None
    return row["ci"]


def _difference_text(metric: Scale, test: Comparison) -> str:
    return metric.number(test["delta"], "+")


def _interval_text(metric: Scale, test: Comparison) -> str:
    """Write the interval of a difference, with a sign on each end."""
    interval = interval_to_show(metric, test)
    if not interval:
        return MISSING
    low, high = interval
    return f"[{metric.number(low, '+')}, {metric.number(high, '+')}]"


def _test_cells(metric: Scale, test: Comparison) -> list[str]:
    """Give the three cells that show a test: the difference, its interval and the adjusted p."""
    return [_difference_text(metric, test), _interval_text(metric, test), f"{test['p_adjusted']:.4f}"]


def method_of(report: CompareReport, segments: int) -> str:
    """Say how the systems were tested, as in "paired bootstrap by document on 997 segments"."""
    by_document = " by document" if report.get("resampled") == "document" else ""
    return f"paired {report['test']}{by_document} on {segments} segments"


def _heading(metric: Scale, report: CompareReport) -> str:
    """Give a metric's heading, with its own n if it has scored fewer segments than the systems share."""
    size = next(test["segments"] for test in report["comparisons"] if test["metric"] == metric.name)
    return metric.heading if size == report["segments"] else with_size(metric.heading, size)


def comparison_tables(report: CompareReport) -> list[Table]:
    """Give the full form of a comparison: every test of each metric, and then the slices and the ranks."""
    tables = [_all_tests_table(report, metric) for metric in scales_of(report).values()]
    return tables + _slice_tables(report) + _rank_tables(report)


def _all_tests_table(report: CompareReport, metric: Scale) -> Table:
    """Give a row for each pair of systems that was tested on one metric."""
    tests = [test for test in report["comparisons"] if test["metric"] == metric.name]
    rows = []
    for test in tests:
        difference, interval, p_adjusted = _test_cells(metric, test)
        rows.append([test["a"], test["b"], difference, interval, f"{test['p']:.4f}", p_adjusted])
    title = f"{metric.heading}: {method_of(report, tests[0]['segments'])}"
    return Table(title, ["A", "B", "A − B", "95% interval", "p", "p (Holm)"], rows, [_READING_P])


def summary_tables(report: CompareReport) -> list[Table]:
    """Give the short form of a comparison.

    Two systems get their tests, several against a baseline get their differences, and a whole board only its ranks.
    """
    pairs = {(test["a"], test["b"]) for test in report["comparisons"]}
    tables = []
    if len(pairs) == 1:
        tables.append(_two_systems_table(report))
    elif pairs and not report["ranks"]:
        tables.append(_baseline_table(report))
    return tables + _slice_tables(report) + _rank_tables(report)


def _two_systems_table(report: CompareReport) -> Table:
    """Give a row for each metric, with the test of the report's only pair of systems."""
    scales = scales_of(report)
    rows = []
    for test in report["comparisons"]:
        metric = scales[test["metric"]]
        rows.append([_heading(metric, report), *_test_cells(metric, test)])
    first_test = report["comparisons"][0]
    title = f"{first_test['a']} − {first_test['b']}: {method_of(report, report['segments'])}"
    return Table(title, ["Metric", *_TEST_HEADINGS], rows, [_READING_P])


def _baseline_table(report: CompareReport) -> Table:
    """Give a row for each system, with its difference from the baseline on each metric. A significant one has a *."""
    scales = scales_of(report)
    differences: dict[str, dict[str, str]] = {}  # by system, then by metric
    for test in report["comparisons"]:
        text = _difference_text(scales[test["metric"]], test)
        if is_significant(test):
            text += " *"
        differences.setdefault(test["a"], {})[test["metric"]] = text
    rows = [[system, *(by_metric[name] for name in scales)] for system, by_metric in differences.items()]
    baseline = report["comparisons"][0]["b"]
    title = f"Against {baseline}: {method_of(report, report['segments'])}"
    header = ["System", *(_heading(metric, report) for metric in scales.values())]
    note = "* Unlikely to be chance: p (Holm) is under 0.05. --full prints every test."
    return Table(title, header, rows, [note])


def _slice_tables(report: CompareReport) -> list[Table]:
    """Give the table of the tests within each slice, in a list that is empty if there are none."""
    scales = scales_of(report)
    rows = []
    for test in report.get("slices", ()):
        metric = scales[test["metric"]]
        slice_name = f"{test['column']}: {test['value']}"
        systems = f"{test['a']} − {test['b']}"
        rows.append([slice_name, systems, metric.heading, str(test["segments"]), *_test_cells(metric, test)])
    if not rows:
        return []
    return [Table("Within each slice", ["Slice", "Systems", "Metric", "n", *_TEST_HEADINGS], rows)]


def _rank_tables(report: CompareReport) -> list[Table]:
    """Give the tables of the ranks and of the combined rank, if the report has those."""
    tables = []
    if report["ranks"]:
        tables.append(_ranks_table(report))
    if "combined" in report:
        tables.append(combined_table(report["combined"], scales_of(report)))
    return tables


def _ranks_table(report: CompareReport) -> Table:
    """Give each system's score and rank on every metric, in the order of the metric closest to human judgement."""
    metrics = list(scales_of(report).values())
    main_metric = max(metrics, key=lambda metric: metric.priority)
    ranks = {(rank["name"], rank["metric"]): rank for rank in report["ranks"]}
    main_ranks = [rank for rank in report["ranks"] if rank["metric"] == main_metric.name]
    rows = []
    for main_rank in main_ranks:
        system = main_rank["name"]
        row = [system, str(main_rank["cluster"])]
        for metric in metrics:
            rank = ranks[system, metric.name]
            row.append(f"{metric.number(rank['value'])} ({rank_text(rank)})")
        rows.append(row)
    title = f"Ranks by {main_metric.label}: {method_of(report, report['segments'])}"
    header = ["System", "Cluster", *(_heading(metric, report) for metric in metrics)]
    note = f"In brackets, the ranks that a system may have. {CLUSTERS} --full prints every test."
    return Table(title, header, rows, [note])


def verdict_on(explanation: Explanation, report: CompareReport) -> str:
    """Say whether one system beats the other, after the type of error that sets it furthest ahead, if any does."""
    metric = scales_of(report)[explanation["metric"]]
    better = explanation["a"]
    worse = explanation["b"]
    verb = "beats" if is_significant(explanation) else "cannot be told apart from"
    difference, interval, p_adjusted = _test_cells(metric, explanation)
    verdict = f"{better} {verb} {worse}: {difference} {metric.label} {interval}, adjusted p = {p_adjusted}."
    for cause in explanation["causes"]:  # the widest lead comes first
        better_has_fewer = cause["kind"] == "error" and cause["delta"] < 0
        if better_has_fewer and is_significant(cause):
            rate_of_better, rate_of_worse = cause["values"]
            rates = f"{worse} has them in {rate_of_worse:.1f}% of segments, and {better} in {rate_of_better:.1f}%."
            return f"{cause['label']} set them apart most: {rates}\n{verdict}"
    return verdict


def explanation_tables(explanation: Explanation, report: CompareReport) -> list[Table]:
    """Give the tables of where two systems differ: by error, domain and length, in segments, and in words."""
    scales = scales_of(report)
    tables = [
        _causes_table(explanation, scales, method_of(report, explanation["segments"])),
        _losses_table(explanation, scales[explanation["metric"]]),
        _words_table(explanation),
    ]
    return [table for table in tables if table.rows]


def _causes_table(explanation: Explanation, scales: Mapping[str, Scale], method: str) -> Table:
    """Give a row for each type of error, domain and band of lengths, with both systems' scores and their test."""
    rows = []
    for cause in explanation["causes"]:
        metric = scales[cause["metric"]]
        label = metric.label if cause["kind"] == "error" else f"{metric.label}, {cause['label']}"
        scores = [metric.number(value) for value in cause["values"]]
        rows.append([label, str(cause["segments"]), *scores, *_test_cells(metric, cause)])
    header = ["", "n", explanation["a"], explanation["b"], *_TEST_HEADINGS]
    return Table(f"Where the difference lies: {method}", header, rows)


def _losses_table(explanation: Explanation, metric: Scale) -> Table:
    """Give a row for each segment that costs a system most, with both translations and the loser's first error."""
    rows = []
    for loser, losses in explanation["losses"].items():
        for loss in losses:
            first_error = loss["errors"][0] if loss["errors"] else ""
            rows.append([loser, loss["id"], *_excerpts_where_they_differ(loss["translations"]), first_error])
    header = ["Loser", "Segment", explanation["a"], explanation["b"], "Error"]
    return Table(f"Segments that cost each the most {metric.label} overall", header, rows)


def _excerpts_where_they_differ(translations: Sequence[str]) -> list[str]:
    """Cut two translations short. If they begin alike for long, start each at the word in which they first differ."""
    lines = [" ".join(text.split()) for text in translations]
    shared_beginning = lines[0][: Prefix.similarity(*lines)]
    if len(shared_beginning) < _SHOWN_CHARACTERS // 2:
        return [shortened(line, _SHOWN_CHARACTERS) for line in lines]
    # A text without spaces starts at the very character that differs.
    start = shared_beginning.rindex(" ") + 1 if " " in shared_beginning else len(shared_beginning)
    return [shortened("…" + line[start:], _SHOWN_CHARACTERS) for line in lines]


def _words_table(explanation: Explanation) -> Table:
    """Give a row for each system, with the reference's words that it has in more segments than the other has."""
    words_of_a = []
    words_of_b = []
    for counts in explanation["words"]:
        if counts["only_a"] > counts["only_b"]:
            words_of_a.append(f"{counts['word']} {counts['only_a']}")
        elif counts["only_b"] > counts["only_a"]:
            words_of_b.append(f"{counts['word']} {counts['only_b']}")
    rows = []
    if words_of_a:
        rows.append([explanation["a"], ", ".join(words_of_a)])
    if words_of_b:
        rows.append([explanation["b"], ", ".join(words_of_b)])
    return Table("Words of the reference that only one has", ["System", "Words, and in how many segments"], rows)
