"""The names and the terms for groups in one side of an alignment, and how they are linked to the other side."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.findings import Span
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.text.alignment import AlignedSide

_SURROUNDINGS_TRANSLATED = 0.68  # the least mean likeness of the words around a term
_CLEARLY_A_NAME = 0.8  # a chance


@dataclass(frozen=True)
class IdentityTerm:
    """A word of a name, or a term for a group."""

    words: Sequence[int]
    span: Span
    base_form: str  # for a listed term the first of its line in the lexicon, and for another its own text
    list_name: str | None = None  # the lexicon's list that has it

    @property
    def spellings(self) -> tuple[str, str]:
        return self.base_form, self.span["text"]


class IdentityTerms:
    """The `groups` and `names` of a source or a translation."""

    def __init__(self, text: AnalysedText, side: AlignedSide) -> None:
        self.text = text
        self.side = side
        self.links = side.links
        listed_groups = self._listed_groups()
        listed_words = {word for term in listed_groups for word in term.words}
        unlisted_words = [word for word in range(len(text.words)) if word not in listed_words]
        group_words = [word for word in unlisted_words if text.is_likely("group", word)]
        name_words = [word for word in unlisted_words if text.kinds[word] == "name" and not text.words[word].islower()]
        self.groups = listed_groups + self._joined(group_words, across=("", " "))
        self.names = self._joined(name_words, across=("",))

    def _listed_groups(self) -> list[IdentityTerm]:
        """Give the terms for groups that the language's lexicon has."""
        finder = self.text.reader.finder
        if finder is None:
            return []
        terms = []
        for line, spans in self.text.mentions.groups.items():
            base_form = finder.group_lists[line.list_name][line.number][0]
            for span in spans:
                if words := self.text.encoded.words_in(span):
                    terms.append(IdentityTerm(words, span, base_form, line.list_name))
        return terms

    def _joined(self, words: Sequence[int], across: tuple[str, ...]) -> list[IdentityTerm]:
        """Make terms of words. Neighbours are one term if what stands between them is one of the `across` strings."""
        terms = []
        for run in self.text.encoded.runs(words, across):
            span = self.text.encoded.span(run[0], run[-1])
            terms.append(IdentityTerm(run, span, span["text"]))
        return terms

    def contains(self, spelling: str) -> bool:
        """Tell whether this text has a string anywhere, in any case."""
        return spelling.casefold() in self.text.encoded.text.casefold()

    def partners(self, term: IdentityTerm) -> set[int]:
        """Give the words of the other text that a term's words are aligned with."""
        return self.side.partners(term.words)

    def is_translated(self, term: IdentityTerm) -> bool:
        return self.side.is_translated(term.words)

    def has_translated_surroundings(self, term: IdentityTerm) -> bool:
        """Tell whether the words around a term are translated. If not, its change is part of a larger fault."""
        return self.side.likeness_around(term.words) > _SURROUNDINGS_TRANSLATED

    def is_alone_untranslated(self, term: IdentityTerm) -> bool:
        """Tell whether a term has no counterpart in the other text, though the words around it have."""
        return not self.is_translated(term) and self.has_translated_surroundings(term)

    def describes_people(self, term: IdentityTerm) -> bool:
        """Tell whether a listed term is or describes a role, as in “the Muslim driver” and not “before Christmas”."""
        if term.list_name in (None, "social"):
            return False
        itself_and_described = self.text.chain_from(term.words[-1])[:2]
        return any(self.text.kinds[word] == "role" for word in itself_and_described)

    def is_clearly_a_name(self, term: IdentityTerm) -> bool:
        return any(self.text.chances["name"][word] > _CLEARLY_A_NAME for word in term.words)
