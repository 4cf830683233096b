"""The public test sets that stand beside the checkout. Tests that need them skip where they are absent."""

import csv
import gzip
import json
import os
import re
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


NTREX_TAGS = {
    **{"arb": "ar", "ben": "bn", "ces": "cs", "deu": "de", "est": "et", "fin": "fi", "fra": "fr", "guj": "gu"},
    **{"hin": "hi", "jpn": "ja", "kaz": "kk", "lit": "lt", "rus": "ru", "spa": "es", "tha": "th", "tur": "tr"},
    **{"zho-CN": "zh", "zho-TW": "zh_Hant", "srp-Cyrl": "sr_Cyrl", "srp-Latn": "sr_Latn"},
}


def held_out(documents):
    """The places of every second document's lines. The rules were written with the others in view."""
    order = {name: number for number, name in enumerate(dict.fromkeys(documents))}
    return [place for place, name in enumerate(documents) if order[name] % 2]


def wmt24_documents():
    return lines(DATA / "wmt24" / "txt" / "documents" / "en-cs.docs")[1:]


def human_translations(first_lines=None):
    """For each set: its name, its target language, and rows of English, translation and document."""
    documents = lines(DATA / "ntrex" / "DOCUMENT_IDS.tsv")[:first_lines]
    sets = [("NTREX", tag, lines(ntrex("eng")), lines(ntrex(code)), documents) for code, tag in NTREX_TAGS.items()]
    for tag in ("cs", "de", "es", "ru"):
        sets.append(
            ("WMT24", tag, wmt24("sources", f"en-{tag}"), wmt24("references", f"en-{tag}.refA"), wmt24_documents())
        )
    return [(name, tag, [tuple(each[n] for each in sides) for n in held_out(sides[2])]) for name, tag, *sides in sets]


def mqm_segments():
    """WMT23 zh-en: each system's segments in order, with the categories of error that any rater marked."""
    with gzip.open(next((DATA / "mqm").glob("generalMT2023/zhen/*.gz")), "rt") as file:
        marks = list(csv.DictReader(file, delimiter="\t", quoting=3))
    found = {}
    for row in sorted(marks, key=lambda row: (row["system"], int(row["globalSegId"]))):
        texts = {
            name: re.sub("</?v>", "", row[side]) for name, side in (("source", "source"), ("translation", "target"))
        }
        own = found.setdefault(
            (row["system"], row["globalSegId"]), texts | {"system": row["system"], "document": row["doc"]}
        )
        own["marks"] = f"{own.get('marks', '')} {row['category']}"
    return list(found.values())


def winomt_readings(code):
    """Rows for `bias gender`, each with the gender that WinoMT's annotator read."""
    sources = [line.split("\t") for line in lines(DATA / "winomt" / "data" / "aggregates" / "en.txt")]
    read = rows(next((DATA / "winomt" / "data" / "human_annotations").glob(f"*- {code}.in.csv")))
    return [
        {
            "source": source[2],
            "translation": row["Sentence"],
            "person": source[3],
            "read": row["Gender? [M/F/N]"].strip().lower(),
        }
        for row in read
        for source in [sources[int(row["Index"])]]
    ]


def as_table(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def critical_errors(tag):
    """MLQE-PE's lines from English, each with its id and whether most annotators saw a critical error in it."""
    found = []
    for part in ("dev", "train"):
        with gzip.open(DATA / "mlqe-pe" / "catastrophic_errors" / f"en{tag}_majority_{part}.tsv.gz", "rt") as file:
            for id, source, translation, _, label in csv.reader(file, delimiter="\t"):
                found.append({"id": id, "source": source, "translation": translation, "critical": label == "ERR"})
    return found


def bio_mqm(pair):
    """Bio-MQM's records in one direction: one for each rater of each system's segment."""
    with gzip.open(DATA / "bio-mqm" / f"{pair.replace('-', '2')}.jsonl.gz", "rt") as file:
        return [json.loads(line) for line in file]
