"""The judge of quality, against a scripted server. All sentences are model-written."""

import json

import pytest

import babelgap
from tests.fake_endpoint import completion, serving

SOURCES = ["Der Bus ist heute spät.", "Wir gehen nach Hause."]
TEXTS = {"a": ["The train is late.", "We go home."], "b": ["The bus is late today.", "We go home."]}
ERRORS = [
    {"span": "train", "type": "mistranslation", "severity": "Major", "reason": "It is a bus."},
    {"span": "heute", "type": "omission", "severity": "minor", "reason": "Left out."},
    {"span": "tram", "type": "style"},
]


def by_the_train(body):
    wrong = "train" in json.loads(body["messages"][-1]["content"])["translation"]
    return completion(json.dumps({"errors": ERRORS * wrong, "score": 40 if wrong else 100}))


def judged(server, tmp_path, texts=TEXTS, **more):
    judge = {"model": "j", "base_url": server.url, "retries": 0, "tries": 2} | more
    options = {"sources": SOURCES, "pair": "de-en", "metrics": "esa", "segments_file": tmp_path / "out.jsonl"}
    return babelgap.score(translations=texts, judge=judge, **options)["systems"]


def test_errors_are_placed_in_their_text_and_nothing_is_asked_twice(tmp_path, own_cache):
    with serving(by_the_train) as server:
        first, again = judged(server, tmp_path), judged(server, tmp_path)
    assert ([each["scores"]["esa"]["value"] for each in first], again, len(server.requests)) == ([70, 100], first, 3)
    findings = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])["evidence"]["esa"]["findings"]
    assert [(each["source"], each["translation"], each["severity"]) for each in findings] == [
        ([], [{"text": "train", "start": 4, "end": 9}], "major"),
        ([{"text": "heute", "start": 12, "end": 17}], [], "minor"),
        ([], [], "minor"),
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "About 80.",
        '{"score": 101}',
        '{"score": "good"}',
        '{"score": true}',
        '{"score": NaN}',
        '{"score": null}',
        '{"score": 10} or {"score": 90}',
        '{"errors": [{"span": "a"',
        '{"score": 50, "errors": "none"}',
        '<think>{"score": 5}',
    ],
)
def test_an_unreadable_reply_is_unscored(tmp_path, own_cache, reply):
    with serving(lambda body: completion(reply) if "train" in str(body) else by_the_train(body)) as server:
        score = judged(server, tmp_path)[0]["scores"]["esa"]
    assert (score["value"], score["unscored"], len(server.requests)) == (100, 1, 4)


def test_a_sweep_counts_the_cost_first_and_warns_of_a_judge_that_competes(write, tmp_path, caplog):
    for name, texts in (TEXTS | {"de": SOURCES}).items():
        write(f"{name}.txt", texts)
    models = [
        {"name": name, "engine": "recorded", "files": f"{file}.txt"} for name, file in (("GPT-4", "a"), ("b", "b"))
    ]
    config = {"pairs": "de-en", "corpora": {"files": {"de": "de.txt"}, "references": False}, "models": models}
    with serving(by_the_train) as server:
        path = write(
            "c.yaml", config | {"metrics": "esa", "scoring": {"judge": {"model": "gpt-4", "base_url": server.url}}}
        )
        (cost,) = babelgap.plan(path)["costs"]
        assert (cost["requests"], cost["most_output_tokens"], server.requests) == (4, 3200, [])
        report = babelgap.run(path, out=tmp_path / "run")
    words = sum(len(turn["content"].split()) for turn in server.requests[0]["messages"])
    assert words < cost["input_tokens"] / 4 < 2 * words
    assert [rank["name"] for rank in report["boards"][0]["ranks"]] == ["b", "GPT-4"]
    assert "GPT-4 is also the judge" in caplog.text and "b is also" not in caplog.text
    assert any("It is a bus." in file.read_text() for file in (tmp_path / "run" / "site" / "segments").iterdir())
    assert babelgap.plan(path, out=tmp_path / "run")["costs"] == []
