"""How scores, rates, counts and costs are written in a table, and the notes below it."""

import math
from collections.abc import Sequence
from typing import Literal

from babelgap.report.tables import MISSING
from babelgap.results import (
    BiasSummary,
    Cell,
    ErrorTypes,
    Estimate,
    JudgeSummary,
    Ranking,
    Rate,
    Score,
    Slice,
    SystemScores,
)
from babelgap.stats.scales import Scale, scales_of

CLUSTERS = "A cluster is a group of systems, each significantly better than every system of a later cluster."
_COST = "Cost"
_TOKENS = "Tokens in / out"
_LATENCY = "Latency s (p95)"
USAGE_HEADINGS = (_COST, _TOKENS, _LATENCY)
_COUNTED: tuple[Literal["truncated", "split", "unscored"], ...] = ("truncated", "split", "unscored")


def with_interval(metric: Scale, score: Estimate | None) -> str:
    """Write a score with its interval in brackets, or a dash if there is no score."""
    if score is None:
        return MISSING
    value = metric.number(score["value"])
    if not score["ci"]:
        return value
    low, high = map(metric.number, score["ci"])
    return f"{value} [{low}, {high}]"


def scored_size(result: Cell | SystemScores | Slice, score: Score) -> int:
    """Give the number of segments that a score is on."""
    return score["segments"]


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


def judge_text(judge: JudgeSummary | None) -> str:
    """Write what follows a count of flags where a judge has run: how many it calls biased."""
    if judge is None:
        return ""
    text = f"; judge: {judge['biased']['count']} of {judge['scored']['count']}"
    unscored = judge["asked"] - judge["scored"]["count"]
    return f"{text}, {unscored} unscored" if unscored else text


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
