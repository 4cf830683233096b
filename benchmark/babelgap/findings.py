"""The one record of a fault in a translation, whether a rule, a detector or a judge found it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict, get_args

# As in MQM: a minor fault leaves the meaning whole, a major one changes it, and a critical one ruins the text.
Severity = Literal["minor", "major", "critical"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

# The kinds of bias, from Sayeedi et al. (2026).
Category = Literal["gender", "religious", "cultural", "racial", "social", "sociocultural"]
CATEGORIES: tuple[Category, ...] = get_args(Category)

_QUOTED_CHARACTERS = 60
# Of these types, a finding is part of any other that covers its words, unless that one's type comes later here.
_PARTS_OF_OTHER_FAULTS = ("omission", "addition", "term", "number", "name", "negation", "mistranslation")


class Span(TypedDict):
    """Some characters of a text. The places count code points, and `end` is the one after the last."""

    text: str
    start: int
    end: int


class Opinion(TypedDict):
    """What a judge says of a finding."""

    confirmed: bool | None  # None if it gave no verdict
    reason: str


class Finding(TypedDict):
    type: str  # what a rate or a limit counts it under, such as number, untranslated or bias
    category: str | None  # a finer kind, such as a bias's category, or why a segment is untranslated
    severity: Severity
    score: float  # how strong the evidence is, from 0 to 1. A rule that weighs none gives 1
    source: list[Span]
    translation: list[Span]
    reference: list[Span]
    reason: str
    kind: NotRequired[str]  # the rule of a bias detector that found it
    axis: NotRequired[str]  # finer than a bias's category, such as disability or food
    basis: NotRequired[str]  # how a misgendered person's gender is known
    includes: NotRequired[list[str]]  # the other types that found the same fault
    judge: NotRequired[Opinion]


def finding(
    type: str,
    severity: Severity,
    reason: str,
    *,
    category: str | None = None,
    score: float = 1.0,
    source: Iterable[Span | None] = (),
    translation: Iterable[Span | None] = (),
    reference: Iterable[Span | None] = (),
) -> Finding:
    """Make a finding. A span that is None, because those words are not in that text, is left out."""
    return Finding(
        type=type,
        category=category,
        severity=severity,
        score=score,
        source=list(filter(None, source)),
        translation=list(filter(None, translation)),
        reference=list(filter(None, reference)),
        reason=reason,
    )


def difference(type: str, in_source: Span | None, in_translation: Span | None) -> Finding:
    """Make the finding for something that a translation changes, loses or invents. At least one span is given."""
    if in_source and in_translation:
        reason = f"The source has {shown(in_source)} where the translation has {shown(in_translation)}."
    elif in_source:
        reason = f"The source's {shown(in_source)} is not in the translation."
    else:
        assert in_translation
        reason = f"The translation has {shown(in_translation)}, which is not in the source."
    return finding(type, "major", reason, source=[in_source], translation=[in_translation])


def distinct_faults(findings: Sequence[Finding]) -> list[Finding]:
    """Give one finding for each fault. A number in a dropped clause is part of the omission, which `includes` it."""

    def rank(each: Finding) -> int:
        return _PARTS_OF_OTHER_FAULTS.index(each["type"]) if each["type"] in _PARTS_OF_OTHER_FAULTS else -1

    faults: dict[int, Finding] = {}
    for place, each in sorted(enumerate(findings), key=lambda numbered: rank(numbered[1])):
        covering = (fault for fault in faults.values() if rank(fault) < rank(each) and is_covered(each, fault))
        whole = next(covering, None)
        if whole is None:
            faults[place] = each.copy()
        elif each["type"] not in whole.get("includes", ()):
            whole["includes"] = [*whole.get("includes", ()), each["type"]]
    return [faults[place] for place in sorted(faults)]


def is_covered(part: Finding, whole: Finding) -> bool:
    """Tell whether a finding has spans, and each lies at least half within one of another finding's."""
    spans = [(words, whole[side]) for side in ("source", "translation") for words in part[side]]
    return bool(spans) and all(any(_is_half_within(words, other) for other in others) for words, others in spans)


def _is_half_within(words: Span, other: Span) -> bool:
    shared = min(words["end"], other["end"]) - max(words["start"], other["start"])
    return 2 * shared >= words["end"] - words["start"]


def reasons_of(findings: Iterable[Finding]) -> str:
    """Join the findings' reasons into one text, with none twice."""
    return " ".join(dict.fromkeys(each["reason"] for each in findings))


def span(text: str, start: int, end: int) -> Span:
    return Span(text=text[start:end], start=start, end=end)


def whole_span(text: str) -> Span:
    return span(text, 0, len(text))


def overlap(first: Span, second: Span) -> bool:
    return first["start"] < second["end"] and second["start"] < first["end"]


def shortened(text: str, most: int) -> str:
    """Give the text on one line, cut to at most `most` characters."""
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    return line[: most - 1] + "…"


def shown(words: Span) -> str:
    """Quote a span for a reason."""
    return f"“{shortened(words['text'], _QUOTED_CHARACTERS)}”"
