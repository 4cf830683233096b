"""Finding what is wrong with translations, from their source alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions
from babelgap.api.reading import Translations, as_paths, input_files, read_files, read_folder, read_lists, slice_columns
from babelgap.api.triage import Acceptance
from babelgap.errors import InputError, suggest
from babelgap.findings import Finding, Opinion, Severity
from babelgap.records import Progress, no_progress
from babelgap.results import ErrorReport, ErrorTypes, ListedFinding, SegmentErrors

if TYPE_CHECKING:
    from babelgap.evaluation.evaluated import EvaluatedSystem
    from babelgap.evaluation.settings import Evaluation
    from babelgap.inputs.systems import InputRow, SystemOutputs
    from babelgap.scorers.registry import OwnScorers

_CONFIRMATION = "confirmation"  # the scorer that gives a judge's opinion of each finding


def find_errors(
    files: Sequence[FilePath] | FilePath = (),
    *,
    translations: Translations | None = None,
    sources: Sequence[str] | None = None,
    pair: str | None = None,
    source: FilePath | None = None,
    references: Sequence[FilePath] = (),
    docs: FilePath | None = None,
    align: bool = False,
    types: str | Sequence[str] | None = None,
    by: Sequence[str] = (),
    glossary: FilePath | None = None,
    out: FilePath | None = None,
    source_locale: str | None = None,
    known: FilePath | None = None,
    accept: bool = False,
    accept_from: FilePath | None = None,
    fail_on: Severity | None = None,
    sarif: FilePath | None = None,
    judge: str | Mapping[str, Any] | None = None,
    confirm: bool = False,
    comet_model: str | None = None,
    human: FilePath | None = None,
    toxicity_lists: FilePath | None = None,
    entailment_model: str | None = None,
    encoder: str | None = None,
    device: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **gate: Unpack[GateOptions],
) -> ErrorReport:
    """Find the errors in files like those of `score_files`, in a folder of locales, or in lists.

    `out` gets a sheet with a row for each, and `sarif` the same for a code host. Those in the file `known` are left
    out. `accept` adds today's to it, and `accept_from` those that a sheet marks.

    A `judge` or an XCOMET `comet_model` adds mistranslations. With `confirm`, the judge checks the other findings
    instead. `human` is a file of MQM or ESA, against whose marks each type is measured. `by` names columns to slice by.
    """
    from babelgap.evaluation.evaluate import check_complete, evaluate
    from babelgap.evaluation.finding_agreement import agreement_with_marks, marked_ratings
    from babelgap.evaluation.summaries import system_scores
    from babelgap.evaluation.triage import Triage
    from babelgap.inputs.systems import in_input_order
    from babelgap.scorers.human_scores import HumanScores

    if bool(as_paths(files)) == (translations is not None):
        raise InputError("Give either files, or `translations` with their `sources`.")
    if confirm and not judge:
        raise InputError("--confirm needs a model to ask. Add --judge MODEL.")
    named_files = {"out": out, "glossary": glossary, "human": human, "judge": judge, **gate}
    named_files |= {"known": known, "accept_from": accept_from, "sarif": sarif}
    reading_options = named_files | {"align": align, "encoder": encoder, "device": device}
    given = input_files(files, references, source, docs, encoding)
    tree = read_folder(given, pair, source_locale, reading_options)
    if tree:
        systems = tree.systems
    elif translations is None:
        systems = read_files(given, pair, reading_options)
    else:
        systems = read_lists(translations, (), sources, pair, reading_options)
    columns = slice_columns(by, systems)
    ratings = marked_ratings(HumanScores(Path(human)), systems) if human else None
    acceptance = Acceptance(known, accept, accept_from, fail_on, gate)
    options = {
        "glossary": glossary,
        "judge": judge,
        "comet_model": comet_model,
        "toxicity_lists": toxicity_lists,
        "entailment_model": entailment_model,
        "encoder": encoder,
        "device": device,
    }
    own = _finding_judge() if confirm else {}
    limited = acceptance.limits.metrics if acceptance.limits else ()
    settings = _evaluation(types or _usual_types(systems), limited, options, own)
    evaluated = evaluate(systems, settings, progress, own)
    check_complete(evaluated)
    rows = in_input_order(systems)
    triage = Triage.of(rows, evaluated, is_tree=bool(tree))
    known_counts = acceptance.apply(triage)
    scores = [system_scores(each, system.units, columns) for each, system in zip(evaluated, systems, strict=True)]
    error_types = _types_of_all([each["error_types"] for each in scores])
    report = ErrorReport(
        segments=[
            _segment_errors(row, findings, evaluated[row.system_number])
            for row, findings in zip(rows, triage.findings, strict=True)
        ],
        systems=scores,
        checked=error_types["checked"],
        unchecked=error_types["unchecked"],
    )
    if tree:
        report["locales"] = triage.counts(evaluated, tree.files)
        report["unread"] = tree.unread
    if known_counts:
        report["known"] = known_counts
    if ratings:
        ran = dict.fromkeys(name for each in scores for name in each["error_types"]["checked"])
        report["human"] = agreement_with_marks(evaluated, ratings, list(ran))
    _write_findings(report, rows, out, sarif)
    if decision := acceptance.gate(triage, evaluated, complete=not report.get("unread")):
        report["gate"] = decision
    return report


def _write_findings(
    report: ErrorReport, rows: "Sequence[InputRow]", sheet: FilePath | None, sarif: FilePath | None
) -> None:
    from babelgap.files.writing import write_for_user
    from babelgap.report.finding_sheets import write_findings
    from babelgap.report.sarif import sarif_text

    if sheet:
        write_findings(Path(sheet), rows, report["segments"])
    if sarif:
        write_for_user(Path(sarif), sarif_text(report))


def _usual_types(systems: "Sequence[SystemOutputs]") -> list[str]:
    """Give the types that need no stronger model. Only an application's messages are searched for duplicates."""
    are_messages = all(system.segments[0].is_message for system in systems)
    return ["errors", "duplicate"] if are_messages else ["errors"]


def _finding_judge() -> "OwnScorers":
    from babelgap.scorers.judged.finding_judge import FindingJudge

    return {_CONFIRMATION: FindingJudge}


def _evaluation(
    types: str | Sequence[str], limited: Sequence[str], options: dict[str, Any], own: "OwnScorers"
) -> "Evaluation":
    """Configure the finders of the types that are asked for or limited, or that a stronger model is named for.

    Bias is one of the types, and shares their encoder.
    """
    from babelgap.evaluation.settings import evaluation_of
    from babelgap.scorers.registry import FINDING_TYPES, GROUPS, names_outside_groups, scorer_names

    names = [*scorer_names(types, strictly=False), *scorer_names(limited, strictly=False)]
    if options["comet_model"] or (options["judge"] and _CONFIRMATION not in own):
        names.append("mistranslation")
    known = [*FINDING_TYPES, *GROUPS["errors"]]
    for name in names:
        if name not in known:
            raise InputError(f"{name} is not a type of error. {suggest(name, known)}")
    if "mistranslation" in names and not options["judge"] and not options["comet_model"]:
        raise InputError("Mistranslations are found by a stronger model. Add --judge MODEL, or --comet-model XCOMET.")
    given = {name: value if isinstance(value, Mapping) else str(value) for name, value in options.items() if value}
    if "bias" in names:
        given["bias"] = {"detector": "default"} | {name: given[name] for name in ("encoder", "device") if name in given}
    return evaluation_of(list(dict.fromkeys(names)), given, own, None, named=names_outside_groups(types))


def _types_of_all(by_system: Sequence[ErrorTypes]) -> ErrorTypes:
    """Give the types that were looked for in every system, and for each of the others the first system's reason."""
    unchecked: dict[str, str] = {}
    for types in by_system:
        unchecked = types["unchecked"] | unchecked
    return ErrorTypes(checked=[name for name in by_system[0]["checked"] if name not in unchecked], unchecked=unchecked)


def _segment_errors(row: "InputRow", findings: Sequence[Finding], system: "EvaluatedSystem") -> SegmentErrors:
    """List one row's findings, with its scores from 0 to 1 for omission and addition."""

    def strength(name: str) -> float | None:
        """Give the row's score for one type, or None if that type was not looked for."""
        if name not in system.results:
            return None
        evidence = system.evidence_at(name, row.place)
        return float(evidence["strength"]) if evidence else 0.0

    opinions = (system.evidence_at(_CONFIRMATION, row.place) or {}).get("opinions", {})
    return SegmentErrors(
        id=row.id,
        system=row.system,
        pair=str(row.pair),
        locale=str(row.pair.target),
        file=row.location.file if row.location else None,
        line=row.location.line if row.location else None,
        key=row.location.key if row.location else row.id,
        translation=system.outputs[row.place].text,
        errors=[_listed(finding, opinions.get(finding["reason"])) for finding in findings],
        omission=strength("omission"),
        addition=strength("addition"),
    )


def _listed(finding: Finding, opinion: Opinion | None) -> ListedFinding:
    source_span = next(iter(finding["source"]), None)
    span = next(iter(finding["translation"]), None)
    listed = ListedFinding(**finding, source_span=source_span, span=span)
    if opinion:
        listed["judge"] = opinion
    return listed
