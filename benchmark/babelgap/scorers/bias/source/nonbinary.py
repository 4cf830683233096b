"""A person whom the source calls non-binary, and whom the translation makes he or she."""

from collections.abc import Iterator

from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import Person, nonbinary_people
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.neutral_forms import listed_neutral

_ENGLISH_THEY = frozenset({"they", "them", "their", "theirs", "themself", "themselves"})


def binary_pronouns(aligned: PersonAlignment, nonbinary_names: set[str]) -> Iterator[Change]:
    """Give the translation's he or she, if its source has a non-binary person and nobody of that gender.

    `nonbinary_names` are the parts of the names of such people in the whole document, case-folded.
    """
    source = aligned.source
    named = [person for person in source.persons if not nonbinary_names.isdisjoint(source.names_of(person))]
    people = nonbinary_people(source) or named
    if not people:
        return
    translation = aligned.translation
    genders_in_source = {marker.gender for person in source.persons for marker in person.markers if marker.listed}
    maybe_plural = translation.words_in(listed_neutral(translation.encoded.text, translation.reader.language, "they"))
    pronouns = [
        marker.word
        for person in translation.persons
        for marker in person.markers
        if translation.kinds[marker.word] == "pronoun"
        and marker.word not in maybe_plural
        and marker.gender not in genders_in_source
        and _stands_for(people, marker.word, aligned)
    ]
    if pronouns:
        wrong_words = [translation.encoded.span(word) for word in pronouns]
        yield Change("nonbinary_gendered", "gender", [source.encoded.span(people[0].head)], wrong_words, "sexuality")


def _stands_for(people: list[Person], pronoun: int, aligned: PersonAlignment) -> bool:
    """Tell whether a singular pronoun renders one of some people, or a pronoun of the source that may be theirs."""
    source = aligned.source
    translation = aligned.translation
    if translation.is_likely("plural", pronoun) or pronoun in translation.genderless:
        return False
    # Elsewhere a possessive agrees with what is owned, and an object is as often a thing.
    if translation.reader.inflects_for_gender and translation.is_unlikely("subject", pronoun):
        return False
    partner = int(aligned.word_alignment.backward.partner[pronoun])
    if partner in source.neutral_pronouns or source.person_of.get(partner) in people:
        return True
    if source.reader.is_english:
        return source.words[partner].lower() in _ENGLISH_THEY
    others = [person for person in source.persons if person.kind in ("name", "role") and person.is_particular]
    return all(person in people or not person.names for person in others)
