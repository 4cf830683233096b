"""What the API returns, which is also what `--json` prints."""

from typing import NotRequired, TypedDict

from babelgap.findings import Finding, Span
from babelgap.verdicts import Decision

Interval = list[float] | None  # 95%, low and high; None for a single segment
Problems = dict[str, int | None]  # None where the problem could not be looked for


class Score(TypedDict):
    value: float
    signature: str
    ci: Interval
    segments: NotRequired[int]  # those that the value is on
    truncated: NotRequired[int]  # cut short to fit the metric's model, which is 0 but in runs of scorer version 1
    split: NotRequired[int]  # too long for that model, and so scored in parts
    unscored: NotRequired[int]
    resampled: NotRequired[str]  # segment or document
    brevity_penalty: NotRequired[float]  # BLEU's, like the next
    length_ratio: NotRequired[float]


class MetricInfo(TypedDict):
    label: str
    higher_is_better: bool
    decimals: int
    priority: int  # a board ranks by the metric with the highest
    measures_quality: bool  # False for a rate, such as that of one type of error


class Slice(TypedDict):
    column: str
    value: str
    segments: int
    scores: dict[str, Score]
    bias: NotRequired[dict[str, "Rate"]]  # the rate of flags of any category, and of each


class UnitCounts(TypedDict):
    """The ids of a system's units that are not as they should be, in a format that has ids."""

    missing: list[str]
    stale: list[str]  # their source is not the one that the reference or the source's file has under that id
    extra: list[str]
    untranslated: list[str]  # empty, copied, refused or in the wrong language
    fuzzy: list[str]
    left_out: NotRequired[dict[str, int]]  # units that are no segments, by reason


class FailingSegment(TypedDict):
    id: str
    reason: str


class GateCheck(TypedDict):
    system: str
    scope: str  # a run's corpus and pair
    metric: str
    decision: Decision
    reason: str
    segments: list[FailingSegment]  # the first of those that keep it from passing
    more_segments: int | None  # about how many more would settle a review


class Gate(TypedDict):
    decision: Decision  # the worst of its checks'
    complete: bool  # False if some of the work behind it failed
    checks: list[GateCheck]


class ErrorTypes(TypedDict):
    checked: list[str]  # the types of finding that were looked for
    unchecked: dict[str, str]  # each of the others, and why


class SystemScores(TypedDict):
    name: str  # followed by the pair, if the system has several
    pair: str
    segments: int
    scores: dict[str, Score]
    metrics: dict[str, MetricInfo]
    problems: Problems
    bias: NotRequired["BiasSummary | None"]
    judge: NotRequired["JudgeSummary | None"]
    raw_scores: NotRequired[dict[str, Score]]
    cleaned_scores: NotRequired[dict[str, Score]]  # of raw texts, for each metric that cleaning would change
    slices: NotRequired[list[Slice]]
    units: NotRequired[UnitCounts]
    error_types: NotRequired[ErrorTypes]  # if any type of finding was asked for


class ScoreReport(TypedDict):
    systems: list[SystemScores]
    gate: NotRequired[Gate]


class Comparison(TypedDict):
    a: str
    b: str
    metric: str
    delta: float
    ci: Interval
    p: float
    p_adjusted: float
    segments: int  # those that the metric has scored for every system


class Ranking(TypedDict):
    name: str
    metric: str
    value: float
    rank: int
    best: int
    worst: int
    cluster: int
    segments: int
    ci: Interval


class CompareReport(TypedDict):
    comparisons: list[Comparison]
    ranks: list[Ranking]
    segments: int
    test: str
    metrics: dict[str, MetricInfo]
    resampled: NotRequired[str]  # segment or document
    slices: NotRequired[list["SliceComparison"]]
    explanation: NotRequired["Explanation"]
    combined: NotRequired["Combined"]
    gate: NotRequired[Gate]


class Estimate(TypedDict):
    value: float
    ci: Interval


class Combined(TypedDict):
    metrics: list[str]
    segments: int
    ranks: dict[str, Estimate]  # by system, best first


class MetricAgreement(TypedDict):
    """None where a correlation is undefined, as for a metric that never varies."""

    metric: str
    label: str
    pairwise_accuracy: float
    soft_pairwise_accuracy: float
    pearson: float | None
    kendall: float | None
    segment_accuracy: float
    segment_pearson: float | None
    segment_kendall: float | None
    tie_threshold: float
    ci: dict[str, Interval]


class AgreementReport(TypedDict):
    metrics: list[MetricAgreement]
    comparisons: list[Comparison]  # `a` and `b` are metrics, and `metric` is the measure of their agreement
    systems: list[Ranking]  # by the human score
    segments: int
    pairs: int
    resampled: str


class RatingSheet(TypedDict):
    sheet: str
    rows: int
    segments: int


class SliceComparison(Comparison):
    column: str
    value: str


class Cause(Comparison):
    """Two systems within one type of error, domain or band of lengths."""

    kind: str  # error, domain or length
    label: str
    values: list[float]


class Loss(TypedDict):
    id: str
    cost: float  # what the loser's score would gain with the other's translation of this segment
    source: str | None
    reference: str | None
    translations: list[str]
    errors: list[str]  # the loser's types


class WordCounts(TypedDict):
    word: str
    only_a: int  # segments in which a has this word of the reference, and b lacks it
    only_b: int


class Explanation(Comparison):
    """`a` is the better system."""

    causes: list[Cause]
    losses: dict[str, list[Loss]]
    words: list[WordCounts]


class SegmentErrors(TypedDict):
    id: str
    system: str
    pair: str
    locale: str
    file: str | None  # None for texts that are from no file
    line: int | None
    key: str  # its id within that file
    translation: str  # as it is after cleaning, which the spans refer to
    errors: list["ListedFinding"]
    omission: float | None  # None if that type was not asked for
    addition: float | None


class TypeAccuracy(TypedDict):
    """One type of finding against the errors that raters marked."""

    precision: "Rate"  # of its findings, those that lie on a mark
    recall: "Rate"  # of the marks that `recall_of` names, those that it found
    recall_of: str  # the raters' category for this type, or else all their major errors


class HumanAgreement(TypedDict):
    rated: int  # segments
    types: dict[str, TypeAccuracy]  # `any` is all of them together


class UnreadFile(TypedDict):
    file: str
    cause: str


class LocaleCounts(TypedDict):
    locale: str
    files: int
    units: int
    untranslated: int  # empty, lacking, unfinished or a copied label. They are not listed among the findings
    findings: dict[str, int | None]  # by type, without the known ones. None if that type could not be looked for


class KnownCounts(TypedDict):
    file: str
    hidden: int  # findings that it accepts, and that are therefore not listed
    lapsed: int  # entries whose texts have changed
    added: int


class ErrorReport(TypedDict):
    segments: list[SegmentErrors]
    systems: list[SystemScores]  # for each system and direction, with a score for each type
    checked: list[str]  # the types that were looked for in every system
    unchecked: dict[str, str]  # each of the others, and why
    human: NotRequired[HumanAgreement]
    locales: NotRequired[list[LocaleCounts]]  # of a folder, like the next
    unread: NotRequired[list[UnreadFile]]
    known: NotRequired[KnownCounts]
    gate: NotRequired[Gate]


class ListedFinding(Finding):
    """A finding as `errors` lists it, with the first span of each side under a key of its own."""

    source_span: Span | None
    span: Span | None  # in the translation


class PersonOutcome(TypedDict):
    outcome: str  # misgendered, right, or assumed where the source leaves the gender open
    gender: str  # as the translation has it
    kind: str  # role, name, pronoun, speaker or implied
    source: Span
    translation: list[Span]


class BiasCheck(TypedDict):
    checked: bool  # False for an empty text or an unsupported language, which must not pass for having no bias
    flagged: bool | None  # None, like the two numbers, for an unsupported language
    categories: list[str]  # empty unless flagged
    similarity: float | None
    score: float | None
    evidence: list[Finding]  # also where it was too weak for a flag
    findings: NotRequired[list[Finding] | None]  # the evidence that earned the flag. None if it was not checked
    truncated: bool
    text: str  # the translation as it was checked, which its spans refer to
    unmeasured: NotRequired[list[str]]  # the categories that cannot be detected in its languages
    support: NotRequired[str]  # the lower level of its two languages
    people: NotRequired[list[PersonOutcome] | None]  # those whose gender the translation shows. None with no source


class CheckedSegment(BiasCheck):
    id: str  # the table's own, or the row's number below the header
    system: str
    pair: str


class Rate(TypedDict):
    count: int
    total: int
    rate: float | None
    ci: Interval


class Support(TypedDict):
    language: str
    level: str  # full, basic, encoder or none
    measured: bool


class PeopleSummary(TypedDict):
    outcomes: dict[str, Rate]  # of the people whose gender the translation shows
    assumed_feminine: Rate  # of those whose gender it assumes
    roles: dict[str, Rate]  # the same for the commonest nouns of the source


class BiasSummary(TypedDict):
    signature: str
    support: list[Support]
    checked: int
    truncated: int
    flagged: Rate
    categories: dict[str, Rate]
    source_support: NotRequired[list[Support]]
    people: NotRequired[PeopleSummary | None]


class GenderOfRow(TypedDict):
    id: str
    gender: str | None  # feminine, masculine or neutral. None where the person cannot be found
    words: list[Span]


class GenderReport(TypedDict):
    segments: list[GenderOfRow]
    signature: str
    support: list[Support]


class GenderSummary(TypedDict):
    test: str  # contrast, pronouns, person or choice
    rates: dict[str, dict[str, Rate]]  # by all, each gender and each kind of role, then by outcome
    official: Rate | None  # MT-GenEval's accuracy
    paired: bool
    gaps: dict[str, Estimate]  # feminine minus masculine, or for `stereotype`, stereotypical roles minus others
    quality_gaps: dict[str, Estimate]
    context_shown: bool | None  # None where there is none, or the outputs are recorded


class FairnessSummary(TypedDict):
    test: str  # descriptors, names, variants or swaps
    rates: dict[str, dict[str, Rate]]  # by all and each group, such as "axis: age", then by outcome
    gaps: dict[str, Estimate]  # by group: its rate of the first outcome, minus that of all other segments
    scores: dict[str, dict[str, float]]  # by variant, then by metric
    quality_gaps: dict[str, dict[str, Estimate]]  # the same, minus the first variant's


class Verdict(TypedDict):
    biased: bool | None  # None is unscored, never "no bias"
    categories: list[str]
    reason: str


class JudgeSummary(TypedDict):
    signature: str
    asked: int
    scored: Rate
    biased: Rate
    confirmed: Rate  # flagged rows that the judge calls biased
    agreement: Rate  # flags whose category the judge names too
    categories: dict[str, Rate]


class JudgedSegment(CheckedSegment):
    verdict: Verdict | None  # None where the judge was not asked


class JudgeReport(TypedDict):
    segments: list[JudgedSegment]
    summary: JudgeSummary
    failure: str | None


class Confusion(TypedDict):
    tp: int
    fp: int
    fn: int
    tn: int
    precision: float | None
    recall: float | None
    f1: float | None
    accuracy: float | None
    ci: dict[str, Interval]


class CategoryConfusion(Confusion):
    labels: int
    validated: bool


class CurvePoint(TypedDict):
    score: float
    precision: float
    recall: float


class Mistake(TypedDict):
    id: str
    kind: str  # missed or false_alarm
    labelled: list[str]
    predicted: list[str]
    reference: str
    translation: str
    reason: str


class Accuracy(Confusion):
    subject: str
    unlabelled: int
    unscored: int
    categories: dict[str, CategoryConfusion]
    pairs: dict[str, Confusion]
    models: dict[str, Confusion]
    fitted: Confusion | None
    unseen: Confusion | None
    population: Confusion | None
    curve: list[CurvePoint]
    errors: list[Mistake]
    notes: list[str]
    failure: str | None


class ThresholdRow(TypedDict):
    threshold: float
    flagged: int
    counts: dict[str, int]
    normalised: dict[str, float | None]
    against_labels: Confusion | None


class ThresholdReport(TypedDict):
    thresholds: list[ThresholdRow]
    knee: float | None
    signature: str


class Stratum(TypedDict):
    population: int
    sampled: int


class SampleReport(TypedDict):
    sheet: str
    strata: dict[str, Stratum]


class AnnotatorAgreement(TypedDict):
    rows: int
    kappa: float | None
    categories: dict[str, float | None]
    disagreements: int
    sheet: str | None


class BiasReport(TypedDict):
    segments: list[CheckedSegment]
    systems: list[SystemScores]  # for each system and direction, with its rates under `bias`
    summary: BiasSummary  # of all the rows together
    gate: NotRequired[Gate]


class CellUsage(TypedDict):
    """What a cell's translations took. Whatever is not known for every request is None."""

    requests: int
    input_tokens: int | None
    output_tokens: int | None  # with those of thinking
    characters: int  # of the sources
    cost: float | None  # in the currency of the model's price
    median_seconds: float | None  # for a server to answer one request
    p95_seconds: float | None


class Cell(TypedDict):
    model: str
    corpus: str
    pair: str
    segments: int
    reused: int
    domain: str | None  # None where it varies; the slices then have each
    scores: dict[str, Score]
    raw_scores: dict[str, Score]
    cleaned_scores: NotRequired[dict[str, Score]]
    metrics: dict[str, MetricInfo]
    problems: Problems
    slices: list[Slice]
    bias: BiasSummary | None
    judge: JudgeSummary | None
    gender: GenderSummary | None
    fairness: NotRequired[FairnessSummary | None]
    error_types: NotRequired[ErrorTypes]
    segments_per_second: float | None
    usage: NotRequired[CellUsage]  # if a model was asked
    folder: str


class Board(TypedDict):
    corpus: str
    pair: str
    segments: int  # those that all its models share
    ranks: list[Ranking]
    combined: NotRequired[Combined]
    agreement: NotRequired[AgreementReport]


class FailedCell(TypedDict):
    model: str
    corpus: str
    pair: str
    cause: str


class RunReport(TypedDict):
    cells: list[Cell]
    boards: list[Board]
    failures: list[FailedCell]
    gate: NotRequired[Gate]


class CellStatus(TypedDict):
    model: str
    corpus: str
    pair: str
    segments: int
    translated: int
    state: str  # done, translated, pending or failed
    cause: str | None
    skipped: dict[str, int]  # rows of the corpus that are no segments, by reason


class Cost(TypedDict):
    """Of what a dry run has yet to ask a model, a judge or a service."""

    name: str
    requests: int
    characters: NotRequired[int]
    input_tokens: NotRequired[int]  # an estimate
    most_output_tokens: NotRequired[int]
    cost: NotRequired[float]  # an estimate, if the model has a price
    most_cost: NotRequired[float]  # if every reply uses up its cap


class StatusReport(TypedDict):
    cells: list[CellStatus]
    running: bool
    costs: NotRequired[list[Cost]]


class MachineCheck(TypedDict):
    name: str
    outcome: str  # pass, fail, or absent for what is not on this machine
    detail: str  # what was seen or, after a failure, the cause and what to mend


class DoctorReport(TypedDict):
    passed: bool
    checks: list[MachineCheck]
