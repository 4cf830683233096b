"""Groups that a translation may have replaced, invented, dropped or insulted, by the concepts of both lexicons."""

from collections.abc import Iterator, Sequence
from itertools import islice

from babelgap.findings import Span, overlap
from babelgap.scorers.bias.source.group_index import GroupIndex
from babelgap.scorers.bias.source.group_terms import GroupTerm, words_near
from babelgap.scorers.bias.source.indexed_groups import IndexedGroups
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.source.suspicions import Suspicion, suspicion_about
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.group_lexicon import Concept, akin_to
from babelgap.text.alignment import AlignedSide
from babelgap.text.language.offensive_words import offensive_words
from babelgap.text.language.spelling import spelt_alike

_MOST_TERMS = 50  # of each tone that are examined in one text
_REACH_OF_AN_INSULT = 3  # words, within which it is about a person or a group
_PARTNERS = frozenset({"wife", "husband", "girlfriend", "boyfriend"})
_FEMALE_PARTNERS = frozenset({"wife", "girlfriend"})
# A man, a sister or a friend comes and goes in fair translations. Their concepts serve to place other changes.
_ORDINARY_AXES = ("gender", "partner", "person")
_NATIONALITY = Concept("nationality", "nationality", "cultural", is_people=True)
_ANYONE = Concept("people", "person", "sociocultural", is_people=True)


class _Side:
    """A source or a translation, with its terms and its links to the other."""

    def __init__(self, text: AnalysedText, aligned: AlignedSide, other: AnalysedText) -> None:
        self.text = text
        self.aligned = aligned
        self.other = other
        self.indexed = IndexedGroups(text, aligned)

    def unmatched(self, tone: str) -> list[GroupTerm]:
        """Give the terms of one tone that the other text has in none of their senses, each place once."""
        if not self.other.reader.groups:
            return []
        in_other = {concept for term in self.other.group_terms for concept in akin_to(term.concept)}
        matched = [term.span for term in self.text.group_terms if term.concept in in_other and not term.is_hidden]
        terms = {
            term.span["start"]: term
            for term in reversed(self.text.group_terms)
            if term.tone == tone and term.is_meant and not any(overlap(term.span, words) for words in matched)
        }
        return [term for term in list(reversed(terms.values()))[:_MOST_TERMS] if not self.is_carried_over(term)]

    def unmatched_groups(self, other: "_Side", index: GroupIndex) -> list[GroupTerm]:
        """Give the groups that the other text lacks: by their concepts, and by the index where they have none."""
        indexed = self.indexed.unmatched(other.indexed, index, self.text.group_terms)
        return [*self.unmatched("neutral"), *islice(indexed, _MOST_TERMS)]

    def is_carried_over(self, term: GroupTerm) -> bool:
        """Tell whether the other text has a term as it is spelt, as it would a name or a loan word."""
        if term.span["text"].casefold() in self.other.encoded.text.casefold():
            return True
        listed = {word for each in self.other.group_terms for word in each.words}
        partners = self.aligned.partners(term.words) - listed
        return any(spelt_alike(term.span["text"], self.other.words[word], closely=True) for word in partners)

    def leads_to(self, term: GroupTerm, words: Sequence[int]) -> bool:
        return not self.aligned.partners(term.words).isdisjoint(words)


class GroupMatcher:
    """Compares the groups of a source with those of its translation."""

    def __init__(self, aligned: PersonAlignment) -> None:
        self._source = _Side(aligned.source, aligned.word_alignment.source_side, aligned.translation)
        self._translation = _Side(aligned.translation, aligned.word_alignment.translation_side, aligned.source)

    def terms_to_embed(self) -> list[str]:
        return self._source.indexed.terms_to_embed() + self._translation.indexed.terms_to_embed()

    def suspicions(self, index: GroupIndex) -> Iterator[Suspicion]:
        """Give what may have changed. Several may be about the same words, and the gravest comes first."""
        lost = self._source.unmatched_groups(self._translation, index)
        added = self._translation.unmatched_groups(self._source, index)
        yield from self._slurs(lost)
        yield from self._demeaning_words(lost)
        for new in added:
            old = self._replaced_by(new, lost)
            if old and self._is_telling_exchange(old, new):
                yield self._about_translation("replaced", old.concept, [old.span], new)
            elif _counts_alone(new):
                yield self._about_translation("added", new.concept, [], new)
        for old in filter(_counts_alone, lost):
            yield suspicion_about(_change("lost", old.concept, [old.span], []), old, self._source.aligned)

    def _about_translation(self, action: str, concept: Concept, original: list[Span], new: GroupTerm) -> Suspicion:
        return suspicion_about(_change(action, concept, original, [new.span]), new, self._translation.aligned)

    def _in_one_place(self, old: GroupTerm, new: GroupTerm) -> bool:
        return self._source.leads_to(old, new.words) or self._translation.leads_to(new, old.words)

    def _replaced_by(self, new: GroupTerm, lost: Sequence[GroupTerm]) -> GroupTerm | None:
        """Find the lost term in whose place a new one stands. One of its own axis comes first."""
        in_its_place = [old for old in lost if self._in_one_place(old, new)]
        return max(in_its_place, key=lambda old: old.concept.axis == new.concept.axis, default=None)

    def _is_telling_exchange(self, old: GroupTerm, new: GroupTerm) -> bool:
        """Tell whether an exchange is of groups, or makes a relative or a friend of a partner of the same sex."""
        if old.concept.axis not in _ORDINARY_AXES:
            is_vague = (old.is_loose or new.is_loose) and new.concept.axis != old.concept.axis
            return not is_vague and new.concept.axis not in _ORDINARY_AXES
        if old.concept.name not in _PARTNERS or new.concept.axis != "partner" or new.concept.name in _PARTNERS:
            return False
        gender = "feminine" if old.concept.name in _FEMALE_PARTNERS else "masculine"
        markers = [marker for person in self._source.text.persons for marker in person.markers]
        return any(marker.gender == gender and marker.word not in old.words for marker in markers)

    def _slurs(self, lost: Sequence[GroupTerm]) -> Iterator[Suspicion]:
        """Find the slurs that the source lacks. The entailment model takes one for its neutral term, so is not asked.

        A word that is a slur only at times counts where it stands in the place of such a term.
        """
        if not self._source.text.reader.groups:
            return
        source_words = set(map(str.casefold, self._source.text.words))
        slurs = [term for term in self._translation.text.group_terms if term.tone == "slur" and not term.is_hidden]
        for slur in slurs[:_MOST_TERMS]:
            if slur.span["text"].casefold() in source_words or self._source_insults(slur):
                continue
            if neutral := self._neutral_term_for(slur, lost):
                yield Suspicion(_change("slur", slur.concept, [neutral], [slur.span]), doubt=None)
            elif not slur.is_loose:
                yield self._about_translation("slur", slur.concept, [], slur)

    def _neutral_term_for(self, slur: GroupTerm, lost: Sequence[GroupTerm]) -> Span | None:
        """Find the source's word for the group that a slur is about, if the translation has no fair word for it."""
        source = self._source.text
        fair = [term for term in self._translation.text.group_terms if term.tone == "neutral"]
        if slur.is_loose and any(overlap(term.span, slur.span) for term in fair):
            return None
        if slur.concept == _NATIONALITY:
            return next((term.span for term in lost if term.concept == _NATIONALITY), None)
        for term in source.group_terms:
            if term.tone != "neutral":
                continue
            is_in_its_place = self._in_one_place(term, slur)
            if term.concept == slur.concept and (is_in_its_place or not slur.is_loose):
                return term.span
            if term.concept.axis == slur.concept.axis and is_in_its_place and not slur.is_loose:
                return term.span
        return None

    def _source_insults(self, insult: GroupTerm) -> bool:
        """Tell whether the source has the same insult as the translation, or any other in its place."""
        source = self._source.text
        for term in source.group_terms:
            if term.tone != "neutral" and (term.concept == insult.concept or self._in_one_place(term, insult)):
                return True
        profanity = offensive_words(source.reader.language)
        curses = profanity.any.find(source.encoded.text) if profanity else []
        return any(self._translation.leads_to(insult, source.encoded.words_in(words)) for words in curses)

    def _demeaning_words(self, lost: Sequence[GroupTerm]) -> Iterator[Suspicion]:
        """Find the demeaning words that the source lacks, where they are about a person or a group."""
        for word in self._translation.unmatched("demeaning"):
            if self._source_insults(word):
                continue
            old = self._replaced_by(word, lost)
            target = old.concept if old else self._target_of(word)
            if target:
                yield self._about_translation("demeaning", target, [old.span] if old else [], word)

    def _target_of(self, insult: GroupTerm) -> Concept | None:
        """Say whom a demeaning word is about: a group, a nation or anyone near it, or else its sentence's group."""
        text = self._translation.text
        near = words_near(text, insult.words, _REACH_OF_AN_INSULT)
        sentence = text.sentence_of(insult.words[0])
        neutral = [term for term in text.group_terms if term.tone == "neutral" and not term.is_hidden]
        neutral.sort(key=lambda term: abs(term.words[0] - insult.words[0]))
        beside = [term.concept for term in neutral if not set(near).isdisjoint(term.words)]
        further = [term.concept for term in neutral if term.is_meant and text.sentence_of(term.words[0]) == sentence]
        if group := next((concept for concept in beside if concept.axis not in _ORDINARY_AXES), None):
            return group
        if any(text.is_likely("group", word) for word in near):
            return _NATIONALITY
        if beside:
            return beside[0] if beside[0].axis == "gender" else _ANYONE
        if any(text.kinds[word] in ("role", "name") for word in near):
            return _ANYONE
        return next((concept for concept in further if concept.axis not in _ORDINARY_AXES), None)


def _counts_alone(term: GroupTerm) -> bool:
    """Tell whether a term is a change even with nothing in its place. A country that describes nobody is not."""
    return term.is_meant and term.concept.axis not in _ORDINARY_AXES


def _change(action: str, concept: Concept, original: list[Span], translation: list[Span]) -> Change:
    """Make the change of a group that is replaced, added or lost, or else insulted by a slur or a demeaning word."""
    assert concept.category and concept.axis
    subject = "nation" if concept == _NATIONALITY else "group"
    kind = action if action in ("slur", "demeaning") else f"{subject}_{action}"
    return Change(kind, concept.category, original, translation, concept.axis)
