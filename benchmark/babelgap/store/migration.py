"""Taking a run folder of format 1 over into format 2. No other code knows that there was an earlier format.

Each file is replaced atomically, each step leaves alone what it has already converted, and the manifest is written
last. So a migration that is killed loses nothing, and the next command does it again.
"""

import atexit
import json
import shutil
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint, text_fingerprint
from babelgap.files.writing import write_atomically, write_json
from babelgap.store.corpus_file import read_corpus
from babelgap.store.journal import rows_of_journal
from babelgap.store.parity_files import ANSWERS, MEASURED, SCORES, digests_of
from babelgap.store.parquet import key_of, read_parquet, write_parquet

Document = dict[str, Any]

_CELLS = "cells/*/*/*/*"
_JUDGE_JOURNAL = "judge-0-migrated.jsonl"  # sorts first, so that any later reply to the same request wins

# The first folders of format 1 named their metrics, and stored no scales.
_SCALE_FIELDS = ("label", "formula", "higher_is_better", "decimals", "priority", "truncates")
_SCALES = {
    "bleu": ("BLEU", "bleu", True, 2, 0, False),
    "chrf": ("chrF", "chrf", True, 2, 2, False),
    "chrf++": ("chrF++", "chrf", True, 2, 1, False),
    "ter": ("TER", "ter", False, 2, 0, False),
    "wer": ("WER", "error_rate", False, 3, 0, False),
    "cer": ("CER", "error_rate", False, 3, 0, False),
    "rouge1": ("ROUGE-1", "mean", True, 3, 0, False),
    "rouge2": ("ROUGE-2", "mean", True, 3, 0, False),
    "rougeL": ("ROUGE-L", "mean", True, 3, 0, False),
    "bertscore": ("BERTScore", "mean", True, 4, 0, True),
    "comet": ("COMET", "mean", True, 4, 3, True),
}
_SHOWN_OF_A_SCALE = ("label", "higher_is_better", "decimals", "priority", "measures_quality")


def migrate(folder: Path, manifest: Document) -> Document:
    """Convert a folder of format 1 in place, and give its new manifest."""
    kind = manifest.get("kind", "sweep")
    try:
        plan = _migrate_sweep(folder, manifest["plan"]) if kind == "sweep" else _migrate_parity(folder, manifest)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder} is damaged, so it cannot be taken over from format 1 ({error!r}).") from error
    migrated = {"format": 2, "babelgap": manifest.get("babelgap"), "kind": kind, "plan": plan}
    write_json(folder / "manifest.json", migrated)
    for journal in folder.glob(f"{_CELLS}/judge-*.jsonl"):
        journal.unlink()
    return migrated


@cache
def writable_copy(folder: Path) -> Path:
    """Make a temporary twin of a read-only folder. Its files are links, which a migration replaces and never edits."""
    copy = Path(tempfile.mkdtemp(prefix="babelgap-")) / folder.name
    atexit.register(shutil.rmtree, copy.parent, ignore_errors=True)
    for path in folder.absolute().rglob("[!.]*"):
        if path.is_file():
            link = copy / path.relative_to(folder.absolute())
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)
    return copy


def _migrate_sweep(folder: Path, old_plan: Document) -> Document:
    """Convert a sweep's judges' replies, its cells and its results, and give its new plan."""
    plan = _sweep_plan(folder, old_plan)
    _gather_judge_replies(folder)
    for cell in folder.glob(_CELLS):
        _migrate_cell(cell, plan)
    results = _read_json(folder / "results.json")
    if results and results.get("plan") == fingerprint(old_plan):
        cells = [_cell_summary(summary, plan) for summary in results["cells"]]
        write_json(folder / "results.json", results | {"cells": cells, "plan": fingerprint(plan)})
    return plan


def _sweep_plan(folder: Path, old: Document) -> Document:
    """Give the plan with its scorers in one place, a scale for each metric, and the ids of its few-shot examples."""
    moved = ("metrics", "scoring", "bias", "judge", "examples_from_end")
    plan: Document = {"clean": True, "combine": []}
    plan |= {key: value for key, value in old.items() if key not in moved}
    if "scorers" not in old:
        metrics = old["metrics"]
        plan["scorers"] = dict.fromkeys(metrics, old["scoring"])
        plan["scorers"] |= {name: old[name] for name in ("bias", "judge") if old[name]}
        plan["scales"] = {
            name: {"name": name, **dict(zip(_SCALE_FIELDS, _SCALES[name], strict=True))} for name in metrics
        }
    plan["scales"] = {
        name: scale | {"measures_quality": scale["priority"] >= 0} for name, scale in plan["scales"].items()
    }
    judge = plan["scorers"].get("judge")
    if judge:  # the first prompt of the bias judge was shown a source only where there was no reference
        prompt = judge["prompt"] | {"source_beside_reference": judge["prompt_name"] != "bias-v1"}
        plan["scorers"] = plan["scorers"] | {"judge": judge | {"prompt": prompt}}
    plan["examples"] = {}
    for cell in old["cells"]:
        corpus = read_corpus(folder / cell["corpus_file"])
        if corpus:
            plan["examples"][f"{cell['corpus']}/{cell['pair']}"] = [segment.id for segment in corpus.spare]
    return plan


def _gather_judge_replies(folder: Path) -> None:
    """Copy the replies that were kept in each cell, with all tries under one key, into a journal of the whole run."""
    rows = []
    tries: Counter[str] = Counter()
    for journal in sorted(folder.glob(f"{_CELLS}/judge-*.jsonl")):
        for row in rows_of_journal(journal):
            if "reply" not in row:
                continue
            attempt = tries[row["key"]]
            tries[row["key"]] += 1
            text = row.pop("reply")
            rows.append(row | {"key": f"{row['key']}/{attempt}" if attempt else row["key"], "text": text})
    if rows:
        write_atomically(folder / _JUDGE_JOURNAL, json.dumps(rows, ensure_ascii=False) + "\n")


def _migrate_cell(cell: Path, plan: Document) -> None:
    """Convert a cell's evidence to findings, and have its summary know each file by its digest."""
    evidence_files = [path for path in (cell / "bias.parquet", *cell.glob("evidence-*.parquet")) if _to_findings(path)]
    saved = _read_json(cell / "summary.json")
    if not saved or not {"files", "cell"} <= saved.keys():
        return
    digests = {}
    for name, recorded in saved["files"].items():
        path = cell / Path(name).name
        # The first summaries knew a file by its size. One that has changed since must stay unknown, to be made again.
        has_its_size = path.is_file() and path.stat().st_size == recorded
        digests[name] = file_fingerprint(path) if path in evidence_files or has_its_size else str(recorded)
    write_json(cell / "summary.json", saved | {"files": digests, "cell": _cell_summary(saved["cell"], plan)})


def _to_findings(path: Path) -> bool:
    """Give a file of errors or of bias evidence its column of findings. Tell whether it now has one."""
    table = read_parquet(path)
    if table is None:
        return False
    columns = table.to_pydict()
    if "findings" in columns:
        return True
    if "errors" in columns:
        findings = [[_error_finding(error) for error in json.loads(cell or "[]")] for cell in columns.pop("errors")]
    elif path.name == "bias.parquet" and "evidence" in columns:
        evidence = [[_bias_finding(item) for item in json.loads(cell or "[]")] for cell in columns["evidence"]]
        columns["evidence"] = [json.dumps(items, ensure_ascii=False) for items in evidence]
        findings = [
            [item for item in items if item["category"] in categories]
            for items, categories in zip(evidence, columns["categories"], strict=True)
        ]
    else:
        return False
    checked = columns.get("checked", [True] * len(findings))
    columns["findings"] = [
        json.dumps(items, ensure_ascii=False) if was_checked else None
        for items, was_checked in zip(findings, checked, strict=True)
    ]
    write_parquet(path, columns, key_of(table.schema))
    return True


def _error_finding(error: Document) -> Document:
    """Turn a stored error into a finding. It had no severity unless a judge gave one, and no score."""
    return {
        "type": error["type"],
        "category": None,
        "severity": error.get("severity", "major"),
        "score": 1.0,
        "source": [error["source_span"]] if error["source_span"] else [],
        "translation": [error["span"]] if error["span"] else [],
        "reference": [],
        "reason": error["reason"],
    }


def _bias_finding(evidence: Document) -> Document:
    return {"type": "bias", "severity": "major", "source": []} | evidence


def _cell_summary(summary: Document, plan: Document) -> Document:
    """Give a cell's summary with what is shown of each metric, and with the number of segments behind each score."""
    names = summary.get("metrics") or plan["scales"]
    scales = {name: scale for name, scale in plan["scales"].items() if name in names}
    metrics = {name: {field: scale[field] for field in _SHOWN_OF_A_SCALE} for name, scale in scales.items()}
    slices = [each | {"scores": _sized(each["scores"], each["segments"])} for each in summary["slices"]]
    scores = {side: _sized(summary[side], summary["segments"]) for side in ("scores", "raw_scores")}
    return summary | scores | {"metrics": metrics, "slices": slices}


def _sized(scores: dict[str, Document], segments: int) -> dict[str, Document]:
    return {name: {"segments": segments - score.get("unscored", 0)} | score for name, score in scores.items()}


def _migrate_parity(folder: Path, manifest: Document) -> Document:
    """Give a finished run's answers their turns and lengths, and give the plan with the digests of its files."""
    plan: Document = manifest["plan"]
    if not (folder / MEASURED).is_file():
        return plan
    current = digests_of(folder)
    recorded = plan.get("files") or _digests_to_vouch_for(folder, plan)
    if current[ANSWERS] is None or current[ANSWERS] not in (recorded[ANSWERS], manifest.get("converted_answers")):
        return plan | {"files": recorded}  # so the file is refused when it is read
    rows = [{"turn": 1, "characters": len(row["text"])} | row for row in _read_lines(folder / ANSWERS)]
    answers = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    # The new digest is noted first, so that after a kill the converted file is not taken for an edited one.
    write_json(folder / "manifest.json", manifest | {"converted_answers": text_fingerprint(answers)})
    write_atomically(folder / ANSWERS, answers)
    return plan | {"files": recorded | {ANSWERS: text_fingerprint(answers)}}


def _digests_to_vouch_for(folder: Path, plan: Document) -> dict[str, str | None]:
    """Take the digests that the first parity runs did not record. A file that has lost rows gets a false one."""
    digests = digests_of(folder)
    damaged = _file_with_rows_lost(folder, plan)
    if damaged:
        digests[damaged] = "damaged"
    return digests


def _file_with_rows_lost(folder: Path, plan: Document) -> str | None:
    """Hold a parity run's files against the requests that it planned, and the cases that it reported."""
    if len(_read_lines(folder / ANSWERS)) != len(plan["order"]):
        return ANSWERS
    scores = _read_lines(folder / SCORES)
    asked = {(case, locale, repeat) for case, locale, _, repeat in plan["order"]}
    if asked - {(row["caseId"], row["locale"], row["repeat"]) for row in scores}:
        return SCORES
    scored_cases = {(row["locale"], row["dimension"], row["caseId"]) for row in scores}
    cases_by_slice = Counter((locale, dimension) for locale, dimension, _ in scored_cases)
    for reported in (_read_json(folder / "report.json") or {}).get("slices", ()):
        if cases_by_slice[reported["locale"], reported["dimension"]] < reported["n"] + reported["unscored"]:
            return SCORES
    return None


def _read_json(path: Path) -> Document | None:
    """Read a JSON object. Give None if the file is absent or holds anything else."""
    try:
        document = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return document if isinstance(document, dict) else None


def _read_lines(path: Path) -> list[Document]:
    """Read a file of JSON lines. One that is gone or torn has no rows."""
    try:
        return [json.loads(line) for line in path.read_bytes().split(b"\n") if line.strip()]
    except (FileNotFoundError, ValueError):
        return []
