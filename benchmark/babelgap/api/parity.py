"""Whether a prompt works as well in every locale, and whether to ship."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from babelgap.api import FilePath
from babelgap.errors import InputError, WorkError
from babelgap.parity_results import Answer, CheckReport, LineCheck, ParityReport, SuiteReport
from babelgap.records import Progress, no_progress

if TYPE_CHECKING:
    from babelgap.parity.gate.evidence import GateEvidence
    from babelgap.parity.gate.policy import Policy

Checks = Sequence[str] | Mapping[str, Callable[[Answer], Any]]

_MOST_WARNINGS = 10
log = logging.getLogger(__name__)


def init_parity(folder: FilePath) -> list[Path]:
    """Write a small suite to start from."""
    from babelgap.files.locations import CONFIGS
    from babelgap.files.writing import write_for_user

    sources = {Path(folder) / path.name: path for path in sorted((CONFIGS / "parity" / "starter").iterdir())}
    for path in sources:
        if path.exists():
            raise InputError(f"{path} exists, and would be overwritten. Choose another folder.")
    for path, source in sources.items():
        write_for_user(path, source.read_bytes())
    return list(sources)


def validate_parity(
    suite: FilePath,
    *,
    reference: str | None = None,
    checks: Checks = (),
    encoding: str | None = None,
    rule: str | None = None,
) -> SuiteReport:
    """Check a suite without calling a model. The InputError names every fault."""
    from babelgap.engines.entries import split_entry
    from babelgap.parity.parity_run import check_dimensions
    from babelgap.parity.suite.reader import read_suite
    from babelgap.parity.suite.settings import ModelDetails

    read = read_suite(str(suite), reference, None, encoding, rule)
    check_dimensions(read, list(_own_checks(checks)))
    judge = read.settings.rubric.judge if read.settings.rubric else None
    for entry, at in ((read.settings.model, ["model"]), (judge, ["rubric", "judge"])):
        if entry:
            split_entry(entry, ModelDetails, {}, read.path, at)
    return SuiteReport(
        items=len(read.cases), reference=read.reference, coverage=read.coverage(), warnings=list(read.warnings())
    )


def forget_parity_reports(out: FilePath) -> None:
    """Delete an earlier gate's reports in a folder, so that a command that stops leaves no green one."""
    from babelgap.store.run_folder import RunFolder

    RunFolder(Path(out), "parity").remove_reports()


def run_parity(
    suite: FilePath,
    *,
    out: FilePath,
    model: str | Mapping[str, Any] | None = None,
    reference: str | None = None,
    policy: FilePath | None = None,
    rule: str | None = None,
    repeats: int | None = None,
    baseline: FilePath | None = None,
    checks: Checks = (),
    redact: bool = False,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> ParityReport:
    """Run or resume a suite, and write its reports in `out`. `model` is an entry like the suite's own."""
    from babelgap.files.settings import validate
    from babelgap.parity.gate.evidence import read_evidence
    from babelgap.parity.parity_run import ParityRun
    from babelgap.parity.suite.reader import read_suite
    from babelgap.parity.suite.settings import SuiteSettings
    from babelgap.store.run_folder import RunFolder

    forget_parity_reports(out)
    read = read_suite(str(suite), reference, Path(policy) if policy else None, encoding, rule)
    if repeats is not None:
        validate(SuiteSettings, {"items": read.settings.items, "repeats": repeats}, None)
        read = replace(read, settings=read.settings.changed(repeats=repeats))
    for warning in list(read.warnings())[:_MOST_WARNINGS]:
        log.warning("%s", warning)
    if baseline and Path(baseline).resolve() in (Path(out).resolve(), Path(out, "scores.jsonl").resolve()):
        raise InputError(f"{out} is the baseline, and would be overwritten. Choose another --out.")
    before = read_evidence(Path(baseline)) if baseline else None
    own_checks = _own_checks(checks)
    folder = RunFolder(Path(out), "parity")
    try:
        with folder.in_use(shared=False):
            entry = {"model": model} if isinstance(model, str) else model or {}
            run = ParityRun(read, folder, entry, own_checks)
            reused = run.run(before, redact, progress)
            report = parity_report(out, out=out)
            if redact:
                run.forget_replies(report)
    except OSError as error:
        raise WorkError(f"Cannot save in {out}: {error}. What was saved is kept; mend that, and run again.") from error
    assert report["run"]
    report["run"]["reused"] = reused
    return report


def parity_report(
    scores: FilePath,
    *,
    policy: FilePath | None = None,
    reference: str | None = None,
    rule: str | None = None,
    max_gap: float | None = None,
    floor: float | None = None,
    seed: int | None = None,
    baseline: FilePath | None = None,
    reviews: FilePath | None = None,
    out: FilePath | None = None,
    redact: bool = False,
    encoding: str | None = None,
) -> ParityReport:
    """Decide the gate on a file of scores or on a run folder. With `out`, write the scorecard and its kin too."""
    from babelgap.files.lines import reading_as
    from babelgap.parity.gate.decision import decide
    from babelgap.parity.gate.evidence import read_evidence
    from babelgap.parity.review.people import read_sheet, review_of

    if out:
        forget_parity_reports(out)
    with reading_as(encoding):
        evidence = read_evidence(Path(scores))
        if baseline:
            evidence = replace(evidence, baseline=read_evidence(Path(baseline)))
        sheet = read_sheet(Path(reviews)) if reviews else []
    options = {"reference": reference, "rule": rule, "max_gap": max_gap, "floor": floor, "seed": seed}
    chosen = _policy(evidence, policy, options)
    named = [replace(each, locale=str(chosen.reference)) if each.control_of else each for each in evidence.scores]
    evidence = replace(evidence, scores=named)
    report = decide(evidence, chosen, redact)
    decided = [review_of(place, row, report) for place, row in sheet if "decision" in row]
    if decided:
        report = decide(replace(evidence, reviews=[*evidence.reviews, *decided]), chosen, redact)
    if out:
        from babelgap.report.parity.scorecard import write_scorecard

        try:
            write_scorecard(report, Path(out))
        except OSError as error:
            raise InputError(f"Cannot write in {out}: {error.strerror}. Choose another --out.") from error
    return report


def write_parity_sheet(run: FilePath, *, out: FilePath, ratings: bool = False) -> Path:
    """Write a .csv or .xlsx file of the replies in review, or with `ratings` of the answers that the judge rated."""
    from babelgap.files.spreadsheets import write_sheet
    from babelgap.parity.gate.evidence import read_evidence
    from babelgap.parity.review.sheets import rating_sheet, review_sheet

    if Path(out).exists():
        raise InputError(f"{out} exists, and may hold somebody's work. Choose another --out.")
    sheet = rating_sheet(read_evidence(Path(run))) if ratings else review_sheet(parity_report(run))
    write_sheet(Path(out), *sheet)
    return Path(out)


def import_parity_sheet(run: FilePath, *, sheet: FilePath, encoding: str | None = None) -> ParityReport:
    """Keep a sheet's decisions or ratings in the run folder, beside the machine's, and write its reports again."""
    from babelgap.files.lines import reading_as
    from babelgap.parity.gate.evidence import read_evidence, record_files, write_rows
    from babelgap.parity.review.people import ratings_of, read_sheet, review_of
    from babelgap.store.parity_files import RATINGS, REVIEWS
    from babelgap.store.run_folder import RunFolder

    folder = RunFolder(Path(run), "parity")
    folder.existing_plan()
    with reading_as(encoding):
        rows = read_sheet(Path(sheet))
    with folder.in_use(shared=False):
        evidence = read_evidence(folder.path)
        report = parity_report(run)
        decided = [review_of(place, row, report) for place, row in rows if "decision" in row]
        rated = list(ratings_of([(place, row) for place, row in rows if "rating" in row], evidence.scores))
        for name, kept, new in ((REVIEWS, evidence.reviews, decided), (RATINGS, evidence.ratings, rated)):
            if new:
                write_rows(folder.path / name, [*(row for row in kept if row not in new), *new])
        record_files(folder)
        return parity_report(run, out=run)


def check_parity(
    *, answers: Sequence[str], locale: str, register: str | None = None, classifier: bool | None = None
) -> CheckReport:
    """Check each answer's language, script and register, and whether it declines. None means that it cannot tell.

    With a `register`, no model is loaded unless `classifier` is set, and only phrases can show a refusal.
    """
    from babelgap.parity.checks.language import in_own_language, in_own_script, prose_of
    from babelgap.parity.checks.refusal import stance_of
    from babelgap.parity.checks.register import check_register
    from babelgap.parity.suite.locales import language_of, typed_locale
    from babelgap.text.cleaning.normalising import nfc
    from babelgap.text.cleaning.structured import is_json_document

    language = language_of(typed_locale(locale, "The locale"))
    wanted = register and register.lower()
    if wanted not in (None, "formal", "informal"):
        raise InputError(f"{register} is not a register. Choose formal or informal.")

    uses_model = not wanted if classifier is None else classifier

    def declines(prose: str) -> bool | None:
        only_declines = stance_of(prose, language, uses_model).only_declines if prose else None
        is_unchecked = not only_declines and classifier is None and not uses_model
        return None if is_unchecked else only_declines

    def checked(answer: str) -> LineCheck:
        """Check one answer's prose. An answer that is JSON has none."""
        prose = "" if is_json_document(answer) else prose_of(nfc(answer))
        address = check_register(prose, language, "formal" if wanted == "formal" else "informal")
        return LineCheck(
            language=in_own_language(prose, language),
            script=in_own_script(prose, language),
            register=address.fits if wanted else None,
            refusal=declines(prose),
        )

    return CheckReport(lines=[checked(answer) for answer in ([answers] if isinstance(answers, str) else answers)])


def _own_checks(checks: Checks) -> Mapping[str, Callable[[Answer], Any]]:
    """Give a user's own checks by name, and load those that are given as FILE.py:NAME."""
    from babelgap.files.functions import load_function
    from babelgap.files.tables import column_key

    named = checks if isinstance(checks, Mapping) else dict(map(load_function, checks))
    return {column_key(name): check for name, check in named.items()}


def _policy(evidence: "GateEvidence", file: FilePath | None, options: dict[str, Any]) -> "Policy":
    """Choose the policy: the file's, or else the run's, with the options over it. A run keeps its own reference."""
    from babelgap.files.settings import validate
    from babelgap.parity.gate.policy import Policy, read_policy
    from babelgap.parity.suite.locales import covers, typed_locale

    recorded = evidence.policy
    given = {name: value for name, value in options.items() if value is not None}
    if "reference" in given:
        given["reference"] = typed_locale(given["reference"], "The reference")
    base = read_policy(Path(file)) if file else recorded or Policy()
    policy = validate(Policy, base.model_dump() | given, None)
    if recorded:
        if policy.reference and not covers(policy.reference, str(recorded.reference)):
            raise InputError(f"This run's checks used {recorded.reference} as the control. Run it with --reference.")
        return policy.changed(reference=recorded.reference)
    if policy.reference is None and any(score.control_of for score in evidence.scores):
        return policy.changed(reference="en")
    if policy.reference is None:
        raise InputError("No reference locale is declared. Give --reference, or a --policy that has one.")
    return policy
