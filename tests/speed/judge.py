"""A small judge on llama.cpp, against the errors that raters marked in TED talks. It takes half an hour."""

import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

import babelgap
from babelgap.engines.hub import Pins
from babelgap.processors import cores
from babelgap.report.result_texts import rate_text
from tests.public_data import DATA, lines
from tests.real_engines.gguf_file import write_gguf
from tests.real_engines.running import ENGINES, serving

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SEGMENTS = 30


def sample_of_mqm(path):
    """Every row of some translations, drawn at random from all systems but the reference."""
    header, *rows = lines(next((DATA / "mqm" / "ted" / "ende").glob("mqm_ted_ende.tsv")))
    system, segment = (header.split("\t").index(name) for name in ("system", "seg_id"))
    keys = [(cells[system], cells[segment]) for row in rows for cells in [row.split("\t")]]
    drawn = set(random.Random(0).sample(sorted({key for key in keys if key[0] != "ref"}), SEGMENTS))
    path.write_text(
        "".join(f"{row}\n" for row, key in zip([header, *rows], [None, *keys], strict=True) if not key or key in drawn)
    )
    return path


def main():
    server = shutil.which("llama-server", path=f"{os.environ['PATH']}:{ENGINES / 'llama.cpp' / 'bin'}")
    if not server:
        sys.exit("Run scripts/real-engines first.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_gguf(Pins().model(MODEL).folder(), folder / "model.gguf", quantised=True)
        command = [server, "--model", folder / "model.gguf", "--ctx-size", "2048", "--parallel", "1"]
        with serving(
            [*command, "--threads", os.environ.get("OMP_NUM_THREADS", str(cores()))], 8003, folder / "log"
        ) as url:
            judge = {"model": MODEL, "base_url": url, "max_tokens": 200, "tries": 1, "concurrency": 1, "timeout": 600}
            mqm = sample_of_mqm(folder / "mqm.tsv")
            report = babelgap.find_errors(mqm, human=mqm, pair="en-de", types="number", judge=judge)
    accuracy = report["human"]["types"]["mistranslation"]
    for name in ("precision", "recall"):
        sys.stdout.write(f"  {name}: {rate_text(accuracy[name])} of {accuracy[name]['total']}\n")
    scores = [(system["segments"], system["scores"].get("mistranslation")) for system in report["systems"]]
    judged = sum(size - score.get("unscored", 0) for size, score in scores if score)
    flagged = sum(any(each["type"] == "mistranslation" for each in segment["errors"]) for segment in report["segments"])
    sys.stdout.write(f"  {judged} of {SEGMENTS} segments got a verdict, and {flagged} have a finding\n")
