"""Why one system beats another: by type of error, domain and length, and in which segments and words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from babelgap.errors import InputError
from babelgap.evaluation.contests import Contest
from babelgap.results import Cause, Comparison, Explanation, Loss, WordCounts
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by, samples_of, scored_rows
from babelgap.stats.significance import holm
from babelgap.text.markup import without_markup
from babelgap.text.scripts import even_length
from babelgap.text.words import words

_SHOWN_LOSSES, _SHOWN_WORDS = 3, 6
_LEAST_IN_A_BAND = 10
_COMMON_WORDS = 0.3  # the commonest words, up to this share of the text, tell nothing of their own


def main_scale(scales: Sequence[Scale]) -> Scale:
    """The one closest to human judgement."""
    return max(scales, key=lambda scale: scale.priority)


def explain(contest: Contest, baseline: str | None = None) -> Explanation:
    """Of the two best systems, or of the baseline and the best of the others."""
    if not (scales := _scored(contest)):
        raise InputError("There is nothing to explain: no metric has scored a segment for every system.")
    scale = main_scale(scales)
    order = _best_first(contest, scale)
    rivals = [name for name in order if name != baseline][: 1 if baseline else 2]
    both = contest.among([name for name in order if name in (baseline, *rivals)], scales)
    (found,), (a, b) = explain_all(both, words=True), both.statistics
    return found | {"losses": {loser: list(_losses(both, scale, loser, other)) for loser, other in ((b, a), (a, b))}}


def explain_all(contest: Contest, words: bool) -> list[Explanation]:
    """Of every pair, on one set of resamples, and without their worst segments."""
    if not (scales := _scored(contest)):
        return []
    scale = main_scale(scales)
    order = _best_first(contest, scale)
    main = contest.among(order, [scale])
    kinds = [
        [
            _causes(contest.among(order, [each]), "error", each.label.removesuffix(" %"))
            for each in scales
            if each.counts_errors
        ],
        *(
            [_causes(main.within(places), kind, label) for label, places in groups.items() if len(groups) > 1]
            for kind, groups in (("domain", places_by("domain", main.segments)), ("length", _length_bands(main)))
        ),
    ]
    matched, found = _Matches(main) if words else None, []
    for row in main.compare()["comparisons"]:
        pair = row["a"], row["b"]
        errors, *others = ([each[pair] for each in kind if pair in each] for kind in kinds)
        causes = [each for kind in (sorted(errors, key=lambda e: e["delta"]), *others) for each in _adjusted(kind)]
        own: Comparison = row | {"p_adjusted": row["p"]}
        found.append(Explanation(**own, causes=causes, losses={}, words=matched.telling(*pair) if matched else []))
    return found


def _scored(contest: Contest) -> list[Scale]:
    return [
        scale for scale in contest.scales if len(scored_rows(*(own[scale] for own in contest.statistics.values()))[0])
    ]


def _best_first(contest: Contest, scale: Scale) -> list[str]:
    values = _values(contest, scale)
    return sorted(values, key=lambda name: -values[name] if scale.higher_is_better else values[name])


def _values(contest: Contest, scale: Scale) -> dict[str, float]:
    samples = samples_of(scale, [own[scale] for own in contest.statistics.values()], None)
    return {name: sample.value for name, sample in zip(contest.statistics, samples, strict=True)}


def _causes(contest: Contest, kind: str, label: str) -> dict[tuple[str, str], Cause]:
    found = contest.compare()["comparisons"]
    values = _values(contest, contest.scales[0]) if found else {}
    return {
        (row["a"], row["b"]): Cause(**row, kind=kind, label=label, values=[values[row["a"]], values[row["b"]]])
        for row in found
    }


def _adjusted(causes: list[Cause]) -> list[Cause]:
    return [cause | {"p_adjusted": p} for cause, p in zip(causes, holm([each["p"] for each in causes]), strict=True)]


def _length_bands(contest: Contest) -> Mapping[str, list[int]]:
    """Thirds, by the length of the source."""
    lengths = np.array([even_length(each.source or each.references[0]) for each in contest.segments])
    if len(lengths) < 3 * _LEAST_IN_A_BAND:
        return {}
    bands = np.searchsorted(np.quantile(lengths, [1 / 3, 2 / 3]), lengths)
    found = (np.flatnonzero(bands == band) for band in range(3))
    return {f"{lengths[own].min()}–{lengths[own].max()} characters": own.tolist() for own in found if len(own)}


def _losses(contest: Contest, scale: Scale, loser: str, other: str) -> Iterator[Loss]:
    own, better = (contest.statistics[name][scale] for name in (loser, other))
    scored = ~np.isnan(own[:, 0] + better[:, 0])
    totals = own[scored].sum(axis=0)
    gains = scale.score(totals + np.nan_to_num(better - own)) - scale.score(totals)
    gains *= 1 if scale.higher_is_better else -1
    for place in (int(n) for n in np.argsort(-gains, kind="stable")[:_SHOWN_LOSSES] if gains[n] > 0):
        segment, statistics = contest.segments[place], contest.statistics[loser]
        yield Loss(
            id=segment.id,
            cost=float(gains[place]),
            source=segment.source,
            reference=next(iter(segment.references), None),
            translations=[contest.outputs[name][place].text for name in contest.statistics],
            errors=[each.name for each, rows in statistics.items() if each.counts_errors and rows[place, 0] > 0],
        )


class _Matches:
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
