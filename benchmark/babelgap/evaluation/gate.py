"""The gate on translations: no clear drop against a baseline, and no rate past its limit."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from pydantic import Field, NonNegativeFloat, field_validator

from babelgap.errors import InputError
from babelgap.evaluation.contests import Contest
from babelgap.evaluation.explanations import main_scale
from babelgap.files.settings import Settings
from babelgap.results import Gate, GateCheck
from babelgap.scorers.registry import scorer_names
from babelgap.stats.scales import scales_of
from babelgap.stats.significance import ALPHA

_BIAS, _MAIN = "bias", ""
_ORDER = ("fail", "unscored", "pass")


class GateSettings(Settings):
    baseline: str | None = None
    margin: dict[str, NonNegativeFloat] = Field(default_factory=dict)  # by metric
    limits: dict[str, float] = Field(default_factory=dict)

    @field_validator("margin", mode="before")
    @classmethod
    def _one_is_for_the_main_metric(cls, margin: Any) -> Any:
        return margin if isinstance(margin, Mapping) else {_MAIN: margin}

    @property
    def metrics(self) -> list[str]:
        return [name for name in (*self.margin, *self.limits) if name != _MAIN]

    def check(self) -> None:
        if self.margin and not self.baseline:
            raise InputError("a margin needs a baseline to hold the systems to. Name one.")
        if not self.margin and not self.limits:
            raise InputError("a gate needs a `margin` or `limits`. A margin of 0 fails any significant drop.")


def decided(checks: Iterable[GateCheck]) -> Gate:
    found = sorted(checks, key=lambda check: _ORDER.index(check["decision"]))
    return Gate(decision=found[0]["decision"] if found else "unscored", checks=found)


def limit_checks(
    system: str, scope: str, summary: Mapping[str, Any], limits: Mapping[str, float]
) -> Iterator[GateCheck]:
    """For a metric that rises with quality, the limit is a floor."""
    scales, missing = scales_of(summary), summary["problems"].get("missing") or 0
    for name, limit in ((name, limit) for given, limit in limits.items() for name in scorer_names([given], scales)):
        scale, score = scales.get(name), summary["scores"].get(name)
        if name == _BIAS and (flags := (summary.get(_BIAS) or {}).get("flagged")) and flags["total"]:
            label, value, floor, lacking = (
                "Bias flags %",
                100 * flags["rate"],
                False,
                summary["segments"] - flags["total"],
            )
            # A name or a number is its own translation, and is not checked.
            lacking = (
                max(0, lacking - (summary["problems"].get("copied") or 0)) if flags["total"] > lacking else lacking
            )
        elif scale and score:
            label, value, floor = scale.label, score["value"], scale.higher_is_better
            lacking = score.get("unscored", 0) * (scale.priority >= 0)  # most segments have no term
        else:
            if name in limits or name in scales:  # a group may name a type that this corpus cannot have
                yield GateCheck(
                    system=system, scope=scope, metric=name, decision="unscored", reason=f"{name} was not measured."
                )
            continue
        reason = f"{label} is {value:.4g}, and may be at {'least' if floor else 'most'} {limit:g}."
        yield _check(system, scope, name, value < limit if floor else value > limit, reason, lacking + missing)


def margin_checks(
    contest: Contest, system: str, baseline: str, scope: str, margins: Mapping[str, float], lacking: int
) -> Iterator[GateCheck]:
    """It fails where the whole interval of a drop is past the margin. Only the baseline has `lacking` segments."""
    scales = {scale.name: scale for scale in contest.scales}
    for given, margin in margins.items():
        for name in (
            scorer_names([given], scales) if given else [main_scale(contest.scales).name if scales else "a metric"]
        ):
            both = contest.among([system, baseline], [scales[name]]) if name in scales else None
            found = both.compare(baseline)["comparisons"] if both else []
            if not both or not found or not found[0]["ci"]:
                reason = f"{name} has too few segments to compare with {baseline}."
                yield GateCheck(system=system, scope=scope, metric=name, decision="unscored", reason=reason)
                continue
            scale, row, (low, high) = scales[name], found[0], found[0]["ci"]
            own, wanted = (np.isnan(each[scale][:, 0]) for each in both.statistics.values())
            dropped = (high < -margin if scale.higher_is_better else low > margin) and row["p"] < ALPHA
            change = f"{scale.number(row['delta'], '+')} [{scale.number(low, '+')}, {scale.number(high, '+')}]"
            reason = (
                f"{scale.label} is {change} against {baseline} on {row['segments']} segments. The margin is {margin:g}."
            )
            yield _check(system, scope, name, dropped, reason, lacking + int((own & ~wanted).sum()))


def _check(system: str, scope: str, metric: str, failed: bool, reason: str, lacking: int) -> GateCheck:
    decision = "fail" if failed else "unscored" if lacking else "pass"
    reason += f" {lacking} segments have no score." * bool(lacking)
    return GateCheck(system=system, scope=scope, metric=metric, decision=decision, reason=reason)
