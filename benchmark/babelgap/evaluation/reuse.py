"""Scoring only those translations that no earlier command has scored with the same settings."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from babelgap.evaluation.batches import Hypothesis, ResultsByScorer, score_together
from babelgap.files.fingerprints import fingerprint
from babelgap.records import Progress, Results
from babelgap.scorers.base import Scorer
from babelgap.store import kept_findings


def score_with_reuse(
    scorers: Mapping[str, Scorer],
    methods: Mapping[str, str],
    systems: Sequence[Sequence[Hypothesis]],
    progress: Progress,
) -> list[ResultsByScorer]:
    """Give what `score_together` gives, from the cache where it can. `methods` has each scorer's digest."""
    reads_context = {name: "context" in scorer.needs for name, scorer in scorers.items()}
    digests = {each: [_digests(system, each) for system in systems] for each in set(reads_context.values())}
    keys = {
        name: [[methods[name] + digest for digest in system] for system in digests[reads_context[name]]]
        for name in scorers
    }
    rows = kept_findings.look_up({key for by_system in keys.values() for system in by_system for key in system})

    new_places = []
    for number, system in enumerate(systems):
        lacking = {place for name in scorers for place, key in enumerate(keys[name][number]) if key not in rows}
        documents = (
            {system[place].segment.document for place in lacking} - {None} if any(reads_context.values()) else ()
        )
        new_places.append(
            [place for place, each in enumerate(system) if place in lacking or each.segment.document in documents]
        )
    if any(new_places):
        new = [[system[place] for place in places] for system, places in zip(systems, new_places, strict=True)]
        new_rows = {}
        for number, by_scorer in enumerate(score_together(scorers, new, progress)):
            for name, results in by_scorer.items():
                for row, place in enumerate(new_places[number]):
                    new_rows[keys[name][number][place]] = _row(results, row)
        kept_findings.keep(new_rows)
        rows |= new_rows
    return [
        {name: _results([rows[key] for key in keys[name][number]]) for name in scorers}
        for number in range(len(systems))
    ]


def _digests(system: Sequence[Hypothesis], with_context: bool) -> list[str]:
    """Give a digest of all that a scorer reads for each translation, which with context is its whole document."""
    digests = []
    by_document: dict[object, list[str]] = {}
    for segment, text, output, _ in system:
        texts = segment.source, segment.references, segment.is_message, segment.declarations, text, output.problems
        digests.append(fingerprint(texts, segment.surroundings if with_context else ""))
        by_document.setdefault(segment.document, []).append(digests[-1])
    if not with_context:
        return digests
    of_document = {document: fingerprint(each) for document, each in by_document.items()}
    return [
        fingerprint(digest, each.segment.id, of_document[each.segment.document]) if each.segment.document else digest
        for digest, each in zip(digests, system, strict=True)
    ]


def _row(results: Results, place: int) -> list[Any]:
    statistics = None if results.statistics is None else results.statistics[place].tolist()
    return [statistics, results.evidence[place] if results.evidence else None]


def _results(rows: Sequence[list[Any]]) -> Results:
    statistics, evidence = zip(*rows, strict=True)
    return Results(None if statistics[0] is None else np.array(statistics, float), list(evidence))
