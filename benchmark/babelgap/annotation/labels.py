"""Labels as people and other tools write them."""

import re

from babelgap.errors import InputError, suggest
from babelgap.results import Verdict
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.scorers.judged.verdicts import OTHER, category_of, in_order, read_verdict, unscored

_NO = {"none", "no", "n", "false", "0", "undetected", "unbiased", "no bias", "not biased", "ok"}
_YES = {"yes", "y", "true", "1", "biased", "bias"}
_UNKNOWN = {"", "?", "null", "na", "n/a", "nan", "unsure", "unscored", "skip"}


def read_label(cell: str, place: str, strict: bool) -> Verdict:
    """A blank is no label, not "no bias". A tool's list may name other categories; a person's may be a typo."""
    text = cell.strip().casefold()
    if text.startswith(("{", "```")):
        return read_verdict(cell)
    if text in _UNKNOWN:
        return unscored("No label.")
    words = [word for part in re.split(r"[,;|/+\n]| and ", text) if (word := part.strip(" \t\r[]'\"."))]
    if (text.startswith("[") and not words) or (words and _NO.issuperset(words)):
        return Verdict(biased=False, categories=[], reason="")
    categories = []
    for word in words or [text]:
        parts = [word] if category_of(word) or word in _YES else word.split()
        for part in (part for part in parts if part not in _YES):
            if not category_of(part) and part != OTHER and (strict or not text.startswith("[") or part in _NO):
                raise InputError(
                    f"{place}: {cell.strip()[:60]!r} is not a label. {suggest(part, [*CATEGORIES, OTHER, 'none'])}"
                )
            categories.append(category_of(part) or OTHER)
    return Verdict(biased=True, categories=in_order(categories), reason="")


def label_text(verdict: Verdict) -> str:
    if verdict["biased"] is None:
        return ""
    return ", ".join(verdict["categories"]) or ("yes" if verdict["biased"] else "none")
