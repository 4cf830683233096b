"""The time and the memory of whole commands, at one size and at ten times that."""

import json
import os
import tempfile
from pathlib import Path

from tests.public_data import lines
from tests.speed.commands import agreement_arguments, wmt22, written
from tests.speed.timing import BABELGAP, command, report


def corpus(folder, size):
    """A source, a reference and three systems. Each line has its number, so that none repeats another."""
    source, reference, systems = wmt22()
    paths = []
    for name, path in zip(("de", "en", "a", "b", "c"), (source, reference, *systems), strict=False):
        texts = lines(path)
        paths.append(written(folder / f"{name}.txt", [f"{texts[n % len(texts)]} ({n})" for n in range(size)]))
    return paths


def score(folder, size):
    _, reference, *systems = corpus(folder, size)
    return ["score", *systems, "--ref", reference, "--pair", "de-en"]


def errors(folder, size):
    source, _, system, *_ = corpus(folder, size)
    return ["errors", system, "--src", source, "--pair", "de-en", "--types", "number,markup,untranslated,chatter"]


def agreement(folder, size):
    return agreement_arguments(folder, 5, size)


def leaderboard(folder, size):
    _, _, *systems = corpus(folder, size)
    config = {
        "pairs": "de-en",
        "corpora": [{"files": {"de": "de.txt", "en": "en.txt"}}],
        "models": [{"name": path.stem, "engine": "recorded", "files": path.name} for path in systems],
        "metrics": "bleu,chrf",
        "bias": False,
    }
    (folder / "sweep.yaml").write_text(json.dumps(config))
    command(*BABELGAP, "run", folder / "sweep.yaml", "--out", folder / "run")
    return ["leaderboard", folder / "run", "--out", folder / "site"]


def measured(arguments_of, size):
    with tempfile.TemporaryDirectory() as folder:
        return command(*BABELGAP, *arguments_of(Path(folder), size))


def main():
    os.environ["BABELGAP_FINDINGS_MB"] = "0"
    for arguments_of in (score, errors, agreement, leaderboard):
        (seconds, memory), (more_seconds, more_memory) = (measured(arguments_of, size) for size in (2_000, 20_000))
        name = arguments_of.__name__
        report(f"{name}, time", more_seconds / seconds, f"({seconds:.1f} s, {more_seconds:.1f} s)", at_most=12)
        report(f"{name}, memory", more_memory / memory, f"({memory:.2f} GB, {more_memory:.2f} GB)", at_most=10)
