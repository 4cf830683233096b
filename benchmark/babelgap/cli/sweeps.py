"""The commands that run a sweep and read its folder."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import AsJson, Limits, Margin, RunArgument, Scorers, with_gate
from babelgap.cli.screen import end_with_gate, progress_display, say, show, show_json, show_tables
from babelgap.results import StatusReport
from babelgap.verdicts import INCOMPLETE

Config = Annotated[
    str, Argument(metavar="CONFIG", help="A YAML file, or quickstart, paper, paper-domains, single-gpu, gender.")
]


def run(
    config: Config,
    out: Annotated[Path, Option(metavar="DIR", help="The run folder. The same command resumes in it.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Check everything and print the plan.")] = False,
    shard: Annotated[str | None, Option(metavar="I/N", help="Translate one share, for a job array.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Run the models on this Ray cluster.")] = None,
    scorers: Scorers = None,
    baseline: Annotated[
        str | None, Option(help="A model's name, a file or an earlier run folder.", rich_help_panel="Gate")
    ] = None,
    margin: Margin = None,
    limits: Limits = None,
    as_json: AsJson = False,
) -> None:
    """Translate, score, detect bias and rank, as a config says."""
    gate = with_gate(
        {name: value for name, value in {"baseline": baseline, "margin": margin, "limits": limits}.items() if value}
    )
    with progress_display() as progress:
        common: dict[str, Any] = {"out": out, "shard": shard, "scorers": scorers or (), "progress": progress}
        planned = babelgap.plan(config, **common) if dry_run else None
        report = None if planned else babelgap.run(config, ray=ray, **common, **gate)
    if report is None:
        assert planned
        return _show_status("Plan", planned, as_json)
    if as_json:
        show_json(report)
    elif not shard:
        from babelgap.report.agreement_tables import run_extras
        from babelgap.report.board.gender_tables import gender_tables
        from babelgap.report.tables import board_tables

        show_tables(board_tables(report) + run_extras(report) + gender_tables(report["cells"]))
    causes: dict[tuple[str, str], list[str]] = {}
    for failure in report["failures"]:
        causes.setdefault((failure["model"], failure["cause"]), []).append(f"{failure['corpus']} {failure['pair']}")
    for (model, cause), directions in causes.items():
        say(f"Failed: {model} on {', '.join(directions)}: {cause}")
    say(
        f"Shard {shard} has ended. Once all have, run without --shard."
        if shard
        else f"Leaderboard: {out / 'site' / 'index.html'}"
    )
    if causes:
        say("The rest is saved. Run the same command to finish.")
    end_with_gate(report.get("gate"), as_json)
    if causes:
        raise typer.Exit(INCOMPLETE)
    return None


def download(
    config: Config,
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
    if as_json:
        return show_json(report)
    from babelgap.report.tables import Table

    cells = report["cells"]
    rows = [
        [cell["model"], cell["corpus"], cell["pair"], f"{cell['translated']} of {cell['segments']}", cell["state"]]
        for cell in cells
    ]
    notes = [f"{cell['model']}, {cell['corpus']} {cell['pair']}: {cell['cause']}" for cell in cells if cell["cause"]]
    notes += dict.fromkeys(
        f"{cell['corpus']} {cell['pair']} leaves out: " + ", ".join(f"{n} {why}" for why, n in cell["skipped"].items())
        for cell in cells
        if cell["skipped"]
    )
    states = ", ".join(f"{count} {state}" for state, count in Counter(cell["state"] for cell in cells).items())
    notes.append(f"Cells: {states}. Segments to translate: {sum(c['segments'] - c['translated'] for c in cells):,}.")
    notes += [
        f"{cost['name']}: {cost['characters']:,} characters in {cost['requests']:,} segments."
        if "characters" in cost
        else f"{cost['name']}: up to {cost['requests']:,} requests, and more for unreadable replies. They hold about "
        f"{cost['input_tokens']:,} tokens, and the replies at most {cost['most_output_tokens']:,}."
        for cost in report.get("costs", ())
    ]
    return show_tables([Table(title, ["Model", "Corpus", "Pair", "Translated", "State"], rows, notes)])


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
        return show_json({"cells": cells})
    from babelgap.report.tables import slices_table

    return show_tables([slices_table(f"{c['model']}, {c['corpus']} {c['pair']}", c) for c in cells])


def leaderboard(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the site and its tables go.")],
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
    segments: Annotated[bool, Option(help="Include the texts. Leave them out if you may not publish them.")] = True,
) -> None:
    """Make a site that opens from disk, with Markdown, CSV, JSON and LaTeX tables."""
    options = {"title": title} if title else {}
    show(f"Leaderboard: {babelgap.leaderboard(runs, out=out, segments=segments, **options)}")
