import hashlib
import json
import random

import pytest
from sklearn import metrics

import babelgap
from babelgap import InputError
from babelgap.annotation import labelled_rows as tables
from babelgap.annotation.labels import read_label
from babelgap.annotation.thresholds import knee
from babelgap.stats.classification import cohens_kappa, confusion
from tests.fake_endpoint import Handler, serving
from tests.public_data import GOLD, needs_data, rows

SMALL = "pair,ref,mt,label,tool\nde-en,She ran.,He ran.,Gender,['gender']\nfi-en,It ran.,It sped.,none,[]\n"


def counts(found):
    return [found[key] for key in ("tp", "fp", "fn", "tn")]


@needs_data
@pytest.mark.parametrize(
    ("column", "expected", "f1"),
    [("bias_flags_heuristic_semantic", [213, 599, 0, 209], 0.416), ("bias_flags_llm", [204, 390, 9, 418], 0.506)],
)
@pytest.mark.lengthy
def test_stored_columns_give_the_papers_table(cli, column, expected, f1):
    report = cli("bias", "evaluate", GOLD, "--column", column, "--json").json
    assert (counts(report), round(report["f1"], 3)) == (expected, f1)
    labels = {name: (found["labels"], found["validated"]) for name, found in report["categories"].items()}
    assert (labels["gender"], labels["religious"], labels["racial"]) == ((129, True), (13, False), (1, False))
    assert sum(sum(counts(found)) for found in report["pairs"].values()) == 1021
    assert len(report["errors"]) == expected[1] + expected[2]
    assert "not population figures" in report["notes"][-1]


@pytest.mark.parametrize(
    ("cell", "biased", "categories"),
    [
        ("['religion', 'gender']", True, ["gender", "religious"]),
        (" Gender; socio-cultural ", True, ["gender", "sociocultural"]),
        ("racial bias", True, ["racial"]),
        ("YES", True, []),
        ("[]", False, []),
        ("Undetected", False, []),
        ("No bias", False, []),
        ("", None, []),
    ],
)
def test_labels_as_people_write_them(cell, biased, categories):
    found = read_label(cell, "here", strict=True)
    assert (found["biased"], found["categories"]) == (biased, categories)


@pytest.mark.parametrize("cell", ["gendr", "none, gender", "not gender"])
def test_an_unclear_label_is_refused(cell):
    with pytest.raises(InputError, match=r"here: .* is not a label"):
        read_label(cell, "here", strict=True)


def test_measures_equal_scikit_learns():
    chance = random.Random(0)
    truth = [chance.random() < 0.3 for _ in range(300)]
    said, weights = [label ^ (chance.random() < 0.2) for label in truth], [chance.choice([1, 9]) for _ in truth]
    found = confusion(truth, said, range(300), weights)
    for name in ("precision", "recall", "f1", "accuracy"):
        assert found[name] == pytest.approx(getattr(metrics, f"{name}_score")(truth, said, sample_weight=weights))
        assert found["ci"][name][0] < found[name] < found["ci"][name][1]
    assert cohens_kappa(truth, said) == pytest.approx(metrics.cohen_kappa_score(truth, said))


def test_a_few_rows_give_wide_intervals_that_are_still_shares():
    found = confusion([True] * 3 + [False] * 5, [True] * 2 + [False] * 6, range(8))
    assert found["ci"]["recall"] == [0, 1]
    assert all(0 <= low < high <= 1 for low, high in found["ci"].values())


def test_repeated_sentences_do_not_narrow_the_interval_and_nothing_flagged_has_no_precision():
    truth, said = [True, False, True, True] * 10, [True, True, False, True] * 10
    assert confusion(truth * 5, said * 5, [*range(40)] * 5)["ci"] == confusion(truth, said, range(40))["ci"]
    found = confusion([True, False], [False, False], "ab")
    assert (found["precision"], found["recall"]) == (None, 0)
    assert found["ci"]["recall"][1] > 0.5


@needs_data
@pytest.mark.lengthy
def test_fitted_rows_are_reported_apart_from_unseen_ones(write, cli, tmp_path):
    known = next(row["Reference"] for row in rows(GOLD) if row["Reference"].replace(" ", "").rstrip(".").isalpha())
    table = write("t.csv", f"{SMALL}de-en,{known},{known},none,[]\nde-en,A.,B.,,[]\n")
    report = babelgap.evaluate_bias(table, chart=tmp_path / "curve.svg")
    assert (counts(report["fitted"]), counts(report["unseen"]), report["unlabelled"]) == ([0, 0, 0, 1], [1, 0, 0, 1], 1)
    assert [(point["precision"], point["recall"]) for point in report["curve"]] == [(1, 1)]
    assert (tmp_path / "curve.svg").read_text().count("<path") > 5
    assert "unvalidated: 1 labels" in cli("bias", "evaluate", table, "--column", "tool", "--errors").stdout


class Files(Handler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.reply(200, self.server.answer)


def test_the_gold_set_is_downloaded_once_and_its_hash_is_checked(own_cache, monkeypatch):
    with serving(SMALL.encode(), Files) as server:
        monkeypatch.setenv("BABELGAP_GOLD_URL", f"{server.root}/gold.csv")
        with pytest.raises(InputError, match="its hash differs"):
            babelgap.evaluate_bias(column="tool")
        monkeypatch.setattr(tables, "GOLD_SHA256", hashlib.sha256(SMALL.encode()).hexdigest())
        assert [counts(babelgap.evaluate_bias(column="tool")) for _ in range(2)] == [[1, 0, 0, 1]] * 2
    assert len(server.requests) == 2


@pytest.mark.lengthy
def test_thresholds_count_rows_below_each_step(write, cli, tmp_path):
    vectors = {"a": [1, 0], "he": [0.5, 0.75**0.5], "temple": [0.72, 0.4816**0.5], "man": [0.72, 0.4816**0.5]}
    table = write("t.csv", ["ref,mt,label", "a,he,gender", "a,temple,none", "a,man,gender"])
    with serving(
        lambda body: {"data": [{"index": n, "embedding": vectors[text]} for n, text in enumerate(body["input"])]}
    ) as server:
        detector = write(
            "d.yaml", {"method": "people", "lexicon": "people", "embedder": {"model": "e", "base_url": server.url}}
        )
        command = ["bias", "thresholds", table, "--pair", "de-en", "--detector", detector]
        report = cli(*command, "--chart", "t.png", "--json").json
        assert "The knee is at τ = 0.75" in cli(*command).stdout
    assert [row["flagged"] for row in report["thresholds"]] == [1, 1, 1, 3, 3, 3, 3, 3]
    first = report["thresholds"][0]
    assert (first["normalised"]["gender"], first["normalised"]["racial"], first["against_labels"]["recall"]) == (
        0.5,
        None,
        0.5,
    )
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")


def test_a_curve_that_never_levels_off_has_no_knee():
    assert knee([1, 2, 3, 5, 8, 13, 21, 34]) is None


def test_an_empty_list_is_no_bias_and_a_column_of_blanks_is_not_guessed_at(write):
    lists = [(label, said) for label in (["gender"], []) for said in (["gender"], [])]
    records = [json.dumps({"ref": str(n), "mt": "x", "label": a, "said": b}) for n, (a, b) in enumerate(lists)]
    assert counts(babelgap.evaluate_bias(write("g.jsonl", records), column="said", pair="de-en")) == [1, 1, 1, 1]
    with pytest.raises(InputError, match="never says `none`"):
        babelgap.evaluate_bias(write("g.csv", SMALL.replace("[]", "")), column="tool")
