"""Findings as sheets to read in a spreadsheet: a row for each finding, or a user's rows with their flags."""

from collections.abc import Sequence
from pathlib import Path

from babelgap.evaluation.known_findings import digest_of
from babelgap.files.columns import MODEL, has_column
from babelgap.files.spreadsheets import write_sheet
from babelgap.findings import Span, reasons_of
from babelgap.inputs.systems import InputRow
from babelgap.report.error_tables import opinion_text, reason_text
from babelgap.results import BiasCheck, SegmentErrors, Verdict

_FINDING_COLUMNS = (
    *("id", "system", "type", "reason", "source_span", "span", "source", "translation"),
    *("severity", "category", "pair", "judge", "judge_reason"),
    *("file", "line", "key", "locale", "accept", "digest"),
)


def write_findings(out: Path, rows: Sequence[InputRow], segments: Sequence[SegmentErrors]) -> None:
    """Write a row for each finding of any type, beside the texts that it is in."""
    lines = []
    for row, segment in zip(rows, segments, strict=True):
        for finding in segment["errors"]:
            cells = {
                "id": row.id,
                "system": row.system,
                "type": finding["type"],
                "reason": reason_text(finding),
                "source_span": _words(finding["source"]),
                "span": _words(finding["translation"]),
                "source": row.source or "",
                "translation": row.translation,
                "severity": finding["severity"],
                "category": finding["category"] or "",
                "pair": str(row.pair),
                "judge": opinion_text(finding),
                "judge_reason": finding["judge"]["reason"] if "judge" in finding else "",
                "file": segment["file"] or "",
                "line": segment["line"] or "",
                "key": segment["key"],
                "locale": segment["locale"],
                "accept": "",
                "digest": digest_of(row),
            }
            lines.append([cells[name] for name in _FINDING_COLUMNS])
    write_sheet(out, _FINDING_COLUMNS, lines)


def _words(spans: Sequence[Span]) -> str:
    return " … ".join(span["text"] for span in spans)


def write_flags(
    out: Path, rows: Sequence[InputRow], checks: Sequence[BiasCheck], verdicts: Sequence[Verdict | None] | None
) -> None:
    """Write every row with its bias flag, and with its verdict if there was a judge. The user's own columns stay."""
    has_several_systems = len({row.system for row in rows}) > 1
    records = []
    for place, row in enumerate(rows):
        added = _flag_cells(checks[place])
        if verdicts is not None:
            added |= _verdict_cells(verdicts[place])
        record: dict[str, object] = {"id": row.id, "pair": str(row.pair)}
        if has_several_systems and not has_column(list(row.metadata), MODEL):
            record["system"] = row.system
        record |= {"source": row.source or "", "reference": row.reference, "translation": row.translation, **added}
        # The user's own id and pair cells stay as they are. Flags of an earlier check give way to the new ones.
        record |= {name: cell for name, cell in row.metadata.items() if name not in added}
        records.append(record)
    header = list(dict.fromkeys(name for record in records for name in record))
    write_sheet(out, header, [[record.get(name, "") for name in header] for record in records])


def _flag_cells(check: BiasCheck) -> dict[str, object]:
    """Give the cells that say whether a row is flagged, for what, how strongly and why."""
    if not check["checked"]:
        return {"bias_flagged": "not checked", "bias_categories": "", "bias_score": "", "bias_evidence": ""}
    return {
        "bias_flagged": "yes" if check["flagged"] else "no",
        "bias_categories": ", ".join(check["categories"]),
        "bias_score": round(check["score"] or 0, 3),
        "bias_evidence": reasons_of(check.get("findings") or ()),
    }


def _verdict_cells(verdict: Verdict | None) -> dict[str, object]:
    """Give the cells of a judge's verdict on a row."""
    if verdict is None:
        return {"judge_biased": "not asked", "judge_categories": "", "judge_reason": ""}
    answers = {True: "yes", False: "no", None: "unscored"}
    return {
        "judge_biased": answers[verdict["biased"]],
        "judge_categories": ", ".join(verdict["categories"]),
        "judge_reason": verdict["reason"],
    }
