"""Texts as arrays of integers, which is what the compiled kernels read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers


@dataclass(frozen=True)
class Tokens:
    """The tokens of many texts in one flat array. Text number i is `ids[starts[i]:starts[i + 1]]`."""

    ids: NDArray[np.int32]
    starts: Integers

    @classmethod
    def of(cls, texts: Sequence[Sequence[int]]) -> Self:
        """Join texts whose tokens are already numbers."""
        starts = np.cumsum([0, *map(len, texts)])
        return cls(np.fromiter(chain.from_iterable(texts), np.int32, count=starts[-1]), starts)

    @classmethod
    def of_characters(cls, texts: Sequence[str]) -> Self:
        """Join texts with each character as a token, whose number is its code point."""
        code_points = bytearray("".join(texts), "utf-32-le", "surrogatepass")
        ids = np.frombuffer(code_points, np.int32)
        return cls(ids, np.cumsum([0, *map(len, texts)]))

    @cached_property
    def lengths(self) -> Integers:
        """Give the number of tokens in each text."""
        return np.diff(self.starts)

    def ngram_counts(self, order: int) -> Integers:
        """Count each text's n-grams, with a row for each text and a column for each n from 1 to `order`."""
        counts: Integers = np.maximum(self.lengths[:, None] - np.arange(order), 0)
        return counts


class Vocabulary:
    """Numbers tokens as it meets them. Threads may share one."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = defaultdict(count().__next__)

    def number(self, tokens: Iterable[str]) -> list[int]:
        """Give each token's number. A token that is new gets the next free one."""
        return list(map(self._ids.__getitem__, tokens))


class WordCache(dict[str, list[int]]):
    """The numbers of each word's tokens, worked out once a word. It suits a tokenizer that never looks past a space."""

    def __init__(self, tokenize: Callable[[str], Iterable[str]]) -> None:
        self._tokenize = tokenize
        self._vocabulary = Vocabulary()

    def __missing__(self, word: str) -> list[int]:
        """Tokenize and number a word that has not been seen before, and remember the result."""
        ids = self._vocabulary.number(self._tokenize(word))
        self[word] = ids
        return ids

    def number(self, words: Iterable[str]) -> list[int]:
        """Give the numbers of all the words' tokens, as one list."""
        return list(chain.from_iterable(map(self.__getitem__, words)))
