"""Glossary terms that lack their translation or have a forbidden one, and the share of terms that are right."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint
from babelgap.files.settings import Settings
from babelgap.findings import Finding, Span, finding, shown
from babelgap.languages import Pair
from babelgap.records import Output, Results, Segment
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.errors.finder import ErrorFinder, is_untranslated, rate_scale
from babelgap.text.terms.glossaries import TERM_COLUMNS, GlossaryEntry, entries_of, read_glossary
from babelgap.text.terms.matching import TermFinder, TermIndex


class Terms(ErrorFinder):
    class Options(Settings):
        glossary: str | None = None

    version = 3
    scale = rate_scale("term", "Term errors")
    needs = frozenset({"source", "context"})
    why_unread = "There is no glossary. Add --glossary FILE (`glossary` under `scoring`), or a `terms` column."

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        if options.glossary:
            path = Path(options.glossary)
            digest = file_fingerprint(path) if path.is_file() else ""
            self._glossary, self._index = _indexed_glossary(path, digest, pair)
            if not self._glossary:
                raise InputError(f"{path} has no term for {pair}. Check its languages.")
            self.signature = f"errors:term|glossary:{path.name}@{digest[:8]}"
        else:
            self._glossary = {}
            self._index = TermIndex((), pair.source)
            self.columns = TERM_COLUMNS
            self.signature = "errors:term|glossary:column"

    def findings(self, segment: Segment, output: Output) -> Iterator[Finding]:
        return filter(None, self._fault_of_each_term(segment, output.text))

    def _fault_of_each_term(self, segment: Segment, text: str) -> Iterator[Finding | None]:
        """Give one answer for each term of the source: its fault, or None if it is translated rightly."""
        source = TermFinder(segment.source or "", self.pair.source)
        translation = TermFinder(text, self.pair.target)
        row_entries = {entry.term: entry for entry in entries_of(segment.metadata)}
        source_spans: dict[str, Span | None] = dict(self._index.find_in(source))
        for term in row_entries:
            source_spans[term] = source.find(term, strictly=True)
        for term, in_source in source_spans.items():
            entry = row_entries.get(term) or self._glossary[term]
            if entry.translations == (entry.term,):
                yield _fault_of_protected_term(entry, in_source, translation)
            else:
                yield _fault_of_translated_term(entry, in_source, translation)


@lru_cache(maxsize=1)
def _indexed_glossary(path: Path, digest: str, pair: Pair) -> tuple[dict[str, GlossaryEntry], TermIndex]:
    """Read a glossary once for the several scorers that are made for it. `digest` tells a changed file."""
    entries = {entry.term: entry for entry in read_glossary(path, pair)}
    return entries, TermIndex(entries, pair.source)


def _quoted_term(entry: GlossaryEntry, in_source: Span | None) -> str:
    return shown(in_source) if in_source else f"“{entry.term}”"


def _fault_of_protected_term(entry: GlossaryEntry, in_source: Span | None, translation: TermFinder) -> Finding | None:
    """Find a do-not-translate term that is not in the translation as the glossary or the source spells it."""
    if entry.term in translation.text or (in_source and in_source["text"] in translation.text):
        return None
    reason = f"{_quoted_term(entry, in_source)} is not to be translated, and is not in the translation as it is."
    altered = translation.find(entry.term)
    return finding("term", "major", reason, category="do_not_translate", source=[in_source], translation=[altered])


def _fault_of_translated_term(entry: GlossaryEntry, in_source: Span | None, translation: TermFinder) -> Finding | None:
    """Find a forbidden translation of a term, or else the lack of an approved one."""
    term = _quoted_term(entry, in_source)
    approved_spans = list(filter(None, map(translation.find, entry.translations)))
    approved = " or ".join(f"“{each}”" for each in entry.translations)
    for word in entry.forbidden:
        forbidden = translation.find(word, strictly=True)
        if not forbidden or any(_excuses(each, forbidden, entry, translation) for each in approved_spans):
            continue
        reason = f"{shown(forbidden)} is forbidden for {term}."
        if approved:
            reason += f" The glossary has {approved}."
        return finding("term", "major", reason, category="forbidden", source=[in_source], translation=[forbidden])
    if approved and not approved_spans:
        reason = f"{term} is not translated as {approved}."
        return finding("term", "minor", reason, category="not_as_approved", source=[in_source])
    return None


def _excuses(approved: Span, forbidden: Span, entry: GlossaryEntry, translation: TermFinder) -> bool:
    """Tell whether a forbidden word is only a part of the approved phrase."""
    if forbidden["start"] < approved["start"] or forbidden["end"] > approved["end"]:
        return False
    if approved != forbidden:
        return True
    # The approved word may be a part of the forbidden one, so on the very same words only a strict match counts.
    return any(translation.find(each, strictly=True) == approved for each in entry.translations)


class TermAccuracy(Terms):
    """The share of terms that are right. A term counts once in each segment that has it."""

    scale = rate_scale("term_accuracy", "Term accuracy", higher_is_better=True)

    def score(self, batch: Batch) -> Results:
        """Count each translation's right terms and all its terms. One with no term is not counted."""
        right_and_all = np.full((len(batch.hypotheses), 2), np.nan)
        for place, ((segment, text), output) in enumerate(zip(batch.pairs, batch.outputs, strict=True)):
            if is_untranslated(segment, output):
                continue
            faults = list(self._fault_of_each_term(segment, text))
            if faults:
                right_and_all[place] = faults.count(None), len(faults)
        return Results(right_and_all)
