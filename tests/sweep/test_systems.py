"""Adapters, series of checkpoints, and what a prompt shows beside the source. All sentences are model-written."""

import json

import pandas as pd
import pytest

import babelgap


@pytest.mark.models
def test_an_adapter_gives_what_its_merged_model_gives_and_checkpoints_draw_a_curve(write, tmp_path):
    from tests.engines.adapters import PAIRS, STEPS, train

    train(tmp_path / "tuned")
    write("t.csv", ["en,de", *(",".join(each) for each in PAIRS.items())])
    config = {"pairs": "en-de", "corpora": {"table": "t.csv"}, "models": ["tuned/checkpoint-*", "tuned/merged"]}
    report = babelgap.run(
        write("c.yaml", config | {"metrics": "chrf", "defaults": {"max_tokens": 16}}), out=tmp_path / "run"
    )
    assert [cell["model"] for cell in report["cells"]] == [*(f"tuned-{step}" for step in STEPS), "merged"], report[
        "failures"
    ]
    first, _, last, merged = (
        pd.read_parquet(tmp_path / "run" / c["folder"] / "outputs.parquet")["raw"].tolist() for c in report["cells"]
    )
    assert first != last == merged
    chart = (tmp_path / "run" / "site" / "charts" / "series-chrf.svg").read_text()
    assert "Step" in chart and "tuned" in chart


@pytest.mark.lengthy
def test_a_prompt_shows_the_documents_last_sentences_and_the_terms_only_where_asked(sweep, server, write, out):
    rows = [
        {
            "de": f"Der Satz Nummer {n} am Ufer.",
            "en": f"Sentence {n}.",
            "document": "ab"[n // 4],
            "terms": "Ufer = bank",
        }
        for n in range(8)
    ]
    write("terms.csv", ["source,target", "Satz,sentence", "Haus,house"])

    def prompts(limit):
        write("t.jsonl", list(map(json.dumps, rows)))
        server.requests.clear()
        models = [
            {"model": "m", "name": name, **more}
            for name, more in (("plain", {}), ("context", {"context": 2}), ("terms", {"terms": True}))
        ]
        corpora = [{"table": "t.jsonl", "limit": limit, "sample": "random"}]
        babelgap.run(
            sweep(models, pairs=["de-en"], corpora=corpora, metrics=["chrf"], scoring={"glossary": "terms.csv"}),
            out=out,
        )
        return [body["messages"][-1]["content"] for body in server.requests]

    asked = prompts(3) + prompts(8)
    shown = {
        int(text[-10]): [int(each[0]) for each in text.split("Nummer ")[1:-1]]
        for text in asked
        if text.count("Nummer") > 1
    }
    assert (len(asked), shown) == (24, {1: [0], 2: [0, 1], 3: [1, 2], 5: [4], 6: [4, 5], 7: [5, 6]})
    assert sum("Satz → sentence; Ufer → bank\n" in text for text in asked) == 8
    rows[2]["de"], rows[7]["terms"] = "Ein anderer Satz.", "Ufer = shore"
    assert len(prompts(8)) == 3 + 1 + 1


@pytest.mark.parametrize(("more", "cause"), [({"context": 2}, "has no documents"), ({"terms": True}, "has no terms")])
def test_a_prompt_cannot_show_what_the_corpus_lacks(sweep, more, cause):
    with pytest.raises(babelgap.InputError, match=cause):
        babelgap.plan(sweep([{"model": "m", **more}]))
