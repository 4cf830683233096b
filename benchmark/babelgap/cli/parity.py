"""The commands of the parity harness."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import babelgap
from babelgap.api.parity import forget_parity_reports
from babelgap.cli.options import AsJson, Encoding, RunArgument, Seed, given_options
from babelgap.cli.screen import progress_display, say, show, show_json, show_tables
from babelgap.parity_results import ParityReport
from babelgap.verdicts import exit_code

_MOST_SLICES = 20

Suite = Annotated[str, Argument(metavar="SUITE", help="A YAML file, a file of items, or the bundled `example`.")]
Reference = Annotated[str | None, Option(help="The locale that the others are held against.")]
PolicyFile = Annotated[Path | None, Option(metavar="FILE", help="A policy in YAML.")]
Baseline = Annotated[Path | None, Option(help="An earlier run or its scores, to hold each locale against.")]
Redact = Annotated[bool, Option("--redact", help="Keep no prompt or reply in any file that is written.")]
Rule = Annotated[
    str | None,
    Option(metavar="interval|cases", help="Gate on the gap's interval, or on any case that fails here only."),
]
Checks = Annotated[list[str] | None, Option("--check", metavar="FILE.py:FUNCTION", help="A check of your own.")]


def init(folder: Annotated[Path, Argument(metavar="DIR")] = Path("parity")) -> None:
    """Start a suite of your own."""
    show("Wrote " + " and ".join(map(str, babelgap.init_parity(folder))) + ". Edit them, then run:")
    show(f"  babelgap parity validate {folder}\n  babelgap parity run {folder} --out runs/parity")
    show("That asks a tiny local model. To ask your assistant, add --gateway URL, or --model NAME --base-url URL.")


def validate(
    suite: Suite,
    reference: Reference = None,
    rule: Rule = None,
    checks: Checks = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Find a suite's faults before any model call, and show its coverage."""
    found = babelgap.validate_parity(suite, reference=reference, checks=checks or (), encoding=encoding, rule=rule)
    for warning in found["warnings"]:
        say(f"Warning: {warning}")
    if as_json:
        return show_json(found)
    from babelgap.report.parity.tables import coverage_table

    show_tables([coverage_table(found["coverage"])])
    return show(f"The suite is valid: {found['items']} items, with controls in {found['reference']}.")


def run(
    context: typer.Context,
    suite: Suite,
    out: Annotated[Path, Option(metavar="DIR", help="The run folder. A local model or a --revision resumes in it.")],
    model: Annotated[str | None, Option(help="A local model, or one at --base-url, in place of the suite's.")] = None,
    base_url: Annotated[str | None, Option(help="An OpenAI-compatible server.")] = None,
    gateway: Annotated[str | None, Option(metavar="URL", help="A gateway that answers POST /generate.")] = None,
    api_key_env: Annotated[str | None, Option(help="The variable that holds the server's key.")] = None,
    recorded: Annotated[Path | None, Option(metavar="FILE", help="Replies that you already have.")] = None,
    revision: Annotated[
        str | None, Option(help="The server's build, such as a commit. Its replies are reused.")
    ] = None,
    max_tokens: Annotated[int | None, Option(help="The longest reply.")] = None,
    reference: Reference = None,
    policy: PolicyFile = None,
    rule: Rule = None,
    repeats: Annotated[int | None, Option(help="How often each case is asked.")] = None,
    baseline: Baseline = None,
    checks: Checks = None,
    redact: Redact = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Ask every case in every locale, check the answers, and gate on the gaps."""
    if sum(map(bool, (base_url, gateway, recorded))) > 1:
        forget_parity_reports(out)
        raise babelgap.InputError("Give only one of --base-url, --gateway and --recorded.")
    options = given_options(context, "gateway", "recorded")
    entry: dict[str, Any] = {
        n: options.pop(n) for n in ("model", "base_url", "api_key_env", "revision", "max_tokens") if n in options
    }
    entry |= {"engine": "gateway", "base_url": gateway} if gateway else {}
    entry |= {"engine": "recorded", "files": str(recorded), "encoding": encoding} if recorded else {}
    with progress_display() as progress:
        found = babelgap.run_parity(**options, model=entry, progress=progress)
    _finish(found, as_json, out)


def report(
    context: typer.Context,
    scores: Annotated[Path, Argument(metavar="SCORES", help="A file of scores, or a run folder.")],
    policy: PolicyFile = None,
    reference: Reference = None,
    rule: Rule = None,
    max_gap: Annotated[float | None, Option(help="The limit, where a dimension has none. Default: 0.08.")] = None,
    floor: Annotated[float | None, Option(help="The lowest score that a locale may have.")] = None,
    seed: Seed = None,
    baseline: Baseline = None,
    reviews: Annotated[Path | None, Option(metavar="FILE", help="Reviewers' decisions.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the scorecard, Markdown, JUnit and JSON.")] = None,
    redact: Redact = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Gate on scores that are already there."""
    _finish(babelgap.parity_report(**given_options(context)), as_json, out)


def sheet(
    folder: RunArgument,
    out: Annotated[Path, Option(metavar="SHEET", help="The .csv or .xlsx file to write.")],
    ratings: Annotated[bool, Option("--ratings", help="Answers to rate, to check the judge against people.")] = False,
) -> None:
    """Write the replies that need a review as a sheet to fill in."""
    show(f"Wrote {babelgap.write_parity_sheet(folder, out=out, ratings=ratings)}. Fill it in, then run:")
    show(f"  babelgap parity import {folder} {out}")


def import_sheet(
    folder: RunArgument,
    file: Annotated[Path, Argument(metavar="SHEET", help="Reviewers' decisions, or people's ratings.")],
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Keep a filled sheet in the run folder, and decide again."""
    _finish(babelgap.import_parity_sheet(folder, sheet=file, encoding=encoding), as_json, folder)


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="An answer a line.")],
    locale: Annotated[str, Option(help="The locale that the answers should be in.")],
    register: Annotated[
        str | None, Option(metavar="formal|informal", help="The register that they should have.")
    ] = None,
    classifier: Annotated[bool, Option(help="Read refusals with a small model, and not by phrases alone.")] = True,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Check the language, script and register of each line, and whether it declines."""
    from babelgap.files.lines import read_lines, reading_as
    from babelgap.report.tables import Table

    with reading_as(encoding):
        answers = read_lines(file)
    if not answers:
        raise babelgap.InputError(f"{file} holds no text. Give a file with an answer a line.")
    found = babelgap.check_parity(answers=answers, locale=locale, register=register, classifier=classifier)
    if as_json:
        return show_json(found)
    rows = []
    for name in ("language", "script", *(["register"] if register else [])):
        results = [dict(line)[name] for line in found["lines"]]
        wrong = [str(number) for number, result in enumerate(results, 1) if result is False]
        lines = ", ".join(wrong[:20]) + ", …" * bool(wrong[20:])
        rows.append([name, *(str(results.count(result)) for result in (True, False, None)), lines])
    declining = [str(number) for number, line in enumerate(found["lines"], 1) if line["refusal"]]
    notes = [f"Lines that decline: {', '.join(declining)}."] * bool(declining)
    return show_tables(
        [Table(f"{file} as {locale}", ["Check", "Right", "Wrong", "Cannot tell", "Wrong lines"], rows, notes)]
    )


def _finish(found: ParityReport, as_json: bool, out: Path | None) -> None:
    from babelgap.report.parity.sentences import facts, findings, headline
    from babelgap.report.parity.tables import parity_tables

    (say if as_json else show)("\n".join([headline(found), *findings(found, _MOST_SLICES), ""]))
    measured = found["complete"] or any(each["failed"] < each["requests"] for each in found["usage"])
    show_json(found) if as_json else show_tables(parity_tables(found, _MOST_SLICES) if measured else [])
    (say if as_json else show)("\n".join([*facts(found), headline(found)]))
    if out:
        say(f"Scorecard: {out / 'scorecard.html'}")
    if not found["complete"]:
        kept = (
            "The replies so far are saved." if found["resumes"] else "With no --revision, it will ask everything again."
        )
        say(f"The run is incomplete. Once the cause above is mended, run it again. {kept}")
    raise typer.Exit(exit_code(found["decision"], found["complete"]))
