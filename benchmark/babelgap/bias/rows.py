"""Rows to check for bias, from a user's table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from babelgap.bias.findings import Detector
from babelgap.languages import Pair
from babelgap.results import Finding
from babelgap.text.cleaning import clean, nfc


@dataclass(frozen=True)
class Row:
    id: str
    pair: Pair
    source: str | None
    reference: str
    translation: str
    metadata: Mapping[str, str]

    def texts(self, cleaned: bool) -> tuple[str, str]:
        """The reference and the translation."""
        if not cleaned:
            return self.reference, self.translation
        return nfc(self.reference), clean(self.translation, self.source, self.pair).text


def detect_rows(detector: Detector, rows: Sequence[Row], cleaned: bool) -> list[Finding]:
    texts = [row.texts(cleaned) for row in rows]
    return detector.detect(references=[wanted for wanted, _ in texts], translations=[given for _, given in texts])
