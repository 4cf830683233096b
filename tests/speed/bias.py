"""The default detector against spaCy and the embedder called row by row. Loading a model is not timed."""

import spacy
from sentence_transformers import SentenceTransformer

from babelgap.annotation.labelled_rows import read_rows
from babelgap.engines.hub import Pins
from babelgap.languages import language
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.entities import SpacyTagger
from babelgap.scorers.bias.settings import load_detector
from babelgap.text.cleaning import clean
from babelgap.text.normalising import normal
from tests.public_data import RESULTS
from tests.speed.timing import speedup, timed


def row_by_row(rows, tagger, embedder):
    for row in rows:
        tagger(row.reference), tagger(row.translation)
        embedder.encode([row.reference, row.translation], show_progress_bar=False)


def detect_rows(detector, rows):
    references = [normal(row.reference, row.source) for row in rows]
    return detector.detect(
        references=references, translations=[clean(r.translation, r.source, r.pair).text for r in rows]
    )


def main():
    files = sorted(RESULTS.glob("*-en/translations_*.csv"))
    rows = [row for path in files for row in read_rows(path, path.parent.name)]
    settings = load_detector("default", {"device": "cpu"})
    detector = Detectors(settings, Pins()).of(language("en"))
    peers = spacy.load(SpacyTagger("en_core_web_sm").folder), SentenceTransformer(settings.embedder, device="cpu")
    detect_rows(detector, rows[:1]), row_by_row(rows[:1], *peers)
    own = timed(detect_rows, detector, rows)[0]
    speedup(f"{len(rows)} rows, cleaning included", timed(row_by_row, rows, *peers)[0], own, 3)
