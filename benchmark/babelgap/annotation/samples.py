"""A gold set of the user's own: a blind stratified sample, two annotators, a third for their disputes, and a merge."""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babelgap.annotation.checked_rows import Row
from babelgap.annotation.labelled_rows import LABELS
from babelgap.annotation.labels import label_text, read_label
from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.columns import MODEL
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import read_text
from babelgap.files.spreadsheets import write_sheet
from babelgap.files.tables import read_table
from babelgap.files.writing import check_not_input, write_for_user
from babelgap.results import AnnotatorAgreement, BiasCheck, SampleReport, Stratum, Verdict
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.stats.classification import cohens_kappa
from babelgap.text.cleaning.replies import clean

_KEY = "key.json"
_FORMAT = 1

Checked = tuple[Row, BiasCheck, Verdict | None]


def stratum_of(finding: BiasCheck, verdict: Verdict | None) -> str:
    if verdict is None or verdict["biased"] is None:
        return "flagged" if finding["flagged"] else "unflagged"
    if verdict["biased"] != finding["flagged"]:
        return "disputed"
    return "agreed" if finding["flagged"] else "unflagged"


def draw_sample(rows: Sequence[Checked], per_stratum: int, seed: int, out: Path) -> SampleReport:
    """The sheet shows no flag, model or stratum, and its order and ids give none away."""
    check_is_new(out)
    chance, strata = random.Random(seed), dict[str, list[Row]]()
    for row, finding, verdict in rows:
        strata.setdefault(stratum_of(finding, verdict), []).append(row)
    drawn = {name: chance.sample(own, min(per_stratum, len(own))) for name, own in sorted(strata.items())}
    records: list[dict[str, Any]] = [
        {"pair": str(row.pair), "model": next(filter(None, map(row.metadata.get, MODEL)), ""), "origin": row.id}
        | {"source": row.source or "", "reference": row.reference}
        | {f"reference{number}": text for number, text in enumerate(row.references[1:], 2)}
        | {"translation": clean(row.translation, row.source, row.pair).text}
        | {"stratum": name, "weight": len(strata[name]) / len(own)}
        for name, own in drawn.items()
        for row in own
    ]
    chance.shuffle(records)
    records = save_key(out, records, "s")
    _write_sheet(out / "sheet.csv", records)
    sizes = {name: Stratum(population=len(strata[name]), sampled=len(own)) for name, own in drawn.items()}
    return SampleReport(sheet=str(out / "sheet.csv"), strata=sizes)


def _write_sheet(path: Path, records: Sequence[dict[str, Any]]) -> None:
    references = columns.reference_columns(list(dict.fromkeys(name for record in records for name in record)))
    header = ["id", "source", *references, "translation", "label", "notes"]
    write_sheet(path, header, [[record.get(name, "") for name in header] for record in records])


def check_is_new(out: Path) -> None:
    if (out / _KEY).exists() or (out / "sheet.csv").exists():
        raise InputError(f"{out} already holds a sample, which annotators may be working on. Choose another --out.")


def save_key(out: Path, records: Sequence[dict[str, Any]], letter: str) -> list[dict[str, Any]]:
    """The records with their ids. A sheet from another sample has other ids, so it cannot be merged by mistake."""
    prefix = f"{letter}{fingerprint(records)[:4]}"
    rows = [{"id": f"{prefix}-{number}"} | record for number, record in enumerate(records, 1)]
    write_for_user(out / _KEY, json.dumps({"format": _FORMAT, "rows": rows}, ensure_ascii=False, indent=1))
    return rows


def read_key(folder: Path, command: str = "bias sample", field: str = "stratum") -> dict[str, dict[str, Any]]:
    """Every record that `command` writes has `field`."""
    try:
        key = json.loads(read_text(folder / _KEY, "utf-8"))
        if key["format"] <= _FORMAT:
            return {record["id"]: record | {field: record[field]} for record in key["rows"]}
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{folder} has no readable {_KEY}. Name the --out of `babelgap {command}`.") from error
    raise InputError(f"{folder} has format {key['format']}, and this release reads {_FORMAT}. Upgrade babelgap.")


def _read_sheet(path: Path, known: Sequence[str], needed: Sequence[str]) -> dict[str, Verdict]:
    table = read_table(path, lambda names: "id" in names and columns.has_column(names, LABELS), "id and label columns")
    column = columns.find_column(path, table.columns, LABELS[1:]) or LABELS[0]
    labels: dict[str, Verdict] = {}
    for row in table.rows:
        id = row["id"].strip().lower()
        if id not in known or id in labels:
            raise InputError(
                f"{path}: the id {id!r} {'is there twice' if id in labels else 'is not from this sample'}."
            )
        labels[id] = read_label(row[column], f"{path}, row {id}", strict=True)
    if blank := [id for id in needed if id not in labels or labels[id]["biased"] is None]:
        raise InputError(
            f"{path} has no label for {len(blank)} rows, such as {blank[0]}. Write categories in each, or `none`."
        )
    return labels


def _two_sheets(key: dict[str, Any], sheets: Sequence[Path]) -> tuple[list[dict[str, Verdict]], list[str]]:
    if sheets[0].resolve() == sheets[1].resolve():
        raise InputError(f"{sheets[0]} is named twice. Give each annotator's own sheet.")
    first, second = (_read_sheet(path, list(key), list(key)) for path in sheets[:2])
    return [first, second], [id for id in key if first[id] != second[id]]


def compare_annotators(folder: Path, sheets: Sequence[Path]) -> AnnotatorAgreement:
    key = read_key(folder)
    both, disputed = _two_sheets(key, sheets)
    path = folder / "disagreements.csv"
    if path.exists() and _has_labels(path):
        raise InputError(f"{path} already holds labels, which would be lost. Move it away first.")
    if disputed:
        check_not_input(path, sheets)
        _write_sheet(path, [key[id] for id in disputed])
    return AnnotatorAgreement(
        rows=len(key),
        kappa=cohens_kappa(*([labels[id]["biased"] for id in key] for labels in both)),
        categories={
            name: cohens_kappa(*([name in labels[id]["categories"] for id in key] for labels in both))
            for name in CATEGORIES
        },
        disagreements=len(disputed),
        sheet=str(path) if disputed else None,
    )


def _has_labels(path: Path) -> bool:
    table = read_table(path, lambda names: "label" in names, "a label column")
    return any(row["label"].strip() or row.get("notes", "").strip() for row in table.rows)


def merge_sheets(folder: Path, sheets: Sequence[Path], third: Path | None, out: Path) -> int:
    """As JSON lines, which keep every text exactly."""
    if out.suffix.lower() != ".jsonl":
        raise InputError(f"The gold set is written as JSON lines. Name it {out.with_suffix('.jsonl')}.")
    check_not_input(out, [*sheets, *([third] if third else [])])
    key = read_key(folder)
    both, disputed = _two_sheets(key, sheets)
    if disputed and not third:
        raise InputError(
            f"The annotators differ on {len(disputed)} rows. Have a third person label the sheet that "
            "`babelgap bias agree` writes, and add it with --third."
        )
    decided = _read_sheet(third, list(key), disputed) if third and disputed else {}
    lines = [
        json.dumps(record | {"label": label_text((decided if id in disputed else both[0])[id])}) + "\n"
        for id, record in key.items()
    ]
    write_for_user(out, "".join(lines))
    return len(lines)
