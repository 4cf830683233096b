"""Whether one text contradicts another or follows from it, by a multilingual model of natural language inference."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from babelgap.engines.hub import Pinned
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import check_finite, choose_device
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.errors import InputError

DEFAULT_ENTAILMENT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_LONGEST_PAIR = 512  # tokens
_CPU_TOKEN_BUDGET = 512
_GPU_TOKEN_BUDGET = 16_384


class EntailmentModel:
    """A classifier of premises and hypotheses, which is loaded on first use."""

    def __init__(self, model: Pinned, device: str) -> None:
        self._pinned = model
        self._device = device

    @cached_property
    def _tokenizer_and_model(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForSequenceClassification

        folder = self._pinned.folder()
        # The default model's card warns that it fails in half precision.
        model = from_pretrained(AutoModelForSequenceClassification, folder, dtype=torch.float32)
        return load_tokenizer(folder), model.to(choose_device(self._device)).eval()

    def _label(self, wanted: str) -> int:
        _, model = self._tokenizer_and_model
        for label, name in model.config.id2label.items():
            if name.lower() == wanted:
                return int(label)
        raise InputError(f"{self._pinned.name} has no label `{wanted}`. Try {DEFAULT_ENTAILMENT_MODEL}.")

    def contradictions(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Give for each premise and hypothesis the chance, from 0 to 1, that they cannot both be true."""
        return self._chances(pairs, "contradiction")

    def entailments(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Give for each premise and hypothesis the chance, from 0 to 1, that the first makes the second true."""
        return self._chances(pairs, "entailment")

    def _chances(self, pairs: Sequence[tuple[str, str]], label: str) -> list[float]:
        if not pairs:
            return []
        import torch

        tokenizer, model = self._tokenizer_and_model
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        token_ids = tokenizer(premises, hypotheses, truncation=True, max_length=_LONGEST_PAIR)["input_ids"]

        @torch.inference_mode()
        def classify(places: list[int]) -> Any:
            inputs = tokenizer.pad({"input_ids": [token_ids[place] for place in places]}, return_tensors="pt")
            chances = model(**inputs.to(model.device)).logits.softmax(dim=-1)
            check_finite(chances)
            return chances[:, self._label(label)].tolist()

        batcher = Batcher(_CPU_TOKEN_BUDGET if model.device.type == "cpu" else _GPU_TOKEN_BUDGET)
        chance_at: dict[int, float] = {}
        for places, chances in batcher.run([len(ids) for ids in token_ids], classify):
            chance_at.update(zip(places, chances, strict=True))
        # The last digits depend on which pairs were read together.
        return [round(chance_at[place], 3) for place in range(len(pairs))]
