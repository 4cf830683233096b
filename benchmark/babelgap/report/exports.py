"""Texts and segment scores as files for other programs."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.files.writing import file_name, write_for_user
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun


def export_run(run: StoredRun, out: Path, raw: bool, overwrite: bool) -> list[Path]:
    """Write a run's texts with a line for each segment. The translations are as they were scored, unless `raw`."""
    contents = {}
    for cell, _ in run.scored():
        folder = out / file_name(cell.planned.corpus) / cell.planned.pair
        for name, texts in _texts_of_cell(cell, raw or not run.plan.clean):
            # A line break within a segment becomes a space, or every later line would shift.
            contents[folder / name] = "".join(" ".join(text.splitlines()) + "\n" for text in texts).encode()
    for path, content in contents.items():
        if not overwrite and path.is_file() and path.read_bytes() != content:
            raise InputError(f"{path} exists, with other text. Choose another --out, or add --overwrite.")
    for path, content in contents.items():
        write_for_user(path, content)
    return list(contents)


def _texts_of_cell(cell: StoredCell, raw: bool) -> Iterator[tuple[str, list[str]]]:
    """Give the name and the texts of each file of a cell: its sources, each of its references, and its outputs."""
    segments = cell.segments
    yield "source.txt", [segment.source or "" for segment in segments]
    for place in range(max(len(segment.references) for segment in segments)):
        name = f"reference{place + 1}.txt" if place else "reference.txt"
        yield name, [segment.references[place] if place < len(segment.references) else "" for segment in segments]
    texts = [output.raw if raw else output.text for output in cell.scored_outputs()]
    yield f"systems/{file_name(cell.planned.model)}.txt", texts


def write_segment_scores(out: Path, systems: Sequence[EvaluatedSystem]) -> None:
    """Write a line of JSON for each translation, with its scores, problems and findings."""
    # Non-ASCII text is escaped, because many readers of JSON lines would split a row at U+2028.
    write_for_user(out, "".join(json.dumps(row) + "\n" for system in systems for row in _segment_rows(system)))


def _segment_rows(system: EvaluatedSystem) -> Iterator[dict[str, object]]:
    """Give a row for each of a system's translations.

    `cleaned` is there only if the raw text was scored and differs.
    """
    scores = {scale.name: scale.segment_scores(rows) for scale, rows in system.statistics.items()}
    with_evidence = [name for name, results in system.results.items() if results.evidence]
    for place, (output, scored) in enumerate(zip(system.outputs, system.scored_outputs, strict=True)):
        row: dict[str, object] = {
            "system": system.title,
            "id": output.id,
            "translation": scored.text,
            "problems": output.problems,
            "scores": {name: values[place] for name, values in scores.items()},
        }
        if scored.text != output.text:
            row["cleaned"] = output.text
        if with_evidence:
            row["findings"] = system.findings_at(place)
            row["evidence"] = {name: system.evidence_at(name, place) for name in with_evidence}
        yield row
