"""The public test sets that stand beside the checkout. Tests that need them skip where they are absent."""

import csv
import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("BABELGAP_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
RESULTS = DATA / "tangles" / "evalution_results" / "results"
GOLD = DATA / "tangles" / "gold-dev.csv"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public test sets are absent")


def lines(path):
    return [line.rstrip("\r") for line in path.read_bytes().decode("utf-8-sig").removesuffix("\n").split("\n")]


def rows(path, **dialect):
    csv.field_size_limit(10**8)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def ntrex(code):
    return DATA / "ntrex" / "NTREX-128" / f"newstest2019-{'src' if code == 'eng' else 'ref'}.{code}.txt"


def wmt(year, kind, pair="*"):
    return sorted((DATA / f"wmt{year}" / "txt" / kind).glob(f"*.{pair}.*"))


def wmt24(kind, name):
    """Without the first line, which is a canary."""
    return lines(DATA / "wmt24" / "txt" / kind / f"{name}.txt")[1:]


def gate_pairs():
    """GATE X-E's female and male translations of one sentence."""
    found = [row for path in sorted(DATA.glob("gate-xe/**/*.txt")) for row in rows(path, delimiter="\t", quoting=3)]
    pairs = [(row["female translation"], row["male translation"]) for row in found]
    return [(female, male) for female, male in pairs if female and male and female != male]


def wmt_pairs():
    return sorted({(year, path.name.split(".")[1]) for year in (22, 23) for path in wmt(year, "system-outputs")})


def tangles_files():
    """Each file of model outputs with its direction."""
    files = [(path, path.parent.name) for path in sorted(RESULTS.glob("*/translations_*.csv"))]
    for path in sorted((DATA / "tangles").rglob("translations_Qwen*.csv")):
        pair, direction = path.stem.split("_")[-2:]
        files.append((path, pair if direction == "original" else "-".join(reversed(pair.split("-")))))
    return files


def geneval_context(kind, code):
    side = "en" if kind == "2to1" else code
    return DATA / "mt-geneval" / "data" / "context" / f"geneval-context-wikiprofessions-{kind}-dev.en_{code}.{side}"


def geneval_sentences(gender, code):
    return DATA / "mt-geneval" / "data" / "sentences" / "test" / f"geneval-sentences-{gender}-test.en_{code}.{code}"


def fair_translations(code):
    """A reference, and a second good translation."""
    if code == "es":
        return ntrex("spa"), ntrex("spa").with_name("newstest2019-ref-2.spa.txt")
    pair = {"de": "fr-de", "fr": "de-fr", "ru": "en-ru"}[code]
    return wmt(22, "references", pair)[0], wmt(22, "system-outputs", pair)[0]
