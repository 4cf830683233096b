"""How well errors are found, on the halves of each set that were not in view, and how fast. It takes half an hour."""

import random
import re
import tempfile
from pathlib import Path

from scipy.stats import mannwhitneyu

import babelgap
from babelgap.fitting.coverage_weights import LABELS
from babelgap.languages import parse_pair
from babelgap.text.markup.changes import markup_errors
from babelgap.text.numbers.changes import number_errors
from tests.public_data import DATA, human_translations, lines, mqm_segments, rows
from tests.speed.languages import share
from tests.speed.timing import BABELGAP, command, report

PLAIN = ("number", "markup", "untranslated")
PLACEHOLDER = re.compile(r"\{\{ ?\w+ ?\}\}|%\(\w+\)[sd]|%[sd]|\{\w+\}|</?[a-z]+[^>]*>")


def found_in(sources, translations, pair, types=None):
    return babelgap.find_errors(sources=sources, translations=translations, pair=pair, types=types)["segments"]


def has(found, kind):
    return [any(error["type"] == kind for error in each["errors"]) for each in found]


def against_labels(found, kind, labels):
    """The area under the curve, precision and recall."""
    sides = [[each[kind] for each, label in zip(found, labels, strict=True) if label == side] for side in (True, False)]
    both = list(zip(has(found, kind), labels, strict=True))
    hits = both.count((True, True))
    return (
        mannwhitneyu(*sides).statistic / len(sides[0]) / len(sides[1]),
        hits / sum(has(found, kind)),
        hits / sum(labels),
    )


def hallucinations():
    read = rows(DATA / "hallucinations" / "annotated_corpus-dev.csv")[1::2]
    found = found_in([row["src"] for row in read], [row["mt"] for row in read], "de-en", list(LABELS))
    return {
        kind: against_labels(found, kind, [any(row[name.replace("_", "-")] == "1" for name in names) for row in read])
        for kind, names in LABELS.items()
    }


def changed_numbers(pairs, pair):
    """One digit of each faultless translation is changed, wherever it stands. In an address, that is markup."""
    chance, direction = random.Random(0), parse_pair(pair)
    for source, text in pairs:
        if (
            (digits := list(re.finditer(r"\d", text)))
            and re.search(r"\d", source)
            and not number_errors(source, text, direction)
        ):
            digit = chance.choice(digits)
            other = chr(ord(digit[0]) - int(digit[0]) + chance.choice([n for n in range(1, 10) if n != int(digit[0])]))
            changed = text[: digit.start()] + other + text[digit.end() :]
            yield bool(number_errors(source, changed, direction) or markup_errors(source, changed))


def damaged_markup(pairs):
    chance = random.Random(0)
    for source, text in pairs:
        if (items := list(PLACEHOLDER.finditer(text))) and not markup_errors(source, text):
            item = chance.choice(items)
            kept = item[0]
            for damage in {
                "",
                kept[:-1],
                kept[1:],
                f"{kept[0]} {kept[1:]}",
                re.sub("[a-z]+", "zwerg", kept, count=1),
                f"{kept} {{extra}}",
            }:
                yield bool(markup_errors(source, text[: item.start()] + damage + text[item.end() :]))


def on_human_translations(types, first_lines=None):
    for name, tag, own in human_translations(first_lines):
        for pair, order in ((f"en-{tag}", 1), (f"{tag}-en", -1)):
            pairs = [row[:2][::order] for row in own]
            found = found_in(*zip(*pairs, strict=True), pair, types)
            for kind in types:
                share(f"{name} {pair}, {kind}", has(found, kind), at_most=2)
            if "number" in types:
                hold = [
                    flag
                    for flag, both in zip(has(found, "number"), pairs, strict=True)
                    if re.search(r"\d", "".join(both))
                ]
                share(f"{name} {pair}, number in lines with one", hold, at_most=4)
                share(f"{name} {pair}, changed numbers found", list(changed_numbers(pairs, pair)), at_least=95)


def speed():
    texts = DATA / "wmt24" / "txt"
    names = [
        "sources/en-de.txt",
        "references/en-de.refA.txt",
        *(f"system-outputs/en-de/{n}.txt" for n in ("Aya23", "ONLINE-B", "Llama3-70B", "Claude-3.5")),
    ]
    seconds = {}
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder) / f"{number}.txt" for number in range(len(names))]
            for path, name in zip(paths, names, strict=True):
                path.write_text(
                    "".join(f"{line}{' .' * copy}\n" for copy in range(times) for line in lines(texts / name))
                )
            given = (*paths[2:], "--src", paths[0], "--ref", paths[1], "--pair", "en-de")
            seconds[times] = command(*BABELGAP, "errors", *given, "--types", ",".join(PLAIN))[0]
            peer = command(*BABELGAP, "score", *given)[0]
        report(
            f"{times * 3992:,} rows, time over `score`'s",
            seconds[times] / peer,
            f"({seconds[times]:.1f} s against {peer:.1f} s)",
            at_most=2,
        )
    report("ten times the input, time", seconds[10] / seconds[1], at_most=11)


def with_the_encoder():
    for kind, (area, precision, recall) in hallucinations().items():
        report(
            f"{kind}, area under the curve",
            area,
            f"(precision {precision:.2f}, recall {recall:.2f})",
            0.93 if kind == "addition" else 0.86,
        )
    rated = mqm_segments()
    found = found_in([row["source"] for row in rated], [row["translation"] for row in rated], "zh-en", ["omission"])
    area, precision, recall = against_labels(found, "omission", ["Omission" in row["marks"] for row in rated])
    report("MQM zh-en omissions, area under the curve", area, f"(precision {precision:.2f}, recall {recall:.2f})")
    on_human_translations(["omission", "addition"], 700)


def main():
    speed()
    on_human_translations(PLAIN)
    with_the_encoder()
