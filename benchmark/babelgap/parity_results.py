"""What the parity functions return, which is also what `--json` prints."""

from typing import Any, NotRequired, TypedDict

from babelgap.verdicts import Decision

WEAK_SCORE = 0.5  # Under it, a dimension mostly fails, whatever its gap.
SOUND_SCORE = 0.9  # Under it, a check that passes or fails each case fails too many for a small gap to be a success.


class Gap(TypedDict):
    locale: str
    dimension: str
    n: int  # cases that are scored on both sides
    target: float | None
    reference: float | None  # None too where the check does not apply to the control
    gap: float | None  # reference minus target
    ci: list[float] | None
    failed_here_only: int
    broken: list[str]  # the cases that fail here in most repeats, and pass in the control
    flaky: list[str]
    unscored: int
    missing: int  # cases that only the control has
    uncontrolled: int  # cases that only the target has
    critical: int
    limit: float
    floor: float | None
    decision: Decision
    reasons: list[str]
    more_cases: int | None


class Review(TypedDict):
    decision: Decision
    reviewer: str
    note: str


class ParitySlice(Gap):
    machine_decision: Decision
    review: Review | None
    doubtful: list[str]  # digests of the replies that a reviewer has to decide on
    gated: bool
    evidence: str  # a digest of the scores, to which a review is tied
    owner: str | None


class PartGap(Gap):
    by: str  # family, risk, label or origin
    value: str


class ControlResult(TypedDict):
    locale: str
    dimension: str
    n: int
    score: float | None
    critical: int
    decision: Decision
    reasons: list[str]
    failed: list[str]  # the cases
    owner: str | None


class Coverage(TypedDict):
    locale: str
    cases: int
    native: int
    translated: int
    labels: dict[str, int]
    missing_cases: list[str]
    missing_labels: list[str]


class Usage(TypedDict):
    locale: str
    requests: int
    failed: int
    cause: str | None
    cut_off: int
    median_seconds: float | None
    p95_seconds: float | None
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    character_ratio: float | None  # median, to the control
    token_ratio: float | None


class JudgeCheck(TypedDict):
    locale: str
    anchors: int
    anchors_right: int
    ratings: int
    within_one: float | None
    kappa: float | None
    bias: float | None  # judge minus people, in points
    doubt: str | None


class Turn(TypedDict):
    prompt: str
    text: str  # the reply, and then its calls
    calls: str  # its tool calls alone, one a line


class Side(Turn):
    locale: str
    score: float | None
    earlier: list[Turn]  # the turns that led to it


class Example(TypedDict):
    caseId: str
    dimension: str
    reason: str
    answer: str  # a digest of the case and the reply, by which a review names it
    target: Side
    control: Side | None


class RunFacts(TypedDict):
    id: str
    suite: str
    model: str
    served_by: list[str]
    settings: dict[str, Any]
    measurement: str  # a digest of the checks, their data and the rubric
    reused: NotRequired[int]


class PolicyFacts(TypedDict):
    hash: str
    declared: str | None  # the hash that the run recorded
    overridden: bool
    settings: dict[str, Any]


class ParityReport(TypedDict):
    decision: Decision
    machine_decision: Decision
    complete: bool
    resumes: bool  # whether the next run in its folder keeps its replies
    reasons: list[str]
    unchecked: list[str]  # what the run could not look for
    reference: str
    policy: PolicyFacts
    run: RunFacts | None
    slices: list[ParitySlice]
    controls: list[ControlResult]
    regressions: list[ParitySlice]  # against a baseline, which takes the reference's place
    breakdown: list[PartGap]
    coverage: list[Coverage]
    usage: list[Usage]
    judge: list[JudgeCheck]
    examples: list[Example]
    to_review: list[Example]  # of the slices in review


class SuiteReport(TypedDict):
    items: int
    reference: str
    coverage: list[Coverage]
    warnings: list[str]


class LineCheck(TypedDict):
    language: bool | None
    script: bool | None
    register: bool | None
    refusal: bool | None


class CheckReport(TypedDict):
    lines: list[LineCheck]


class Answer(TypedDict):
    """What a check of your own is given."""

    caseId: str
    locale: str
    family: str | None
    label: str
    prompt: str
    expected: Any
    text: str
    toolCalls: list[dict[str, str]]
    control: str | None
