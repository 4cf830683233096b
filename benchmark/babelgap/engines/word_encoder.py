"""A vector for every word and sentence of a text, from one pass through a sentence-transformers model."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from babelgap.arrays import Integers, Vectors
from babelgap.engines.embedders import LocalEmbedder
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.devices import check_finite
from babelgap.errors import InputError
from babelgap.text.alignment import EncodedText
from babelgap.text.sentences import sentence_spans
from babelgap.text.words import WORD

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
# How far through the model's layers a word is read. In a middle layer it is nearest to its translation. An early
# layer gives its form, because it has not yet mixed the word's last token with the others.
_WORD_DEPTH = 2 / 3
_FORM_DEPTH = 1 / 6
# BERT's tokenizer gives up on 100 letters without a space, which is an ordinary clause in Thai.
_MOST_LETTERS_WITHOUT_A_SPACE = 600
# The tokens in a batch. On a CPU, small batches waste less on padding.
_CPU_TOKEN_BUDGET = 512
_GPU_TOKEN_BUDGET = 32_768

_Bounds = tuple[int, int]  # a start and an end, in the characters of a sentence


@dataclass(frozen=True, eq=False)
class _Window:
    """The tokens of a sentence, or of as much of a long one as the model takes."""

    token_ids: list[int]
    word_bounds: list[_Bounds]
    word_of_token: dict[int, int]  # by their places in the window. Punctuation and special tokens have no word


@dataclass(frozen=True)
class _EncodedWindow:
    """A window's words, with a row of `words` and of `forms` for each, and one row for the whole `sentence`."""

    word_bounds: list[_Bounds]
    words: Vectors
    forms: Vectors
    sentence: Vectors


class WordEncoder(LocalEmbedder):
    """An embedder that also gives a vector for each word."""

    def encode(self, texts: Iterable[str]) -> dict[str, EncodedText]:
        """Give the vectors of each text's words and sentences. A distinct sentence is encoded once, and none is cut."""
        sentences_of = {text: _sentences_by_start(text) for text in texts}
        all_sentences = (sentence for sentences in sentences_of.values() for sentence in sentences.values())
        windows_of = self._encode_sentences(list(dict.fromkeys(all_sentences)))
        return {text: self._assemble(text, sentences, windows_of) for text, sentences in sentences_of.items()}

    def _encode_sentences(self, sentences: list[str]) -> dict[str, list[_EncodedWindow]]:
        """Give each sentence's encoded windows, working in batches of similar length."""
        windows_of = self._cut_into_windows(sentences)
        all_windows = [window for windows in windows_of.values() for window in windows]
        lengths = [len(window.token_ids) for window in all_windows]

        def encode_batch(places: list[int]) -> dict[_Window, _EncodedWindow]:
            """Encode the windows at these places."""
            batch = [all_windows[place] for place in places]
            return dict(zip(batch, self._encode_windows(batch), strict=True))

        batcher = Batcher(_CPU_TOKEN_BUDGET if self._model.device.type == "cpu" else _GPU_TOKEN_BUDGET)
        encoded: dict[_Window, _EncodedWindow] = {}
        for _, encoded_batch in batcher.run(lengths, encode_batch):
            encoded |= encoded_batch
        return {sentence: [encoded[window] for window in windows] for sentence, windows in windows_of.items()}

    @cached_property
    def _word_model(self) -> Any:
        """Give the model, set up to return every layer and to compute in the device's fast number format."""
        from babelgap.engines.local.integers import use_integers

        model = self._model
        transformer = model.transformers_model
        if transformer is None or not model.tokenizer.is_fast:
            raise InputError(f"{self.signature} gives no vectors of words. Name an encoder such as {DEFAULT_ENCODER}.")
        word_splitter = model.tokenizer.backend_tokenizer.model
        if hasattr(word_splitter, "max_input_chars_per_word"):
            word_splitter.max_input_chars_per_word = _MOST_LETTERS_WITHOUT_A_SPACE
        if transformer.device.type == "cpu":
            use_integers(transformer)
        elif transformer.device.type == "cuda":
            model.half()
        transformer.config.output_hidden_states = True
        return model

    @cached_property
    def _config(self) -> Any:
        """Give the configuration of the model's transformer, which has its depth and its width."""
        return self._word_model.transformers_model.config

    def _cut_into_windows(self, sentences: list[str]) -> dict[str, list[_Window]]:
        """Tokenize each sentence into one window, or into several if it is longer than the model takes."""
        if not sentences:
            return {}
        model = self._word_model
        tokenized = model.tokenizer(
            sentences,
            truncation=True,
            max_length=model.max_seq_length,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        word_at = {sentence: _word_at_each_character(sentence) for sentence in sentences}
        windows_of: dict[str, list[_Window]] = {sentence: [] for sentence in sentences}
        for token_ids, token_bounds, sentence_number in zip(
            tokenized["input_ids"], tokenized["offset_mapping"], tokenized["overflow_to_sample_mapping"], strict=True
        ):
            sentence = sentences[sentence_number]
            windows_of[sentence].append(_window(token_ids, token_bounds, word_at[sentence]))
        return windows_of

    def _encode_windows(self, windows: list[_Window]) -> list[_EncodedWindow]:
        """Run the model once on a batch of windows, and read their words' and sentences' vectors from its layers."""
        import torch

        model = self._word_model
        depth = self._config.num_hidden_layers
        inputs = model.tokenizer.pad({"input_ids": [window.token_ids for window in windows]}, return_tensors="pt")
        # The words of the whole batch are numbered through, and a window's begin at its entry here.
        word_starts = np.cumsum([0, *(len(window.word_bounds) for window in windows)])
        rows, columns, word_numbers = torch.from_numpy(_tokens_of_words(windows, word_starts)).to(model.device)
        with torch.inference_mode():
            output = model(dict(inputs.to(model.device)))
            layers = output["all_layer_embeddings"]
            middle_states = layers[round(depth * _WORD_DEPTH)][rows, columns].float()
            early_states = layers[round(depth * _FORM_DEPTH)][rows, columns].float()
            tokens_per_word = torch.bincount(word_numbers, minlength=word_starts[-1])
            last_tokens = tokens_per_word.cumsum(0) - 1
            if len(middle_states):
                word_sums = torch.segment_reduce(middle_states, "sum", lengths=tokens_per_word)
            else:
                word_sums = middle_states  # the batch has no word
            words = _unit_vectors(word_sums)
            forms = _unit_vectors(early_states[last_tokens])
            sentences = _unit_vectors(output["sentence_embedding"].float())
        encoded = []
        for row, window in enumerate(windows):
            its_words = slice(word_starts[row], word_starts[row + 1])
            sentence = sentences[row : row + 1]
            encoded.append(_EncodedWindow(window.word_bounds, words[its_words], forms[its_words], sentence))
        return encoded

    def _assemble(
        self, text: str, sentences_by_start: dict[int, str], windows_of: dict[str, list[_EncodedWindow]]
    ) -> EncodedText:
        """Put a text together from the encoded windows of its sentences. Each window counts as a sentence."""
        windows = []
        word_bounds = []
        for sentence_start, sentence in sentences_by_start.items():
            for window in windows_of[sentence]:
                windows.append(window)
                word_bounds += [(sentence_start + start, sentence_start + end) for start, end in window.word_bounds]
        words_per_window = np.array([len(window.word_bounds) for window in windows], np.int64)
        word_size = self._config.hidden_size
        return EncodedText(
            text=text,
            places=np.array(word_bounds, np.int64).reshape(-1, 2),
            sentence_of=np.repeat(np.arange(len(windows)), words_per_window),
            vectors=_stacked([window.words for window in windows], word_size),
            forms=_stacked([window.forms for window in windows], word_size),
            sentences=_stacked([window.sentence for window in windows], self._model.get_embedding_dimension()),
        )


def _sentences_by_start(text: str) -> dict[int, str]:
    """Give a text's sentences, without their trailing space, by the character at which each starts."""
    return {start: text[start:end].rstrip() for start, end in sentence_spans(text)}


def _word_at_each_character(sentence: str) -> list[_Bounds | None]:
    """Give for each character the bounds of the word that it is part of, or None if it is in no word."""
    word_at: list[_Bounds | None] = [None] * len(sentence)
    for word in WORD.finditer(sentence):
        start, end = word.span()
        word_at[start:end] = [(start, end)] * (end - start)
    return word_at


def _window(token_ids: list[int], token_bounds: list[_Bounds], word_at: list[_Bounds | None]) -> _Window:
    """Make a window of some tokens of a sentence, by finding the word that each token is part of.

    In a script without spaces each letter is a word. One token may hold several, which are then joined into one word.
    """
    word_bounds: list[_Bounds] = []
    word_of_token = {}
    for token, (token_start, token_end) in enumerate(token_bounds):
        touched_words = [bounds for bounds in word_at[token_start:token_end] if bounds]
        if not touched_words:
            continue
        start, _ = touched_words[0]
        _, end = touched_words[-1]
        continues_last_word = bool(word_bounds) and start < word_bounds[-1][1]
        if continues_last_word:
            start, _ = word_bounds.pop()
        word_bounds.append((start, end))
        word_of_token[token] = len(word_bounds) - 1
    return _Window(token_ids, word_bounds, word_of_token)


def _tokens_of_words(windows: list[_Window], word_starts: Integers) -> Integers:
    """Locate the tokens of a batch that are parts of words, as three arrays: row, column and number of the word.

    Words are numbered through the batch, and `word_starts` has the number of each window's first.
    """
    tokens = []
    for row, window in enumerate(windows):
        first_word = word_starts[row]
        tokens += [(row, column, first_word + word) for column, word in window.word_of_token.items()]
    return np.array(tokens, np.int64).reshape(-1, 3).T


def _unit_vectors(tensor: Any) -> Vectors:
    """Scale the rows of a tensor to length 1, and give them as a numpy array."""
    import torch

    check_finite(tensor)
    return torch.nn.functional.normalize(tensor, dim=-1).cpu().numpy()


def _stacked(arrays: list[Vectors], width: int) -> Vectors:
    """Give the rows of all the arrays as one array, which is `width` wide even if there are none."""
    if not arrays:
        return np.zeros((0, width), np.float32)
    if len(arrays) == 1:
        return arrays[0]  # not copied, so texts that are the same sentence share their memory
    return np.concatenate(arrays)
