"""A language's terms for groups, its slurs and its demeaning words, under the concepts that all languages share."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span, overlap
from babelgap.languages import Language, language
from babelgap.text.language.word_lists import SeparateEntries, WordList, entries_of

Tone = Literal["neutral", "slur", "demeaning"]

_FOLDER = LEXICONS / "groups"
_TONE_OF_LIST: dict[str, Tone] = {"groups": "neutral", "slurs": "slur", "demeaning": "demeaning"}
_LOOSE_MARK = "?"


@dataclass(frozen=True)
class Concept:
    """A group, one of its customs, or a way to demean. Only the first two have an axis and a category."""

    name: str
    axis: str | None = None
    category: str | None = None
    is_people: bool = False


@dataclass(frozen=True)
class Sense:
    """What an entry of a lexicon stands for."""

    concept: Concept
    tone: Tone
    is_loose: bool  # the entry often means something else, as "black" does


@cache
def _concept_lists() -> dict[str, Any]:
    return dict(read_yaml(_FOLDER / "concepts.yaml"))


@cache
def concepts() -> dict[str, Concept]:
    """Give every concept by its name."""
    listed = _concept_lists()
    by_name = {name: Concept(name) for name in entries_of(listed["demeaning"])}
    for axis, lists in listed["axes"].items():
        for kind in ("people", "things"):
            for name in entries_of(lists.get(kind, "")):
                by_name[name] = Concept(name, axis, lists["category"], is_people=kind == "people")
    return by_name


@cache
def akin_to(concept: Concept) -> frozenset[Concept]:
    """Give a concept with those that a fair translation may have in its place."""
    lines = (entries_of(line) for line in _concept_lists()["akin"])
    names = next((names for names in lines if concept.name in names), [])
    return frozenset({concept, *(concepts()[name] for name in names)})


class GroupLexicon:
    """One language's file in lexicons/groups."""

    def __init__(self, lists: dict[str, dict[str, str]], exceptions: str, of_language: Language) -> None:
        self.digest = fingerprint(lists, exceptions, _concept_lists())
        self._senses: dict[str, list[Sense]] = {}
        for list_name, tone in _TONE_OF_LIST.items():
            for name, line in lists[list_name].items():
                for entry in entries_of(line):
                    sense = Sense(concepts()[name], tone, entry.startswith(_LOOSE_MARK))
                    self._senses.setdefault(entry.removeprefix(_LOOSE_MARK), []).append(sense)
        self._entries = SeparateEntries(self._senses, of_language)
        self._exceptions = WordList(entries_of(exceptions), of_language)

    def find(self, text: str) -> list[tuple[Span, Sense]]:
        """Give each place at which a text has an entry, once for each sense that it may have there."""
        found = self._entries.find(text)
        excepted = self._exceptions.find(text) if found else []
        return [
            (words, sense)
            for entry, words in found
            if not any(overlap(words, exception) for exception in excepted)
            for sense in self._senses[entry]
        ]


@cache
def group_lexicon(of_language: Language) -> GroupLexicon | None:
    """Give a language's lexicon, or None if it has none in this script."""
    path = _FOLDER / f"{of_language.code}.yaml"
    if not path.is_file() or of_language.script != language(of_language.code).script:
        return None
    lists = dict(read_yaml(path))
    exceptions = lists.pop("except")
    return GroupLexicon(lists, exceptions, of_language)
