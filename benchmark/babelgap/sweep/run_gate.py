"""A sweep's gate. A baseline from a file or an earlier run joins the sweep, so that one scorer reads both."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.evaluation.gate.candidates import Candidate, stored_candidate
from babelgap.evaluation.gate.decision import decided
from babelgap.evaluation.gate.limits import limit_checks
from babelgap.evaluation.gate.margins import margin_checks
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.evaluation.stored_run import StoredRun, contest_of
from babelgap.files.locations import user_path
from babelgap.results import Gate, GateCheck, RunReport
from babelgap.sweep.many_models import Directions, Entry


def baselines_of(
    gate: GateSettings | None, base: Path, models: Sequence[str], directions: Directions
) -> tuple[dict[str, str], list[Entry]]:
    """Each model's baseline, and the recorded models that have to be added for that."""
    if gate:
        gate.check()
    if not gate or not gate.baseline:
        return {}, []
    if gate.baseline in models:
        return {name: gate.baseline for name in models if name != gate.baseline}, []
    path = (base / user_path(gate.baseline)).absolute()
    if not path.is_dir():
        return dict.fromkeys(models, "baseline"), [{"name": "baseline", "engine": "recorded", "files": str(path)}]
    files: dict[str, dict[str, str]] = {}
    for cell, summary in StoredRun(path).scored():
        if (summary["corpus"], cell.pair) in directions:
            files.setdefault(summary["model"], {})[f"{summary['corpus']}/{cell.pair}"] = str(
                cell.path / "translations.parquet"
            )
    earlier = {name: name if name in files or len(files) != 1 else next(iter(files)) for name in models}
    for name in (name for name in models if earlier[name] not in files):
        raise InputError(f"{path} has no {name} on these corpora and pairs. It has: {', '.join(files) or 'no model'}.")
    added = [
        {"name": f"baseline-{name}", "engine": "recorded", "files": files[name]}
        for name in dict.fromkeys(earlier.values())
    ]
    return {name: f"baseline-{old}" for name, old in earlier.items()}, list(added)


def gate_of_run(gate: GateSettings, baselines: Mapping[str, str], run: StoredRun, report: RunReport) -> Gate:
    """Every cell of every model that is no baseline is held to the gate."""
    summaries = {(cell["model"], cell["corpus"], cell["pair"]): cell for cell in report["cells"]}
    checks: list[GateCheck] = []
    for cell in run.cells.values():
        model, corpus, pair = cell.planned.model, cell.planned.corpus, cell.planned.pair
        if model in baselines.values():
            continue
        scope = f"{corpus} {pair}"
        summary = summaries.get((model, corpus, pair))
        if summary is None:
            checks.append(Candidate(model, scope, cell.pair, (), (), {}).check("complete", "review", _unscored(model)))
            continue
        candidate = stored_candidate(run, cell, summary, scope)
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
        contest = contest_of([(run, cell), (run, baseline_cell)], metrics)
        checks += margin_checks(candidate, baseline, contest, gate)
    return decided(checks, complete=not report["failures"])


def _unscored(model: str) -> str:
    return f"{model} has no scores here."
