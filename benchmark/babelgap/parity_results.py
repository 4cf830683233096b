"""What the parity functions return, which is also what `--json` prints."""

from typing import Any, NotRequired, TypedDict

from babelgap.verdicts import Decision

WEAK_SCORE = 0.5  # Under it, a dimension mostly fails, whatever its gap.
SOUND_SCORE = 0.9  # Under it, a check that passes or fails each case fails too many for a small gap to be a success.


class Gap(TypedDict):
    """How far a locale falls short of the reference in one dimension, and what the gate decides of that."""

    locale: str
    dimension: str
    n: int  # cases that are scored on both sides
    target: float | None  # the locale's mean score
    reference: float | None  # None too where the check does not apply to the control
    gap: float | None  # reference minus target
    ci: list[float] | None  # the gap's 95% interval
    failed_here_only: int  # cases that fail here, and never in the control
    broken: list[str]  # the cases that fail here in most repeats, and pass in the control
    flaky: list[str]  # the other cases that fail in more repeats here than in the control
    unscored: int
    missing: int  # cases that only the control has
    uncontrolled: int  # cases that only the target has
    critical: int  # critical cases that fail
    limit: float  # the largest gap that the policy allows
    floor: float | None  # the lowest score that it allows
    decision: Decision
    reasons: list[str]
    more_cases: int | None  # about how many more cases would settle it


class Review(TypedDict):
    """What people decided of a slice that the gate left in review."""

    decision: Decision
    reviewer: str
    note: str


class ParitySlice(Gap):
    """One locale in one dimension, with the gate's own decision and that of any reviewers."""

    machine_decision: Decision  # before any review
    review: Review | None
    doubtful: list[str]  # digests of the replies that a reviewer has to decide on
    gated: bool  # whether it counts towards the gate's decision
    evidence: str  # a digest of the scores, to which a review is tied
    owner: str | None


class PartGap(Gap):
    """The gap on one part of a slice's cases, such as its native cases or those of one family."""

    by: str  # family, risk, label or origin
    value: str


class ControlResult(TypedDict):
    """How the reference locale itself does in one dimension."""

    locale: str
    dimension: str
    n: int
    score: float | None
    critical: int
    decision: Decision
    reasons: list[str]
    failed: list[str]  # the cases that fail
    owner: str | None


class LocaleCoverage(TypedDict):
    """How many cases of each kind a suite has in one locale, and which it lacks."""

    locale: str
    cases: int
    native: int
    translated: int
    labels: dict[str, int]
    missing_cases: list[str]
    missing_labels: list[str]


class Usage(TypedDict):
    """The failures, latency, tokens and cost of one locale's requests."""

    locale: str
    requests: int
    failed: int
    cause: str | None  # of the first request that failed
    cut_off: int
    median_seconds: float | None
    p95_seconds: float | None
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    character_ratio: float | None  # median, to the control
    token_ratio: float | None


class JudgeCheck(TypedDict):
    """How well the rubric's judge agrees with the anchors and with people in one locale."""

    locale: str
    anchors: int
    anchors_right: int
    ratings: int
    within_one: float | None  # the share of ratings that are within a point of people's
    kappa: float | None
    bias: float | None  # judge minus people, in points
    doubt: str | None  # why the judge is not to be believed yet


class Turn(TypedDict):
    """A prompt and the reply to it, as a report shows them."""

    prompt: str
    text: str  # the reply, and then its calls
    calls: str  # its tool calls alone, one a line


class ExampleSide(Turn):
    """One of the two replies of an example: the locale's, or its control's."""

    locale: str
    score: float | None
    earlier: list[Turn]  # the turns that led to it


class ReplyExample(TypedDict):
    """A reply that failed or is in doubt, beside its control."""

    caseId: str
    dimension: str
    reason: str
    answer: str  # a digest of the case and the reply, by which a review names it
    target: ExampleSide
    control: ExampleSide | None


class RunFacts(TypedDict):
    """What was run, on which model, and how it was measured."""

    id: str
    suite: str
    model: str
    served_by: list[str]
    settings: dict[str, Any]
    measurement: str  # a digest of the checks, their data and the rubric
    reused: NotRequired[int]  # stored replies that were not asked for again


class PolicyFacts(TypedDict):
    """The policy that a report was decided by, and whether it is the one that its run declared."""

    hash: str
    declared: str | None  # the hash that the run recorded
    overridden: bool
    settings: dict[str, Any]


class ParityReport(TypedDict):
    """The gate's decision, with all that it rests on."""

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
    coverage: list[LocaleCoverage]
    usage: list[Usage]
    judge: list[JudgeCheck]
    examples: list[ReplyExample]
    to_review: list[ReplyExample]  # of the slices in review


class SuiteReport(TypedDict):
    """What is known of a valid suite before it is run."""

    items: int
    reference: str
    coverage: list[LocaleCoverage]
    warnings: list[str]


class LineCheck(TypedDict):
    """What the checks make of one answer. None means that a check cannot tell."""

    language: bool | None
    script: bool | None
    register: bool | None
    refusal: bool | None


class CheckReport(TypedDict):
    """What the checks make of some answers, in their order."""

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


def slice_key(result: Gap | ControlResult) -> tuple[str, str]:
    """Give the locale and the dimension that a result is of."""
    return result["locale"], result["dimension"]
