"""Questions that a run folder answers without any model: its state, its text, its slices and its comparisons."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import cast

from babelgap.annotation.rows import Row
from babelgap.errors import InputError, suggest
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import file_name, write_for_user, write_json
from babelgap.languages import parse_pair
from babelgap.results import Cell, CompareReport, Finding, RunReport, StatusReport, Verdict
from babelgap.stats.scores import check_columns, compare_systems, slices_of, take
from babelgap.stats.significance import Test
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.plan import PlannedCell, stored_plan
from babelgap.sweep.summaries import scored_places, shared_statistics
from babelgap.sweep.sweep_run import cell_status

RESULTS = "results.json"


class StoredRun:
    def __init__(self, path: Path) -> None:
        self.folder = RunFolder(path)
        self.plan = stored_plan(self.folder)
        self.corpus = cache(self.folder.corpus)

    def results(self) -> RunReport:
        saved = self.folder.read_json(RESULTS)
        if not isinstance(saved, dict) or saved.get("plan") != _plan_key(self.folder):
            raise InputError(
                f"{self.folder.path} has no results for its latest config. Run the sweep to its end first."
            )
        cells: list[Cell] = [{**cell, "reused": cell["segments"]} for cell in saved["cells"]]  # type: ignore[typeddict-item]
        return RunReport(cells=cells, boards=saved["boards"], failures=saved["failures"])

    def scored(self) -> list[tuple[PlannedCell, Cell]]:
        planned = {cell.folder: cell for cell in self.plan.cells}
        return [(planned[cell["folder"]], cell) for cell in self.results()["cells"]]

    def status(self) -> StatusReport:
        try:
            finished = {cell.folder for cell, _ in self.scored()}
        except InputError:
            finished = set()
        cells, running = [], self.folder.running
        for cell in self.plan.cells:
            store = self.folder.cell(cell.folder)
            done = cell.folder in finished and store.summary(None) and not store.failure
            count = cell.segments if done else len(store.translations(self.corpus(cell.corpus_file).segments))
            state = (
                "done" if done else "failed" if store.failure else "translated" if count == cell.segments else "pending"
            )
            cells.append(cell_status(cell, count, state, store.failure))
        return StatusReport(cells=cells, running=running)

    def export(self, out: Path, raw: bool, overwrite: bool) -> list[Path]:
        """A line for each segment. A line break within one becomes a space, or every later line would shift."""
        files: dict[Path, Sequence[str]] = {}
        for cell, _ in self.scored():
            segments, folder = self.corpus(cell.corpus_file).segments, out / file_name(cell.corpus) / cell.pair
            files[folder / "source.txt"] = [segment.source or "" for segment in segments]
            for place in range(max(len(segment.references) for segment in segments)):
                references = [(*segment.references[place:], "")[0] for segment in segments]
                files[folder / f"reference{place + 1 if place else ''}.txt"] = references
            outputs = self.folder.cell(cell.folder).scored_outputs()
            files[folder / "systems" / f"{file_name(cell.model)}.txt"] = [o.raw if raw else o.text for o in outputs]
        contents = {
            path: "".join(" ".join(t.splitlines()) + "\n" for t in texts).encode() for path, texts in files.items()
        }
        for path, content in contents.items():
            if not overwrite and path.is_file() and path.read_bytes() != content:
                raise InputError(f"{path} exists, with other text. Choose another --out, or add --overwrite.")
        for path, content in contents.items():
            write_for_user(path, content)
        return list(files)

    def slices(self, columns: Sequence[str]) -> list[Cell]:
        scored = self.scored()
        check_columns(columns, [self.corpus(cell.corpus_file).segments[0] for cell, _ in scored])
        for cell, summary in scored:
            store, segments = self.folder.cell(cell.folder), self.corpus(cell.corpus_file).segments
            places = scored_places(self.plan, store.scored_outputs())
            statistics = {name: store.scored_statistics(name) for name in summary["scores"]}
            signatures = {name: score["signature"] for name, score in summary["scores"].items()}
            own = [segments[place] for place in places]
            summary["slices"] = slices_of(take(statistics, places), signatures, own, columns, self.plan.seed)
        return [summary for _, summary in scored]

    def checked_rows(self) -> Iterator[tuple[Row, Finding, Verdict | None]]:
        """Every segment that the detector has read, with the judge's verdict if there is one."""
        for cell, summary in self.scored():
            if summary["bias"] is None:
                continue
            store, pair = self.folder.cell(cell.folder), parse_pair(cell.pair)
            segments = {segment.id: segment for segment in self.corpus(cell.corpus_file).segments}
            texts = {output.id: output.raw for output in store.scored_outputs()}
            verdicts = {row.pop("id"): row for row in (store.table("verdicts", None) or () if summary["judge"] else ())}
            for found in (row for row in store.table("bias", None) or () if row["checked"]):
                id, segment = found["id"], segments[found["id"]]
                row = Row(
                    f"{cell.corpus}/{id}", pair, segment.source, segment.references[0], texts[id], {"model": cell.model}
                )
                finding = found | {"evidence": json.loads(found["evidence"]), "text": texts[id]}
                yield row, cast(Finding, finding), cast(Verdict | None, verdicts.get(id))

    def compare(
        self, pair: str | None, corpus: str | None, metrics: Sequence[str], baseline: str | None, test: Test, seed: int
    ) -> CompareReport:
        scored = self.scored()
        boards = sorted({(cell.corpus, cell.pair) for cell, _ in scored})
        pair = pair and str(parse_pair(pair))
        chosen = [board for board in boards if corpus in (None, board[0]) and pair in (None, board[1])]
        if len(chosen) != 1:
            offered = ", ".join(" ".join(board) for board in boards)
            raise InputError(f"Choose one direction of one corpus with --pair and --corpus. The run has: {offered}.")
        own = [(cell, summary) for cell, summary in scored if (cell.corpus, cell.pair) == chosen[0]]
        known = [name for name in self.plan.metrics if all(name in summary["scores"] for _, summary in own)]
        if lacking := [name for name in metrics if name not in known]:
            raise InputError(f"The run has no {lacking[0]}. {suggest(lacking[0], known)}")
        systems = shared_statistics([(self.folder, self.plan, cell) for cell, _ in own], metrics or known)
        if len(systems) < 2:
            raise InputError(f"{' '.join(chosen[0])} has fewer than two models with segments in common. Add a model.")
        return compare_systems(systems, baseline, test, seed)


def save_results(folder: RunFolder, report: RunReport) -> None:
    """Without `reused`, which describes one start of the sweep and not its result."""
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    write_json(folder.path / RESULTS, {**report, "cells": cells, "plan": _plan_key(folder)})


def _plan_key(folder: RunFolder) -> str:
    """Of the plan as it is stored, so that a later release with more settings still finds the results current."""
    return fingerprint(folder.existing_plan())
