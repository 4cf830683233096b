"""The gate's decision, from its checks."""

from collections.abc import Iterable

from babelgap.results import Gate, GateCheck
from babelgap.verdicts import WORST_FIRST, worst


def decided(checks: Iterable[GateCheck], complete: bool = True) -> Gate:
    """Decide a gate from its checks, and list them worst first. Incomplete work does not pass."""
    ordered = sorted(checks, key=lambda check: WORST_FIRST.index(check["decision"]))
    decision = worst(check["decision"] for check in ordered)
    if decision == "pass" and not complete:
        decision = "review"
    return Gate(decision=decision, complete=complete, checks=ordered)
