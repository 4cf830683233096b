"""Why one system beats another: by type of error, domain and length, and in which segments and words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.errors import InputError
from babelgap.evaluation.contests import Contest, only_pairs
from babelgap.results import Cause, Comparison, Explanation, Loss, WordCounts
from babelgap.stats.comparisons import shared_scores
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by
from babelgap.text.language.scripts import even_length
from babelgap.text.markup.pieces import without_markup
from babelgap.text.words import words

_SHOWN_LOSSES, _SHOWN_WORDS = 3, 6
_LEAST_IN_A_BAND = 10
_COMMON_WORDS = 0.3  # the commonest words, up to this share of the text, tell nothing of their own


def main_scale(scales: Sequence[Scale]) -> Scale:
    """The one closest to human judgement."""
    return max(scales, key=lambda scale: scale.priority)


def explain(contest: Contest, baseline: str | None = None, shown: Sequence[str] = ()) -> Explanation:
    """Explain the two best of the systems that are shown, or the baseline and the best of the others.

    Its tests are those of the whole contest, so they are the ones that its ranks come from.
    """
    if not contest.scored_scales:
        raise InputError("There is nothing to explain: no metric has scored a segment for every system.")
    scale = main_scale(contest.scored_scales)
    scores = shared_scores(contest.statistics, scale)
    best_first = sorted(shown or scores, key=scores.__getitem__, reverse=scale.higher_is_better)
    rivals = [name for name in best_first if name != baseline][: 1 if baseline else 2]
    a, b = (name for name in best_first if name in (baseline, *rivals))
    causes = [
        Cause(**row, kind=part.kind, label=part.label, values=[part.scores[a], part.scores[b]])
        for part in (*error_parts(contest, baseline), *slice_parts(contest, scale, baseline))
        for row in only_pairs(part.tests, [(a, b)])
    ]
    errors = sorted((cause for cause in causes if cause["kind"] == "error"), key=lambda cause: cause["delta"])
    slices = [cause for cause in causes if cause["kind"] != "error"]
    (comparison,) = only_pairs(contest.tests(scale, baseline), [(a, b)])
    both = contest.among([a, b])
    return Explanation(
        **comparison,
        causes=[*errors, *slices],
        losses={loser: list(_losses(both, scale, loser, other)) for loser, other in ((b, a), (a, b))},
        words=MatchedWords(both).telling(a, b),
    )


@dataclass(frozen=True)
class Part:
    """All the systems on one type of error, or on one metric within a domain or a band of lengths."""

    kind: str  # error, domain or length
    label: str
    scores: Mapping[str, float]
    tests: Sequence[Comparison]


def error_parts(contest: Contest, baseline: str | None = None) -> Iterator[Part]:
    for scale in contest.scored_scales:
        if scale.counts_errors:
            scores = shared_scores(contest.statistics, scale)
            yield Part("error", scale.label.removesuffix(" %"), scores, contest.tests(scale, baseline))


def slice_parts(contest: Contest, scale: Scale, baseline: str | None = None) -> Iterator[Part]:
    for kind, groups in (("domain", places_by("domain", contest.segments)), ("length", _length_bands(contest))):
        if len(groups) < 2:
            continue
        for label, tests in contest.tests_within(groups, scale, baseline).items():
            if tests:
                yield Part(kind, label, shared_scores(contest.within(groups[label]).statistics, scale), tests)


def _length_bands(contest: Contest) -> Mapping[str, list[int]]:
    """Thirds, by the length of the source."""
    lengths = np.array([even_length(each.source or each.references[0]) for each in contest.segments])
    if len(lengths) < 3 * _LEAST_IN_A_BAND:
        return {}
    bands = np.searchsorted(np.quantile(lengths, [1 / 3, 2 / 3]), lengths)
    found = (np.flatnonzero(bands == band) for band in range(3))
    return {f"{lengths[own].min()}–{lengths[own].max()} characters": own.tolist() for own in found if len(own)}


def costliest_segments(contest: Contest, scale: Scale, loser: str, other: str) -> list[tuple[int, float]]:
    """The places where one system loses to another, worst first, with what its score would gain by the other's text."""
    own = contest.statistics[loser][scale]
    better = contest.statistics[other][scale]
    scored = ~np.isnan(own[:, 0] + better[:, 0])
    totals = own[scored].sum(axis=0)
    gains = scale.score(totals + np.nan_to_num(better - own)) - scale.score(totals)
    if not scale.higher_is_better:
        gains = -gains
    return [(int(place), float(gains[place])) for place in np.argsort(-gains, kind="stable") if gains[place] > 0]


def _losses(contest: Contest, scale: Scale, loser: str, other: str) -> Iterator[Loss]:
    for place, cost in costliest_segments(contest, scale, loser, other)[:_SHOWN_LOSSES]:
        segment, statistics = contest.segments[place], contest.statistics[loser]
        yield Loss(
            id=segment.id,
            cost=cost,
            source=segment.source,
            reference=next(iter(segment.references), None),
            translations=[contest.outputs[name][place].text for name in contest.statistics],
            errors=[each.name for each, rows in statistics.items() if each.counts_errors and rows[place, 0] > 0],
        )


class MatchedWords:
    """The words of each reference that each system has."""

    def __init__(self, contest: Contest) -> None:
        wanted = [words(without_markup(" ".join(segment.references)).lower()) for segment in contest.segments]
        ranked = Counter(word for own in wanted for word in own).most_common()
        shares = np.cumsum([count for _, count in ranked]) / max(1, sum(map(len, wanted)))
        rare = {
            word for (word, count), share in zip(ranked, shares, strict=True) if share > _COMMON_WORDS or count < 20
        }
        wanted_sets = [rare.intersection(own) for own in wanted]
        self._words, self._word_at = np.unique(
            np.array([word for own in wanted_sets for word in own], object), return_inverse=True
        )
        self._found = {
            name: np.array(
                [
                    word in given
                    for own, output in zip(wanted_sets, contest.outputs[name], strict=True)
                    for given in [set(words(output.text.lower()) if own else ())]
                    for word in own
                ],
                bool,
            )
            for name in contest.statistics
        }

    def telling(self, a: str, b: str) -> list[WordCounts]:
        only_a, only_b = (
            np.bincount(self._word_at[self._found[x] & ~self._found[y]], minlength=len(self._words))
            for x, y in ((a, b), (b, a))
        )
        lead = (only_a - only_b) / np.sqrt(only_a + only_b + 1)
        order = np.argsort(-lead, kind="stable")
        chosen = [
            *(n for n in order[:_SHOWN_WORDS] if lead[n] > 0),
            *(n for n in order[::-1][:_SHOWN_WORDS] if lead[n] < 0),
        ]
        return [WordCounts(word=str(self._words[n]), only_a=int(only_a[n]), only_b=int(only_b[n])) for n in chosen]
