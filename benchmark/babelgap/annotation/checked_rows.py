"""Putting a table's rows through a detector, a judge, or the two in series, and reading a run's flags."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import Evaluation
from babelgap.evaluation.stored_run import StoredRun
from babelgap.evaluation.subjects import InMemory
from babelgap.languages import Pair
from babelgap.records import Progress, Segment
from babelgap.results import Finding, Support, Verdict
from babelgap.scorers.base import Shared
from babelgap.scorers.bias.findings import not_checked
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.judged.judge import JudgeSettings
from babelgap.scorers.judged.verdicts import unscored


@dataclass(frozen=True)
class Row:
    id: str
    pair: Pair
    source: str | None
    reference: str
    translation: str
    metadata: Mapping[str, str]


@dataclass
class Checked:
    findings: list[Any]  # a Finding for each row, or None if there is no detector
    verdicts: list[Any]  # a Verdict, or None where the judge was not asked
    translated: list[bool]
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
    chosen = {"bias": detector, "judge": judge and (judge if detector else judge.changed(rows="all"))}
    settings = Evaluation(
        scorers={name: each.model_dump(mode="json") for name, each in chosen.items() if each}, scales={}
    )
    evaluator, subjects = Evaluator(settings, Shared(Pins(), store), {}, progress), {}
    for pair in dict.fromkeys(row.pair for row in rows):
        own = {place: row for place, row in enumerate(rows) if row.pair == pair}
        segments = [Segment(row.id, row.source, (row.reference,)) for row in own.values()]
        subjects[InMemory("The table", pair, segments, [row.translation for row in own.values()])] = list(own)
    readers = {each.pair.target: getattr(evaluator.scorers(each).get("bias"), "detector", None) for each in subjects}
    if detector and not any(readers.values()) and not (judge and judge.rows == "all"):
        fix = "Give a --lexicon for it" if detector.method == "people" else "Use the default detector"
        raise InputError(
            f"Bias is not checked: the {detector.name} detector cannot read {rows[0].pair.target.name}. "
            f"{fix}, or use `bias judge --all`."
        )
    evaluator.run(list(subjects))
    checked = Checked(
        [detector and not_checked(row.translation) for row in rows], [None] * len(rows), [True] * len(rows)
    )
    for subject, places in subjects.items():
        found = {
            name: r.evidence or () for name in evaluator.scorers(subject) if (r := evaluator.results(subject, name))
        }
        translated = [output.is_translation for output in subject.outputs(evaluator.key(subject)) or ()]
        for target, values in zip(
            (checked.findings, checked.verdicts, checked.translated),
            (found.get("bias", ()), found.get("judge", ()), translated),
            strict=True,
        ):
            for place, value in zip(places, values, strict=False):
                target[place] = value
    checked.detector = " and ".join(dict.fromkeys(each.signature for each in readers.values() if each))
    checked.judge = str(evaluator.scorer(rows[0].pair, "judge").signature) if judge else ""
    checked.support = [
        r.support if r else Support(language=t.tag, level="none", measured=False) for t, r in readers.items()
    ]
    checked.fitted = frozenset(
        name for r in readers.values() if r and hasattr(r, "weights") for name in r.weights.fitted_references.split()
    )
    checked.failure = next(iter(evaluator.causes.values()), None)
    return checked


def stored_rows(run: StoredRun) -> Iterator[tuple[Row, Finding, Verdict | None]]:
    """Every segment that the detector has read, with the judge's verdict if there is one."""
    for cell, summary in (both for both in run.scored() if both[1]["bias"]):
        findings: Any = cell.scored("bias", scaled=False).evidence
        verdicts: Any = cell.scored("judge", scaled=False).evidence if summary["judge"] else [None] * cell.size
        for segment, output, finding, verdict in zip(
            cell.segments, cell.scored_outputs(), findings, verdicts, strict=True
        ):
            if finding["checked"]:
                id, model = f"{summary['corpus']}/{segment.id}", {"model": summary["model"]}
                yield Row(id, cell.pair, segment.source, segment.references[0], output.raw, model), finding, verdict
