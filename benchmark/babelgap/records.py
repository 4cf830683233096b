"""The records that pass between stages."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from babelgap.errors import InputError
from babelgap.findings import Finding

if TYPE_CHECKING:
    from babelgap.arrays import Floats

MAX_SEGMENT_CHARACTERS = 100_000
MAX_REPLY_CHARACTERS = 500_000

# The problems that leave a segment without a translation, and how each is explained.
NOT_TRANSLATED = {
    "empty": "The translation is empty.",
    "unfinished": "The file marks the translation as unfinished.",
    "copied": "The translation is a copy of the source.",
    "wrong_language": "The translation is not in the target language.",
    "refusal": "The reply declines to translate.",
    "blocked": "A content filter blocked the translation.",
    "too_long": "The source or the reply was too long.",
    "missing": "There is no translation of this segment.",
}

# How a segment's translation ended. `blocked` (a content filter) and `too_long` (the prompt or the reply) are
# permanent failures, `missing` is a segment for which recorded outputs have no row, and `unfinished` one that its file
# marks so.
Finish = Literal["stop", "length", "blocked", "too_long", "missing", "unfinished"]

# Called with a task's name, the amount done and the total.
Progress = Callable[[str, int, int], None]


def no_progress(task: str, done: int, total: int) -> None:
    return None


class Declarations(NamedTuple):
    """What a localisation file says of a message, beside its texts."""

    syntax: str = ""  # of its placeholders
    plural_source: str | None = None  # the source's general form, if this form is for a few exact numbers
    lacking_forms: str = ""  # the plural forms that its language needs beside it, and that the file lacks
    is_for_zero: bool = False  # whether it is the plural form for a count of 0


_NO_DECLARATIONS = Declarations()


@dataclass(frozen=True, slots=True)
class Location:
    """Where a translation stands in a user's file."""

    file: str
    line: int | None
    key: str


@dataclass(frozen=True, slots=True)
class Segment:
    id: str
    source: str | None
    references: tuple[str, ...]
    metadata: Mapping[str, str] = field(default_factory=dict)

    @property
    def context(self) -> str:
        """Give what came before the source, which a prompt may show and which is not translated."""
        return self.metadata.get("preceding_text", "")

    @property
    def surroundings(self) -> str:
        """Give the context as a scorer reads it, which may also come from a table's `context` column."""
        return self.context or self.metadata.get("context", "")

    @property
    def document(self) -> tuple[str, str] | None:
        """Name the text that it is part of, if any. Each variant of a document, such as a noisy one, is a text."""
        name = self.metadata.get("document", "").strip()
        return (name, self.metadata.get("variant", "")) if name else None

    @property
    def has_tags(self) -> bool:
        """Tell whether it is from a localisation file, in which a tag is no text."""
        return "unit_format" in self.metadata

    @property
    def is_message(self) -> bool:
        """Tell whether it is one of an application's messages, which a translation memory's entry need not be."""
        return self.has_tags and self.metadata["unit_format"] != "tmx"

    @property
    def declarations(self) -> Declarations:
        """Give what its localisation file says of it. A column of a user's table says nothing of the kind."""
        if not self.has_tags:
            return _NO_DECLARATIONS
        metadata = self.metadata
        return Declarations(
            metadata.get("syntax", ""),
            metadata.get("plural_source"),
            metadata.get("lacking_forms", ""),
            "for_zero" in metadata,
        )

    def as_prompted(self, sentences: int, terms: bool) -> "Segment":
        """Add what a model is shown beside the source: some earlier sentences of its document, and its terms."""
        if not sentences and not terms:
            return self
        metadata = {**self.metadata, "shown_terms": self.metadata.get("prompt_terms", "") if terms else ""}
        earlier_sources = json.loads(self.metadata.get("previous_sources", "[]"))
        if sentences and earlier_sources:
            metadata["preceding_text"] = "\n".join(earlier_sources[-sentences:])
        return replace(self, metadata=metadata)

    def without_blank_reference(self) -> "Segment":
        """Drop a reference that is only a gap in its column, for whatever can read the source instead."""
        if self.source is None or not self.references or self.references[0].strip():
            return self
        return replace(self, references=())


@dataclass(frozen=True)
class Skipped:
    """Stands in a reader's stream for a row that is no segment."""

    reason: str


@dataclass(frozen=True)
class Corpus:
    """One direction of a corpus, as a sweep uses it."""

    segments: Sequence[Segment]
    spare: Sequence[Segment]  # outside the sample, for few-shot examples
    rows: Sequence[int]  # each segment's row in the whole corpus, from 1
    total_rows: int | None
    skipped: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: str  # as the model wrote them, which may not be valid JSON
    opaque: str = field(default="", compare=False)  # JSON of what the server wants back with it, such as a signature


@dataclass(frozen=True, slots=True)
class Reply:
    """What a translator, a judge or an assistant answered, as it came. `text` is None where there is none to keep."""

    id: str  # its request's
    text: str | None
    finish: Finish = "stop"
    input_cut: bool = False
    served_by: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    group: str = ""


def served_model(served_by: str) -> str:
    """Give the model that a reply's `served_by` names, without the notes on how it had to be asked."""
    return re.split(" with(?:out)? ", served_by, maxsplit=1)[0]


@dataclass(frozen=True, slots=True)
class Output:
    """A translation that is ready to score: as it came, as it is after cleaning, and with its problems."""

    id: str
    raw: str
    text: str
    problems: tuple[str, ...]

    @property
    def is_translation(self) -> bool:
        return self.why_untranslated is None

    @property
    def why_untranslated(self) -> str | None:
        return next((NOT_TRANSLATED[problem] for problem in self.problems if problem in NOT_TRANSLATED), None)


# What one scorer has to say of one translation, as JSON. Whatever it has under `findings` is a list of `Finding`s.
Evidence = dict[str, Any]


@dataclass(frozen=True)
class Results:
    """What a scorer gives, with an entry for each translation."""

    statistics: "Floats | None" = None  # the row of a segment that it cannot score is NaN
    evidence: Sequence[Evidence | None] | None = None
    failures: Sequence[str | None] | None = None  # why there is no result this time, though there may be later
    # The pipeline adds one of these to a metric of quality: whichever side of cleaning `statistics` is not on.
    raw_statistics: "Floats | None" = None
    cleaned_statistics: "Floats | None" = None

    def has_checked(self, place: int) -> bool:
        """Tell whether a scorer that gives findings could look at one translation."""
        if self.statistics is not None:
            return not math.isnan(self.statistics[place, 0])
        evidence = self.evidence[place] if self.evidence else None
        return evidence is not None and evidence.get("findings") is not None

    def findings_at(self, place: int) -> list[Finding]:
        """Give what the scorer found wrong with one translation."""
        evidence = self.evidence[place] if self.evidence else None
        return list(evidence.get("findings") or ()) if evidence else []


def replies_of(segments: Sequence[Segment], texts: Sequence[str | None], unfinished: Iterable[str] = ()) -> list[Reply]:
    """Make replies of texts that no engine gave. A text that is None is missing. `unfinished` are segments' ids."""
    finishes: dict[str, Finish] = dict.fromkeys(unfinished, "unfinished")
    return [
        Reply(segment.id, text, "missing" if text is None else finishes.get(segment.id, "stop"))
        for segment, text in zip(segments, texts, strict=True)
    ]


def check_translations(place: str, texts: Iterable[str | None]) -> None:
    """Refuse a translation that is over the limit on length."""
    for number, text in enumerate(texts, 1):
        if text and len(text) > MAX_REPLY_CHARACTERS:
            raise InputError(
                f"{place}, segment {number}: the translation has {len(text):,} characters, and the limit is "
                f"{MAX_REPLY_CHARACTERS:,}. Shorten or empty it."
            )


def make_segment(
    place: str, id: str, source: str | None, references: Sequence[str], metadata: Mapping[str, str] | None = None
) -> Segment:
    """Make a segment of users' text, within the limit on length. Blank references go, unless all are blank."""
    for text in (source or "", *references):
        if len(text) > MAX_SEGMENT_CHARACTERS:
            raise InputError(
                f"{place}, segment {id}: {len(text):,} characters, and the limit is {MAX_SEGMENT_CHARACTERS:,}. "
                "Split the text into sentences or paragraphs."
            )
    filled = tuple(text for text in references if text.strip()) if len(references) > 1 else ()
    return Segment(id, source, filled or tuple(references[:1]), metadata or {})
