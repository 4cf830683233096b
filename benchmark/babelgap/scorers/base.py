"""The one shape of a metric, a detector and a judge: what a scorer declares, is given and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.engines.hub import Pins
from babelgap.engines.settings import GeneratingSettings
from babelgap.files.settings import Settings, beside, validate
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Progress, Results, Segment, no_progress
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics
from babelgap.text.markup.pieces import without_tags

T = TypeVar("T")

# `context` is a segment's id and metadata. With `system`, a batch is all of one system's translations, in order.
# Scorers that need the `encoder` run together, so that they can share its work.
Need = Literal["source", "reference", "context", "system", "model", "encoder", "engine"]


@dataclass(frozen=True, eq=False)
class Batch:
    """Segments, each with the distinct translations that any system gave for it."""

    segments: Sequence[Segment]
    hypotheses: Sequence[str]
    segment_of: Integers  # for each hypothesis, ascending
    outputs: Sequence[Output] = ()  # for each hypothesis, with its problems
    earlier: Sequence[
        Mapping[str, Evidence | None]
    ] = ()  # and with the evidence of the scorers that this one is `after`
    owner: tuple[str, str] = ("", "")  # the system and the corpus, for a scorer that needs `system`
    progress: Progress = no_progress

    @property
    def pairs(self) -> list[tuple[Segment, str]]:
        return [(self.segments[n], text) for n, text in zip(self.segment_of.tolist(), self.hypotheses, strict=True)]

    @cached_property
    def untagged(self) -> "Batch":
        """Every system copies the tags of a localisation file, which would raise every score."""
        if not any(segment.has_tags for segment in self.segments):
            return self
        segments = [
            replace(
                each,
                source=each.source and without_tags(each.source),
                references=tuple(map(without_tags, each.references)),
            )
            for each in self.segments
        ]
        return replace(self, segments=segments, hypotheses=list(map(without_tags, self.hypotheses)))

    @cached_property
    def references(self) -> list[str]:
        return [reference for segment in self.segments for reference in segment.references]

    @cached_property
    def reference_starts(self) -> Integers:
        return np.cumsum([0, *(len(segment.references) for segment in self.segments)])

    @cached_property
    def links(self) -> "Links":
        counts = np.diff(self.reference_starts)[self.segment_of]
        starts = np.cumsum(counts) - counts
        hypothesis = np.repeat(np.arange(len(counts)), counts)
        reference = self.reference_starts[self.segment_of][hypothesis] + np.arange(len(hypothesis)) - starts[hypothesis]
        return Links(hypothesis, reference, starts)


@dataclass(frozen=True)
class Links:
    """Every hypothesis of a batch beside each of its references."""

    hypothesis: Integers
    reference: Integers
    starts: Integers  # each hypothesis's first link

    def best(self, *costs: Floats | Integers) -> Integers:
        """Each hypothesis's link of lowest cost. Later costs break ties, then the first reference wins."""
        order: Integers = np.lexsort((*reversed(costs), self.hypothesis))
        return order[self.starts]

    def mean(self, values: Floats | Integers) -> Floats:
        means: Floats = np.add.reduceat(values, self.starts) / np.diff(self.starts, append=len(values))
        return means


@dataclass
class Shared:
    """What the scorers of one evaluation have in common."""

    pins: Pins
    replies: Path | None = None  # where judges keep theirs, if not in the cache
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def once(self, slot: str, key: object, make: Callable[[], T]) -> T:
        """A slot holds one thing at a time, so that directions share a model, and two are never in memory."""
        if slot not in self._kept or self._kept[slot][0] != key:
            self._kept.pop(slot, None)
            self._kept[slot] = key, make()
        found: T = self._kept[slot][1]
        return found

    def release(self) -> None:
        self._kept.clear()


@dataclass(frozen=True)
class Evaluated:
    """One system's scored segments, with what every scorer found in them."""

    segments: Sequence[Segment]
    outputs: Sequence[Output]
    statistics: Statistics
    evidence: Mapping[str, Sequence[Any]]
    context_shown: bool | None
    seed: int


class Scorer:
    """Made for one direction. Making it checks its settings, and loads no model."""

    Options: ClassVar[type[Settings]] = Settings
    version: ClassVar[int] = 1  # raise it with any change to a result, and stored runs are scored again
    scale: ClassVar[Scale | None] = None  # with one, its statistics get a score, an interval, slices, tests and ranks
    task: ClassVar[str] = ""  # what progress calls it, if not by its scale
    after: ClassVar[tuple[str, ...]] = ()
    needs: frozenset[Need] = frozenset({"reference"})
    columns: tuple[str, ...] = ()  # it reads only corpora that have one of these
    reads_raw = False  # the texts as they came, where the others read them cleaned
    engine: GeneratingSettings | None = None
    signature: str | None = ""  # all that decides its results, apart from the texts. None if it cannot read the pair
    identity: object = None  # anything more that makes stored results stale

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        self.options, self.pair, self.shared = options, pair, shared

    @classmethod
    def option_names(cls) -> set[str]:
        return set(cls.Options.model_fields)

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> Settings | None:
        """From those of the user's options that are its own. None if they leave it switched off."""
        folders = {
            key: beside(config.parent, str(given[key]))
            for key in given
            if config and key.endswith(("_model", "_tokenizer", "encoder", "word_facts", "glossary")) and given[key]
        }
        return validate(cls.Options, {**given, **folders}, config, ["scoring"] if config else [])

    @classmethod
    def resumed(cls, options: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Its options in a run folder that already has `earlier` ones."""
        return options

    def download(self) -> object:
        return None

    def reading(self, batch: Batch) -> Batch:
        """Scorers that point at words need the texts as they are, and human scores are matched by them."""
        return (
            batch.untagged
            if self.scale and self.scale.measures_quality and not self.engine and not self.reads_raw
            else batch
        )

    def cost(self, segments: Sequence[Segment], texts: Sequence[str]) -> tuple[int, int, int]:
        """For a dry run: the requests to its engine, their tokens, and the most tokens of the replies."""
        return 0, 0, 0

    def score(self, batch: Batch) -> Results:
        return Results(self.statistics(batch))

    def statistics(self, batch: Batch) -> Floats:
        """A row for each hypothesis. A scorer that also has evidence writes `score` instead."""
        raise NotImplementedError

    @property
    def summarises(self) -> bool:
        return type(self).summary is not Scorer.summary

    def summary(self, evaluated: Evaluated) -> object:
        """For a scorer with no scale: what stands under its name in a system's result."""
        return None


def for_mean(scores: Sequence[float | None]) -> Floats:
    """The statistics of a scale that is a mean. None is a segment that could not be scored."""
    return np.array([(np.nan, np.nan) if score is None else (score, 1) for score in scores], float).reshape(-1, 2)
