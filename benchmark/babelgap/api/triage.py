"""Accepting findings, and the gate on those that are new."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from babelgap.api import FilePath
from babelgap.api.gating import gate_settings, reported_gate
from babelgap.errors import InputError, suggest
from babelgap.findings import SEVERITIES, Severity
from babelgap.results import Gate, KnownCounts

if TYPE_CHECKING:
    from babelgap.evaluation.evaluated import EvaluatedSystem
    from babelgap.evaluation.triage import Triage


class Acceptance:
    """What a call says about known findings and its gate. It is made before the work, to refuse bad options early."""

    def __init__(
        self,
        known: FilePath | None,
        accept: bool,
        accept_from: FilePath | None,
        fail_on: Severity | None,
        gate_options: Mapping[str, Any],
    ) -> None:
        from babelgap.evaluation.known_findings import KnownFindings, marked_in_sheet

        self._accepts = bool(accept or accept_from)
        if self._accepts and not known:
            raise InputError("Accepted findings need a file to go into. Add --known FILE.")
        if fail_on and fail_on not in SEVERITIES:
            raise InputError(f"{fail_on!r} is not a severity. {suggest(fail_on, SEVERITIES)}")
        self._known = KnownFindings(Path(known), self._accepts) if known else None
        self._marked = marked_in_sheet(Path(accept_from)) if accept_from else None
        self._gate_options = gate_options
        has_limits = bool(gate_options.get("limits"))
        self._fail_on = fail_on or ("minor" if known and not has_limits else None)
        self.limits = gate_settings(gate_options) if has_limits or not self._fail_on else None

    def apply(self, triage: "Triage") -> KnownCounts | None:
        """Add to the known findings if that is asked for, and take them off the list."""
        known = self._known
        if known is None:
            return None
        lapsed = known.lapsed(triage.rows)
        before = set(known.reasons)
        if self._accepts:
            for entry in lapsed:
                del known.reasons[entry]
            triage.accept(known, self._marked)
            known.save()
        return triage.hide(known, len(lapsed), added=len(known.reasons.keys() - before))

    def gate(self, triage: "Triage", systems: "Sequence[EvaluatedSystem]", complete: bool) -> Gate | None:
        """Hold the new findings to the severity and to the limits. Give None if neither is set."""
        from babelgap.evaluation.gate.candidates import evaluated_candidate
        from babelgap.evaluation.gate.settings import GateSettings
        from babelgap.evaluation.triage import without_known

        if not self.limits and not self._fail_on:
            return None
        checks = list(triage.checks(systems, self._fail_on, self._known)) if self._fail_on else []
        if self._known and self.limits:
            systems = without_known(systems, triage.rows, self._known)
        candidates = [evaluated_candidate(system) for system in systems]
        return reported_gate(self.limits or GateSettings(), candidates, self._gate_options, None, complete, checks)
