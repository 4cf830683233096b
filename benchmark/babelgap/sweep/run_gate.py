"""A sweep's gate. A baseline from a file or an earlier run joins the sweep, so that one scorer reads both."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from babelgap.evaluation.boards import paired_cells
from babelgap.evaluation.gate.candidates import Candidate, stored_candidate
from babelgap.evaluation.gate.decision import decided
from babelgap.evaluation.gate.limits import limit_checks
from babelgap.evaluation.gate.margins import margin_checks
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.files.locations import user_path
from babelgap.inputs.baselines import baseline_name, earlier_model
from babelgap.results import Gate, GateCheck, RunReport
from babelgap.store.stored_run import StoredRun
from babelgap.sweep.many_models import Directions, ModelEntry
from babelgap.sweep.plan import System

_NOT_ASKED = (
    "The server was not asked: these translations are from the last verdict in this folder, and its build may have "
    "changed since. Name the build as the model's `revision`, or use another --out."
)


def baselines_of(
    gate: GateSettings | None, base: Path, models: Sequence[str], directions: Directions
) -> tuple[dict[str, str], list[ModelEntry]]:
    """Name each model's baseline, and give the recorded models that have to be added for that."""
    if gate:
        gate.check()
    if not gate or not gate.baseline:
        return {}, []
    if gate.baseline in models:
        return {name: gate.baseline for name in models if name != gate.baseline}, []
    path = (base / user_path(gate.baseline)).absolute()
    if not path.is_dir():
        return dict.fromkeys(models, "baseline"), [{"name": "baseline", "engine": "recorded", "files": str(path)}]
    files_by_model: dict[str, dict[str, str]] = {}
    for cell, summary in StoredRun(path).scored():
        if (summary["corpus"], cell.pair) in directions:
            direction = f"{summary['corpus']}/{cell.pair}"
            files_by_model.setdefault(summary["model"], {})[direction] = str(cell.path / "translations.parquet")
    earlier = {name: earlier_model(path, files_by_model, [name]) for name in models}
    recorded: list[ModelEntry] = [
        {"name": baseline_name(model), "engine": "recorded", "files": files_by_model[model]}
        for model in dict.fromkeys(earlier.values())
    ]
    return {name: baseline_name(model) for name, model in earlier.items()}, recorded


def gate_of_run(
    gate: GateSettings, baselines: Mapping[str, str], systems: Mapping[str, System], run: StoredRun, report: RunReport
) -> Gate:
    """Hold every cell to the gate, but for those of the baselines."""
    is_second_verdict = run.was_gated
    summaries = {(cell["model"], cell["corpus"], cell["pair"]): cell for cell in report["cells"]}
    checks: list[GateCheck] = []
    for cell in run.cells.values():
        model = cell.planned.model
        corpus = cell.planned.corpus
        pair = cell.planned.pair
        if model in baselines.values():
            continue
        scope = f"{corpus} {pair}"
        summary = summaries.get((model, corpus, pair))
        if summary is None:
            checks.append(Candidate(model, scope, cell.pair, (), (), {}).check("complete", "review", _unscored(model)))
            continue
        candidate = stored_candidate(run, cell, summary, scope)
        if is_second_verdict and systems[model].may_change_unseen and summary["reused"] == summary["segments"]:
            checks.append(candidate.check("build", "review", _NOT_ASKED))
        checks += limit_checks(candidate, gate)
        if not gate.margin:
            continue
        baseline_summary = summaries.get((baselines[model], corpus, pair))
        if baseline_summary is None:
            checks.append(candidate.check("complete", "review", _unscored(baselines[model])))
            continue
        baseline_cell = run.cells[baseline_summary["folder"]]
        baseline = stored_candidate(run, baseline_cell, baseline_summary, scope)
        metrics = [name for name in summary["scores"] if name in baseline_summary["scores"]]
        paired = paired_cells([(run, cell), (run, baseline_cell)], metrics)
        checks += margin_checks(candidate, baseline, paired, gate)
    return decided(checks, complete=not report["failures"])


def _unscored(model: str) -> str:
    return f"{model} has no scores here."
