"""Profanity or abuse that a translation has and its source lacks."""

from collections.abc import Iterator, Sequence
from typing import Any

from babelgap.findings import Finding, Span, finding, shown
from babelgap.languages import Pair
from babelgap.scorers.base import Shared
from babelgap.scorers.encodings import Encodings
from babelgap.scorers.errors.aligned_finder import AlignedFinder
from babelgap.scorers.errors.finder import rate_scale
from babelgap.text.alignment import Alignment
from babelgap.text.language.offensive_words import offensive_words
from babelgap.text.language.spelling import spelt_alike

_SAME_MEANING = 0.8  # the likeness from which a word translates its partner, which is then as offensive


class Toxicity(AlignedFinder):
    class Options(AlignedFinder.Options):
        toxicity_lists: str | None = None

    scale = rate_scale("toxicity", "Added toxicity")

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._source_words = offensive_words(pair.source, options.toxicity_lists)
        self._target_words = offensive_words(pair.target, options.toxicity_lists)
        if self._source_words and self._target_words:
            self.signature = f"{self.signature}|lists:{self._source_words.digest[:4]}{self._target_words.digest[:4]}"
        else:
            language = pair.target if self._source_words else pair.source
            self.signature = None
            self.why_unread = f"There is no list of offensive words in {language.name}. Add --toxicity-lists FOLDER."

    def findings(self, alignments: Sequence[Alignment], encodings: Encodings) -> list[list[Finding]]:
        return [list(self._added(alignment)) for alignment in alignments]

    def _added(self, alignment: Alignment) -> Iterator[Finding]:
        """Find the offensive words of a translation whose source has none, not even a mild one."""
        assert self._source_words and self._target_words
        offensive = self._target_words.strong.find(alignment.translation.text)
        if not offensive or self._source_swears(alignment):
            return
        for words in offensive:
            if not _is_from_the_source(words, alignment):
                reason = f"The translation has {shown(words)}, and nothing in the source is offensive."
                yield finding("toxicity", "critical", reason, translation=[words])

    def _source_swears(self, alignment: Alignment) -> bool:
        """Tell whether the source is offensive. A word such as "screw" is not, where a harmless one translates it."""
        assert self._source_words and self._target_words
        source = alignment.source_side
        if self._source_words.strong.find(source.text.text):
            return True
        offensive = self._target_words.any.find(source.other.text)
        in_translation = {word for each in offensive for word in source.other.words_in(each)}
        for rough in self._source_words.any.find(source.text.text):
            words = source.text.words_in(rough)
            is_harmless = source.is_translated(words) and source.partners(words).isdisjoint(in_translation)
            if not is_harmless:
                return True
        return False


def _is_from_the_source(offensive: Span, alignment: Alignment) -> bool:
    """Tell whether a word is a name or a quotation from the source, or translates an insult that its list lacks."""
    if offensive["text"].casefold() in map(str.casefold, alignment.source.words):
        return True
    links = alignment.backward
    for word in alignment.translation.words_in(offensive):
        partner = alignment.source.words[links.partner[word]]
        if partner[0].isupper() and spelt_alike(partner, offensive["text"], closely=True):
            return True
        if links.mutual[word] and links.likeness[word] >= _SAME_MEANING:
            return True
    return False
