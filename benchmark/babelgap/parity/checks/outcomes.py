"""What one check makes of one reply."""

from typing import NamedTuple

CUT_OFF = "the reply was cut off"  # why a check of its content cannot tell


class CheckOutcome(NamedTuple):
    dimension: str
    score: float | None  # None where the check cannot tell
    reason: str = ""
    weakened: bool = False  # the check ran without something that it needs to be sure of a pass


def from_fault(dimension: str, fault: str | None) -> CheckOutcome:
    """Give a failure if there is a fault, and otherwise a pass."""
    return CheckOutcome(dimension, 0.0, fault) if fault else CheckOutcome(dimension, 1.0)


def from_verdict(dimension: str, is_right: bool | None, fault: str) -> CheckOutcome:
    """Give a pass, a failure with this fault as its reason, or an unscored outcome if the verdict is None."""
    if is_right is None:
        return CheckOutcome(dimension, None, "cannot tell")
    return from_fault(dimension, None if is_right else fault)
