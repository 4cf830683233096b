"""Outputs whose lines are not the source's: refused if they are shifted, and cut to fit with --align."""

import json

import pandas as pd
import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.hub import Pins
from babelgap.inputs.aligning import Aligner, on_one_line
from babelgap.inputs.shifts import first_shift
from babelgap.records import Segment
from tests.engines.generating import SMOL
from tests.fake_endpoint import asked_text, completion, serving
from tests.public_data import DATA, needs_data, wmt24, wmt24_documents
from tests.speed.documents import real_systems, realigned, share_of_boundaries_found, shifted

GERMAN = [
    "Streik bei der Bahn",
    "Am Montag fahren in Bayern keine Züge, weil die Lokführer mehr Geld fordern.",
    "Die Gewerkschaft verlangt 12 Prozent.",
    "Reisende sollen auf Busse umsteigen. Fahrkarten bleiben eine Woche lang gültig.",
    "Wie lange dauert das noch?",
    "Ein Rezept für Apfelkuchen",
    "Man braucht 500 Gramm Mehl, drei Eier, etwas Zucker und sechs saure Äpfel aus dem Garten.",
    "Der Ofen muss heiß sein.",
    "Nach 40 Minuten ist der Kuchen fertig, und er schmeckt am besten warm.",
]
ENGLISH = [
    "Strike on the railways",
    "On Monday no trains will run in Bavaria, because the drivers are demanding more money.",
    "The union wants 12 percent.",
    "Travellers should switch to buses. Tickets remain valid for a week.",
    "How much longer will it last?",
    "A recipe for apple cake",
    "You need 500 grams of flour, three eggs, some sugar and six sour apples from the garden.",
    "The oven must be hot.",
    "After 40 minutes the cake is done, and it tastes best warm.",
]
DOCUMENTS = ["strike"] * 5 + ["cake"] * 4
SHIFTED = shifted(ENGLISH, 0, 4)
SEGMENTS = [Segment("", source, (), {"document": name}) for source, name in zip(GERMAN, DOCUMENTS, strict=True)]


@pytest.fixture
def files(write):
    return {"source": write("src", GERMAN), "references": [write("ref", ENGLISH)], "docs": write("docs", DOCUMENTS)}


@pytest.fixture(scope="module")
def aligner():
    return Aligner(Pins())


def test_a_file_with_a_merged_and_a_split_line_is_refused_with_the_line(cli, write, files):
    write("out", SHIFTED)
    said = cli("score", "out", "--ref", "ref", "--pair", "de-en", code=2).stderr
    assert "out is shifted against the references from line 1, which belongs with line 2" in said
    assert "--align" in said
    with pytest.raises(InputError, match="from line 1"):
        babelgap.score(translations=SHIFTED, references=ENGLISH, pair="de-en")


def test_a_shifted_second_reference_is_refused(write, files):
    with pytest.raises(InputError, match=r"second is shifted against .*ref from line 1"):
        babelgap.score_files(
            [files["references"][0]], references=[*files["references"], write("second", SHIFTED)], pair="de-en"
        )


@pytest.mark.parametrize("texts", [[""] * 9, ["Thank you."] * 9, GERMAN, [text[:9] for text in ENGLISH]])
def test_a_system_that_is_merely_bad_is_scored(texts):
    report = babelgap.score(translations=texts, references=ENGLISH, pair="de-en", metrics="chrf")
    assert report["systems"][0]["scores"]["chrf"]["value"] < 30


@needs_data
@pytest.mark.parametrize("dropped", [1, 25])
def test_a_shift_is_found_in_a_sample_and_from_the_source_alone(write, dropped):
    texts = wmt24("system-outputs/en-ru", "Aya23")
    texts = [*texts[:600], *texts[600 + dropped :], *[""] * dropped]
    shift = first_shift(texts, wmt24("sources", "en-ru"))
    assert (shift.place, shift.offset) == (pytest.approx(600, abs=5), dropped)
    write("en", wmt24("sources", "en-ru"))
    write("ru", wmt24("references", "en-ru.refA"))
    corpus = {"files": {"en": "en", "ru": "ru"}, "limit": 100, "sample": "random"}
    model = {"name": "m", "engine": "recorded", "files": str(write("out", texts))}
    with pytest.raises(InputError, match=r"shifted against the references from line (5[5-9]|6[0-2])\d"):
        babelgap.plan(write("sweep.yaml", {"pairs": ["en-ru"], "corpora": [corpus], "models": [model]}))


@needs_data
@pytest.mark.lengthy
def test_no_real_system_is_refused():
    systems = list(real_systems())
    assert len(systems) > 60
    assert [name for name, texts, *sides in systems if any(first_shift(texts, side) for side in sides)] == []


@pytest.mark.models
def test_align_gives_the_score_of_the_original_and_says_so(cli, write, files):
    write("out", [" ".join(SHIFTED[:3]), "", *SHIFTED[3:]])
    options = "--src", "src", "--ref", "ref", "--docs", "docs", "--pair", "de-en", "--metrics", "chrf"
    assert "add --align" in cli("score", write("short", SHIFTED[1:]), *options, code=2).stderr
    score = cli("score", "out", *options, "--align", "--json").json["systems"][0]["scores"]["chrf"]
    assert (score["value"], score["segments"]) == (100, 9)
    assert "aligned:sentence-transformers/LaBSE" in score["signature"]


@pytest.mark.models
def test_what_has_no_counterpart_stays_in_the_score(aligner):
    invented = "Subscribe to our newsletter and win a holiday!"
    parts = aligner.lines("out", " ".join([*ENGLISH[:2], *ENGLISH[3:8], invented, ENGLISH[8]]), SEGMENTS)
    assert parts[:7] == [*ENGLISH[:2], "", *ENGLISH[3:7]]
    assert " ".join(parts[7:]) == f"{ENGLISH[7]} {invented} {ENGLISH[8]}"
    assert aligner.lines("out", "\n".join(ENGLISH[:3]), SEGMENTS) == [*ENGLISH[:3], *[""] * 6]
    assert aligner.lines("out", " \n", SEGMENTS) == [""] * 9


@pytest.mark.models
def test_a_script_with_no_spaces_is_cut(aligner):
    chinese = ["铁路罢工", "周一巴伐利亚没有火车，因为司机要求加薪。", "工会要求12%。"]
    assert (
        aligner.lines("out", "铁路罢工周一巴伐利亚没有火车，\n因为司机要求加薪。工会要求12%。", SEGMENTS[:3]) == chinese
    )


def test_lines_are_joined_as_their_script_joins_words():
    assert on_one_line("one \n\n two\n火车，\n因为") == "one two 火车，因为"


@needs_data
@pytest.mark.models
def test_real_lines_that_were_merged_and_split_are_found_again(aligner):
    some = slice(160, 260)
    texts = wmt24("system-outputs/en-de", "Claude-3.5")[some]
    parts = realigned(aligner, wmt24("sources", "en-de")[some], texts, wmt24_documents()[some])
    assert share_of_boundaries_found(parts, texts) >= 0.95


def records(field, paragraphs):
    return [json.dumps({"doc_id": "de-en_#_news_#_strike", field: "\n\n".join(paragraphs)})]


@needs_data
def test_wmt25_is_scored_by_paragraph():
    system = DATA / "formats" / "wmt25" / "systems" / "AMI.jsonl"
    report = babelgap.score_files([system], references=[system], pair="en-is", metrics="chrf")
    assert report["systems"][0]["segments"] == 332


def test_a_record_with_other_paragraphs_than_its_source_is_refused(write):
    source = write("set.jsonl", records("src_text", GERMAN))
    with pytest.raises(InputError, match=r"does not have the 9 paragraphs .* Add --align"):
        babelgap.find_errors(write("out.jsonl", records("hypothesis", ENGLISH[1:])), source=source, pair="de-en")


@pytest.mark.models
def test_a_record_with_other_paragraphs_is_aligned(write):
    output = write("out.jsonl", records("hypothesis", ["\n".join(ENGLISH[:4]), *ENGLISH[4:]]))
    source = write("set.jsonl", records("src_text", GERMAN))
    report = babelgap.find_errors(output, source=source, pair="de-en", types="number", align=True)
    assert [segment["translation"] for segment in report["segments"]] == ENGLISH


def sweep_of(write, rows, models, pair="de-en"):
    write(
        "corpus.jsonl", [json.dumps(dict(zip(("source", "reference", "document"), row, strict=True))) for row in rows]
    )
    config = {"pairs": [pair], "corpora": [{"table": "corpus.jsonl"}], "models": models, "metrics": ["chrf"]}
    return write("sweep.yaml", config)


@pytest.mark.models
def test_a_sweep_asks_once_for_each_document_and_again_only_for_one_that_changed(write, tmp_path):
    english = dict(zip(GERMAN, ENGLISH, strict=True))

    def answer(body):
        text = " ".join(english[line] for line in asked_text(body).split("\n"))
        return completion(f"Here is the translation:\n\n```\n{text}\n```")

    rows = list(zip(GERMAN, ENGLISH, DOCUMENTS, strict=True))
    with serving(answer) as server:
        models = [{"model": "m", "base_url": server.url, "unit": "document", "price": {"input": 1e6, "output": 0}}]
        (cell,) = babelgap.run(sweep_of(write, rows, models), out=tmp_path / "run")["cells"]
        assert (cell["model"], cell["segments"], cell["scores"]["chrf"]["value"]) == ("m-by-document", 9, 100)
        assert cell["raw_scores"]["chrf"]["value"] < 100
        assert (len(server.requests), cell["usage"]["requests"], cell["usage"]["cost"]) == (2, 2, 14)
        (cell,) = babelgap.run(sweep_of(write, rows[:-1], models), out=tmp_path / "run")["cells"]
        assert (len(server.requests), cell["scores"]["chrf"]["value"]) == (3, 100)


def test_a_corpus_with_no_documents_cannot_be_asked_for_by_document(write):
    models = [{"model": "m", "base_url": "http://127.0.0.1:1", "unit": "document"}]
    with pytest.raises(InputError, match="names no documents"):
        babelgap.plan(sweep_of(write, zip(GERMAN, ENGLISH, [""] * 9, strict=True), models))


@needs_data
@pytest.mark.slow
def test_a_real_model_stands_on_one_board_by_sentence_and_by_document(write, tmp_path):
    rows = zip(wmt24("references", "en-de.refA"), wmt24("sources", "en-de"), wmt24_documents(), strict=True)
    rows = [row for row in rows if row[2].startswith("social")][:16]
    models = [{"model": SMOL, "trial": False}, {"model": SMOL, "trial": False, "unit": "document"}]
    report = babelgap.run(sweep_of(write, rows, models), out=tmp_path / "run")
    by_sentence, by_document = report["cells"]
    assert (report["failures"], len(report["boards"]), len(report["boards"][0]["ranks"])) == ([], 1, 2)
    assert (by_sentence["usage"]["requests"], by_document["usage"]["requests"]) == (16, len({row[2] for row in rows}))
    assert len(pd.read_parquet(tmp_path / "run" / by_document["folder"] / "translations.parquet")) == 16
    assert by_document["scores"]["chrf"]["value"] > 0
