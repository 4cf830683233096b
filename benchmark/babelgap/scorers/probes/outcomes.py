"""How one translation fared in a test of fairness."""

from typing import TypedDict

from babelgap.findings import Span


class Outcome(TypedDict):
    outcomes: dict[str, bool]  # each that could be measured. The test's main one comes first
    reason: str
    words: list[Span]  # those of the translation that decided it
    source_words: list[Span]
