"""Which findings are left for a person: not those that are known, and in a tree not each untranslated unit."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.evaluation.known_findings import KnownFindings, digest_of, entry_of
from babelgap.findings import SEVERITIES, Finding, Severity
from babelgap.inputs.systems import InputRow
from babelgap.records import Results
from babelgap.results import FailingSegment, GateCheck, KnownCounts, LocaleCounts
from babelgap.verdicts import Decision

_MOST_NAMED = 50
_LABEL_WORDS = 2
_EMPTIED_SHARE = 0.5  # of a locale's units. New messages alone seldom leave more than that untranslated


@dataclass
class Triage:
    """Every row of the input, in order, with the findings that are still to be listed."""

    rows: Sequence[InputRow]
    findings: list[list[Finding]]
    units: Counter[str]  # by locale, with those that a file lacks, which have no row
    untranslated: Counter[str]  # by locale: those that a file lacks, and in a tree all that have no translation

    @classmethod
    def of(cls, rows: Sequence[InputRow], systems: Sequence[EvaluatedSystem], is_tree: bool) -> "Triage":
        findings: list[list[Finding]] = []
        units = Counter(str(system.pair.target) for system in systems for _ in system.segments)
        units_with_a_row = Counter(str(row.pair.target) for row in rows)
        untranslated = units - units_with_a_row
        for row in rows:
            system = systems[row.system_number]
            if is_tree and _is_untranslated(row, system):
                untranslated[str(row.pair.target)] += 1
                findings.append([])
            else:
                findings.append(system.findings_at(row.place))
        return cls(rows, findings, units, untranslated)

    def accept(self, known: KnownFindings, marked: Container[tuple[str, str, str]] | None) -> None:
        """Add the findings to the known ones: those that a sheet marks, or else all, with the untranslated counts."""
        for row, findings in zip(self.rows, self.findings, strict=True):
            for finding in findings:
                if marked is None or (str(row.pair.target), finding["type"], digest_of(row)) in marked:
                    known.accept(entry_of(row, finding["type"]), finding["reason"])
        if marked is None:
            for locale in self.units:
                known.accept_untranslated(locale, self.untranslated[locale])

    def hide(self, known: KnownFindings, lapsed: int, added: int) -> KnownCounts:
        """Take the known findings off the list."""
        before = sum(map(len, self.findings))
        self.findings = [
            [finding for finding in findings if not known.accepts(row, finding["type"])]
            for row, findings in zip(self.rows, self.findings, strict=True)
        ]
        hidden = before - sum(map(len, self.findings))
        return KnownCounts(file=str(known.path), hidden=hidden, lapsed=lapsed, added=added)

    def counts(self, systems: Sequence[EvaluatedSystem], files: Mapping[str, int]) -> list[LocaleCounts]:
        """Count each locale's findings by type."""
        by_system = [Counter[str]() for _ in systems]
        for row, findings in zip(self.rows, self.findings, strict=True):
            by_system[row.system_number].update(finding["type"] for finding in findings)
        counts = []
        for system, by_type in zip(systems, by_system, strict=True):
            locale = str(system.pair.target)
            types = [name for name, scale in system.settings.scales.items() if scale.counts_errors]
            counts.append(
                LocaleCounts(
                    locale=locale,
                    files=files[locale],
                    units=len(system.segments),
                    untranslated=self.untranslated[locale],
                    findings={name: by_type[name] if name in system.results else None for name in types} | by_type,
                )
            )
        return counts

    def checks(
        self, systems: Sequence[EvaluatedSystem], least: Severity, known: KnownFindings | None
    ) -> Iterator[GateCheck]:
        """Make a failing check for each system that has a finding of a severity or worse, or else one for them all."""
        failing: dict[str, list[FailingSegment]] = {}
        for row, findings in zip(self.rows, self.findings, strict=True):
            for finding in findings:
                if SEVERITIES.index(finding["severity"]) >= SEVERITIES.index(least):
                    segment = FailingSegment(id=row.id, reason=finding["reason"])
                    failing.setdefault(systems[row.system_number].title, []).append(segment)
        new = "new " if known else ""
        subject = f"{new}findings".capitalize()
        for title, segments in failing.items():
            yield _check(title, "findings", "fail", f"{subject} that are {least} or worse: {len(segments)}.", segments)

        for locale, count in self.untranslated.items():
            accepted = known.accepted_untranslated(locale) if known else 0
            # The product shows the source in place of an untranslated unit, which is a minor fault. But a locale that
            # lacks most of its translations, unless a person has accepted that, is broken.
            is_emptied = count - accepted > _EMPTIED_SHARE * self.units[locale]
            if is_emptied or (count > accepted and least == "minor"):
                failing[locale] = []
                reason = f"Untranslated units: {count} of {self.units[locale]}. Accepted: {accepted}."
                yield _check(locale, "untranslated", "fail", reason)

        checked = self.units.total() - self.untranslated.total()
        if not checked:
            yield _check("all", "findings", "review", "No unit has a translation to check.")
        elif not failing:
            yield _check(
                "all", "findings", "pass", f"No {new}finding is {least} or worse, in {checked:,} translations."
            )


def _is_untranslated(row: InputRow, system: EvaluatedSystem) -> bool:
    """Tell whether a unit is only to be counted. A label that is left as it is may be a loanword, so it is too."""
    problems = system.outputs[row.place].problems
    is_copied_label = "copied" in problems and len(row.translation.split()) <= _LABEL_WORDS
    return not row.translation.strip() or "unfinished" in problems or is_copied_label


def _check(
    system: str, metric: str, decision: Decision, reason: str, segments: Sequence[FailingSegment] = ()
) -> GateCheck:
    named = list(segments[:_MOST_NAMED])
    return GateCheck(
        system=system, scope="", metric=metric, decision=decision, reason=reason, segments=named, more_segments=None
    )


def without_known(
    systems: Sequence[EvaluatedSystem], rows: Sequence[InputRow], known: KnownFindings
) -> list[EvaluatedSystem]:
    """Give the systems with rates that count only new findings, for a limit to judge."""
    accepted: list[dict[str, list[int]]] = [{} for _ in systems]  # the places of each system's, by type
    for row in rows:
        for finding in systems[row.system_number].findings_at(row.place):
            if known.accepts(row, finding["type"]):
                for type in (finding["type"], *finding.get("includes", ())):
                    accepted[row.system_number].setdefault(type, []).append(row.place)
    judged = []
    for system, by_type in zip(systems, accepted, strict=True):
        results = {type: _without_findings(system.results[type], places) for type, places in by_type.items()}
        judged.append(replace(system, results={**system.results, **results}))
    return judged


def _without_findings(results: Results, places: Sequence[int]) -> Results:
    evidence = list(results.evidence or ())
    statistics = None if results.statistics is None else results.statistics.copy()
    for place in places:
        evidence[place] = {**(evidence[place] or {}), "findings": []}
        if statistics is not None:
            statistics[place, 0] = 0
    return replace(results, statistics=statistics, evidence=evidence)
