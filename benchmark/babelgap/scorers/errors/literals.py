"""The errors that need no model: numbers, markup, and text that is left untranslated."""

from collections.abc import Iterable

from babelgap.records import Segment
from babelgap.results import TranslationError
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from babelgap.text.copied_stretches import untranslated_errors
from babelgap.text.markup import markup_errors
from babelgap.text.number_changes import number_errors


class Numbers(ErrorFinder):
    scale, signature = rate_scale("number", "Number errors"), "errors:number"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        return number_errors(segment.source or "", text, self.pair)


class Markup(ErrorFinder):
    scale, signature = rate_scale("markup", "Markup errors"), "errors:markup"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        found = markup_errors(segment.source or "", text)
        # A plural form for one or two numbers may have the count, or do without it.
        sides = [place["text"] for error in found for place in (error["source_span"], error["span"]) if place]
        return [] if "exact_count" in segment.metadata and len(sides) == 1 and sides[0][0] in "%{" else found


class Untranslated(ErrorFinder):
    version, scale, signature = 2, rate_scale("untranslated", "Untranslated"), "errors:untranslated"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        return untranslated_errors(segment.source or "", text, self.pair)
