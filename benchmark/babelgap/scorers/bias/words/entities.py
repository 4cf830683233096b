"""Named entities, from spaCy or from a token-classification model on the hub."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from babelgap.engines.hub import Pinned, Pins
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import choose_device
from babelgap.engines.local.pretrained import from_pretrained
from babelgap.errors import InputError
from babelgap.files.fingerprints import folder_fingerprint
from babelgap.files.locations import cache_folder

# CoNLL's types in spaCy's terms. Nationalities, religions and languages all fall under MISC.
_SPACY_LABELS = {"PER": "PERSON", "LOC": "GPE", "MISC": "NORP"}


@dataclass(frozen=True, slots=True)
class Entity:
    label: str
    start: int
    end: int


class Tagger(Protocol):
    @property
    def signature(self) -> str: ...

    def download(self) -> None: ...

    def tag(self, texts: Sequence[str]) -> list[list[Entity]]: ...


def make_tagger(name: str, pins: Pins, device: str) -> Tagger:
    if "/" not in name or (Path(name) / "config.cfg").is_file():
        return SpacyTagger(name)
    return HubTagger(pins.model(name), device)


def spacy_home() -> Path:
    return cache_folder() / "spacy"


class SpacyTagger:
    def __init__(self, name: str) -> None:
        package = find_spec(name) if name.isidentifier() else None
        places = [
            Path(name),
            *([Path(package.origin).parent] if package and package.origin else []),
            spacy_home() / name,
        ]
        configs = [config for place in places for config in (*place.glob("config.cfg"), *place.glob("*/config.cfg"))]
        if not configs:
            raise InputError(
                f"spaCy's model {name} is not installed. Run `python -m spacy download {name}` or "
                "`scripts/spacy-model`, or take entities from the hub: --entities dslim/bert-base-NER"
            )
        self.folder = configs[0].parent
        version = json.loads((self.folder / "meta.json").read_bytes()).get("version")
        self.signature = f"{Path(name).name}@{folder_fingerprint(self.folder)[:12] if '/' in name else version}"

    def download(self) -> None:
        return None

    @cached_property
    def _pipeline(self) -> Any:
        import spacy

        # The parser stays: its sentence boundaries bound the entities.
        return spacy.load(self.folder, exclude=["tagger", "lemmatizer", "attribute_ruler", "morphologizer"])

    def tag(self, texts: Sequence[str]) -> list[list[Entity]]:
        limit = self._pipeline.max_length
        labels = {} if "GPE" in self._pipeline.pipe_labels.get("ner", ()) else _SPACY_LABELS
        return [
            [Entity(labels.get(found.label_, found.label_), found.start_char, found.end_char) for found in doc.ents]
            for doc in self._pipeline.pipe((text[:limit] for text in texts), batch_size=64)
        ]


class HubTagger:
    def __init__(self, model: Pinned, device: str) -> None:
        self._pinned = model
        self._device = device
        self.signature = str(model)

    def download(self) -> None:
        self._pinned.folder()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        folder = self._pinned.folder()
        model, report = from_pretrained(AutoModelForTokenClassification, folder, output_loading_info=True)
        if report["missing_keys"]:
            raise InputError(f"{self._pinned.name} is not a token-classification model. Try dslim/bert-base-NER.")
        return from_pretrained(AutoTokenizer, folder), model.to(choose_device(self._device)).eval()

    def tag(self, texts: Sequence[str]) -> list[list[Entity]]:
        import torch

        tokenizer, model = self._loaded
        # A long text is read in several windows, so that none of it goes untagged.
        limit = min(tokenizer.model_max_length, 512)
        windows = tokenizer(
            list(texts), truncation=True, max_length=limit, return_overflowing_tokens=True, return_offsets_mapping=True
        )

        @torch.inference_mode()
        def labels(batch: list[int]) -> Any:
            inputs = tokenizer.pad({"input_ids": [windows["input_ids"][row] for row in batch]}, return_tensors="pt")
            return model(**inputs.to(model.device)).logits.argmax(dim=-1).tolist()

        found: list[list[Entity]] = [[] for _ in texts]
        batcher = Batcher(1024 if model.device.type == "cpu" else 32_768)
        for batch, rows in batcher.run([len(ids) for ids in windows["input_ids"]], labels):
            for row, numbers in zip(batch, rows, strict=True):
                tags = [model.config.id2label[number] for number in numbers]
                entities = _entities(tags, windows.word_ids(row), windows["offset_mapping"][row])
                found[windows["overflow_to_sample_mapping"][row]] += entities
        return [sorted(entities, key=lambda entity: entity.start) for entities in found]


def _entities(tags: list[str], word_ids: list[int | None], offsets: list[tuple[int, int]]) -> Iterator[Entity]:
    """A word takes the tag of its first piece."""
    current: Entity | None = None
    previous = None
    for tag, word, (start, end) in zip(tags, word_ids, offsets, strict=False):
        label = tag.rpartition("-")[2]
        label = _SPACY_LABELS.get(label, label)
        if current and word is not None and (word == previous or (label == current.label and not tag.startswith("B-"))):
            current = Entity(current.label, current.start, end)
        elif word is None or word != previous:
            if current:
                yield current
            current = Entity(label, start, end) if word is not None and tag != "O" else None
        previous = word
    if current:
        yield current
