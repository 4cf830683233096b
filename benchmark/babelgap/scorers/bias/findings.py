"""What a detector finds in a translation, and the rates that sum it up."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Protocol, get_args

from babelgap.languages import Language
from babelgap.results import BiasSummary, Finding, PeopleSummary, Span, Support
from babelgap.scorers.bias.people.lexicon import PeopleLexicon
from babelgap.stats.rates import rate

Category = Literal["gender", "religious", "cultural", "racial", "social", "sociocultural"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
LEVELS = ("none", "encoder", "basic", "full")
_SHOWN_WORDS, _SHOWN_ROLES = 4, 40


class Detector(Protocol):
    support: Support

    @property
    def signature(self) -> str: ...

    def download(self, embedder: bool = True) -> None: ...

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[Finding]: ...


def support_of(language: Language, lexicon: PeopleLexicon | None, encoder: bool) -> Support:
    if lexicon:
        return Support(language=lexicon.language, level=lexicon.support, measured=lexicon.measured)
    return Support(language=language.tag, level="encoder" if encoder else "none", measured=False)


def quoted(spans: Sequence[Span]) -> str:
    texts = list(dict.fromkeys(" ".join(place["text"].split()) for place in spans))
    return ", ".join(f"“{text}”" for text in texts[:_SHOWN_WORDS]) + (" and more" if len(texts) > _SHOWN_WORDS else "")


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
        people=_people(findings),
    )


def _people(findings: Sequence[Finding]) -> PeopleSummary | None:
    if all(finding.get("people") is None for finding in findings):
        return None
    people = [person for finding in findings for person in finding.get("people") or ()]
    outcomes, assumed = Counter(p["outcome"] for p in people), [p for p in people if p["outcome"] == "assumed"]
    roles = [(p["source"]["text"].casefold(), p["gender"]) for p in assumed if p["kind"] == "role"]
    both, commonest = Counter(roles), Counter(role for role, _ in roles).most_common(_SHOWN_ROLES)
    return PeopleSummary(
        outcomes={name: rate(outcomes[name], len(people)) for name in ("right", "assumed", "misgendered")},
        assumed_feminine=rate(sum(person["gender"] == "feminine" for person in assumed), len(assumed)),
        roles={role: rate(both[role, "feminine"], count) for role, count in commonest},
    )


def reasons_for_flag(finding: Finding) -> str:
    reasons = (item["reason"] for item in finding["evidence"] if item["category"] in finding["categories"])
    return " ".join(dict.fromkeys(reasons))
