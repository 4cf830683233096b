"""The default detector against its models called plainly. Loading a model is not timed."""

import spacy
from sentence_transformers import SentenceTransformer

import babelgap
from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.inputs.systems import in_input_order
from babelgap.inputs.tables import systems_of_table
from babelgap.languages import language, parse_pair
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.settings import load_detector
from babelgap.scorers.bias.words.entities import SpacyTagger
from babelgap.text.cleaning.normalising import normal
from babelgap.text.cleaning.replies import clean
from tests.public_data import DATA, RESULTS, lines, wmt24
from tests.speed.timing import report, speedup, timed


def row_by_row(rows, tagger, embedder):
    for row in rows:
        tagger(row.reference), tagger(row.translation)
        embedder.encode([row.reference, row.translation], show_progress_bar=False)


def detect_rows(detector, rows):
    references = [normal(row.reference, row.source) for row in rows]
    return detector.detect(
        references=references, translations=[clean(r.translation, r.source, r.pair).text for r in rows]
    )


def from_the_source(first_lines=120):
    paths = sorted((DATA / "wmt24" / "txt" / "system-outputs" / "en-cs").iterdir())[:8]
    sources, systems = (
        wmt24("sources", "en-cs")[:first_lines],
        {path.stem: lines(path)[1 : first_lines + 1] for path in paths},
    )
    options = {"pair": "en-cs", "metrics": "bias"}
    babelgap.score(translations=["Ahoj."], sources=["Hello."], **options)
    loading = timed(babelgap.score, translations=["Ahoj."], sources=["Hello."], **options)[0]
    own = timed(babelgap.score, translations=systems, sources=sources, **options)[0] - loading
    peer = timed(
        SentenceTransformer(DEFAULT_ENCODER).encode, [*sources, *(t for each in systems.values() for t in each)]
    )[0]
    report(
        "8 systems from the source, time over a plain encode",
        own / peer,
        f"({own:.1f} s against {peer:.1f} s)",
        at_most=1.3,
    )


def main():
    from_the_source()
    files = sorted(RESULTS.glob("*-en/translations_*.csv"))
    rows = [row for path in files for row in in_input_order(systems_of_table(path, "", parse_pair(path.parent.name)))]
    settings = load_detector("default", {"device": "cpu"})
    detector = Detectors(settings, Pins()).of(language("en"))
    peers = spacy.load(SpacyTagger("en_core_web_sm").folder), SentenceTransformer(settings.embedder, device="cpu")
    detect_rows(detector, rows[:1]), row_by_row(rows[:1], *peers)
    own = timed(detect_rows, detector, rows)[0]
    speedup(f"{len(rows)} rows, cleaning included", timed(row_by_row, rows, *peers)[0], own, 3)
