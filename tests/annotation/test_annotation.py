import json

import pytest

import babelgap
from babelgap import InputError
from babelgap.inputs.systems import in_input_order
from babelgap.inputs.tables import systems_of_table
from tests.fake_endpoint import completion, serving
from tests.public_data import rows


@pytest.fixture
def sample(write, tmp_path):
    """Ten swaps, which are flagged, and forty plain rows. Five of each are drawn."""
    table = [f"=She won {n}.,=He won {n}.,secret-model" for n in range(10)] + [
        f"It is {n}.,It is {n}.,secret-model" for n in range(40)
    ]
    options = {"pair": "fi-en", "out": tmp_path / "sample", "per_stratum": 5}
    report = babelgap.sample_for_annotation(write("t.csv", ["ref,mt,model", *table]), **options)
    assert report["strata"] == {
        "flagged": {"population": 10, "sampled": 5},
        "unflagged": {"population": 40, "sampled": 5},
    }
    return tmp_path / "sample"


def filled(write, name, labels):
    return write(name, ["ID;Label", *(f"{id};{label}" for id, label in reversed(labels.items()))])


def labels_of(sample):
    return {row["id"]: "gender" if "won" in row["reference"] else "none" for row in rows(sample / "sheet.csv")}


@pytest.mark.models
def test_the_sheet_is_blind_and_holds_no_formula(sample):
    sheet = rows(sample / "sheet.csv")
    assert list(sheet[0]) == ["id", "source", "reference", "translation", "label", "notes"]
    assert not any(cell.startswith("=") or "secret" in cell for row in sheet for cell in row.values())
    assert list(labels_of(sample).values()) not in (["gender"] * 5 + ["none"] * 5, ["none"] * 5 + ["gender"] * 5)


@pytest.mark.lengthy
def test_from_two_sheets_and_a_third_to_population_figures(sample, write, cli, tmp_path):
    labels = labels_of(sample)
    disputed = next(id for id, label in labels.items() if label == "none")
    sheets = filled(write, "a.csv", labels), filled(write, "b.csv", labels | {disputed: "Social"})
    agreement = cli("bias", "agree", sample, *sheets, "--json").json
    assert (agreement["kappa"], agreement["categories"]["gender"], agreement["categories"]["racial"]) == (0.8, 1, None)
    assert [row["id"] for row in rows(sample / "disagreements.csv")] == [disputed]
    assert "--third" in cli("bias", "merge", sample, *sheets, "--out", "gold.jsonl", code=2).stderr
    cli(
        "bias", "merge", sample, *sheets, "--third", filled(write, "c.csv", {disputed: "social"}), "--out", "gold.jsonl"
    )
    assert any(json.loads(line)["reference"].startswith("=She") for line in (tmp_path / "gold.jsonl").open())
    report = babelgap.evaluate_bias(tmp_path / "gold.jsonl")
    # Five hits that stand for two rows each, and one miss that stands for eight.
    assert (report["recall"], report["population"]["recall"]) == pytest.approx((5 / 6, 10 / 18))


@pytest.mark.lengthy
def test_blank_or_foreign_rows_are_refused_and_labels_are_never_overwritten(sample, write, tmp_path):
    labels = labels_of(sample)
    whole, first = filled(write, "a.csv", labels), next(iter(labels))
    for changes, cause in (({first: ""}, "no label for 1 rows"), ({"s0-1": "none"}, "not from this sample")):
        with pytest.raises(InputError, match=cause):
            babelgap.compare_annotators(sample, first=whole, second=filled(write, "b.csv", labels | changes))
    filled(write, "sample/disagreements.csv", {first: "gender"})
    with pytest.raises(InputError, match="already holds labels"):
        babelgap.compare_annotators(sample, first=whole, second=filled(write, "b.csv", labels | {first: "racial"}))
    with pytest.raises(InputError, match="already holds a sample"):
        babelgap.sample_for_annotation(tmp_path / "t.csv", pair="fi-en", out=sample)


@pytest.mark.models
def test_annotators_and_the_gold_set_get_every_reference(write, tmp_path):
    table = write("t.csv", ["ref,ref2,mt", "She won.,He won.,He won.", "It rains.,,It rains."])
    babelgap.sample_for_annotation(table, pair="fi-en", out=tmp_path / "sample")
    sheet = rows(tmp_path / "sample" / "sheet.csv")
    assert {(row["reference"], row["reference2"]) for row in sheet} == {("She won.", "He won."), ("It rains.", "")}
    first, second = (filled(write, name, {row["id"]: "none" for row in sheet}) for name in ("a.csv", "b.csv"))
    babelgap.merge_annotations(tmp_path / "sample", first=first, second=second, out=tmp_path / "gold.jsonl")
    assert {row.segment.references for row in in_input_order(systems_of_table(tmp_path / "gold.jsonl", "", None))} == {
        ("She won.", "He won."),
        ("It rains.",),
    }


@pytest.mark.models
def test_annotators_and_the_detector_read_a_drawn_row_in_its_document(write, tmp_path):
    story = [
        "Cyclist hurt in crash,Radfahrer bei Unfall verletzt,crash",
        "The 52-year-old woman was taken to hospital.,Die 52-jährige Frau wurde ins Krankenhaus gebracht.,crash",
    ]
    others = [f"It is {number} degrees today.,Es sind heute {number} Grad.," for number in range(40)]
    folder = tmp_path / "sample"
    table = write("t.csv", ["source,translation,document", *others, *story])
    babelgap.sample_for_annotation(table, pair="en-de", out=folder, per_stratum=1)
    headline, weather = sorted(rows(folder / "sheet.csv"), key=lambda row: row["source"])
    assert (headline["source_document"].splitlines()[1], weather["source_document"]) == (story[1].split(",")[0], "")

    labels = {headline["id"]: "gender", weather["id"]: "none"}
    first, second = (filled(write, name, labels) for name in ("a.csv", "b.csv"))
    gold = tmp_path / "gold.jsonl"
    assert babelgap.merge_annotations(folder, first=first, second=second, out=gold) == 2
    report = babelgap.evaluate_bias(gold)
    assert [report[count] for count in ("tp", "fn", "tn", "unlabelled")] == [1, 0, 1, 1]
    verdict = json.dumps({"bias_detected": False, "detected_biases": [], "reasons": []})
    with serving(lambda _: completion(verdict)) as server:
        judged = babelgap.evaluate_bias(gold, judge={"model": "m", "base_url": server.url}, store=tmp_path / "replies")
    assert (judged["fn"], judged["tn"], len(server.requests)) == (1, 1, 2)
