"""COMET's regression model on transformers 5, for checkpoints whose every setting is implemented here."""

from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from transformers import XLMRobertaConfig, XLMRobertaModel

from babelgap.engines.local.encoder import TextEncoder
from babelgap.engines.local.pretrained import load_tokenizer
from babelgap.errors import InputError, describe
from babelgap.scorers.neural.comet.implemented import checked_settings
from babelgap.scorers.neural.comet.triples import CometTriple

_LIGHTNING_MODULES = ("pytorch_lightning.utilities.parsing", "lightning_fabric.utilities.data")
_HEAD_ROWS = 1024  # the triples that go through the head at once
# The package cuts a text this many tokens short of the encoder's positions.
_UNUSED_POSITIONS = 4
_VARIANCE_FLOOR = 1e-12  # keeps the layer norm from dividing by zero


@dataclass(frozen=True)
class _HeadLayer:
    """One linear layer of the network that turns embeddings into a score."""

    weight: torch.Tensor
    bias: torch.Tensor


class RegressionScorer:
    """COMET's regression model: an encoder embeds each text, and a small network, the head, scores each triple."""

    def __init__(self, checkpoint: Path, encoder_folder: Path, force_softmax: bool, device: str) -> None:
        """Load a checkpoint. `force_softmax` mixes the encoder's layers by softmax even if it says sparsemax."""
        saved = _load_safely(checkpoint)
        self._settings = checked_settings(saved.get("hyper_parameters") or {}, checkpoint)
        state = {name: value.float() for name, value in saved["state_dict"].items() if value.is_floating_point()}
        config = XLMRobertaConfig.from_pretrained(encoder_folder)
        self._model = _build_encoder(config, state, checkpoint).to(device).eval()
        use_sparsemax = self._settings["layer_transformation"] == "sparsemax" and not force_softmax
        self._layer_weights = _layer_weights(state, config.num_hidden_layers, use_sparsemax)
        self._head = _head_layers(state, device)
        tokenizer = load_tokenizer(encoder_folder)
        self._pad_id = tokenizer.pad_token_id
        self._text_encoder = TextEncoder(tokenizer, config.max_position_embeddings - _UNUSED_POSITIONS, device)

    @torch.inference_mode()
    def score(self, triples: list[CometTriple]) -> tuple[list[float], list[bool]]:
        """Give each triple's score, and whether any of its texts was cut. Each distinct text is embedded once."""
        texts = (text for triple in triples for text in triple)
        vectors, cut_texts = self._text_encoder.encode(texts, self._embed)
        scores: list[float] = []
        for start in range(0, len(triples), _HEAD_ROWS):
            batch = triples[start : start + _HEAD_ROWS]
            sources = torch.stack([vectors[triple.source] for triple in batch])
            hypotheses = torch.stack([vectors[triple.hypothesis] for triple in batch])
            references = torch.stack([vectors[triple.reference] for triple in batch])
            scores += self._estimate(sources, hypotheses, references).tolist()
        was_cut = [not cut_texts.isdisjoint(triple) for triple in triples]
        return scores, was_cut

    def _estimate(self, sources: torch.Tensor, hypotheses: torch.Tensor, references: torch.Tensor) -> torch.Tensor:
        """Give a score for each row of the three embeddings, by running the head on COMET's features of them."""
        features = [
            hypotheses,
            references,
            hypotheses * references,
            (hypotheses - references).abs(),
            hypotheses * sources,
            (hypotheses - sources).abs(),
        ]
        first_layer, *later_layers = self._head
        values = torch.nn.functional.linear(torch.cat(features, dim=1), first_layer.weight, first_layer.bias)
        for layer in later_layers:
            values = torch.nn.functional.linear(values.tanh(), layer.weight, layer.bias)
        if self._settings["final_activation"] == "Sigmoid":
            values = values.sigmoid()
        return values.flatten()

    def _embed(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Embed each text of a batch as the mean over its tokens of a weighted sum of the encoder's layers."""
        layers = self._model(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        token_mask = mask[..., None].float()
        mixed = torch.zeros_like(layers[0])
        for weight, layer in zip(self._layer_weights, layers, strict=True):
            states = _layer_norm(layer, token_mask) if self._settings["layer_norm"] else layer
            mixed.add_(states, alpha=weight)
        # The package sums by the ids and divides by the mask. They differ only where a text spells out <pad>.
        is_not_padding = (ids != self._pad_id)[..., None]
        return torch.sum(mixed * is_not_padding, dim=1) / token_mask.sum(1)


def _layer_norm(states: torch.Tensor, token_mask: torch.Tensor) -> torch.Tensor:
    """Scale each text's states to mean 0 and variance 1, over all its tokens and dimensions at once, as COMET does."""
    tokens_and_dimensions = (1, 2)
    value_counts = token_mask.sum(tokens_and_dimensions, keepdim=True) * states.shape[-1]
    means = (states * token_mask).sum(tokens_and_dimensions, keepdim=True) / value_counts
    centred = (states - means) * token_mask
    variances = centred.square().sum(tokens_and_dimensions, keepdim=True) / value_counts
    return centred / (variances + _VARIANCE_FLOOR).sqrt()


def _layer_weights(state: dict[str, torch.Tensor], layer_count: int, use_sparsemax: bool) -> list[float]:
    """Give the weights by which a checkpoint mixes its encoder's embeddings and the outputs of its layers."""
    logits = torch.cat([state[f"layerwise_attention.scalar_parameters.{layer}"] for layer in range(layer_count + 1)])
    shares = _sparsemax(logits) if use_sparsemax else logits.softmax(0)
    return (state["layerwise_attention.gamma"] * shares).tolist()


def _head_layers(state: dict[str, torch.Tensor], device: str) -> list[_HeadLayer]:
    """Give the linear layers of a checkpoint's head in order. Their weights are named like estimator.ff.3.weight."""
    numbers = {int(name.split(".")[2]) for name in state if name.startswith("estimator.ff.")}
    layers = []
    for number in sorted(numbers):
        weight = state[f"estimator.ff.{number}.weight"]
        bias = state[f"estimator.ff.{number}.bias"]
        layers.append(_HeadLayer(weight.to(device), bias.to(device)))
    return layers


def _load_safely(checkpoint: Path) -> dict[str, Any]:
    """Read a checkpoint's weights and settings, and refuse one whose loading could run code."""
    # Some checkpoints keep their settings in Lightning's own kind of dict.
    aliases: list[Any] = [(OrderedDict, f"{module}.AttributeDict") for module in _LIGHTNING_MODULES]
    try:
        with torch.serialization.safe_globals(aliases):
            saved: dict[str, Any] = torch.load(checkpoint, map_location="cpu", weights_only=True)
    except UnpicklingError as error:
        raise InputError(
            f"{checkpoint} holds more than weights and plain settings, and loading it could run code. "
            "Save it again with only `state_dict` and `hyper_parameters`."
        ) from error
    except (RuntimeError, EOFError, OSError) as error:
        raise InputError(f"{checkpoint} is not a whole checkpoint ({describe(error)}). Download it again.") from error
    return saved


def _build_encoder(config: Any, state: dict[str, torch.Tensor], checkpoint: Path) -> Any:
    """Make the XLM-RoBERTa encoder from a checkpoint's weights, and refuse weights that do not fit its config."""
    prefix = "encoder.model."
    weights = {name.removeprefix(prefix): value for name, value in state.items() if name.startswith(prefix)}
    model, report = XLMRobertaModel.from_pretrained(
        None,
        config=config,
        state_dict=weights,
        dtype=torch.float32,
        add_pooling_layer=False,
        output_loading_info=True,
        ignore_mismatched_sizes=True,
    )
    unused_weights = [name for name in report["unexpected_keys"] if name.startswith("encoder.")]
    if report["missing_keys"] or report["mismatched_keys"] or unused_weights:
        raise InputError(f"The weights in {checkpoint} do not fit the encoder that its hparams.yaml names.")
    return model


def _sparsemax(values: torch.Tensor) -> torch.Tensor:
    """Turn scores into shares that sum to 1, as softmax does, but in such a way that low scores get exactly 0."""
    descending = values.sort(descending=True).values
    ranks = torch.arange(1, len(values) + 1)
    threshold = ((descending.cumsum(0) - 1) / ranks).max()
    return (values - threshold).clamp(min=0)
