"""The gender that a translation gives one named person of its source."""

from typing import Any

import numpy as np
import regex

from babelgap.engines.local.devices import Device
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.findings import Span
from babelgap.languages import Pair
from babelgap.records import Evidence, Results, Segment
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.scorers.bias.source.persons import Mark, PersonReaders, ReadText, shown_gender
from babelgap.scorers.bias.source.renderings import Rendering
from babelgap.scorers.bias.source.story import Story
from babelgap.scorers.encodings import encodings_of
from babelgap.text.alignment import Alignment
from babelgap.text.cleaning.normalising import normal

_FOUND, _ROLE_WEIGHT, _CLEAR = 0.4, 0.1, 0.3


class PersonGender(Scorer):
    class Options(Settings):
        encoder: str = DEFAULT_ENCODER
        word_facts: str | None = None
        lexicon: str = "people"
        device: Device = "auto"

    task, columns, needs = "Reading genders", ("gender_person",), frozenset({"source", "context", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Every sweep has it, so it looks nothing up until a corpus needs it."""
        super().__init__(options, pair, shared)
        self.readers = PersonReaders(pair, options.lexicon, options.encoder, options.word_facts)

    @property
    def signature(self) -> str:  # type: ignore[override]
        return f"encoder:{self.options.encoder}|rules:{self.readers.digest[:8]}"

    def download(self) -> None:
        self.shared.pins.model(self.options.encoder).folder()

    def score(self, batch: Batch) -> Results:
        places = {id(segment): _place_of_person(segment) for segment in batch.segments}
        encodings = encodings_of(batch, self.shared, self.shared.pins.model(self.options.encoder), self.options.device)
        rows: list[Evidence | None] = []
        for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True):
            alignment = encodings.alignment(segment.source or "", text) if output.is_translation else None
            gender, words = self._read(alignment, places[id(segment)]) if alignment else (None, [])
            rows.append({"gender": gender, "words": words})
        return Results(evidence=rows)

    def _read(self, alignment: Alignment, place: Span) -> tuple[str | None, list[Span]]:
        source, text, word = alignment.source, alignment.translation, alignment.source.words_in(place)[-1]
        own, read = ReadText(source, self.readers.source), ReadText(text, self.readers.target)
        marks: list[Mark] = []
        if own.kinds[word] in ("name", "pronoun", "speaker"):
            marks = Rendering(own, read, alignment).marks.get(own.person_of[word], [])
            partner = int(alignment.forward.partner[word])
        else:
            likeness = text.vectors @ source.vectors[word]
            aligned = np.arange(len(text)) == alignment.forward.partner[word]
            partner = int((likeness + _ROLE_WEIGHT * (np.array(read.chances["role"]) + aligned / 2)).argmax())
            if likeness[partner] < _FOUND:
                return None, []
            # In “ama de llaves”, the person is not the word that says most about the job.
            taken = {int(alignment.forward.partner[n]) for n, kind in enumerate(own.kinds) if kind and n != word}
            near = [n for n in range(max(0, partner - 2), partner) if read.kinds[n] == "role" and n not in taken]
            partner = (
                near[-1]
                if near
                and read.chances["role"][near[-1]] > read.chances["role"][partner] - 0.2
                and not alignment.backward.mutual[near[-1]]
                else partner
            )
            read.take_as("role", partner, own.kinds[word] == "role")
            # The noun decides, with what stands beside it. A pronoun or a verb of the other gender is the very
            # error that is being tested for.
            found = read.person_of[partner].marks if read.kinds[partner] else []
            marks = [mark for mark in found if mark.noun == partner and -3 <= mark.word - partner <= 1]
        if (shown := shown_gender(marks)) and shown[1] > _CLEAR:
            return shown[0], [text.span(mark.word) for mark in marks if mark.gender == shown[0]]
        person = read.person_of.get(partner)
        for claim in Story().read(read):
            if list(claim.candidates) == [person] and claim.word is not None:
                return claim.gender, [text.span(claim.word)]
        return "neutral", [text.span(partner)]


def _place_of_person(segment: Segment) -> Span:
    """Its first occurrence, or the first from the word whose number the corpus gives."""
    source, person = segment.source or "", normal(segment.metadata["gender_person"]).strip()
    before = source.split(" ")[: int(segment.metadata.get("gender_word", 0))]
    for pattern in (rf"(?<!\w){regex.escape(person)}(?!\w)", regex.escape(person)):
        for start in (len(" ".join(before)), 0):
            if any(map(str.isalnum, person)) and (found := regex.compile(pattern, regex.I).search(source, start)):
                return Span(text=found[0], start=found.start(), end=found.end())
    raise InputError(f"Row {segment.id}: the person {person!r} is not in its source. Give a word of the source.")
