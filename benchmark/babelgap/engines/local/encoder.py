"""Running a text encoder over many texts: each distinct one once, sorted by length."""

from collections.abc import Callable, Iterable
from typing import Any

import torch

from babelgap.engines.local.batching import Batcher

# On a CPU, small batches waste less on padding and stay in the cache.
_TOKEN_BUDGETS = {"cpu": 1024, "mps": 8192, "cuda": 32768}


class TextEncoder:
    def __init__(self, tokenizer: Any, most_tokens: int, device: str) -> None:
        self._tokenizer = tokenizer
        self._most_tokens = most_tokens
        self._device = device
        self._batcher = Batcher(_TOKEN_BUDGETS[device.partition(":")[0]])

    @torch.inference_mode()
    def encode(
        self, texts: Iterable[str], forward: Callable[[torch.Tensor, torch.Tensor], Iterable[torch.Tensor]]
    ) -> tuple[dict[str, torch.Tensor], set[str]]:
        """What `forward(ids, mask)` gives for each text, and the texts that were cut."""
        distinct = list(dict.fromkeys(texts))
        if not distinct:
            return {}, set()
        rows = self._tokenizer(distinct, verbose=False)["input_ids"]
        cut = set()
        for place, text in enumerate(distinct):
            if len(rows[place]) > self._most_tokens:
                rows[place] = self._tokenizer(text, truncation=True, max_length=self._most_tokens)["input_ids"]
                cut.add(text)

        def work(batch: list[int]) -> list[torch.Tensor]:
            lengths = torch.tensor([len(rows[place]) for place in batch])
            mask = torch.arange(int(lengths.max())) < lengths[:, None]
            ids = torch.full(mask.shape, self._tokenizer.pad_token_id or 0)
            ids[mask] = torch.tensor([token for place in batch for token in rows[place]])
            return list(forward(ids.to(self._device), mask.long().to(self._device)))

        results: dict[str, torch.Tensor] = {}
        for batch, values in self._batcher.run([len(row) for row in rows], work):
            results.update(zip((distinct[place] for place in batch), values, strict=True))
        return results, cut
