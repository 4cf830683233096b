"""Texts and comparisons, as scripts that the page loads on demand. A page on disk cannot fetch JSON."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

from babelgap.files.fingerprints import fingerprint
from babelgap.records import Results, Row
from babelgap.report.board.collection import Collection, Entry
from babelgap.report.board.pairs import pair_data
from babelgap.text.normalising import normalised

_LAYOUT = 6  # of the files, which are kept for as long as their names stay


def corpus_name(entry: Entry) -> str:
    return f"segments/{fingerprint(entry.stored.planned.corpus_file, entry.run.plan.clean)}.js"


def cell_name(entry: Entry) -> str:
    return f"segments/{fingerprint(entry.stored.planned.corpus_file, entry.cell | {'reused': 0}, _LAYOUT)}.js"


def segment_files(entry: Entry) -> Iterator[tuple[str, Callable[[], str]]]:
    for name, content in ((corpus_name(entry), _corpus), (cell_name(entry), _cell)):
        yield name, partial(_script, name, partial(content, entry))


def comparison_file(collection: Collection, direction: str) -> tuple[str, Callable[[], str]]:
    cells = [cell_name(entry) for entry in collection.boards[direction]]
    name = f"comparisons/{fingerprint(cells, collection.texts, collection.boards[direction][0].run.plan.seed)}.js"
    return name, partial(_script, name, partial(pair_data, collection, direction))


def _script(name: str, content: Callable[[], Any]) -> str:
    # With "<" escaped, the file is harmless even if some tool inlines it into a page.
    data = json.dumps(content(), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"babelgapLoaded({json.dumps(name)},{data});\n"


def _corpus(entry: Entry) -> Any:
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


def _cell(entry: Entry) -> Any:
    cell, outputs = entry.stored, entry.stored.scored_outputs()
    scales = [entry.run.scales[name] for name in entry.cell["scores"]]
    scored = {scale: cell.scored(scale.name, scaled=True) for scale in scales}

    def evidence(name: Literal["bias", "judge", "gender"]) -> dict[int, Row]:
        return _by_place(cell.scored(name, scaled=False)) if entry.cell[name] else {}

    return {
        "gender": evidence("gender"),
        "text": [output.text for output in outputs],
        "raw": {place: output.raw for place, output in enumerate(outputs) if output.raw != output.text},
        "problems": {place: output.problems for place, output in enumerate(outputs) if output.problems},
        "scores": {
            scale.name: [score and round(score, scale.decimals) for score in scale.segment_scores(results.statistics)]
            for scale, results in scored.items()
            if results.statistics is not None
        },
        "reasons": {
            s.name: {n: why for n, row in _by_place(r).items() if (why := row.get("reason"))} for s, r in scored.items()
        },
        "errors": {
            scale.name: {n: row["errors"] for n, row in _by_place(results).items() if row.get("errors")}
            for scale, results in scored.items()
        },
        "flags": {
            place: [item for item in row["evidence"] if item["category"] in row["categories"]]
            for place, row in evidence("bias").items()
            if row["flagged"]
        },
        "people": {
            place: [{key: person[key] for key in ("outcome", "gender", "source", "translation")} for person in people]
            for place, row in evidence("bias").items()
            if (people := row.get("people"))
        },
        "verdicts": evidence("judge"),
    }


def _by_place(results: Results) -> dict[int, Row]:
    return {place: row for place, row in enumerate(results.evidence or ()) if row}
