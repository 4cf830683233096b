"""The gate on translations. The sentences written here are model-written."""

from xml.etree import ElementTree

import pytest

import babelgap
from tests.public_data import DATA, lines, needs_data

SOURCES = [f"Wir haben {n} neue Bücher gekauft." for n in range(10, 50)]
GOOD = [f"We have bought {n} new books." for n in range(10, 50)]
BAD = [text if n % 2 else "We have bought books." for n, text in enumerate(GOOD)]


def gate(texts, **options):
    systems = {"new": texts, "old": GOOD}
    return babelgap.compare(
        translations=systems, references=GOOD, sources=SOURCES, pair="de-en", baseline="old", **options
    )["gate"]


@pytest.mark.parametrize(
    ("texts", "options", "decision"),
    [
        (GOOD, {"margin": 0}, "pass"),
        (BAD, {"margin": 1}, "fail"),
        (BAD, {"margin": 40}, "pass"),
        (BAD, {"margin": {"ter": 1}}, "fail"),
        ([BAD[0], *GOOD[1:]], {"margin": 0}, "pass"),
        (BAD, {"limits": {"number": 49}}, "fail"),
        (BAD, {"limits": {"number": 50}}, "pass"),
        (BAD, {"limits": {"chrf": 95}}, "fail"),
        (GOOD, {"limits": {"term": 5}}, "unscored"),
    ],
    ids=range(9),
)
def test_a_clear_drop_past_the_margin_or_a_rate_past_its_limit_fails(texts, options, decision):
    assert gate(texts, **options)["decision"] == decision


def test_segments_without_a_score_are_no_pass():
    def picky(*, translations, **_):
        return [1 if "new" in text else None for text in translations]

    assert gate(BAD, margin={"picky": 0}, scorers=[picky])["decision"] == "unscored"


@needs_data
@pytest.mark.lengthy
def test_a_damaged_copy_of_a_wmt24_system_fails_and_the_system_itself_passes(cli, write, tmp_path):
    system = DATA / "wmt24/txt/system-outputs/en-de/ONLINE-B.txt"
    write("damaged.txt", [line if n % 5 else line[: len(line) // 2] for n, line in enumerate(lines(system))])
    write("same.txt", lines(system))
    given = (
        "--ref",
        DATA / "wmt24/txt/references/en-de.refA.txt",
        "--pair",
        "en-de",
        "--baseline",
        system,
        "--margin",
        0.5,
    )
    given += ("--metrics", "chrf", "--junit", "gate.xml", "--summary", "gate.md")
    cli("compare", "damaged.txt", *given, code=1)
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("failures") == "1"
    assert (
        "The gate passes" in cli("compare", "same.txt", *given).stdout
        and "passes" in (tmp_path / "gate.md").read_text()
    )
    cli("compare", "absent.txt", *given, code=2)
    assert not (tmp_path / "gate.xml").exists()


@pytest.mark.lengthy
def test_a_run_is_held_to_an_earlier_run_or_to_a_file(cli, write, tmp_path):
    for name, texts in {"de": SOURCES, "en": GOOD, "out": GOOD}.items():
        write(f"{name}.txt", texts)
    config = {"pairs": "de-en", "corpora": {"files": {"de": "de.txt", "en": "en.txt"}}, "metrics": "chrf"}
    config |= {"models": {"name": "ours", "engine": "recorded", "files": "out.txt"}}
    babelgap.run(write("c.yaml", config), out=tmp_path / "old")
    assert (
        babelgap.run(tmp_path / "c.yaml", out=tmp_path / "same", baseline=tmp_path / "old", margin=0)["gate"][
            "decision"
        ]
        == "pass"
    )
    write("out.txt", BAD)
    assert (
        "against baseline-ours"
        in cli("run", "c.yaml", "--out", "new", "--baseline", "old", "--margin", 1, code=1).stdout
    )
    assert "The gate fails" in (tmp_path / "new" / "gate.md").read_text()
    cli("compare", "new", "--baseline", "old", "--system", "ours", "--margin", 1, code=1)
    options = {"references": [tmp_path / "en.txt"], "pair": "de-en", "baseline": str(tmp_path / "old"), "margin": 1}
    assert babelgap.compare_files([tmp_path / "out.txt"], **options)["gate"]["decision"] == "fail"
    gated = write("c.yaml", config | {"gate": {"baseline": "en.txt", "margin": 50, "limits": {"number": 10}}})
    checks = babelgap.run(gated, out=tmp_path / "new")["gate"]["checks"]
    assert [(each["metric"], each["decision"]) for each in checks] == [("number", "fail"), ("chrf", "pass")]
