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
        return markup_errors(segment.source or "", text)


class Untranslated(ErrorFinder):
    scale, signature = rate_scale("untranslated", "Untranslated"), "errors:untranslated"

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        return untranslated_errors(segment.source or "", text, self.pair)
