"""Sentence embeddings, from a local model or an endpoint."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from babelgap.engines.hub import Pinned
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import choose_device
from babelgap.engines.local.pretrained import refusing_code
from babelgap.engines.remote.profiles import PROFILES
from babelgap.engines.settings import EndpointSettings, identity


@dataclass(frozen=True)
class Embeddings:
    vectors: NDArray[np.float32]  # of length 1, or 0 where an endpoint cannot take the text
    truncated: list[bool]


class Embedder(Protocol):
    @property
    def signature(self) -> str: ...

    def download(self) -> None: ...

    def embed(self, texts: Sequence[str]) -> Embeddings: ...


class LocalEmbedder:
    def __init__(self, model: Pinned, device: str = "auto") -> None:
        self._pinned = model
        self._device = device
        self.signature = str(model)

    def download(self) -> None:
        self._pinned.folder()

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        with refusing_code(folder := self._pinned.folder()):
            return SentenceTransformer(str(folder), device=choose_device(self._device), trust_remote_code=False)

    def embed(self, texts: Sequence[str]) -> Embeddings:
        model = self._model
        lengths = [len(ids) for ids in model.tokenizer(list(texts), verbose=False)["input_ids"]]
        batcher = Batcher(1024 if model.device.type == "cpu" else 32_768)
        vectors: dict[int, NDArray[np.float32]] = {}
        for batch, found in batcher.run(
            [min(length, model.max_seq_length) for length in lengths],
            lambda batch: model.encode(
                [texts[place] for place in batch],
                batch_size=len(batch),
                normalize_embeddings=True,
                show_progress_bar=False,
            ),
        ):
            vectors.update(zip(batch, found, strict=True))
        truncated = [length > model.max_seq_length for length in lengths]
        return Embeddings(np.stack([vectors[place] for place in range(len(texts))]), truncated)


class EndpointEmbedder:
    # Under the smallest limit among the profiles (Gemini's 2,048 tokens) for ordinary text.
    MOST_CHARACTERS = 6000

    def __init__(self, settings: EndpointSettings) -> None:
        from babelgap.engines.remote.http import JsonClient

        self._settings = settings
        self._client = JsonClient(settings, most_bytes=64_000_000)
        self.signature = str(identity(settings)["model"])

    def download(self) -> None:
        return None

    def embed(self, texts: Sequence[str]) -> Embeddings:
        filled = [place for place, text in enumerate(texts) if text.strip()]  # an empty string is refused
        size = PROFILES[self._settings.profile].embedding_inputs
        batches = [
            [texts[place][: self.MOST_CHARACTERS] for place in filled[start : start + size]]
            for start in range(0, len(filled), size)
        ]
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            found = list(pool.map(self._embed_batch, batches))
        vectors = np.zeros((len(texts), found[0].shape[1] if found else 1), np.float32)
        if found:
            vectors[filled] = np.concatenate(found)
        return Embeddings(vectors, [len(text) > self.MOST_CHARACTERS for text in texts])

    def _embed_batch(self, texts: list[str]) -> NDArray[np.float32]:
        def read(document: Any) -> NDArray[np.float32]:
            by_index = {item.get("index", 0): item["embedding"] for item in document["data"]}  # Gemini omits index 0
            vectors = np.array([by_index[place] for place in range(len(texts))], np.float32)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            if not (np.isfinite(lengths) & (lengths > 0)).all():
                raise ValueError("not a direction")
            return np.asarray(vectors / lengths, np.float32)

        body = {"model": self._settings.model, "input": texts} | self._settings.extra_body
        return self._client.post("/embeddings", body, read)[0]
