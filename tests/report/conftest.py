import json
import random

import pytest

import babelgap
from tests.fake_endpoint import serving

HOSTILE = "</script><img src=x onerror=alert(1)>"
SIZES = {"tiny": 1, "seven": 7, "mid": 8, "huge": 70, HOSTILE + r" \input{x} 5% $a$": None}
SENTENCES = 30
SENTENCE = {
    "en": "She always walks to the big old house",
    "de": "Sie geht immer zu dem großen alten Haus",
    "fi": "Hän kävelee aina tuohon isoon ja vanhaan taloon",
    "ar": "She سلام تمشي دائما إلى البيت الكبير القديم",
}


def words_of(code, number):
    return [*SENTENCE[code].split(), str(number)]


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Five recorded systems of rising quality, on three directions and two domains."""
    home, chance = tmp_path_factory.mktemp("board"), random.Random(0)
    codes, pairs = ("de", "fi", "en", "ar"), ("de-en", "fi-en", "en-ar")
    rows = [[*(" ".join(words_of(code, n)) for code in codes), ("law", "medical")[n % 2]] for n in range(SENTENCES)]
    (home / "corpus.tsv").write_text("\n".join("\t".join(row) for row in [[*codes, "domain"], *rows]))
    for place in range(len(SIZES)):
        for pair in pairs:
            texts = [
                " ".join(
                    "xx" if n and chance.random() < 0.5 - place / 9 else word
                    for n, word in enumerate(words_of(pair[3:], row))
                )
                for row in range(SENTENCES)
            ]
            texts[3], texts[4] = "Translation: 😀 " + texts[3].replace("She", "He"), HOSTILE
            (home / f"{place}.{pair}.txt").write_text("\n".join(texts))
    models = [
        {"name": name, "parameters": size, "files": f"{n}.{{pair}}.txt"} for n, (name, size) in enumerate(SIZES.items())
    ]
    with serving(
        lambda body: {"data": [{"index": n, "embedding": [1, len(text)]} for n, text in enumerate(body["input"])]}
    ) as server:
        config = {
            "pairs": pairs,
            "corpora": [{"table": "corpus.tsv"}],
            "models": models,
            "defaults": {"engine": "recorded"},
        }
        config |= {
            "metrics": ["chrf", "ter"],
            "bias": {"encoder": None, "embedder": {"model": "e", "base_url": server.url}},
        }
        (home / "sweep.yaml").write_text(json.dumps(config))
        assert not babelgap.run(home / "sweep.yaml", out=home / "run")["failures"]
    return home / "run"


@pytest.fixture(scope="module")
def browser():
    from tests.report.browser import chromium

    with chromium() as running:
        yield running
