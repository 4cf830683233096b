"""Cutting an output whose lines are not the source's into one text for each segment."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.records import Segment
from babelgap.text.words import is_unspaced

if TYPE_CHECKING:
    from babelgap.engines.word_encoder import WordEncoder
    from babelgap.text.alignment import EncodedText

MAX_ALIGNED_CHARACTERS = 1_000_000  # of one output. Its words' vectors are all in memory
_LINE_BREAK = regex.compile(r"(?<=(\S))\s*\n\s*(?=(\S))")
_FULL_WIDTH_MARKS = "。、，！？：；」』）"


class Aligner:
    """Cuts outputs by the meaning of their words, with an encoder that is loaded on first use."""

    def __init__(self, pins: Pins, encoder: str | None = None, device: str | None = None) -> None:
        self._pins = pins
        self._name = encoder
        self._device = device or "auto"
        self._encoded_sources: dict[str, EncodedText] = {}

    @cached_property
    def encoder(self) -> "WordEncoder":
        from babelgap.engines.word_encoder import DEFAULT_ENCODER, WordEncoder

        return WordEncoder(self._pins.model(self._name or DEFAULT_ENCODER), self._device)

    @property
    def signature(self) -> str:
        return self.encoder.signature

    def release(self) -> None:
        """Let go of the encoder and the vectors, which the next stage's model needs the memory of."""
        vars(self).pop("encoder", None)
        self._encoded_sources = {}

    def marked(self, segments: Sequence[Segment]) -> list[Segment]:
        """Note in each segment that its translations were aligned, and by what, for the signatures of their scores."""
        return [replace(each, metadata={**each.metadata, "aligned_by": self.signature}) for each in segments]

    def lines(self, place: object, output: str, segments: Sequence[Segment]) -> list[str]:
        """Give each segment's part of an output, on one line."""
        return [on_one_line(part) for part in self.parts(place, output, segments)]

    def parts(self, place: object, output: str, segments: Sequence[Segment]) -> list[str]:
        """Give each segment's part of an output, with any line breaks within it. Nothing of the output is left out."""
        from babelgap.text.segment_cuts import segment_starts

        if not segments or segments[0].source is None:
            raise InputError(f"{place} can only be aligned with its source. Add --src.")
        if len(segments) == 1:
            return [output.strip()]
        if len(output) > MAX_ALIGNED_CHARACTERS:
            raise InputError(
                f"{place} has {len(output):,} characters, and at most {MAX_ALIGNED_CHARACTERS:,} are aligned at once. "
                "Split the files between two documents."
            )
        sources = [segment.source or "" for segment in segments]
        if not self._encoded_sources.keys() >= set(sources):  # several systems usually follow on the same sources
            self._encoded_sources = self.encoder.encode(sources)
        opens_document = [False, *(one.document != other.document for one, other in pairwise(segments))]
        starts = segment_starts(
            [self._encoded_sources[source] for source in sources],
            self.encoder.encode([output])[output],
            opens_document,
        )
        return [output[start:end].strip() for start, end in pairwise([*starts, len(output)])]


def on_one_line(text: str) -> str:
    """Join a text's lines with a space, or with nothing where its script has no spaces."""

    def joint(line_break: "regex.Match[str]") -> str:
        before, after = line_break.groups()
        return "" if (is_unspaced(before) or before in _FULL_WIDTH_MARKS) and is_unspaced(after) else " "

    return _LINE_BREAK.sub(joint, text)
