"""Putting a table's rows through a detector, a judge, or the two in series."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from babelgap.annotation.rows import Row, compared_texts, if_translated, inspected
from babelgap.engines.hub import Pins
from babelgap.errors import InputError, WorkError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder
from babelgap.records import Output, Progress
from babelgap.results import Finding, Support, Verdict
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.findings import not_checked
from babelgap.scorers.bias.people.detector import PeopleDetector
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.judged.bias_judge import Case, Judge, JudgeSettings
from babelgap.scorers.judged.verdicts import unscored
from babelgap.store.journal import Journal
from babelgap.text.problems import NOT_TRANSLATED

_ROWS_AT_ONCE = 2000


@dataclass
class Checked:
    findings: Sequence[Finding | None]
    verdicts: list[Verdict | None]  # None where the judge was not asked
    detector: str = ""
    judge: str = ""
    support: list[Support] = field(default_factory=list)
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
    asked, outputs = Judge(judge, pins) if judge else None, inspected(rows)
    if detector:
        _detect(rows, outputs, detector, pins, checked, progress)
        if not checked.detector and not (judge and judge.rows == "all"):
            _refuse_unchecked(rows, detector)
    if asked:
        folder = store or cache_folder() / "judge" / fingerprint(asked.signature)
        journal, settings = Journal(folder, "judge"), asked.settings
        places = [
            n
            for n, found in enumerate(checked.findings)
            if (not found or found["flagged"] or settings.rows == "all")
            and (NOT_TRANSLATED.isdisjoint(outputs[n].problems) or not settings.clean)
        ]
        cases = [
            Case(rows[n].id, rows[n].pair, *compared_texts(rows[n].segment, outputs[n], settings.clean), journal)
            for n in places
        ]
        try:
            checked.failure = asked.ask(cases, progress)
        except (WorkError, OSError) as error:
            checked.failure = str(error)
        checked.judge = asked.signature
        for place, verdict in zip(places, asked.stored(cases), strict=True):
            checked.verdicts[place] = verdict or unscored("The judge has not replied.")
    return checked


def _detect(
    rows: list[Row], outputs: list[Output], settings: DetectorSettings, pins: Pins, checked: Checked, progress: Progress
) -> None:
    detectors, findings = Detectors(settings, pins), [not_checked(row.translation) for row in rows]
    signatures, done = [], 0
    for target in dict.fromkeys(row.pair.target for row in rows):
        detector, places = detectors.of(target), [n for n, row in enumerate(rows) if row.pair.target == target]
        checked.support.append(
            detector.support if detector else Support(language=target.tag, level="none", measured=False)
        )
        if detector is None:
            continue
        signatures.append(detector.signature)
        if isinstance(detector, PeopleDetector):
            checked.fitted = frozenset(detector.weights.fitted_references.split())
        for start in range(0, len(places), _ROWS_AT_ONCE):
            progress("Detecting bias", done, len(rows))
            some = places[start : start + _ROWS_AT_ONCE]
            references, texts = zip(
                *(compared_texts(rows[n].segment, outputs[n], settings.clean) for n in some), strict=True
            )
            for place, finding in zip(some, detector.detect(references=references, translations=texts), strict=True):
                # The paper's detectors read every row, as the paper did.
                findings[place] = if_translated(finding, outputs[place]) if settings.method == "people" else finding
            done += len(some)
    progress("Detecting bias", len(rows), len(rows))
    checked.detector, checked.findings = " and ".join(dict.fromkeys(signatures)), findings


def _refuse_unchecked(rows: list[Row], settings: DetectorSettings) -> NoReturn:
    fix = "Give a --lexicon for it" if settings.method == "people" else "Use the default detector"
    raise InputError(
        f"Bias is not checked: the {settings.name} detector cannot read {rows[0].pair.target.name}. "
        f"{fix}, or use `bias judge --all`."
    )
