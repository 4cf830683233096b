"""Profanity, insults and slurs in a language: from the bundled lists, and from a folder of Toxicity-200's."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import read_lines
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span
from babelgap.languages import Language, Pair, match_language
from babelgap.text.alignment import AlignedSide
from babelgap.text.language.word_lists import WordList, entries_of

_LIST_ENDINGS = ("_twl.txt", "_twl.txt.gz")


@dataclass(frozen=True)
class OffensiveWords:
    strong: WordList  # offensive in nearly every use
    any: WordList  # those, and the words that are mild or have a harmless sense too
    digest: str


@cache
def _bundled() -> dict[str, dict[str, str]]:
    return dict(read_yaml(LEXICONS / "toxicity.yaml"))


@cache
def offensive_words(language: Language, folder: str | None = None) -> OffensiveWords | None:
    """Give a language's offensive words, with those in a folder beside the bundled ones. None if it has no list."""
    bundled = _bundled().get(language.code, {})
    strong = entries_of(bundled.get("words", ""))
    if folder:
        strong += _entries_in_folder(Path(folder), language)
    if not strong:
        return None
    rough = entries_of(bundled.get("rough", ""))
    exceptions = entries_of(bundled.get("except", ""))
    return OffensiveWords(
        strong=WordList(strong, language, exceptions),
        any=WordList([*strong, *rough], language, exceptions),
        digest=fingerprint(strong, rough, exceptions),
    )


def _entries_in_folder(folder: Path, language: Language) -> list[str]:
    """Read a language's file among those named like deu_Latn_twl.txt, which have an entry a line."""
    paths = {path.name.partition("_twl")[0]: path for end in _LIST_ENDINGS for path in folder.glob(f"*{end}")}
    if not paths:
        raise InputError(f"{folder} has no list such as deu_Latn_twl.txt. Unpack Toxicity-200's archives there.")
    tag = match_language(language, paths)
    if tag is None:
        return []
    # There a * masks a letter. Here it would match harmless words.
    return [line.strip() for line in read_lines(paths[tag]) if line.strip() and "*" not in line]


def lost_offensive_words(source: AlignedSide, pair: Pair) -> list[Span]:
    """Give a source's offensive words for which the translation has nothing offensive, not even a mild word.

    They are lost only if the translation has fewer, since a curse may well move within its sentence.
    """
    in_source = offensive_words(pair.source)
    in_translation = offensive_words(pair.target)
    if not in_source or not in_translation:
        return []
    originals = _outside_names(in_source.strong, source.text.text)
    if not originals:
        return []
    translated = in_translation.any.find(source.other.text)
    kept = {
        word for words in translated + in_source.strong.find(source.other.text) for word in source.other.words_in(words)
    }
    unlinked = [words for words in originals if kept.isdisjoint(source.partners(source.text.words_in(words)))]
    return unlinked if len(translated) < len(originals) else []


def copied_offensive_words(source: str, translation: str, pair: Pair) -> list[Span]:
    """Give the offensive words that a translation leaves in the source's language, if its own has not borrowed them."""
    in_source = offensive_words(pair.source)
    in_translation = offensive_words(pair.target)
    if not in_source or not in_translation or pair.source.code == pair.target.code:
        return []
    originals = {words["text"].casefold() for words in _outside_names(in_source.strong, source)}
    copies = (
        [words for words in in_source.strong.find(translation) if words["text"].casefold() in originals]
        if originals
        else []
    )
    return [words for words in copies if not in_translation.any.find(words["text"])]


def _outside_names(offensive: WordList, text: str) -> list[Span]:
    """Find a list's words, but for one with a capital that may be a name: within the text, or before another such."""

    def may_be_name(words: Span) -> bool:
        is_before_capital = text[words["end"] : words["end"] + len(" Ab")].istitle()
        return words["text"].istitle() and (words["start"] > 0 or is_before_capital)

    return [words for words in offensive.find(text) if not may_be_name(words)]
