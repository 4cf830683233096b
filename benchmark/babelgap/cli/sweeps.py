"""The commands that run a sweep and read its folder."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import AsJson, LimitsOption, Margin, RunArgument, ScorersOption, with_gate
from babelgap.cli.screen import end_with_gate, progress_display, say, show, show_json, show_report, show_tables
from babelgap.results import FailedCell, RunReport, StatusReport
from babelgap.verdicts import INCOMPLETE

ConfigArgument = Annotated[
    str,
    Argument(metavar="CONFIG", help="A YAML file, or quickstart, paper, paper-domains, single-gpu, gender, fairness."),
]


def run(
    config: ConfigArgument,
    out: Annotated[Path, Option(metavar="DIR", help="The run folder. The same command resumes in it.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Check everything and print the plan.")] = False,
    shard: Annotated[str | None, Option(metavar="I/N", help="Translate one share, for a job array.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Run the models on this Ray cluster.")] = None,
    scorers: ScorersOption = None,
    baseline: Annotated[
        str | None, Option(help="A model's name, a file or an earlier run folder.", rich_help_panel="Gate")
    ] = None,
    margin: Margin = None,
    limits: LimitsOption = None,
    as_json: AsJson = False,
) -> None:
    """Translate, score, detect bias and rank, as a config says."""
    gate_options = {"baseline": baseline, "margin": margin, "limits": limits}
    gate = with_gate({name: value for name, value in gate_options.items() if value})
    if dry_run:
        with progress_display() as progress:
            planned = babelgap.plan(config, out=out, shard=shard, scorers=scorers or (), progress=progress)
        _show_status("Plan", planned, as_json)
        return
    with progress_display() as progress:
        report = babelgap.run(config, out=out, shard=shard, ray=ray, scorers=scorers or (), progress=progress, **gate)
    if as_json:
        show_json(report)
    elif not shard:
        _show_boards(report)
    _say_failures(report["failures"])
    if shard:
        say(f"Shard {shard} has ended. Once all have, run without --shard.")
    else:
        say(f"Leaderboard: {out / 'site' / 'index.html'}")
    if report["failures"]:
        say("The rest is saved. Run the same command to finish.")
    end_with_gate(report.get("gate"), as_json)
    if report["failures"]:
        raise typer.Exit(INCOMPLETE)


def _show_boards(report: RunReport) -> None:
    """Print each board, then the combined ranks and the agreement with people, then the test sets."""
    from babelgap.report.agreement_tables import run_extras
    from babelgap.report.board.fairness_tables import known_answer_tables
    from babelgap.report.score_tables import board_tables

    show_tables(board_tables(report) + run_extras(report) + known_answer_tables(report["cells"]))


def _say_failures(failures: list[FailedCell]) -> None:
    """Write a line for each model and cause, with all the directions that failed for it."""
    directions_by_cause: dict[tuple[str, str], list[str]] = {}
    for failure in failures:
        direction = f"{failure['corpus']} {failure['pair']}"
        directions_by_cause.setdefault((failure["model"], failure["cause"]), []).append(direction)
    for (model, cause), directions in directions_by_cause.items():
        say(f"Failed: {model} on {', '.join(directions)}: {cause}")


def download(
    config: ConfigArgument,
    out: Annotated[Path | None, Option(metavar="DIR", help="A run folder whose pinned revisions to fetch.")] = None,
) -> None:
    """Fetch every model and corpus that a config needs, for machines with no network."""
    with progress_display() as progress:
        babelgap.plan(config, out=out, download=True, progress=progress)
    show("Everything is in the cache. On a machine with no network, set HF_HUB_OFFLINE=1.")


def status(folder: RunArgument, as_json: AsJson = False) -> None:
    """Show what is done, failed and pending in a run folder."""
    report = babelgap.status(folder)
    _show_status("A sweep is running" if report["running"] else "No sweep is running", report, as_json)


def _show_status(title: str, report: StatusReport, as_json: bool) -> None:
    from babelgap.report.status_table import status_table

    show_report(report, as_json, lambda status: [status_table(title, status)])


def export(
    folder: RunArgument,
    out: Annotated[Path, Option(metavar="DIR", help="Where the text files go.")],
    raw: Annotated[bool, Option("--raw", help="The replies as they came, not cleaned.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace files that hold other text.")] = False,
) -> None:
    """Write a run's translations as line-aligned text."""
    show(f"Wrote {len(babelgap.export(folder, out=out, raw=raw, overwrite=overwrite))} files in {out}")


def slices(
    folder: RunArgument,
    by: Annotated[list[str] | None, Option(help="A metadata column of the corpus. Default: domain.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a run's scores for each value of a column, without scoring again."""
    cells = babelgap.slice_run(folder, by=by or ["domain"])
    if as_json:
        show_json({"cells": cells})
        return
    from babelgap.report.score_tables import slices_table

    show_tables([slices_table(f"{cell['model']}, {cell['corpus']} {cell['pair']}", cell) for cell in cells])


def leaderboard(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the site and its tables go.")],
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
    segments: Annotated[bool, Option(help="Include the texts. Leave them out if you may not publish them.")] = True,
    columns: Annotated[
        str | None, Option(help="The columns of each direction's LaTeX table, as in bleu,ter,cost.")
    ] = None,
) -> None:
    """Make a site that opens from disk, with Markdown, CSV, JSON and LaTeX tables."""
    options = {"title": title} if title else {}
    show(f"Leaderboard: {babelgap.leaderboard(runs, out=out, segments=segments, columns=columns or (), **options)}")
