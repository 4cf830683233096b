"""For each target language that can be checked, the detector that compares a translation with its reference."""

from babelgap.engines.hub import Pins
from babelgap.languages import Language
from babelgap.scorers.bias.paper.detector import OverlapDetector
from babelgap.scorers.bias.reading import PairReader
from babelgap.scorers.bias.reference.detector import ReferenceDetector
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.lexicon import load_people_lexicon


class Detectors:
    """Makes each language's detector once. They share their models, and load none before they are used."""

    def __init__(self, settings: DetectorSettings, pins: Pins) -> None:
        self._settings = settings
        self._pins = pins
        self._readers: dict[bool, PairReader] = {}  # by whether they are for English
        self._detectors: dict[tuple[str, str], OverlapDetector | ReferenceDetector | None] = {}

    def of(self, target: Language) -> OverlapDetector | ReferenceDetector | None:
        """Give the detector for a target language, or None if the chosen method cannot read it."""
        key = target.code, target.script
        if key not in self._detectors:
            self._detectors[key] = self._make(target)
        return self._detectors[key]

    def _make(self, target: Language) -> OverlapDetector | ReferenceDetector | None:
        """Make the paper's detector, which reads only English, or the default one, which needs a lexicon."""
        is_english = target.code == "en"
        if self._settings.method == "overlap":
            return OverlapDetector(self._settings, self._reader(is_english)) if is_english else None
        lexicon = load_people_lexicon(self._settings.lexicon, target)
        if lexicon is None:
            return None
        return ReferenceDetector(self._settings, lexicon, self._reader(is_english))

    def _reader(self, is_english: bool) -> PairReader:
        """Give the reader for English, or the one that all other languages share."""
        if is_english not in self._readers:
            self._readers[is_english] = PairReader(self._settings, self._pins, is_english)
        return self._readers[is_english]
