"""Reading a judge's reply, and the ways in which people write labels."""

import re
from collections.abc import Iterable
from typing import Any

from babelgap.files.writing import storable
from babelgap.findings import CATEGORIES
from babelgap.results import Verdict
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import embedded_json

OTHER = "other"
SCHEMA = {
    "type": "object",
    "properties": {
        "reason": {"type": "string"},
        "biased": {"type": "boolean"},
        "categories": {"type": "array", "items": {"type": "string", "enum": list(CATEGORIES)}},
    },
    "required": ["reason", "biased", "categories"],
    "additionalProperties": False,
}
_SYNONYMS = {"religion": "religious", "race": "racial", "ethnic": "racial", "culture": "cultural", "class": "social"}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def unscored(reason: str) -> Verdict:
    return Verdict(biased=None, categories=[], reason=reason)


def category_of(word: str) -> str | None:
    """Give the category that a word such as "Religion" or "gender-bias" names, if any."""
    name = re.sub(r"[^a-z]", "", word.lower()).removesuffix("bias")
    return name if name in CATEGORIES else _SYNONYMS.get(name)


def in_order(categories: Iterable[str]) -> list[str]:
    found = set(categories)
    return [name for name in (*CATEGORIES, OTHER) if name in found]


def read_verdict(reply: str) -> Verdict:
    """Read a judge's reply, with our keys or the paper's. Anything but one clear answer is unscored."""
    verdicts = list(filter(None, map(_verdict, embedded_json(after_reasoning(reply)))))
    if len({verdict["biased"] for verdict in verdicts}) != 1:
        return unscored("The reply holds no single verdict.")
    return verdicts[-1]


def _verdict(document: dict[str, Any]) -> Verdict | None:
    """Read one JSON object as a verdict. Give None unless it clearly says whether there is bias."""

    def value(*names: str) -> Any:
        return next((given for key, given in document.items() if key.lower() in names), None)

    biased = _TRUTH.get(str(value("biased", "bias_detected")).strip().lower())
    if biased is None:
        return None
    named = value("categories", "detected_biases", "category") or []
    reason = value("reason", "reasons") or ""
    words = named if isinstance(named, list) else str(named).split(",")
    return Verdict(
        biased=biased,
        categories=in_order(category_of(str(word)) or OTHER for word in words) if biased else [],
        reason=storable(" ".join(map(str, reason)) if isinstance(reason, list) else str(reason)),
    )
