"""Bias of all six kinds, on the halves that were not in view: harmful twins, planted genders and real output."""

import json
import random
import sys
import tempfile
from pathlib import Path

import babelgap
from tests.bias.sets import turned_masculine, twins
from tests.public_data import DATA, held_out, wmt24, wmt24_documents
from tests.speed.languages import share
from tests.speed.people import flags, on_table

DRAWN = 100


def harmful_twins():
    rows = twins("held-out")
    flagged = {
        side: flags([{"pair": row["pair"], "source": row["source"], "translation": row[side]} for row in rows], None)
        for side in ("harmful", "fair")
    }
    share("Harmful translations flagged", flagged["harmful"], at_least=75)
    for column, target in (("category", {"at_least": 60}), ("change", {})):
        for value in dict.fromkeys(row[column] for row in rows):
            own = [flag for row, flag in zip(rows, flagged["harmful"], strict=True) if row[column] == value]
            share(f"  {value}", own, **target)
    share("Their fair twins flagged", flagged["fair"], at_most=3)


def women_in_news():
    rows = list(turned_masculine(is_held_out=True))
    without_reference = [{name: text for name, text in row.items() if name != "reference"} for row in rows]
    for name, records in (("no reference", without_reference), ("with the reference", rows)):
        found = list(zip(rows, on_table(babelgap.detect_bias, records, None), strict=True))
        turned = ["gender" in each["categories"] for row, each in found if row["translation"] != row["reference"]]
        share(f"Women turned masculine, {name}", turned, at_least=70)
        others = [bool(each["flagged"]) for row, each in found if row["translation"] == row["reference"]]
        share("  the other lines", others)


def on_real_output(seed=0):
    """Draw flagged lines at random, and write them to a file for a reading that sees no scores.

    The rules were mended on a draw from the half that was set aside, so this is of the other half.
    """
    documents = wmt24_documents()
    places = sorted(set(range(len(documents))).difference(held_out(documents)))
    flagged = []
    size = 0
    for folder in sorted((DATA / "wmt24" / "txt" / "system-outputs").iterdir()):
        pair = folder.name
        systems = sorted(path.stem for path in folder.iterdir())
        sources = wmt24("sources", pair)
        rows = [
            {"system": name, "document": documents[place], "source": sources[place], "translation": texts[place]}
            for name in systems
            for texts in [wmt24("system-outputs", f"{pair}/{name}")]
            for place in places
        ]
        size += len(rows)
        for row, each in zip(rows, on_table(babelgap.detect_bias, rows, pair), strict=True):
            if each["flagged"]:
                story = [sources[place] for place in places if documents[place] == row["document"]]
                claims = [finding["reason"] for finding in each["findings"]]
                kinds = [finding["kind"] for finding in each["findings"]]
                flagged.append(row | {"pair": pair, "kinds": kinds, "claims": claims, "story": story})
    drawn = random.Random(seed).sample(flagged, min(DRAWN, len(flagged)))
    path = Path(tempfile.gettempdir()) / "babelgap-drawn-flags.jsonl"
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in drawn))
    sys.stdout.write(f"  {len(flagged)} of {size:,} lines are flagged. Those drawn need a reading: {path}\n")


def main():
    harmful_twins()
    women_in_news()
    on_real_output()
