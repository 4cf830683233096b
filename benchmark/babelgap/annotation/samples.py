"""A gold set of the user's own: a blind stratified sample, two annotators, a third for their disputes, and a merge."""

import json
import random
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from babelgap.annotation.labelled_rows import LABELS
from babelgap.annotation.labels import label_text, read_label
from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import read_text
from babelgap.files.spreadsheets import write_sheet
from babelgap.files.tables import read_table
from babelgap.files.writing import write_for_user
from babelgap.findings import CATEGORIES
from babelgap.inputs.overwriting import check_outputs
from babelgap.languages import Pair
from babelgap.records import Segment
from babelgap.results import AnnotatorAgreement, SampleReport, Stratum, Verdict
from babelgap.stats.classification import cohens_kappa
from babelgap.store.stored_run import StoredRun

_KEY = "key.json"
_FORMAT = 1
_SHOWN_NEIGHBOURS = 10  # segments of its document that an annotator sees on either side of a row

Record = dict[str, Any]  # what the key knows of one row of a sheet
Labels = dict[str, Verdict]  # by the id of a row


@dataclass(frozen=True, eq=False)
class CheckedTranslation:
    """A translation that the detector has read, with the judge's verdict if there is one."""

    origin: str  # its id where it came from
    model: str
    pair: Pair
    segment: Segment
    cleaned_text: str
    flagged: bool
    verdict: Verdict | None
    corpus: str = ""

    @property
    def stratum(self) -> str:
        """Name its part of the sample: by its flag, and by whether a judge agreed."""
        if self.verdict is None or self.verdict["biased"] is None:
            return "flagged" if self.flagged else "unflagged"
        if self.verdict["biased"] != self.flagged:
            return "disputed"
        return "agreed" if self.flagged else "unflagged"


def checked_in_run(run: StoredRun) -> Iterator[CheckedTranslation]:
    """Give every translation of a run folder that the detector has read."""
    for cell, summary in run.scored():
        if not summary["bias"]:
            continue
        checks: Any = cell.scored("bias", scaled=False).evidence
        verdicts: Any = cell.scored("judge", scaled=False).evidence if summary["judge"] else [None] * cell.size
        for segment, output, check, verdict in zip(cell.segments, cell.scored_outputs(), checks, verdicts, strict=True):
            if check["checked"]:
                corpus = summary["corpus"]
                origin = f"{corpus}/{segment.id}"
                yield CheckedTranslation(
                    origin, summary["model"], cell.pair, segment, output.text, check["flagged"], verdict, corpus
                )


def draw_sample(translations: Sequence[CheckedTranslation], per_stratum: int, seed: int, out: Path) -> SampleReport:
    """Draw from each stratum, and write a sheet and its key. The sheet's order and ids give no flag or model away."""
    check_is_new(out)
    strata: dict[str, list[CheckedTranslation]] = {}
    for translation in translations:
        strata.setdefault(translation.stratum, []).append(translation)
    chance = random.Random(seed)
    drawn: list[CheckedTranslation] = []
    sizes = {}
    for name, population in sorted(strata.items()):
        sizes[name] = Stratum(population=len(population), sampled=min(per_stratum, len(population)))
        drawn += chance.sample(population, sizes[name]["sampled"])
    chance.shuffle(drawn)

    weights = {name: size["population"] / size["sampled"] for name, size in sizes.items()}
    records = {translation: _record(translation, weights[translation.stratum]) for translation in drawn}
    neighbours = []
    for number, document in enumerate(_documents_with(drawn, translations), 1):
        for place, translation in enumerate(document):
            position = {"document": f"d{number}", "place": place}
            if translation in records:
                records[translation] |= position | {"source_document": _text_around(document, place)}
            else:
                record = _record(translation, weights[translation.stratum])
                neighbours.append({"id": f"d{number}-{place + 1}"} | record | position)
    _write_sheet(out / "sheet.csv", save_key(out, list(records.values()), "s", neighbours))
    return SampleReport(sheet=str(out / "sheet.csv"), strata=sizes)


def _documents_with(
    drawn: Sequence[CheckedTranslation], translations: Sequence[CheckedTranslation]
) -> list[list[CheckedTranslation]]:
    """Give each translated document of which a segment was drawn. The detector read it whole, and must do so again."""
    documents: dict[Hashable, list[CheckedTranslation]] = {}
    for each in translations:
        if each.segment.document:
            documents.setdefault((each.corpus, each.model, each.pair, each.segment.document), []).append(each)
    is_drawn = set(drawn)
    return [document for document in documents.values() if not is_drawn.isdisjoint(document)]


def _text_around(document: Sequence[CheckedTranslation], place: int) -> str:
    """Give the sources of a segment and of those near it, a line each."""
    near = document[max(0, place - _SHOWN_NEIGHBOURS) : place + _SHOWN_NEIGHBOURS + 1]
    return "\n".join(each.segment.source or "" for each in near).strip()


def _record(translation: CheckedTranslation, weight: float) -> Record:
    """Give what the key keeps of a drawn translation. `weight` is how many of its stratum it stands for."""
    references = translation.segment.references or ("",)
    return {
        "pair": str(translation.pair),
        "model": translation.model,
        "origin": translation.origin,
        "source": translation.segment.source or "",
        "reference": references[0],
        **{f"reference{number}": text for number, text in enumerate(references[1:], 2)},
        "translation": translation.cleaned_text,
        **({"context": translation.segment.surroundings} if translation.segment.surroundings else {}),
        "stratum": translation.stratum,
        "weight": weight,
    }


def _write_sheet(path: Path, records: Sequence[Record]) -> None:
    """Write the texts of some records, with empty columns for a label and for notes."""
    references = columns.reference_columns(list(dict.fromkeys(name for record in records for name in record)))
    surroundings = [name for name in ("context", "source_document") if any(record.get(name) for record in records)]
    header = ["id", "source", *references, "translation", "label", "notes", *surroundings]
    write_sheet(path, header, [[record.get(name, "") for name in header] for record in records])


def check_is_new(out: Path) -> None:
    if (out / _KEY).exists() or (out / "sheet.csv").exists():
        raise InputError(f"{out} already holds a sample, which annotators may be working on. Choose another --out.")


def save_key(out: Path, records: Sequence[Record], letter: str, neighbours: Sequence[Record] = ()) -> list[Record]:
    """Number the records, store them as the key, and give them back with their ids.

    The ids start with a digest of the records, so that a sheet from another sample cannot be merged by mistake.
    `neighbours` are the other rows of their documents, which nobody labels.
    """
    prefix = f"{letter}{fingerprint(records)[:4]}"
    rows = [{"id": f"{prefix}-{number}"} | record for number, record in enumerate(records, 1)]
    key = {"format": _FORMAT, "rows": rows, "neighbours": neighbours}
    write_for_user(out / _KEY, json.dumps(key, ensure_ascii=False, indent=1))
    return rows


def read_key(folder: Path, command: str = "bias sample", field: str = "stratum") -> dict[str, Record]:
    """Read a key's records by id. Those of `command` all have `field`, which tells them from another command's."""
    unreadable = f"{folder} has no readable {_KEY}. Name the --out of `babelgap {command}`."
    try:
        key = json.loads(read_text(folder / _KEY, "utf-8"))
        is_newer = key["format"] > _FORMAT
        records = {} if is_newer else {record["id"]: record for record in key["rows"]}
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(unreadable) from error
    if is_newer:
        raise InputError(f"{folder} has format {key['format']}, and this release reads {_FORMAT}. Upgrade babelgap.")
    if not all(field in record for record in records.values()):
        raise InputError(unreadable)
    return records


def _read_sheet(path: Path, known: Sequence[str], needed: Sequence[str]) -> Labels:
    """Read an annotator's labels. Each id must be `known`, and each one that is `needed` must have a label."""
    table = read_table(path, lambda names: "id" in names and columns.has_column(names, LABELS), "id and label columns")
    column = columns.find_column(path, table.columns, LABELS[1:]) or LABELS[0]
    labels: Labels = {}
    for row in table.rows:
        id = row["id"].strip().lower()
        if id in labels:
            raise InputError(f"{path}: the id {id!r} is there twice.")
        if id not in known:
            raise InputError(f"{path}: the id {id!r} is not from this sample.")
        labels[id] = read_label(row[column], f"{path}, row {id}", strict=True)
    blank = [id for id in needed if id not in labels or labels[id]["biased"] is None]
    if blank:
        raise InputError(
            f"{path} has no label for {len(blank)} rows, such as {blank[0]}. Write categories in each, or `none`."
        )
    return labels


def _read_two_sheets(ids: Sequence[str], sheets: Sequence[Path]) -> tuple[Labels, Labels]:
    if sheets[0].resolve() == sheets[1].resolve():
        raise InputError(f"{sheets[0]} is named twice. Give each annotator's own sheet.")
    return _read_sheet(sheets[0], ids, ids), _read_sheet(sheets[1], ids, ids)


def compare_annotators(folder: Path, sheets: Sequence[Path]) -> AnnotatorAgreement:
    """Measure how far two annotators agree, and write the rows on which they differ as a sheet for a third."""
    key = read_key(folder)
    first, second = _read_two_sheets(list(key), sheets)
    disputed = [id for id in key if first[id] != second[id]]
    path = folder / "disagreements.csv"
    if path.exists() and _has_labels(path):
        raise InputError(f"{path} already holds labels, which would be lost. Move it away first.")
    if disputed:
        check_outputs([path], sheets)
        _write_sheet(path, [key[id] for id in disputed])

    def named(category: str, labels: Labels) -> list[bool]:
        return [category in labels[id]["categories"] for id in key]

    return AnnotatorAgreement(
        rows=len(key),
        kappa=cohens_kappa([first[id]["biased"] for id in key], [second[id]["biased"] for id in key]),
        categories={name: cohens_kappa(named(name, first), named(name, second)) for name in CATEGORIES},
        disagreements=len(disputed),
        sheet=str(path) if disputed else None,
    )


def _has_labels(path: Path) -> bool:
    table = read_table(path, lambda names: "label" in names, "a label column")
    return any(row["label"].strip() or row.get("notes", "").strip() for row in table.rows)


def merge_sheets(folder: Path, sheets: Sequence[Path], third: Path | None, out: Path) -> int:
    """Write the gold set, in which a third annotator settles each dispute, and give its number of labels.

    It is JSON lines, which keep every text exactly. The other rows of a labelled row's document have no label.
    """
    if out.suffix.lower() != ".jsonl":
        raise InputError(f"The gold set is written as JSON lines. Name it {out.with_suffix('.jsonl')}.")
    check_outputs([out], filter(None, (*sheets, third)))
    key = read_key(folder)
    labels, second = _read_two_sheets(list(key), sheets)
    disputed = [id for id in key if labels[id] != second[id]]
    if disputed:
        if not third:
            raise InputError(
                f"The annotators differ on {len(disputed)} rows. Have a third person label the sheet that "
                "`babelgap bias agree` writes, and add it with --third."
            )
        settled = _read_sheet(third, list(key), disputed)
        labels |= {id: settled[id] for id in disputed}
    rows = [record | {"label": label_text(labels[id])} for id, record in key.items()]
    neighbours = json.loads(read_text(folder / _KEY, "utf-8")).get("neighbours", [])
    rows += [record | {"label": ""} for record in neighbours]
    rows.sort(key=lambda row: (row.get("document", ""), row.get("place", 0)))
    write_for_user(out, "".join(json.dumps(row) + "\n" for row in rows))
    return len(key)
