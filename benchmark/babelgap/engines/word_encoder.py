"""A vector for every word and sentence of a text, from one pass through a sentence-transformers model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from babelgap.arrays import Vectors
from babelgap.engines.embedders import LocalEmbedder
from babelgap.engines.local.batching import Batcher
from babelgap.errors import InputError
from babelgap.text.alignment import EncodedText
from babelgap.text.sentences import sentence_spans
from babelgap.text.words import WORD

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
_WORD_DEPTH, _FORM_DEPTH = 2 / 3, 1 / 6
_LONGEST_RUN = 600


@dataclass
class _Window:
    """A sentence, or as much of a long one as the model takes."""

    ids: list[int]
    places: list[list[int]] = field(default_factory=list)
    pieces: list[tuple[int, int]] = field(default_factory=list)  # a token and its word
    arrays: tuple[Vectors, ...] = ()


class WordEncoder(LocalEmbedder):
    def encode(self, texts: Iterable[str]) -> dict[str, EncodedText]:
        """Each distinct sentence is encoded once, and no text is cut."""
        parts = {text: [(start, text[start:end].rstrip()) for start, end in sentence_spans(text)] for text in texts}
        windows = self._windows(list(dict.fromkeys(sentence for own in parts.values() for _, sentence in own)))
        waiting = [window for own in windows.values() for window in own]
        batcher = Batcher(512 if self._model.device.type == "cpu" else 32_768)
        for _ in batcher.run([len(each.ids) for each in waiting], lambda rows: self._fill([waiting[n] for n in rows])):
            pass
        return {
            text: self._joined(text, [(start, window) for start, sentence in own for window in windows[sentence]])
            for text, own in parts.items()
        }

    @cached_property
    def _config(self) -> Any:
        from babelgap.engines.local.integers import use_integers

        model = self._model.transformers_model
        if model is None or not self._model.tokenizer.is_fast:
            raise InputError(f"{self.signature} gives no vectors of words. Name an encoder such as {DEFAULT_ENCODER}.")
        # BERT's tokenizer gives up on 100 letters without a space, which is an ordinary clause in Thai.
        if hasattr(pieces := self._model.tokenizer.backend_tokenizer.model, "max_input_chars_per_word"):
            pieces.max_input_chars_per_word = _LONGEST_RUN
        if model.device.type == "cpu":
            use_integers(model)
        elif model.device.type == "cuda":
            self._model.half()
        model.config.output_hidden_states = True
        return model.config

    def _windows(self, sentences: list[str]) -> dict[str, list[_Window]]:
        found: dict[str, list[_Window]] = {sentence: [] for sentence in sentences}
        if sentences and self._config:
            rows = self._model.tokenizer(
                sentences,
                truncation=True,
                max_length=self._model.max_seq_length,
                return_overflowing_tokens=True,
                return_offsets_mapping=True,
            )
            word_at, last = [0], None
            for ids, offsets, number in zip(
                rows["input_ids"], rows["offset_mapping"], rows["overflow_to_sample_mapping"], strict=True
            ):
                if number != last:
                    words, word_at, last = list(WORD.finditer(sentences[number])), [-1] * len(sentences[number]), number
                    for place, word in enumerate(words):
                        word_at[word.start() : word.end()] = [place] * len(word[0])
                found[sentences[number]].append(window := _Window(ids))
                for token, (start, end) in enumerate(offsets):
                    # In a script without spaces, one piece may hold several letters, which are then one word.
                    if within := [words[place].span() for place in word_at[start:end] if place >= 0]:
                        if not window.places or within[0][0] >= window.places[-1][1]:
                            window.places.append(list(within[0]))
                        window.places[-1][1] = within[-1][1]
                        window.pieces.append((token, len(window.places) - 1))
        return found

    def _fill(self, windows: list[_Window]) -> None:
        import torch

        model, depth = self._model, self._config.num_hidden_layers
        inputs = model.tokenizer.pad({"input_ids": [each.ids for each in windows]}, return_tensors="pt").to(
            model.device
        )
        starts = np.cumsum([0, *(len(each.places) for each in windows)])
        pieces = np.array([(row, t, starts[row] + w) for row, each in enumerate(windows) for t, w in each.pieces], int)
        rows, tokens, words = torch.from_numpy(pieces.reshape(-1, 3).T).to(model.device)
        with torch.inference_mode():
            result = model(dict(inputs))
            middle, early = (
                result["all_layer_embeddings"][round(depth * share)][rows, tokens].float()
                for share in (_WORD_DEPTH, _FORM_DEPTH)
            )
            lengths = torch.bincount(words, minlength=starts[-1])
            sums = torch.segment_reduce(middle, "sum", lengths=lengths) if len(middle) else middle
            vectors, forms, sentences = (
                torch.nn.functional.normalize(each, dim=-1).cpu().numpy()
                for each in (sums, early[lengths.cumsum(0) - 1], result["sentence_embedding"].float())
            )
        for row, window in enumerate(windows):
            own = slice(starts[row], starts[row + 1])
            window.arrays = vectors[own], forms[own], sentences[row : row + 1]

    def _joined(self, text: str, windows: list[tuple[int, _Window]]) -> EncodedText:
        def arrays() -> Iterator[Vectors]:
            for kind, size in enumerate((*[self._config.hidden_size] * 2, self._model.get_embedding_dimension())):
                own = [window.arrays[kind] for _, window in windows]
                yield own[0] if len(own) == 1 else np.concatenate([np.zeros((0, size), np.float32), *own])

        places = [(start + first, start + end) for start, window in windows for first, end in window.places]
        sentence_of = np.repeat(np.arange(len(windows)), [len(window.places) for _, window in windows] or 0)
        return EncodedText(text, np.array(places, np.int64).reshape(-1, 2), sentence_of, *arrays())
