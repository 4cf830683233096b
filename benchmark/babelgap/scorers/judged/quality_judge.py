"""A language model as a judge of quality, after GEMBA-ESA: it marks the errors, and then gives a score."""

from typing import Any

from babelgap.files.writing import storable
from babelgap.findings import Finding, Severity, Span, finding, span
from babelgap.records import Evidence, Segment
from babelgap.scorers.errors.finder import MOST_FINDINGS
from babelgap.scorers.judged.judge import Judge
from babelgap.stats.scales import Scale
from babelgap.text.cleaning.structured import embedded_json

_BEST_SCORE = 100
_LONGEST_TYPE = 30
_TEXT = {"type": "string"}


def _object(**properties: Any) -> dict[str, Any]:
    """Give the JSON schema of an object that has exactly these properties."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class QualityJudge(Judge):
    scale = Scale("esa", "ESA judge", decimals=1, priority=3)
    prompt = "esa-v1"
    schema = _object(
        errors={
            "type": "array",
            "items": _object(span=_TEXT, type=_TEXT, severity=_TEXT | {"enum": ["minor", "major"]}, reason=_TEXT),
        },
        score={"type": "integer", "enum": list(range(_BEST_SCORE + 1))},  # some services take no maximum
    )

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        context = {"context": segment.surroundings} if segment.surroundings else {}
        return {**context, **super().texts(segment, text)}

    def read(self, reply: str) -> Evidence | None:
        """Read the score and the errors. A reply that gives two different scores cannot be read."""
        documents = [{str(key).lower(): value for key, value in each.items()} for each in embedded_json(reply)]
        scored = [document for document in documents if "score" in document]
        if len({str(document["score"]) for document in scored}) != 1:
            return None
        try:
            score = float(str(scored[-1]["score"]))
        except ValueError:
            return None
        errors = scored[-1].get("errors") or []
        is_list = isinstance(errors, list) and all(isinstance(error, dict) for error in errors)
        if not is_list or not 0 <= score <= _BEST_SCORE:
            return None
        return {"score": score, "errors": errors[:MOST_FINDINGS]}

    def placed(self, row: Evidence, segment: Segment, text: str) -> Evidence:
        findings = [_finding(error, segment.source or "", text) for error in row["errors"]]
        return {"score": row["score"], "findings": findings}


def _finding(error: dict[str, Any], source: str, translation: str) -> Finding:
    """Turn an error as the judge wrote it into a finding. Words that are in neither text stay in the reason."""

    def field(name: str) -> str:
        return storable(str(error.get(name) or "")).strip()

    words = field("span")
    error_type = field("type").lower()[:_LONGEST_TYPE] or "error"
    # The prompt offers only these two. A judge that says `critical` means the worse of them.
    severity: Severity = "major" if field("severity").lower() in ("major", "critical") else "minor"
    reason = f"“{words}”: {field('reason')}" if words else field("reason")
    in_source = _first_span(words, source)
    in_translation = _first_span(words, translation)
    if in_source and (error_type == "omission" or not in_translation):
        return finding(error_type, severity, reason, source=[in_source])
    return finding(error_type, severity, reason, translation=[in_translation])


def _first_span(words: str, text: str) -> Span | None:
    """Find where some quoted words first stand in a text, if they do."""
    start = text.find(words)
    if not words or start < 0:
        return None
    return span(text, start, start + len(words))
