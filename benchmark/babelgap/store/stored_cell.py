"""A cell of a sweep, as its manifest lists it and with the files of its folder."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.languages import parse_pair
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


class StoredCell(CellFolder):
    def __init__(self, folder: RunFolder, planned: PlannedCell, corpus_of: Callable[[str], Corpus]) -> None:
        super().__init__(folder.cell(planned.folder).path)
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
        return segment.as_prompted(self.planned.context, self.planned.terms)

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
