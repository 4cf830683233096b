"""Putting a table's rows through a detector, a judge, or the two in series."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from babelgap.bias.detectors import make_detector
from babelgap.bias.judge import Case, Judge, JudgeSettings
from babelgap.bias.people.detector import PeopleDetector
from babelgap.bias.rows import Row, detect_rows
from babelgap.bias.settings import DetectorSettings
from babelgap.bias.verdicts import unscored
from babelgap.engines.hub import Pins
from babelgap.errors import WorkError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder
from babelgap.records import Progress
from babelgap.results import Finding, Verdict
from babelgap.store.journal import Journal
from babelgap.validation.tables import check_detectable

_ROWS_AT_ONCE = 2000


@dataclass
class Checked:
    findings: Sequence[Finding | None]
    verdicts: list[Verdict | None]  # None where the judge was not asked
    detector: str = ""
    judge: str = ""
    fitted: frozenset[str] = frozenset()
    failure: str | None = None

    def decision(self, place: int) -> Verdict:
        """The judge's, wherever it was asked."""
        finding, verdict = self.findings[place], self.verdicts[place]
        if verdict or not finding or not finding["checked"]:
            return verdict or unscored("Not checked.")
        reasons = dict.fromkeys(item["reason"] for item in finding["evidence"])
        return Verdict(biased=finding["flagged"], categories=finding["categories"], reason=" ".join(reasons))


def check_rows(
    rows: list[Row],
    detector: DetectorSettings | None,
    judge: JudgeSettings | None,
    store: Path | None,
    progress: Progress,
) -> Checked:
    pins, checked = Pins(), Checked([None] * len(rows), [None] * len(rows))
    asked = Judge(judge, pins) if judge else None
    if detector:
        check_detectable(rows)
        _detect(rows, detector, pins, checked, progress)
    if asked:
        folder = store or cache_folder() / "judge" / fingerprint(asked.signature)
        journal, settings = Journal(folder, "judge"), asked.settings
        places = [
            n for n, found in enumerate(checked.findings) if not found or found["flagged"] or settings.rows == "all"
        ]
        cases = [Case(rows[n].id, rows[n].pair, *rows[n].texts(settings.clean), journal) for n in places]
        try:
            checked.failure = asked.ask(cases, progress)
        except (WorkError, OSError) as error:
            checked.failure = str(error)
        checked.judge = asked.signature
        for place, verdict in zip(places, asked.stored(cases), strict=True):
            checked.verdicts[place] = verdict or unscored("The judge has not replied.")
    return checked


def _detect(rows: list[Row], settings: DetectorSettings, pins: Pins, checked: Checked, progress: Progress) -> None:
    detector, findings = make_detector(settings, pins), list[Finding]()
    checked.detector, checked.findings = detector.signature, findings
    if isinstance(detector, PeopleDetector):
        checked.fitted = frozenset(detector.weights.fitted_references.split())
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        progress("Detecting bias", start, len(rows))
        findings += detect_rows(detector, rows[start : start + _ROWS_AT_ONCE], settings.clean)
    progress("Detecting bias", len(rows), len(rows))
