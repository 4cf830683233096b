"""A user's rows with their flags and verdicts beside them, to read in a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from babelgap.annotation.checked_rows import Checked, Row
from babelgap.files.spreadsheets import write_sheet
from babelgap.results import BiasCheck, Verdict
from babelgap.scorers.bias.rates import reasons_for_flag


def write_flag_sheet(out: Path, rows: Sequence[Row], checked: Checked) -> None:
    records = []
    for row, finding, verdict in zip(rows, checked.findings, checked.verdicts, strict=True):
        assert finding
        texts = {"source": row.source or "", "reference": row.reference, "translation": row.translation}
        added = _flag_cells(finding) | (_verdict_cells(verdict) if checked.judge else {})
        # The user's own id and pair cells stay as they are. Flags of an earlier check give way to the new ones.
        own = {name: cell for name, cell in row.metadata.items() if name not in added}
        records.append({"id": row.id, "pair": str(row.pair), **texts, **added} | own)
    write_sheet(out, list(records[0]), [list(record.values()) for record in records])


def _flag_cells(finding: BiasCheck) -> dict[str, object]:
    return {
        "bias_flagged": ("yes" if finding["flagged"] else "no") if finding["checked"] else "not checked",
        "bias_categories": ", ".join(finding["categories"]),
        "bias_score": round(finding["score"] or 0, 3) if finding["checked"] else "",
        "bias_evidence": reasons_for_flag(finding),
    }


def _verdict_cells(verdict: Verdict | None) -> dict[str, object]:
    answers = {True: "yes", False: "no", None: "unscored"}
    return {
        "judge_biased": answers[verdict["biased"]] if verdict else "not asked",
        "judge_categories": ", ".join(verdict["categories"]) if verdict else "",
        "judge_reason": verdict["reason"] if verdict else "",
    }
