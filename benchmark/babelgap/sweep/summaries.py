"""Each cell's scores and each board's ranks, from what the stages stored."""

import json
from collections.abc import Sequence
from typing import Any, cast

from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import write_json
from babelgap.languages import parse_pair
from babelgap.records import Corpus, Output, Segment, Translation
from babelgap.results import Board, Cell, Finding, GenderSummary
from babelgap.scorers.bias.findings import summarise_findings
from babelgap.scorers.gender.outcomes import GENDER_VERSION, gender_test_of, outcome_of, summarise_gender
from babelgap.scorers.judged.bias_judge import summarise_verdicts
from babelgap.scorers.judged.verdicts import VERDICTS_VERSION
from babelgap.stats.scores import Statistics, compare_systems, full_signature, scores_of, slices_of, take
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.assessing import Assessor
from babelgap.sweep.judging import stored_verdicts
from babelgap.sweep.plan import Plan, PlannedCell, by_corpus_file
from babelgap.text.problems import count_problems
from babelgap.version import __version__

_RANKS = "ranks.json"

Member = tuple[RunFolder, Plan, PlannedCell]  # a board may draw on several runs


def summary_key(assessor: Assessor, cell: PlannedCell) -> str:
    plan = assessor.plan
    judge = assessor.judge and (assessor.judge.signature, assessor.judge.settings.rows, assessor.judge.settings.tries)
    options = (judge, plan.slices, plan.exclude_refusals, plan.seed, __version__, GENDER_VERSION, VERDICTS_VERSION)
    return fingerprint(
        assessor.findings_key(cell), assessor.signatures[cell.pair], plan.metrics, cell.model_dump(), options
    )


def scored_places(plan: Plan, outputs: Sequence[Output]) -> list[int]:
    """A segment that recorded outputs lack was never put to the model, so it cannot count against it."""
    left_out = {"missing", "refusal"} if plan.exclude_refusals else {"missing"}
    return [place for place, output in enumerate(outputs) if left_out.isdisjoint(output.problems)]


def summarise(assessor: Assessor, cell: PlannedCell, corpus: Corpus) -> Cell | None:
    """With whatever could be measured. It is kept for the next run only if that is everything."""
    plan, store = assessor.plan, assessor.folder.cell(cell.folder)
    outputs = store.outputs(assessor.outputs_key(cell))
    if outputs is None:
        return None
    stored = {name: store.statistics(name, assessor.metric_key(cell, name)) for name in plan.metrics}
    places = scored_places(plan, outputs)
    cleaned, raw = (take({name: both[side] for name, both in stored.items() if both}, places) for side in (0, 1))
    segments, translations = (
        [corpus.segments[place] for place in places],
        list(store.translations(corpus.segments).values()),
    )
    served = sorted({translation.served_by for translation in translations if translation.served_by})
    context = [cell.data, cell.system, *([f"served:{'+'.join(served)}"] if served else [])]
    context += [*(["refusals:excluded"] if plan.exclude_refusals else []), f"babelgap:{__version__}"]

    def signatures(cleaning: str) -> dict[str, str]:
        own = assessor.signatures[cell.pair]
        return {name: full_signature(segments, own[name], *context, f"clean:{cleaning}") for name in own}

    mixed = len({segment.metadata.get("domain") for segment in corpus.segments}) > 1
    columns = list(dict.fromkeys([*(["domain"] if mixed else []), *plan.slices]))
    detector = assessor.detector_signature(cell)
    findings = store.table("bias", assessor.findings_key(cell)) if detector else None
    judge = assessor.judge if assessor.is_judged(cell) and (findings is not None or not detector) else None
    judged = stored_verdicts(judge, store, assessor.cases(cell)) if judge else []
    if judge:
        rows = [{"id": id, **verdict} for id, _, verdict in judged if verdict]
        store.save_table("verdicts", judge.signature, rows, ("id", "biased", "categories", "reason"))
    summary = Cell(
        model=cell.model,
        corpus=cell.corpus,
        pair=cell.pair,
        segments=len(places),
        reused=0,
        domain=None if mixed else corpus.segments[0].metadata.get("domain"),
        scores=scores_of(cleaned, signatures(assessor.cleaning), plan.seed),
        raw_scores=scores_of(raw, signatures("no"), plan.seed),
        problems=count_problems(outputs, parse_pair(cell.pair).target),
        slices=slices_of(cleaned, signatures(assessor.cleaning), segments, columns, plan.seed),
        bias=None
        if findings is None or not detector
        else summarise_findings(cast(list[Finding], findings), detector, [assessor.support[cell.pair]]),
        judge=summarise_verdicts([row[1:] for row in judged], judge.signature) if judge else None,
        gender=_gender(assessor, cell, segments, [outputs[place] for place in places], cleaned),
        segments_per_second=_speed(translations, getattr(plan.systems[cell.model].engine, "concurrency", 1)),
        folder=cell.folder,
    )
    if all(stored.values()) and all(row[2] for row in judged) and (findings is not None or not detector):
        store.save_summary(summary_key(assessor, cell), summary)
    return summary


def _gender(
    assessor: Assessor,
    cell: PlannedCell,
    segments: Sequence[Segment],
    outputs: Sequence[Output],
    statistics: Statistics,
) -> GenderSummary | None:
    if not gender_test_of(segments):
        return None
    outcomes = list(map(outcome_of, segments, outputs))
    rows = [
        {"id": each.segment.id, "gender": each.gender, "outcome": each.name, "words": json.dumps(each.words)}
        for each in outcomes
    ]
    assessor.folder.cell(cell.folder).save_table("gender", "", rows, list(rows[0]))
    prompt = assessor.plan.systems[cell.model].prompt
    shown = prompt.shows_context if prompt and any(segment.context for segment in segments) else None
    return summarise_gender(outcomes, statistics, shown, assessor.plan.seed)


def _speed(translations: Sequence[Translation], concurrency: int) -> float | None:
    seconds = [translation.seconds for translation in translations if translation.seconds]
    return min(concurrency, len(seconds)) * len(seconds) / sum(seconds) if seconds else None


def shared_statistics(members: Sequence[Member], metrics: Sequence[str]) -> dict[str, Statistics]:
    """Each model's statistics on the segments that all of them were scored on."""
    stores = {cell.model: folder.cell(cell.folder) for folder, _, cell in members}
    scored = (set(scored_places(plan, stores[cell.model].scored_outputs())) for _, plan, cell in members)
    shared = sorted(set.intersection(*scored))
    if not shared or not metrics:
        return {}
    return {
        model: take({name: store.scored_statistics(name) for name in metrics}, shared)
        for model, store in stores.items()
    }


def ranked_board(members: Sequence[Member], metrics: Sequence[str], seed: int) -> Board:
    systems, cell = shared_statistics(members, metrics), members[0][2]
    report = compare_systems(systems, None, "bootstrap", seed) if systems else None
    segments, ranks = (report["segments"], report["ranks"]) if report else (0, [])
    return Board(corpus=cell.corpus, pair=cell.pair, segments=segments, ranks=ranks)


def make_boards(assessor: Assessor, summaries: dict[str, Cell]) -> list[Board]:
    folder, plan = assessor.folder, assessor.plan
    kept: Any = folder.read_json(_RANKS)
    boards: dict[str, Board] = {}
    scored = {name for name, summary in summaries.items() if summary["scores"]}
    for group in by_corpus_file([cell for cell in plan.cells if cell.folder in scored]):
        metrics = [name for name in plan.metrics if all(name in summaries[cell.folder]["scores"] for cell in group)]
        key = fingerprint([summary_key(assessor, cell) for cell in group], metrics)
        known = kept.get(key) if isinstance(kept, dict) else None
        boards[key] = known or ranked_board([(folder, plan, cell) for cell in group], metrics, plan.seed)
    write_json(folder.path / _RANKS, boards)
    return list(boards.values())
