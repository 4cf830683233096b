"""A blind, shuffled sheet on which people rate a run's translations, and reading it back as a table of scores."""

import random
from collections.abc import Sequence
from pathlib import Path

from babelgap.annotation.samples import Record, check_is_new, read_key, save_key
from babelgap.errors import InputError
from babelgap.evaluation.boards import places_scored_in_all
from babelgap.files.spreadsheets import write_sheet
from babelgap.files.tables import read_table
from babelgap.inputs.overwriting import check_outputs, check_sheet_path
from babelgap.results import RatingSheet
from babelgap.scorers.score_tables import number_in
from babelgap.store.stored_run import StoredRun

_SHOWN = ("id", "pair", "context", "source", "translation")
_BEST_SCORE = 100


def write_rating_sheet(
    run: StoredRun, pair: str | None, corpus: str | None, size: int, seed: int, out: Path
) -> RatingSheet:
    """Write a sheet on which every model is rated on the same segments. A text that several gave is rated once."""
    check_is_new(out)
    cells = [cell for cell, _ in run.board(pair, corpus)]
    shared = places_scored_in_all([(run, cell) for cell in cells])
    outputs = {cell.planned.model: cell.scored_outputs() for cell in cells}
    chance = random.Random(seed)
    drawn = chance.sample(shared, min(size, len(shared)))
    records: list[Record] = []
    for place in drawn:
        segment = cells[0].segments[place]
        text_by_model = {model: model_outputs[place].text for model, model_outputs in outputs.items()}
        distinct = sorted(set(text_by_model.values()))
        for text in chance.sample(distinct, len(distinct)):
            records.append(
                {
                    "pair": cells[0].planned.pair,
                    "corpus": cells[0].planned.corpus,
                    "origin": segment.id,
                    "context": segment.surroundings,
                    "source": segment.source,
                    "translation": text,
                    "models": [model for model in text_by_model if text_by_model[model] == text],
                }
            )
    if not records:
        raise InputError("There is nothing to rate. Ask for one segment or more that all models share.")
    records = save_key(out, records, "r")
    shown = [name for name in _SHOWN if any(record[name] for record in records)]
    rows = [[*(record[name] for name in shown), "", ""] for record in records]
    write_sheet(out / "sheet.csv", [*shown, "score", "notes"], rows)
    return RatingSheet(sheet=str(out / "sheet.csv"), rows=len(records), segments=len(drawn))


def import_ratings(folder: Path, sheets: Sequence[Path], out: Path) -> int:
    """Write a row for each rating and model, and give their number. A blank score is a row that is not rated."""
    check_outputs([out], [*sheets, *folder.glob("sheet.*")])
    check_sheet_path(out)
    key = read_key(folder, "ratings sheet", "models")
    rows = []
    for path in sheets:
        table = read_table(path, lambda names: {"id", "score"} <= set(names), "id and score columns")
        for line, row in zip(table.lines, table.rows, strict=True):
            record = key.get(row["id"].strip().lower())
            score = number_in(row["score"], f"{path}, line {line}")
            if record is None:
                raise InputError(f"{path}, line {line}: the id {row['id']!r} is not from the sheet in {folder}.")
            if score is None:
                continue
            if not 0 <= score <= _BEST_SCORE:
                raise InputError(f"{path}, line {line}: the score {row['score']} is not from 0 to 100. Mend it.")
            for model in record["models"]:
                rows.append([model, record["origin"], record["pair"], record["corpus"], score, path.stem])
    if not rows:
        raise InputError("No row has a score. Write a number from 0 to 100 in the score column.")
    write_sheet(out, ["system", "id", "pair", "corpus", "score", "rater"], rows)
    return len(rows)
