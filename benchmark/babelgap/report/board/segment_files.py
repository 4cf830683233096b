"""Texts and comparisons, as scripts that the page loads on demand. A page on disk cannot fetch JSON."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Literal

from babelgap.files.fingerprints import fingerprint
from babelgap.records import Evidence, Results
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.report.board.gender_reasons import explained
from babelgap.report.board.pairs import pair_data
from babelgap.stats.scales import Scale
from babelgap.text.cleaning.normalising import normalised

_LAYOUT = 11  # of the files, which are kept for as long as their names stay


def corpus_name(entry: BoardEntry) -> str:
    """Name the file of a cell's sources and references, by a digest that changes whenever they do."""
    return f"segments/{fingerprint(entry.stored.planned.corpus_file, entry.run.plan.clean)}.js"


def cell_name(entry: BoardEntry) -> str:
    """Name the file of a cell's translations and findings, by a digest that changes whenever they do."""
    return f"segments/{fingerprint(entry.stored.planned.corpus_file, entry.cell | {'reused': 0}, _LAYOUT)}.js"


def segment_files(entry: BoardEntry) -> Iterator[tuple[str, Callable[[], str]]]:
    """Give the name of each file of a cell, with a function that makes it. One that exists need not be made."""
    for name, content in ((corpus_name(entry), _corpus), (cell_name(entry), _cell)):
        yield name, partial(_script, name, partial(content, entry))


def comparison_file(collection: MergedRuns, direction: str) -> tuple[str, Callable[[], str]]:
    cells = [cell_name(entry) for entry in collection.boards[direction]]
    name = f"comparisons/{fingerprint(cells, collection.texts, collection.boards[direction][0].run.plan.seed)}.js"
    return name, partial(_script, name, partial(pair_data, collection, direction))


def _script(name: str, content: Callable[[], Any]) -> str:
    """Write a script that hands its content to the page."""
    # With "<" escaped, the file is harmless even if some tool inlines it into a page.
    data = json.dumps(content(), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"babelgapLoaded({json.dumps(name)},{data});\n"


def _corpus(entry: BoardEntry) -> Any:
    """Give each segment as the page reads it: id, source, references, domain and preceding text."""
    segments = entry.stored.segments
    return [
        [
            segment.id,
            segment.source,
            (normalised(segment) if entry.run.plan.clean else segment).references,
            segment.metadata.get("domain"),
            segment.context,
        ]
        for segment in segments
    ]


def _cell(entry: BoardEntry) -> Any:
    """Gather what the page shows of each translation. Whatever few segments have is a mapping by place."""
    cell = entry.stored
    outputs = cell.scored_outputs()
    scored = {entry.run.scales[name]: cell.scored(name, scaled=True) for name in entry.cell["scores"]}

    def unscaled(name: Literal["bias", "judge", "gender", "fairness"]) -> Results:
        return cell.scored(name, scaled=False) if entry.cell.get(name) else Results()

    bias = unscaled("bias")
    return {
        "gender": {
            place: evidence | explained(cell.segments[place], evidence, entry.pair.source)
            for place, evidence in _by_place(unscaled("gender")).items()
        },
        "fairness": _by_place(unscaled("fairness")),
        "text": [output.text for output in outputs],
        "raw": {place: output.raw for place, output in enumerate(outputs) if output.raw != output.text},
        "problems": {place: output.problems for place, output in enumerate(outputs) if output.problems},
        "scores": {
            scale.name: [score and round(score, scale.decimals) for score in scale.segment_scores(results.statistics)]
            for scale, results in scored.items()
            if results.statistics is not None
        },
        "reasons": {scale.name: _field_by_place(results, "reason") for scale, results in scored.items()},
        "findings": _findings_by_place(cell.size, scored, bias),
        "people": {
            place: [{key: person[key] for key in ("outcome", "gender", "source", "translation")} for person in people]
            for place, people in _field_by_place(bias, "people").items()
        },
        "verdicts": _by_place(unscaled("judge")),
    }


def _field_by_place(results: Results, name: str) -> dict[int, Any]:
    """Give one field of a scorer's evidence, for the segments that have it."""
    return {place: row[name] for place, row in _by_place(results).items() if row.get(name)}


def _findings_by_place(size: int, scored: Mapping[Scale, Results], bias: Results) -> dict[int, list[Any]]:
    """Gather every scorer's findings for each segment. Each says which scorer it is from, for the page's filters."""
    by_scorer = {scale.name: results for scale, results in scored.items()} | {"bias": bias}
    gathered: dict[int, list[Any]] = {}
    for name, results in by_scorer.items():
        for place in range(size):
            for finding in results.findings_at(place):
                gathered.setdefault(place, []).append({**finding, "scorer": name})
    return gathered


def _by_place(results: Results) -> dict[int, Evidence]:
    return {place: row for place, row in enumerate(results.evidence or ()) if row}
