"""A system held to its baseline: whether its drop is shown to be past the margin, or within it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from babelgap.evaluation.explanations import costliest_segments, main_scale
from babelgap.evaluation.gate.candidates import MOST_UNCHECKED, Candidate
from babelgap.evaluation.gate.limits import covers_untranslated
from babelgap.evaluation.gate.settings import MAIN_METRIC, GateSettings
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.results import Comparison, GateCheck
from babelgap.stats.bootstrap import widening
from babelgap.stats.comparisons import shared_scores
from babelgap.stats.gaps import MOST_CASES
from babelgap.stats.scales import Scale
from babelgap.stats.scores import documents_of, samples_of
from babelgap.stats.significance import ALPHA, least_p
from babelgap.verdicts import Decision, decide_by_interval

# Resampling cannot show a fault that no segment of the test set has. One that ruins a share q of the segments is
# missed by 3 / q of them once in twenty times. So a pass takes the 60 that would meet a fault in one segment of twenty,
# or fewer where the margin is wide enough for whatever fewer could miss.
_RULE_OF_THREE = 3
_ENOUGH_SEGMENTS = 60
_LEAST_FOR_A_TEST = 6  # with fewer, no p-value is under 0.05
_MOST_UNTRANSLATED_IN_A_BASELINE = 0.5
_SLIGHT_SHARE = 0.05
# People speak of COMET in points of 100. A wider margin than this was meant so, or was meant for chrF.
_WIDEST_MARGIN_OF_A_FRACTION = 0.1
# Whether a drop is within a margin is a one-sided question, as in any test of non-inferiority. Its 95% bound lies at
# this share of the way to the end of the two-sided interval.
_ONE_SIDED = NormalDist().inv_cdf(0.95) / NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Drop:
    """How much worse a system is than its baseline on one metric. A gain is negative."""

    scale: Scale
    value: float
    low: float
    high: float
    p: float
    least_p: float
    segments: int
    units: int  # the documents or segments that were resampled
    baseline_score: float
    is_slight: bool  # hardly a segment has changed, and none has gained an error or lost its translation

    @property
    def upper_bound(self) -> float:
        """Give the most that the drop can be, with 95% confidence."""
        return self.value + _ONE_SIDED * (self.high - self.value)


def margin_checks(
    candidate: Candidate, baseline: Candidate, paired: PairedSystems, gate: GateSettings
) -> Iterator[GateCheck]:
    """Make a check for each metric that has a margin. `paired` has both systems, on the segments that they share."""
    scales = {scale.name: scale for scale in paired.scales}
    for given, margin in gate.margin.items():
        if given != MAIN_METRIC:
            names = candidate.named_by(given)
        elif candidate.scales:
            names = [main_scale(list(candidate.scales.values())).name]
        else:
            names = ["The main metric"]
        for name in names:
            if name in scales:
                two_systems = paired.with_systems([candidate.name, baseline.name], [scales[name]])
                yield _margin_check(candidate, baseline, two_systems, margin, covers_untranslated(candidate, gate))
            else:
                yield candidate.check(name, "review", f"{name} cannot be compared with {baseline.name}'s.")


def _margin_check(
    candidate: Candidate, baseline: Candidate, two_systems: PairedSystems, margin: float, untranslated_covered: bool
) -> GateCheck:
    """Hold a system to its baseline on the one metric that the two are set against each other on."""
    (scale,) = two_systems.scales
    tests = two_systems.tests(scale)
    if not tests or not tests[0]["ci"]:
        return candidate.check(
            scale.name, "review", f"{scale.name} has too few segments to compare with {baseline.name}."
        )
    comparison = tests[0]
    drop = _drop_of(comparison, two_systems)
    change, low, high = (scale.number(figure, "+") for figure in (comparison["delta"], *tests[0]["ci"]))
    reason = (
        f"{scale.label} is {change} [{low}, {high}] against {baseline.name} on {drop.segments} segments. "
        f"The margin is {margin:g}."
    )
    losses = _named_losses(candidate, baseline, two_systems)

    decision = decide_drop(drop, margin)
    if decision == "fail":
        return candidate.check(scale.name, "fail", reason, losses)
    doubt = _too_little_compared(candidate, baseline, two_systems, untranslated_covered)
    doubt = doubt or _could_not_fail(drop, margin, two_systems, baseline.name)
    if doubt:
        return candidate.check(scale.name, "review", f"{reason} {doubt}", losses)
    if decision == "pass":
        if drop.high > margin > 0:
            reason += f" The drop is at most {scale.number(drop.upper_bound)}, with 95% confidence."
        return candidate.check(scale.name, "pass", reason)
    needed = segments_to_settle(drop, margin)
    if needed is None:
        reason += " The drop is so near the margin that no test set would settle it."
        return candidate.check(scale.name, "review", reason, losses)
    more = needed - drop.segments
    reason += f" That shows the drop neither past it nor within it. About {more:,} more segments would settle it."
    return candidate.check(scale.name, "review", reason, losses, more)


def _drop_of(comparison: Comparison, two_systems: PairedSystems) -> Drop:
    """Turn the test of a system against its baseline into a drop, which is positive if the system is worse."""
    (scale,) = two_systems.scales
    assert comparison["ci"]
    sign = -1 if scale.higher_is_better else 1
    low, high = sorted(sign * end for end in comparison["ci"])
    rows = [statistics[scale] for statistics in two_systems.statistics.values()]
    by_unit = samples_of(scale, rows, documents_of(two_systems.segments))
    return Drop(
        scale=scale,
        value=sign * comparison["delta"],
        low=low,
        high=high,
        p=comparison["p"],
        least_p=least_p(*by_unit),
        segments=comparison["segments"],
        units=len(by_unit[0].statistics),
        baseline_score=shared_scores(two_systems.statistics, scale)[comparison["b"]],
        is_slight=_is_slight(two_systems),
    )


def _is_slight(two_systems: PairedSystems) -> bool:
    """Tell whether hardly a translation has changed, on a metric of quality, and none has been lost."""
    (scale,) = two_systems.scales
    changed = [
        (new, old)
        for new, old in zip(*(two_systems.outputs[name] for name in two_systems.statistics), strict=True)
        if new.raw != old.raw
    ]
    lost = any(old.is_translation and not new.is_translation for new, old in changed)
    return scale.measures_quality and not lost and len(changed) <= _SLIGHT_SHARE * len(two_systems.segments)


def decide_drop(drop: Drop, margin: float) -> Decision:
    """Hold a drop to its margin.

    A margin of 0 cannot be shown to hold, so it passes whatever a test could have found significant and did not.
    """
    decision = decide_by_interval(drop.low, drop.upper_bound, margin)
    if decision == "fail":
        return "fail"
    if margin == 0 and drop.value > 0 and drop.p < ALPHA:
        return "fail"
    if drop.segments < _least_segments(drop, margin):
        return "review"
    if margin > 0:
        return decision
    # Too few changes cannot be significant, however bad each is. They pass only as a small part of a sound whole.
    could_have_failed = drop.value <= 0 or drop.least_p < ALPHA
    return "pass" if could_have_failed or drop.is_slight else "review"


def _least_segments(drop: Drop, margin: float) -> int:
    """Give the fewest segments that can earn a pass."""
    if margin == 0:
        return _LEAST_FOR_A_TEST
    most = drop.scale.bounds[1]
    # What a ruined segment costs, as nearly as is known of a scale that has no top.
    ruin = most if math.isfinite(most) else max(1.0, abs(drop.baseline_score))
    return max(_LEAST_FOR_A_TEST, min(_ENOUGH_SEGMENTS, math.ceil(_RULE_OF_THREE * ruin / margin)))


def segments_to_settle(drop: Drop, margin: float) -> int | None:
    """Estimate how many segments like these would decide the check. Give None if no test set is that large."""
    reach = drop.upper_bound - drop.value if drop.value <= margin else drop.value - drop.low
    distance = abs(drop.value - margin)
    if reach > 0 and distance == 0:
        return None
    needed = 0.0
    if reach > 0:
        # An interval narrows with the root of the size, and loses the widening that it had for being small.
        needed = drop.segments * (reach / widening(drop.units) / distance) ** 2
    if needed > MOST_CASES:
        return None
    # Where the estimate says that these should have been enough, they were too few to estimate from.
    if needed <= drop.segments and drop.segments >= _least_segments(drop, margin):
        needed = 2 * drop.segments
    return max(math.ceil(needed), _least_segments(drop, margin))


def _too_little_compared(
    candidate: Candidate, baseline: Candidate, two_systems: PairedSystems, untranslated_covered: bool
) -> str | None:
    """Say why the segments that were compared do not speak for the whole system, if they do not."""
    (scale,) = two_systems.scales
    shared = len(two_systems.segments)
    lacking = len(baseline.segments) - len(baseline.missing) - shared
    if lacking > 0:
        return f"{lacking} of the baseline's segments were not compared."
    unscored = np.isnan(two_systems.statistics[candidate.name][scale][:, 0])
    baseline_unscored = np.isnan(two_systems.statistics[baseline.name][scale][:, 0])
    newly_unscored = unscored & ~baseline_unscored
    if scale.measures_quality and newly_unscored.any():
        return f"{newly_unscored.sum()} segments have no score."
    is_untranslated = np.array([not output.is_translation for output in two_systems.outputs[candidate.name]])
    baseline_untranslated = np.array([not output.is_translation for output in two_systems.outputs[baseline.name]])
    # A segment that has a translation and no score, on both sides, has nothing for this metric to look at.
    unchecked = baseline_unscored & ~unscored & baseline_untranslated
    if not untranslated_covered:
        unchecked |= unscored & is_untranslated
    total = len(candidate.segments) - len(candidate.missing)
    not_compared = int(unchecked.sum()) + total - shared
    if not_compared > MOST_UNCHECKED * total:
        return f"Over a tenth of the segments could not be compared: {not_compared}."
    return None


def _could_not_fail(drop: Drop, margin: float, two_systems: PairedSystems, baseline: str) -> str | None:
    """Say why no system at all could have failed against this baseline, if none could."""
    least, most = drop.scale.bounds
    room = drop.baseline_score - least if drop.scale.higher_is_better else most - drop.baseline_score
    if room <= margin:
        return f"The baseline scores {drop.scale.number(drop.baseline_score)}, so no drop could be past the margin."
    if margin > _WIDEST_MARGIN_OF_A_FRACTION and _is_fraction(two_systems, baseline):
        return (
            f"{drop.scale.label} is a fraction, so that margin allows a drop of {100 * margin:g} points in 100. "
            f"For {margin:g} in 100, give {drop.scale.name}={margin / 100:g}."
        )
    untranslated = sum(not output.is_translation for output in two_systems.outputs[baseline])
    if drop.scale.measures_quality and untranslated > _MOST_UNTRANSLATED_IN_A_BASELINE * len(two_systems.segments):
        return f"The baseline is no standard: {untranslated} of its segments are untranslated."
    return None


def _is_fraction(two_systems: PairedSystems, baseline: str) -> bool:
    """Tell whether a metric is a share of 1, as COMET and WER are. Of a mean, only its segments' scores show that."""
    (scale,) = two_systems.scales
    if scale.formula != "mean":
        return scale.formula == "error_rate"
    scores = scale.score(two_systems.statistics[baseline][scale])
    is_within_one = round(float(np.nanmax(np.abs(scores))), 3) <= 1  # a cosine may be a rounding error over 1
    return scale.higher_is_better and is_within_one and float(np.nanmean(scores)) > 0


def _named_losses(candidate: Candidate, baseline: Candidate, two_systems: PairedSystems) -> Iterator[tuple[int, str]]:
    """Give the candidate's segments that cost it the most against the baseline, each with its fault."""
    (scale,) = two_systems.scales
    place_of = {segment.id: place for place, segment in enumerate(candidate.segments)}
    for shared_place, cost in costliest_segments(two_systems, scale, candidate.name, baseline.name):
        place = place_of[two_systems.outputs[candidate.name][shared_place].id]
        yield place, f"It costs {cost:.2g} {scale.label}. {candidate.reason_at(place, scale)}".strip()
