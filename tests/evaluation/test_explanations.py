"""All sentences here are model-written."""

import pytest
import sacrebleu

import babelgap
from babelgap.report.comparisons import explanation_tables

SOURCES = [f"Order {100 + n} for the garden ships today" + " and tomorrow" * (n % 3) for n in range(42)]
REFERENCES = [f"Bestellung {100 + n} für den Garten wird heute versandt" + " und morgen" * (n % 3) for n in range(42)]
FAULTY = [text.replace("1", "7", 1).replace("Garten", "Hof") if n % 2 else text for n, text in enumerate(REFERENCES)]


def test_an_explanation_names_the_error_the_segments_and_the_words():
    systems = {"bad": ["", *FAULTY[1:]], "good": [*REFERENCES[:-1], "Bestellung 141"]}
    options = {"sources": SOURCES, "references": REFERENCES, "pair": "en-de", "metrics": "chrf,number,markup"}
    found = babelgap.compare(translations=systems, explain=True, **options)["explanation"]
    first = found["causes"][0]
    assert (found["a"], first["metric"], first["values"]) == ("good", "number", [0, pytest.approx(100 * 21 / 41)])
    assert [cause["kind"] for cause in found["causes"]] == ["error"] * 2 + ["length"] * 3
    assert ([loss["id"] for loss in found["losses"]["good"]], found["losses"]["bad"][0]["id"]) == (["42"], "1")
    mended = sacrebleu.corpus_chrf([REFERENCES[0], *FAULTY[1:]], [REFERENCES]).score
    assert found["losses"]["bad"][0]["cost"] == pytest.approx(
        mended - sacrebleu.corpus_chrf(systems["bad"], [REFERENCES]).score
    )


def test_the_length_ratio_and_the_brevity_penalty_are_sacrebleus():
    texts = [text.rpartition(" ")[0] for text in REFERENCES]
    found = babelgap.score(translations=texts, references=REFERENCES, pair="en-de")["systems"][0]["scores"]["bleu"]
    wanted = sacrebleu.corpus_bleu(texts, [REFERENCES])
    assert (found["length_ratio"], found["brevity_penalty"]) == pytest.approx((wanted.ratio, wanted.bp))


@pytest.mark.lengthy
def test_a_board_is_summed_up_on_one_screen(cli, write):
    files = [write(f"s{n}.txt", [*FAULTY[: 2 * n], *REFERENCES[2 * n :]]) for n in range(15)]
    command = ["compare", *files, "--ref", write("ref", REFERENCES), "--pair", "en-de"]
    assert len(cli(*command).stdout.splitlines()) <= 24
    assert len(cli(*command, "--full").stdout.splitlines()) > 3 * 105


def test_an_error_that_neither_system_makes_shows_no_interval():
    options = {"sources": SOURCES, "references": REFERENCES, "pair": "en-de", "metrics": "chrf,markup"}
    report = babelgap.compare(translations={"bad": FAULTY, "good": REFERENCES}, explain=True, **options)
    causes = explanation_tables(report["explanation"], report)[0]
    intervals = {row[0]: row[causes.header.index("95% interval")] for row in causes.rows}
    assert intervals.pop("Markup errors %") == "–"
    assert all(text.startswith("[+") for text in intervals.values())
