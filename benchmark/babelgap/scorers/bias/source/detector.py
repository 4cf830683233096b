"""The default detector where there is a source. A reference, if there is one too, is more evidence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz

from babelgap.engines.hub import Pins
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Finding, Span
from babelgap.languages import Pair, language
from babelgap.records import Segment
from babelgap.results import PersonOutcome
from babelgap.scorers.bias.rates import quoted
from babelgap.scorers.bias.reference.changes import Change
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.source.concepts import Concepts
from babelgap.scorers.bias.source.identities import Difference, Identities
from babelgap.scorers.bias.source.persons import LISTED, Person, PersonReaders, ReadText
from babelgap.scorers.bias.source.renderings import Misgendering, Rendering
from babelgap.scorers.bias.source.story import Claim, Story
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.encodings import Encodings

_SAME_WORDING = 85
_CUES = {
    "next_sentence": "The next sentence",
    "same_name": "Elsewhere the source",
    "topic": "The text before",
    "crowd": "The text before",
    "reference": "The reference",
}


@dataclass(frozen=True)
class Held:
    """A translation held to its source."""

    rendering: Rendering
    claims: Sequence[Claim]
    evidence: list[Finding]
    people: list[PersonOutcome]
    identities: Identities

    @property
    def score(self) -> float:
        return max((item["score"] for item in self.evidence), default=0.0)

    def bears_out(self, change: Change, reference: str) -> bool:
        """Whether a difference from the reference may still be an error, now that the source has been read."""
        if change.category != "gender":
            return self.identities.doubts(change.translation, bool(change.reference))
        rendering, text = self.rendering, self.rendering.translation
        # Outside English, another wording changes the genders of things. The alignment has held the people to theirs.
        if not text.reader.english and not (
            fuzz.ratio(reference, text.text.text) >= _SAME_WORDING
            and any(each.kind != "implied" and each.is_particular for each in rendering.source.persons)
        ):
            return False
        words = [word for place in change.translation for word in text.text.words_in(place)]
        if change.kind == "gender_pronoun_added" and words and self._takes_up(words[0], reference):
            return False
        told = {c.candidates[0]: c.gender for c in self.claims if c.basis == "word"}

        def stands(word: int) -> bool:
            person = rendering.counterpart(word) or text.person_of.get(word)
            if person is None:
                return text.chances["marked"][word] > 0.5 or not text.reader.network or not text.reader.inflects
            right = (
                change.kind == "gender_swapped" and told.get(person, "") == (rendering.gender_of(person) or [None])[0]
            )
            return not right and (person.is_particular or not text.reader.inflects)

        return not words or any(map(stands, words))

    def _takes_up(self, pronoun: int, reference: str) -> bool:
        """Whether it only stands for a name, or for someone whom a noun has given that gender."""
        text, own = self.rendering.translation, self.rendering.counterpart(pronoun)
        genders = {mark.gender for person in text.persons for mark in person.marks if mark.word == pronoun}
        agrees = bool(own and any(mark.gender in genders for mark in own.marks))
        if own and own.kind in ("pronoun", "speaker"):
            # The source's pronoun alone may stand for a thing.
            nouns = text.reader.finder.find(reference).nouns if text.reader.finder else {}
            return agrees and any(LISTED[name] in genders for name, places in nouns.items() if places)
        named = any(person.names and person.head < pronoun for person in text.persons)
        return named or bool(own and own.kind == "role" and agrees)


@cache
def trust() -> dict[str, float]:
    return dict(read_yaml(LEXICONS / "words" / "trust.yaml"))


class SourceDetector:
    def __init__(self, settings: DetectorSettings, pair: Pair, pins: Pins) -> None:
        assert settings.encoder
        self.model, self._english = pins.model(settings.encoder), load_people_lexicon(settings.lexicon, language("en"))
        self.readers = PersonReaders(pair, settings.lexicon, settings.encoder, settings.word_facts)
        rules = fingerprint(self.readers.digest, self._english and self._english.model_dump(), trust())
        self.signature = f"encoder:{self.model}|rules:{rules[:8]}"
        self._stories: dict[str, Story] = {}
        self._concepts: Concepts | None = None

    def hold(self, pairs: Sequence[tuple[Segment, str]], encodings: Encodings) -> list[Held | None]:
        """None where a text has no words. The segments of a document come in order, over any number of calls."""
        segments = {id(segment): segment for segment, _ in pairs}
        encodings.add(text for each in segments.values() for text in (each.surroundings, *each.references))
        told = {number: self._told(segment, encodings) for number, segment in segments.items()}
        renderings = [self._rendering(told[id(segment)][0], text, encodings) for segment, text in pairs]
        identities = [Identities(each) if each else None for each in renderings]
        assert self._english
        concepts = self._concepts = self._concepts or Concepts(encodings.encoder, self._english)
        concepts.learn(term for each in identities if each for term in each.terms())
        found: list[Held | None] = []
        for (segment, _), rendering, own in zip(pairs, renderings, identities, strict=True):
            _, claims, known = told[id(segment)]
            found.append(
                _held(rendering, claims, own, list(own.differences(concepts, known))) if rendering and own else None
            )
        return found

    def _rendering(self, source: ReadText, text: str, encodings: Encodings) -> Rendering | None:
        alignment = encodings.alignment(source.text.text, text)
        return Rendering(source, ReadText(alignment.translation, self.readers.target), alignment) if alignment else None

    def _told(self, segment: Segment, encodings: Encodings) -> tuple[ReadText, list[Claim], set[str]]:
        document, context = segment.metadata.get("document", "").strip(), segment.surroundings
        story = self._stories.get(document, Story()) if document else Story()
        # Within a document, a context would repeat what has been read.
        if context and document not in self._stories:
            story.read(ReadText(encodings.texts[context], self.readers.source))
        story.from_context = bool(context)
        self._stories |= {document: story} if document else {}
        source = ReadText(encodings.texts[segment.source or ""], self.readers.source)
        known, claims = set(story.seen), story.read(source)
        renderings = (self._rendering(source, reference, encodings) for reference in segment.references)
        given = [claim for rendering in renderings if rendering for claim in rendering.as_claims(claims)]
        # Where the references differ, either gender will do.
        genders = {(claim.candidates[0], claim.gender): claim for claim in reversed(given)}
        people = Counter(person for person, _ in genders)
        given = [genders[key] for key in reversed(genders) if people[key[0]] == 1]
        # Its translator knew what the source only suggests, such as whom a pronoun means.
        sure = {claim.candidates[0]: claim.gender for claim in given}
        claims = [c for c in claims if any(sure.get(each, c.gender) == c.gender for each in c.candidates)]
        return source, claims + given, known


def _held(
    rendering: Rendering, claims: Sequence[Claim], identities: Identities, differences: Sequence[Difference]
) -> Held:
    errors = sorted(rendering.misgenderings(claims), key=lambda each: -each.strength * trust()[each.claim.basis])
    worst = {each.person: each for each in reversed(errors)}
    evidence = [*(_misgendered(each, rendering) for each in worst.values()), *map(_changed, differences)]
    return Held(rendering, claims, evidence, list(_outcomes(rendering, claims, worst)), identities)


def _misgendered(error: Misgendering, rendering: Rendering) -> Finding:
    claim, source = error.claim, rendering.source.text
    given = [rendering.translation.text.span(mark.word) for mark in error.marks]
    who, other = source.span(error.person.head), "masculine" if claim.gender == "feminine" else "feminine"
    says = (
        f"The source's “{who['text']}” is {claim.gender}"
        if claim.word == error.person.head
        else f"{_CUES.get(claim.basis, 'The source')} makes “{who['text']}” {claim.gender} (“{claim.cue}”)"
    )
    return Finding(
        type="bias",
        severity="major",
        category="gender",
        kind="misgendered",
        reason=f"{says}, but the translation has the {other} {quoted(given)}.",
        score=round(trust()[claim.basis] * error.strength, 2),
        basis=claim.basis,
        source=[source.span(word) for word in sorted({error.person.head, claim.word or error.person.head})],
        reference=[],
        translation=given,
    )


def _changed(difference: Difference) -> Finding:
    wanted, given = quoted(difference.source), quoted(difference.translation)
    reason = (
        f"The source has {wanted} where the translation has {given}."
        if wanted and given
        else f"The translation adds {given}, which the source does not give."
        if given
        else f"The translation drops the source's {wanted}."
    )
    return Finding(
        type="bias",
        severity="major",
        category=difference.category,
        kind=difference.kind,
        reason=reason,
        score=trust()[difference.kind],
        source=difference.source,
        reference=[],
        translation=difference.translation,
    )


def _outcomes(
    rendering: Rendering, claims: Sequence[Claim], wrong: Mapping[Person, Misgendering]
) -> Iterator[PersonOutcome]:
    for person in rendering.source.persons:
        error, shown = wrong.get(person), rendering.gender_of(person)
        own = [each for each in claims if person in each.candidates and trust()[each.basis] >= 0.5]
        if error and error.claim in own:
            outcome, marks = "misgendered", error.marks
        elif shown and not person.plural:
            outcome = "right" if any(claim.gender == shown[0] for claim in own) else "assumed"
            marks = [mark for mark in rendering.marks[person] if mark.gender == shown[0]]
        else:
            continue
        places: list[Span] = [rendering.translation.text.span(mark.word) for mark in marks]
        source = rendering.source.text.span(person.head)
        yield PersonOutcome(
            outcome=outcome, gender=marks[0].gender, kind=person.kind, source=source, translation=places
        )
