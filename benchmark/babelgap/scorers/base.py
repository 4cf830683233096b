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
from babelgap.files.settings import Settings, resolved_if_path, validate
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Progress, Results, Segment, no_progress
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics
from babelgap.text.markup.pieces import without_tags

T = TypeVar("T")

BYTES_A_TOKEN = 4  # for estimates

# The endings of the options that may name a file or a folder, which in a config is relative to the config.
_PATH_OPTIONS = ("_model", "_tokenizer", "encoder", "word_facts", "glossary", "_lists")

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
        """Give each hypothesis beside its segment."""
        places = self.segment_of.tolist()
        return [(self.segments[place], text) for place, text in zip(places, self.hypotheses, strict=True)]

    @cached_property
    def untagged(self) -> "Batch":
        """Give the batch without a localisation file's tags. Every system copies them, which would raise its score."""
        if not any(segment.has_tags for segment in self.segments):
            return self
        segments = [
            replace(
                segment,
                source=segment.source and without_tags(segment.source),
                references=tuple(map(without_tags, segment.references)),
            )
            for segment in self.segments
        ]
        return replace(self, segments=segments, hypotheses=list(map(without_tags, self.hypotheses)))

    @cached_property
    def references(self) -> list[str]:
        """List the references of all the segments, one segment's after another's."""
        return [reference for segment in self.segments for reference in segment.references]

    @cached_property
    def reference_starts(self) -> Integers:
        """Give the place of each segment's first reference in `references`, and last the length of that list."""
        return np.cumsum([0, *(len(segment.references) for segment in self.segments)])

    @cached_property
    def links(self) -> "ReferenceLinks":
        """Link every hypothesis with each reference of its segment."""
        link_counts = np.diff(self.reference_starts)[self.segment_of]
        first_links = np.cumsum(link_counts) - link_counts
        hypothesis = np.repeat(np.arange(len(link_counts)), link_counts)
        place_in_segment = np.arange(len(hypothesis)) - first_links[hypothesis]
        reference = self.reference_starts[self.segment_of][hypothesis] + place_in_segment
        return ReferenceLinks(hypothesis, reference, first_links)


@dataclass(frozen=True)
class ReferenceLinks:
    """Every hypothesis of a batch beside each of its references, as places in the batch's lists."""

    hypothesis: Integers
    reference: Integers
    starts: Integers  # each hypothesis's first link

    def best(self, *costs: Floats | Integers) -> Integers:
        """Choose each hypothesis's link of lowest cost. Later costs break ties, and then the first reference wins."""
        order: Integers = np.lexsort((*reversed(costs), self.hypothesis))
        return order[self.starts]

    def mean(self, values: Floats | Integers) -> Floats:
        """Average a value of each link over each hypothesis's links."""
        means: Floats = np.add.reduceat(values, self.starts) / np.diff(self.starts, append=len(values))
        return means


@dataclass(frozen=True)
class RequestCost:
    requests: int = 0
    input_tokens: int = 0  # an estimate
    most_output_tokens: int = 0


@dataclass
class Shared:
    """What the scorers of one evaluation have in common."""

    pins: Pins
    replies: Path | None = None  # where judges keep theirs, if not in the cache
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict)

    def once(self, slot: str, key: object, make: Callable[[], T]) -> T:
        """Give what a slot holds for this key, and make it if the slot holds something else.

        A slot holds one thing at a time, so that directions share a model, and two are never in memory.
        """
        if slot not in self._kept or self._kept[slot][0] != key:
            self._kept.pop(slot, None)
            self._kept[slot] = key, make()
        kept: T = self._kept[slot][1]
        return kept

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
    """A metric, a detector or a judge, for one direction. Making it checks its settings, and loads no model."""

    Options: ClassVar[type[Settings]] = Settings
    version: ClassVar[int] = 1  # raise it with any change to a result, and stored runs are scored again
    scale: ClassVar[Scale | None] = None  # with one, its statistics get a score, an interval, slices, tests and ranks
    task: ClassVar[str] = ""  # what progress calls it, if not by its scale
    after: ClassVar[tuple[str, ...]] = ()
    needs: frozenset[Need] = frozenset({"reference"})
    columns: tuple[str, ...] = ()  # it reads only corpora that have one of these
    why_unread = "It cannot read these languages."  # for a user whose input lacks those, or if it has no signature
    reads_raw = False  # the texts as they came, where the others read them cleaned
    engine: GeneratingSettings | None = None
    signature: str | None = ""  # all that decides its results, apart from the texts. None if it cannot read the pair
    identity: object = None  # anything more that makes stored results stale

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        self.options = options
        self.pair = pair
        self.shared = shared

    @classmethod
    def option_names(cls) -> set[str]:
        return set(cls.Options.model_fields)

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> Settings | None:
        """Make its settings from the user's options for it. Give None if they leave it switched off."""
        if config is None:
            return validate(cls.Options, given, None, [])
        paths = {
            name: resolved_if_path(config.parent, str(value))
            for name, value in given.items()
            if value and name.endswith(_PATH_OPTIONS)
        }
        return validate(cls.Options, {**given, **paths}, config, ["scoring"])

    @classmethod
    def resumed(cls, options: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Give its options for a run folder that already has `earlier` ones."""
        return options

    def download(self) -> object:
        """Fetch whatever it needs from the network."""
        return None

    @property
    def measures_quality(self) -> bool:
        return bool(self.scale and self.scale.measures_quality)

    def reading(self, batch: Batch) -> Batch:
        """Give the batch as this scorer reads it: without tags for a metric of quality, and otherwise as it is.

        Finders and judges point at words of the texts, and human scores are matched by the texts.
        """
        if self.measures_quality and not self.engine and not self.reads_raw:
            return batch.untagged
        return batch

    def cost(self, segments: Sequence[Segment], texts: Sequence[str]) -> RequestCost:
        """Estimate, for a dry run, what it would ask of its engine."""
        return RequestCost()

    def score(self, batch: Batch) -> Results:
        return Results(self.statistics(batch))

    def statistics(self, batch: Batch) -> Floats:
        """Give a row of numbers for each hypothesis. A scorer that also has evidence writes `score` instead."""
        raise NotImplementedError

    @property
    def summarises(self) -> bool:
        return type(self).summary is not Scorer.summary

    def summary(self, evaluated: Evaluated) -> object:
        """Give what stands under its name in a system's result. Only a scorer with no scale writes this."""
        return None


def for_mean(scores: Sequence[float | None]) -> Floats:
    """Turn scores into the statistics of a scale that is a mean. None is a segment that could not be scored."""
    return np.array([(np.nan, np.nan) if score is None else (score, 1) for score in scores], float).reshape(-1, 2)
