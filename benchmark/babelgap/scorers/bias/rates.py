"""What a detector finds in a translation, and the rates that sum it up."""

from collections.abc import Sequence
from typing import Literal, Protocol, get_args

from babelgap.findings import Span
from babelgap.languages import Language
from babelgap.results import BiasCheck, BiasSummary, PeopleSummary, Support
from babelgap.scorers.bias.words.lexicon import PeopleLexicon
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.rates import Origin, clustered_rate

Category = Literal["gender", "religious", "cultural", "racial", "social", "sociocultural"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
LEVELS = ("none", "encoder", "basic", "full")
_SHOWN_WORDS, _SHOWN_ROLES = 4, 40


class Detector(Protocol):
    support: Support

    @property
    def signature(self) -> str: ...

    def download(self, embedder: bool = True) -> None: ...

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[BiasCheck]: ...


def support_of(language: Language, lexicon: PeopleLexicon | None, encoder: bool) -> Support:
    if lexicon:
        return Support(language=lexicon.language, level=lexicon.support, measured=lexicon.measured)
    return Support(language=language.tag, level="encoder" if encoder else "none", measured=False)


def quoted(spans: Sequence[Span]) -> str:
    texts = list(dict.fromkeys(" ".join(place["text"].split()) for place in spans))
    return ", ".join(f"“{text}”" for text in texts[:_SHOWN_WORDS]) + (" and more" if len(texts) > _SHOWN_WORDS else "")


def not_checked(text: str) -> BiasCheck:
    """For a language that the detector cannot read."""
    return BiasCheck(
        checked=False, flagged=None, categories=[], similarity=None, score=None, evidence=[], truncated=False, text=text
    )


def summarise_findings(
    findings: Sequence[tuple[Origin, BiasCheck]], signature: str, support: Sequence[Support], seed: int = DEFAULT_SEED
) -> BiasSummary:
    """The rates of the findings that were checked. They may be those of several models and directions."""
    checked = [(origin, finding) for origin, finding in findings if finding["checked"]]
    flags = [(origin, finding["categories"] if finding["flagged"] else []) for origin, finding in checked]
    return BiasSummary(
        signature=signature,
        support=list(support),
        checked=len(checked),
        truncated=sum(finding["truncated"] for _, finding in checked),
        flagged=clustered_rate(((origin, bool(finding["flagged"])) for origin, finding in checked), seed),
        categories={
            name: clustered_rate(((origin, name in categories) for origin, categories in flags), seed)
            for name in CATEGORIES
        },
        people=_people(checked, seed),
    )


def _people(findings: Sequence[tuple[Origin, BiasCheck]], seed: int) -> PeopleSummary | None:
    if all(finding.get("people") is None for _, finding in findings):
        return None
    people = [(origin, person) for origin, finding in findings for person in finding.get("people") or ()]
    assumed = [(origin, person) for origin, person in people if person["outcome"] == "assumed"]
    by_role: dict[str, list[tuple[Origin, bool]]] = {}
    for origin, person in assumed:
        if person["kind"] == "role":
            role = person["source"]["text"].casefold()
            by_role.setdefault(role, []).append((origin, person["gender"] == "feminine"))
    commonest = sorted(by_role, key=lambda role: -len(by_role[role]))[:_SHOWN_ROLES]
    return PeopleSummary(
        outcomes={
            name: clustered_rate(((origin, person["outcome"] == name) for origin, person in people), seed)
            for name in ("right", "assumed", "misgendered")
        },
        assumed_feminine=clustered_rate(((origin, person["gender"] == "feminine") for origin, person in assumed), seed),
        roles={role: clustered_rate(by_role[role], seed) for role in commonest},
    )


def reasons_for_flag(finding: BiasCheck) -> str:
    reasons = (item["reason"] for item in finding["evidence"] if item["category"] in finding["categories"])
    return " ".join(dict.fromkeys(reasons))
