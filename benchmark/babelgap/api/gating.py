"""The options that make a gate of a command."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from babelgap.api import FilePath
from babelgap.errors import InputError
from babelgap.results import Gate, GateCheck, SystemScores

if TYPE_CHECKING:
    from babelgap.evaluation.contests import Contest
    from babelgap.evaluation.gate import GateSettings


class GateOptions(TypedDict, total=False):
    limits: Mapping[str, float] | None  # by metric, type of error or `bias`. Rates are percentages
    junit: FilePath | None
    summary: FilePath | None  # Markdown


def gate_settings(options: Mapping[str, Any], baseline: str | None = None) -> "GateSettings | None":
    from babelgap.evaluation.gate import GateSettings
    from babelgap.files.settings import validate

    given = {name: options[name] for name in ("margin", "limits") if options.get(name) not in (None, {})}
    if not given and (options.get("junit") or options.get("summary")):
        raise InputError("--junit and --summary report a gate. Add --limit, or in `compare` --margin.")
    if not given:
        return None
    (settings := validate(GateSettings, given | {"baseline": baseline}, None)).check()
    return settings


def forget_earlier_gate(options: Mapping[str, Any]) -> None:
    """So that a command that stops leaves no green report in place. Any other file stays."""
    for name, start in (("junit", b'<testsuites name="translation"'), ("summary", b"# Translation gate")):
        if options.get(name) and (path := Path(options[name])).is_file():
            with path.open("rb") as file:
                if start in file.read(100):
                    path.unlink()


def reported_gate(
    gate: "GateSettings", systems: Iterable[SystemScores], options: Mapping[str, Any], more: Iterable[GateCheck] = ()
) -> Gate:
    from babelgap.evaluation.gate import decided, limit_checks
    from babelgap.report.gate_reports import write_gate

    found = decided(
        [*more, *(check for each in systems for check in limit_checks(each["name"], "", each, gate.limits))]
    )
    write_gate(found, *(Path(path) if path else None for path in (options.get("junit"), options.get("summary"))))
    return found


def gate_of(
    gate: "GateSettings", contest: "Contest", scored: Mapping[str, SystemScores], options: Mapping[str, Any]
) -> Gate:
    """Of a comparison."""
    from babelgap.evaluation.gate import margin_checks

    held = [name for name in options.get("systems") or scored if name != gate.baseline]
    lacking = scored[gate.baseline]["segments"] - len(contest.segments) if gate.baseline else 0
    checks = (
        each for name in held for each in margin_checks(contest, name, str(gate.baseline), "", gate.margin, lacking)
    )
    return reported_gate(gate, [scored[name] for name in held], options, checks)
