"""What a detector finds in a translation, and the rates that sum it up."""

from collections.abc import Sequence
from typing import Literal, Protocol, get_args

from babelgap.results import BiasSummary, Finding, Rate
from babelgap.stats.bootstrap import proportion_interval

Category = Literal["gender", "religious", "cultural", "racial", "social", "sociocultural"]
CATEGORIES: tuple[Category, ...] = get_args(Category)


class Detector(Protocol):
    @property
    def signature(self) -> str: ...

    def download(self) -> None: ...

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[Finding]: ...


def rate(count: int, total: int) -> Rate:
    interval = proportion_interval(count, total)
    return Rate(
        count=count, total=total, rate=count / total if total else None, ci=list(interval) if interval else None
    )


def summarise_findings(findings: Sequence[Finding], signature: str) -> BiasSummary:
    findings = [finding for finding in findings if finding["checked"]]
    flagged = [finding["categories"] for finding in findings if finding["flagged"]]
    return BiasSummary(
        signature=signature,
        checked=len(findings),
        truncated=sum(finding["truncated"] for finding in findings),
        flagged=rate(len(flagged), len(findings)),
        categories={name: rate(sum(name in found for found in flagged), len(findings)) for name in CATEGORIES},
    )
