"""COMET's regression model on transformers 5, for checkpoints whose every setting is implemented here."""

from collections import OrderedDict
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from transformers import XLMRobertaConfig, XLMRobertaModel

from babelgap.engines.local.encoder import TextEncoder
from babelgap.engines.local.pretrained import load_tokenizer
from babelgap.errors import InputError, describe
from babelgap.scorers.neural.comet.implemented import checked_settings

_LIGHTNING_MODULES = ("pytorch_lightning.utilities.parsing", "lightning_fabric.utilities.data")
_HEAD_ROWS = 1024


class RegressionScorer:
    def __init__(self, checkpoint: Path, encoder_folder: Path, force_softmax: bool, device: str) -> None:
        saved = _load_safely(checkpoint)
        self._settings = checked_settings(saved.get("hyper_parameters") or {}, checkpoint)
        state = {name: value.float() for name, value in saved["state_dict"].items() if value.is_floating_point()}
        config = XLMRobertaConfig.from_pretrained(encoder_folder)
        self._model = _encoder(config, state, checkpoint).to(device).eval()
        layers = range(config.num_hidden_layers + 1)
        mix = torch.cat([state[f"layerwise_attention.scalar_parameters.{layer}"] for layer in layers])
        sparse = self._settings["layer_transformation"] == "sparsemax" and not force_softmax
        self._mix = (state["layerwise_attention.gamma"] * (_sparsemax(mix) if sparse else mix.softmax(0))).tolist()
        linear = sorted({int(name.split(".")[2]) for name in state if name.startswith("estimator.ff.")})
        self._head = [[state[f"estimator.ff.{n}.{part}"].to(device) for part in ("weight", "bias")] for n in linear]
        tokenizer = load_tokenizer(encoder_folder)
        self._padding = tokenizer.pad_token_id
        self._encoder = TextEncoder(tokenizer, config.max_position_embeddings - 4, device)

    @torch.inference_mode()
    def score(self, triples: list[tuple[str, str, str]]) -> tuple[list[float], list[bool]]:
        vectors, cut = self._encoder.encode((text for triple in triples for text in triple), self._embed)
        scores: list[float] = []
        for start in range(0, len(triples), _HEAD_ROWS):
            sides = zip(*triples[start : start + _HEAD_ROWS], strict=True)
            source, given, wanted = (torch.stack([vectors[text] for text in side]) for side in sides)
            features = [given, wanted, given * wanted, (given - wanted).abs(), given * source, (given - source).abs()]
            values = torch.nn.functional.linear(torch.cat(features, dim=1), *self._head[0])
            for weight, bias in self._head[1:]:
                values = torch.nn.functional.linear(values.tanh(), weight, bias)
            scores += (values.sigmoid() if self._settings["final_activation"] else values).flatten().tolist()
        return scores, [not cut.isdisjoint(triple) for triple in triples]

    def _embed(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        layers = self._model(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        present = mask[..., None].float()
        mixed = torch.zeros_like(layers[0])
        for weight, layer in zip(self._mix, layers, strict=True):
            if self._settings["layer_norm"]:  # over all of a text's tokens and dimensions at once
                cells = present.sum((1, 2), keepdim=True) * layer.shape[-1]
                layer = (layer - (layer * present).sum((1, 2), keepdim=True) / cells) * present
                layer = layer / (layer.square().sum((1, 2), keepdim=True) / cells + 1e-12).sqrt()
            mixed.add_(layer, alpha=weight)
        return torch.sum(mixed * (ids != self._padding)[..., None], dim=1) / present.sum(1)


def _load_safely(checkpoint: Path) -> dict[str, Any]:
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


def _encoder(config: Any, state: dict[str, torch.Tensor], checkpoint: Path) -> Any:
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
    extra = [name for name in report["unexpected_keys"] if name.startswith("encoder.")]
    if report["missing_keys"] or report["mismatched_keys"] or extra:
        raise InputError(f"The weights in {checkpoint} do not fit the encoder that its hparams.yaml names.")
    return model


def _sparsemax(values: torch.Tensor) -> torch.Tensor:
    ordered = values.sort(descending=True).values
    threshold = ((ordered.cumsum(0) - 1) / torch.arange(1, len(values) + 1)).max()
    return (values - threshold).clamp(min=0)
