import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import babelgap
from babelgap import InputError
from tests.report.browser import chromium

SOURCES = [f"Das ist der Satz Nummer {number}." for number in range(12)]
TEXTS = {"long": [f"This is the sentence number {n}, you see." for n in range(12)], "short": ["Yes, it is."] * 12}
WORDS = "def words(*, sources, translations, references, pair):\n    print(pair)\n    assert references is None\n"
WORDS += "    return [len(text.split()) for text in translations]\n"


@pytest.fixture
def config(write):
    files = {name: write(f"{name}.txt", texts) for name, texts in TEXTS.items()}
    corpus = {"files": {"de": write("de.txt", SOURCES), "en": files["long"], "domain": write("d.txt", ["a", "b"] * 6)}}
    models = [{"name": name, "engine": "recorded", "files": file} for name, file in files.items()]
    return {"pairs": "de-en", "corpora": corpus, "models": models}


def scores(function, **options):
    report = babelgap.score(translations=TEXTS, sources=SOURCES, pair="de-en", scorers={"mine": function}, **options)
    return [system["scores"].get("mine") for system in report["systems"]]


@pytest.mark.usefixtures("config")
@pytest.mark.lengthy
def test_a_function_in_a_file_scores_and_compares_with_a_source_alone(cli, write):
    write("mine.py", WORDS)
    given = ["long.txt", "short.txt", "--src", "de.txt", "--pair", "de-en", "--scorer", "mine.py:words"]
    systems = cli("score", *given, "--metrics", "words", "--json").json["systems"]
    assert [(each["scores"]["words"]["value"], each["scores"]["words"]["ci"]) for each in systems] == [
        (8, [8, 8]),
        (3, [3, 3]),
    ]
    compared = cli("compare", *given, "--lower-is-better", "words", "--json").json
    assert (compared["comparisons"][0]["delta"], compared["comparisons"][0]["p"] < 0.01) == (5, True)
    assert compared["ranks"][0]["name"] == "short"
    assert re.search("Cluster +words ↓", cli("compare", *given, "--lower-is-better", "words").stdout)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda **_: 1 / 0, "mine raised ZeroDivisionError"),
        (lambda **_: sys.exit(0), "mine raised SystemExit"),
        (lambda **_: [1.0], "returned 1 values for 12 segments"),
        (lambda **_: 0.5, "returned 0.5 for 12 segments"),
        (lambda **_: ["1"] * 12, "Return a number, or None"),
    ],
)
def test_a_faulty_scorer_gives_an_error_and_no_number(function, cause):
    with pytest.raises(InputError, match=cause):
        scores(function)


def test_none_and_nan_are_unscored_and_never_zero(caplog, tmp_path):
    found = scores(lambda **_: [None, np.nan, np.inf, *[np.float32(2)] * 9], segments_file=tmp_path / "rows.jsonl")
    assert (found[0]["value"], found[0]["ci"], found[0]["unscored"]) == (2, [2, 2], 3)
    rows = map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()[:4])
    assert [row["scores"]["mine"] for row in rows] == [None, None, None, 2]
    assert scores(lambda **_: np.full(12, np.nan)) == [None, None]
    assert "mine has scored none" in caplog.text


def test_systems_are_compared_on_the_segments_that_all_have_a_score_for():
    def mine(*, translations, **_):
        return [None] * 4 + [1] * 8 if translations[0] == "Yes, it is." else [100] * 4 + [1] * 8

    (row,) = babelgap.compare(translations=TEXTS, sources=SOURCES, pair="de-en", scorers=[mine])["comparisons"]
    assert (row["delta"], row["p"], row["segments"]) == (0, 1, 8)


@pytest.mark.lengthy
def test_in_a_sweep_it_is_sliced_ranked_and_reused_only_with_a_version(config, tmp_path):
    calls = []

    def place(*, translations, **_):
        calls.append(len(translations))
        return [number % 2 + len(text.split()) for number, text in enumerate(translations)]

    def run():
        return babelgap.run(config | {"metrics": ["chrf", "place"]}, out=tmp_path / "run", scorers=[place])

    report = run()
    assert [each["scores"]["place"]["value"] for each in report["cells"][0]["slices"]] == [8, 9]
    assert [rank["name"] for rank in report["boards"][0]["ranks"] if rank["metric"] == "place"] == ["long", "short"]
    assert babelgap.compare_run(tmp_path / "run", metrics="place")["comparisons"][0]["delta"] == 5
    run()
    place.version = 1
    run(), run()
    assert calls == [12] * 6


def test_a_config_alone_runs_no_code(config, write, tmp_path):
    write("mine.py", f"open({str(tmp_path / 'ran')!r}, 'w')\n{WORDS}")
    for key in ("metrics", "scorers", "scores"):
        with pytest.raises(InputError):
            babelgap.run(write("sweep.yaml", config | {key: ["mine.py:words"]}), out=tmp_path / "run")
    assert not (tmp_path / "ran").exists()


def test_a_faulty_scorer_leaves_a_sweep_its_other_scores(config, tmp_path):
    report = babelgap.run(config, out=tmp_path / "run", scorers={"outputs": lambda **_: []})
    assert [list(cell["scores"]) for cell in report["cells"]] == [["bleu", "chrf", "ter"]] * 2
    assert "returned 0 values" in report["failures"][0]["cause"]


@pytest.mark.lengthy
def test_a_table_of_scores_is_joined_by_system_and_id(config, write, cli, tmp_path):
    rows = [f"{name};{n};{n if name == 'long' else '0,5'};ok" for name in TEXTS for n in range(12, 1, -1)]
    table = write("raters.csv", ["System;ID;Score;Note", *rows])
    shown = cli("score", "long.txt", "short.txt", "--src", "de.txt", "--pair", "de-en", "--scores", table, "--json")
    swept = babelgap.run(config | {"scores": [table]}, out=tmp_path / "run")
    for systems in (shown.json["systems"], swept["cells"]):
        assert [(each["scores"]["raters"]["value"], each["scores"]["raters"]["unscored"]) for each in systems] == [
            (7, 1),
            (0.5, 1),
        ]


@pytest.mark.parametrize("option", ["scores", "human"])
def test_ids_that_pandas_wrote_with_a_point_are_matched(write, option):
    table = {option: write("human.csv", ["system,id,score", "a,1.0,4", "a,2.0,8"])}
    report = babelgap.score(
        translations={"a": ["x", "y"]}, references=["x", "z"], pair="de-en", metrics="chrf", **table
    )
    assert report["systems"][0]["scores"]["human"]["value"] == 6


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["long,0,1", "long,1,1"], "count from 0"),
        (["long,1,1", "long,1,2"], "line 3: long has a second row"),
        (["long,1,1", "long,2,1", "long,3,good"], "line 4: 'good' is no number"),
        (["long,1,good"], "no column of numbers"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(write, rows, cause):
    with pytest.raises(InputError, match=cause):
        babelgap.score(
            translations=TEXTS, sources=SOURCES, pair="de-en", scores=[write("t.csv", ["system,id,mine", *rows])]
        )


@pytest.mark.browser
@pytest.mark.lengthy
def test_an_installed_package_shows_up_in_score_in_a_sweep_and_on_the_site(config, write, cli, tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation", "--no-deps"]
    subprocess.run([*install, "--target", tmp_path / "packages", Path(__file__).with_name("plugin")], check=True)
    installed = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "packages")}}
    given = ["short.txt", "--src", "de.txt", "--pair", "de-en", "--metrics", "length_gap"]
    assert "is not a metric" in cli("score", *given, code=2).stderr
    assert "Length gap ↓" in cli("score", *given, **installed).stdout
    cli("run", write("sweep.yaml", config | {"metrics": "length_gap"}), "--out", "run", **installed)
    cli("leaderboard", "run", "--out", "site")  # where the package is not installed
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "site" / "index.html").as_uri())
        assert "long scores best" in page.inner_text(".answer")
        page.click("#view-segments")
        page.wait_for_selector("text=Length gap ↓ 13.0000")
