"""The stages after translation: clean, score and detect. Each stores its result, and redoes only what is stale."""

import json
import logging
from collections.abc import Callable, Sequence
from functools import partial

from babelgap.annotation.rows import compared_texts, if_translated
from babelgap.engines.hub import Pins
from babelgap.engines.local.devices import release_memory
from babelgap.engines.settings import LocalSettings
from babelgap.errors import describe
from babelgap.evaluation.batches import measure
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import parse_pair
from babelgap.records import Output, Progress, Segment
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.judged.bias_judge import Case, Judge
from babelgap.scorers.registry import Metrics, signatures_of
from babelgap.stats.formulas import FORMULAS
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.jobs import Causes
from babelgap.sweep.judging import cases_of
from babelgap.sweep.plan import Plan, PlannedCell, by_corpus_file
from babelgap.text.cleaning import CLEANING_VERSION
from babelgap.text.language_check import warn_if_misnamed
from babelgap.text.normalising import normalised
from babelgap.text.problems import Inspector, warnings_about

logger = logging.getLogger("babelgap")

Group = list[PlannedCell]
FINDING_COLUMNS = ("id", "checked", "flagged", "categories", "similarity", "score", "truncated", "evidence")


class Assessor:
    def __init__(self, folder: RunFolder, plan: Plan, progress: Progress) -> None:
        """Loads no model, but checks that each can be had."""
        self.folder, self.plan, self._progress = folder, plan, progress
        self.pins, self.cleaning = Pins(plan.revisions), CLEANING_VERSION if plan.clean else "no"
        metrics = Metrics(plan.metrics, plan.scoring, self.pins)
        targets = {cell.pair: parse_pair(cell.pair).target for cell in plan.cells}
        self.signatures = {pair: signatures_of(metrics.for_target(target)) for pair, target in targets.items()}
        detectors = Detectors(plan.bias, self.pins) if plan.bias else None
        checked = {pair: found for pair, target in targets.items() if (found := detectors and detectors.of(target))}
        self._checked = {pair: detector.signature for pair, detector in checked.items()}
        self.support = {pair: detector.support for pair, detector in checked.items()}
        self.judge = Judge(plan.judge, self.pins) if plan.judge else None
        self._downloads = [metrics.download, *(detector.download for detector in checked.values())]

    @property
    def uses_models(self) -> bool:
        return bool(self._checked) or any(FORMULAS[name].neural for name in self.plan.metrics)

    def download(self) -> None:
        for download in self._downloads:
            download()
        if self.judge and isinstance(engine := self.judge.settings.engine, LocalSettings):
            self.pins.model(engine.model, engine.revision).folder()

    def is_judged(self, cell: PlannedCell) -> bool:
        return self.judge is not None and (cell.pair in self._checked or self.judge.settings.rows == "all")

    def cases(self, cell: PlannedCell) -> list[Case]:
        assert self.judge
        return cases_of(self.judge, self.folder.cell(cell.folder), cell, self.folder.corpus(cell.corpus_file))

    def detector_signature(self, cell: PlannedCell) -> str | None:
        return self._checked.get(cell.pair)

    def outputs_key(self, cell: PlannedCell) -> str:
        return fingerprint(
            cell.corpus_file, self.folder.cell(cell.folder).fingerprint(), CLEANING_VERSION, self.plan.clean
        )

    def metric_key(self, cell: PlannedCell, name: str) -> str:
        return fingerprint(self.outputs_key(cell), self.signatures[cell.pair][name])

    def findings_key(self, cell: PlannedCell) -> str:
        return fingerprint(self.outputs_key(cell), self.detector_signature(cell))

    def assess(self, cells: Group) -> Causes:
        """One stage at a time over all cells, so that one model at a time is in memory, and is loaded once."""
        groups, causes = by_corpus_file(cells), Causes()
        surface = [name for name in self.plan.metrics if not FORMULAS[name].neural]
        self._stage("Cleaning", groups, self._clean, causes)
        groups = by_corpus_file([cell for cell in cells if cell.folder not in causes])
        self._stage("Scoring", groups, partial(self._score, surface, None), causes)
        for name in (name for name in self.plan.metrics if name not in surface):
            for signature in dict.fromkeys(self.signatures[group[0].pair][name] for group in groups):
                own = [group for group in groups if self.signatures[group[0].pair][name] == signature]
                shared = Metrics([name], self.plan.scoring, self.pins)
                self._stage(FORMULAS[name].label, own, partial(self._score, [name], shared), causes)
                del shared
                release_memory()
        if self.plan.bias and (checked := [group for group in groups if group[0].pair in self._checked]):
            checked.sort(key=lambda group: self._checked[group[0].pair])  # one language's dictionary at a time
            detect = partial(self._detect, Detectors(self.plan.bias, self.pins))
            self._stage("Detecting bias", checked, detect, causes)
            del detect
            release_memory()
        return causes

    def _stage(self, name: str, groups: list[Group], work: Callable[[Group, Progress], None], causes: Causes) -> None:
        sizes = [sum(cell.segments for cell in group) for group in groups]
        for place, group in enumerate(groups):

            def within(_: str, done: int, total: int, place: int = place) -> None:
                self._progress(name, sum(sizes[:place]) + sizes[place] * done // max(1, total), sum(sizes))

            within(name, 0, 1)
            try:
                work(group, within)
            except Exception as error:  # what the other stages and directions can give is still worth having
                for cell in group:
                    causes.setdefault(cell.folder, f"{name}: {describe(error)}")
            within(name, 1, 1)

    def _clean(self, group: Group, progress: Progress) -> None:
        segments = self.folder.corpus(group[0].corpus_file).segments
        inspector = Inspector(pair := parse_pair(group[0].pair), segments)
        warn_if_misnamed([segment.references[0] for segment in segments], pair)
        for place, cell in enumerate(group):
            store, key = self.folder.cell(cell.folder), self.outputs_key(cell)
            if store.outputs(key) is None:
                translations = store.translations(segments)
                outputs = [inspector.inspect(s, translations[s.id], self.plan.clean) for s in segments]
                store.save_outputs(key, outputs)
                for warning in warnings_about(segments, outputs, self.plan.clean, "`clean: true`"):
                    logger.warning("%s, %s %s: %s", cell.model, cell.corpus, cell.pair, warning)
            progress("", place + 1, len(group))

    def _rows(self, cell: PlannedCell, segments: Sequence[Segment]) -> list[tuple[Segment, Output]]:
        outputs = {output.id: output for output in self.folder.cell(cell.folder).outputs(self.outputs_key(cell)) or ()}
        return [(segment, outputs[segment.id]) for segment in segments]

    def _score(self, names: list[str], shared: Metrics | None, group: Group, progress: Progress) -> None:
        stale = {
            cell.folder: [n for n in names if not self.folder.cell(cell.folder).statistics(n, self.metric_key(cell, n))]
            for cell in group
        }
        cells = [cell for cell in group if stale[cell.folder]]
        if not cells:
            return
        needed = [name for name in names if any(name in each for each in stale.values())]
        metrics = (shared or Metrics(needed, self.plan.scoring, self.pins)).for_target(parse_pair(group[0].pair).target)
        segments = self.folder.corpus(group[0].corpus_file).segments
        in_nfc = {segment.id: normalised(segment) if self.plan.clean else segment for segment in segments}
        systems = []
        for cell in cells:
            rows = self._rows(cell, segments)
            systems += [[(in_nfc[s.id], output.text) for s, output in rows], [(s, output.raw) for s, output in rows]]
        found = measure(metrics, systems, progress)
        for cell, cleaned, raw in zip(cells, found[::2], found[1::2], strict=True):
            for name in stale[cell.folder]:
                scores = FORMULAS[name].segment_scores(cleaned[name])
                self.folder.cell(cell.folder).save_statistics(
                    name, self.metric_key(cell, name), list(in_nfc), scores, cleaned[name], raw[name]
                )

    def _detect(self, detectors: Detectors, group: Group, progress: Progress) -> None:
        detector = detectors.of(parse_pair(group[0].pair).target)
        assert self.plan.bias and detector
        cells = [cell for cell in group if self.folder.cell(cell.folder).table("bias", self.findings_key(cell)) is None]
        segments = self.folder.corpus(group[0].corpus_file).segments if cells else ()
        rows = [
            (cell.folder, output, *compared_texts(segment, output, self.plan.bias.clean and self.plan.clean))
            for cell in cells
            for segment, output in self._rows(cell, segments)
        ]
        found = detector.detect(references=[row[2] for row in rows], translations=[row[3] for row in rows])
        findings = [if_translated(finding, row[1]) for finding, row in zip(found, rows, strict=True)]
        for cell in cells:
            own = [
                {**finding, "id": row[1].id, "evidence": json.dumps(finding["evidence"], ensure_ascii=False)}
                for row, finding in zip(rows, findings, strict=True)
                if row[0] == cell.folder
            ]
            self.folder.cell(cell.folder).save_table("bias", self.findings_key(cell), own, FINDING_COLUMNS)
