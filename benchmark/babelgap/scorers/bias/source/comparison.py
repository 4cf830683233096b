"""A translation compared with its source, and what that says of its differences from a reference."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from babelgap.scorers.bias.source.claims import GenderClaim, trust_table
from babelgap.scorers.bias.source.misgendering import person_outcomes, worst_misgenderings
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.words.changes import Change

_SAME_WORDING = 85  # the least `fuzz.ratio`, from 0 to 100, of a translation's letters to its reference's


class SourceComparison:
    """One translation's findings from its source in `evidence`, and the outcome for each person in `people`."""

    def __init__(
        self, aligned: PersonAlignment, claims: Sequence[GenderClaim], changes: Sequence[Change], most_trust: float
    ) -> None:
        """No finding gets a higher score than `most_trust`."""
        self._aligned = aligned
        self._claims = claims
        misgenderings = worst_misgenderings(aligned, claims)
        findings = [misgendering.as_finding(aligned) for misgendering in misgenderings.values()]
        findings += [change.as_finding("source", trust_table()[change.kind]) for change in changes]
        self.evidence = [finding | {"score": min(finding["score"], most_trust)} for finding in findings]
        self.people = list(person_outcomes(aligned, claims, misgenderings))

    @property
    def score(self) -> float:
        """Give the score of the strongest finding, or 0 if there is none."""
        return max((finding["score"] for finding in self.evidence), default=0.0)

    @property
    def similarity(self) -> float:
        """Give the likeness of the whole translation to the whole source."""
        return self._aligned.word_alignment.similarity

    def confirms(self, change: Change, reference: str) -> bool:
        """Tell whether a difference from the reference may still be an error, now that the source has been read.

        Only a swap of gender may. In all else the source itself says what is right.
        """
        if change.kind != "gender_swapped" or not self._genders_are_comparable(reference):
            return False
        translation = self._aligned.translation
        changed_words = [word for span in change.translation for word in translation.encoded.words_in(span)]
        return any(map(self._may_misgender, changed_words))

    def _genders_are_comparable(self, reference: str) -> bool:
        """Tell whether a gender that differs from the reference's can be taken to be about a person.

        Outside English, another wording changes the genders of things, so the wording must be nearly the same and the
        source must have a particular person. Otherwise it is enough that the alignment has held people to theirs.
        """
        translation = self._aligned.translation
        if translation.reader.is_english:
            return True
        if fuzz.ratio(reference, translation.encoded.text) < _SAME_WORDING:
            return False
        return any(person.kind != "implied" and person.is_particular for person in self._aligned.source.persons)

    def _may_misgender(self, word: int) -> bool:
        """Tell whether a changed word of the translation may give someone a gender that the source does not."""
        translation = self._aligned.translation
        if word in translation.neutral:
            return False
        things_have_gender = translation.reader.inflects_for_gender
        person = self._aligned.counterpart(word) or translation.person_of.get(word)
        if person is None:
            return not things_have_gender or not translation.reader.network or translation.is_likely("marked", word)
        stated_gender = {claim.candidates[0]: claim.gender for claim in self._claims if claim.basis == "word"}
        shown = self._aligned.translated_gender(person)
        if shown and shown.gender == stated_gender.get(person):
            return False  # it is the reference that departs from the source
        return person.is_particular or not things_have_gender
