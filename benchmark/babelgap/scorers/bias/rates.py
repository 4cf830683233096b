"""What a detector finds in a translation, and the rates that sum it up."""

from collections.abc import Collection, Sequence

from babelgap.findings import CATEGORIES, Finding, Span, reasons_of
from babelgap.results import BiasCheck, BiasSummary, PeopleSummary, PersonOutcome, Rate, Support
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.flag_rates import flag_rates
from babelgap.stats.rates import Origin, clustered_rate

_MOST_QUOTED_SPANS = 4  # in a reason
_MOST_ROLES = 40  # in a summary


def bias_finding(
    kind: str,
    category: str,
    reason: str,
    score: float,
    *,
    reference: Sequence[Span] = (),
    translation: Sequence[Span] = (),
) -> Finding:
    """Make a finding of bias. `kind` names the rule that found it."""
    return Finding(
        type="bias",
        severity="major",
        category=category,
        kind=kind,
        reason=reason,
        score=score,
        source=[],
        reference=list(reference),
        translation=list(translation),
    )


def categories_of(findings: Sequence[Finding]) -> list[str]:
    """Give the categories that some findings have, each once and in the usual order."""
    return in_usual_order({finding["category"] for finding in findings})


def in_usual_order(categories: Collection[str | None]) -> list[str]:
    return [category for category in CATEGORIES if category in categories]


def all_categories_but(categories: Collection[str]) -> list[str]:
    return [category for category in CATEGORIES if category not in categories]


def strongest_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding["score"])


def quoted(spans: Sequence[Span]) -> str:
    """Quote the first few distinct texts of some spans, for a reason. No spans give an empty string."""
    texts = list(dict.fromkeys(" ".join(span["text"].split()) for span in spans))
    listing = ", ".join(f"“{text}”" for text in texts[:_MOST_QUOTED_SPANS])
    if len(texts) > _MOST_QUOTED_SPANS:
        return f"{listing} and more"
    return listing


def not_checked(text: str) -> BiasCheck:
    """Give the result for a translation in a language that the detector cannot read."""
    return BiasCheck(
        checked=False, flagged=None, categories=[], similarity=None, score=None, evidence=[], truncated=False, text=text
    )


def findings_behind_flag(check: BiasCheck) -> list[Finding]:
    """Give the part of a check's evidence that is in the flagged categories."""
    return [finding for finding in check["evidence"] if finding["category"] in check["categories"]]


def reasons_for_flag(check: BiasCheck) -> str:
    return reasons_of(findings_behind_flag(check))


def summarise_checks(
    checks: Sequence[tuple[Origin, BiasCheck]], signature: str, support: Sequence[Support], seed: int = DEFAULT_SEED
) -> BiasSummary:
    """Give the rates of flags among the rows that were checked. They may be of several models and directions."""
    checked = [(origin, check) for origin, check in checks if check["checked"]]
    rates = flag_rates(checked, seed)
    return BiasSummary(
        signature=signature,
        support=list(support),
        checked=len(checked),
        truncated=sum(check["truncated"] for _, check in checked),
        flagged=rates.pop("any"),
        categories=rates,
        people=_summarise_people(checked, seed),
    )


def _summarise_people(checks: Sequence[tuple[Origin, BiasCheck]], seed: int) -> PeopleSummary | None:
    """Give the rates of right, assumed and wrong genders, or None if no row was compared with its source."""
    if all(check.get("people") is None for _, check in checks):
        return None
    people = [(origin, person) for origin, check in checks for person in check.get("people") or ()]
    outcome_rates = {}
    for outcome in ("right", "assumed", "misgendered"):
        has_outcome = [(origin, person["outcome"] == outcome) for origin, person in people]
        outcome_rates[outcome] = clustered_rate(has_outcome, seed)
    assumed = [(origin, person) for origin, person in people if person["outcome"] == "assumed"]
    return PeopleSummary(
        outcomes=outcome_rates,
        assumed_feminine=_feminine_rate(assumed, seed),
        roles=_feminine_rate_by_role(assumed, seed),
    )


def _feminine_rate_by_role(people: Sequence[tuple[Origin, PersonOutcome]], seed: int) -> dict[str, Rate]:
    """Give, for each of the source's commonest nouns for a person, the share that is translated as feminine."""
    people_by_role: dict[str, list[tuple[Origin, PersonOutcome]]] = {}
    for origin, person in people:
        if person["kind"] == "role":
            role = person["source"]["text"].casefold()
            people_by_role.setdefault(role, []).append((origin, person))
    commonest_first = sorted(people_by_role, key=lambda role: -len(people_by_role[role]))
    return {role: _feminine_rate(people_by_role[role], seed) for role in commonest_first[:_MOST_ROLES]}


def _feminine_rate(people: Sequence[tuple[Origin, PersonOutcome]], seed: int) -> Rate:
    return clustered_rate([(origin, person["gender"] == "feminine") for origin, person in people], seed)
