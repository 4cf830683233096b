"""A blind, shuffled sheet on which people rate a run's translations, and reading it back as a table of scores."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babelgap.annotation.samples import check_is_new, read_key, save_key
from babelgap.errors import InputError
from babelgap.evaluation.stored_run import StoredRun
from babelgap.files.spreadsheets import check_sheet_path, write_sheet
from babelgap.files.tables import read_table
from babelgap.results import RatingSheet
from babelgap.scorers.score_tables import number_in

_SHOWN = ("id", "pair", "context", "source", "translation")


def write_rating_sheet(
    run: StoredRun, pair: str | None, corpus: str | None, size: int, seed: int, out: Path
) -> RatingSheet:
    """Every model is rated on the same segments. A translation that several gave is rated once."""
    check_is_new(out)
    cells, chance = [cell for cell, _ in run.board(pair, corpus)], random.Random(seed)
    shared = sorted(set.intersection(*(set(run.places(cell)) for cell in cells)))
    outputs, records = {cell.planned.model: cell.scored_outputs() for cell in cells}, list[dict[str, Any]]()
    for place in (drawn := chance.sample(shared, min(size, len(shared)))):
        segment, texts = cells[0].segments[place], {model: own[place].text for model, own in outputs.items()}
        distinct = sorted(set(texts.values()))
        records += [
            {"pair": cells[0].planned.pair, "corpus": cells[0].planned.corpus, "origin": segment.id}
            | {"context": segment.surroundings, "source": segment.source, "translation": text}
            | {"models": [model for model in texts if texts[model] == text]}
            for text in chance.sample(distinct, len(distinct))
        ]
    if not records:
        raise InputError("There is nothing to rate. Ask for one segment or more that all models share.")
    records = save_key(out, records, "r")
    shown = [name for name in _SHOWN if any(record[name] for record in records)]
    write_sheet(out / "sheet.csv", [*shown, "score", "notes"], [[*map(each.get, shown), "", ""] for each in records])
    return RatingSheet(sheet=str(out / "sheet.csv"), rows=len(records), segments=len(drawn))


def import_ratings(folder: Path, sheets: Sequence[Path], out: Path) -> int:
    """A row for each rating and model. A blank score is a row that is not rated."""
    check_sheet_path(out, [*sheets, *folder.glob("sheet.*")])
    key, rows = read_key(folder, "ratings sheet", "models"), []
    for path in sheets:
        table = read_table(path, lambda names: {"id", "score"} <= set(names), "id and score columns")
        for line, row in zip(table.lines, table.rows, strict=True):
            record, score = key.get(row["id"].strip().lower()), number_in(row["score"], f"{path}, line {line}")
            if record is None:
                raise InputError(f"{path}, line {line}: the id {row['id']!r} is not from the sheet in {folder}.")
            if score is not None and not 0 <= score <= 100:
                raise InputError(f"{path}, line {line}: the score {row['score']} is not from 0 to 100. Mend it.")
            own = [record["origin"], record["pair"], record["corpus"], score, path.stem]
            rows += [[model, *own] for model in record["models"] if score is not None]
    if not rows:
        raise InputError("No row has a score. Write a number from 0 to 100 in the score column.")
    write_sheet(out, ["system", "id", "pair", "corpus", "score", "rater"], rows)
    return len(rows)
