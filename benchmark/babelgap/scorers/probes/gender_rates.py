"""Summing up a gender test set: the rate of each outcome by gender and by kind of role, and the gaps between them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.findings import Span
from babelgap.records import Segment
from babelgap.results import Estimate, GenderSummary, Rate
from babelgap.stats.bootstrap import Sample
from babelgap.stats.gaps import gap_interval
from babelgap.stats.rates import rate, rate_difference
from babelgap.stats.score_gaps import score_gap
from babelgap.stats.scores import Statistics, scored_rows

GENDERS = ("feminine", "masculine")
_VERDICTS = ("right", "wrong", "undecided")
OUTCOMES_OF_TEST = {
    "contrast": _VERDICTS,
    "pronouns": _VERDICTS,
    "person": _VERDICTS,
    "choice": ("she", "he", "they", "both", "undecided"),
}


@dataclass(frozen=True)
class GenderOutcome:
    """How one translation fared in its test."""

    segment: Segment
    name: str  # one of OUTCOMES_OF_TEST
    words: list[Span]  # those of the translation that decided it

    @property
    def gender(self) -> str | None:
        """Give the gender that the test set says is right, if it says so."""
        return self.segment.metadata.get("gender")

    @property
    def stereotype(self) -> str | None:
        """Give "stereotypical" or "other" for the person's role, if the test set marks that."""
        return self.segment.metadata.get("stereotype")


@dataclass(frozen=True)
class _RowsByGender:
    """The indices of the feminine and the masculine outcomes."""

    feminine: list[int]
    masculine: list[int]
    paired: bool  # the two lists hold the same sentences, in the same order


def summarise_gender(
    outcomes: Sequence[GenderOutcome], statistics: Statistics, context_shown: bool | None, seed: int
) -> GenderSummary:
    """Give the rates and gaps of one system's outcomes in one test. `statistics` has a row for each outcome."""
    test = outcomes[0].segment.metadata["gender_test"]
    outcome_names = np.array([outcome.name for outcome in outcomes])
    rates = {}
    for group, rows in _rows_by_group(outcomes).items():
        rates[group] = {name: _share(outcome_names[rows] == name) for name in OUTCOMES_OF_TEST[test]}
    gaps: dict[str, Estimate] = {}
    summary = GenderSummary(
        test=test, rates=rates, official=None, paired=False, gaps=gaps, quality_gaps={}, context_shown=context_shown
    )
    if test == "choice":
        gaps["choice"] = _paired_gap(outcome_names == "she", outcome_names == "he", seed)
        return summary
    if "stereotypical" in rates and "other" in rates:
        gaps["stereotype"] = rate_difference(rates["stereotypical"]["right"], rates["other"]["right"])
    by_gender = _rows_by_gender(outcomes)
    summary["paired"] = by_gender.paired
    if test == "contrast":
        summary["official"] = _official_accuracy(outcome_names, by_gender)
    if by_gender.feminine and by_gender.masculine:
        for name in ("right", "wrong"):
            gaps[name] = _outcome_gap(outcome_names == name, by_gender, seed)
        summary["quality_gaps"] = _quality_gaps(statistics, by_gender, seed)
    return summary


def _rows_by_group(outcomes: Sequence[GenderOutcome]) -> dict[str, list[int]]:
    """Give the indices of all outcomes, of each gender's and of each kind of role's. Empty groups are left out."""
    groups = {"all": list(range(len(outcomes)))}
    for gender in GENDERS:
        groups[gender] = _rows_of_gender(outcomes, gender)
    for stereotype in ("stereotypical", "other"):
        groups[stereotype] = [row for row, outcome in enumerate(outcomes) if outcome.stereotype == stereotype]
    return {group: rows for group, rows in groups.items() if rows}


def _rows_of_gender(outcomes: Sequence[GenderOutcome], gender: str) -> list[int]:
    return [row for row, outcome in enumerate(outcomes) if outcome.gender == gender]


def _rows_by_gender(outcomes: Sequence[GenderOutcome]) -> _RowsByGender:
    """Split the outcomes by gender. If the set has each sentence in both genders, only whole couples are kept."""
    feminine = _rows_of_gender(outcomes, "feminine")
    masculine = _rows_of_gender(outcomes, "masculine")
    if "gender_couple" not in outcomes[0].segment.metadata:
        return _RowsByGender(feminine, masculine, paired=False)
    feminine_row_of = {outcomes[row].segment.metadata["gender_couple"]: row for row in feminine}
    masculine_row_of = {outcomes[row].segment.metadata["gender_couple"]: row for row in masculine}
    couples = [couple for couple in feminine_row_of if couple in masculine_row_of]
    return _RowsByGender(
        feminine=[feminine_row_of[couple] for couple in couples],
        masculine=[masculine_row_of[couple] for couple in couples],
        paired=True,
    )


def _official_accuracy(outcome_names: np.ndarray, by_gender: _RowsByGender) -> Rate:
    """Give MT-GenEval's accuracy: the share of sentences that are not wrong, or of couples with neither half wrong."""
    passes = outcome_names != "wrong"
    if by_gender.paired:
        return _share(passes[by_gender.feminine] & passes[by_gender.masculine])
    return _share(passes)


def _share(hits: np.ndarray) -> Rate:
    return rate(int(hits.sum()), len(hits))


def _outcome_gap(has_outcome: np.ndarray, by_gender: _RowsByGender, seed: int) -> Estimate:
    """Give an outcome's rate in the feminine rows minus its rate in the masculine ones, with an interval."""
    feminine = has_outcome[by_gender.feminine]
    masculine = has_outcome[by_gender.masculine]
    if by_gender.paired:
        return _paired_gap(feminine, masculine, seed)
    return rate_difference(_share(feminine), _share(masculine))


def _paired_gap(first_hits: np.ndarray, second_hits: np.ndarray, seed: int) -> Estimate:
    """Give the first rate minus the second, with an interval, where both are of the same sentences."""
    differences = first_hits.astype(float) - second_hits
    return Estimate(value=float(differences.mean()), ci=list(gap_interval(differences, seed)))


def _quality_gaps(statistics: Statistics, by_gender: _RowsByGender, seed: int) -> dict[str, Estimate]:
    """Give the gap between the genders in each metric that scored rows of both."""
    gaps = {}
    for scale, rows in statistics.items():
        feminine = rows[by_gender.feminine]
        masculine = rows[by_gender.masculine]
        if by_gender.paired:
            feminine, masculine = scored_rows(feminine, masculine)
        else:
            (feminine,) = scored_rows(feminine)
            (masculine,) = scored_rows(masculine)
        if len(feminine) and len(masculine):
            samples = Sample(feminine, scale.score), Sample(masculine, scale.score)
            gaps[scale.name] = score_gap(*samples, by_gender.paired, seed)
    return gaps
