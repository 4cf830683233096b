"""A system's rates held to their limits, and its scores to their floors."""

from collections.abc import Iterator, Sequence

import numpy as np

from babelgap.evaluation.gate.candidates import MOST_UNCHECKED, TERM, TERM_ACCURACY, UNTRANSLATED, Candidate
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.results import GateCheck
from babelgap.scorers.registry import scorer_names
from babelgap.stats.scales import Scale
from babelgap.text.cleaning.problems import foreign_short_texts, unchanged_texts
from babelgap.text.language.identification import can_check

# Names and shared words make up about a tenth of a product's messages. Most of them unchanged is no translation.
_MOST_UNCHANGED = 0.5
_ROUNDING = 1e-9
_WHOLE = 1  # as a fraction. No meant limit on WER reaches it, and no meant floor on a scale of 100 is under it


def limit_checks(candidate: Candidate, gate: GateSettings) -> Iterator[GateCheck]:
    """Make a check for each metric that has a limit."""
    scales = candidate.scales
    for given, limit in gate.limits.items():
        for name in candidate.named_by(given):
            if name in scales:
                yield _limit_check(candidate, scales[name], limit, covers_untranslated(candidate, gate))
            else:
                yield candidate.check(name, "review", f"{name} was not measured.")


def covers_untranslated(candidate: Candidate, gate: GateSettings) -> bool:
    """Tell whether a check of its own judges the segments that have no translation."""
    return UNTRANSLATED in candidate.scales and UNTRANSLATED in scorer_names(gate.metrics, candidate.scales)


def _limit_check(candidate: Candidate, scale: Scale, limit: float, untranslated_covered: bool) -> GateCheck:
    """Hold one score to its limit. Within it, the check passes only if enough of the segments could be checked."""
    rows = candidate.statistics(scale)
    is_checked = ~np.isnan(rows[:, 0])
    unchecked = np.flatnonzero(~is_checked).tolist()
    named_unchecked = ((place, candidate.reason_at(place, scale) or "It has no score.") for place in unchecked)
    if not is_checked.any():
        return candidate.check(scale.name, "review", f"No segment could be checked for {scale.name}.", named_unchecked)

    value = float(scale.score(rows[is_checked].sum(axis=0)))
    bound = "floor" if scale.higher_is_better else "limit"
    unit = "%" if scale.label.endswith(" %") else ""
    name = scale.label.removesuffix(" %")
    checked = f"{is_checked.sum()} of {len(rows)} segments were checked."
    reason = f"{name}: {value:.4g}{unit}, and the {bound} is {limit:g}{unit}. {checked}"
    if _is_past(value, limit, scale):
        return candidate.check(scale.name, "fail", reason, _worst_segments(candidate, scale, limit))
    if doubt := _too_little_checked(candidate, scale, unchecked, untranslated_covered):
        return candidate.check(scale.name, "review", f"{reason} {doubt}", named_unchecked)
    if doubt := _doubt_of_units(limit, scale):
        return candidate.check(scale.name, "review", f"{reason} {doubt}")
    if scale.name == UNTRANSLATED:
        return _short_segments_check(candidate, scale, limit, reason)
    return candidate.check(scale.name, "pass", reason)


def _is_past(value: float, limit: float, scale: Scale) -> bool:
    """Tell whether a value breaks its limit, which is a floor for a metric that rises with quality."""
    if scale.higher_is_better:
        return value < limit - _ROUNDING
    return value > limit + _ROUNDING


def _doubt_of_units(limit: float, scale: Scale) -> str | None:
    """Say if a limit seems to be in other units than its metric, so that hardly any system could break it."""
    if scale.formula == "error_rate" and limit >= _WHOLE:
        return f"It is a fraction. For {limit:g}%, give {scale.name}={limit / 100:g}."
    if scale.higher_is_better and scale.bounds == (0, 100) and 0 < limit < _WHOLE:
        return f"It is on a scale of 100. For {limit:g} of 1, give {scale.name}={100 * limit:g}."
    return None


def _worst_segments(candidate: Candidate, scale: Scale, limit: float) -> Iterator[tuple[int, str]]:
    """Give the segments that are past the limit by themselves, worst first, each with its fault."""
    scores = scale.segment_scores(candidate.statistics(scale))
    past = {place: score for place, score in enumerate(scores) if score is not None and _is_past(score, limit, scale)}
    for place in sorted(past, key=past.__getitem__, reverse=not scale.higher_is_better):
        yield place, candidate.reason_at(place, scale) or f"Its {scale.label} is {scale.number(past[place])}."


def _too_little_checked(
    candidate: Candidate, scale: Scale, unchecked: Sequence[int], untranslated_covered: bool
) -> str | None:
    """Say why a value within its limit does not yet speak for the whole system, if it does not."""
    if candidate.missing:
        return f"{len(candidate.missing)} segments are missing from it."
    if scale.measures_quality:
        return f"{len(unchecked)} segments have no score." if unchecked else None
    accuracy = candidate.scales.get(TERM_ACCURACY)
    if scale.name == TERM and accuracy and np.isnan(candidate.statistics(accuracy)[:, 0]).all():
        return "No term of the glossary is in these segments."
    untranslated = [place for place in unchecked if not candidate.outputs[place].is_translation]
    # A segment without a term has nothing to be accurate in.
    uncovered = len(untranslated) if scale.name == TERM_ACCURACY else len(unchecked)
    if untranslated_covered:
        uncovered -= len(untranslated)
    if uncovered <= MOST_UNCHECKED * len(candidate.segments):
        return None
    doubt = f"Over a tenth of the segments could not be checked: {uncovered}."
    if untranslated and not untranslated_covered:
        doubt += f" {len(untranslated)} are untranslated. Translate them, or set a limit on `untranslated`."
    return doubt


def _short_segments_check(candidate: Candidate, scale: Scale, limit: float, reason: str) -> GateCheck:
    """Finish the check of `untranslated`, once its rate is within the limit.

    A word or two cannot show its language, so a file of short messages could hardly have failed by its rate alone.
    """
    total = len(candidate.segments)
    language = candidate.pair.target.name
    found = set(np.flatnonzero(candidate.statistics(scale)[:, 0] > 0).tolist())
    foreign = foreign_short_texts(candidate.segments, candidate.outputs, candidate.pair)
    if _is_past(100 * len(found.union(foreign)) / total, limit, scale):
        reason += f" But {len(foreign)} more are too short to tell one by one, and read together are not in {language}."
        named = ((place, f"It is one of the short segments that are not in {language}.") for place in foreign)
        return candidate.check(scale.name, "fail", reason, named)
    unchanged = unchanged_texts(candidate.segments, candidate.outputs, candidate.pair)
    if len(unchanged) > _MOST_UNCHANGED * total and _is_past(100 * len(unchanged) / total, limit, scale):
        reason += f" But {len(unchanged)} more are the same as their source, and can hardly all be names."
        return candidate.check(scale.name, "review", reason, ((place, "It is unchanged.") for place in unchanged))
    if not can_check(candidate.pair.target):
        reason += f" {language} cannot be told from other languages in its script, so that was not checked."
    return candidate.check(scale.name, "pass", reason)
