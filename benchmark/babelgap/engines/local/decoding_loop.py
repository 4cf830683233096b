"""Greedy and sampled decoding for `generate`, in which a finished row leaves the batch.

transformers' own loop keeps computing every row until the longest ends, has one cap for all rows, and draws all
rows' samples from one generator, so that a row's text depends on its neighbours.
"""

import random
from typing import Any

import torch
from transformers import Cache
from transformers.modeling_outputs import BaseModelOutput

from babelgap.engines.base import Decoding
from babelgap.engines.local.shared_prefix import cache_shared_prefix
from babelgap.engines.local.tokenizing import Encoded, Tokenizing

# Dropping rows copies the cache, so it waits until this share of the batch has finished.
_DROP_SHARE = 0.125


def decode(
    rows: list[Encoded],
    text: Tokenizing,
    model: Any,
    input_ids: torch.Tensor,
    logits_processor: Any,
    stopping_criteria: Any,
    generation_config: Any,
    **state: Any,
) -> list[list[int]]:
    outputs: list[list[int]] = [[] for _ in rows]
    dice = [random.Random(row.request.seed) for row in rows]
    batch, running = list(range(len(rows))), set(range(len(rows)))
    step: dict[str, Any] = {"is_first_iteration": True}
    if text.causal and (cached := cache_shared_prefix(model, [row.ids for row in rows], state)):
        step["next_sequence_length"] = input_ids.shape[1] - cached
    while True:
        result = model(**model.prepare_inputs_for_generation(input_ids, **step, **state), return_dict=True)
        state = _advanced(state, "" if text.causal else "decoder_") | {
            n: v for n, v in result.items() if isinstance(v, Cache)
        }
        step = {"next_sequence_length": 1}
        scores = logits_processor(input_ids, result.logits[:, -1].to(input_ids.device, torch.float32))
        del result
        tokens = _choose(scores, rows[0].request.decoding, [dice[row] for row in batch])
        for row, token in zip(batch, tokens.tolist(), strict=True):
            if row in running:
                outputs[row].append(token)
                if len(outputs[row]) >= rows[row].cap or text.stopped(rows[row], outputs[row]):
                    running.remove(row)
        if not running:
            return outputs
        input_ids = torch.cat([input_ids, tokens[:, None]], dim=1)
        # A row that is at the end of the model's positions must go at once.
        at_end = input_ids.shape[1] >= text.context and len(running) < len(batch)
        if at_end or len(batch) - len(running) >= _DROP_SHARE * len(batch):
            keep = torch.tensor([place for place, row in enumerate(batch) if row in running], device=input_ids.device)
            state = {name: _select(value, keep) for name, value in state.items()}
            input_ids, batch = input_ids[keep], [row for row in batch if row in running]


def _advanced(state: dict[str, Any], side: str) -> dict[str, Any]:
    """With a column for the new token. Positions count on, and masks and types repeat their last."""
    steps = {f"{side}position_ids": 1, f"{side}attention_mask": 0, "token_type_ids": 0, "mm_token_type_ids": 0}
    growing = {name: value for name, value in state.items() if name in steps and value is not None}
    return state | {name: torch.cat([old, old[..., -1:] + steps[name]], dim=-1) for name, old in growing.items()}


def _choose(scores: torch.Tensor, decoding: Decoding, dice: list[random.Random]) -> torch.Tensor:
    best = scores.max(dim=-1)
    if not torch.isfinite(best.values).all():
        raise ArithmeticError("the model's scores overflowed. Use `dtype: bfloat16` or `float32`")
    if not decoding.temperature:
        return best.indices
    chances, order = (scores / decoding.temperature).softmax(dim=-1), None
    if decoding.top_p < 1:
        chances, order = chances.sort(dim=-1, descending=True, stable=True)
        chances = chances * (chances.cumsum(dim=-1) - chances < decoding.top_p)
    totals = chances.cumsum(dim=-1)
    throws = torch.tensor([[1 - die.random()] for die in dice], device=scores.device) * totals[:, -1:]
    picks = torch.searchsorted(totals, throws)
    return (picks if order is None else order.gather(1, picks))[:, 0]


def _select(value: Any, keep: torch.Tensor) -> Any:
    if isinstance(value, Cache):
        value.reorder_cache(keep)
    elif isinstance(value, torch.Tensor) and value.dim() > 1:
        # Multimodal rotary positions put their axes before the rows.
        return value.index_select(value.dim() - 2, keep.to(value.device))
    elif hasattr(value, "last_hidden_state"):
        return BaseModelOutput(last_hidden_state=value.last_hidden_state[keep.to(value.last_hidden_state.device)])
    return value
