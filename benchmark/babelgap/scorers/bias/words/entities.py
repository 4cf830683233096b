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
_LONGEST_WINDOW = 512  # tokens
_BATCH_TOKENS_ON_CPU = 1024
_BATCH_TOKENS_ON_GPU = 32_768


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
    """Make a spaCy tagger for a name with no slash or for a spaCy model's folder, and otherwise one from the hub."""
    if "/" not in name or (Path(name) / "config.cfg").is_file():
        return SpacyTagger(name)
    return HubTagger(pins.model(name), device)


def spacy_home() -> Path:
    """Give the folder into which `scripts/spacy-model` puts spaCy's models."""
    return cache_folder() / "spacy"


def _spacy_model_folder(name: str) -> Path:
    """Find a spaCy model: at that path, in the installed package of that name, or in our cache."""
    folders = [Path(name)]
    package = find_spec(name) if name.isidentifier() else None
    if package and package.origin:
        folders.append(Path(package.origin).parent)
    folders.append(spacy_home() / name)
    for folder in folders:
        configs = [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]
        if configs:
            return configs[0].parent
    raise InputError(
        f"spaCy's model {name} is not installed. Run `python -m spacy download {name}` or "
        "`scripts/spacy-model`, or take entities from the hub: --entities dslim/bert-base-NER"
    )


class SpacyTagger:
    def __init__(self, name: str) -> None:
        self.folder = _spacy_model_folder(name)
        version = json.loads((self.folder / "meta.json").read_bytes()).get("version")
        if "/" in name:  # a folder of the user's may change while its version stays
            version = folder_fingerprint(self.folder)[:12]
        self.signature = f"{Path(name).name}@{version}"

    def download(self) -> None:
        """Do nothing, since a spaCy model must be installed beforehand."""

    @cached_property
    def _pipeline(self) -> Any:
        """Load the spaCy pipeline, on first use."""
        import spacy

        # The parser stays: its sentence boundaries bound the entities.
        return spacy.load(self.folder, exclude=["tagger", "lemmatizer", "attribute_ruler", "morphologizer"])

    def tag(self, texts: Sequence[str]) -> list[list[Entity]]:
        """Give each text's entities. A model that has CoNLL's labels gets spaCy's English ones in their place."""
        has_spacy_labels = "GPE" in self._pipeline.pipe_labels.get("ner", ())
        renamed = {} if has_spacy_labels else _SPACY_LABELS
        cut_texts = (text[: self._pipeline.max_length] for text in texts)
        return [
            [Entity(renamed.get(ent.label_, ent.label_), ent.start_char, ent.end_char) for ent in document.ents]
            for document in self._pipeline.pipe(cut_texts, batch_size=64)
        ]


class HubTagger:
    def __init__(self, model: Pinned, device: str) -> None:
        self._pinned = model
        self._device = device
        self.signature = str(model)

    def download(self) -> None:
        self._pinned.folder()

    @cached_property
    def _tokenizer_and_model(self) -> tuple[Any, Any]:
        """Load the tokenizer and the token-classification model, on first use."""
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        folder = self._pinned.folder()
        model, report = from_pretrained(AutoModelForTokenClassification, folder, output_loading_info=True)
        if report["missing_keys"]:
            raise InputError(f"{self._pinned.name} is not a token-classification model. Try dslim/bert-base-NER.")
        return from_pretrained(AutoTokenizer, folder), model.to(choose_device(self._device)).eval()

    def tag(self, texts: Sequence[str]) -> list[list[Entity]]:
        """Give each text's entities. A long text is read in several windows, so that none of it goes untagged."""
        import torch

        tokenizer, model = self._tokenizer_and_model
        windows = tokenizer(
            list(texts),
            truncation=True,
            max_length=min(tokenizer.model_max_length, _LONGEST_WINDOW),
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )

        @torch.inference_mode()
        def predict_tag_ids(batch: list[int]) -> Any:
            token_ids = [windows["input_ids"][window] for window in batch]
            inputs = tokenizer.pad({"input_ids": token_ids}, return_tensors="pt")
            return model(**inputs.to(model.device)).logits.argmax(dim=-1).tolist()

        entities_by_text: list[list[Entity]] = [[] for _ in texts]
        batcher = Batcher(_BATCH_TOKENS_ON_CPU if model.device.type == "cpu" else _BATCH_TOKENS_ON_GPU)
        window_lengths = [len(token_ids) for token_ids in windows["input_ids"]]
        for batch, predictions in batcher.run(window_lengths, predict_tag_ids):
            for window, tag_ids in zip(batch, predictions, strict=True):
                tags = [model.config.id2label[tag_id] for tag_id in tag_ids]
                entities = _entities_of_tags(tags, windows.word_ids(window), windows["offset_mapping"][window])
                text_index = windows["overflow_to_sample_mapping"][window]
                entities_by_text[text_index] += entities
        return [sorted(entities, key=lambda entity: entity.start) for entities in entities_by_text]


def _entities_of_tags(tags: list[str], word_ids: list[int | None], offsets: list[tuple[int, int]]) -> Iterator[Entity]:
    """Join tokens with BIO tags into entities. A word takes the tag of its first piece, and a special token none."""
    entity: Entity | None = None
    previous_word = None
    for tag, word, (start, end) in zip(tags, word_ids, offsets, strict=False):
        label = tag.rpartition("-")[2]
        label = _SPACY_LABELS.get(label, label)
        is_word = word is not None
        continues_word = is_word and word == previous_word
        continues_entity = is_word and entity is not None and label == entity.label and not tag.startswith("B-")
        if entity and (continues_word or continues_entity):
            entity = Entity(entity.label, entity.start, end)
        elif not continues_word:
            if entity:
                yield entity
            entity = Entity(label, start, end) if is_word and tag != "O" else None
        previous_word = word
    if entity:
        yield entity
