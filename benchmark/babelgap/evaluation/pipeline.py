"""The stages after translation: clean, then score. Each keeps its result, and redoes only what is stale."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from babelgap.engines.local.devices import release_memory
from babelgap.errors import InputError, WorkError, describe
from babelgap.evaluation.batches import Item, by_system, is_light, measure
from babelgap.evaluation.settings import Evaluation
from babelgap.evaluation.subjects import Subject
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Pair
from babelgap.records import Evidence, Progress, Results, Segment
from babelgap.scorers.base import Scorer, Shared
from babelgap.scorers.registry import Own, scorer_class
from babelgap.text.cleaning.normalising import normalised
from babelgap.text.cleaning.problems import PROBLEMS_VERSION, Inspector, warnings_about
from babelgap.text.cleaning.replies import CLEANING_VERSION
from babelgap.text.language.identification import warn_if_misnamed

logger = logging.getLogger("babelgap")

Causes = dict[str, str]  # why each subject that is incomplete is so, by its id
_Group = list[Subject]  # of one board
_UNFINISHED = "-unfinished"
_FIXES = {
    "source": "the source text. Add --src, or a source column",
    "reference": "a reference. Add --ref or a reference column, or choose a metric that needs none",
}


def _is_same(*models: str) -> bool:
    """A file is often named for less than the whole of a model's name."""
    short, long = sorted(
        (re.sub(r"[\W_]", "", model.rstrip("/").rpartition("/")[2].lower()) for model in models), key=len
    )
    return short == long or (len(short) > 3 and long.startswith(short))


class Evaluator:
    def __init__(
        self, settings: Evaluation, shared: Shared, own: Own, progress: Progress, tolerant: bool = False
    ) -> None:
        """If `tolerant`, an error fails only the subjects that it concerns."""
        self.settings, self.shared, self._own, self._progress, self._tolerant = (
            settings,
            shared,
            own,
            progress,
            tolerant,
        )
        self.causes = Causes()
        # These only describe. Scoring makes its own, so that their word lists and models go with their stage.
        self.scorer = cache(self._make)

    def _make(self, pair: Pair, name: str) -> Scorer:
        kind = scorer_class(name, self._own)
        return kind(kind.Options.model_validate(self.settings.scorers[name]), pair, self.shared)

    def scorers(self, subject: Subject, names: Sequence[str] | None = None) -> dict[str, Scorer]:
        """Those that can read it."""
        found = {name: self.scorer(subject.pair, name) for name in (self.settings.scorers if names is None else names)}
        first = subject.segments[0]
        return {
            name: scorer
            for name, scorer in found.items()
            if (not scorer.columns or any(key.partition(".")[0] in scorer.columns for key in first.metadata))
            and scorer.signature is not None
            # A sweep may mix corpora with references and without. Elsewhere, `check` refuses the lack of them.
            and (first.references or "reference" not in scorer.needs or not self._tolerant)
        }

    def key(self, subject: Subject, name: str | None = None) -> str:
        """Of a scorer's results, or of the cleaned texts."""
        method = CLEANING_VERSION, PROBLEMS_VERSION, self.settings.clean
        cleaned = fingerprint(subject.board, subject.fingerprint(), *method)
        return cleaned if name is None else fingerprint(cleaned, self.method(subject.pair, name))

    def method(self, pair: Pair, name: str) -> object:
        scorer = self.scorer(pair, name)
        earlier = [self.method(pair, each) for each in scorer.after if each in self.settings.scorers]
        return name, scorer.signature, scorer.version, scorer.identity, earlier

    def results(self, subject: Subject, name: str, finished: bool = False) -> Results | None:
        key, ids, scaled = self.key(subject, name), [each.id for each in subject.segments], name in self.settings.scales
        found = subject.results(name, key, ids, scaled)
        return found if found or finished else subject.results(name, key + _UNFINISHED, ids, scaled)

    def check(self, subjects: Sequence[Subject]) -> None:
        for subject in subjects:
            has = {
                "source": subject.segments[0].source is not None,
                "reference": all(s.references for s in subject.segments),
            }
            for name, scorer in self.scorers(subject).items():
                for lacking in sorted(need for need in scorer.needs if not has.get(need, True))[-1:]:
                    raise InputError(f"{subject.title}: {name} needs {_FIXES[lacking]}.")

    def warn_of_rival_judges(self, pair: Pair, models: Mapping[str, str]) -> None:
        """`models` has each system's model, or for a file its name."""
        for name in self.settings.scorers:
            judge = self.scorer(pair, name).engine
            for system in (system for system, model in models.items() if judge and _is_same(model, judge.model)):
                logger.warning("%s is also the judge of `%s`, and models favour their own output.", system, name)

    def run(self, subjects: Sequence[Subject]) -> None:
        self.check(subjects)
        self.clean(subjects)
        self.score(subjects, list(self.settings.scorers))

    def clean(self, subjects: Sequence[Subject]) -> None:
        self._stage("Cleaning", subjects, self._clean)

    def score(self, subjects: Sequence[Subject], names: Sequence[str]) -> None:
        """One stage at a time over all subjects, so that one model at a time is in memory, and is loaded once."""
        stages: dict[object, list[str]] = {}
        for name in names if subjects else ():
            scorer = self.scorer(subjects[0].pair, name)
            shares = scorer.reads_raw if "encoder" in scorer.needs else name
            stages.setdefault(None if is_light(scorer) else shares, []).append(name)
        for kind, own in sorted(stages.items(), key=lambda stage: stage[0] is not None):
            scorer = self.scorer(subjects[0].pair, own[0])
            task = "Scoring" if kind is None else scorer.task or (scorer.scale.label if scorer.scale else own[0])
            ordered = sorted(subjects, key=lambda each: str(kind is None or self.scorer(each.pair, own[0]).signature))
            self._stage(task, ordered, partial(self._score, own))
            if kind is not None:
                release_memory()

    def _stage(self, task: str, subjects: Sequence[Subject], work: Callable[[_Group, Progress], Causes]) -> None:
        groups: dict[str, _Group] = {}
        for subject in subjects:
            groups.setdefault(subject.board, []).append(subject)
        done, total = 0, sum(subject.size for subject in subjects)

        def within(start: int, size: int, _: str, count: int, whole: int) -> None:
            self._progress(task, start + size * count // max(1, whole), total)

        self.shared.release()
        for group in groups.values():
            progress = partial(within, done, size := sum(subject.size for subject in group))
            progress("", 0, 1)
            try:
                causes = work(group, progress)
            except Exception as error:  # what the other stages and directions can give is still worth having
                if not self._tolerant:
                    raise
                causes = {subject.id: describe(error) for subject in group}
            self.causes = {id: f"{task}: {cause}" for id, cause in causes.items()} | self.causes
            progress("", 1, 1)
            done += size
        self.shared.release()

    def _clean(self, group: _Group, progress: Progress) -> Causes:
        pair, clean = group[0].pair, self.settings.clean
        stale = [subject for subject in group if subject.outputs(self.key(subject)) is None]
        inspector = Inspector(pair, list({id(each): each for subject in stale for each in subject.segments}.values()))
        warn_if_misnamed(
            [text for subject in stale[:1] for each in subject.segments for text in each.references[:1]], pair
        )
        for place, subject in enumerate(stale, 1):
            outputs = [
                inspector.inspect(*both, clean) for both in zip(subject.segments, subject.replies(), strict=True)
            ]
            subject.save_outputs(self.key(subject), outputs)
            for warning in warnings_about(subject.segments, outputs, clean):
                logger.warning("%s: %s", subject.title, warning)
            progress("", place, len(stale))
        return {}

    def _score(self, names: list[str], group: _Group, progress: Progress) -> Causes:
        stale = {each: [n for n in self.scorers(each, names) if not self.results(each, n, True)] for each in group}
        scorers = {
            name: self._make(group[0].pair, name) for name in names if any(name in own for own in stale.values())
        }
        subjects = [subject for subject in group if stale[subject]]
        if not subjects:
            return {}
        first, causes = next(iter(scorers.values())), Causes()
        cleaned = self.settings.clean and not first.reads_raw
        # The raw texts are scored too, unless that would be paid for or would take as long again.
        sides = (
            (True, False) if cleaned and first.scale and first.needs.isdisjoint(("engine", "encoder")) else (cleaned,)
        )
        normal = {id(each): each for subject in subjects for each in subject.segments if cleaned}
        normal = {number: normalised(segment) for number, segment in normal.items()}
        items = [each for subject in subjects for each in self._items(subject, first, sides, normal)]
        owners = [subject.owner for subject in subjects for _ in sides]
        found = by_system(scorers, items, owners) if "system" in first.needs else measure(scorers, items, progress)
        for subject, own, raw in zip(subjects, found[:: len(sides)], found[len(sides) - 1 :: len(sides)], strict=True):
            for name in stale[subject]:
                results = own[name] if sides[-1] else replace(own[name], raw_statistics=raw[name].statistics)
                if failures := [cause for cause in results.failures or () if cause]:
                    asked = sum(map(bool, results.evidence or ()))
                    causes[subject.id] = f"{len(failures)} of {asked} rows got no reply: {failures[0]}"
                key, ids = self.key(subject, name) + _UNFINISHED * bool(failures), [s.id for s in subject.segments]
                subject.save_results(name, key, ids, results, scorers[name].scale)
        return causes

    def _items(
        self, subject: Subject, scorer: Scorer, sides: Sequence[bool], normal: dict[int, Segment]
    ) -> Iterator[list[Item]]:
        outputs, earlier = subject.outputs(self.key(subject)) or (), [dict[str, Evidence | None]()] * subject.size
        for name in self.scorers(subject, [name for name in scorer.after if name in self.settings.scorers]):
            if (found := self.results(subject, name)) is None:
                raise WorkError(f"it comes after {name}, which has failed")
            earlier = [known | {name: row} for known, row in zip(earlier, found.evidence or (), strict=True)]
        for cleaned in sides:
            rows = zip(subject.segments, outputs, earlier, strict=True)
            yield [
                (normal[id(s)], out.text, out, known) if cleaned else (s, out.raw, out, known) for s, out, known in rows
            ]
