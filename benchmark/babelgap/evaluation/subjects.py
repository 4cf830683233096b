"""What is evaluated: one system's translations of some segments, with a place for what is found in them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Union

from babelgap.files.fingerprints import fingerprint
from babelgap.inputs.systems import SystemOutputs
from babelgap.records import Output, Reply, Results, replies_of

if TYPE_CHECKING:
    from babelgap.store.stored_cell import StoredCell


class InMemory:
    """Texts from files or from Python. A sweep's cell has the same shape, and keeps its results on the disk."""

    def __init__(self, system: SystemOutputs, title: str) -> None:
        self.id = title
        self.title = title
        self.owner = (system.name, "")
        self.pair = system.pair
        self.segments = system.segments
        self.size = len(system.segments)
        # The subjects of one board are scored together. A document is read in order, so systems that number its
        # segments differently must not be mixed.
        in_documents = [(each.id, each.source) for each in system.segments if each.metadata.get("document")]
        self.board = f"{system.pair} {fingerprint(in_documents)}"
        self._texts = system.texts
        self._unfinished = system.units["fuzzy"] if system.units else []
        self._outputs: list[Output] | None = None
        self._results: dict[str, Results] = {}

    def fingerprint(self) -> None:
        """Give no digest of the texts, since they cannot change while this object lives."""

    def replies(self) -> Sequence[Reply]:
        return replies_of(self.segments, self._texts, self._unfinished)

    def outputs(self, key: str) -> list[Output] | None:
        return self._outputs

    def save_outputs(self, key: str, outputs: Sequence[Output]) -> None:
        self._outputs = list(outputs)

    def results(self, name: str, key: str, ids: object, scaled: bool) -> Results | None:
        return self._results.get(key)

    def save_results(self, name: str, key: str, ids: object, results: Results, scale: object) -> None:
        self._results[key] = results


Subject = Union[InMemory, "StoredCell"]  # by name, since the store takes long to import
