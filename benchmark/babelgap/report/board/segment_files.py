"""The texts behind each cell, as scripts that the page loads on demand. A page on disk cannot fetch JSON."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from babelgap.files.fingerprints import fingerprint
from babelgap.report.board.collection import Entry
from babelgap.stats.formulas import FORMULAS
from babelgap.text.normalising import normalised


def corpus_name(entry: Entry) -> str:
    return f"segments/{fingerprint(entry.planned.corpus_file, entry.run.plan.clean)}.js"


def cell_name(entry: Entry) -> str:
    return f"segments/{fingerprint(entry.planned.corpus_file, entry.cell | {'reused': 0})}.js"


def segment_files(entry: Entry) -> Iterator[tuple[str, Callable[[], str]]]:
    for name, content in ((corpus_name(entry), _corpus), (cell_name(entry), _cell)):
        yield name, partial(_script, name, content, entry)


def _script(name: str, content: Callable[[Entry], Any], entry: Entry) -> str:
    # With "<" escaped, the file is harmless even if some tool inlines it into a page.
    data = json.dumps(content(entry), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"babelgapLoaded({json.dumps(name)},{data});\n"


def _corpus(entry: Entry) -> Any:
    segments = entry.run.folder.corpus(entry.planned.corpus_file).segments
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
    store = entry.run.folder.cell(entry.planned.folder)
    outputs = store.scored_outputs()
    scores = {
        name: FORMULAS[name].segment_scores(store.scored_statistics(name)).round(FORMULAS[name].decimals)
        for name in entry.cell["scores"]
    }
    findings = store.table("bias", None) if entry.cell["bias"] else None
    verdicts = store.table("verdicts", None) if entry.cell["judge"] else None
    gender = {row.pop("id"): row for row in store.table("gender", None) or ()} if entry.cell["gender"] else {}
    return {
        "gender": {
            place: row | {"words": json.loads(row["words"])}
            for place, output in enumerate(outputs)
            if (row := gender.get(output.id))
        },
        "text": [output.text for output in outputs],
        "raw": {place: output.raw for place, output in enumerate(outputs) if output.raw != output.text},
        "problems": {place: output.problems for place, output in enumerate(outputs) if output.problems},
        "scores": {name: values.tolist() for name, values in scores.items()},
        "flags": {
            place: [item for item in json.loads(row["evidence"]) if item["category"] in row["categories"]]
            for place, row in enumerate(findings or ())
            if row["flagged"]
        },
        "verdicts": [[row["id"], row["biased"], row["reason"]] for row in verdicts or ()],
    }
