"""The commands of the parity harness."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import babelgap
from babelgap.api.parity import forget_parity_reports
from babelgap.cli.options import AsJson, Encoding, RunArgument, Seed, given_options
from babelgap.cli.screen import progress_display, say, show, show_json, show_tables
from babelgap.parity_results import LineCheck, ParityReport
from babelgap.verdicts import exit_code

if TYPE_CHECKING:
    from babelgap.report.tables import Table

# How much is shown in a terminal. The JSON has everything.
_MOST_SLICES = 20
_MOST_LINE_NUMBERS = 20
# The options of `run` that go into the model's entry under their own names.
_MODEL_OPTIONS = ("model", "base_url", "api_key_env", "revision", "max_tokens")

SuiteArgument = Annotated[
    str, Argument(metavar="SUITE", help="A YAML file, a file of items, or the bundled `example`.")
]
ReferenceOption = Annotated[str | None, Option(help="The locale that the others are held against.")]
PolicyOption = Annotated[Path | None, Option(metavar="FILE", help="A policy in YAML.")]
BaselineOption = Annotated[Path | None, Option(help="An earlier run or its scores, to hold each locale against.")]
RedactOption = Annotated[bool, Option("--redact", help="Keep no prompt or reply in any file that is written.")]
RuleOption = Annotated[
    str | None,
    Option(metavar="interval|cases", help="Gate on the gap's interval, or on any case that fails here only."),
]
OwnChecksOption = Annotated[
    list[str] | None, Option("--check", metavar="FILE.py:FUNCTION", help="A check of your own.")
]


def init(folder: Annotated[Path, Argument(metavar="DIR")] = Path("parity")) -> None:
    """Start a suite of your own."""
    written = babelgap.init_parity(folder)
    show(f"Wrote {' and '.join(map(str, written))}. Edit them, then run:")
    show(f"  babelgap parity validate {folder}\n  babelgap parity run {folder} --out runs/parity")
    show("That asks a tiny local model. To ask your assistant, add --gateway URL, or --model NAME --base-url URL.")


def validate(
    suite: SuiteArgument,
    reference: ReferenceOption = None,
    rule: RuleOption = None,
    checks: OwnChecksOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Find a suite's faults before any model call, and show its coverage."""
    summary = babelgap.validate_parity(suite, reference=reference, checks=checks or (), encoding=encoding, rule=rule)
    for warning in summary["warnings"]:
        say(f"Warning: {warning}")
    if as_json:
        show_json(summary)
        return
    from babelgap.report.parity.tables import coverage_table

    show_tables([coverage_table(summary["coverage"])])
    show(f"The suite is valid: {summary['items']} items, with controls in {summary['reference']}.")


def run(
    context: typer.Context,
    suite: SuiteArgument,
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
    reference: ReferenceOption = None,
    policy: PolicyOption = None,
    rule: RuleOption = None,
    repeats: Annotated[int | None, Option(help="How often each case is asked.")] = None,
    baseline: BaselineOption = None,
    checks: OwnChecksOption = None,
    redact: RedactOption = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Ask every case in every locale, check the answers, and gate on the gaps."""
    sources_of_replies = [source for source in (base_url, gateway, recorded) if source]
    if len(sources_of_replies) > 1:
        forget_parity_reports(out)  # a run that is refused must not leave an earlier run's pass behind
        raise babelgap.InputError("Give only one of --base-url, --gateway and --recorded.")
    options = given_options(context, "gateway", "recorded")
    model_entry: dict[str, Any] = {}
    for name in _MODEL_OPTIONS:
        if name in options:
            model_entry[name] = options.pop(name)
    if gateway:
        model_entry |= {"engine": "gateway", "base_url": gateway}
    if recorded:
        model_entry |= {"engine": "recorded", "files": str(recorded), "encoding": encoding}
    with progress_display() as progress:
        parity_report = babelgap.run_parity(**options, model=model_entry, progress=progress)
    _show_and_exit(parity_report, as_json, out)


def report(
    context: typer.Context,
    scores: Annotated[Path, Argument(metavar="SCORES", help="A file of scores, or a run folder.")],
    policy: PolicyOption = None,
    reference: ReferenceOption = None,
    rule: RuleOption = None,
    max_gap: Annotated[float | None, Option(help="The limit, where a dimension has none. Default: 0.08.")] = None,
    floor: Annotated[float | None, Option(help="The lowest score that a locale may have.")] = None,
    seed: Seed = None,
    baseline: BaselineOption = None,
    reviews: Annotated[Path | None, Option(metavar="FILE", help="Reviewers' decisions.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the scorecard, Markdown, JUnit and JSON.")] = None,
    redact: RedactOption = False,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Gate on scores that are already there."""
    parity_report = babelgap.parity_report(**given_options(context))
    _show_and_exit(parity_report, as_json, out)


def sheet(
    folder: RunArgument,
    out: Annotated[Path, Option(metavar="SHEET", help="The .csv or .xlsx file to write.")],
    ratings: Annotated[bool, Option("--ratings", help="Answers to rate, to check the judge against people.")] = False,
) -> None:
    """Write the replies that need a review as a sheet to fill in."""
    written = babelgap.write_parity_sheet(folder, out=out, ratings=ratings)
    show(f"Wrote {written}. Fill it in, then run:")
    show(f"  babelgap parity import {folder} {out}")


def import_sheet(
    folder: RunArgument,
    file: Annotated[Path, Argument(metavar="SHEET", help="Reviewers' decisions, or people's ratings.")],
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Keep a filled sheet in the run folder, and decide again."""
    parity_report = babelgap.import_parity_sheet(folder, sheet=file, encoding=encoding)
    _show_and_exit(parity_report, as_json, folder)


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="An answer a line.")],
    locale: Annotated[str, Option(help="The locale that the answers should be in.")],
    register: Annotated[
        str | None, Option(metavar="formal|informal", help="The register that they should have.")
    ] = None,
    classifier: Annotated[
        bool | None,
        Option(help="Read refusals with a model, and not by phrases alone. On, unless --register is given."),
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Check the language, script and register of each line, and whether it declines."""
    from babelgap.files.lines import read_lines, reading_as

    with reading_as(encoding):
        answers = read_lines(file)
    if not answers:
        raise babelgap.InputError(f"{file} holds no text. Give a file with an answer a line.")
    checked = babelgap.check_parity(answers=answers, locale=locale, register=register, classifier=classifier)
    if as_json:
        show_json(checked)
    else:
        show_tables([_line_checks_table(f"{file} as {locale}", checked["lines"], with_register=bool(register))])


def _line_checks_table(title: str, lines: list[LineCheck], with_register: bool) -> "Table":
    """Make a table with a row for each check of a file's lines, and a note that names the lines that decline."""
    from babelgap.report.tables import Table

    rows = [
        _line_check_row("language", [line["language"] for line in lines]),
        _line_check_row("script", [line["script"] for line in lines]),
    ]
    if with_register:
        rows.append(_line_check_row("register", [line["register"] for line in lines]))
    declining = [str(number) for number, line in enumerate(lines, 1) if line["refusal"]]
    notes = [f"Lines that decline: {', '.join(declining)}."] if declining else []
    return Table(title, ["Check", "Right", "Wrong", "Cannot tell", "Wrong lines"], rows, notes)


def _line_check_row(check_name: str, results: list[bool | None]) -> list[str]:
    """Give a check's row: how many lines are right, wrong and undecided, and the numbers of the first wrong ones."""
    wrong_numbers = [str(number) for number, result in enumerate(results, 1) if result is False]
    wrong_lines = ", ".join(wrong_numbers[:_MOST_LINE_NUMBERS])
    if len(wrong_numbers) > _MOST_LINE_NUMBERS:
        wrong_lines += ", …"
    return [check_name, str(results.count(True)), str(results.count(False)), str(results.count(None)), wrong_lines]


def _show_and_exit(parity_report: ParityReport, as_json: bool, out: Path | None) -> None:
    """Print a report as tables or as JSON, say where its scorecard is, and exit with the code of its decision."""
    from babelgap.report.parity.sentences import facts, findings, headline
    from babelgap.report.parity.tables import terminal_tables

    # Standard output has to be JSON alone, so beside it the sentences go to standard error.
    print_sentences = say if as_json else show
    print_sentences("\n".join([headline(parity_report), *findings(parity_report, _MOST_SLICES), ""]))
    got_any_reply = any(usage["failed"] < usage["requests"] for usage in parity_report["usage"])
    if as_json:
        show_json(parity_report)
    elif parity_report["complete"] or got_any_reply:
        show_tables(terminal_tables(parity_report, _MOST_SLICES))
    print_sentences("\n".join([*facts(parity_report), headline(parity_report)]))
    if out:
        say(f"Scorecard: {out / 'scorecard.html'}")
    if not parity_report["complete"]:
        next_run = "With no --revision, it will ask everything again."
        if parity_report["resumes"]:
            next_run = "The replies so far are saved."
        say(f"The run is incomplete. Once the cause above is mended, run it again. {next_run}")
    raise typer.Exit(exit_code(parity_report["decision"], parity_report["complete"]))
