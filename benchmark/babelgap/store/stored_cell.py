"""A cell of a sweep, as its manifest lists it and with the files of its folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeVar

from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.files.settings import Settings
from babelgap.languages import parse_pair
from babelgap.prices import Price
from babelgap.records import Corpus, Output, Reply, Results, Segment
from babelgap.store.cell_folder import CellFolder
from babelgap.store.run_folder import RunFolder

T = TypeVar("T")


class PlannedCell(Settings):
    model: str
    corpus: str
    pair: str
    segments: int
    skipped: dict[str, int]
    folder: str
    corpus_file: str
    data: str  # the part of a score's signature that names the segments
    system: str  # and the part that names the model, prompt and decoding
    recorded_file: str | None = None
    context: int = 0
    terms: bool = False
    unit: Literal["segment", "document"] = "segment"  # what one request asks for
    price: Price | None = None


class StoredCell(CellFolder):
    def __init__(
        self, folder: RunFolder, planned: PlannedCell, corpus_of: Callable[[str], Corpus], inner_folder: str = ""
    ) -> None:
        super().__init__(folder.cell(planned.folder).path / inner_folder)
        self._folder = folder
        self.planned = planned
        self._corpus_of = corpus_of
        self.pair = parse_pair(planned.pair)
        self.id = planned.folder
        self.owner = (planned.model, planned.corpus)
        self.board = planned.corpus_file
        self.title = f"{planned.model}, {planned.corpus} {planned.pair}"
        self.size = planned.segments

    @property
    def segments(self) -> Sequence[Segment]:
        return self._corpus_of(self.board).segments

    def prompted(self, segment: Segment) -> Segment:
        prompted = segment.as_prompted(self.planned.context, self.planned.terms)
        if self.planned.unit == "segment":
            return prompted
        return replace(prompted, metadata={**prompted.metadata, "shown_document": self._document_digests[segment.id]})

    @cached_property
    def documents(self) -> dict[str, list[Segment]]:
        """Give the segments of each document, by the id of its first. A segment that is in none is one by itself."""
        by_name: dict[object, list[Segment]] = {}
        for segment in self.segments:
            by_name.setdefault(segment.document or segment.id, []).append(segment)
        return {segments[0].id: segments for segments in by_name.values()}

    @cached_property
    def _document_digests(self) -> dict[str, str]:
        digests: dict[str, str] = {}
        for document in self.asked.segments:
            digest = text_fingerprint(f"{document.source}\0{self.asked.prompted(document).metadata.get('shown_terms')}")
            digests |= dict.fromkeys((segment.id for segment in self.documents[document.id]), digest)
        return digests

    @cached_property
    def asked(self) -> "StoredCell":
        """Give the cell that holds the model's own replies: this one, or one within it whose segments are documents."""
        if self.planned.unit == "segment":
            return self
        corpus = self._corpus_of(self.board)
        of_documents = replace(corpus, segments=list(map(_as_one_segment, self.documents.values())))
        planned = self.planned.changed(unit="segment", segments=len(self.documents))
        return StoredCell(self._folder, planned, lambda _: of_documents, inner_folder="documents")

    def replies(self) -> Sequence[Reply]:
        return list(self.translations(self.segments).values())

    def scored_outputs(self) -> list[Output]:
        """Read the cleaned translations of a cell that has been scored."""
        return self._whole(self.outputs(None))

    def scored(self, name: str, scaled: bool) -> Results:
        """Read one scorer's results in a cell that has been scored."""
        return self._whole(self.results(name, None, [segment.id for segment in self.segments], scaled))

    def _whole(self, content: T | None) -> T:
        if content is None:
            raise InputError(f"{self.path} is damaged. Run its sweep again to restore it.")
        return content


def _as_one_segment(segments: Sequence[Segment]) -> Segment:
    """Join a document's sources with a segment a line, and gather the terms that a prompt may show."""
    listed_terms = (segment.metadata.get("prompt_terms", "").split("; ") for segment in segments)
    terms = dict.fromkeys(term for listed in listed_terms for term in listed if term)
    source = "\n".join((segment.source or "").strip() for segment in segments)
    return Segment(segments[0].id, source, (), {"prompt_terms": "; ".join(terms)})
