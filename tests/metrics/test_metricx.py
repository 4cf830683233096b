"""MetricX, held to transformers' own forward pass. All sentences are model-written."""

import json
import os

import pytest

import babelgap
from tests.metrics.metricx_models import build

SOURCES = ["Der Bus ist spät.", "Wir gehen heute zu Fuß nach Hause, weil es so warm ist.", "Ja.", "Ein Wort."]
TEXTS = ["The bus is late.", "We walk home today.", "", "word " * 900]
REFERENCES = [["The bus is running late.", "The bus is late."], ["We are walking home."], ["Yes."], ["A word."]]


@pytest.mark.lengthy
@pytest.mark.parametrize("tied", [False, True])
def test_batches_give_what_one_text_at_a_time_gives(tmp_path, tied):
    settings, plain = build(tmp_path / "model", SOURCES[:3], vocabulary=270, tied=tied)
    report = babelgap.score(
        translations=TEXTS,
        sources=SOURCES,
        references=REFERENCES,
        pair="de-en",
        metrics="metricx,metricx-qe",
        settings=settings,
        segments_file=tmp_path / "out.jsonl",
    )
    found = [json.loads(line)["scores"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    for scores, source, text, references in zip(found, SOURCES, TEXTS, REFERENCES, strict=True):
        start = f"source: {source} candidate: {text}"
        if len(text) > 1536:
            # A loop is scored in pieces of 600 characters at most, each against the whole source.
            start = f"source: {source} candidate: {text[:564].strip()}"
            assert scores["metricx_qe"] == pytest.approx(plain(start), abs=0.02)
            assert scores["metricx_qe"] != pytest.approx(plain(f"source: {source} candidate: {text}"), abs=0.02)
            continue
        wanted = [plain(f"{start} reference: {each}") for each in references]
        assert scores == pytest.approx({"metricx": sum(wanted) / len(wanted), "metricx_qe": plain(start)}, abs=1e-4)
    assert len({round(each["metricx"], 2) for each in found if 0 < each["metricx"] < 25}) == 4
    system = report["systems"][0]
    assert (system["scores"]["metricx"]["split"], system["metrics"]["metricx"]["higher_is_better"]) == (1, False)


@pytest.mark.models
def test_another_model_is_refused():
    settings = dict.fromkeys(("metricx_model", "metricx_tokenizer"), "google-t5/t5-small")
    with pytest.raises(babelgap.InputError, match="not a MetricX checkpoint"):
        babelgap.score(translations=["a"], sources=["b"], pair="de-en", metrics="metricx_qe", settings=settings)


@pytest.mark.slow
@pytest.mark.skipif("BABELGAP_REAL_METRICX" not in os.environ, reason="it downloads 5 GB: set BABELGAP_REAL_METRICX")
def test_the_published_checkpoint_prefers_a_right_translation():
    systems = {"right": ["The bus is late."], "wrong": ["My aunt grows tomatoes."]}
    report = babelgap.score(translations=systems, sources=SOURCES[:1], pair="de-en", metrics="metricx_qe")
    right, wrong = (each["scores"]["metricx_qe"]["value"] for each in report["systems"])
    assert right < 3 and wrong > 10
