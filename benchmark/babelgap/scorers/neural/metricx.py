"""MetricX-24, with a reference and without. With several references it is the mean over them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babelgap.arrays import Floats
from babelgap.engines.local.devices import Device, check_finite, choose_device
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.languages import Pair
from babelgap.records import Segment
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.neural.long_texts import LengthLimitedScorer
from babelgap.scorers.neural.reference_means import mean_over_references
from babelgap.stats.scales import Scale

SCORE_TOKEN = 250_089  # the token whose logit MetricX was trained to make its score
_WORST_SCORE = 25  # its scale is one of errors, on which 0 is best
_MOST_TOKENS = 1536  # it was trained on no more


class MetricX(LengthLimitedScorer):
    class Options(Settings):
        metricx_model: str = "google/metricx-24-hybrid-large-v2p6"
        metricx_tokenizer: str = "google/mt5-xl"  # the checkpoints come without one
        device: Device = "auto"

    scale = Scale("metricx", "MetricX", higher_is_better=False, decimals=3, priority=4, splits=True)
    needs = frozenset({"source", "reference", "model"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Pin the checkpoint and its tokenizer, without loading either."""
        super().__init__(options, pair, shared)
        self._model = shared.pins.model(options.metricx_model)
        self._tokenizer = shared.pins.model(options.metricx_tokenizer, marker="tokenizer_config.json")
        reference_use = "used" if "reference" in self.needs else "no"
        self.signature = f"checkpoint:{self._model}|tok:{self._tokenizer}|ref:{reference_use}|tokens:{_MOST_TOKENS}"

    def download(self) -> tuple[Path, Path]:
        """Fetch the checkpoint and its tokenizer, and give their two folders."""
        return self._model.folder(), self._tokenizer.small_files()

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its mean score over references, a count of 1, and whether a text was cut."""
        inputs: list[str] = []
        starts = []
        for segment, hypothesis in batch.pairs:
            starts.append(len(inputs))
            inputs += self._inputs(segment, hypothesis)
        model = self.shared.once("model", self.signature, self._load)
        scores, was_cut = model.score(inputs)
        return mean_over_references(scores, was_cut, starts)

    def _inputs(self, segment: Segment, hypothesis: str) -> list[str]:
        """Give the texts that MetricX reads for a hypothesis: one for each reference, or just one if it uses none."""
        without_reference = f"source: {segment.source} candidate: {hypothesis}"
        if "reference" not in self.needs:
            return [without_reference]
        return [f"{without_reference} reference: {reference}" for reference in segment.references]

    def _load(self) -> "MetricXModel":
        """Load the checkpoint onto the device that the options ask for."""
        model_folder, tokenizer_folder = self.download()
        return MetricXModel(model_folder, tokenizer_folder, choose_device(self.options.device))


class MetricXWithoutReference(MetricX):
    scale = Scale("metricx_qe", "MetricX-QE", higher_is_better=False, decimals=3, priority=3, splits=True)
    needs = frozenset({"source", "model"})


class MetricXModel:
    """An mT5 that gives its score as one logit of its first decoding step."""

    def __init__(self, folder: Path, tokenizer_folder: Path, device: str) -> None:
        """Load a MetricX checkpoint. Of its output layer, keep only the row that gives the score token's logit."""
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
        # A copy, so that the rest of the output layer can be freed.
        self._score_weights = model.lm_head.weight[SCORE_TOKEN].detach().float().to(device).clone()
        if config.get("tie_word_embeddings"):  # T5 then scales its decoder's output down
            self._score_weights *= config["d_model"] ** -0.5
        self._encoder = model.encoder.to(device).eval()
        self._decoder = model.decoder.to(device).eval()
        self._text_encoder = TextEncoder(load_tokenizer(tokenizer_folder), _MOST_TOKENS, device)

    def score(self, inputs: list[str]) -> tuple[list[float], list[bool]]:
        """Give each input's score, and whether the input was cut to fit the model."""
        score_by_text, cut_texts = self._text_encoder.encode(inputs, self._score_batch)
        scores = [float(score_by_text[text]) for text in inputs]
        was_cut = [text in cut_texts for text in inputs]
        return scores, was_cut

    def _score_batch(self, ids: Any, mask: Any) -> Iterator[Any]:
        """Give each row's score, from one pass through the encoder and one step of the decoder."""
        # MetricX reads no end token. Rows are padded on the right, so a mask moved one to the left hides each row's.
        ids = ids[:, :-1]
        mask = mask[:, 1:]
        states = self._encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        start_tokens = ids.new_zeros(len(ids), 1)
        first_step = self._decoder(
            input_ids=start_tokens, encoder_hidden_states=states, encoder_attention_mask=mask, use_cache=False
        )
        logits = first_step.last_hidden_state[:, 0].float() @ self._score_weights
        check_finite(logits)  # which clamping would hide
        yield from logits.clamp(0, _WORST_SCORE).cpu()
