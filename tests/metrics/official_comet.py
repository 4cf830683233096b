"""Runs in the official package's environment: builds a checkpoint with it, or scores with one as its users do.

build FOLDER ENCODER KIND SETTINGS    score CHECKPOINT SYSTEMS.json OUT.json
"""

import json
import sys
import time
from pathlib import Path

import pytorch_lightning as lightning
import torch
import yaml
from comet import load_from_checkpoint
from comet.models import str2model


def balance_labels(model):
    """A random head gives all tokens one label, and the package reports a span only where a right token ends it."""
    sample = {"src": "Das Wetter ist heute schön, sagte sie.", "mt": "The weather is fine today, she said to us all."}
    model.eval()
    inputs = model.prepare_sample([sample], stage="predict")[0]
    logits = model(**inputs).logits[0, : len(inputs["mt_offsets"][0])]
    model.hidden2tag.bias -= logits.mean(dim=0)
    model.hidden2tag.bias[0] += logits.std(dim=0).mean() / 2


def build(folder, encoder, kind, settings):
    torch.manual_seed(0)
    model = str2model[kind](pretrained_model=encoder, **json.loads(settings))
    with torch.no_grad():
        # Uneven enough that sparsemax drops a layer and softmax does not.
        for place, weight in enumerate(model.layerwise_attention.scalar_parameters):
            weight.fill_(0.6 * (place % 3))
        model.layerwise_attention.gamma.fill_(1.3)
        for weight in model.estimator.parameters():
            weight.mul_(4)
        if kind == "xcomet_metric":
            balance_labels(model)
    trainer = lightning.Trainer(accelerator="cpu", logger=False, enable_checkpointing=False)
    trainer.strategy.connect(model)
    trainer.save_checkpoint(Path(folder) / "checkpoints" / "model.ckpt")
    (Path(folder) / "hparams.yaml").write_text(yaml.safe_dump(dict(model.hparams)))


def score(checkpoint, systems, out):
    model = load_from_checkpoint(checkpoint)
    started = time.perf_counter()
    options = {"batch_size": 16, "gpus": 0, "progress_bar": False, "num_workers": 0}
    predictions = [model.predict(samples, **options) for samples in json.loads(Path(systems).read_text())]
    seconds = time.perf_counter() - started
    spans = [each.get("metadata", {}).get("error_spans") for each in predictions]
    Path(out).write_text(
        json.dumps({"scores": [each.scores for each in predictions], "spans": spans, "seconds": seconds})
    )


if __name__ == "__main__":
    for command in json.loads(sys.argv[1]):
        {"build": build, "score": score}[command[0]](*command[1:])
