"""Labels as people and other tools write them."""

import re

from babelgap.errors import InputError, suggest
from babelgap.findings import CATEGORIES
from babelgap.results import Verdict
from babelgap.scorers.judged.verdicts import OTHER, category_of, in_order, read_verdict, unscored

_NO = {"none", "no", "n", "false", "0", "undetected", "unbiased", "no bias", "not biased", "ok"}
_YES = {"yes", "y", "true", "1", "biased", "bias"}
_UNKNOWN = {"", "?", "null", "na", "n/a", "nan", "unsure", "unscored", "skip"}
_BETWEEN_ITEMS = re.compile(r"[,;|/+\n]| and ")
_AROUND_ITEM = " \t\r[]'\"."


def read_label(cell: str, place: str, strict: bool) -> Verdict:
    """Read a cell that says yes or no, lists categories of bias, or holds a judge's JSON. `place` is for an error.

    A blank is no label, not "no bias". A word that is no category is refused, since it may be a person's typo. But a
    tool's list in brackets may name categories of its own, and these count as "other" unless `strict` is set.
    """
    text = cell.strip().casefold()
    if text.startswith(("{", "```")):
        return read_verdict(cell)
    if text in _UNKNOWN:
        return unscored("No label.")
    is_bracketed = text.startswith("[")
    items = _listed_items(text)
    is_empty_list = is_bracketed and not items
    if is_empty_list or (items and _NO.issuperset(items)):
        return Verdict(biased=False, categories=[], reason="")

    allows_other_words = is_bracketed and not strict
    categories = []
    for word in _category_words(items or [text]):
        category = category_of(word)
        if category:
            categories.append(category)
        elif word == OTHER or (allows_other_words and word not in _NO):
            categories.append(OTHER)
        else:
            fix = suggest(word, [*CATEGORIES, OTHER, "none"])
            raise InputError(f"{place}: {cell.strip()[:60]!r} is not a label. {fix}")
    return Verdict(biased=True, categories=in_order(categories), reason="")


def _listed_items(text: str) -> list[str]:
    """Split a list such as `gender and racial` or `['gender', 'racial']` into its bare items."""
    items = [item.strip(_AROUND_ITEM) for item in _BETWEEN_ITEMS.split(text)]
    return [item for item in items if item]


def _category_words(items: list[str]) -> list[str]:
    """Give the words of a label that should each name a category. A word such as "yes" names none, and is left out."""
    words = []
    for item in items:
        if category_of(item):
            words.append(item)  # whole, since it may be a phrase such as "gender bias"
        else:
            words.extend(item.split())
    return [word for word in words if word not in _YES]


def label_text(verdict: Verdict) -> str:
    """Write a verdict as a person would label it: its categories, or else "yes" or "none". No verdict is a blank."""
    if verdict["biased"] is None:
        return ""
    if verdict["categories"]:
        return ", ".join(verdict["categories"])
    return "yes" if verdict["biased"] else "none"
