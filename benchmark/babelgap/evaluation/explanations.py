"""Why one system beats another: by type of error, domain and length, and in which segments and words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.arrays import Floats
from babelgap.errors import InputError
from babelgap.evaluation.matched_words import MatchedWords
from babelgap.evaluation.paired_systems import PairedSystems, only_pairs
from babelgap.results import Cause, Comparison, Explanation, Loss
from babelgap.stats.comparisons import shared_scores
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by
from babelgap.text.language.scripts import even_length

_SHOWN_LOSSES = 3  # segments, for each of the two systems
_LENGTH_BANDS = 3
_LEAST_IN_A_BAND = 10  # segments. A corpus that is too small for this is not split by length


@dataclass(frozen=True)
class PartScores:
    """All the systems on one type of error, or on one metric within a domain or a band of lengths."""

    kind: str  # error, domain or length
    label: str
    scores: Mapping[str, float]  # by system
    tests: Sequence[Comparison]


def main_scale(scales: Sequence[Scale]) -> Scale:
    """Choose the metric that is closest to human judgement."""
    return max(scales, key=lambda scale: scale.priority)


def explain(paired: PairedSystems, baseline: str | None = None, shown: Sequence[str] = ()) -> Explanation:
    """Explain the two best of the systems that are shown, or the baseline and the best of the others.

    Its tests are those of all the paired systems, so they are the ones that the ranks come from.
    """
    if not paired.scored_scales:
        raise InputError("There is nothing to explain: no metric has scored a segment for every system.")
    scale = main_scale(paired.scored_scales)
    better, worse = _systems_to_explain(paired, scale, baseline, shown)
    causes = _causes(paired, scale, baseline, better, worse)
    (comparison,) = only_pairs(paired.tests(scale, baseline), [(better, worse)])
    two_systems = paired.with_systems([better, worse])
    losses = {
        worse: list(_losses(two_systems, scale, loser=worse, other=better)),
        better: list(_losses(two_systems, scale, loser=better, other=worse)),
    }
    words = MatchedWords(two_systems).most_one_sided(better, worse)
    return Explanation(**comparison, causes=causes, losses=losses, words=words)


def _systems_to_explain(paired: PairedSystems, scale: Scale, baseline: str | None, shown: Sequence[str]) -> list[str]:
    """Choose the two best systems, or the baseline and the best of the others. The better of the two comes first."""
    scores = shared_scores(paired.statistics, scale)
    best_first = sorted(shown or scores, key=lambda name: scores[name], reverse=scale.higher_is_better)
    others = [name for name in best_first if name != baseline]
    chosen = [baseline, *others[:1]] if baseline else others[:2]
    return [name for name in best_first if name in chosen]


def _causes(paired: PairedSystems, scale: Scale, baseline: str | None, a: str, b: str) -> list[Cause]:
    """Compare two systems on each type of error, with a's widest lead first, and then in each domain and length."""

    def causes_in(parts: Iterator[PartScores]) -> Iterator[Cause]:
        for part in parts:
            for comparison in only_pairs(part.tests, [(a, b)]):
                yield Cause(**comparison, kind=part.kind, label=part.label, values=[part.scores[a], part.scores[b]])

    by_error = sorted(causes_in(_error_parts(paired, baseline)), key=lambda cause: cause["delta"])
    by_slice = causes_in(slice_parts(paired, scale, baseline))
    return [*by_error, *by_slice]


def _error_parts(paired: PairedSystems, baseline: str | None) -> Iterator[PartScores]:
    """Give the systems' rates and tests for each type of error that was counted."""
    for scale in paired.scored_scales:
        if scale.counts_errors:
            scores = shared_scores(paired.statistics, scale)
            yield PartScores("error", scale.label.removesuffix(" %"), scores, paired.tests(scale, baseline))


def slice_parts(paired: PairedSystems, scale: Scale, baseline: str | None = None) -> Iterator[PartScores]:
    """Give the systems' scores and tests on one metric, within each domain and then each band of lengths."""
    for kind, groups in slices_of(paired).items():
        for label, tests in paired.tests_within(groups, scale, baseline).items():
            if tests:
                scores = shared_scores(paired.with_segments(groups[label]).statistics, scale)
                yield PartScores(kind, label, scores, tests)


def slices_of(paired: PairedSystems) -> dict[str, Mapping[str, list[int]]]:
    """Give the places of each domain and of each band of lengths. One group alone would only repeat the whole."""
    groups_by_kind = {"domain": places_by("domain", paired.segments), "length": _length_bands(paired)}
    return {kind: groups for kind, groups in groups_by_kind.items() if len(groups) > 1}


def _length_bands(paired: PairedSystems) -> Mapping[str, list[int]]:
    """Split the segments into thirds by the length of the source. Give each third's places, by its range of lengths."""
    lengths = np.array([even_length(segment.source or segment.references[0]) for segment in paired.segments])
    if len(lengths) < _LENGTH_BANDS * _LEAST_IN_A_BAND:
        return {}
    limits = np.quantile(lengths, [band / _LENGTH_BANDS for band in range(1, _LENGTH_BANDS)])
    band_of_segment = np.searchsorted(limits, lengths)
    bands = {}
    for band in range(_LENGTH_BANDS):
        places = np.flatnonzero(band_of_segment == band)
        if len(places):
            bands[f"{lengths[places].min()}–{lengths[places].max()} characters"] = places.tolist()
    return bands


def costliest_segments(paired: PairedSystems, scale: Scale, loser: str, other: str) -> list[tuple[int, float]]:
    """Find the places where one system loses to another, worst first.

    With each place comes what the loser's overall score would gain if it had the other's translation there.
    """
    (gains,) = swap_gains(paired, scale, loser, [other])
    largest_first = np.argsort(-gains, kind="stable")
    return [(int(place), float(gains[place])) for place in largest_first if gains[place] > 0]


def swap_gains(paired: PairedSystems, scale: Scale, system: str, others: Sequence[str]) -> Floats:
    """Give, for each other system and each place, what a system's score would gain from the other's translation."""
    own = paired.statistics[system][scale]
    differences = np.stack([paired.statistics[other][scale] for other in others]) - own
    scored_for_both = ~np.isnan(differences[..., :1])
    totals = np.where(scored_for_both, own, 0).sum(axis=1, keepdims=True)
    gains = scale.score(totals + np.nan_to_num(differences)) - scale.score(totals)
    return gains if scale.higher_is_better else -gains


def _losses(paired: PairedSystems, scale: Scale, loser: str, other: str) -> Iterator[Loss]:
    """Describe the few segments that cost one system the most against another, with the errors that it made there."""
    error_statistics = {metric.name: rows for metric, rows in paired.statistics[loser].items() if metric.counts_errors}
    for place, cost in costliest_segments(paired, scale, loser, other)[:_SHOWN_LOSSES]:
        segment = paired.segments[place]
        yield Loss(
            id=segment.id,
            cost=cost,
            source=segment.source,
            reference=segment.references[0] if segment.references else None,
            translations=[paired.outputs[name][place].text for name in paired.statistics],
            errors=[name for name, rows in error_statistics.items() if rows[place, 0] > 0],
        )
