"""People's scores as a metric: a plain table, WMT's export of ESA, or the TSV files of MQM."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.fingerprints import file_fingerprint
from babelgap.files.lines import read_lines
from babelgap.files.mqm import is_mqm, mqm_ratings
from babelgap.files.tables import Table, kind_of_table, read_table
from babelgap.languages import Pair, find_language, parse_pair
from babelgap.records import Results, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.scorers.score_tables import ids_as_written, number_in
from babelgap.stats.scales import RATERS_PRIORITY, Scale
from babelgap.text.cleaning.normalising import nfc

HUMAN = "human"
_SCORE = ("score", "human", "human_score", "rating", "mqm_avg_score")
_ESA_ROW = re.compile(r'[^,]*,[^,]+,"?\d+"?,"?(?:TGT|BAD)"?,')


class Rating(NamedTuple):
    id: str
    score: float
    pair: Pair | None = None
    corpus: str = ""
    document: str = ""  # ESA's
    texts: tuple[str, str] = ("", "")  # MQM's source and translation


Ratings = dict[str, list[Rating]]  # by system
Matcher = Callable[[Sequence[Rating], Sequence[Segment], Sequence[str]], list[str | None]]


class HumanScores:
    def __init__(self, path: Path, lower_is_better: bool = False) -> None:
        self.path, self.scale = (
            path,
            Scale(HUMAN, "Human", "mean", not lower_is_better, decimals=2, priority=RATERS_PRIORITY),
        )
        self._ratings, self._match = self._read(path)

    @property
    def systems(self) -> list[str]:
        return list(self._ratings)

    def of(
        self, system: str, corpus: str, pair: Pair, segments: Sequence[Segment], texts: Sequence[str]
    ) -> list[float | None]:
        """For each segment, the mean of its ratings."""
        own = [
            each
            for each in self._ratings.get(system, ())
            if (not each.pair or _same(each.pair, pair)) and (not corpus or each.corpus in ("", corpus))
        ]
        by_id: dict[str | None, list[float]] = {}
        for rating in own:
            by_id.setdefault(rating.id, []).append(rating.score)
        return [fmean(by_id[id]) if id in by_id else None for id in self._match(own, segments, texts)]

    def scorer(self) -> type[Scorer]:
        scores = self

        class Human(Scorer):
            scale, needs, reads_raw = scores.scale, frozenset({"system"}), True
            signature = f"ratings:{scores.path.name}@{file_fingerprint(scores.path)[:8]}"

            def score(self, batch: Batch) -> Results:
                return Results(for_mean(scores.of(*batch.owner, self.pair, batch.segments, batch.hypotheses)))

        return Human

    def _read(self, path: Path) -> tuple[Ratings, Matcher]:
        lines = read_lines(path) if kind_of_table(path) in (".csv", ".tsv", ".txt", "") else []
        first = next(filter(str.strip, lines), "")
        if _ESA_ROW.match(first):
            return _by_system(_esa(path, lines)), self._by_line
        if first.split() == ["system", "mqm_avg_score", "seg_id"]:  # its separators are mixed
            rows = {
                n: dict(zip(first.split(), line.split(), strict=False))
                for n, line in enumerate(lines, 1)
                if line.strip()
            }
            table = Table(path, first.split(), list(rows.values())[1:], list(rows)[1:])
        else:
            table = read_table(
                path,
                lambda names: (
                    is_mqm(names) or all(columns.has_column(names, k) for k in (columns.MODEL, columns.ID, _SCORE))
                ),
                "the columns system, id and score, or the form of WMT's ESA or MQM files",
            )
        if is_mqm(table.columns):
            return _by_system(
                (each.system, Rating(each.id, each.score, texts=each.texts)) for each in mqm_ratings(table)
            ), _by_text
        return _by_system(_plain(table)), self._by_id

    def _by_id(self, ratings: Sequence[Rating], segments: Sequence[Segment], _: object) -> list[str | None]:
        return [*ids_as_written(self.path, {each.id for each in ratings}, segments)]

    def _by_line(self, ratings: Sequence[Rating], segments: Sequence[Segment], _: object) -> list[str | None]:
        """ESA counts lines from 0, and WMT's first is a canary, which a user may have taken off."""
        if not all(segment.id.isdecimal() for segment in segments):
            return [segment.id for segment in segments]
        documents = {each.id: each.document for each in ratings}

        def agreement(shift: int) -> float:
            both = [
                (documents[id], s.metadata.get("document"))
                for s in segments
                if (id := str(int(s.id) - shift)) in documents
            ]
            return fmean(rated == own for rated, own in both) if both else 1

        fitting = [shift for shift in (1, 0) if agreement(shift) == 1]
        has_canary = segments[0].id != "1" or "CANARY" in (segments[0].source or segments[0].references[0])
        if not fitting and not has_canary and "0" not in documents:
            raise InputError(
                f"{self.path} counts lines from 0, and it is not clear that these files start at that line. "
                "Give WMT's files with their first line, the canary, or add their --docs."
            )
        return [str(int(segment.id) - (fitting or [1])[0]) for segment in segments]


def _same(first: Pair, second: Pair) -> bool:
    """Ratings seldom name a region."""
    return all(
        (a.code, a.script) == (b.code, b.script) and (a.region == b.region or not a.region or not b.region)
        for a, b in ((first.source, second.source), (first.target, second.target))
    )


def _by_system(rows: Iterable[tuple[str, Rating]]) -> Ratings:
    found: Ratings = {}
    for system, rating in rows:
        found.setdefault(system.strip(), []).append(rating)
    return found


def _plain(table: Table) -> Iterable[tuple[str, Rating]]:
    kinds = (columns.MODEL, columns.ID, _SCORE, columns.PAIR, ("corpus",))
    keys = [columns.find_column(table.path, table.columns, kind) for kind in kinds]
    for line, row in zip(table.lines, table.rows, strict=True):
        system, id, cell, pair, corpus = (row.get(key or "", "").strip() for key in keys)
        if (score := number_in(cell, f"{table.path}, line {line}")) is not None:
            yield system, Rating(id, score, parse_pair(pair) if pair else None, corpus)


def _esa(path: Path, lines: Sequence[str]) -> Iterable[tuple[str, Rating]]:
    """Without the tutorial, the checks of attention, and the documents that were repeated to fill a task."""
    for number, row in enumerate(csv.reader(lines), 1):
        if not any(row):
            continue
        if len(row) < 8 or not (source := find_language(row[4])) or not (target := find_language(row[5])):
            raise InputError(f"{path}, line {number} is not a row of an ESA export. Mend it, or take it out.")
        score = number_in(row[6], f"{path}, line {number}")
        if row[3] == "TGT" and "#" not in row[7] and "tutorial" not in row[1] + row[7] and score is not None:
            yield row[1], Rating(row[2], score, Pair(source, target), document=row[7])


def _by_text(ratings: Sequence[Rating], segments: Sequence[Segment], texts: Sequence[str]) -> list[str | None]:
    """MQM's numbers have gaps, so the texts decide. Those that repeat go by their ids, or else in order."""

    def key(source: str | None, text: str) -> str:
        return "".join(nfc(f"{source if segments[0].source is not None else ''}|{text}").split())

    offered: dict[str, dict[str, None]] = {}
    for rating in sorted(ratings, key=lambda each: (len(each.id), each.id)):
        offered.setdefault(key(*rating.texts), {})[rating.id] = None
    seen, found = Counter[str](), list[str | None]()
    for segment, text in zip(segments, texts, strict=True):
        ids = list(offered.get(own := key(segment.source, text), ()))
        found.append(segment.id if segment.id in ids else next(iter(ids[seen[own] :]), None))
        seen[own] += 1
    return found
