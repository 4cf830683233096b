"""The names of people that a translation replaces, loses or invents, as the finder of name errors sees them."""

from collections.abc import Iterator, Sequence

from babelgap.findings import Finding, Span
from babelgap.languages import Pair
from babelgap.scorers.base import Shared
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.encodings import Encodings
from babelgap.scorers.errors.names import Names
from babelgap.text.language.spelling import spelt_alike

_KIND_OF_ERROR = {"replaced": "name_replaced", "lost": "name_lost", "invented": "name_added"}


class _NamesOfPeople(Names):
    # Given names are more alike than those of places and firms, and are seldom translated. Two ordinary words
    # are a title or a nickname and its translation.
    least_chances = (0.55, 0.9, 1.0)


class PersonNames:
    def __init__(self, settings: DetectorSettings, pair: Pair, shared: Shared) -> None:
        options = Names.Options.model_validate(settings.model_dump(include=set(Names.Options.model_fields)))
        self._finder = _NamesOfPeople(options, pair, shared)

    def changes(self, translations: Sequence[PersonAlignment], encodings: Encodings) -> list[list[Change]]:
        """Give each translation's changes in the names of people. With no word facts, no name can be told."""
        if self._finder.signature is None:
            return [[] for _ in translations]
        errors = self._finder.findings([aligned.word_alignment for aligned in translations], encodings)
        return [list(_of_people(*each)) for each in zip(errors, translations, strict=True)]


def _of_people(errors: Sequence[Finding], aligned: PersonAlignment) -> Iterator[Change]:
    for error in errors:
        original = error["source"]
        translated = error["translation"]
        if original and translated and spelt_alike(original[0]["text"], translated[0]["text"]):
            continue  # as Tsoy and Coj are
        if _names_a_person(original, aligned.source) or _names_a_person(translated, aligned.translation):
            yield Change(_KIND_OF_ERROR[str(error["category"])], "sociocultural", original, translated, "name")


def _names_a_person(spans: Sequence[Span], text: AnalysedText) -> bool:
    words = (word for span in spans for word in text.encoded.words_in(span))
    return any(text.kinds[word] == "name" for word in words)
