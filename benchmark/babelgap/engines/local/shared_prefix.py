"""Computing once the part of the prompt that all rows of a batch share: the instruction and the examples."""

from itertools import takewhile
from typing import Any

import torch
from transformers.cache_utils import Cache, DynamicLayer, DynamicSlidingWindowLayer

# Below this many saved tokens, the extra pass through the model costs more than it saves.
_LEAST_SAVED_TOKENS = 256


def cache_shared_prefix(model: Any, prompts: list[list[int]], state: dict[str, Any]) -> int:
    """Fills the batch's empty cache for its first columns, and returns how many. Rows are padded on the left."""
    cache = next((value for value in state.values() if isinstance(value, Cache)), None)
    # A recurrent layer's state cannot be moved along a row, and multimodal positions are set up in the first pass.
    plain = (DynamicLayer, DynamicSlidingWindowLayer)
    if (
        cache is None
        or any(type(layer) not in plain for layer in cache.layers)
        or hasattr(model.base_model, "rope_deltas")
    ):
        return 0
    shared = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*prompts, strict=False)))
    windows = [layer.sliding_window - 1 for layer in cache.layers if layer.is_sliding]
    size = min(shared, min(map(len, prompts)) - 1, *windows)
    if size * (len(prompts) - 1) < _LEAST_SAVED_TOKENS:
        return 0
    result = model.base_model(input_ids=torch.tensor([prompts[0][:size]], device=model.device), use_cache=True)
    prefix = next(value for value in result.values() if isinstance(value, Cache))
    # Each row gets the prefix after its own padding, so that distances within it stay as they are. What falls
    # beyond the cached columns is computed with the rest.
    padding = torch.tensor([max(map(len, prompts)) - len(prompt) for prompt in prompts])
    places = (torch.arange(size) - padding[:, None]).clamp(min=0)
    for number, layer in enumerate(prefix.layers):
        if layer.keys is not None:
            keys, values = (each[0][:, places.to(each.device)].transpose(0, 1) for each in (layer.keys, layer.values))
            cache.update(keys, values, number)
    return size
