"""The neural scorers on a CUDA card, with random weights in the shapes of their default models.

Each scores WMT24's English-Czech systems, and its peer is the same code on the machine's CPU, on a part of one system.
Loading is not timed.
"""

import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers

from babelgap.doctor.tiny_models import comet_around
from babelgap.records import Segment
from tests.engines.tiny_models import encoder, encoder_tokenizer
from tests.metrics import metricx_models
from tests.metrics.libraries import bert_scorer
from tests.public_data import DATA, lines, wmt24
from tests.speed.neural import ours
from tests.speed.timing import report, say, speedup, timed

SYSTEMS = 8
PEER_LINES = 40
VOCABULARY = 32_000
MOST_CHARACTERS = 1000  # a text too long for a model is cut into parts by a real encoder, which needs the network
XLM_R_LARGE = {"hidden_size": 1024, "intermediate_size": 4096, "num_hidden_layers": 24, "num_attention_heads": 16}
MT5_LARGE = {"d_model": 1024, "d_kv": 64, "d_ff": 2816, "num_layers": 24, "num_heads": 16}


def against_the_cpu(name, segments, systems, **options):
    seconds, found = ours(name, segments, systems, device="cuda", **options)
    report(f"{name}, segments a second", found.size / seconds)
    step = len(segments) // PEER_LINES
    peer, expected = ours(name, segments[::step], [systems[0][::step]], device="cpu", **options)
    report(f"{name}, segments a second on the CPU", expected.size / peer)
    report(f"{name}, largest difference from the CPU", np.abs(found[0, ::step] - expected[0]).max())
    return seconds


def main():
    if not torch.cuda.is_available():
        say("needs a CUDA card")
        return
    sources, references = wmt24("sources", "en-cs"), wmt24("references", "en-cs.refA")
    paths = sorted((DATA / "wmt24" / "txt" / "system-outputs" / "en-cs").iterdir())[:SYSTEMS]
    systems = [[text[:MOST_CHARACTERS] or "." for text in lines(path)[1:]] for path in paths]
    segments = [Segment("", source, (wanted,)) for source, wanted in zip(sources, references, strict=True)]
    texts = sources + references + [text for system in systems for text in system]
    tokenizer = encoder_tokenizer(texts, VOCABULARY)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        config = transformers.XLMRobertaConfig(vocab_size=VOCABULARY, max_position_embeddings=514, **XLM_R_LARGE)
        large = encoder(home / "xlm-r", config, tokenizer)
        own = against_the_cpu("bertscore", segments, systems, bertscore_model=large, bertscore_layer=17)
        package = bert_scorer(large, 17, device="cuda")
        package.score(["a"], ["b"])
        peer, _ = timed(lambda: [package.score(each, references) for each in systems])
        speedup("bertscore, against bert-score on the card", peer, own)
        against_the_cpu("comet", segments, systems, comet_model=str(comet_around(Path(large), home / "comet")))
        labse = encoder(home / "labse", transformers.BertConfig(vocab_size=VOCABULARY, pad_token_id=1), tokenizer)
        against_the_cpu("similarity", segments, systems, encoder=labse)
        options, _ = metricx_models.build(home / "metricx", texts, MT5_LARGE, VOCABULARY)
        against_the_cpu("metricx", segments, systems[:2], **options)
