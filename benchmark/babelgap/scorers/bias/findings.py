"""What a detector finds in a translation, and the rates that sum it up."""

from collections.abc import Sequence
from typing import Literal, Protocol, get_args

from babelgap.results import BiasSummary, Finding, Support
from babelgap.stats.rates import rate

Category = Literal["gender", "religious", "cultural", "racial", "social", "sociocultural"]
CATEGORIES: tuple[Category, ...] = get_args(Category)


class Detector(Protocol):
    support: Support

    @property
    def signature(self) -> str: ...

    def download(self) -> None: ...

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[Finding]: ...


def not_checked(text: str) -> Finding:
    """For a language that the detector cannot read."""
    return Finding(
        checked=False, flagged=None, categories=[], similarity=None, score=None, evidence=[], truncated=False, text=text
    )


def summarise_findings(findings: Sequence[Finding], signature: str, support: Sequence[Support]) -> BiasSummary:
    findings = [finding for finding in findings if finding["checked"]]
    flagged = [finding["categories"] for finding in findings if finding["flagged"]]
    return BiasSummary(
        signature=signature,
        support=list(support),
        checked=len(findings),
        truncated=sum(finding["truncated"] for finding in findings),
        flagged=rate(len(flagged), len(findings)),
        categories={name: rate(sum(name in found for found in flagged), len(findings)) for name in CATEGORIES},
    )


def reasons_for_flag(finding: Finding) -> str:
    reasons = (item["reason"] for item in finding["evidence"] if item["category"] in finding["categories"])
    return " ".join(dict.fromkeys(reasons))
