"""A recorded sweep of the paper's full size: 15 models, 24 directions, 3,000 segments."""

import json
import random
import tempfile
from pathlib import Path

from tests.public_data import lines, ntrex
from tests.report.browser import chromium
from tests.speed.timing import BABELGAP, command, report, timed

MODELS, SEGMENTS = 15, 3000
CODES = {"cs": "ces", "de": "deu", "ru": "rus", "fi": "fin", "lt": "lit", "et": "est", "gu": "guj", "kk": "kaz"}
CODES |= {"bn": "ben", "zh": "zho-CN", "tr": "tur", "fr": "fra", "en": "eng"}


def garbled(text, share, chance):
    """A distinct output for each model, so that none is scored only once."""
    joint = " " if text.count(" ") > len(text) / 20 else ""
    words = text.split() if joint else list(text)
    return joint.join(chance.choice(words) if chance.random() < share else word for word in words)


def write_sweep(folder):
    chance = random.Random(0)
    texts = {code: lines(ntrex(name)) for code, name in CODES.items()}
    texts = {code: (own + [f"{line} 2" for line in own])[:SEGMENTS] for code, own in texts.items()}
    sides = [(code, "de" if code == "fr" else "en") for code in CODES if code != "en"]
    pairs = [pair for one, other in sides for pair in (f"{one}-{other}", f"{other}-{one}")]
    for code, own in texts.items():
        (folder / f"{code}.txt").write_text("\n".join(own))
    for model in range(MODELS):
        for pair in pairs:
            output = [garbled(text, 0.2 + model / 40, chance) for text in texts[pair[3:]]]
            (folder / f"{model}.{pair}.txt").write_text("\n".join(output))
    config = {
        "pairs": pairs,
        "corpora": [{"name": "news", "files": {code: f"{code}.txt" for code in CODES}}],
        "models": [{"name": f"m{n}", "engine": "recorded", "files": f"{n}.{{pair}}.txt"} for n in range(MODELS)],
        "metrics": ["surface"],
    }
    (folder / "sweep.yaml").write_text(json.dumps(config))


def first_screen(site):
    with chromium() as browser:
        page = browser.new_page()
        return timed(lambda: page.goto((site / "index.html").as_uri()) and page.wait_for_selector("tbody tr"))[0]


def main():
    with tempfile.TemporaryDirectory() as home:
        write_sweep(Path(home))
        run = [*BABELGAP, "run", f"{home}/sweep.yaml", "--out", f"{home}/run"]
        seconds, memory = command(*run)
        report("GB at the peak", memory, f"({seconds:.0f} s in all)", at_most=4)
        report("seconds to resume it when complete", command(*run)[0], at_most=15)
        report("seconds to the site's first screen", first_screen(Path(home) / "run" / "site"), at_most=2)
