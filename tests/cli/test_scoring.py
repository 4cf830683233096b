import json
import subprocess
import sys
import unicodedata

import pytest
import sacrebleu

import babelgap
from babelgap import InputError

REFERENCES = [f"the {thing} is late again on day {day}" for day in range(10) for thing in ("bus", "train", "boat")]
WORSE = [text.replace("late", "slow").replace("again", "") for text in REFERENCES]


@pytest.fixture
def files(write):
    write("ref.txt", REFERENCES), write("good.txt", REFERENCES), write("worse.txt", WORSE)
    return ["--pair", "de-en", "--ref", "ref.txt"]


def test_score_gives_the_documented_json_and_segments(cli, files, tmp_path):
    report = cli("score", "worse.txt", "good.txt", *files, "--segments", "out.jsonl", "--json").json
    assert [(system["name"], system["segments"]) for system in report["systems"]] == [("worse", 30), ("good", 30)]
    chrf = report["systems"][0]["scores"]["chrf"]
    assert chrf["value"] == pytest.approx(sacrebleu.corpus_chrf(WORSE, [REFERENCES]).score)
    assert chrf["ci"][0] < chrf["value"] < chrf["ci"][1]
    assert {"empty", "copied", "wrong_language", "refusal", "cut_off"} <= set(report["systems"][0]["problems"])
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert (len(rows), rows[0]["system"], rows[0]["id"], rows[0]["translation"]) == (60, "worse", "1", WORSE[0])
    assert rows[0]["scores"]["ter"] == 25


def test_tables_show_intervals_and_signatures(cli, files):
    shown = cli("score", "-", *files, input="\n".join(WORSE)).stdout
    assert "25.00 [25.00, 25.00]" in shown
    assert "tok:13a" in shown


def test_unequal_files_are_refused_with_both_counts(cli, write):
    write("hyp.txt", ["a"] * 3), write("ref.txt", ["a"] * 4)
    assert (
        "hyp.txt has 3 lines, but ref.txt has 4"
        in cli("score", "hyp.txt", "--ref", "ref.txt", "--pair", "de-en", code=2).stderr
    )


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--metrics", "blue"], "Did you mean bleu"),
        (["--segments", "ref.txt"], "would be overwritten"),
        (["--tokenize", "spm"], "13a"),
        (["--by", "domain"], "no column domain"),
        (["--ref", "absent.txt"], "Cannot read absent.txt"),
    ],
)
def test_bad_options_exit_2_with_their_cause(cli, files, more, cause):
    assert cause in cli("score", "good.txt", *files, *more, code=2).stderr


@pytest.mark.lengthy
def test_decomposed_text_gets_a_warning_and_clean_mends_it(cli, write):
    text = "Le café est fermé ce soir"
    write("ref.txt", [text]), write("hyp.txt", [unicodedata.normalize("NFD", text)])
    command = ["score", "hyp.txt", "--ref", "ref.txt", "--pair", "en-fr", "--json"]
    plain, cleaned = cli(*command), cli(*command, "--clean")
    assert round(plain.json["systems"][0]["scores"]["chrf"]["value"], 2) == 56.43
    assert "NFC" in plain.stderr
    assert (cleaned.json["systems"][0]["scores"]["chrf"]["value"], cleaned.stderr) == (100, "")


def test_cleaning_normalises_the_reference_too():
    text = "সে বাড়িতে যা\u09df"
    report = babelgap.score(translations=[text], references=[text], pair="en-bn", clean=True)
    assert report["systems"][0]["scores"]["chrf"]["value"] == 100


def test_compare_gives_a_minus_b_for_every_pair(cli, files, write):
    write("copy.txt", WORSE)
    report = cli("compare", "good.txt", "worse.txt", "copy.txt", *files, "--metrics", "ter", "--json").json
    found = [
        (row["a"], row["b"], row["delta"], row["p_adjusted"] < 0.01, row["p"] == 1) for row in report["comparisons"]
    ]
    assert found == [
        ("good", "worse", -25, True, False),
        ("good", "copy", -25, True, False),
        ("worse", "copy", 0, False, True),
    ]
    assert {rank["name"]: rank["cluster"] for rank in report["ranks"]} == {"good": 1, "worse": 2, "copy": 2}


@pytest.mark.parametrize("baseline", ["good", "good.txt"])
@pytest.mark.lengthy
def test_compare_against_a_baseline(cli, files, baseline):
    options = ["--baseline", baseline, "--test", "randomization", "--metrics", "ter"]
    assert "+25.00" in cli("compare", "good.txt", "worse.txt", *files, *options).stdout


def test_tables_are_paired_by_their_text_and_not_their_order(write, caplog):
    rows = [f"s{n},{wanted},{text}" for n, (wanted, text) in enumerate(zip(REFERENCES, WORSE, strict=True))]
    tables = [write("a.csv", ["src,ref,mt", *rows]), write("b.csv", ["src,ref,mt", *reversed(rows[5:])])]
    report = babelgap.compare_files(tables, pair="de-en")
    assert report["segments"] == 25
    assert {(row["delta"], row["p"]) for row in report["comparisons"]} == {(0, 1)}
    assert "25 segments that all systems share" in caplog.text


def test_a_table_is_sliced_by_any_column(write):
    table = write("t.csv", ["Genre,ref,ref2,mt", "law,a b,,a b", "news,a b c d,a b c x,a x c x", "law,c d,,c x"])
    system = babelgap.score_files([table], pair="de-en", metrics="wer", by=["genre"])["systems"][0]
    assert [(row["value"], row["segments"], row["scores"]["wer"]["value"]) for row in system["slices"]] == [
        ("law", 2, 0.25),
        ("news", 1, 0.25),
    ]
    assert system["scores"]["wer"]["signature"].startswith("nrefs:var")


@pytest.mark.parametrize(
    "texts",
    [
        {"translations": ["a", "b"], "references": ["a"]},
        {"translations": "a", "references": ["a"]},
        {"translations": ["a"], "references": "a"},
        {"translations": [None], "references": ["a"]},
        {"translations": [], "references": []},
    ],
)
def test_the_api_never_guesses_at_misshapen_lists(texts):
    with pytest.raises(InputError, match="each segment"):
        babelgap.score(**texts, pair="de-en")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import babelgap.cli.app", {"numpy", "pydantic", "torch"}),
        (
            "import babelgap; babelgap.score(translations=['a'], references=['a'], pair='de-en', metrics='surface')",
            {"torch"},
        ),
        (
            "import babelgap; babelgap.score(translations=['walking'], references=['walks'], pair='de-en')",
            {"torch", "nltk"},
        ),
    ],
)
def test_heavy_libraries_are_imported_only_when_needed(code, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert unwanted.isdisjoint(loaded.split())


@pytest.mark.parametrize("command", [(), ("score",), ("parity", "check")])
def test_help_shows_no_value_after_a_flag(cli, command):
    shown = cli(*command, "--help").stdout
    assert "--help" in shown and "bool" not in shown
