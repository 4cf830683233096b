"""Greedy and sampled decoding for `generate`, in which a finished row leaves the batch.

transformers' own loop keeps computing every row until the longest ends, has one cap for all rows, and draws all
rows' samples from one generator, so that a row's text depends on its neighbours.
"""

import random
from typing import Any

import torch
from transformers import Cache
from transformers.modeling_outputs import BaseModelOutput

from babelgap.engines.base import Decoding, batch_progress
from babelgap.engines.local.devices import check_finite
from babelgap.engines.local.request_codec import EncodedRequest, RequestCodec
from babelgap.engines.local.shared_prefix import cache_shared_prefix

# Dropping rows copies the cache, so it waits until this share of the batch has finished.
_DROP_SHARE = 0.125


def decode(
    rows: list[EncodedRequest],
    codec: RequestCodec,
    model: Any,
    input_ids: torch.Tensor,
    logits_processor: Any,
    stopping_criteria: Any,
    generation_config: Any,
    **model_kwargs: Any,
) -> list[list[int]]:
    """Generate each row's tokens, one step at a time, until the row ends or reaches its own cap.

    transformers' `generate` calls this as its `custom_generate`, and supplies `model` and all that follows it.
    `model_kwargs` are the model's inputs beside the ids, such as the attention mask and the cache.
    """
    outputs: list[list[int]] = [[] for _ in rows]
    generators = [random.Random(row.request.seed) for row in rows]
    # Both hold numbers of rows. A finished row stays in the batch, which is what the tensors hold, until it is dropped.
    in_batch = list(range(len(rows)))
    unfinished = set(in_batch)
    step_options: dict[str, Any] = {"is_first_iteration": True}
    if codec.is_causal:
        cached_columns = cache_shared_prefix(model, [row.ids for row in rows], model_kwargs)
        if cached_columns:
            step_options["next_sequence_length"] = input_ids.shape[1] - cached_columns
    while True:
        result = model(
            **model.prepare_inputs_for_generation(input_ids, **step_options, **model_kwargs), return_dict=True
        )
        model_kwargs = _for_next_step(model_kwargs, result, codec.is_causal)
        step_options = {"next_sequence_length": 1}
        scores = logits_processor(input_ids, result.logits[:, -1].to(input_ids.device, torch.float32))
        del result  # so that its logits are not still in memory during the next pass
        tokens = _choose_tokens(scores, rows[0].request.decoding, [generators[row] for row in in_batch])
        for row, token in zip(in_batch, tokens.tolist(), strict=True):
            if row in unfinished:
                outputs[row].append(token)
                if len(outputs[row]) >= rows[row].cap or codec.has_stopped(rows[row], outputs[row]):
                    unfinished.remove(row)
                    batch_progress.get()(len(rows) - len(unfinished))
        if not unfinished:
            return outputs
        input_ids = torch.cat([input_ids, tokens[:, None]], dim=1)
        finished_count = len(in_batch) - len(unfinished)
        # A finished row that is at the end of the model's positions must go at once.
        must_drop = finished_count > 0 and input_ids.shape[1] >= codec.context_length
        if must_drop or finished_count >= _DROP_SHARE * len(in_batch):
            kept_places = [place for place, row in enumerate(in_batch) if row in unfinished]
            kept = torch.tensor(kept_places, device=input_ids.device)
            model_kwargs = {name: _only_rows(value, kept) for name, value in model_kwargs.items()}
            input_ids = input_ids[kept]
            in_batch = [in_batch[place] for place in kept_places]


def _for_next_step(model_kwargs: dict[str, Any], result: Any, is_causal: bool) -> dict[str, Any]:
    """Give the model's inputs for the next step: with the cache from its `result`, and a column for the new token."""
    side = "" if is_causal else "decoder_"
    # The new column is the last one plus this. Positions count on, and masks and token types repeat.
    increments = {f"{side}position_ids": 1, f"{side}attention_mask": 0, "token_type_ids": 0, "mm_token_type_ids": 0}
    next_kwargs = dict(model_kwargs)
    for name, increment in increments.items():
        columns = model_kwargs.get(name)
        if columns is not None:
            next_kwargs[name] = torch.cat([columns, columns[..., -1:] + increment], dim=-1)
    for name, value in result.items():
        if isinstance(value, Cache):
            next_kwargs[name] = value
    return next_kwargs


def _choose_tokens(scores: torch.Tensor, decoding: Decoding, generators: list[random.Random]) -> torch.Tensor:
    """Choose each row's next token: the best one at temperature 0, or else a sample by the row's own generator."""
    best = scores.max(dim=-1)
    check_finite(best.values)
    if not decoding.temperature:
        return best.indices
    probabilities = (scores / decoding.temperature).softmax(dim=-1)
    if decoding.top_p == 1:
        return _sample_columns(probabilities, generators)[:, 0]
    probabilities, likeliest_first = probabilities.sort(dim=-1, descending=True, stable=True)
    # The nucleus is the likeliest tokens, up to and with the one that brings their sum to top_p.
    in_nucleus = probabilities.cumsum(dim=-1) - probabilities < decoding.top_p
    probabilities = probabilities * in_nucleus
    ranks = _sample_columns(probabilities, generators)
    return likeliest_first.gather(1, ranks)[:, 0]


def _sample_columns(weights: torch.Tensor, generators: list[random.Random]) -> torch.Tensor:
    """Draw one column of each row, with a chance in proportion to its weight, by that row's own random generator."""
    running_totals = weights.cumsum(dim=-1)
    # 1 - random() is never 0, so a column with no weight is never drawn.
    shares = torch.tensor([[1 - generator.random()] for generator in generators], device=weights.device)
    return torch.searchsorted(running_totals, shares * running_totals[:, -1:])


def _only_rows(model_input: Any, kept: torch.Tensor) -> Any:
    """Cut one of the model's inputs down to the rows at the places `kept`. One that has no rows stays as it is."""
    if isinstance(model_input, Cache):
        model_input.reorder_cache(kept)  # in place
        return model_input
    if isinstance(model_input, torch.Tensor) and model_input.dim() > 1:
        # The rows are the last axis but one, since multimodal rotary positions put their axes before them.
        return model_input.index_select(model_input.dim() - 2, kept.to(model_input.device))
    if hasattr(model_input, "last_hidden_state"):  # the encoder's output
        states = model_input.last_hidden_state
        return BaseModelOutput(last_hidden_state=states[kept.to(states.device)])
    return model_input
