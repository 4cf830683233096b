"""Nations, and other groups that the lexicon of groups lacks, tied across languages by the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from babelgap.findings import Span
from babelgap.scorers.bias.source.group_index import GroupIndex
from babelgap.scorers.bias.source.group_terms import GroupTerm, is_about_a_person
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.words.changes import AXIS_OF_LIST, CATEGORY_OF_LIST
from babelgap.scorers.bias.words.group_lexicon import Concept
from babelgap.text.alignment import AlignedSide
from babelgap.text.language.spelling import spelt_alike

_SAME_GROUP = 0.8  # the likeness from which two terms count as one
_NEAR_THE_BEST = 0.08  # a term may also name any group whose likeness is so near to that of its nearest


@dataclass(frozen=True)
class _Mention:
    """Words that a lexicon of people lists for a group, or that the network takes for one."""

    words: range
    span: Span
    base_form: str  # for a listed term the first of its line in the lexicon, and for another its own text
    is_listed: bool

    @property
    def spellings(self) -> tuple[str, str]:
        return self.base_form, self.span["text"]


class IndexedGroups:
    """The mentions of groups in a source or a translation."""

    def __init__(self, text: AnalysedText, side: AlignedSide) -> None:
        self._text = text
        self._side = side
        listed = list(self._listed())
        self._listed_words = {word for mention in listed for word in mention.words}
        self._mentions = listed + list(self._unlisted())

    def _listed(self) -> Iterator[_Mention]:
        finder = self._text.reader.finder
        if finder is None:
            return
        for line, spans in self._text.mentions.groups.items():
            base_form = finder.group_lists[line.list_name][line.number][0]
            for span in spans:
                if words := self._text.encoded.words_in(span):
                    yield _Mention(words, span, base_form, is_listed=True)

    def _unlisted(self) -> Iterator[_Mention]:
        text = self._text
        likely = [word for word in range(len(text.words)) if text.is_likely("group", word)]
        for run in text.encoded.runs([word for word in likely if word not in self._listed_words], across=("", " ")):
            span = text.encoded.span(run[0], run[-1])
            yield _Mention(range(run[0], run[-1] + 1), span, span["text"], is_listed=False)

    def terms_to_embed(self) -> list[str]:
        """Give the terms whose vectors `unmatched` needs, so that those of many texts can be embedded at once."""
        return [spelling for mention in self._mentions for spelling in mention.spellings]

    def unmatched(self, other: "IndexedGroups", index: GroupIndex, known: Sequence[GroupTerm]) -> Iterator[GroupTerm]:
        """Find each mention of a group that the other text does not name. The words of `known` terms are left out."""
        known_words = {word for term in known if not term.is_loose for word in term.words}
        of_other = {each.base_form: index.likeness_to_each_group(each.spellings) for each in other._mentions}
        for mention in self._mentions:
            group = index.group_named_by(mention.spellings)
            if group is None or not known_words.isdisjoint(mention.words) or self._is_carried_over(mention, other):
                continue
            other_names_group = any(row[group] > row.max() - _NEAR_THE_BEST for row in of_other.values())
            other_has_synonym = any(index.likeness(mention.base_form, form) > _SAME_GROUP for form in of_other)
            if not other_names_group and not other_has_synonym:
                yield self._as_term(mention, index.groups[group].list_name)

    def _as_term(self, mention: _Mention, list_name: str) -> GroupTerm:
        concept = Concept(AXIS_OF_LIST[list_name], AXIS_OF_LIST[list_name], CATEGORY_OF_LIST[list_name], True)
        # Beside a lexicon of groups, the other lists add only such words as “God”, which come and go in exclamations.
        may_count_alone = list_name == "nations" or self._text.reader.groups is None
        is_personal = may_count_alone and is_about_a_person(self._text, mention.words)
        return GroupTerm(
            span=mention.span,
            words=mention.words,
            concept=concept,
            tone="neutral",
            is_loose=not is_personal,
            is_hidden=False,
            is_about_a_person=is_personal,
        )

    def _is_carried_over(self, mention: _Mention, other: "IndexedGroups") -> bool:
        """Tell whether the other text has a mention as it is, word for word, or as a name that is spelt like it."""
        spelling = mention.span["text"]
        if spelling.casefold() in other._text.encoded.text.casefold():
            return True
        if len(mention.words) > 1 and all(self._side.links.likeness[word] > _SAME_GROUP for word in mention.words):
            return True
        # “Kolumbie” may be the District of Columbia.
        unlisted_partners = self._side.partners(mention.words) - other._listed_words
        return any(spelt_alike(spelling, other._text.words[word], closely=True) for word in unlisted_partners)
