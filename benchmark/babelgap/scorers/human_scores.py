"""People's scores as a metric: matching the ratings in a file with the segments that are scored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint
from babelgap.languages import Pair
from babelgap.records import Results, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.scorers.human_score_files import SegmentRating, read_human_scores
from babelgap.scorers.score_tables import ids_as_written
from babelgap.stats.scales import RATERS_PRIORITY, Scale
from babelgap.text.cleaning.normalising import nfc

HUMAN = "human"


class HumanScores:
    """The ratings in a plain table, in WMT's export of ESA, or in a TSV file of MQM."""

    def __init__(self, path: Path, lower_is_better: bool = False) -> None:
        self.path = path
        self.scale = Scale(
            HUMAN, "Human", "mean", higher_is_better=not lower_is_better, decimals=2, priority=RATERS_PRIORITY
        )
        self._file = read_human_scores(path)

    @property
    def systems(self) -> list[str]:
        return list(self._file.by_system)

    def of(
        self, system: str, corpus: str, pair: Pair, segments: Sequence[Segment], texts: Sequence[str]
    ) -> list[float | None]:
        """Give for each segment the mean rating of a system's translation, or None. `texts` are the translations."""
        by_segment = self.ratings_of(system, corpus, pair, segments, texts)
        return [fmean(rating.score for rating in ratings) if ratings else None for ratings in by_segment]

    def ratings_of(
        self, system: str, corpus: str, pair: Pair, segments: Sequence[Segment], texts: Sequence[str]
    ) -> list[list[SegmentRating]]:
        """Give for each segment every rating of a system's translation."""
        ratings = [rating for rating in self._file.by_system.get(system, ()) if _applies_to(rating, corpus, pair)]
        ratings_by_id: dict[str | None, list[SegmentRating]] = {}
        for rating in ratings:
            ratings_by_id.setdefault(rating.id, []).append(rating)
        return [ratings_by_id.get(id, []) for id in self._ids_in_file(ratings, segments, texts)]

    def scorer(self) -> type[Scorer]:
        """Make a scorer class whose score for a segment is its mean rating."""
        human_scores = self

        class Human(Scorer):
            scale = human_scores.scale
            needs = frozenset({"system"})
            reads_raw = True
            signature = f"ratings:{human_scores.path.name}@{file_fingerprint(human_scores.path)[:8]}"

            def score(self, batch: Batch) -> Results:
                system, corpus = batch.owner
                return Results(for_mean(human_scores.of(system, corpus, self.pair, batch.segments, batch.hypotheses)))

        return Human

    def _ids_in_file(
        self, ratings: Sequence[SegmentRating], segments: Sequence[Segment], translations: Sequence[str]
    ) -> Sequence[str | None]:
        """Give the id under which the file would rate each segment."""
        if self._file.form == "esa":
            return _esa_line_numbers(self.path, ratings, segments)
        if self._file.form == "mqm":
            return _ids_by_text(ratings, segments, translations)
        return ids_as_written(self.path, {rating.id for rating in ratings}, segments)


def _applies_to(rating: SegmentRating, corpus: str, pair: Pair) -> bool:
    """Tell whether a rating may be of this corpus and direction. What either side leaves unnamed fits anything."""
    if corpus and rating.corpus and rating.corpus != corpus:
        return False
    if rating.pair is None:
        return True
    # Ratings seldom name a region.
    return rating.pair.source.may_mean(pair.source) and rating.pair.target.may_mean(pair.target)


def _esa_line_numbers(path: Path, ratings: Sequence[SegmentRating], segments: Sequence[Segment]) -> list[str]:
    """Give each segment's line as ESA numbers it. Segments whose ids are not all numbers keep their ids."""
    if not all(segment.id.isdecimal() for segment in segments):
        return [segment.id for segment in segments]
    shift = _esa_shift(path, ratings, segments)
    return [str(int(segment.id) - shift) for segment in segments]


def _esa_shift(path: Path, ratings: Sequence[SegmentRating], segments: Sequence[Segment]) -> int:
    """Find what to take off a segment's number to get ESA's: 1, or 0 if the user has taken WMT's first line off.

    ESA counts lines from 0, and WMT's first is a canary. Raise InputError if nothing shows which shift is right.
    """
    documents_by_line = {rating.id: rating.document for rating in ratings}
    for shift in (1, 0):
        if _documents_agree(documents_by_line, segments, shift):
            return shift
    first = segments[0]
    may_have_canary = first.id != "1" or "CANARY" in (first.source or first.references[0])
    rates_first_line = "0" in documents_by_line
    if may_have_canary or rates_first_line:
        return 1
    raise InputError(
        f"{path} counts lines from 0, and it is not clear that these files start at that line. "
        "Give WMT's files with their first line, the canary, or add their --docs."
    )


def _documents_agree(documents_by_line: Mapping[str, str], segments: Sequence[Segment], shift: int) -> bool:
    """Tell whether every rated segment is in the document that its rating names, with `shift` taken off its number."""
    for segment in segments:
        line = str(int(segment.id) - shift)
        if line in documents_by_line and documents_by_line[line] != segment.metadata.get("document"):
            return False
    return True


def _ids_by_text(
    ratings: Sequence[SegmentRating], segments: Sequence[Segment], translations: Sequence[str]
) -> list[str | None]:
    """Give each segment the id of the ratings that have its texts, or None. MQM's own numbers have gaps.

    Texts that repeat go by their ids, or else in order.
    """

    def text_key(source: str | None, translation: str) -> str:
        has_sources = segments[0].source is not None
        texts = f"{source}|{translation}" if has_sources else f"|{translation}"
        return "".join(nfc(texts).split())

    ids_by_key: dict[str, list[str]] = {}
    # Sorting by length first puts numbers in their order.
    for rating in sorted(ratings, key=lambda rating: (len(rating.id), rating.id)):
        rated_ids = ids_by_key.setdefault(text_key(rating.source, rating.translation), [])
        if rating.id not in rated_ids:
            rated_ids.append(rating.id)

    times_seen: Counter[str] = Counter()
    ids: list[str | None] = []
    for segment, translation in zip(segments, translations, strict=True):
        key = text_key(segment.source, translation)
        rated_ids = ids_by_key.get(key, [])
        if segment.id in rated_ids:
            ids.append(segment.id)
        elif times_seen[key] < len(rated_ids):
            ids.append(rated_ids[times_seen[key]])
        else:
            ids.append(None)
        times_seen[key] += 1
    return ids
