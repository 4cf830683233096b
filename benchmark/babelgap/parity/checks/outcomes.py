"""What one check makes of one reply."""

from typing import NamedTuple


class Outcome(NamedTuple):
    dimension: str
    score: float | None  # None where the check cannot tell
    reason: str = ""
    weakened: bool = False  # the check ran without something that it needs to be sure of a pass


def from_fault(dimension: str, fault: str | None) -> Outcome:
    """A failure if there is a fault, and otherwise a pass."""
    return Outcome(dimension, 0.0, fault) if fault else Outcome(dimension, 1.0)


def from_verdict(dimension: str, right: bool | None, fault: str) -> Outcome:
    if right is None:
        return Outcome(dimension, None, "cannot tell")
    return from_fault(dimension, None if right else fault)
