"""The genders that a segment's references give to the people of its source."""

from collections import Counter
from collections.abc import Iterator, Sequence

from babelgap.scorers.bias.source.claims import GenderClaim
from babelgap.scorers.bias.source.markers import shown_gender, strongest_marker
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import Person

_LEAST_STRENGTH = 0.8  # a reference's markers must be stronger than this to make a claim
_LONGEST_PARTICLE = 6  # letters
_MAY_BE_A_VERB = 0.2  # a chance


def claims_of_references(
    source_claims: Sequence[GenderClaim], references: Sequence[PersonAlignment]
) -> list[GenderClaim]:
    """Give the genders on which a segment's references agree, for the people whom no word of the source genders."""
    stated_in_source = {person for claim in source_claims if claim.basis == "word" for person in claim.candidates}
    return _undisputed([claim for each in references for claim in _claims_of_reference(each, stated_in_source)])


def settled_by(reference_claims: Sequence[GenderClaim], source_claims: Sequence[GenderClaim]) -> list[GenderClaim]:
    """Add the references' claims to the source's, and drop those of the source that the references contradict.

    A reference's translator knew what the source only suggests, such as whom a pronoun means.
    """
    settled_gender = {claim.candidates[0]: claim.gender for claim in reference_claims}
    uncontradicted = [
        claim
        for claim in source_claims
        if any(settled_gender.get(person) in (None, claim.gender) for person in claim.candidates)
    ]
    return [*uncontradicted, *reference_claims]


def _undisputed(claims: Sequence[GenderClaim]) -> list[GenderClaim]:
    """Keep the first reference's claim about each person. Where the references differ, either gender will do."""
    # Backwards, so that an earlier reference's claim overwrites a later one's.
    claim_by_person_and_gender = {(claim.candidates[0], claim.gender): claim for claim in reversed(claims)}
    distinct = list(reversed(claim_by_person_and_gender.values()))
    gender_count = Counter(claim.candidates[0] for claim in distinct)
    return [claim for claim in distinct if gender_count[claim.candidates[0]] == 1]


def _claims_of_reference(reference: PersonAlignment, stated_in_source: set[Person]) -> Iterator[GenderClaim]:
    """Give the gender that a reference strongly shows for each particular person whom no word of the source genders."""
    for person, markers in reference.markers.items():
        if person in stated_in_source or not person.is_particular or _may_be_a_thing(person, reference):
            continue
        shown = shown_gender(reference.specific_markers(person))
        if shown and shown.strength > _LEAST_STRENGTH:
            cue = strongest_marker(markers, shown.gender)
            yield GenderClaim([person], shown.gender, "reference", reference.translation.words[cue.word])


def _may_be_a_thing(person: Person, reference: PersonAlignment) -> bool:
    """Tell whether a subject that only verbs give a gender may be a thing. They agree with a firm as with a person."""
    if not reference.translation.reader.inflects_for_gender:
        return False
    if any(marker.noun is not None for marker in reference.markers[person]):
        return False
    if person.kind != "name":
        return person.kind == "implied"
    source = reference.source
    later_words = range(person.head, len(source.words))
    rest_of_sentence = [source.words[word] for word in later_words if source.sentence_of(word) == person.sentence]
    if source.reader.is_english and "its" in rest_of_sentence:
        return True
    return _follows_an_added_noun(person, reference)


def _follows_an_added_noun(named: Person, reference: PersonAlignment) -> bool:
    """Tell whether a reference puts before a name a noun that the source does without, as in “společnost Greggs”."""
    text = reference.translation
    translated_name = int(reference.word_alignment.forward.partner[named.names[0]])
    if translated_name == 0:
        return False
    word = translated_name - 1
    if len(text.words[word]) <= _LONGEST_PARTICLE or len(text.gap_after(word)) != 1:
        return False
    is_in_source = reference.word_alignment.backward.mutual[word]
    may_be_a_verb = text.chances["verb"][word] > _MAY_BE_A_VERB
    return not (text.kinds[word] or is_in_source or may_be_a_verb)
