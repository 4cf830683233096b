"""Findings against raters' marks, on cases that are worked out on paper. All sentences here are model-written."""

import csv
import json

import pytest

import babelgap
from babelgap import InputError

SOURCES = [f"The ferry leaves in {minutes} minutes." for minutes in (12, 25, 40, 55)]
# The first has a wrong number that a rater marked, and the second one that none did. The third has a wrong word.
MARKED = [
    ("Die Fähre legt in <v>21</v> Minuten ab.", "Accuracy/Mistranslation", "Major"),
    ("<v>Die</v> Fähre legt in 52 Minuten ab.", "Style/Awkward", "Minor"),
    ("Die <v>Fährte</v> legt in 40 Minuten ab.", "Accuracy/Mistranslation", "Major"),
    ("Die Fähre legt in 55 Minuten ab.", "No-error", "No-error"),
]
TEXTS = [text.replace("<v>", "").replace("</v>", "") for text, *_ in MARKED]


def counts(accuracy):
    return [(accuracy[name]["count"], accuracy[name]["total"]) for name in ("precision", "recall")]


def test_mqm(write, cli):
    rows = [f"ours\td\t{id}\tr1\t{SOURCES[id]}\t" + "\t".join(marked) for id, marked in enumerate(MARKED)]
    mqm = write("mqm.tsv", ["system\tdoc\tseg_id\trater\tsource\ttarget\tcategory\tseverity", *rows])
    given = ("errors", mqm, "--human", mqm, "--pair", "en-de", "--types", "number,markup")
    human = cli(*given, "--json").json["human"]
    assert human["rated"] == 4
    assert {name: counts(each) for name, each in human["types"].items()} == {
        "number": [(1, 2), (1, 2)],
        "markup": [(0, 0), (0, 2)],
        "any": [(1, 2), (1, 2)],
    }
    assert human["types"]["number"]["precision"]["ci"] == pytest.approx([0.0945, 0.9055], abs=1e-3)
    assert "2 major errors" in cli(*given).stdout


def esa_file(path, spans_by_line):
    with path.open("w", newline="") as file:
        for line, spans in enumerate(spans_by_line):
            csv.writer(file).writerow(
                ["r1", "ours", line, "TGT", "eng", "deu", 50, "d", "False", json.dumps(spans), 0, 0]
            )
    return path


def test_esa_marks_are_found_again_in_the_cleaned_text(tmp_path):
    texts = [f"Translation: {TEXTS[0]}", "Die Fähre legt ab.", *TEXTS[2:]]
    start = texts[0].index("21")
    spans = [
        [{"start_i": start, "end_i": start + 1, "severity": "major"}],
        [{"start_i": "missing", "end_i": "missing", "severity": "major"}],
        [{"start_i": 4, "end_i": 9, "severity": "major"}],
    ]
    report = babelgap.find_errors(
        sources=SOURCES,
        translations={"ours": texts},
        pair="en-de",
        types="number",
        human=esa_file(tmp_path / "esa.csv", spans),
    )
    assert (report["human"]["rated"], counts(report["human"]["types"]["number"])) == (3, [(2, 2), (2, 3)])


def test_a_file_with_nothing_to_measure_against_is_refused(write, tmp_path):
    def measure(name, human):
        babelgap.find_errors(sources=SOURCES, translations={name: TEXTS}, pair="en-de", types="number", human=human)

    with pytest.raises(InputError, match="no marked words"):
        measure("ours", write("scores.csv", ["system,id,score", *(f"ours,{id},50" for id in range(1, 5))]))
    with pytest.raises(InputError, match="Name each system as it does: ours"):
        measure("theirs", esa_file(tmp_path / "esa.csv", [[]]))
    with pytest.raises(InputError, match="line 1 is not a row of an ESA export"):
        measure("ours", esa_file(tmp_path / "esa.csv", [[{"start_i": 1}]]))
