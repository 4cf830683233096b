"""What a gate can decide. The translation gate and the parity gate share these words and their exit codes."""

from collections.abc import Iterable
from typing import Literal

# A pass has to be earned by a check that could have failed. Whatever is neither that nor a failure is a review.
Decision = Literal["pass", "review", "fail"]
WORST_FIRST: tuple[Decision, ...] = ("fail", "review", "pass")

# Exit codes.
PASSED = 0
FAILED = 1
NEEDS_REVIEW = 3
INCOMPLETE = 4


def worst(decisions: Iterable[Decision]) -> Decision:
    """Give the worst of some decisions. With none it is a review, since nothing has been shown to pass."""
    return min(decisions, key=WORST_FIRST.index, default="review")


def decide_by_interval(low: float, high: float, limit: float) -> Decision:
    """Fail a loss whose whole interval is past its limit, pass one that is wholly within it, and review the rest."""
    if low > limit:
        return "fail"
    if high <= limit:
        return "pass"
    return "review"


def exit_code(decision: Decision, complete: bool) -> int:
    """Give a gate's exit code.

    A failure stands whatever else is unfinished. Unfinished work comes before a review, which it may settle.
    """
    if decision == "fail":
        return FAILED
    if not complete:
        return INCOMPLETE
    if decision == "review":
        return NEEDS_REVIEW
    return PASSED
