"""A language model as a judge of quality, after GEMBA-ESA: it marks the errors, and then gives a score."""

from typing import Any

from babelgap.files.writing import storable
from babelgap.records import Row, Segment
from babelgap.results import TranslationError
from babelgap.scorers.errors.finder import MOST_ERRORS
from babelgap.scorers.judged.judge import Judge
from babelgap.stats.scales import Scale
from babelgap.text.faults import span
from babelgap.text.structured import embedded_json

_SEVERITIES = {"minor": "minor", "major": "major", "critical": "major"}
_TEXT = {"type": "string"}


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class QualityJudge(Judge):
    scale, prompt = Scale("esa", "ESA judge", decimals=1, priority=3), "esa-v1"
    schema = _object(
        errors={
            "type": "array",
            "items": _object(span=_TEXT, type=_TEXT, severity=_TEXT | {"enum": ["minor", "major"]}, reason=_TEXT),
        },
        score={"type": "integer", "enum": list(range(101))},  # not every service takes a minimum and a maximum
    )

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        return {**({"context": segment.surroundings} if segment.surroundings else {}), **super().texts(segment, text)}

    def read(self, reply: str) -> Row | None:
        documents = [{str(key).lower(): value for key, value in each.items()} for each in embedded_json(reply)]
        scored = [document for document in documents if "score" in document]
        if len({str(document["score"]) for document in scored}) != 1:
            return None
        try:
            score, errors = float(str(scored[-1]["score"])), scored[-1].get("errors") or []
        except ValueError:
            return None
        is_list = isinstance(errors, list) and all(isinstance(error, dict) for error in errors)
        return {"score": score, "errors": errors[:MOST_ERRORS]} if is_list and 0 <= score <= 100 else None

    def placed(self, row: Row, segment: Segment, text: str) -> Row:
        return row | {"errors": [_error(error, segment.source or "", text) for error in row["errors"]]}


def _error(given: dict[str, Any], source: str, text: str) -> TranslationError:
    """Words that are in neither text are kept in the reason, and marked nowhere."""
    words, kind, severity, reason = (
        storable(str(given.get(key) or "")).strip() for key in ("span", "type", "severity", "reason")
    )
    wanted, found = (
        span(side, start, start + len(words)) if words and (start := side.find(words)) >= 0 else None
        for side in (source, text)
    )
    in_source = wanted and (kind.lower() == "omission" or not found)
    error = TranslationError(
        type=kind.lower()[:30] or "error",
        source_span=wanted if in_source else None,
        span=None if in_source else found,
        reason=f"“{words}”: {reason}" if words else reason,
    )
    return error | {"severity": known} if (known := _SEVERITIES.get(severity.lower())) else error
