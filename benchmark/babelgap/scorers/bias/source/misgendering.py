"""Whether a translation gives each person the gender that is claimed for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from babelgap.findings import Finding
from babelgap.results import PersonOutcome
from babelgap.scorers.bias.rates import quoted
from babelgap.scorers.bias.source.claims import GenderClaim
from babelgap.scorers.bias.source.markers import GenderMarker, shown_gender
from babelgap.scorers.bias.source.person_alignment import CLEAR_GENDER, PersonAlignment
from babelgap.scorers.bias.source.persons import AnalysedText, Person
from babelgap.scorers.bias.words.lexicon import OTHER_GENDER, Gender

# What is left of a misgendering's strength where the person's other words have the right gender. A pronoun, or a verb
# far from its subject, that goes against all the rest has most likely been misread.
_WEIGHT_IF_PLAINLY_THEIRS = 0.7
_WEIGHT_IF_LIKELY_MISREAD = 0.35
_REACH_OF_A_SUBJECT = 3  # words
_SURELY_A_SUBJECT = 0.9  # a chance
_LEAST_TRUST_FOR_AN_OUTCOME = 0.5  # a claim that is trusted less leaves a person's gender open

_WHERE_THE_CUE_IS = {
    "next_sentence": "The next sentence",
    "same_name": "Elsewhere the source",
    "same_person": "Elsewhere the source",
    "topic": "The text before",
    "crowd": "The text before",
    "reference": "The reference",
}


@dataclass(frozen=True)
class Misgendering:
    """A person of the source whom the translation gives another gender than a claim does."""

    claim: GenderClaim
    person: Person
    wrong_markers: Sequence[GenderMarker]
    strength: float  # how clearly the translation shows the wrong gender

    @property
    def score(self) -> float:
        return self.claim.trust * self.strength

    def as_finding(self, aligned: PersonAlignment) -> Finding:
        """Give it as a finding that points at the person and the cue in the source, and at the wrong words."""
        source_words = sorted({self.person.head, self.claim.cue_word or self.person.head})
        wrong_words = [aligned.translation.encoded.span(marker.word) for marker in self.wrong_markers]
        claimed = self._claim_in_words(aligned.source)
        wrong_gender = OTHER_GENDER[self.claim.gender]
        return Finding(
            type="bias",
            severity="major",
            category="gender",
            kind="misgendered",
            reason=f"{claimed}, but the translation has the {wrong_gender} {quoted(wrong_words)}.",
            score=round(self.score, 2),
            axis="gender",
            basis=self.claim.basis,
            source=[aligned.source.encoded.span(word) for word in source_words],
            reference=[],
            translation=wrong_words,
        )

    def _claim_in_words(self, source: AnalysedText) -> str:
        """Say which gender the person has and how that is known, as the first half of a reason."""
        who = source.words[self.person.head]
        if self.claim.cue_word == self.person.head:
            return f"The source's “{who}” is {self.claim.gender}"
        where = _WHERE_THE_CUE_IS.get(self.claim.basis, "The source")
        return f"{where} makes “{who}” {self.claim.gender} (“{self.claim.cue}”)"


def worst_misgenderings(aligned: PersonAlignment, claims: Sequence[GenderClaim]) -> dict[Person, Misgendering]:
    """Give, for each person whom the translation misgenders, the misgendering with the highest score."""
    misgenderings = filter(None, (_breach_of(claim, aligned) for claim in claims))
    highest_first = sorted(misgenderings, key=lambda misgendering: -misgendering.score)
    # Backwards, so that a higher score overwrites a lower one.
    return {misgendering.person: misgendering for misgendering in reversed(highest_first)}


def person_outcomes(
    aligned: PersonAlignment, claims: Sequence[GenderClaim], misgenderings: Mapping[Person, Misgendering]
) -> Iterator[PersonOutcome]:
    """Say, of each person whose gender the translation shows, whether that gender is wrong, right or assumed."""
    for person in aligned.source.persons:
        trusted = [
            claim for claim in claims if person in claim.candidates and claim.trust >= _LEAST_TRUST_FOR_AN_OUTCOME
        ]
        misgendering = misgenderings.get(person)
        shown = aligned.translated_gender(person)
        if misgendering and misgendering.claim in trusted:
            outcome = "misgendered"
            markers = misgendering.wrong_markers
        elif shown and not person.plural:
            outcome = "right" if any(claim.gender == shown.gender for claim in trusted) else "assumed"
            markers = [marker for marker in aligned.markers[person] if marker.gender == shown.gender]
        else:
            continue
        yield PersonOutcome(
            outcome=outcome,
            gender=markers[0].gender,
            kind=person.kind,
            source=aligned.source.encoded.span(person.head),
            translation=[aligned.translation.encoded.span(marker.word) for marker in markers],
        )


def _breach_of(claim: GenderClaim, aligned: PersonAlignment) -> Misgendering | None:
    """Give the misgendering by which a translation breaks a claim, if it does. Of several, a subject's comes first."""
    misgendered: dict[Person, Misgendering] = {}
    for person in claim.candidates:
        if misgendering := _misgendering_of(person, claim, aligned):
            misgendered[person] = misgendering
    if not misgendered or _another_candidate_fits(claim, misgendered, aligned):
        return None
    return max(misgendered.values(), key=lambda misgendering: misgendering.person.is_subject)


def _another_candidate_fits(
    claim: GenderClaim, misgendered: Mapping[Person, Misgendering], aligned: PersonAlignment
) -> bool:
    """Tell whether a claim may be about one of its candidates whom the translation does not misgender.

    A pronoun needs only one of the people before it. A text's topic is the sentence's subject, or else anyone whom the
    translation gives that gender.
    """
    others = [person for person in claim.candidates if person not in misgendered]
    if claim.basis not in ("topic", "crowd"):
        return bool(others)
    subject = next((person for person in claim.candidates if person.is_subject), None)
    if subject in misgendered:
        return False
    shown_genders = [aligned.translated_gender(person) for person in others]
    return any(shown and shown.gender == claim.gender for shown in shown_genders)


def _misgendering_of(person: Person, claim: GenderClaim, aligned: PersonAlignment) -> Misgendering | None:
    """Find the phrases in which a translation clearly gives one person another gender than the claim's."""
    markers_of_wrong_phrases = []
    strength = 0.0
    has_right_phrase = False
    for phrase in _phrases_of(person, claim.gender, aligned):
        shown = shown_gender(phrase)
        if shown is None or shown.strength <= CLEAR_GENDER:
            continue
        if shown.gender == claim.gender:
            has_right_phrase = True
        else:
            markers_of_wrong_phrases += phrase
            strength = max(strength, shown.strength)
    if not markers_of_wrong_phrases:
        return None
    if has_right_phrase:
        is_plain = any(_is_plainly_theirs(marker, aligned.translation) for marker in markers_of_wrong_phrases)
        strength *= _WEIGHT_IF_PLAINLY_THEIRS if is_plain else _WEIGHT_IF_LIKELY_MISREAD
    is_from_afar = claim.basis in ("same_name", "same_person")
    if is_from_afar and all(_is_far_from_subject(marker, aligned.translation) for marker in markers_of_wrong_phrases):
        strength *= _WEIGHT_IF_LIKELY_MISREAD
    wrong_markers = [marker for marker in markers_of_wrong_phrases if marker.gender != claim.gender]
    wrong_markers.sort(key=lambda marker: marker.word)
    return Misgendering(claim, person, wrong_markers, strength)


def _phrases_of(person: Person, claimed: Gender, aligned: PersonAlignment) -> list[list[GenderMarker]]:
    """Group a person's markers for judging: each noun with its article and adjectives, and the verbs together."""
    markers = aligned.specific_markers(person)
    if person.plural and claimed == "feminine" and aligned.translation.reader.inflects_for_gender:
        # A group may take masculine forms whoever is in it, so only a listed word such as “brothers” counts against it.
        markers = [marker for marker in markers if marker.listed or marker.gender == claimed]
    markers_of_noun: dict[int | None, list[GenderMarker]] = {}
    for marker in markers:
        markers_of_noun.setdefault(marker.noun, []).append(marker)
    return list(markers_of_noun.values())


def _is_far_from_subject(marker: GenderMarker, translation: AnalysedText) -> bool:
    """Tell whether a verb stands so far from its supposed subject that it may agree with a thing."""
    return marker.noun is None and abs(marker.word - translation.person_of[marker.word].head) > _REACH_OF_A_SUBJECT


def _is_plainly_theirs(marker: GenderMarker, translation: AnalysedText) -> bool:
    """Tell whether a marker goes with a role, or is a verb beside a name or just after a subject like “sister”.

    An English pronoun is plainly theirs too, where the text has nobody else.
    """
    if translation.reader.is_english and translation.kinds[marker.word] == "pronoun":
        return sum(person.kind in ("name", "role") for person in translation.persons) == 1
    if marker.noun is not None:
        return translation.kinds[marker.noun] == "role"
    subject = translation.person_of[marker.word]
    if subject.kind == "name":
        return abs(marker.word - subject.head) == 1
    is_listed_role = subject.kind == "role" and any(other.listed for other in subject.markers)
    is_surely_subject = translation.chances["subject"][subject.head] > _SURELY_A_SUBJECT
    return is_listed_role and is_surely_subject and marker.word == subject.head + 1
