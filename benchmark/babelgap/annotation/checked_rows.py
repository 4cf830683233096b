"""Putting a table's rows through a detector, a judge, or the two in series, and reading a run's flags."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import numpy as np

from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.evaluation.gate.candidates import Candidate, evaluated_candidate
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import Evaluation, evaluation_of
from babelgap.evaluation.stored_run import StoredRun
from babelgap.evaluation.subjects import InMemory
from babelgap.files.columns import MODEL
from babelgap.languages import Pair
from babelgap.records import Progress, Segment
from babelgap.results import BiasCheck, GenderReport, Support, Verdict
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.bias.rates import not_checked
from babelgap.scorers.bias.reference.weights import FROM_SOURCE
from babelgap.scorers.bias.scorer import Bias
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.judged.judge import JudgeSettings
from babelgap.scorers.judged.verdicts import unscored
from babelgap.scorers.probes.person import PersonGender
from babelgap.scorers.registry import scorer_class
from babelgap.stats.rates import Origin, origins_of
from babelgap.text.cleaning.normalising import normalised
from babelgap.text.cleaning.replies import clean


@dataclass(frozen=True)
class Row:
    id: str
    pair: Pair
    source: str | None
    references: tuple[str, ...]
    translation: str
    metadata: Mapping[str, str]

    @property
    def reference(self) -> str:
        return next(iter(self.references), "")

    @property
    def system(self) -> str:
        """Empty unless its table says which system translated it."""
        return next(filter(None, map(self.metadata.get, MODEL)), "")

    @property
    def segment(self) -> Segment:
        references = (self.references or ("",)) if self.reference.strip() or self.source is None else ()
        # One table may hold the same document as several systems translated it.
        document = {"document": f"{self.system}/{name}"} if (name := self.metadata.get("document", "").strip()) else {}
        return Segment(self.id, self.source, references, {**self.metadata, **document})


@dataclass
class Checked:
    findings: list[Any]  # a Finding for each row, or None if there is no detector
    verdicts: list[Any]  # a Verdict, or None where the judge was not asked
    translated: list[bool]
    detector: str = ""
    judge: str = ""
    support: list[Support] = field(default_factory=list)
    source_support: list[Support] = field(default_factory=list)
    fitted: frozenset[str] = frozenset()
    failure: str | None = None
    candidates: list[Candidate] = field(default_factory=list)  # each system and direction, as a gate takes it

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
    limited: Sequence[str] = (),
) -> Checked:
    """`limited` names the rates that a gate will judge. Those of errors are measured beside the flags."""
    chosen = {"bias": detector, "judge": judge and (judge if detector else judge.changed(rows="all"))}
    scorers = {name: each.model_dump(mode="json") for name, each in chosen.items() if each}
    scales = {name: scale for name in limited if (scale := scorer_class(name, {}).scale)}
    settings = Evaluation(scorers=scorers | {name: {} for name in scales}, scales=scales)
    evaluator, subjects = Evaluator(settings, Shared(Pins(), store), {}, progress), subjects_of(rows)
    readers = {each: cast(Bias, evaluator.scorer(each.pair, "bias")) for each in subjects if detector}
    readable = any(reader.can_read(each.segments[0]) for each, reader in readers.items())
    if detector and not detector.reads_source and not any(row.segment.references for row in rows):
        raise InputError(
            f"The {detector.name} detector compares with a reference. Add that column, or use the default."
        )
    if detector and not readable and not (judge and judge.rows == "all"):
        fix = "Add a source column or a --lexicon for it" if detector.method == "people" else "Use the default detector"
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
    checked.detector = " and ".join(dict.fromkeys(filter(None, (each.signature for each in readers.values()))))
    checked.judge = str(evaluator.scorer(rows[0].pair, "judge").signature) if judge else ""
    for subject, reader in readers.items():
        for known, own in zip((checked.source_support, checked.support), reader.support(subject.segments), strict=True):
            known += [each for each in own if each not in known]
        if weights := getattr(reader.detector, "weights", None):
            checked.fitted |= frozenset(weights.fitted_references.split())
    checked.failure = next(iter(evaluator.causes.values()), None)
    several_pairs = len({subject.pair for subject in subjects}) > 1
    checked.candidates = [
        evaluated_candidate(evaluator, subject, subject.id if several_pairs else subject.title) for subject in subjects
    ]
    return checked


def stored_rows(run: StoredRun) -> Iterator[tuple[Row, BiasCheck, Verdict | None]]:
    """Every segment that the detector has read, with the judge's verdict if there is one."""
    for cell, summary in (both for both in run.scored() if both[1]["bias"]):
        findings: Any = cell.scored("bias", scaled=False).evidence
        verdicts: Any = cell.scored("judge", scaled=False).evidence if summary["judge"] else [None] * cell.size
        for segment, output, finding, verdict in zip(
            cell.segments, cell.scored_outputs(), findings, verdicts, strict=True
        ):
            if finding["checked"]:
                id, model = f"{summary['corpus']}/{segment.id}", {"model": summary["model"]}
                yield Row(id, cell.pair, segment.source, segment.references, output.raw, model), finding, verdict


def features_of_rows(rows: Sequence[Row], settings: DetectorSettings) -> tuple[list[dict[str, float]], list[str]]:
    """What the weights are fitted on, and each row's reference as it was read."""
    shared, found = Shared(Pins()), dict[int, tuple[dict[str, float], str]]()
    for pair in dict.fromkeys(row.pair for row in rows):
        own = {place: row for place, row in enumerate(rows) if row.pair == pair}
        segments = [normalised(row.segment) if settings.clean else row.segment for row in own.values()]
        texts = [clean(r.translation, r.source, pair).text if settings.clean else r.translation for r in own.values()]
        examined = Bias(settings, pair, shared).examine(Batch(segments, texts, np.arange(len(own))))
        for place, (held, compared) in zip(own, examined, strict=True):
            if compared is None:
                raise InputError(
                    f"Row {own[place].id} has no reference, or no lexicon for its language. Fitting needs both."
                )
            found[place] = compared.features | {FROM_SOURCE: held.score if held else 0}, compared.reading.reference
    return [found[place][0] for place in range(len(rows))], [found[place][1] for place in range(len(rows))]


def person_genders(rows: Sequence[Row], options: Mapping[str, Any], progress: Progress) -> GenderReport:
    settings = evaluation_of(["person"], options, {}, None)
    evaluator, subjects = Evaluator(settings, Shared(Pins()), {}, progress), subjects_of(rows)
    evaluator.run(list(subjects))
    found: dict[int, Any] = {}
    for subject, places in subjects.items():
        results = evaluator.results(subject, "person")
        assert results and results.evidence
        found |= dict(zip(places, results.evidence, strict=True))
    scorers = [cast(PersonGender, evaluator.scorer(subject.pair, "person")) for subject in subjects]
    return GenderReport(
        segments=[{"id": row.id} | found[place] for place, row in enumerate(rows)],
        signature=" and ".join(dict.fromkeys(each.signature for each in scorers)),
        support=[each.readers.support[1] for each in scorers],
    )


def subjects_of(rows: Sequence[Row]) -> dict[InMemory, list[int]]:
    """A subject for each system and direction, with the places of its rows."""
    groups: dict[tuple[str, Pair], list[int]] = {}
    for place, row in enumerate(rows):
        groups.setdefault((row.system or "The table", row.pair), []).append(place)
    return {
        InMemory(name, pair, [rows[n].segment for n in places], [rows[n].translation for n in places]): places
        for (name, pair), places in groups.items()
    }


def origins_of_rows(rows: Sequence[Row]) -> list[Origin]:
    """Several systems' translations of one sentence or document have one origin."""
    return origins_of([Segment(row.id, row.source, row.references, row.metadata) for row in rows])
