"""Runs in COMET's own environment, where babelgap is not installed: a JSON line of triples in, a line of scores out."""

import json
import os
import sys
from typing import Any


def truncated(model: Any, sample: dict[str, str]) -> bool:
    lengths = [len(model.encoder.tokenizer(text, verbose=False)["input_ids"]) for text in sample.values()]
    # A unified model reads its texts joined into one.
    joined = sum(lengths) if "input_segments" in model.hparams else 0
    return bool(max(lengths) > model.encoder.max_positions - 2 or joined > model.encoder.max_positions)


def main(checkpoint: str, device: str) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Lightning prints to standard output

    import torch
    from comet import load_from_checkpoint
    from lightning_fabric.utilities.data import AttributeDict

    torch.serialization.add_safe_globals(
        [AttributeDict, (AttributeDict, "pytorch_lightning.utilities.parsing.AttributeDict")]
    )
    model = load_from_checkpoint(checkpoint)
    on_gpu = device.startswith("cuda") or (device == "auto" and torch.cuda.is_available())
    cards = {"gpus": 1, "devices": [int(device.partition(":")[2] or 0)]} if on_gpu else {"gpus": 0}
    for line in sys.stdin:
        triples = json.loads(line)
        results: dict[int, tuple[float, bool]] = {}
        # The package takes a batch's fields from its first sample, so those without a reference go apart.
        for with_reference in (True, False):
            samples = {
                place: {"src": source, "mt": text} | ({"ref": reference} if reference else {})
                for place, (source, text, reference) in enumerate(triples)
                if bool(reference) == with_reference
            }
            if samples:
                found = model.predict(list(samples.values()), batch_size=16, progress_bar=False, num_workers=0, **cards)
                for (place, sample), score in zip(samples.items(), found.scores, strict=True):
                    results[place] = float(score), truncated(model, sample)
        replies.write(json.dumps(list(zip(*(results[place] for place in sorted(results)), strict=True))) + "\n")
        replies.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
