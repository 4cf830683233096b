"""BERTScore F1. The bert-score package supplies layers and baselines; its scoring is wrong on transformers 5."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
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
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.neural.long_texts import LengthLimitedScorer
from babelgap.stats.scales import Scale

if TYPE_CHECKING:
    import torch

    from babelgap.engines.local.encoder import TextEncoder


@dataclass(frozen=True)
class _DefaultEncoder:
    """The model and the layer that bert-score itself chooses for a language."""

    name: str
    layer: int


_ENCODER_BY_LANGUAGE = {
    "en": _DefaultEncoder("FacebookAI/roberta-large", 17),
    "zh": _DefaultEncoder("google-bert/bert-base-chinese", 8),
    "tr": _DefaultEncoder("dbmdz/bert-base-turkish-cased", 10),
}
_MULTILINGUAL_ENCODER = _DefaultEncoder("google-bert/bert-base-multilingual-cased", 9)
# The types of model whose tokenizers spell a word differently with no space before it.
_BYTE_LEVEL = ("roberta", "gpt2", "bart", "longformer")
_WRAPPING_TOKENS = 2  # CLS and SEP
# A tokenizer that has no limit gives a number at least this large, and then BERT's limit is taken.
_PLACEHOLDER_LIMIT = 100_000
_BERT_LIMIT = 512


class BertScore(LengthLimitedScorer):
    class Options(Settings):
        bertscore_model: str | None = None
        bertscore_layer: PositiveInt | None = None
        bertscore_rescale: bool = False
        device: Device = "auto"

    scale = Scale("bertscore", "BERTScore", splits=True)
    needs = frozenset({"reference", "model"})

    def __init__(self, settings: Options, pair: Pair, shared: Shared) -> None:
        """Choose the encoder, its layer and any baseline for the target language, without loading the encoder."""
        super().__init__(settings, pair, shared)
        if settings.bertscore_model:
            name = settings.bertscore_model
            self._layer = settings.bertscore_layer or _tuned_layer(name)
        else:
            default = _ENCODER_BY_LANGUAGE.get(pair.target.code, _MULTILINGUAL_ENCODER)
            name = default.name
            self._layer = settings.bertscore_layer or default.layer
        self.model = shared.pins.model(name)
        self._baseline = _baseline(name, self._layer, pair.target) if settings.bertscore_rescale else 0.0
        rescaled = f"{self._baseline:.6f}" if settings.bertscore_rescale else "no"
        self.signature = f"encoder:{self.model}|layer:{self._layer}|idf:no|rescale:{rescaled}|as:bert-score-0.3"

    def download(self) -> None:
        """Fetch the encoder's weights, without loading them."""
        self.model.folder()

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its best F1 over references, a count of 1, and whether a text was cut."""
        hypotheses = [text.strip() for text in batch.hypotheses]
        references = [text.strip() for text in batch.references]
        vectors, cut_texts = self._token_vectors(hypotheses + references)
        links = batch.links
        scores = []
        was_cut = []
        for hypothesis_place, reference_place in zip(links.hypothesis, links.reference, strict=True):
            hypothesis = hypotheses[hypothesis_place]
            reference = references[reference_place]
            scores.append(_f1(vectors[hypothesis], vectors[reference]) if hypothesis and reference else 0.0)
            was_cut.append(hypothesis in cut_texts or reference in cut_texts)
        best_scores = np.maximum.reduceat(scores, links.starts)
        rescaled = (best_scores - self._baseline) / (1 - self._baseline)
        any_was_cut = np.maximum.reduceat(was_cut, links.starts)
        return np.column_stack([rescaled, np.ones(len(rescaled)), any_was_cut])

    def _token_vectors(self, texts: list[str]) -> "tuple[dict[str, torch.Tensor], set[str]]":
        """Give for each distinct text a unit vector of each of its tokens, and the texts that were cut to fit."""
        import torch

        model, encoder = self.shared.once(
            "model", self.signature, lambda: _load(self.model, self._layer, choose_device(self.options.device))
        )

        def embed(ids: "torch.Tensor", mask: "torch.Tensor") -> "Iterator[torch.Tensor]":
            """Give the unit vectors of each row's tokens, without its padding."""
            states = model(input_ids=ids, attention_mask=mask).last_hidden_state
            states = torch.nn.functional.normalize(states, dim=-1)
            lengths = mask.sum(1).tolist()
            return (row[:length].cpu() for row, length in zip(states, lengths, strict=True))

        return encoder.encode(texts, embed)


def _f1(hypothesis: "torch.Tensor", reference: "torch.Tensor") -> float:
    """Give the BERTScore F1 of two texts from their tokens' unit vectors, matching each token to its nearest."""
    if len(hypothesis) <= _WRAPPING_TOKENS or len(reference) <= _WRAPPING_TOKENS:
        return 0.0
    similarity = hypothesis.numpy() @ reference.numpy().T
    # The opening and closing special tokens can be matched, but earn nothing themselves.
    precision = similarity[1:-1].max(axis=1).mean()
    recall = similarity[:, 1:-1].max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))


def _load(pinned: Pinned, layer: int, device: str) -> "tuple[Any, TextEncoder]":
    """Load an encoder with only its layers up to `layer`, and give it with the `TextEncoder` that batches its texts."""
    import torch
    from transformers import AutoConfig, AutoModel

    from babelgap.engines.local.encoder import TextEncoder

    folder = pinned.folder()
    config = from_pretrained(AutoConfig, folder)
    if layer > config.num_hidden_layers:
        raise InputError(f"{pinned.name} has {config.num_hidden_layers} layers, so BERTScore cannot use layer {layer}.")
    config.num_hidden_layers = layer
    # transformers 5 ignores add_prefix_space in a call, which is where bert-score passes it.
    tokenizer_options = {"add_prefix_space": True} if config.model_type in _BYTE_LEVEL else {}
    tokenizer = load_tokenizer(folder, **tokenizer_options)
    if tokenizer("")["input_ids"] != [tokenizer.cls_token_id, tokenizer.sep_token_id]:
        raise InputError(f"BERTScore needs a model that wraps text in CLS and SEP tokens, and {pinned.name} does not.")
    model = from_pretrained(AutoModel, folder, config=config, dtype=torch.float32)
    if config.is_encoder_decoder:
        model = model.get_encoder()
    most_tokens = tokenizer.model_max_length if tokenizer.model_max_length < _PLACEHOLDER_LIMIT else _BERT_LIMIT
    return model.to(device).eval(), TextEncoder(tokenizer, most_tokens, device)


def _possible_names(name: str) -> tuple[str, str]:
    """Give a model's name with its owner and without, since bert-score lists the oldest models without."""
    without_owner = name.rstrip("/").rpartition("/")[2]
    return name, without_owner


def _tuned_layer(name: str) -> int:
    """Give the layer that the bert-score package recommends for a model, or raise if it does not list the model."""
    from bert_score.utils import model2layers

    for listed_name in _possible_names(name):
        if listed_name in model2layers:
            return int(model2layers[listed_name])
    raise InputError(f"bert-score has no tuned layer for {name}. Set bertscore_layer (--bertscore-layer).")


def _baseline(name: str, layer: int, target: Language) -> float:
    """Read from the bert-score package's files the F1 that rescaling turns into 0, for a model, layer and language."""
    package = find_spec("bert_score")
    assert package and package.origin
    language_folder = Path(package.origin).parent / "rescale_baseline" / target.code
    for listed_name in _possible_names(name):
        path = language_folder / f"{listed_name}.tsv"
        if path.is_file():
            row_by_layer = list(csv.DictReader(path.read_text().splitlines()))
            if layer < len(row_by_layer):
                return float(row_by_layer[layer]["F"])
    raise InputError(
        f"There is no BERTScore baseline for {target.name} with {name}, layer {layer}. Leave rescaling off for it."
    )
