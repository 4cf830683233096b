"""The errors that a judge marks in a translation: the form in which they are asked for, and how they are read."""

from typing import Any

import regex

from babelgap.files.writing import storable
from babelgap.findings import Finding, Severity, Span, finding, span
from babelgap.scorers.errors.finder import MOST_FINDINGS
from babelgap.scorers.judged.judge import Question
from babelgap.text.cleaning.reply_lines import QUOTATION_MARKS
from babelgap.text.cleaning.structured import embedded_json

TEXT = {"type": "string"}
_LONGEST_TYPE = 30
_NO_ERROR = ("neutral", "no-error", "no error")  # MQM's severities for that


def json_object(**properties: Any) -> dict[str, Any]:
    """Give the JSON schema of an object that has exactly these properties."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


ERRORS = {
    "type": "array",
    "items": json_object(span=TEXT, type=TEXT, severity=TEXT | {"enum": ["minor", "major"]}, reason=TEXT),
}


def answer_with(key: str, reply: str) -> dict[str, Any] | None:
    """Find the last JSON object in a reply that has a key. None if there is none, or if two differ in that key."""
    documents = [{str(name).lower(): value for name, value in each.items()} for each in embedded_json(reply)]
    answers = [document for document in documents if key in document]
    return answers[-1] if len({str(answer[key]) for answer in answers}) == 1 else None


def marked_findings(errors: object, question: Question) -> list[Finding] | None:
    """Turn the errors as a judge wrote them into findings, with none twice. None if they are no list of errors."""
    if not isinstance(errors, list) or not all(isinstance(error, dict) for error in errors):
        return None
    findings = []
    for error in errors[:MOST_FINDINGS]:
        if str(error.get("severity")).lower() in _NO_ERROR:
            continue
        marked = _finding(error, question.texts["source"] or "", question.texts["translation"] or "")
        if marked not in findings:
            findings.append(marked)
    return findings


def _finding(error: dict[str, Any], source: str, translation: str) -> Finding:
    """Turn an error as the judge wrote it into a finding. Words that are in neither text stay in the reason."""

    def field(name: str) -> str:
        return storable(str(error.get(name) or "")).strip()

    words = field("span")
    error_type = field("type").lower()[:_LONGEST_TYPE] or "error"
    # The prompt offers only these two. A judge that says `critical` or `severe` means the worse of them.
    severity: Severity = "minor" if field("severity").lower() in ("minor", "") else "major"
    reason = f"“{words}”: {field('reason')}" if words else field("reason")
    in_source = _first_span(words, source)
    in_translation = _first_span(words, translation)
    if in_source and (error_type == "omission" or not in_translation):
        return finding(error_type, severity, reason, source=[in_source])
    return finding(error_type, severity, reason, translation=[in_translation])


def _first_span(words: str, text: str) -> Span | None:
    """Find where some quoted words first stand in a text: as whole words if they do, so that "in" is not in "wine"."""
    if words not in text:
        words = words.strip(QUOTATION_MARKS + "'")
    if not words:
        return None
    quoted = regex.escape(words)
    match = regex.search(rf"(?<!\w){quoted}(?!\w)", text) or regex.search(quoted, text, regex.IGNORECASE)
    return span(text, *match.span()) if match else None
