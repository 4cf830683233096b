"""Finding the words of a list in a text, where an entry's * stands for any letters."""

from collections.abc import Iterable

import regex

from babelgap.findings import Span, overlap, span
from babelgap.languages import Language

_LETTER = r"[\p{L}\p{M}]"
_LONGEST_WORD = 40  # letters. It bounds what a * stands for, so that a long run of letters is searched quickly
# A run of katakana is as a rule one loan word, of which an entry is no part.
_NOT_WITHIN_KATAKANA = r"(?:(?<![\p{Katakana}ー])|(?![\p{Katakana}ー]))"
# Arabic and Hebrew write "and", prepositions and the article as part of the word.
_JOINED_WORDS = {"Arab": "[وف]?(?:[بلك]?ال|لل|[بل])?", "Hebr": "ו?(?:כש|[שהבל])?"}


class WordList:
    """A list of words and phrases in one language. Whatever overlaps one of its `exceptions` is not found."""

    def __init__(self, entries: Iterable[str], language: Language, exceptions: Iterable[str] = ()) -> None:
        self._language = language
        self._entries = _pattern(entries, language)
        self._exceptions = _pattern(exceptions, language)

    def find(self, text: str) -> list[Span]:
        """Find every entry in a text, in any letter case."""
        found = self._matches(self._entries, text)
        if not found:
            return []
        excepted = self._matches(self._exceptions, text)
        return [words for words in found if not any(overlap(words, exception) for exception in excepted)]

    def _matches(self, pattern: "regex.Pattern[str]", text: str) -> list[Span]:
        """Search a text in lower case, and without the spaces that a tokenizer puts into a script that has none."""
        places = [place for place, letter in enumerate(text) if self._language.spaced or letter != " "]
        searched = _lower("".join(text[place] for place in places))
        return [span(text, places[match.start()], places[match.end() - 1] + 1) for match in pattern.finditer(searched)]


class SeparateEntries:
    """A long list of which each entry is found by itself, also where it lies within another."""

    def __init__(self, entries: Iterable[str], language: Language) -> None:
        self._language = language
        self._longest_piece = {entry: max(regex.split(r"[*\s]", _lower(entry)), key=len) for entry in entries}
        self._lists: dict[str, WordList] = {}

    def find(self, text: str) -> list[tuple[str, Span]]:
        """Give each entry that a text has, with its place. Only an entry whose letters are in the text is tried."""
        letters = _lower(text).replace(" ", "")
        found = []
        for entry, piece in self._longest_piece.items():
            if piece not in letters:
                continue
            if entry not in self._lists:
                self._lists[entry] = WordList([entry], self._language)
            found += [(entry, words) for words in self._lists[entry].find(text)]
        return found


def entries_of(listed: str) -> list[str]:
    """Split a lexicon's line at its commas."""
    return [entry.strip() for entry in listed.split(",") if entry.strip()]


def _lower(text: str) -> str:
    """Give a text of the same length in lower case, with one kind of apostrophe. İ would become two characters."""
    return text.replace("İ", "i").replace("’", "'").lower()


def _pattern(entries: Iterable[str], language: Language) -> "regex.Pattern[str]":
    """Make one pattern of a list's entries. In a script without spaces, a * within one stands for one character."""
    lower = {_lower(entry) for entry in entries if entry.strip("* ")}
    if not language.spaced:
        lower = {entry.replace(" ", "").strip("*") for entry in lower}
    any_letters = f"{_LETTER}{{0,{_LONGEST_WORD}}}" if language.spaced else ".?"
    with_wildcards = sorted((entry for entry in lower if "*" in entry), key=lambda entry: (-len(entry), entry))
    choices = "|".join([r"\L<plain>", *(_expression(entry, any_letters) for entry in with_wildcards)])
    # An empty list would match everywhere, so it is given a word that no text has.
    plain = list(lower.difference(with_wildcards)) or ["\0"]
    if not language.spaced:
        return regex.compile(f"{_NOT_WITHIN_KATAKANA}(?:{choices}){_NOT_WITHIN_KATAKANA}", plain=plain)
    start = rf"(?<!{_LETTER})(?={_LETTER}){_JOINED_WORDS.get(language.script, '')}"
    end = rf"(?:(?<=')|(?!{_LETTER}))"  # a letter may follow an apostrophe, as in French n'est
    return regex.compile(f"{start}(?:{choices}){end}", plain=plain)


def _expression(entry: str, wildcard: str) -> str:
    parts = [regex.escape(part, literal_spaces=True).replace(" ", r"\s+") for part in entry.split("*")]
    return wildcard.join(parts)
