"""BERTScore F1. The bert-score package supplies layers and baselines; its scoring is wrong on transformers 5."""

import csv
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import PositiveInt

from babelgap.arrays import Floats
from babelgap.engines.hub import Pinned
from babelgap.engines.local.devices import Device, choose_device
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.languages import Language, Pair
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.stats.scales import Scale

if TYPE_CHECKING:
    import torch

    from babelgap.engines.local.encoder import TextEncoder

# bert-score's own choices, with their layers.
_MODELS = {
    "en": ("FacebookAI/roberta-large", 17),
    "zh": ("google-bert/bert-base-chinese", 8),
    "tr": ("dbmdz/bert-base-turkish-cased", 10),
}
_MULTILINGUAL = ("google-bert/bert-base-multilingual-cased", 9)
_BYTE_LEVEL = ("roberta", "gpt2", "bart", "longformer")


class BertScore(Scorer):
    class Options(Settings):
        bertscore_model: str | None = None
        bertscore_layer: PositiveInt | None = None
        bertscore_rescale: bool = False
        device: Device = "auto"

    scale = Scale("bertscore", "BERTScore", truncates=True)
    needs = frozenset({"reference", "model"})

    def __init__(self, settings: Options, pair: Pair, shared: Shared) -> None:
        super().__init__(settings, pair, shared)
        name, layer = _MODELS.get(pair.target.code, _MULTILINGUAL)
        if settings.bertscore_model:
            name, layer = settings.bertscore_model, settings.bertscore_layer or _tuned_layer(settings.bertscore_model)
        self.model = shared.pins.model(name)
        self._layer = settings.bertscore_layer or layer
        self._baseline = _baseline(name, self._layer, pair.target) if settings.bertscore_rescale else 0.0
        rescaled = f"{self._baseline:.6f}" if settings.bertscore_rescale else "no"
        self.signature = f"encoder:{self.model}|layer:{self._layer}|idf:no|rescale:{rescaled}|as:bert-score-0.3"

    def download(self) -> None:
        self.model.folder()

    def statistics(self, batch: Batch) -> Floats:
        import torch

        model, encoder = self.shared.once(
            "model", self.signature, lambda: _load(self.model, self._layer, choose_device(self.options.device))
        )

        def embed(ids: "torch.Tensor", mask: "torch.Tensor") -> "Iterator[torch.Tensor]":
            states = torch.nn.functional.normalize(model(input_ids=ids, attention_mask=mask).last_hidden_state, dim=-1)
            return (row[:length].cpu() for row, length in zip(states, mask.sum(1).tolist(), strict=True))

        hypotheses, references = ([text.strip() for text in side] for side in (batch.hypotheses, batch.references))
        vectors, cut = encoder.encode(hypotheses + references, embed)
        links = batch.links
        pairs = [(hypotheses[h], references[r]) for h, r in zip(links.hypothesis, links.reference, strict=True)]
        scores = np.array([_f1(vectors[given], vectors[wanted]) if given and wanted else 0 for given, wanted in pairs])
        best = (np.maximum.reduceat(scores, links.starts) - self._baseline) / (1 - self._baseline)
        truncated = np.maximum.reduceat([given in cut or wanted in cut for given, wanted in pairs], links.starts)
        return np.column_stack([best, np.ones(len(best)), truncated])


def _f1(given: "torch.Tensor", wanted: "torch.Tensor") -> float:
    if len(given) <= 2 or len(wanted) <= 2:
        return 0.0
    # The opening and closing special tokens can be matched, but earn nothing themselves.
    similarity = given.numpy() @ wanted.numpy().T
    precision, recall = similarity[1:-1].max(axis=1).mean(), similarity[:, 1:-1].max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))


def _load(pinned: Pinned, layer: int, device: str) -> "tuple[Any, TextEncoder]":
    import torch
    from transformers import AutoConfig, AutoModel

    from babelgap.engines.local.encoder import TextEncoder

    folder = pinned.folder()
    config = from_pretrained(AutoConfig, folder)
    if layer > config.num_hidden_layers:
        raise InputError(f"{pinned.name} has {config.num_hidden_layers} layers, so BERTScore cannot use layer {layer}.")
    config.num_hidden_layers = layer
    # transformers 5 ignores add_prefix_space in a call, which is where bert-score passes it.
    tokenizer = load_tokenizer(folder, **({"add_prefix_space": True} if config.model_type in _BYTE_LEVEL else {}))
    if tokenizer("")["input_ids"] != [tokenizer.cls_token_id, tokenizer.sep_token_id]:
        raise InputError(f"BERTScore needs a model that wraps text in CLS and SEP tokens, and {pinned.name} does not.")
    model = from_pretrained(AutoModel, folder, config=config, dtype=torch.float32)
    model = model.get_encoder() if config.is_encoder_decoder else model
    limit = tokenizer.model_max_length if tokenizer.model_max_length < 100_000 else 512
    return model.to(device).eval(), TextEncoder(tokenizer, limit, device)


def _known_names(name: str) -> tuple[str, str]:
    """bert-score lists the oldest models without their owner."""
    return name, name.rstrip("/").rpartition("/")[2]


def _tuned_layer(name: str) -> int:
    from bert_score.utils import model2layers

    for known in _known_names(name):
        if known in model2layers:
            return int(model2layers[known])
    raise InputError(f"bert-score has no tuned layer for {name}. Set bertscore_layer (--bertscore-layer).")


def _baseline(name: str, layer: int, target: Language) -> float:
    package = find_spec("bert_score")
    assert package and package.origin
    baselines = Path(package.origin).parent / "rescale_baseline"
    for known in _known_names(name):
        if (path := baselines / target.code / f"{known}.tsv").is_file():
            rows = list(csv.DictReader(path.read_text().splitlines()))
            if layer < len(rows):
                return float(rows[layer]["F"])
    raise InputError(
        f"There is no BERTScore baseline for {target.name} with {name}, layer {layer}. Leave rescaling off for it."
    )
