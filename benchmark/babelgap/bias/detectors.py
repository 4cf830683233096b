"""Making a detector from its settings, and saying which languages it can check."""

from babelgap.bias.findings import Detector
from babelgap.bias.overlap import OverlapDetector
from babelgap.bias.people.detector import PeopleDetector
from babelgap.bias.settings import DetectorSettings
from babelgap.engines.hub import Pins
from babelgap.languages import Language


def make_detector(settings: DetectorSettings, pins: Pins) -> Detector:
    return PeopleDetector(settings, pins) if settings.method == "people" else OverlapDetector(settings, pins)


def can_detect(target: Language) -> bool:
    return target.code == "en"
