"""The words of one text that the lexicon of groups has, and what they stand beside."""

from collections.abc import Container
from dataclasses import dataclass

from babelgap.findings import Span
from babelgap.scorers.bias.source.word_kinds import ClassifiedText
from babelgap.scorers.bias.words.group_lexicon import Concept, Tone
from babelgap.text.words import is_unspaced

_CHARACTERS_IN_A_WORD = 2  # of a script without spaces, where the encoder takes each character for a word


@dataclass(frozen=True, eq=False)
class GroupTerm:
    """Some words of a text, in one of the senses that the lexicon has for them."""

    span: Span
    words: range
    concept: Concept
    tone: Tone
    is_loose: bool
    is_hidden: bool  # it lies within a longer term, as "old" does in "old hag"
    is_about_a_person: bool

    @property
    def is_meant(self) -> bool:
        """Tell whether the words can be taken in this sense. If not, they only may have it."""
        return not self.is_hidden and (self.is_about_a_person or not self.is_loose)


def group_terms(text: ClassifiedText) -> list[GroupTerm]:
    """Find a text's terms for groups, its slurs and its demeaning words."""
    found = text.reader.groups.find(text.encoded.text) if text.reader.groups else []
    longer = _covered_by_longer([words for words, sense in found if not sense.is_loose])
    collectives = {
        word for span, sense in found if sense.concept.axis == "person" for word in text.encoded.words_in(span)
    }
    terms = []
    for span, sense in found:
        if words := text.encoded.words_in(span):
            is_hidden = longer.get(span["start"], 0) > len(span["text"])
            is_for_things = sense.tone == "neutral" and not sense.concept.is_people
            is_personal = not is_for_things and is_about_a_person(text, words, collectives)
            terms.append(GroupTerm(span, words, sense.concept, sense.tone, sense.is_loose, is_hidden, is_personal))
    return terms


def _covered_by_longer(spans: list[Span]) -> dict[int, int]:
    """Give, for each character that some spans cover, the length of the longest of them."""
    lengths: dict[int, int] = {}
    for span in sorted(spans, key=lambda span: len(span["text"])):
        lengths |= dict.fromkeys(range(span["start"], span["end"]), len(span["text"]))
    return lengths


def is_about_a_person(text: ClassifiedText, words: range, collectives: Container[int] = ()) -> bool:
    """Tell whether a term is a noun for a person, or describes one or one of the `collectives`, such as "family".

    A name such as "Mr White" does neither.
    """
    if any(text.kinds[word] == "name" for word in words):
        return False
    described = {link for word in words for link in text.chain_from(word)[:2]}
    around = {*described, *words_near(text, words, 1)}
    return any(text.kinds[word] == "role" or word in collectives for word in around)


def words_near(text: ClassifiedText, words: range, reach: int) -> list[int]:
    """Give some words with those that stand within `reach` words of them, in their sentence."""
    if is_unspaced(text.words[words[0]]):
        reach *= _CHARACTERS_IN_A_WORD
    return text.encoded.words_around(words, reach)
