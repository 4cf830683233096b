"""Finding what is wrong with translations, from their source alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, gate_settings, reported_gate
from babelgap.api.reading import Translations, as_paths, input_files, read_files, read_lists
from babelgap.errors import InputError, suggest
from babelgap.findings import Finding
from babelgap.records import Progress, no_progress
from babelgap.results import ErrorReport, ListedFinding, SegmentErrors

if TYPE_CHECKING:
    from babelgap.evaluation.evaluated import EvaluatedSystem
    from babelgap.evaluation.settings import Evaluation
    from babelgap.inputs.systems import InputRow


def find_errors(
    files: Sequence[FilePath] | FilePath = (),
    *,
    translations: Translations | None = None,
    sources: Sequence[str] | None = None,
    pair: str | None = None,
    source: FilePath | None = None,
    references: Sequence[FilePath] = (),
    docs: FilePath | None = None,
    types: str | Sequence[str] | None = None,
    glossary: FilePath | None = None,
    out: FilePath | None = None,
    encoder: str | None = None,
    device: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **gate: Unpack[GateOptions],
) -> ErrorReport:
    """Find the errors in files like those of `score_files`, or in lists. `out` gets a sheet with a row for each."""
    from babelgap.evaluation.evaluate import evaluate
    from babelgap.evaluation.gate.candidates import evaluated_candidate
    from babelgap.evaluation.summaries import system_scores
    from babelgap.inputs.systems import in_input_order
    from babelgap.report.finding_sheets import write_findings

    if bool(as_paths(files)) == (translations is not None):
        raise InputError("Give either files, or `translations` with their `sources`.")
    named_files = {"out": out, "glossary": glossary, **gate}
    if translations is None:
        systems = read_files(input_files(files, references, source, docs, encoding), pair, named_files)
    else:
        systems = read_lists(translations, (), sources, pair, named_files)
    limits = gate_settings(gate)
    options = {"glossary": glossary, "encoder": encoder, "device": device}
    settings = _evaluation(types or "errors", limits.metrics if limits else (), options)
    evaluated = evaluate(systems, settings, progress)
    rows = in_input_order(systems)
    report = ErrorReport(
        segments=[_segment_errors(row, evaluated[row.system_number]) for row in rows],
        systems=[system_scores(each, system.units) for each, system in zip(evaluated, systems, strict=True)],
        unchecked=_unchecked_types(evaluated),
    )
    if out:
        write_findings(Path(out), rows, report["segments"])
    if limits:
        report["gate"] = reported_gate(limits, [evaluated_candidate(each) for each in evaluated], gate)
    return report


def _evaluation(types: str | Sequence[str], limited: Sequence[str], options: dict[str, Any]) -> "Evaluation":
    """Configure the finders of the types that are asked for or limited. Bias is one, and shares their encoder."""
    from babelgap.evaluation.settings import evaluation_of
    from babelgap.scorers.registry import GROUPS, names_outside_groups, scorer_names

    names = list(dict.fromkeys([*scorer_names(types, strictly=False), *scorer_names(limited, strictly=False)]))
    known = [*GROUPS["errors"], "bias"]
    for name in names:
        if name not in known:
            raise InputError(f"{name} is not a type of error. {suggest(name, known)}")
    given: dict[str, Any] = {name: str(value) for name, value in options.items() if value}
    if "bias" in names:
        given["bias"] = {"detector": "default"} | {name: given[name] for name in ("encoder", "device") if name in given}
    return evaluation_of(names, given, {}, None, named=names_outside_groups(types))


def _segment_errors(row: "InputRow", system: "EvaluatedSystem") -> SegmentErrors:
    """List one row's findings, with its scores from 0 to 1 for omission and addition."""

    def strength(name: str) -> float | None:
        """Give the row's score for one type, or None if that type was not looked for."""
        if name not in system.results:
            return None
        evidence = system.evidence_at(name, row.place)
        return float(evidence["strength"]) if evidence else 0.0

    return SegmentErrors(
        id=row.id,
        system=row.system,
        pair=str(row.pair),
        translation=system.outputs[row.place].text,
        errors=[_listed(finding) for finding in system.findings_at(row.place)],
        omission=strength("omission"),
        addition=strength("addition"),
    )


def _listed(finding: Finding) -> ListedFinding:
    source_span = next(iter(finding["source"]), None)
    span = next(iter(finding["translation"]), None)
    return ListedFinding(**finding, source_span=source_span, span=span)


def _unchecked_types(evaluated: "Sequence[EvaluatedSystem]") -> dict[str, str]:
    """Name each type that was asked for and could not be checked, with the reason, so that silence is no pass."""
    from babelgap.scorers.registry import scorer_class

    unchecked = {}
    for name, scale in evaluated[0].settings.scales.items():
        if scale.counts_errors and not any(name in system.results for system in evaluated):
            unchecked[name] = scorer_class(name, {}).without_columns or "It cannot read these languages."
    return unchecked
