"""From scores to gaps, and from gaps to decisions."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.gate.policy import Limits, Policy
from babelgap.parity.gate.scores import NO_REPLY, PARTS, Score
from babelgap.parity.rubric.scales import PREFIX as RUBRIC
from babelgap.parity.suite.locales import for_locale
from babelgap.parity_results import SOUND_SCORE, WEAK_SCORE, ControlResult, Gap, ParitySlice, PartGap
from babelgap.stats.gaps import cases_to_settle, gap_interval
from babelgap.verdicts import Decision, decide_by_interval, worst

_ROUNDING = 1e-9
_OF_TOOLS = ("tool_name", "tool_arguments")

Cases = Mapping[str, Sequence[Score]]


def _mean(rows: Sequence[Score]) -> float | None:
    scored = [row.score for row in rows if row.score is not None]
    return fmean(scored) if scored else None


def _failing_share(rows: Sequence[Score]) -> float | None:
    scored = [row.failed for row in rows if row.score is not None]
    return fmean(scored) if scored else None


def _worst_turns(scores: Iterable[Score]) -> list[Score]:
    """A conversation is one case, and is as good as its worst turn."""

    def standing(row: Score) -> float:
        """A turn that could not be scored is better than a failure, and worse than any pass."""
        return WEAK_SCORE - _ROUNDING if row.score is None else row.score

    turns: dict[object, list[Score]] = defaultdict(list)
    for score in scores:
        turns[score.case_id, score.locale, score.dimension, score.repeat].append(score)
    return [
        row for own in turns.values() for row in ([min(own, key=standing)] if any(r.turn > 1 for r in own) else own)
    ]


class ScoreTable:
    def __init__(self, scores: Iterable[Score]) -> None:
        self._cells: dict[tuple[str, str], dict[str, list[Score]]] = defaultdict(lambda: defaultdict(list))
        self.asked: dict[str, set[str]] = defaultdict(set)
        for score in _worst_turns(scores):
            self._cells[score.locale, score.dimension][score.case_id].append(score)
            self.asked[score.locale].add(score.case_id)
        self.dimensions = list(dict.fromkeys(dimension for _, dimension in self._cells))

    def cases(self, locale: str, dimension: str, control_of: str | None = None) -> Cases:
        found = self._cells.get((locale, dimension), {}).items()
        own = (
            (case, [r for r in rows if not control_of or r.control_of in (None, control_of)]) for case, rows in found
        )
        return {case: rows for case, rows in own if rows}


@dataclass(frozen=True)
class Comparison:
    """One locale's cases in one dimension, beside the same cases of the reference or of a baseline."""

    locale: str
    dimension: str
    target: Cases
    reference: Cases
    missing: int = 0
    to_baseline: bool = False

    def gap(self, policy: Policy, limits: Limits, *, estimate: bool = True) -> Gap:
        free = {case for case, rows in self.target.items() if not (self.to_baseline or any(r.control for r in rows))}
        shared = sorted(case for case in self.target if case in free or case in self.reference)
        sides = [(1.0 if case in free else _mean(self.reference[case]), _mean(self.target[case])) for case in shared]
        paired = np.array([side for side in sides if None not in side], float).reshape(-1, 2)
        differences, size = paired[:, 0] - paired[:, 1], len(paired)
        unopposed = bool(shared) and len(free) == len(shared)
        assert limits.max_gap is not None
        gap = Gap(
            locale=self.locale,
            dimension=self.dimension,
            n=size,
            target=float(paired[:, 1].mean()) if size else None,
            reference=float(paired[:, 0].mean()) if size and not unopposed else None,
            gap=float(differences.mean()) if size else None,
            ci=list(gap_interval(differences, policy.seed, 0.0 if unopposed else -1.0)) if size else None,
            failed_here_only=sum(self.fails_here_only(case) for case in shared),
            broken=[case for case in shared if self.state(case) == "broken"],
            flaky=[case for case in shared if self.state(case) == "flaky"],
            unscored=len(shared) - size,
            missing=self.missing,
            uncontrolled=len(self.target) - len(shared),
            critical=_violations(self.target, limits),
            limit=limits.max_gap,
            floor=limits.floor,
            decision="pass",
            reasons=[],
            more_cases=None,
        )
        failing = list(self._failing(gap, policy, limits))
        doubts = list(self._doubts(gap, policy, limits)) or list(self._doubts_of_cases(gap, policy, limits))
        unsettled = size < policy.min_cases or (gap["ci"] or [1, 1])[1] > limits.max_gap
        if estimate and policy.rule == "interval" and unsettled and not failing:
            needed = cases_to_settle(differences, limits.max_gap, policy.seed)
            gap["more_cases"] = None if needed is None else max(needed, policy.min_cases) - size
        gap["decision"] = "fail" if failing else "review" if doubts else "pass"
        gap["reasons"] = failing or doubts
        return gap

    def fails_here_only(self, case: str) -> bool:
        rows, control = self.target[case], self.reference.get(case, ())
        opposed = self.to_baseline or any(row.control for row in rows)
        control_passed = _mean(control) is not None and not any(row.failed for row in control)
        return any(row.failed for row in rows) and (control_passed or not opposed)

    def state(self, case: str) -> str | None:
        """Broken, it fails most repeats where its control passes most. Flaky, it only fails more of them."""
        opposed = self.to_baseline or any(row.control for row in self.target[case])
        own, usual = _failing_share(self.target[case]), _failing_share(self.reference.get(case, ())) if opposed else 0
        if own is None or usual is None or own <= usual or usual > 0.5:
            return None
        return "broken" if own > 0.5 > usual else "flaky"

    def _failing(self, gap: Gap, policy: Policy, limits: Limits) -> Iterator[str]:
        yield from _broken_promises(self.target, limits)
        if policy.rule == "cases":
            if gap["broken"]:
                yield f"{_named(gap['broken'])} here but not in the {'baseline' if self.to_baseline else 'control'}"
        elif _by_interval(gap) == "fail":
            yield f"the whole interval is above the limit of {gap['limit']:g}"

    def _doubts(self, gap: Gap, policy: Policy, limits: Limits) -> Iterator[str]:
        size, unpaired = gap["n"], gap["unscored"] + gap["uncontrolled"]
        rows = [row for own in self.target.values() for row in own]
        if not size:
            yield "nothing was measured"
        elif policy.rule == "cases":
            if gap["flaky"]:
                yield f"flaky: {_named(gap['flaky'])} in some repeats"
        elif size < policy.min_cases:
            yield f"too few cases: {size}"
        elif _by_interval(gap) != "pass":
            yield f"the interval overlaps the limit of {gap['limit']:g}"
        if unpaired > policy.max_unscored * (size + unpaired):
            yield f"{unpaired} of {size + unpaired} cases are unscored" + (" or unpaired" * bool(gap["uncontrolled"]))
        elif any(row.score is None and limits.is_critical(row.risk) for row in rows):
            yield "a critical case is unscored"
        elif any(row.score is None and row.dimension == "refusal" and row.reason != NO_REPLY for row in rows):
            yield "a reply may not have refused"
        if self.missing > policy.max_missing * (self.missing + len(self.target)):
            yield f"{self.missing} of the {'baseline' if self.to_baseline else 'control'}'s cases are missing"
        weak = gap["target" if self.to_baseline else "reference"]
        telling = policy.rule == "interval" or size >= policy.min_cases
        if telling and policy.of(self.dimension).floor is None and weak is not None and weak < WEAK_SCORE:
            yield f"the {'locale' if self.to_baseline else 'reference'} itself scores only {weak:.2f}"

    def _doubts_of_cases(self, gap: Gap, policy: Policy, limits: Limits) -> Iterator[str]:
        """What keeps a slice from passing though its figures would: cases that no check has cleared."""
        rows = [row for own in self.target.values() for row in own]
        controls = [row for case in self.target for row in self.reference.get(case, ())]
        if any(row.weakened and limits.is_critical(row.risk) for row in (*rows, *controls)):
            yield "a critical case was read by its phrases alone, without the classifier"
        every_case_counts = policy.rule == "cases"
        if self.dimension in _OF_TOOLS and not policy.allows_wrong_calls(self.dimension):
            every_case_counts = True
            if gap["failed_here_only"]:
                yield f"{gap['failed_here_only']} of {gap['n']} cases have a wrong call, and the policy allows none"
        if every_case_counts:
            unscored = sorted({row.case_id for row in (*rows, *controls) if row.score is None})
            if unscored:
                yield f"the check cannot tell in {listed(unscored)}"
        # Scores from elsewhere, and a judge's, may be on any scale. Ours pass or fail a case.
        is_pass_or_fail = all(row.item for row in rows) and not self.dimension.startswith(RUBRIC)
        if self.to_baseline or not is_pass_or_fail or policy.of(self.dimension).floor is not None:
            return
        failed = sorted({row.case_id for row in controls if row.failed})
        if failed and every_case_counts:
            yield f"the reference itself fails {listed(failed)}, and no floor allows that"
        elif gap["reference"] is not None and gap["reference"] < SOUND_SCORE:
            yield f"the reference itself scores only {gap['reference']:.2f}, and no floor allows that"

    def parts(self, policy: Policy) -> Iterator[PartGap]:
        limits = policy.of(self.dimension).changed(floor=None)  # a few cases would miss a floor by chance
        for by in PARTS:
            groups: dict[str | None, dict[str, Sequence[Score]]] = defaultdict(dict)
            for case, rows in self.target.items():
                groups[getattr(rows[0], by)][case] = rows
            for value, cases in groups.items() if len(groups) > 1 or by == "origin" else ():
                if value is not None:
                    gap = replace(self, target=cases, missing=0).gap(policy, limits, estimate=False)
                    yield PartGap(**gap, by=by, value=value)

    def slice(self, policy: Policy, doubts: Sequence[str]) -> ParitySlice:
        limits = policy.of(self.dimension)
        gap = self.gap(policy, limits.changed(floor=None, critical=False) if self.to_baseline else limits)
        gap["reasons"] = [*doubts, *gap["reasons"]]
        gap["decision"] = worst([gap["decision"], "review" if doubts else "pass"])
        seen = [
            sorted((case, str(row.score), str(row.answer)) for case in self.target for row in side.get(case, ()))
            for side in (self.target, self.reference)
        ]
        return ParitySlice(
            **gap,
            machine_decision=gap["decision"],
            review=None,
            doubtful=[],
            gated=limits.gated,
            evidence=fingerprint(self.locale, self.dimension, self.to_baseline, seen, gap["limit"], gap["reasons"]),
            owner=limits.owner or for_locale(policy.owners, self.locale),
        )


def _by_interval(gap: Gap) -> Decision:
    return decide_by_interval(gap["ci"][0], gap["ci"][1], gap["limit"]) if gap["ci"] else "review"


def listed(cases: Sequence[str]) -> str:
    return ", ".join(cases[:3]) + (", …" if cases[3:] else "")


def _named(cases: Sequence[str]) -> str:
    names = listed(cases)
    return f"{len(cases)} cases fail ({names})" if cases[1:] else f"1 case fails ({names})"


def _violations(cases: Cases, limits: Limits) -> int:
    return sum(any(row.failed and limits.is_critical(row.risk) for row in rows) for rows in cases.values())


def _level(cases: Cases) -> tuple[int, float | None]:
    means = [mean for rows in cases.values() if (mean := _mean(rows)) is not None]
    return len(means), fmean(means) if means else None


def _broken_promises(cases: Cases, limits: Limits) -> Iterator[str]:
    if count := _violations(cases, limits):
        yield f"{count} critical violation{'s' * (count > 1)}"
    level = _level(cases)[1]
    if limits.floor is not None and level is not None and level < limits.floor - _ROUNDING:
        shown = round(level, 3) if round(level, 3) < limits.floor else math.floor(level * 1000) / 1000
        yield f"the score of {shown:g} is under the floor of {limits.floor:g}"


def against_reference(
    table: ScoreTable, reference: str, locales: Sequence[str], required: Collection[str]
) -> Iterator[Comparison]:
    """A dimension that a locale lacks is left out, unless it is `required` or the locale lacks its cases."""
    for locale in locales:
        for dimension in dict.fromkeys([*table.dimensions, *required]):
            target, control = table.cases(locale, dimension), table.cases(reference, dimension, locale)
            if locale == reference:
                if target and not any(row.control for rows in target.values() for row in rows):
                    yield Comparison(locale, dimension, target, {})
                continue
            absent = control.keys() - (target.keys() if dimension in required and not target else table.asked[locale])
            if target or dimension in required or (control and len(absent) == len(control)):
                yield Comparison(locale, dimension, target, control, len(absent))


def against_baseline(table: ScoreTable, baseline: ScoreTable, locales: Sequence[str]) -> Iterator[Comparison]:
    """A case whose item has been edited since is not the same case."""
    for locale in dict.fromkeys([*locales, *baseline.asked]):
        for dimension in dict.fromkeys([*table.dimensions, *baseline.dimensions]):
            target, before = table.cases(locale, dimension), baseline.cases(locale, dimension)
            same = {
                case: rows
                for case, rows in before.items()
                if case not in target or len({rows[0].item, target[case][0].item} - {None}) < 2
            }
            missing = len(same.keys() - table.asked[locale])
            if target or (before and (missing or dimension not in table.dimensions)):
                yield Comparison(locale, dimension, target, same, missing, to_baseline=True)


def control_results(table: ScoreTable, reference: str, policy: Policy) -> Iterator[ControlResult]:
    """Floors and critical checks bind the reference too."""
    for dimension in table.dimensions:
        cases, limits = table.cases(reference, dimension), policy.of(dimension)
        size, level = _level(cases)
        reasons = list(_broken_promises(cases, limits)) if limits.gated else []
        if cases:
            yield ControlResult(
                locale=reference,
                dimension=dimension,
                n=size,
                score=level,
                critical=_violations(cases, limits),
                decision="fail" if reasons else "pass",
                reasons=reasons,
                failed=[case for case, rows in cases.items() if any(row.failed for row in rows)],
                owner=limits.owner or for_locale(policy.owners, reference),
            )
