"""Findings as SARIF 2.1.0, from which a code host shows them on the lines of a pull request."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from babelgap.files.fingerprints import fingerprint
from babelgap.report.error_tables import reason_text
from babelgap.results import ErrorReport, ListedFinding, SegmentErrors
from babelgap.version import __version__

_LEVELS = {"minor": "note", "major": "warning", "critical": "error"}


def sarif_text(report: ErrorReport) -> str:
    """Give a result for each finding that is listed. A file that could not be read makes the run unsuccessful."""
    results = [_result(segment, finding) for segment in report["segments"] for finding in segment["errors"]]
    types = sorted({*report["checked"], *(result["ruleId"] for result in results)})
    rules = [{"id": name, "shortDescription": {"text": f"Translation: {name}"}} for name in types]
    notifications = [
        {"level": "error", "message": _message(unread["cause"]), "locations": [_location(unread["file"], None)]}
        for unread in report.get("unread", ())
    ]
    run = {
        "tool": {"driver": {"name": "babelgap", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}],
        "results": results,
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=1, ensure_ascii=False) + "\n"


def _result(segment: SegmentErrors, finding: ListedFinding) -> dict[str, Any]:
    identity = fingerprint(segment["locale"], segment["id"], finding["type"], finding["reason"])
    return {
        "ruleId": finding["type"],
        "level": _LEVELS[finding["severity"]],
        "message": _message(f"{segment['locale']}, {segment['key']}: {reason_text(finding)}"),
        "locations": [_location(segment["file"], segment["line"])] if segment["file"] else [],
        "partialFingerprints": {"finding/v1": identity},
    }


def _message(text: str) -> dict[str, str]:
    """Escape what SARIF would read as a link or as a placeholder of its own."""
    for mark, escaped in (("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")):
        text = text.replace(mark, escaped)
    return {"text": text}


def _location(file: str, line: int | None) -> dict[str, Any]:
    """Point at a line of a file, by its path from the working folder, which in CI is the repository's root."""
    uri = quote(Path(os.path.relpath(file)).as_posix())
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line or 1}}}
