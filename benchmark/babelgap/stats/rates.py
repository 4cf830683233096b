"""Shares of a total, and the difference of two."""

import math
from collections.abc import Iterable

from babelgap.results import Difference, Rate
from babelgap.stats.bootstrap import proportion_interval


def rate(count: int, total: int) -> Rate:
    interval = proportion_interval(count, total)
    return Rate(
        count=count, total=total, rate=count / total if total else None, ci=list(interval) if interval else None
    )


def rates_apart(first: Rate, second: Rate) -> Difference:
    """For independent samples, with Newcombe's interval."""
    assert first["rate"] is not None and second["rate"] is not None and first["ci"] and second["ci"]
    value = first["rate"] - second["rate"]
    below = math.hypot(first["rate"] - first["ci"][0], second["ci"][1] - second["rate"])
    above = math.hypot(first["ci"][1] - first["rate"], second["rate"] - second["ci"][0])
    return Difference(value=value, ci=[value - below, value + above])


def pooled(rates: Iterable[Rate]) -> Rate:
    own = list(rates)
    return rate(sum(each["count"] for each in own), sum(each["total"] for each in own))
