"""Everyday work as whole commands, each beside sacrebleu's command or beside an earlier release.

BABELGAP_RELEASE names a checkout of that release. Without it, those rows give their seconds alone.
"""

import csv
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

import django

from tests.public_data import DATA, lines, wmt
from tests.speed.timing import BABELGAP, command, report, say, speedup

SACREBLEU = [sys.executable, "-m", "sacrebleu"]
RELEASE = os.environ.get("BABELGAP_RELEASE")
WMT24 = DATA / "wmt24"


def seconds(*arguments, repeats=3):
    """The least of a few runs, since the first may compile or read from a cold disk."""
    return min(command(*arguments)[0] for _ in range(repeats))


def times_as_long(what, own, peer, at_most):
    report(f"{what}, times as long", own / peer, f"({own:.2f} s against {peer:.2f} s)", at_most=at_most)


def beside_release(what, arguments, at_most, repeats=1):
    own = seconds(*BABELGAP, *arguments, repeats=repeats + 1)
    if not RELEASE:
        say(f"{what}: {own:.2f} s")
        return
    earlier = ["env", f"PYTHONPATH={Path(RELEASE) / 'benchmark'}", *BABELGAP]
    times_as_long(f"{what}, against the release", own, seconds(*earlier, *arguments, repeats=repeats), at_most)


def written(path, texts):
    path.write_text("".join(f"{text}\n" for text in texts))
    return path


def wmt22():
    """German-English: the source, the first reference and the systems."""
    return wmt(22, "sources", "de-en")[0], wmt(22, "references", "de-en")[0], wmt(22, "system-outputs", "de-en")


def scores(folder):
    _, reference, systems = wmt22()
    short_reference = written(folder / "ref.txt", lines(reference)[:10])
    short = written(folder / "short.txt", lines(systems[0])[:10])
    score = [*BABELGAP, "score", "--pair", "de-en"]
    own = seconds(*score, short, "--ref", short_reference, repeats=5)
    peer = seconds(*SACREBLEU, short_reference, "-i", short, "-m", "bleu", "chrf", "ter", repeats=5)
    times_as_long("score, ten lines", own, peer, 3)

    own = seconds(*score, systems[0], "--ref", reference, "--metrics", "bleu")
    times_as_long("score, one system, BLEU", own, seconds(*SACREBLEU, reference, "-i", systems[0]), 1.5)
    peer = seconds(*SACREBLEU, reference, "-i", systems[0], "--confidence")
    times_as_long("the same, against sacrebleu with its own interval", own, peer, None)

    own = seconds(*score, *systems, "--ref", reference, "--metrics", "ter")
    peer = seconds(*SACREBLEU, reference, "-i", *systems, "-m", "ter", repeats=1)
    speedup("score, all systems, TER", peer, own, at_least=25)


def glossary_of(path, size):
    chance = random.Random(0)

    def word():
        return "".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(5, 11)))

    return written(path, ["source,target", *(f"{word()},{word()}" for _ in range(size))])


def errors(folder):
    source, _, systems = wmt22()
    arguments = ["errors", systems[0], "--src", source, "--pair", "de-en", "--types", "markup"]
    beside_release("errors, markup", arguments, 0.333, repeats=2)

    translations = written(folder / "500.en.txt", lines(systems[0])[:500])
    sources = written(folder / "500.de.txt", lines(source)[:500])
    terms = [*BABELGAP, "errors", translations, "--src", sources, "--pair", "de-en", "--types", "term", "--glossary"]
    few, many = (seconds(*terms, glossary_of(folder / f"{size}.csv", size), repeats=2) for size in (100, 20_000))
    times_as_long("errors, 20,000 terms against 100", many, few, 2)


def agreement_arguments(folder, systems, size):
    """Some of WMT24's English-Czech systems on `size` lines, with random scores from people."""
    chance = random.Random(0)

    def stretched(name, path):
        texts = lines(path)[1:]
        return written(folder / name, [texts[line % len(texts)] for line in range(size)])

    outputs = sorted((WMT24 / "txt" / "system-outputs" / "en-cs").glob("*.txt"))[:systems]
    files = [stretched(f"system{number}.txt", path) for number, path in enumerate(outputs)]
    reference = stretched("reference.txt", WMT24 / "txt" / "references" / "en-cs.refA.txt")
    with (folder / "human.csv").open("w") as table:
        writer = csv.writer(table)
        writer.writerow(["system", "id", "score"])
        writer.writerows([path.stem, line + 1, chance.randint(0, 100)] for path in files for line in range(size))
    options = ["--ref", reference, "--pair", "en-cs", "--metrics", "bleu,chrf", "--human", folder / "human.csv"]
    return ["agreement", *files, *options]


def second_check(folder):
    """Sixteen locales of Django's core, and the same with ten messages changed. It clears the kept findings."""
    tree = folder / "tree"
    for locale in ["ar", "cs", "da", "de", "es", "fi", "fr", "he", "it", "ja", "nl", "pl", "pt", "ru", "sv", "tr"]:
        shutil.copytree(Path(django.__file__).parent / "conf" / "locale" / locale, tree / locale)
    check = ["env", "BABELGAP_FINDINGS_MB=200", *BABELGAP, "errors", tree]
    command(*BABELGAP, "cache", "clear")
    first = command(*check)[0]
    catalog = tree / "de" / "LC_MESSAGES" / "django.po"
    header, _, messages = catalog.read_text().partition('\nmsgid "Afrikaans')
    catalog.write_text(header + '\nmsgid "Afrikaans' + messages.replace('\nmsgstr "', '\nmsgstr "Nun ', 10))
    times_as_long("a second check with ten changed messages, against the first", command(*check)[0], first, 0.1)


def main():
    os.environ["BABELGAP_FINDINGS_MB"] = "0"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scores(folder)
        errors(folder)
        beside_release("agreement, 15 systems of 1,177 segments", agreement_arguments(folder, 15, 1177), 0.125)
        register = [
            "parity",
            "check",
            written(folder / "answers.txt", ["Können Sie mir Ihre Bestellnummer nennen?"]),
            "--locale",
            "de",
        ]
        beside_release("parity check --register", [*register, "--register", "formal"], None)
        second_check(folder)
