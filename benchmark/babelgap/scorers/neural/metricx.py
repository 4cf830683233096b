"""MetricX-24, with a reference and without. With several references it is the mean over them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from babelgap.arrays import Floats
from babelgap.engines.local.devices import Device, choose_device
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.stats.scales import Scale

SCORE_TOKEN, WORST = 250_089, 25
_MOST_TOKENS = 1536  # it was trained on no more


class MetricX(Scorer):
    class Options(Settings):
        metricx_model: str = "google/metricx-24-hybrid-large-v2p6"
        metricx_tokenizer: str = "google/mt5-xl"  # the checkpoints come without one
        device: Device = "auto"

    scale = Scale("metricx", "MetricX", higher_is_better=False, decimals=3, priority=4, truncates=True)
    needs = frozenset({"source", "reference", "model"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._model = shared.pins.model(options.metricx_model)
        self._tokenizer = shared.pins.model(options.metricx_tokenizer, marker="tokenizer_config.json")
        used = "used" if "reference" in self.needs else "no"
        self.signature = f"checkpoint:{self._model}|tok:{self._tokenizer}|ref:{used}|tokens:{_MOST_TOKENS}"

    def download(self) -> tuple[Path, Path]:
        return self._model.folder(), self._tokenizer.small_files()

    def statistics(self, batch: Batch) -> Floats:
        inputs, starts = list[str](), []
        for segment, text in batch.pairs:
            ends = [f" reference: {each}" for each in segment.references] if "reference" in self.needs else [""]
            starts.append(len(inputs))
            inputs += [f"source: {segment.source} candidate: {text}{end}" for end in ends]
        model = self.shared.once(
            "model", self.signature, lambda: Regression(*self.download(), choose_device(self.options.device))
        )
        scores, cut = model.score(inputs)
        means = np.add.reduceat(scores, starts) / np.diff(starts, append=len(inputs))
        return np.column_stack([means, np.ones(len(starts)), np.maximum.reduceat(cut, starts)])


class MetricXWithoutReference(MetricX):
    scale = Scale("metricx_qe", "MetricX-QE", higher_is_better=False, decimals=3, priority=3, truncates=True)
    needs = frozenset({"source", "model"})


class Regression:
    """An mT5 that gives its score as one logit of its first decoding step."""

    def __init__(self, folder: Path, tokenizer: Path, device: str) -> None:
        import torch
        from transformers import MT5ForConditionalGeneration

        from babelgap.engines.local.encoder import TextEncoder

        # From the file, because transformers 5 calls every mT5 tied.
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("architectures") != ["MT5ForRegression"]:
            raise InputError(
                f"{folder} is not a MetricX checkpoint. Name one such as {MetricX.Options().metricx_model}."
            )
        dtype = "auto" if device.startswith("cuda") else torch.float32
        model = from_pretrained(MT5ForConditionalGeneration, folder, dtype=dtype)
        self._row = model.lm_head.weight[SCORE_TOKEN].detach().float().to(device)
        self._row = self._row * config["d_model"] ** -0.5 if config.get("tie_word_embeddings") else self._row.clone()
        self._encoder, self._decoder = (part.to(device).eval() for part in (model.encoder, model.decoder))
        self._texts = TextEncoder(load_tokenizer(tokenizer), _MOST_TOKENS, device)

    def score(self, inputs: list[str]) -> tuple[list[float], list[bool]]:
        scores, cut = self._texts.encode(inputs, self._forward)
        return [float(scores[text]) for text in inputs], [text in cut for text in inputs]

    def _forward(self, ids: Any, mask: Any) -> Iterator[Any]:
        ids, mask = ids[:, :-1], mask[:, 1:]  # which hides each row's end token
        states = self._encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        step = self._decoder(
            input_ids=ids.new_zeros(len(ids), 1),
            encoder_hidden_states=states,
            encoder_attention_mask=mask,
            use_cache=False,
        )
        yield from (step.last_hidden_state[:, 0].float() @ self._row).clamp(0, WORST).cpu()
