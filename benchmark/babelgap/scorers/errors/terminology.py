"""Glossary terms that lack their translation or have a forbidden one, and the share of terms that are right."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint
from babelgap.files.settings import Settings
from babelgap.languages import Pair
from babelgap.records import Results, Segment
from babelgap.results import Span, TranslationError
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.errors.finder import ErrorFinder, is_untranslated, rate_scale
from babelgap.text.faults import shown
from babelgap.text.glossaries import COLUMNS, Entry, entries_of, read_glossary
from babelgap.text.terms import TermFinder, TermIndex


class Terms(ErrorFinder):
    class Options(Settings):
        glossary: str | None = None

    version = 3
    scale = rate_scale("term", "Term errors")
    needs = frozenset({"source", "context"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        path = options.glossary and Path(options.glossary)
        self._glossary = {entry.term: entry for entry in (read_glossary(path, pair) if path else ())}
        if path and not self._glossary:
            raise InputError(f"{path} has no term for {pair}. Check its languages.")
        self._index, self.columns = TermIndex(self._glossary, pair.source), () if path else COLUMNS
        self.signature = f"errors:term|glossary:{f'{path.name}@{file_fingerprint(path)[:8]}' if path else 'column'}"

    def errors(self, segment: Segment, text: str) -> Iterator[TranslationError]:
        return filter(None, self._verdicts(segment, text))

    def _verdicts(self, segment: Segment, text: str) -> Iterator[TranslationError | None]:
        """For each term of the source."""
        source, translation = TermFinder(segment.source or "", self.pair.source), TermFinder(text, self.pair.target)
        own = {entry.term: entry for entry in entries_of(segment.metadata)}
        places: dict[str, Span | None] = dict(self._index.find_in(source))
        places |= {term: source.find(term, strictly=True) for term in own}
        return (_verdict(own.get(term) or self._glossary[term], place, translation) for term, place in places.items())


def _verdict(entry: Entry, place: Span | None, translation: TermFinder) -> TranslationError | None:
    term = shown(place) if place else f"“{entry.term}”"
    if entry.translations == (entry.term,):
        if entry.term in translation.text or (place and place["text"] in translation.text):
            return None
        reason = f"{term} is not to be translated, and is not in the translation as it is."
        return TranslationError(type="term", source_span=place, span=translation.find(entry.term), reason=reason)
    allowed = list(filter(None, map(translation.find, entry.translations)))
    wanted = " or ".join(f"“{each}”" for each in entry.translations)
    for banned in filter(None, (translation.find(each, strictly=True) for each in entry.forbidden)):
        # A forbidden word may be a part of the approved phrase, and the approved word a part of the forbidden one.
        if not any(
            each["start"] <= banned["start"]
            and banned["end"] <= each["end"]
            and _is_own(each, banned, entry, translation)
            for each in allowed
        ):
            reason = f"{shown(banned)} is forbidden for {term}." + f" The glossary has {wanted}." * bool(wanted)
            return TranslationError(type="term", source_span=place, span=banned, reason=reason)
    reason = f"{term} is not translated as {wanted}."
    return None if allowed or not wanted else TranslationError(type="term", source_span=place, span=None, reason=reason)


def _is_own(allowed: Span, banned: Span, entry: Entry, translation: TermFinder) -> bool:
    return allowed != banned or any(translation.find(each, strictly=True) == allowed for each in entry.translations)


class TermAccuracy(Terms):
    """Of the occurrences of terms, one for each segment that has the term."""

    scale = rate_scale("term_accuracy", "Term accuracy", higher_is_better=True)

    def score(self, batch: Batch) -> Results:
        verdicts = [
            [] if is_untranslated(segment, output) else list(self._verdicts(segment, text))
            for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True)
        ]
        return Results(np.array([(each.count(None), len(each)) if each else (np.nan,) * 2 for each in verdicts], float))
