"""A parity run from start to finish: ask, check, judge, and store."""

import gc
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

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
from babelgap.parity.gate.evidence import Evidence, record_files, write_rows
from babelgap.parity.gate.scores import scores_text
from babelgap.parity.gate.usage import answer_row
from babelgap.parity.model import Model, model_of, recorded_exchanges, request_for
from babelgap.parity.redaction import redacted_answer, redacted_score
from babelgap.parity.rubric import scales as rubric
from babelgap.parity.rubric.judge import Judged, RubricJudge
from babelgap.parity.suite import variants
from babelgap.parity.suite.locales import for_locale, language_of
from babelgap.parity.suite.questions import Conversation, Exchange, converse, schedule
from babelgap.parity.suite.reader import Suite
from babelgap.parity_results import ParityReport, RunFacts
from babelgap.records import Progress
from babelgap.store.journal import Journal
from babelgap.store.parity_files import ANSWERS, BASELINE, MEASURED, SCORES
from babelgap.store.run_folder import RunFolder

_MEASURING = {"formality", "glossary", "forbidden", "refusals", "length", "checks", "classifier", "regional"}

log = logging.getLogger(__name__)


def check_dimensions(suite: Suite, own: Sequence[str]) -> None:
    """A limit on a misspelt dimension would bind nothing."""
    settings = suite.settings
    scales = rubric.load_rubric(settings.rubric, suite.base).scales if settings.rubric else ()
    taken = [*DIMENSIONS, *(rubric.PREFIX + name for name in scales), *(variants.PREFIX + v for v in settings.variants)]
    for name in (*settings.checks, *own):
        if name in taken or name.startswith((rubric.PREFIX, variants.PREFIX)):
            raise InputError(f"The name {name} is taken by another check. Give yours another.")
        taken.append(name)
    for name in suite.policy.dimensions:
        if name not in taken:
            place = (
                place_of(suite.path, ["policy", "dimensions", name])
                if isinstance(settings.policy, dict)
                else "The policy"
            )
            raise InputError(f"{place}: {name} is not a dimension of this suite. {suggest(name, taken)}")


class ParityRun:
    """Made while the folder is locked. Whatever can be refused is refused here, before anything is written."""

    def __init__(self, suite: Suite, folder: RunFolder, model: Mapping[str, Any], own: OwnChecks) -> None:
        self._suite, self._folder, self._own = suite, folder, own
        check_dimensions(suite, list(own))
        self._earlier = (folder.manifest() or {}).get("plan", {})
        self._pins = Pins(self._earlier.get("revisions"))
        self._model = self._chosen_model(model)
        self._judge = RubricJudge(suite, suite.settings.rubric, self._pins) if suite.settings.rubric else None
        self._questions, self._round = schedule(suite), self._next_round()
        engine = self._model.engine
        self._recorded = recorded_exchanges(engine, self._questions) if isinstance(engine, RecordedSettings) else None

    def _chosen_model(self, options: Mapping[str, Any]) -> Model:
        declared = self._suite.settings.model
        if {"model", "engine", "base_url"} & options.keys():
            return model_of(options, None, [], self._pins)
        if declared is None:
            raise InputError("No model is named. Set `model` in the suite, or give --model, --gateway or --recorded.")
        entry = {"model": declared} if isinstance(declared, str) else declared
        return model_of({**entry, **options}, self._suite.path, ["model"], self._pins)

    def _next_round(self) -> int:
        """A number in each request's id. A new one keeps the replies of an earlier build from being reused."""
        last = int(self._earlier.get("round", 0))
        return last if self._model.is_known_build or not self._earlier else last + 1

    def forget_replies(self, report: ParityReport) -> None:
        """Remove the journals of a redacted run. Only a run that can still be resumed keeps them."""
        if report["resumes"] and not report["complete"]:
            log.warning("Until this run is finished, its journals hold the replies that it will resume from.")
            return
        for name in ("replies", "verdicts"):
            for file in Journal(self._folder.path, name).files():
                file.unlink()

    def run(self, baseline: Evidence | None, redact: bool, progress: Progress) -> int:
        """Returns how many replies were reused."""
        suite, path = self._suite, self._folder.path
        run_id = self._start(redact)
        exchanges, reused = (self._recorded, []) if self._recorded is not None else self._ask(progress)
        gc.collect()  # the model leaves before a judge loads
        scores = score_answers(suite, exchanges, self._own, progress)
        judged = Judged([], {}, None)
        if self._judge:
            judged = self._judge.judge(exchanges, scores, Journal(path, "verdicts"), progress)
        answers = [answer_row(run_id, exchange, self._model.price) for exchange in exchanges]
        scores += judged.scores
        earlier_scores = baseline.scores if baseline else []
        if redact:
            answers = list(map(redacted_answer, answers))
            scores = list(map(redacted_score, scores))
            earlier_scores = list(map(redacted_score, earlier_scores))
        write_rows(path / ANSWERS, answers)
        write_if_changed(path / SCORES, scores_text(scores))
        if baseline:
            write_if_changed(path / BASELINE, scores_text(earlier_scores))
        served_by = sorted({exchange.reply.served_by for exchange in exchanges if exchange.reply.served_by})
        measurement, facts = self._measurement(), self._model.facts
        # A policy counts as declared only if it stood before the first of the replies came.
        earlier = (policy for policy in reused if policy != suite.policy.hash)
        write_json(path / MEASURED, {
            "run": RunFacts(
                id=run_id, suite=suite.name, model=self._model.name, served_by=served_by,
                settings=facts | ({"judge": self._judge.model.facts} if self._judge else {}), measurement=measurement,
            ),
            "measurement": measurement,
            "declared_policy": next(earlier, suite.policy.hash),
            "coverage": suite.coverage(),
            "scales": self._judge.rubric.scales if self._judge else {},
            "anchors": judged.anchors,
            "judge_failure": judged.cause and ("The judge has not finished." if redact else judged.cause),
            "unchecked": list(self._unchecked()),
            "baseline": baseline and {"measurement": baseline.measured.get("measurement")},
        })  # fmt: skip
        record_files(self._folder)
        return len(reused)

    def _ask(self, progress: Progress) -> tuple[list[Exchange], list[str]]:
        """With the policy under which each of the reused replies came."""
        replies = self._model.replies(Journal(self._folder.path, "replies"), self._pins, policy=self._suite.policy.hash)
        if not self._model.is_known_build:
            replies.rows.clear()  # the round does not keep them apart if the manifest, which counts it, was lost
        reused: list[str] = []

        def ask(due: list[Conversation]) -> list[Exchange]:
            requests = [request_for(self._suite, self._model, each, self._round, earlier) for earlier, each in due]
            reused.extend(replies.rows[request.id]["policy"] for request in requests if request.id in replies.rows)
            replies.fill(requests, "Asking", progress)
            return [
                Exchange(question, reply)
                if (reply := replies.get(each))
                else Exchange(question, cause=replies.causes[each.id])
                for (_, question), each in zip(due, requests, strict=True)
            ]

        exchanges = converse(self._questions, ask)
        if reused and isinstance(self._model.engine, ServerSettings):
            log.warning(
                "%d of %d replies are those that revision %s gave earlier.",
                *(len(reused), len(exchanges), self._model.engine.revision),
            )
        return exchanges, reused

    def _start(self, redact: bool) -> str:
        suite = self._suite
        digest = fingerprint(sorted(request_for(suite, self._model, each, self._round).id for each in self._questions))
        same = self._earlier.get("requests") == digest
        run_id: str = self._earlier["id"] if same else f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{digest[:6]}"
        self._folder.save_plan({
            "id": run_id,
            "requests": digest,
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
        })  # fmt: skip
        self._folder.remove_results()  # a run that breaks off must not leave an earlier run's pass behind
        return run_id

    def _unchecked(self) -> Iterator[str]:
        """What the suite asks for, or a reader would assume, that this run could not look for."""
        settings = self._suite.settings
        formal = {
            item.locale for item in self._suite.items if item.formality or for_locale(settings.formality, item.locale)
        }
        lacking = [
            locale
            for locale in self._suite.locales
            # English has no forms of address to check.
            if locale in formal and not has_register(language_of(locale)) and language_of(locale).code != "en"
        ]
        if lacking:
            yield f"Register was not checked in {', '.join(lacking)}."
        if not (settings.classifier and stances.is_available()):
            yield "Refusals were read by their phrases alone, which miss indirect ones and most leaks."
        if not self._judge:
            yield "Whether a reply is true and helpful was checked only where its case says what to expect."

    def _measurement(self) -> str:
        judge = self._judge and [self._judge.rubric.model_dump(mode="json"), self._judge.model.facts]
        settings = self._suite.settings.model_dump(mode="json", include=_MEASURING)
        classified = self._suite.settings.classifier and stances.is_available()
        return fingerprint(CHECKS_VERSION, settings, classified, judge, sorted(self._own))
