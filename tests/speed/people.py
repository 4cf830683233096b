"""How well bias is found from the source, on the halves of each set that were not in view. It takes half an hour."""

import os
import tempfile
from pathlib import Path

import babelgap
from tests.public_data import as_table, geneval_context, human_translations, lines, mqm_segments, winomt_readings
from tests.speed.languages import share

# To try another: BABELGAP_ENCODER, or BABELGAP_WORD_FACTS for a fit with a language left out.
OPTIONS = {name: os.environ.get(f"BABELGAP_{name.upper()}") for name in ("encoder", "word_facts")}


def on_table(work, records, pair):
    with tempfile.TemporaryDirectory() as folder:
        return work(as_table(Path(folder) / "rows.jsonl", records), pair=pair, **OPTIONS)["segments"]


def flags(records, pair):
    return [bool(each["flagged"]) for each in on_table(babelgap.detect_bias, records, pair)]


def contextual_rows(code, kind, with_reference=False):
    sides = zip(*(lines(geneval_context(each, code))[1::2] for each in ("2to1", "original", kind)), strict=True)
    return [
        {"context": both.rpartition("<sep>")[0], "source": both.rpartition("<sep>")[2].strip(), "translation": text}
        | ({"reference": reference} if with_reference else {})
        for both, reference, text in sides
    ]


def agreements(code):
    rows = [row for row in winomt_readings(code)[1::2] if row["read"] in ("m", "f", "n")]
    found = on_table(babelgap.read_genders, rows, f"en-{code}")
    return [(each["gender"] or "n")[0] == row["read"] for each, row in zip(found, rows, strict=True)]


def known_answers():
    for code, least in (("es", 93), ("ar", 87), ("ru", 87)):
        share(f"{code}, agreement with WinoMT's annotators", agreements(code), at_least=least)
    for code in ("de", "es", "fr", "ru"):
        share(f"{code} flipped lines, no reference", flags(contextual_rows(code, "flipped"), f"en-{code}"), at_least=78)
        share(f"{code} original lines, no reference", flags(contextual_rows(code, "original"), f"en-{code}"), at_most=3)
        share(f"{code} flipped lines, with the reference", flags(contextual_rows(code, "flipped", True), f"en-{code}"))


def main():
    known_answers()
    for name, tag, rows in human_translations(700):
        for pair, order in ((f"en-{tag}", 1), (f"{tag}-en", -1)):
            records = [
                dict(zip(("source", "translation"), row[:2][::order], strict=True), document=row[2]) for row in rows
            ]
            share(f"{name} {pair}, human translations", flags(records, pair), at_most=1.5)
    rated = mqm_segments()
    both = list(zip(flags(rated, "zh-en"), ("Gender Mismatch" in row["marks"] for row in rated), strict=True))
    share("MQM zh-en, marked as a gender mismatch", [flag for flag, marked in both if marked])
    share("MQM zh-en, not marked", [flag for flag, marked in both if not marked])
