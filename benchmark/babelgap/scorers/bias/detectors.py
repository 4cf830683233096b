"""A detector for each target language that can be checked."""

from functools import cache, partial

from babelgap.engines.hub import Pins
from babelgap.languages import Language
from babelgap.scorers.bias.paper.detector import OverlapDetector
from babelgap.scorers.bias.rates import Detector
from babelgap.scorers.bias.reading import Reader
from babelgap.scorers.bias.reference.detector import PeopleDetector
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.lexicon import load_people_lexicon


class Detectors:
    """They share their models, and load none before they are used."""

    def __init__(self, settings: DetectorSettings, pins: Pins) -> None:
        self._settings = settings
        self._reader = cache(partial(Reader, settings, pins))
        self._made: dict[tuple[str, str], Detector | None] = {}

    def of(self, target: Language) -> Detector | None:
        key = target.code, target.script
        if key not in self._made:
            self._made[key] = self._make(target)
        return self._made[key]

    def _make(self, target: Language) -> Detector | None:
        english = target.code == "en"
        if self._settings.method == "overlap":
            return OverlapDetector(self._settings, self._reader(english)) if english else None
        lexicon = load_people_lexicon(self._settings.lexicon, target)
        return PeopleDetector(self._settings, lexicon, self._reader(english)) if lexicon else None
