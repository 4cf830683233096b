"""Runs in COMET's own environment, where babelgap is not installed: a JSON line of triples in, a line of scores out."""

import gc
import json
import os
import sys
from typing import Any

_FIRST_BATCH_SIZE = 16
# The package cuts a single text this many tokens short of its encoder's positions.
_UNUSED_POSITIONS = 2


def main(checkpoint: str, device: str) -> None:
    """Answer each line of triples on standard input with a line of their scores, cuts and error spans."""
    # Lightning prints to standard output. The replies keep that stream to themselves, and all else goes to the log.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    model = _load(checkpoint)
    predictor = Predictor(model, _device_options(device))
    for line in sys.stdin:
        samples = [_sample(*triple) for triple in json.loads(line)]
        scores, error_spans = _predictions(predictor, samples)
        was_cut = [_is_too_long(model, sample) for sample in samples]
        replies.write(json.dumps([scores, was_cut, error_spans]) + "\n")
        replies.flush()


def _load(checkpoint: str) -> Any:
    """Load a COMET model, allowing in its checkpoint the kind of dict in which Lightning keeps settings."""
    import torch
    from comet import load_from_checkpoint
    from lightning_fabric.utilities.data import AttributeDict

    torch.serialization.add_safe_globals(
        [AttributeDict, (AttributeDict, "pytorch_lightning.utilities.parsing.AttributeDict")]
    )
    return load_from_checkpoint(checkpoint)


def _device_options(device: str) -> dict[str, Any]:
    """Give the arguments that make the package's `predict` run on one CUDA card, or else on the CPU."""
    import torch

    on_gpu = device.startswith("cuda") or (device == "auto" and torch.cuda.is_available())
    if not on_gpu:
        return {"gpus": 0}
    _, _, card_number = device.partition(":")
    return {"gpus": 1, "devices": [int(card_number or 0)]}


def _sample(source: str, hypothesis: str, reference: str) -> dict[str, str]:
    """Give a triple as the package takes it, leaving out an empty reference."""
    sample = {"src": source, "mt": hypothesis}
    if reference:
        sample["ref"] = reference
    return sample


class Predictor:
    """Calls the package's `predict` with a batch size that is halved whenever memory runs out, and stays that low."""

    def __init__(self, model: Any, device_options: dict[str, Any]) -> None:
        self._model = model
        self._options = {"progress_bar": False, "num_workers": 0, **device_options}
        self.batch_size = _FIRST_BATCH_SIZE

    def predict(self, samples: list[dict[str, str]]) -> Any:
        import torch

        while True:
            try:
                return self._model.predict(samples, batch_size=self.batch_size, **self._options)
            except (RuntimeError, MemoryError) as error:
                is_out_of_memory = isinstance(error, MemoryError) or "memory" in str(error).lower()
                if not is_out_of_memory or self.batch_size == 1:
                    raise
            # This is outside the handler, whose traceback still holds the tensors.
            self.batch_size //= 2
            gc.collect()
            torch.cuda.empty_cache()


def _predictions(predictor: Predictor, samples: list[dict[str, str]]) -> tuple[list[float], list[Any]]:
    """Give the package's score for each sample, in order, and the error spans of a model that marks them."""
    # The package takes a batch's fields from its first sample, so those without a reference go apart.
    with_reference = [place for place, sample in enumerate(samples) if "ref" in sample]
    without_reference = [place for place, sample in enumerate(samples) if "ref" not in sample]
    score_at: dict[int, float] = {}
    spans_at: dict[int, Any] = {}
    for places in (with_reference, without_reference):
        if not places:
            continue
        alike = [samples[place] for place in places]
        prediction = predictor.predict(alike)
        score_at.update(zip(places, prediction.scores, strict=True))
        spans_at.update(zip(places, prediction.get("metadata", {}).get("error_spans", ()), strict=False))
    order = range(len(samples))
    return [float(score_at[place]) for place in order], [spans_at.get(place, []) for place in order]


def _is_too_long(model: Any, sample: dict[str, str]) -> bool:
    """Tell whether the package cuts any of a sample's texts to fit the model's encoder."""
    positions = model.encoder.max_positions
    lengths = [len(model.encoder.tokenizer(text, verbose=False)["input_ids"]) for text in sample.values()]
    if max(lengths) > positions - _UNUSED_POSITIONS:
        return True
    # A unified model reads its texts joined into one.
    return "input_segments" in model.hparams and sum(lengths) > positions


if __name__ == "__main__":
    main(*sys.argv[1:])
