"""The shares of translations that a bias detector flags."""

from collections.abc import Sequence

from babelgap.findings import CATEGORIES
from babelgap.results import BiasCheck, Rate
from babelgap.stats.rates import Origin, clustered_rate


def flag_rates(checks: Sequence[tuple[Origin, BiasCheck]], seed: int) -> dict[str, Rate]:
    """Give the rate of flags of `any` category and of each. A rate counts the rows in which it could be detected."""
    checked = [(origin, check) for origin, check in checks if check["checked"]]
    rates = {"any": clustered_rate([(origin, bool(check["flagged"])) for origin, check in checked], seed)}
    for category in CATEGORIES:
        measured = [(origin, check) for origin, check in checked if category not in check.get("unmeasured", ())]
        flags = [(origin, bool(check["flagged"]) and category in check["categories"]) for origin, check in measured]
        rates[category] = clustered_rate(flags, seed)
    return rates
