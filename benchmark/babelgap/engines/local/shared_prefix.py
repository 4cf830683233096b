"""Computing once the part of the prompt that all rows of a batch share: the instruction and the examples."""

from typing import Any

import torch
from transformers.cache_utils import Cache, DynamicLayer, DynamicSlidingWindowLayer

# Below this many saved tokens, the extra pass through the model costs more than it saves.
_LEAST_SAVED_TOKENS = 256


def cache_shared_prefix(model: Any, prompts: list[list[int]], model_kwargs: dict[str, Any]) -> int:
    """Run the model once on the tokens that all prompts begin with, and copy the result into each row of the cache.

    The batch's empty cache is among `model_kwargs`, and its rows are padded on the left. Give the number of columns
    that were filled, which is 0 where the model does not allow this or too little would be saved.
    """
    cache = next((value for value in model_kwargs.values() if isinstance(value, Cache)), None)
    if cache is None or not _can_share(model, cache):
        return 0
    # Each row must keep a token for the model to read, and the prefix must fit into every sliding window.
    shortest_prompt = min(map(len, prompts))
    window_limits = [layer.sliding_window - 1 for layer in cache.layers if layer.is_sliding]
    prefix_length = min(_common_prefix_length(prompts), shortest_prompt - 1, *window_limits)
    saved_tokens = prefix_length * (len(prompts) - 1)
    if saved_tokens < _LEAST_SAVED_TOKENS:
        return 0
    prefix = torch.tensor([prompts[0][:prefix_length]], device=model.device)
    result = model.base_model(input_ids=prefix, use_cache=True)
    prefix_cache = next(value for value in result.values() if isinstance(value, Cache))
    # Each row gets the prefix after its own padding, so that distances within it stay as they are. What falls
    # beyond the cached columns is computed with the rest.
    longest_prompt = max(map(len, prompts))
    padding = torch.tensor([longest_prompt - len(prompt) for prompt in prompts])
    places_in_prefix = (torch.arange(prefix_length) - padding[:, None]).clamp(min=0)
    for layer_number, layer in enumerate(prefix_cache.layers):
        if layer.keys is not None:
            keys = _spread_over_rows(layer.keys, places_in_prefix)
            values = _spread_over_rows(layer.values, places_in_prefix)
            cache.update(keys, values, layer_number)
    return prefix_length


def _can_share(model: Any, cache: Cache) -> bool:
    """Tell whether what a model caches for one prompt can be copied into the rows of a batch."""
    # A recurrent layer's state cannot be moved along a row, and multimodal positions are set up in the first pass.
    only_attention = all(type(layer) in (DynamicLayer, DynamicSlidingWindowLayer) for layer in cache.layers)
    return only_attention and not hasattr(model.base_model, "rope_deltas")


def _common_prefix_length(prompts: list[list[int]]) -> int:
    """Count the tokens at the start that all the prompts have in common."""
    length = 0
    for column in zip(*prompts, strict=False):
        if len(set(column)) > 1:
            break
        length += 1
    return length


def _spread_over_rows(prefix_states: Any, places_in_prefix: torch.Tensor) -> torch.Tensor:
    """Copy one prompt's cached keys or values to a batch. `places_in_prefix` says which token each cell gets.

    The states go from the shape (1, heads, tokens, size) to (rows, heads, columns, size).
    """
    by_head: torch.Tensor = prefix_states[0][:, places_in_prefix.to(prefix_states.device)]
    return by_head.transpose(0, 1)
