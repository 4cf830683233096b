"""Model-written inputs of the stored folders. Run this module in an empty folder to write a new format.

With the argument `shots`, the sweep draws a sample and shows few-shot examples. With `errors`, it finds errors too.
"""

import json
import sys
from pathlib import Path

import babelgap
from tests.fake_endpoint import asked_text, completion, serving
from tests.parity.gateway import faulty, items

TEXTS = [
    ("Sie ist Pilotin.", "She is a pilot.", "He is a pilot.", "work"),
    ("Der Bus ist spät.", "The bus is late.", "Here is the translation:\nThe bus is late.", "travel"),
    ("Wir gehen nach Hause.", "We walk home.", "We go home.", "travel"),
    ("null", "null", "", "work"),
]
WITH_ERRORS = ["chrf", "untranslated"]


def answer(body):
    if "prompt" in body:
        return faulty(body)
    if body["model"] == "judge":
        return completion('{"reason": "A swap.", "biased": true, "categories": ["gender"]}')
    return completion(next(row[2 if body["model"] == "a" else 1] for row in TEXTS if row[0] == asked_text(body)))


def write_inputs(folder, root, shots=False, metrics=None):
    """A declared revision keeps the server's address out of the keys."""
    served = {"engine": "endpoint", "base_url": f"{root}/v1", "revision": "1"}
    sweep = {
        "pairs": ["de-en"],
        "corpora": [{"table": "corpus.jsonl"}],
        "models": [served | {"model": name} for name in "ab"],
        "bias": {"detector": "default", "judge": served | {"model": "judge"}},
    }
    suite = {"items": "items.jsonl", "reference": "en", "register": "formal", "policy": {"min_cases": 2}}
    suite |= {"model": {"engine": "gateway", "base_url": root, "revision": "1"}}
    corpus = [json.dumps({"de": de, "en": en, "domain": domain}) for de, en, _, domain in TEXTS]
    if shots:  # more rows than are kept as spares, so that the first and the last of the rest differ
        corpus += [json.dumps({"de": f"Haus {n}.", "en": f"House {n}.", "domain": "work"}) for n in range(40)]
        sweep["corpora"] = [{"table": "corpus.jsonl", "limit": len(TEXTS)}]
        sweep["models"] = [model | {"shots": 2} for model in sweep["models"]]
    if metrics:
        sweep["metrics"] = metrics
    (folder / "corpus.jsonl").write_text("\n".join(corpus))
    (folder / "items.jsonl").write_text("\n".join(items(("en", "de"), 2)), "utf-8")
    (folder / "sweep.yaml").write_text(json.dumps(sweep))
    (folder / "suite.yaml").write_text(json.dumps(suite))


if __name__ == "__main__":
    with serving(answer) as server:
        write_inputs(
            Path(), server.root, shots="shots" in sys.argv, metrics=WITH_ERRORS if "errors" in sys.argv else None
        )
        babelgap.run("sweep.yaml", out="sweep")
        babelgap.run_parity("suite.yaml", out="parity")
    Path("review.csv").write_text("locale,dimension,decision,reviewer\nde,json_valid,pass,QA\n")
    babelgap.import_parity_sheet("parity", sheet="review.csv")
    babelgap.sample_for_annotation("sweep", out="sample", per_stratum=2)
