"""The errors that need no model: numbers, markup, and text that is left untranslated."""

from collections.abc import Iterable

from babelgap.records import Output, Segment
from babelgap.results import TranslationError
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from babelgap.text.copied_stretches import untranslated_errors
from babelgap.text.faults import span
from babelgap.text.markup import markup_errors
from babelgap.text.number_changes import number_errors


class Numbers(ErrorFinder):
    version = 2
    scale = rate_scale("number", "Number errors")
    signature = "errors:number"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        return number_errors(segment.source or "", text, self.pair)


class Markup(ErrorFinder):
    version = 2
    scale = rate_scale("markup", "Markup errors")
    signature = "errors:markup"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        found = markup_errors(segment.source or "", text)
        # A plural form for one or two numbers may have the count, or do without it.
        sides = [place["text"] for error in found for place in (error["source_span"], error["span"]) if place]
        return [] if "exact_count" in segment.metadata and len(sides) == 1 and sides[0][0] in "%{" else found


class Untranslated(ErrorFinder):
    version = 3
    scale = rate_scale("untranslated", "Untranslated")
    signature = "errors:untranslated"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        return untranslated_errors(segment.source or "", text, self.pair)

    def errors_if_untranslated(self, segment: Segment, output: Output) -> list[TranslationError]:
        source = segment.source or ""
        error = TranslationError(
            type="untranslated",
            source_span=span(source, 0, len(source)),
            span=span(output.text, 0, len(output.text)) if output.text.strip() else None,
            reason=str(output.why_untranslated),
        )
        return [error]
