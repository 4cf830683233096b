"""The transformers engine on a CUDA card, with random weights in the shapes of real models.

Random weights never end a reply, so each one is capped at the length of its reference. Loading is not timed.
"""

import gc
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean

import torch
import transformers

from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import TransformersSettings
from babelgap.records import Segment
from tests.engines.generating import PlainGenerate, requests_for, texts
from tests.engines.tiny_models import CHAT_TEMPLATE, trained_tokenizer
from tests.public_data import wmt24
from tests.speed.timing import report, speedup, timed

PEER_LINES = 48
IDS = {"pad_token_id": 0, "eos_token_id": 1}
SHAPES = {
    "Llama 3.1 8B": lambda: transformers.LlamaConfig(
        vocab_size=128256, intermediate_size=14336, num_key_value_heads=8, max_position_embeddings=131072, **IDS
    ),
    "Gemma 4, default sizes": lambda: transformers.Gemma4TextConfig(**IDS),
    "MADLAD 3B": lambda: transformers.T5Config(
        vocab_size=256000, d_model=1024, d_kv=128, d_ff=8192, num_layers=32, num_heads=16,
        feed_forward_proj="gated-gelu", decoder_start_token_id=0, **IDS,
    ),
}  # fmt: skip


@contextmanager
def busy_share(found):
    """Appends the share of the time in which a kernel ran, as the driver reports it."""
    command = ["nvidia-smi", "-i0", "--query-gpu=utilization.gpu", "--format=csv,noheader,nounits", "-lms", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        yield
        watcher.terminate()
        found.append(fmean(map(int, watcher.stdout.read().split() or [0])) / 100)


def save_random(folder, config, tokenizer):
    loader = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    with torch.device("cuda"):
        loader.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def capped_requests(tokenizer, prompt, shots=0):
    sources, references = wmt24("sources", "en-de"), wmt24("references", "en-de.refA")
    examples = [Segment("", *pair[:1], pair[1:]) for pair in zip(sources[1:6], references[1:6], strict=True)][:shots]
    lengths = map(len, tokenizer(references)["input_ids"])
    requests = requests_for(sources, prompt, examples=examples)
    return [replace(request, max_tokens=length + 1) for request, length in zip(requests, lengths, strict=True)]


def translation(name, config, tokenizer, folder):
    save_random(folder, config, tokenizer)
    prompt = "t5" if config.is_encoder_decoder else "chat"
    requests = capped_requests(tokenizer, prompt)
    sample = requests[:: len(requests) // PEER_LINES][:PEER_LINES]
    plain = PlainGenerate(folder, "cuda", "bfloat16")
    plain.texts(sample[:1])
    peer = timed(plain.texts, sample)[0] * len(requests) / len(sample)
    del plain
    engine = open_engine(TransformersSettings(model=folder), Pins())
    texts(engine, requests[:1])
    for shots in (0,) if config.is_encoder_decoder else (0, 5):
        with busy_share(busy := []):
            seconds, _ = timed(texts, engine, capped_requests(tokenizer, prompt, shots))
        report(f"{name}, {shots} shots, segments a second", len(requests) / seconds, f"busy {busy[0]:.0%}")
        if not shots:
            speedup(f"{name}, against generate", peer, seconds)


def main():
    if not torch.cuda.is_available():
        sys.stdout.write("  needs a CUDA card\n")
        return
    sys.stdout.write(f"  {torch.cuda.get_device_name()}, torch {torch.__version__}\n")
    tokenizer = trained_tokenizer(wmt24("sources", "en-de") + wmt24("references", "en-de.refA"), 8000)
    tokenizer.chat_template = CHAT_TEMPLATE
    for name, config in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder:
            translation(name, config(), tokenizer, folder)
        gc.collect()
        torch.cuda.empty_cache()
