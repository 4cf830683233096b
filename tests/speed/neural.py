"""BERTScore and COMET against their packages called for each of eight systems. Loading a model is not timed."""

import tempfile
from pathlib import Path

import numpy as np

from babelgap.records import Segment
from tests.metrics import comet_checkpoints as comet
from tests.metrics.libraries import bert_scorer
from tests.metrics.measured import measurer
from tests.public_data import lines, wmt
from tests.speed.timing import report, speedup, timed

SEGMENTS = 200


def ours(name, segments, systems, **settings):
    measure = measurer([name], **settings)
    measure([[(Segment("", "a", ("b",)), "c")]])
    seconds, found = timed(measure, [list(zip(segments, texts, strict=True)) for texts in systems])
    return seconds, np.array([system[name][:, 0] for system in found])


def main():
    sources, references = (lines(wmt(22, kind, "de-en")[0])[:SEGMENTS] for kind in ("sources", "references"))
    systems = [lines(path)[:SEGMENTS] for path in wmt(22, "system-outputs", "de-en")[:8]]
    segments = [Segment("", source, (wanted,)) for source, wanted in zip(sources, references, strict=True)]

    scorer = bert_scorer("FacebookAI/roberta-base", 10)
    peer, expected = timed(lambda: [scorer.score(texts, references)[2].numpy() for texts in systems])
    own, found = ours("bertscore", segments, systems, bertscore_model="FacebookAI/roberta-base")
    speedup("BERTScore (roberta-base)", peer, own, 1.6)
    report("largest difference", np.abs(found - expected).max(), at_most=1e-4)

    with tempfile.TemporaryDirectory() as home:
        folder = Path(home) / "model"
        samples = [
            [{"src": s.source, "ref": s.references[0], "mt": text} for s, text in zip(segments, texts, strict=True)]
            for texts in systems
        ]
        made = comet.build(folder, "FacebookAI/xlm-roberta-base", layer_transformation="sparsemax", layer_norm=False)
        comet.official(made, comet.score(folder, samples))
        own, found = ours("comet", segments, systems, comet_model=str(folder))
        speedup("COMET (xlm-roberta-base, random head)", comet.result(folder)["seconds"], own, 1.6)
        report("largest difference", np.abs(found - comet.result(folder)["scores"]).max(), at_most=1e-4)
