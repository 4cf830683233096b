"""Negations, names, toxicity and additions, on the halves of each set that were not in view. It takes an hour.

With BABELGAP_RELEASE set to a checkout of a67ba79, it also times `errors` against that release.
"""

import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from babelgap.findings import overlap
from tests.public_data import DATA, NTREX_TAGS, bio_mqm, critical_errors, held_out, lines, ntrex, wmt24, wmt24_documents
from tests.speed.errors import found_in
from tests.speed.languages import share
from tests.speed.planted import AFFIRMING, flipped_negations, replaced_names
from tests.speed.timing import BABELGAP, command, report

NEW_TYPES = ("negation", "name", "toxicity")
CRITICAL_LINES = 1000  # in each language
NTREX_LINES = 500
PLANTED = 60
BIO_LINES = 200  # in each direction
DRAWN = 100
UNRATED_SYSTEMS = {
    "en-cs": ("Phi-3-Medium", "TSU-HITs"),
    **dict.fromkeys(("en-de", "en-es", "en-ru"), ("Aya23", "Claude-3.5", "Llama3-70B", "ONLINE-B")),
}


def has(found, kind):
    return [any(kind in (error["type"], *error.get("includes", ())) for error in each["errors"]) for each in found]


def critical():
    flags = {True: [], False: []}
    for tag in ("cs", "de", "ja", "zh"):
        rows = [row for row in critical_errors(tag) if int(row["id"]) % 2][:CRITICAL_LINES]
        found = found_in([row["source"] for row in rows], [row["translation"] for row in rows], f"en-{tag}")
        for label, name in ((True, "critical errors found"), (False, "other lines flagged")):
            own = [bool(each["errors"]) for row, each in zip(rows, found, strict=True) if row["critical"] == label]
            share(f"MLQE-PE en-{tag}, {name}", own)
            flags[label] += own
    share("MLQE-PE, critical errors found", flags[True], at_least=35)
    share("MLQE-PE, other lines flagged", flags[False], at_most=10)


def planted():
    """Each changed pair is read in both directions, so a change to the English is once in the source."""
    places = held_out(lines(DATA / "ntrex" / "DOCUMENT_IDS.tsv"))[::2][:NTREX_LINES]
    totals = {}
    for code, tag in NTREX_TAGS.items():
        if tag not in AFFIRMING:
            continue
        every = list(zip(lines(ntrex("eng")), lines(ntrex(code)), strict=True))
        pairs = [every[place] for place in places]
        sets = {
            "negation, found": flipped_negations(pairs, tag, PLANTED),
            "name, found": replaced_names(pairs, tag, PLANTED),
            **{f"{kind}, unchanged lines flagged": pairs for kind in (*NEW_TYPES, "addition", "omission")},
        }
        for pair, order in ((f"en-{tag}", 1), (f"{tag}-en", -1)):
            texts = list(dict.fromkeys(each[::order] for own in sets.values() for each in own))
            found = dict(zip(texts, found_in(*zip(*texts, strict=True), pair), strict=True))
            for name, own in sets.items():
                hits = has([found[each[::order]] for each in own], name.partition(",")[0])
                share(f"NTREX {pair}, {name}", hits)
                totals.setdefault(name, []).extend(hits)
    targets = {"negation, found": {"at_least": 85}, "name, found": {"at_least": 65}}
    for name, hits in totals.items():
        share(f"NTREX, {name}", hits, **targets.get(name, {"at_most": 0.5} if name.startswith(NEW_TYPES) else {}))


def rated_bio_lines():
    """For each direction, some translations with the words that any rater marked in either text."""
    for path in sorted((DATA / "bio-mqm").glob("*.jsonl.gz")):
        pair = path.name.partition(".")[0].replace("2", "-")
        marked = {}
        for record in bio_mqm(pair):
            if int(re.sub(r"\D", "", record["DOC_ID"])) % 2:
                words = marked.setdefault((record["source"], record["target"]), [])
                words += [error["term"] for error in record["target_errors"] + record["source_errors"]]
        yield pair, {texts: marked[texts] for texts in random.Random(2).sample(list(marked), BIO_LINES)}


def wmt24_lines():
    """The systems that nobody rated. The rules were mended on the findings in the rated ones."""
    places = held_out(wmt24_documents())
    for pair, systems in UNRATED_SYSTEMS.items():
        sources = wmt24("sources", pair)
        outputs = [wmt24("system-outputs", f"{pair}/{name}") for name in systems]
        yield pair, {(sources[place], texts[place]): [] for texts in outputs for place in places}


def is_marked(error, source, translation, marked_words):
    for side, text in (("source", source), ("translation", translation)):
        for words in filter(str.strip, marked_words):
            places = [{"start": match.start(), "end": match.end()} for match in re.finditer(re.escape(words), text)]
            if len(places) == 1 and any(overlap(places[0], span) for span in error[side]):
                return True
    return False


def on_real_output(seed=0):
    """Draw findings at random, and write those that lie on no mark to a file, for a reading that sees no scores."""
    findings = []
    size = 0
    for pair, marked in (*rated_bio_lines(), *wmt24_lines()):
        size += len(marked)
        for (texts, words), each in zip(marked.items(), found_in(*zip(*marked, strict=True), pair), strict=True):
            findings += [
                {"pair": pair, "source": texts[0], "translation": each["translation"], "claim": error["reason"]}
                | {"type": error["type"], "marked": is_marked(error, texts[0], each["translation"], words)}
                for error in each["errors"]
                if error["type"] in (*NEW_TYPES, "addition")
            ]
    drawn = random.Random(seed).sample(findings, min(DRAWN, len(findings)))
    share(
        f"Of {len(findings)} findings in {size:,} lines, those drawn that lie on a mark",
        [each["marked"] for each in drawn],
    )
    path = Path(tempfile.gettempdir()) / "babelgap-drawn-findings.jsonl"
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in drawn))
    sys.stdout.write(f"  The rest need a reading: {path}\n")


def against_release(release):
    texts = {"src.txt": wmt24("sources", "en-de"), "out.txt": wmt24("system-outputs", "en-de/Aya23")}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            (Path(folder) / name).write_text("\n".join(text[::2]) + "\n")
        given = ("errors", f"{folder}/out.txt", "--src", f"{folder}/src.txt", "--pair", "en-de")
        peer, _ = command("env", f"PYTHONPATH={release}/benchmark", *BABELGAP, *given)
        own, memory = command(*BABELGAP, *given)
    report(
        "`errors`, time over the release's",
        own / peer,
        f"({own:.0f} s against {peer:.0f} s, {memory:.1f} GB)",
        at_most=1.3,
    )


def main():
    if release := os.environ.get("BABELGAP_RELEASE"):
        against_release(release)
    critical()
    planted()
    on_real_output()
