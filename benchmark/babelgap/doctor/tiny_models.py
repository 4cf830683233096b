"""Models of real architectures with random weights, small enough to make on the spot with no network."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers

from babelgap.scorers.neural.metricx import SCORE_TOKEN

_SPECIAL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>"]  # in XLM-R's order
_VOCABULARY_SIZE = len(_SPECIAL_TOKENS) + 256
_WIDTH = 64  # one head of the least size that every kernel of attention takes
_LAYERS = 2
_POSITIONS = 514
_COMET_FEATURES = 6


def _tokenizer(template: str) -> Any:
    """Make a tokenizer that spells any text in bytes, and wraps it as the template says."""
    tokens = [*_SPECIAL_TOKENS, *sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())]
    backend = tokenizers.Tokenizer(tokenizers.models.BPE({token: id for id, token in enumerate(tokens)}, []))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = tokenizers.decoders.ByteLevel()
    backend.post_processor = tokenizers.processors.TemplateProcessing(
        template, special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    marks = {"bos_token": "<s>", "cls_token": "<s>", "eos_token": "</s>", "sep_token": "</s>"}
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="<pad>", unk_token="<unk>", model_max_length=_POSITIONS - 2, **marks
    )


def _saved(folder: Path, make_model: Callable[[], Any], template: str) -> Path:
    torch.manual_seed(0)
    make_model().save_pretrained(folder)
    _tokenizer(template).save_pretrained(folder)
    return folder


def _sizes() -> dict[str, Any]:
    return {
        "vocab_size": _VOCABULARY_SIZE,
        "hidden_size": _WIDTH,
        "intermediate_size": _WIDTH,
        "num_hidden_layers": _LAYERS,
        "num_attention_heads": 1,
        "max_position_embeddings": _POSITIONS,
        "initializer_range": 0.2,  # wide, so that no two tokens are nearly tied
        "bos_token_id": 0,
        "pad_token_id": 1,
        "eos_token_id": 2,
    }


@cache
def generator(home: Path) -> Path:
    return _saved(home / "llama", lambda: transformers.LlamaForCausalLM(transformers.LlamaConfig(**_sizes())), "<s> $A")


@cache
def encoder(home: Path) -> Path:
    config = transformers.XLMRobertaConfig(**_sizes())
    return _saved(home / "encoder", lambda: transformers.XLMRobertaModel(config), "<s> $A </s>")


@cache
def metricx(home: Path) -> Path:
    """Make an mT5 in the form of MetricX's checkpoints."""
    config = transformers.MT5Config(vocab_size=SCORE_TOKEN + 1, d_model=8, d_kv=8, d_ff=8, num_layers=1, num_heads=1)
    folder = _saved(home / "metricx", lambda: transformers.MT5ForConditionalGeneration(config), "$A </s>")
    saved_config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(saved_config | {"architectures": ["MT5ForRegression"]}))
    return folder


@cache
def comet(home: Path) -> Path:
    return comet_around(encoder(home), home / "comet")


def comet_around(encoder_folder: Path, folder: Path) -> Path:
    """Put a random head on an XLM-R encoder, and save the two in the form of COMET's checkpoints."""
    torch.manual_seed(0)
    body = transformers.XLMRobertaModel.from_pretrained(encoder_folder, add_pooling_layer=False)
    width = body.config.hidden_size
    state = {f"encoder.model.{name}": weight for name, weight in body.state_dict().items()}
    for layer_number in range(body.config.num_hidden_layers + 1):
        state[f"layerwise_attention.scalar_parameters.{layer_number}"] = torch.zeros(1)
    state["layerwise_attention.gamma"] = torch.ones(1)
    # The head's other layers are its activation and its dropout.
    for number, layer in ((0, torch.nn.Linear(_COMET_FEATURES * width, width)), (3, torch.nn.Linear(width, 1))):
        state |= {f"estimator.ff.{number}.{name}": weight for name, weight in layer.state_dict().items()}
    settings = {
        "class_identifier": "regression_metric",
        "pretrained_model": str(encoder_folder),
        "hidden_sizes": [width],
    }
    (folder / "checkpoints").mkdir(parents=True)
    checkpoint = {"state_dict": state, "hyper_parameters": settings, "pytorch-lightning_version": "2.0.0"}
    torch.save(checkpoint, folder / "checkpoints" / "model.ckpt")
    (folder / "hparams.yaml").write_text(json.dumps(settings))
    return folder
