"""Sentence embeddings, from a local model or an endpoint."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np

from babelgap.arrays import Vectors
from babelgap.engines.hub import Pinned
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import check_finite, choose_device
from babelgap.engines.local.pretrained import refusing_code
from babelgap.engines.settings import EndpointSettings, identity

# The tokens in a batch. On a CPU, small batches waste less on padding.
_CPU_TOKEN_BUDGET = 1024
_GPU_TOKEN_BUDGET = 32_768
# Under the smallest limit among the profiles (Gemini's 2,048 tokens) for ordinary text.
_MOST_ENDPOINT_CHARACTERS = 6000
# A batch of vectors in JSON is far larger than any generated text.
_MOST_REPLY_BYTES = 64_000_000


@dataclass(frozen=True)
class Embeddings:
    """A vector for each text, and whether the text was cut to fit the model."""

    vectors: Vectors  # of length 1, or 0 where an endpoint cannot take the text
    truncated: list[bool]


class Embedder(Protocol):
    @property
    def signature(self) -> str:
        """Give the name and the version of the model."""

    def download(self) -> None:
        """Fetch whatever `embed` will need to run without a network."""

    def embed(self, texts: Sequence[str]) -> Embeddings:
        """Give a vector for each text, in the order of the texts."""


class LocalEmbedder:
    """A sentence-transformers model in this process, which is loaded on first use."""

    def __init__(self, model: Pinned, device: str = "auto") -> None:
        self._pinned = model
        self._device = device
        self.signature = str(model)

    def download(self) -> None:
        """Fetch the model's weights, without loading them."""
        self._pinned.folder()

    @cached_property
    def _model(self) -> Any:
        """Load the model, without running any code that comes with it."""
        from sentence_transformers import SentenceTransformer

        folder = self._pinned.folder()
        with refusing_code(folder):
            return SentenceTransformer(str(folder), device=choose_device(self._device), trust_remote_code=False)

    def embed(self, texts: Sequence[str]) -> Embeddings:
        """Give a unit vector for each text, working in batches of similar length."""
        model = self._model
        token_ids = model.tokenizer(list(texts), verbose=False)["input_ids"]
        truncated = [len(ids) > model.max_seq_length for ids in token_ids]
        lengths = [min(len(ids), model.max_seq_length) for ids in token_ids]

        def embed_batch(places: list[int]) -> Any:
            """Give the unit vectors of the texts at these places."""
            batch = [texts[place] for place in places]
            return model.encode(batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False)

        batcher = Batcher(_CPU_TOKEN_BUDGET if model.device.type == "cpu" else _GPU_TOKEN_BUDGET)
        vector_at: dict[int, Vectors] = {}
        for places, batch_vectors in batcher.run(lengths, embed_batch):
            vector_at.update(zip(places, batch_vectors, strict=True))
        vectors = np.stack([vector_at[place] for place in range(len(texts))])
        check_finite(vectors)
        return Embeddings(vectors, truncated)


class EndpointEmbedder:
    """A model behind the /embeddings path of an OpenAI-compatible server."""

    def __init__(self, settings: EndpointSettings) -> None:
        from babelgap.engines.remote.http import JsonClient

        self._settings = settings
        self._client = JsonClient(settings, most_bytes=_MOST_REPLY_BYTES)
        self.signature = str(identity(settings)["model"])

    def download(self) -> None:
        """Do nothing, since the server has the model."""

    def embed(self, texts: Sequence[str]) -> Embeddings:
        """Ask the server for each text's unit vector. A long text is cut, and a blank one gets a vector of zeros."""
        truncated = [len(text) > _MOST_ENDPOINT_CHARACTERS for text in texts]
        sent_places = [place for place, text in enumerate(texts) if text.strip()]  # an empty string is refused
        if not sent_places:
            return Embeddings(np.zeros((len(texts), 1), np.float32), truncated)
        sent_texts = [texts[place][:_MOST_ENDPOINT_CHARACTERS] for place in sent_places]
        batch_size = self._settings.server_profile.embedding_inputs
        batches = [sent_texts[start : start + batch_size] for start in range(0, len(sent_texts), batch_size)]
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            batch_vectors = list(pool.map(self._embed_batch, batches))
        sent_vectors = np.concatenate(batch_vectors)
        vectors = np.zeros((len(texts), sent_vectors.shape[1]), np.float32)
        vectors[sent_places] = sent_vectors
        return Embeddings(vectors, truncated)

    def _embed_batch(self, texts: list[str]) -> Vectors:
        """Ask for the unit vectors of some texts in one request."""
        body = {"model": self._settings.model, "input": texts} | self._settings.extra_body
        vectors, _ = self._client.post("/embeddings", body, partial(_read_vectors, len(texts)))
        return vectors


def _read_vectors(text_count: int, document: Any) -> Vectors:
    """Give the vectors of a server's reply, in the order of the texts and scaled to length 1.

    It raises if one is missing, zero or not finite, so that the batch is asked for again.
    """
    by_index = {item.get("index", 0): item["embedding"] for item in document["data"]}  # Gemini omits index 0
    vectors = np.array([by_index[place] for place in range(text_count)], np.float32)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        raise ValueError("not a direction")
    return np.asarray(vectors / lengths, np.float32)
