"""What a COMET model reads and gives, whether it runs in this process or in the official package."""

from typing import NamedTuple, Protocol, TypedDict

from babelgap.findings import Severity


class CometTriple(NamedTuple):
    """The texts of one score. It is a tuple, so that it reaches the package's worker as a JSON list."""

    source: str
    hypothesis: str
    reference: str  # empty where there is none, or the model reads none


class ErrorSpan(TypedDict):
    """Some characters of a hypothesis that XCOMET marks, as the package gives them."""

    start: int
    end: int
    severity: Severity
    confidence: float


class CometModel(Protocol):
    def score(self, triples: list[CometTriple]) -> tuple[list[float], list[bool]]:
        """Give each triple's score, and whether any of its texts was cut."""
