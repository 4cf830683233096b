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
    """Text number i is `ids[starts[i]:starts[i + 1]]`."""

    ids: NDArray[np.int32]
    starts: Integers

    @classmethod
    def of(cls, texts: Sequence[Sequence[int]]) -> Self:
        starts = np.cumsum([0, *map(len, texts)])
        return cls(np.fromiter(chain.from_iterable(texts), np.int32, starts[-1]), starts)

    @classmethod
    def of_characters(cls, texts: Sequence[str]) -> Self:
        ids = np.frombuffer(bytearray("".join(texts), "utf-32-le", "surrogatepass"), np.int32)
        return cls(ids, np.cumsum([0, *map(len, texts)]))

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    def ngram_counts(self, order: int) -> Integers:
        counts: Integers = np.maximum(self.lengths[:, None] - np.arange(order), 0)
        return counts


class Vocabulary:
    """Numbers tokens as it meets them. Threads may share one."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = defaultdict(count().__next__)

    def number(self, tokens: Iterable[str]) -> list[int]:
        return list(map(self._ids.__getitem__, tokens))


class WordCache(dict[str, list[int]]):
    """For a tokenizer that never looks across a space: each distinct word is tokenized once."""

    def __init__(self, tokenize: Callable[[str], Iterable[str]]) -> None:
        self._tokenize = tokenize
        self._vocabulary = Vocabulary()

    def __missing__(self, word: str) -> list[int]:
        ids = self[word] = self._vocabulary.number(self._tokenize(word))
        return ids

    def number(self, words: Iterable[str]) -> list[int]:
        return list(chain.from_iterable(map(self.__getitem__, words)))
