"""Aligning outputs whose lines were merged and split, and finding shifted files, on WMT's systems."""

import random
import time
import tracemalloc
from itertools import accumulate

from sacrebleu.metrics import CHRF

from babelgap.engines.hub import Pins
from babelgap.inputs.aligning import Aligner, on_one_line
from babelgap.inputs.shifts import first_shift
from babelgap.records import Segment
from babelgap.text.sentences import sentence_spans
from tests.public_data import DATA, lines, wmt, wmt24, wmt24_documents, wmt_pairs
from tests.speed.timing import say


def merged_and_split(texts, documents, share=0.3, seed=0):
    """Half of the damaged lines join the next of their document. The others break at a sentence, or else any space."""
    draw = random.Random(seed)
    output = ""
    for place, text in enumerate(texts):
        damage = draw.random()
        spaces = [start - 1 for start, _ in sentence_spans(text)[1:]]
        spaces = spaces or [start for start, character in enumerate(text) if character == " "]
        if damage < share / 2 and spaces:
            at = draw.choice(spaces)
            output += f"{text[: at + 1].rstrip()}\n{text[at + 1 :]}\n"
            continue
        joins_next = share / 2 <= damage < share and documents[place + 1 : place + 2] == [documents[place]]
        output += text + (" " if joins_next else "\n")
    return output


def boundaries(texts):
    return list(accumulate(len("".join(text.split())) for text in texts))[:-1]


def realigned(aligner, sources, texts, documents):
    segments = [Segment("", source, (), {"document": name}) for source, name in zip(sources, documents, strict=True)]
    return list(map(on_one_line, aligner.parts("output", merged_and_split(texts, documents), segments)))


def share_of_boundaries_found(parts, texts):
    return sum(map(int.__eq__, boundaries(parts), boundaries(texts))) / (len(texts) - 1)


def real_systems():
    """Each system of WMT22, WMT23 and WMT24, with its source and its first reference."""
    for year, pair in wmt_pairs():
        source = lines(wmt(year, "sources", pair)[0])
        reference = lines(wmt(year, "references", pair)[0])
        for path in wmt(year, "system-outputs", pair):
            yield path.name, lines(path), source, reference
    for path in sorted((DATA / "wmt24" / "txt" / "system-outputs").glob("*/*.txt")):
        pair = path.parent.name
        yield f"{pair}/{path.stem}", lines(path)[1:], wmt24("sources", pair), wmt24("references", f"{pair}.refA")


def shifted(texts, start, length):
    """Merges two lines at `start`, and splits the line `length` places after them, so that the counts agree."""
    words = texts[start + 2 + length].split(" ")
    halves = [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
    between = texts[start + 2 : start + 2 + length]
    return [*texts[:start], " ".join(texts[start : start + 2]), *between, *halves, *texts[start + 3 + length :]]


def shifts():
    draw = random.Random(0)
    systems = list(real_systems())
    for side, column in (("source", 2), ("reference", 3)):
        refused = [system[0] for system in systems if first_shift(system[1], system[column])]
        say(f"Against the {side}: {len(refused)} of {len(systems)} real systems are refused. {refused}")
        for length in (1, 2, 3, 5, 10, 20, 100):
            distances = []
            for system in systems:
                start = draw.randrange(len(system[1]) - length - 3)
                shift = first_shift(shifted(system[1], start, length), system[column])
                if shift:
                    distances.append(abs(shift.place - start - 1))
            near = sum(distance <= 1 for distance in distances)
            say(f"  {length} whole lines shifted: {len(distances)} caught, {near} of them named to within a line")


def growth(aligner):
    sources = wmt24("sources", "en-de")
    texts = wmt24("system-outputs/en-de", "Aya23")
    for count in (100, 997):
        tracemalloc.start()
        started = time.perf_counter()
        realigned(aligner, sources[:count], texts[:count], ["one"] * count)
        characters = sum(map(len, texts[:count]))
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        say(f"One document of {characters:,} characters: {time.perf_counter() - started:.0f} s, {peak:.0f} MB")
        tracemalloc.stop()


def main():
    shifts()
    aligner = Aligner(Pins())
    for pair in ("en-de", "en-ru", "en-cs"):
        references = [wmt24("references", f"{pair}.refA")]
        for path in sorted((DATA / "wmt24" / "txt" / "system-outputs" / pair).glob("*.txt"))[:4]:
            texts = lines(path)[1:]
            parts = realigned(aligner, wmt24("sources", pair), texts, wmt24_documents())
            change = CHRF().corpus_score(parts, references).score - CHRF().corpus_score(texts, references).score
            say(f"{pair} {path.stem}: {share_of_boundaries_found(parts, texts):.1%} found, chrF {change:+.3f}")
    growth(aligner)
