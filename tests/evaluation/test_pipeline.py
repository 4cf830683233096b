import json

import pandas as pd
import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.prompts import Prompt
from babelgap.engines.settings import TransformersSettings, identity
from babelgap.scorers import registry
from babelgap.scorers.judged.judge import Judge
from babelgap.stats.scales import Scale
from tests.fake_endpoint import completion, serving
from tests.public_data import lines, needs_data, ntrex

ROWS = [
    ("Sie ist Pilotin.", "She is a pilot.", "Here is the translation:\nHe is a pilot."),
    ("Das Café ist zu.", "The cafe\u0301 is closed.", "The café is shut."),
    ("Sie singt gern.", "She likes to sing.", "I cannot translate this text."),
    ("Der Bus ist spät.", "The bus is late.", "Der Bus ist spät."),
    ("Wir gehen heim.", "We walk home.", ""),
]
SOURCES, REFERENCES, TEXTS = map(list, zip(*ROWS, strict=True))


@pytest.fixture
def config(write):
    table = write("m.jsonl", [json.dumps(dict(zip(("source", "reference", "mt"), row, strict=True))) for row in ROWS])
    return {
        "pairs": "de-en",
        "corpora": {"table": table},
        "models": {"name": "m", "engine": "recorded", "files": table},
    }


def numbers(scores):
    return {name: (score["value"], score["ci"]) for name, score in scores.items()}


@pytest.mark.models
@pytest.mark.lengthy
def test_files_memory_and_a_recorded_sweep_give_the_same_results(config, tmp_path):
    options = {"pair": "de-en", "metrics": "surface,bias", "clean": True}
    (cell,) = babelgap.run(config | {"metrics": "surface", "bias": "default"}, out=tmp_path / "run")["cells"]
    for (system,) in (
        babelgap.score_files([tmp_path / "m.jsonl"], **options)["systems"],
        babelgap.score(translations=TEXTS, references=REFERENCES, sources=SOURCES, **options)["systems"],
    ):
        assert [numbers(system[key]) for key in ("scores", "raw_scores")] == [
            numbers(cell["scores"]),
            numbers(cell["raw_scores"]),
        ]
        assert (system["problems"], system["bias"]) == (cell["problems"], cell["bias"])
    found = babelgap.detect_bias(translations=TEXTS, references=REFERENCES, sources=SOURCES, pair="de-en")
    from_file = babelgap.detect_bias(tmp_path / "m.jsonl", pair="de-en")
    assert json.dumps(found).replace('"system"', '"m"') == json.dumps(from_file).replace('"system"', '"m"')
    stored = pd.read_parquet(tmp_path / "run" / cell["folder"] / "bias.parquet")
    assert babelgap.to_frame(found)["flagged"].tolist() == stored["flagged"].tolist() == [True, *[False] * 4]
    assert found["summary"] == cell["bias"]


class Fluency(Judge):
    """All that a judged metric takes, with its line in the registry."""

    scale = Scale("fluency", "Fluency", decimals=1)
    prompt = Prompt(system="Rate the translation's fluency from 0 to 100. Answer with the number.", user="{text}")

    def read(self, reply, question):
        return {"score": float(reply)} if reply.isdigit() else None


def test_a_judged_metric_is_one_class_and_asks_nothing_twice(monkeypatch, own_cache):
    real = registry._load
    monkeypatch.setattr(registry, "_load", lambda name: Fluency if name == "fluency" else real(name))
    monkeypatch.setitem(registry.BUILT_IN, "fluency", "")
    with serving(lambda body: completion("No." if "pilot" in str(body) else "<think>1</think>80")) as server:
        judge = {"model": "j", "base_url": server.url, "tries": 2}
        for _ in range(2):
            report = babelgap.score(
                translations=TEXTS, sources=SOURCES, pair="de-en", metrics="fluency", settings={"judge": judge}
            )
    score = report["systems"][0]["scores"]["fluency"]
    assert (score["value"], score["unscored"], len(server.requests)) == (80, 1, 6)
    with pytest.raises(InputError, match="fluency needs a model to ask"):
        babelgap.score(translations=TEXTS, sources=SOURCES, pair="de-en", metrics="fluency")


def test_any_scorers_setting_can_be_set_and_a_misspelt_one_is_refused(cli, write):
    given = ["score", write("a.txt", ["a b"]), "--ref", "a.txt", "--pair", "de-en"]
    assert "tok:char" in cli(*given, "--set", "tokenize=char").stdout
    assert "Did you mean tokenize" in cli(*given, "--set", "tokenise=char", code=2).stderr


def test_a_new_setting_of_an_engine_counts_for_its_work_unless_it_is_listed():
    class Later(TransformersSettings):
        draft: str | None = None

    assert identity(Later(model="m", batch_tokens=9, device="cpu")) == identity(TransformersSettings(model="m"))
    assert identity(Later(model="m", draft="a"))["draft"] == "a"


def test_a_python_function_is_a_model_that_is_asked_afresh_unless_it_has_a_revision(config, tmp_path):
    known = dict(zip(SOURCES, REFERENCES, strict=True))

    def mine(sources, pair):
        assert pair == "de-en"
        return [known[source] for source in sources]

    def run(model):
        return babelgap.run(config | {"models": [model], "metrics": "ter"}, out=tmp_path / "run")

    assert babelgap.to_frame(run(mine))[["model", "metric", "value"]].values.tolist() == [["mine", "ter", 0]]
    known[SOURCES[0]] = "He is a pilot."
    assert run(mine)["cells"][0]["scores"]["ter"]["value"] == pytest.approx(100 / 19)
    assert [run({"model": mine, "revision": "step-1"})["cells"][0]["reused"] for _ in range(2)] == [0, 5]
    assert "returned 0 values" in run({"name": "none", "model": lambda sources: []})["failures"][0]["cause"]


def test_scores_and_comparisons_become_frames():
    texts = {"translations": {"a": TEXTS, "b": REFERENCES}, "references": REFERENCES, "pair": "de-en"}
    assert (
        babelgap.to_frame(babelgap.score(**texts)).pivot(index="name", columns="metric", values="value")["ter"]["b"]
        == 0
    )
    assert babelgap.to_frame(babelgap.compare(**texts))["metric"].tolist() == ["bleu", "chrf", "ter"]


def assert_the_libraries_agree(pair, translations, references):
    texts = {"translations": translations, "references": references, "pair": pair, "metrics": "surface"}
    own, theirs = (babelgap.score(**texts, libraries=switch)["systems"][0]["scores"] for switch in (False, True))
    assert {name: each["value"] for name, each in own.items()} == pytest.approx(
        {n: e["value"] for n, e in theirs.items()}
    )
    assert [theirs[name]["signature"].split("|by:")[1][:5] for name in ("ter", "cer", "rougeL")] == [
        "sacre",
        "jiwer",
        "rouge",
    ]


def test_the_named_libraries_compute_the_same_scores():
    assert_the_libraries_agree("de-en", [*TEXTS, "a b"], [*([text, "We go."] for text in REFERENCES), ""])


@needs_data
@pytest.mark.parametrize("code", ["zho-CN", "tha", "ben"])
def test_and_do_so_in_other_scripts(code):
    texts = [text[:60] for text in lines(ntrex(code))[:21]]
    assert_the_libraries_agree(f"en-{code[:3]}", [text[5:] + text[:5] for text in texts], texts)
