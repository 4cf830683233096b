"""Why one system beats another: by type of error, domain and length, and in which segments and words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from babelgap.errors import InputError
from babelgap.evaluation.contests import Contest
from babelgap.results import Cause, Explanation, Loss, WordCounts
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by, samples_of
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
    scored = [
        scale
        for scale in contest.scales
        if len(samples_of(scale, [own[scale] for own in contest.statistics.values()], None)[0].statistics)
    ]
    if not scored:
        raise InputError("There is nothing to explain: no metric has scored a segment for every system.")
    scale = main_scale(scored)
    sign = 1 if scale.higher_is_better else -1
    values = dict(zip(contest.statistics, _values(contest, scale), strict=True))
    order = sorted(values, key=lambda name: -sign * values[name])
    rivals = [name for name in order if name != baseline][: 1 if baseline else 2]
    both = contest.among([name for name in order if name in (baseline, *rivals)])
    main, (a, b) = both.among(list(both.statistics), [scale]), both.statistics
    errors = [
        _cause(both.among([a, b], [each]), "error", each.label.removesuffix(" %"))
        for each in scored
        if each.counts_errors
    ]
    causes = _adjusted(sorted(filter(None, errors), key=lambda cause: cause["delta"]))
    for kind, groups in (("domain", places_by("domain", both.segments)), ("length", _length_bands(both))):
        found = (_cause(main.within(places), kind, label) for label, places in groups.items() if len(groups) > 1)
        causes += _adjusted(list(filter(None, found)))
    losses = {loser: list(_losses(both, scale, loser, other)) for loser, other in ((b, a), (a, b))}
    return Explanation(**main.compare()["comparisons"][0], causes=causes, losses=losses, words=_words(both, a, b))


def _values(contest: Contest, scale: Scale) -> list[float]:
    return [sample.value for sample in samples_of(scale, [own[scale] for own in contest.statistics.values()], None)]


def _cause(contest: Contest, kind: str, label: str) -> Cause | None:
    found = contest.compare()["comparisons"]
    return Cause(**found[0], kind=kind, label=label, values=_values(contest, contest.scales[0])) if found else None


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


def _words(contest: Contest, a: str, b: str) -> list[WordCounts]:
    only, seen = (Counter[str](), Counter[str]()), Counter[str]()
    for segment, *outputs in zip(contest.segments, contest.outputs[a], contest.outputs[b], strict=True):
        seen.update(wanted := words(without_markup(" ".join(segment.references)).lower()))
        first, second = (set(words(each.text.lower())).intersection(wanted) for each in outputs)
        only[0].update(first - second)
        only[1].update(second - first)
    ranked = seen.most_common()
    shares = np.cumsum([count for _, count in ranked]) / max(1, seen.total())
    telling = [word for (word, count), share in zip(ranked, shares, strict=True) if share > _COMMON_WORDS or count < 20]
    lead = {word: (only[0][word] - only[1][word]) / (only[0][word] + only[1][word] + 1) ** 0.5 for word in telling}
    order = sorted((word for word in lead if lead[word]), key=lambda word: (-lead[word], word))
    chosen = [
        *(w for w in order[:_SHOWN_WORDS] if lead[w] > 0),
        *(w for w in order[::-1][:_SHOWN_WORDS] if lead[w] < 0),
    ]
    return [WordCounts(word=word, only_a=only[0][word], only_b=only[1][word]) for word in chosen]
