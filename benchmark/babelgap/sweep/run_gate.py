"""A sweep's gate. A baseline from a file or an earlier run joins the sweep, so that one scorer reads both."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.evaluation.gate import GateSettings, decided, limit_checks, margin_checks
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
    scored = {(cell["model"], cell["corpus"], cell["pair"]): cell for cell in report["cells"]}

    def checks() -> Iterator[GateCheck]:
        for cell in (cell for cell in run.cells.values() if cell.planned.model not in baselines.values()):
            model, place = cell.planned.model, (cell.planned.corpus, cell.planned.pair)
            scope, own, wanted = (
                " ".join(place),
                scored.get((model, *place)),
                scored.get((baselines.get(model, ""), *place)),
            )
            if own:
                yield from limit_checks(model, scope, own, gate.limits)
            if own and wanted and gate.margin:
                other = run.cells[wanted["folder"]]
                contest = contest_of([(run, cell), (run, other)], [n for n in own["scores"] if n in wanted["scores"]])
                lacking = len(run.places(other)) - len(contest.segments)
                yield from margin_checks(contest, model, wanted["model"], scope, gate.margin, lacking)
            elif not own or gate.margin:
                reason = f"{baselines[model] if own else model} has no scores here."
                yield GateCheck(system=model, scope=scope, metric="complete", decision="unscored", reason=reason)

    return decided(checks())
