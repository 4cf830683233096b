"""A parity run from start to finish: ask, check, judge, and store."""

import gc
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from babelgap.engines.asking import StoredReplies
from babelgap.engines.base import Request
from babelgap.engines.hub import Pins
from babelgap.engines.settings import RecordedSettings, ServerSettings
from babelgap.errors import InputError, suggest
from babelgap.files.fingerprints import fingerprint
from babelgap.files.settings import place_of
from babelgap.files.writing import write_if_changed, write_json
from babelgap.parity.checks import stances
from babelgap.parity.checks.answer_scores import OwnChecks, score_answers
from babelgap.parity.checks.dimensions import CHECKS_VERSION, DIMENSIONS
from babelgap.parity.checks.register import has_register
from babelgap.parity.gate.answer_rows import answer_row
from babelgap.parity.gate.evidence import GateEvidence, record_files, write_rows
from babelgap.parity.gate.scores import CaseScore, scores_text
from babelgap.parity.model import ParityModel, model_of, request_for
from babelgap.parity.recorded import recorded_exchanges
from babelgap.parity.redaction import redacted_answer, redacted_score
from babelgap.parity.rubric import scales as rubric
from babelgap.parity.rubric.judge import RubricJudge, RubricResults
from babelgap.parity.suite import variants
from babelgap.parity.suite.locales import for_locale, language_of
from babelgap.parity.suite.questions import Conversation, Exchange, Question, converse, schedule
from babelgap.parity.suite.reader import Suite
from babelgap.parity_results import ParityReport, RunFacts
from babelgap.records import Progress
from babelgap.store.journal import Journal
from babelgap.store.parity_files import ANSWERS, BASELINE, MEASURED, SCORES
from babelgap.store.run_folder import RunFolder

# The settings of a suite that decide what score a reply gets.
_SCORING_SETTINGS = {"formality", "glossary", "forbidden", "refusals", "length", "checks", "classifier", "regional"}
# An option that names a model or where it runs replaces the suite's whole entry. Any other only changes that entry.
_OPTIONS_THAT_NAME_A_MODEL = ("model", "engine", "base_url")
_MODEL_JOURNAL = "replies"
_JUDGE_JOURNAL = "verdicts"

log = logging.getLogger(__name__)


def check_dimensions(suite: Suite, own: Sequence[str]) -> None:
    """Refuse a check whose name is taken, and a limit on a misspelt dimension, which would bind nothing.

    `own` names the checks that the user has written as functions.
    """
    settings = suite.settings
    dimensions = _built_in_dimensions(suite)
    for name in (*settings.checks, *own):
        if name in dimensions or name.startswith((rubric.PREFIX, variants.PREFIX)):
            raise InputError(f"The name {name} is taken by another check. Give yours another.")
        dimensions.append(name)
    for name in suite.policy.dimensions:
        if name in dimensions:
            continue
        place = "The policy"
        if isinstance(settings.policy, dict):  # it is written out in the suite's own file
            place = place_of(suite.path, ["policy", "dimensions", name])
        raise InputError(f"{place}: {name} is not a dimension of this suite. {suggest(name, dimensions)}")


def _built_in_dimensions(suite: Suite) -> list[str]:
    """Name the dimensions of the built-in checks, of the scales of the suite's rubric, and of its variants."""
    dimensions = list(DIMENSIONS)
    if suite.settings.rubric:
        scales = rubric.load_rubric(suite.settings.rubric, suite.base).scales
        dimensions += [rubric.PREFIX + scale for scale in scales]
    dimensions += [variants.PREFIX + variant for variant in suite.settings.variants]
    return dimensions


@dataclass(frozen=True)
class _AnswersOfRun:
    """Every question of a run with its reply, and what is known of the replies that were stored already."""

    exchanges: list[Exchange]
    policies_of_reused: list[str]  # for each reused reply, the hash of the policy that stood when it came


class ParityRun:
    """One run of a suite on a model, into a run folder.

    It is made while the folder is locked. Whatever can be refused is refused then, before anything is written.
    """

    def __init__(self, suite: Suite, folder: RunFolder, model: Mapping[str, Any], own: OwnChecks) -> None:
        check_dimensions(suite, list(own))
        self._suite = suite
        self._folder = folder
        self._own_checks = own
        manifest = folder.manifest() or {}
        self._earlier_plan = manifest.get("plan", {})
        self._pins = Pins(self._earlier_plan.get("revisions"))
        self._model = self._chosen_model(model)
        self._judge = RubricJudge(suite, suite.settings.rubric, self._pins) if suite.settings.rubric else None
        self._questions = schedule(suite)
        self._round = self._next_round()
        self._recorded: list[Exchange] | None = None
        if isinstance(self._model.engine, RecordedSettings):
            self._recorded = recorded_exchanges(self._model.engine, self._questions)

    def _chosen_model(self, options: Mapping[str, Any]) -> ParityModel:
        """Give the model that the user's options name, or else the suite's with the options laid over its settings."""
        if any(name in options for name in _OPTIONS_THAT_NAME_A_MODEL):
            return model_of(options, None, [], self._pins)
        declared = self._suite.settings.model
        if declared is None:
            raise InputError("No model is named. Set `model` in the suite, or give --model, --gateway or --recorded.")
        entry = {"model": declared} if isinstance(declared, str) else declared
        return model_of({**entry, **options}, self._suite.path, ["model"], self._pins)

    def _next_round(self) -> int:
        """Give the number that goes into each request's id.

        It goes up with each run in a folder unless the build is known, so that no other build's replies are reused.
        """
        last_round = int(self._earlier_plan.get("round", 0))
        if self._model.is_known_build or not self._earlier_plan:
            return last_round
        return last_round + 1

    def run(self, baseline: GateEvidence | None, redact: bool, progress: Progress) -> int:
        """Ask, check and judge every case, and store the results. Give the number of replies that were reused."""
        run_id = self._start(redact)
        if self._recorded is None:
            answers = self._ask(progress)
        else:
            answers = _AnswersOfRun(self._recorded, policies_of_reused=[])
        gc.collect()  # the model leaves memory before a judge loads
        check_scores = score_answers(self._suite, answers.exchanges, self._own_checks, progress)
        judged = RubricResults(scores=[], anchors={}, cause=None)
        if self._judge:
            journal = Journal(self._folder.path, _JUDGE_JOURNAL)
            judged = self._judge.judge(answers.exchanges, check_scores, journal, progress)
        self._write_answers(run_id, answers.exchanges, redact)
        self._write_scores(SCORES, [*check_scores, *judged.scores], redact)
        if baseline:
            self._write_scores(BASELINE, baseline.scores, redact)
        self._write_measured(run_id, answers, judged, baseline, redact)
        record_files(self._folder)
        return len(answers.policies_of_reused)

    def forget_replies(self, report: ParityReport) -> None:
        """Remove the journals of a redacted run. Only a run that can still be resumed keeps them."""
        if report["resumes"] and not report["complete"]:
            log.warning("Until this run is finished, its journals hold the replies that it will resume from.")
            return
        for name in (_MODEL_JOURNAL, _JUDGE_JOURNAL):
            for file in Journal(self._folder.path, name).files():
                file.unlink()

    def _start(self, redact: bool) -> str:
        """Save the run's plan, remove the results of the run before it, and give its id."""
        suite = self._suite
        request_ids = [request_for(suite, self._model, question, self._round).id for question in self._questions]
        requests_digest = fingerprint(sorted(request_ids))
        run_id = self._run_id(requests_digest)
        plan = {
            "id": run_id,
            "requests": requests_digest,
            "round": self._round,
            "known_build": self._model.is_known_build,
            "suite": suite.name,
            "rationale": suite.settings.rationale,
            "locales": suite.locales,
            "system": {} if redact else suite.settings.system,
            "model": self._model.facts,
            "revisions": self._pins.revisions,
            "policy": suite.policy.model_dump(mode="json", exclude_none=True),
            "policy_hash": suite.policy.hash,
            "redact": () if redact else suite.settings.redact,
            "redact_all": redact,
            "seed": suite.settings.seed,
            "order": [question.key.stored for question in self._questions],
        }
        self._folder.save_plan(plan)
        self._folder.remove_results()  # a run that breaks off must not leave an earlier run's pass behind
        return run_id

    def _run_id(self, requests_digest: str) -> str:
        """Give the id of the folder's last run if that made the very same requests, or else a new one from the time."""
        if self._earlier_plan.get("requests") == requests_digest:
            earlier_id: str = self._earlier_plan["id"]
            return earlier_id
        started = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
        return f"{started}-{requests_digest[:6]}"

    def _ask(self, progress: Progress) -> _AnswersOfRun:
        """Put every question to the model, but for those whose reply from this same build is stored."""
        journal = Journal(self._folder.path, _MODEL_JOURNAL)
        replies = self._model.stored_replies(journal, self._pins, policy=self._suite.policy.hash)
        if not self._model.is_known_build:
            replies.rows.clear()  # the round does not keep them apart if the manifest, which counts it, was lost
        policies_of_reused: list[str] = []

        def ask_turn(conversations: list[Conversation]) -> list[Exchange]:
            """Get the reply to the next question of each conversation, and note the policy of each that is reused."""
            requests = [
                request_for(self._suite, self._model, conversation.question, self._round, conversation.earlier)
                for conversation in conversations
            ]
            stored_rows = [replies.rows[request.id] for request in requests if request.id in replies.rows]
            policies_of_reused.extend(row["policy"] for row in stored_rows)
            replies.fill(requests, "Asking", progress)
            return [
                _exchange_of(conversation.question, request, replies)
                for conversation, request in zip(conversations, requests, strict=True)
            ]

        exchanges = converse(self._questions, ask_turn)
        if policies_of_reused and isinstance(self._model.engine, ServerSettings):
            log.warning(
                "%d of %d replies are those that revision %s gave earlier.",
                len(policies_of_reused),
                len(exchanges),
                self._model.engine.revision,
            )
        return _AnswersOfRun(exchanges, policies_of_reused)

    def _write_answers(self, run_id: str, exchanges: Sequence[Exchange], redact: bool) -> None:
        """Store each question with its reply in the run folder. With `redact`, store them without their texts."""
        rows = [answer_row(run_id, exchange, self._model.price) for exchange in exchanges]
        if redact:
            rows = [redacted_answer(row) for row in rows]
        write_rows(self._folder.path / ANSWERS, rows)

    def _write_scores(self, file_name: str, scores: Sequence[CaseScore], redact: bool) -> None:
        """Store some scores in a file of the run folder. With `redact`, store them without their reasons."""
        if redact:
            scores = [redacted_score(score) for score in scores]
        write_if_changed(self._folder.path / file_name, scores_text(scores))

    def _write_measured(
        self, run_id: str, answers: _AnswersOfRun, judged: RubricResults, baseline: GateEvidence | None, redact: bool
    ) -> None:
        """Store what a report needs besides the answers and the scores: what was run, and how it was measured."""
        run_facts = self._run_facts(run_id, answers.exchanges)
        judge_failure = judged.cause
        if judge_failure and redact:  # the cause may quote a reply
            judge_failure = "The judge has not finished."
        measured = {
            "run": run_facts,
            "measurement": run_facts["measurement"],
            "declared_policy": self._declared_policy_hash(answers.policies_of_reused),
            "coverage": self._suite.coverage(),
            "scales": self._judge.rubric.scales if self._judge else {},
            "anchors": judged.anchors,
            "judge_failure": judge_failure,
            "unchecked": list(self._unchecked()),
            "baseline": {"measurement": baseline.measured.get("measurement")} if baseline else None,
        }
        write_json(self._folder.path / MEASURED, measured)

    def _run_facts(self, run_id: str, exchanges: Sequence[Exchange]) -> RunFacts:
        """Describe the run for its report: the suite, the model, the names that its server gave, and the judge."""
        settings = dict(self._model.facts)
        if self._judge:
            settings["judge"] = self._judge.model.facts
        return RunFacts(
            id=run_id,
            suite=self._suite.name,
            model=self._model.name,
            served_by=sorted({exchange.reply.served_by for exchange in exchanges if exchange.reply.served_by}),
            settings=settings,
            measurement=self._measurement_digest(),
        )

    def _declared_policy_hash(self, policies_of_reused: Sequence[str]) -> str:
        """Give the hash of the suite's policy, unless a reused reply came under another: then give that one's.

        A policy counts as declared only if it stood before the first of the replies came.
        """
        current = self._suite.policy.hash
        for policy_hash in policies_of_reused:
            if policy_hash != current:
                return policy_hash
        return current

    def _unchecked(self) -> Iterator[str]:
        """Say what the suite asks for, or a reader would assume, that this run could not look for."""
        locales = _locales_with_unchecked_register(self._suite)
        if locales:
            yield f"Register was not checked in {', '.join(locales)}."
        if not self._uses_classifier():
            yield "Refusals were read by their phrases alone, which miss indirect ones and most leaks."
        if not self._judge:
            yield "Whether a reply is true and helpful was checked only where its case says what to expect."

    def _uses_classifier(self) -> bool:
        """Tell whether refusals are read by the classifier: the suite wants it, and it can be loaded."""
        return self._suite.settings.classifier and stances.is_available()

    def _measurement_digest(self) -> str:
        """Give a fingerprint of how replies are scored, by which a baseline that was scored another way is known."""
        judge = None
        if self._judge:
            judge = [self._judge.rubric.model_dump(mode="json"), self._judge.model.facts]
        settings = self._suite.settings.model_dump(mode="json", include=_SCORING_SETTINGS)
        return fingerprint(CHECKS_VERSION, settings, self._uses_classifier(), judge, sorted(self._own_checks))


def _exchange_of(question: Question, request: Request, replies: StoredReplies) -> Exchange:
    """Give a question with the stored reply to its request, or with the cause of that request's failure."""
    reply = replies.get(request)
    if reply:
        return Exchange(question, reply)
    return Exchange(question, cause=replies.causes[request.id])


def _locales_with_unchecked_register(suite: Suite) -> list[str]:
    """Name the locales in which the suite asks for a register, but whose language has no check of it."""
    with_register = {
        item.locale for item in suite.items if item.formality or for_locale(suite.settings.formality, item.locale)
    }
    unchecked = []
    for locale in suite.locales:
        language = language_of(locale)
        # English has no forms of address to check.
        if locale in with_register and not has_register(language) and language.code != "en":
            unchecked.append(locale)
    return unchecked
