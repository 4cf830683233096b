"""The options that make a gate of a command."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from babelgap.api import FilePath
from babelgap.errors import InputError
from babelgap.results import Gate, GateCheck

if TYPE_CHECKING:
    from babelgap.evaluation.gate.candidates import Candidate
    from babelgap.evaluation.gate.settings import GateSettings
    from babelgap.evaluation.paired_systems import PairedSystems

_OPENING_BYTES = 100


class GateOptions(TypedDict, total=False):
    limits: Mapping[str, float] | None  # by metric, type of error or `bias`. Rates are percentages
    junit: FilePath | None
    summary: FilePath | None  # Markdown


def gate_settings(options: Mapping[str, Any], baseline: str | None = None) -> "GateSettings | None":
    """Read the gate that a command's options set. Give None if they set neither a margin nor a limit."""
    from babelgap.evaluation.gate.settings import GateSettings
    from babelgap.files.settings import validate

    given = {name: options[name] for name in ("margin", "limits") if options.get(name) not in (None, {})}
    if not given:
        if options.get("junit") or options.get("summary"):
            raise InputError("--junit and --summary report a gate. Add --limit, or in `compare` --margin.")
        return None
    settings = validate(GateSettings, given | {"baseline": baseline}, None)
    settings.check()
    return settings


def forget_earlier_gate(options: Mapping[str, Any]) -> None:
    """Delete an earlier gate's reports, so that a command that stops leaves no green one. Any other file stays."""
    for name, opening in (("junit", b'<testsuites name="translation"'), ("summary", b"# Translation gate")):
        if not options.get(name) or not Path(options[name]).is_file():
            continue
        with Path(options[name]).open("rb") as file:
            is_a_report = opening in file.read(_OPENING_BYTES)
        if is_a_report:
            Path(options[name]).unlink()


def reported_gate(
    gate: "GateSettings",
    candidates: Sequence["Candidate"],
    options: Mapping[str, Any],
    paired: "PairedSystems | None" = None,
    complete: bool = True,
    other_checks: Iterable[GateCheck] = (),
) -> Gate:
    """Hold the systems to the gate, and write the reports that the options ask for. A margin needs them paired."""
    from babelgap.evaluation.gate.decision import decided
    from babelgap.evaluation.gate.limits import limit_checks
    from babelgap.evaluation.gate.margins import margin_checks
    from babelgap.report.gate_reports import write_gate

    chosen = options.get("systems") or [candidate.name for candidate in candidates]
    baseline = next((candidate for candidate in candidates if candidate.name == gate.baseline), None)
    checks = list(other_checks)
    for candidate in candidates:
        if candidate is baseline or candidate.name not in chosen:
            continue
        if baseline and paired:
            checks += margin_checks(candidate, baseline, paired, gate)
        checks += limit_checks(candidate, gate)
    decision = decided(checks, complete)
    junit, summary = options.get("junit"), options.get("summary")
    write_gate(decision, Path(junit) if junit else None, Path(summary) if summary else None)
    return decision
