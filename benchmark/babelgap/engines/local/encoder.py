"""Running a text encoder over many texts: each distinct one once, sorted by length."""

from collections.abc import Callable, Iterable
from typing import Any

import torch

from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import check_finite
from babelgap.engines.local.padding import padded

# The tokens in a batch. On a CPU, small batches waste less on padding and stay in the cache.
_TOKEN_BUDGETS = {"cpu": 1024, "mps": 8192, "cuda": 32768}


class TextEncoder:
    def __init__(self, tokenizer: Any, most_tokens: int, device: str) -> None:
        self._tokenizer = tokenizer
        self._most_tokens = most_tokens
        self._device = device
        device_kind = device.partition(":")[0]
        self._batcher = Batcher(_TOKEN_BUDGETS[device_kind])

    @torch.inference_mode()
    def encode(
        self, texts: Iterable[str], forward: Callable[[torch.Tensor, torch.Tensor], Iterable[torch.Tensor]]
    ) -> tuple[dict[str, torch.Tensor], set[str]]:
        """Give each distinct text's result from a model, and the texts that were cut to fit it.

        `forward` takes a batch's token ids and attention mask, and gives a result for each row.
        """
        distinct_texts = list(dict.fromkeys(texts))
        if not distinct_texts:
            return {}, set()
        token_ids, cut_texts = self._tokenize(distinct_texts)

        def encode_batch(places: list[int]) -> list[torch.Tensor]:
            """Give the model's results for the texts at these places."""
            ids, mask = padded([token_ids[place] for place in places], self._tokenizer.pad_token_id or 0)
            return list(forward(ids.to(self._device), mask.to(self._device)))

        results = {}
        for places, batch_results in self._batcher.run([len(ids) for ids in token_ids], encode_batch):
            for place, result in zip(places, batch_results, strict=True):
                check_finite(result)
                results[distinct_texts[place]] = result
        return results, cut_texts

    def _tokenize(self, texts: list[str]) -> tuple[list[list[int]], set[str]]:
        """Give each text's token ids, cut to the model's limit, and the texts that had to be cut."""
        token_ids = self._tokenizer(texts, verbose=False)["input_ids"]
        cut_texts = set()
        for place, text in enumerate(texts):
            if len(token_ids[place]) > self._most_tokens:
                token_ids[place] = self._tokenizer(text, truncation=True, max_length=self._most_tokens)["input_ids"]
                cut_texts.add(text)
        return token_ids, cut_texts
