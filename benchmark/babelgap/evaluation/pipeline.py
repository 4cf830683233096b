"""The stages after translation: clean, then score. Each keeps its result, and redoes only what is stale."""

import logging
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from babelgap.engines.local.devices import release_memory, visible_gpus
from babelgap.errors import InputError, WorkError, describe
from babelgap.evaluation.batches import Hypothesis, ResultsByScorer, is_light, score_together, score_whole_system
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.evaluation.reuse import score_with_reuse
from babelgap.evaluation.settings import Evaluation
from babelgap.evaluation.subjects import Subject
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Pair
from babelgap.records import Evidence, Progress, Results, Segment
from babelgap.scorers.base import Scorer, Shared
from babelgap.scorers.registry import FINDING_TYPES, OwnScorers, scorer_class
from babelgap.store.kept_findings import most_bytes
from babelgap.text.cleaning.normalising import normalised
from babelgap.text.cleaning.problems import PROBLEMS_VERSION, Inspector, warnings_about
from babelgap.text.cleaning.replies import CLEANING_VERSION
from babelgap.version import __version__

logger = logging.getLogger("babelgap")

Causes = dict[str, str]  # why each subject that is incomplete is so, by its id
_Work = Callable[[list[Subject], Progress], Causes]  # on the subjects of one board

_UNFINISHED = "-unfinished"  # ends the key of results that lack some of a judge's replies
_SHORTEST_MODEL_NAME = 4  # letters and digits. A shorter name begins too many others


class Evaluator:
    """Runs one evaluation's stages over subjects, which keep the results."""

    def __init__(
        self, settings: Evaluation, shared: Shared, own: OwnScorers, progress: Progress, tolerant: bool = False
    ) -> None:
        """If `tolerant`, as in a sweep, an error fails only the subjects that it concerns."""
        self.settings = settings
        self.shared = shared
        self.causes = Causes()
        self._own = own
        self._progress = progress
        self._tolerant = tolerant
        # These only describe. Scoring makes its own, so that their word lists and models go with their stage.
        self.scorer = cache(self._make)

    def _make(self, pair: Pair, name: str) -> Scorer:
        kind = scorer_class(name, self._own)
        return kind(kind.Options.model_validate(self.settings.scorers[name]), pair, self.shared)

    def scorers(self, subject: Subject, names: Sequence[str] | None = None) -> dict[str, Scorer]:
        """Give the scorers that can read a subject: of all, or of those that are named."""
        every = {name: self.scorer(subject.pair, name) for name in (self.settings.scorers if names is None else names)}
        return {name: scorer for name, scorer in every.items() if self._can_read(scorer, subject.segments[0])}

    def _can_read(self, scorer: Scorer, segment: Segment) -> bool:
        """Tell whether a scorer applies to a subject, by its direction and by its first segment."""
        if scorer.signature is None:
            return False
        if scorer.columns and not any(key.partition(".")[0] in scorer.columns for key in segment.metadata):
            return False
        # A sweep may mix corpora with references and without. Elsewhere, the lack of them is refused.
        return bool(segment.references) or "reference" not in scorer.needs or not self._tolerant

    def check_named_scorers(self, subjects: Sequence[Subject]) -> None:
        """Refuse a scorer that the user named, but that has nothing to read in any subject, like terms with none."""
        for name in self.settings.named:
            scorer = self.scorer(subjects[0].pair, name)
            if scorer.columns and not any(self.scorers(subject, [name]) for subject in subjects):
                raise InputError(f"{name} has nothing to check. {scorer.why_unread}")

    def warn_of_rival_judges(self, pair: Pair, models: Mapping[str, str]) -> None:
        """Warn of a judge that is also a system. `models` has each system's model, or for a file its name."""
        for name in self.settings.scorers:
            judge = self.scorer(pair, name).engine
            for system, model in models.items():
                if judge and _is_same_model(model, judge.model):
                    logger.warning("%s is also the judge of `%s`, and models favour their own output.", system, name)

    def key(self, subject: Subject, name: str | None = None) -> str:
        """Give the digest of all that decides a scorer's results for a subject, or with no name its cleaned texts."""
        cleaned = fingerprint(
            subject.board, subject.fingerprint(), CLEANING_VERSION, PROBLEMS_VERSION, self.settings.clean
        )
        return cleaned if name is None else fingerprint(cleaned, self.method(subject.pair, name))

    def method(self, pair: Pair, name: str) -> object:
        """Describe how a scorer works, and how those before it do, as a value for a digest."""
        scorer = self.scorer(pair, name)
        earlier = [self.method(pair, each) for each in scorer.after if each in self.settings.scorers]
        return name, scorer.signature, scorer.version, scorer.identity, earlier

    def results(self, subject: Subject, name: str, finished: bool = False) -> Results | None:
        """Give a scorer's current results for a subject. Unless `finished`, they may lack some of a judge's replies."""
        key = self.key(subject, name)
        ids = [segment.id for segment in subject.segments]
        scaled = name in self.settings.scales
        results = subject.results(name, key, ids, scaled)
        if results or finished:
            return results
        return subject.results(name, key + _UNFINISHED, ids, scaled)

    def evaluated(self, subject: Subject) -> EvaluatedSystem:
        """Gather what the stages have kept for a subject."""
        scorers = self.scorers(subject)
        unread = [name for name in self.settings.scorers if name not in scorers]
        results = {name: self.results(subject, name) for name in scorers}
        return EvaluatedSystem(
            title=subject.title,
            pair=subject.pair,
            segments=subject.segments,
            outputs=subject.outputs(self.key(subject)) or [],
            scorers=scorers,
            unread={name: self.scorer(subject.pair, name).why_unread for name in unread},
            results={name: kept for name, kept in results.items() if kept},
            settings=self.settings,
            failure=self.causes.get(subject.id),
        )

    def clean(self, subjects: Sequence[Subject]) -> None:
        self._run_stage("Cleaning", subjects, self._clean)

    def score(self, subjects: Sequence[Subject], names: Sequence[str]) -> None:
        """Run one stage at a time over all subjects, so that one model at a time is in memory, and is loaded once."""
        if not subjects:
            return
        pair = subjects[0].pair
        stages: dict[Hashable, list[str]] = {}
        scorers = {name: self.scorer(pair, name) for name in names}
        for name in sorted(names, key=lambda name: (bool(scorers[name].after), not is_light(scorers[name]))):
            stages.setdefault(self._stage_of(name, scorers[name]), []).append(name)
        for stage in stages.values():
            first = self.scorer(pair, stage[0])
            if is_light(first):
                self._run_stage("Scoring", subjects, partial(self._score, stage))
                continue
            task = first.task or (first.scale.label if first.scale else stage[0])
            # Directions that use the same model follow each other.
            ordered = sorted(subjects, key=partial(self._signature, stage[0]))
            self._run_stage(task, ordered, partial(self._score, stage))
            release_memory()

    def _signature(self, name: str, subject: Subject) -> str:
        return str(self.scorer(subject.pair, name).signature)

    def _stage_of(self, name: str, scorer: Scorer) -> Hashable:
        """Give a key that is the same for scorers that can share a batch: light ones, or those of the encoder."""
        reading = (self._reads_cleaned(scorer), self._scores_both_sides(scorer))
        if is_light(scorer):
            return "light", reading
        if "encoder" in scorer.needs:
            return "encoder", reading
        return name

    def _reads_cleaned(self, scorer: Scorer) -> bool:
        """Tell whether a scorer's results are of the cleaned text. The user chooses that only for quality."""
        return not scorer.reads_raw and (self.settings.clean or not scorer.measures_quality)

    @staticmethod
    def _scores_both_sides(scorer: Scorer) -> bool:
        """Tell whether to score the other side of cleaning too. Not if that is paid for, or takes as long again."""
        return scorer.measures_quality and not scorer.reads_raw and scorer.needs.isdisjoint(("engine", "encoder"))

    def _run_stage(self, task: str, subjects: Sequence[Subject], work: _Work) -> None:
        """Do some work for the subjects of each board in turn, and note why any of them is left incomplete."""
        boards: dict[str, list[Subject]] = {}
        for subject in subjects:
            boards.setdefault(subject.board, []).append(subject)
        total = sum(subject.size for subject in subjects)

        def progress_of_board(start: int, size: int, _: str, count: int, whole: int) -> None:
            self._progress(task, start + size * count // max(1, whole), total)

        self.shared.release()
        done = 0
        for board in boards.values():
            size = sum(subject.size for subject in board)
            progress = partial(progress_of_board, done, size)
            progress("", 0, 1)
            try:
                causes = work(board, progress)
            except Exception as error:  # what the other stages and directions can give is still worth having
                if not self._tolerant:
                    raise
                causes = {subject.id: describe(error) for subject in board}
            for id, cause in causes.items():
                self.causes.setdefault(id, f"{task}: {cause}")
            progress("", 1, 1)
            done += size
        self.shared.release()

    def _clean(self, board: list[Subject], progress: Progress) -> Causes:
        """Clean and inspect the replies of each subject that has no current outputs. None can fail alone."""
        stale = [subject for subject in board if subject.outputs(self.key(subject)) is None]
        inspector = Inspector(board[0].pair, _distinct_segments(stale))
        scores_quality = any(scale.measures_quality for scale in self.settings.scales.values())
        for done, subject in enumerate(stale, 1):
            replies = zip(subject.segments, subject.replies(), strict=True)
            outputs = [inspector.inspect(segment, reply) for segment, reply in replies]
            subject.save_outputs(self.key(subject), outputs)
            for warning in warnings_about(subject.segments, outputs, scores_quality, self.settings.clean):
                logger.warning("%s: %s", subject.title, warning)
            progress("", done, len(stale))
        return {}

    def _score(self, names: list[str], board: list[Subject], progress: Progress) -> Causes:
        """Run the scorers of one stage on those subjects of a board whose results are stale."""
        stale_names = {
            subject: [name for name in self.scorers(subject, names) if not self.results(subject, name, finished=True)]
            for subject in board
        }
        subjects = [subject for subject in board if stale_names[subject]]
        if not subjects:
            return {}
        needed = [name for name in names if any(name in stale for stale in stale_names.values())]
        scorers = {name: self._make(board[0].pair, name) for name in needed}
        causes = Causes()
        for subject, by_scorer in zip(subjects, self._measure(scorers, subjects, progress), strict=True):
            ids = [segment.id for segment in subject.segments]
            for name in stale_names[subject]:
                results = by_scorer[name]
                key = self.key(subject, name)
                failures = list(filter(None, results.failures or ()))
                if failures:
                    asked = sum(map(bool, results.evidence or ()))
                    causes[subject.id] = f"{len(failures)} of {asked} rows got no reply: {failures[0]}"
                    key += _UNFINISHED
                subject.save_results(name, key, ids, results, scorers[name].scale)
        return causes

    def _measure(
        self, scorers: Mapping[str, Scorer], subjects: Sequence[Subject], progress: Progress
    ) -> list[ResultsByScorer]:
        """Score each subject on the side of cleaning that the stage reads, and on the other side where it should."""
        first = next(iter(scorers.values()))
        cleaned = self._reads_cleaned(first)
        main = self._hypotheses(subjects, first, cleaned)
        other = self._hypotheses(subjects, first, not cleaned) if self._scores_both_sides(first) else main
        differing = [place for place in range(len(subjects)) if other[place] != main[place]]
        systems = [*main, *(other[place] for place in differing)]
        if "system" in first.needs:
            owners = [subjects[place].owner for place in (*range(len(subjects)), *differing)]
            scored = [score_whole_system(scorers, each, owner) for each, owner in zip(systems, owners, strict=True)]
        elif self._may_reuse(scorers):
            # An encoder rounds differently on a card, which can move a finding across its threshold.
            setting = str(first.pair), __version__, bool(visible_gpus())
            methods = {
                name: fingerprint(setting, self.method(first.pair, name), repr(scorer.options))
                for name, scorer in scorers.items()
            }
            scored = score_with_reuse(scorers, methods, systems, progress)
        else:
            scored = score_together(scorers, systems, progress)
        main_results = scored[: len(subjects)]
        if other is main:
            return main_results
        other_results = dict(zip(differing, scored[len(subjects) :], strict=True))
        return [
            _with_other_side(results, other_results.get(place, results), cleaned)
            for place, results in enumerate(main_results)
        ]

    def _may_reuse(self, scorers: Mapping[str, Scorer]) -> bool:
        """Tell whether a stage's results are worth keeping in the cache. A sweep keeps its own."""
        are_slow_finders = all(name in FINDING_TYPES and "encoder" in each.needs for name, each in scorers.items())
        return are_slow_finders and not self._tolerant and most_bytes() > 0

    def _hypotheses(self, subjects: Sequence[Subject], scorer: Scorer, cleaned: bool) -> list[list[Hypothesis]]:
        """Give each subject's translations as a scorer reads them, cleaned or raw."""

        def as_read(segment: Segment) -> Segment:
            if scorer.needs.isdisjoint(("reference", "system")):
                segment = segment.without_blank_reference()
            return normalised(segment) if cleaned else segment

        segments = {id(segment): as_read(segment) for segment in _distinct_segments(subjects)}
        systems = []
        for subject in subjects:
            outputs = subject.outputs(self.key(subject)) or ()
            rows = zip(subject.segments, outputs, self._earlier_evidence(subject, scorer), strict=True)
            systems.append(
                [
                    Hypothesis(segments[id(segment)], output.text if cleaned else output.raw, output, earlier)
                    for segment, output, earlier in rows
                ]
            )
        return systems

    def _earlier_evidence(self, subject: Subject, scorer: Scorer) -> list[dict[str, Evidence | None]]:
        """Give, for each translation, the evidence of the scorers that this one comes after."""
        earlier: list[dict[str, Evidence | None]] = [{}] * subject.size
        for name in self.scorers(subject, [name for name in scorer.after if name in self.settings.scorers]):
            results = self.results(subject, name)
            if results is None:
                raise WorkError(f"it comes after {name}, which has failed")
            earlier = [known | {name: row} for known, row in zip(earlier, results.evidence or (), strict=True)]
        return earlier


def _with_other_side(main: ResultsByScorer, other: ResultsByScorer, main_is_cleaned: bool) -> ResultsByScorer:
    """Add to each scorer's results its statistics on the other side of cleaning."""
    if main_is_cleaned:
        return {name: replace(main[name], raw_statistics=other[name].statistics) for name in main}
    return {name: replace(main[name], cleaned_statistics=other[name].statistics) for name in main}


def _distinct_segments(subjects: Sequence[Subject]) -> list[Segment]:
    """List the subjects' segments, with the very same object only once. Most systems share theirs."""
    return list({id(segment): segment for subject in subjects for segment in subject.segments}.values())


def _is_same_model(first: str, second: str) -> bool:
    """Tell whether two names may be one model's. A file is often named for only the start of its model's name."""
    bare = (re.sub(r"[\W_]", "", name.rstrip("/").rpartition("/")[2].lower()) for name in (first, second))
    short, long = sorted(bare, key=len)
    return short == long or (len(short) >= _SHORTEST_MODEL_NAME and long.startswith(short))
