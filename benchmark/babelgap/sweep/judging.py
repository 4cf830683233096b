"""The judge as a stage of a sweep. Its replies are stored in each cell's folder."""

from collections.abc import Sequence
from typing import cast

from babelgap.annotation.rows import compared_texts
from babelgap.languages import parse_pair
from babelgap.records import Corpus
from babelgap.results import Finding, Verdict
from babelgap.scorers.judged.bias_judge import Case, Judge
from babelgap.store.cell_folder import CellFolder
from babelgap.sweep.plan import PlannedCell
from babelgap.text.problems import NOT_TRANSLATED

Judged = list[tuple[str, Finding | None, Verdict | None]]


def cases_of(judge: Judge, store: CellFolder, cell: PlannedCell, corpus: Corpus) -> list[Case]:
    """With `rows: all` the judge also reads directions that the detector cannot."""
    flagged = {row["id"] for row in store.table("bias", None) or () if row["flagged"]}
    segments = {segment.id: segment for segment in corpus.segments}
    pair, journal = parse_pair(cell.pair), store.judge_journal()
    return [
        Case(output.id, pair, *compared_texts(segments[output.id], output, judge.settings.clean), journal)
        for output in store.outputs(None) or ()
        if NOT_TRANSLATED.isdisjoint(output.problems) and (judge.settings.rows == "all" or output.id in flagged)
    ]


def stored_verdicts(judge: Judge, store: CellFolder, cases: Sequence[Case]) -> Judged:
    findings = {row["id"]: cast(Finding, row) for row in store.table("bias", None) or ()}
    return [(case.id, findings.get(case.id), verdict) for case, verdict in zip(cases, judge.stored(cases), strict=True)]
