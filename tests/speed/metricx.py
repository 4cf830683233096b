"""MetricX against one text at a time, on a random model of mT5-small's shape. Loading a model is not timed."""

import tempfile
from pathlib import Path

import numpy as np

from babelgap.records import Segment
from tests.metrics.metricx_models import build
from tests.public_data import lines, wmt
from tests.speed.neural import ours
from tests.speed.timing import report, speedup, timed

SMALL = {"d_model": 512, "d_kv": 64, "d_ff": 1024, "num_layers": 8, "num_heads": 6}


def main():
    sources, references = (lines(wmt(22, kind, "de-en")[0]) for kind in ("sources", "references"))
    texts = lines(wmt(22, "system-outputs", "de-en")[0])[:300]
    segments = [Segment("", source, (wanted,)) for source, wanted, _ in zip(sources, references, texts, strict=False)]
    with tempfile.TemporaryDirectory() as home:
        settings, plain = build(Path(home) / "model", [*sources, *references], SMALL, 8000)
        inputs = [
            f"source: {s.source} candidate: {t} reference: {s.references[0]}"
            for s, t in zip(segments, texts, strict=True)
        ]
        peer, expected = timed(lambda: list(map(plain, inputs)))
        own, found = ours("metricx", segments, [texts], **settings)
    speedup("300 distinct translations", peer, own, 2)
    report("largest difference", np.abs(found - expected).max(), at_most=1e-4)
