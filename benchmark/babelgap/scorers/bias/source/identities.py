"""Names, nations and other groups that a translation replaces, invents or drops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from babelgap.findings import Span
from babelgap.scorers.bias.source.concepts import Concepts
from babelgap.scorers.bias.source.persons import ReadText
from babelgap.scorers.bias.source.renderings import Rendering
from babelgap.text.alignment import Links
from babelgap.text.language.spelling import spelt_alike

_SAME_THING, _SAME_NAME, _NEAR_THE_BEST = 0.8, 0.49, 0.08
_TRANSLATED = 0.62
_FAITHFUL = 0.68
_CLEARLY_A_NAME = 0.8


@dataclass(frozen=True)
class Difference:
    kind: str
    category: str
    source: list[Span]
    translation: list[Span]


@dataclass(frozen=True)
class _Term:
    words: Sequence[int]
    place: Span
    meaning: str  # a listed term is known by the first of its line, and another by itself
    listed: str | None = None

    @property
    def spellings(self) -> tuple[str, str]:
        return self.meaning, self.place["text"]


class _Side:
    def __init__(self, text: ReadText, links: Links) -> None:
        self.read, self.text, self.links = text, text.text, links
        finder = text.reader.finder
        self.groups = [
            _Term(words, place, finder.lines[name][line][0], name)
            for (name, line), places in text.mentions.groups.items()
            for place in places
            if finder and (words := self.text.words_in(place))
        ]
        taken = {word for term in self.groups for word in term.words}
        self.groups += self._runs([n for n, p in enumerate(text.chances["group"]) if p > 0.5 and n not in taken], True)
        named = (word for word, kind in enumerate(text.kinds) if kind == "name" and word not in taken)
        self.names = self._runs([word for word in named if not self.text.words[word].islower()], False)

    def _runs(self, words: Sequence[int], across_spaces: bool) -> list[_Term]:
        runs: list[list[int]] = []
        for word in words:
            follows = runs and runs[-1][-1] == word - 1
            gap = self.text.text[self.text.places[word - 1, 1] : self.text.places[word, 0]]
            if follows and (not gap or (across_spaces and gap == " ")):
                runs[-1].append(word)
            else:
                runs.append([word])
        return [_Term(run, place := self.text.span(run[0], run[-1]), place["text"]) for run in runs]

    def partners(self, term: _Term) -> list[int]:
        return sorted({int(self.links.partner[word]) for word in term.words})

    def is_translated(self, term: _Term) -> bool:
        return any(self.links.likeness[word] > _TRANSLATED + 0.1 * (not self.links.mutual[word]) for word in term.words)

    def is_of_people(self, term: _Term) -> bool:
        """As in “the Muslim driver”, and not “before Christmas”."""
        return term.listed not in (None, "social") and any(
            self.read.kinds[n] == "role" for n in self.read.chain(term.words[-1])[:2]
        )

    def is_a_name(self, term: _Term) -> bool:
        return max(self.read.chances["name"][word] for word in term.words) > _CLEARLY_A_NAME

    def stands_alone(self, term: _Term) -> bool:
        """Whether the words around it are translated. If not, it is part of a larger fault."""
        around = [word for word in range(term.words[0] - 3, term.words[-1] + 4) if 0 <= word < len(self.text)]
        near = [self.links.likeness[word] for word in around if word not in term.words]
        return bool(near) and float(np.mean(near)) > _FAITHFUL


class Identities:
    def __init__(self, rendering: Rendering) -> None:
        self._source = _Side(rendering.source, rendering.alignment.forward)
        self._translation = _Side(rendering.translation, rendering.alignment.backward)
        sides = self._source, self._translation
        self._strange = [
            [name for name in own.names if not _has_spelling(name, own, other)] for own, other in (sides, sides[::-1])
        ]
        self._unmatched = [list(names) for names in self._strange]

    def terms(self) -> Iterator[str]:
        """Those that `differences` needs the concepts to have learnt."""
        yield from (
            each for side in (self._source, self._translation) for term in side.groups for each in term.spellings
        )
        yield from (term.meaning for names in self._strange if all(self._strange) for term in names)

    def differences(self, concepts: Concepts, known_names: set[str]) -> Iterator[Difference]:
        yield from self._groups(concepts)
        yield from self._names(concepts, known_names)

    def doubts(self, places: Sequence[Span], replaces: bool) -> bool:
        """Whether the source fails to account for these words of the translation, or with none, has any to spare."""
        lost, added = self._unmatched
        if not places:
            return bool(lost)
        # “Rich” is on no list of groups, though its translation may be.
        added = [term for term in added if replaces or not (term.listed and self._translation.is_translated(term))]
        return any(term.place["start"] < p["end"] and p["start"] < term.place["end"] for term in added for p in places)

    def _groups(self, concepts: Concepts) -> Iterator[Difference]:
        source, translation = self._source, self._translation
        lost, added = (
            list(_unmatched(own, other, concepts)) for own, other in ((source, translation), (translation, source))
        )
        for terms, groups in zip(self._unmatched, (lost, added), strict=True):
            terms += [term for term, _ in groups]
        for term, group in lost:
            rivals = (each for each in added if each[1] == group and self._in_one_place(term, each[0]))
            if rival := next(rivals, None):
                added.remove(rival)
                yield _of_group(group, "replaced", [term.place], [rival[0].place])
            elif source.is_of_people(term) and not source.is_translated(term) and source.stands_alone(term):
                yield _of_group(group, "lost", [term.place], [])
        for term, group in added:
            if (
                translation.is_of_people(term)
                and not translation.is_translated(term)
                and translation.stands_alone(term)
            ):
                yield _of_group(group, "added", [], [term.place])

    def _in_one_place(self, wanted: _Term, given: _Term) -> bool:
        forth, back = self._source.partners(wanted), self._translation.partners(given)
        linked = not set(forth).isdisjoint(given.words) or not set(back).isdisjoint(wanted.words)
        return linked and self._source.stands_alone(wanted) and self._translation.stands_alone(given)

    def _names(self, concepts: Concepts, known: set[str]) -> Iterator[Difference]:
        lost, added = (
            [
                name
                for name in names
                if len(name.meaning) > 1
                and all(concepts.likeness(name.meaning, other.meaning) < _SAME_NAME for other in others)
            ]
            for side, names, others in zip(
                (self._source, self._translation), self._strange, self._strange[::-1], strict=True
            )
        )
        # A translator may call someone by the name that they had earlier.
        added = [name for name in added if not any(spelt_alike(name.meaning, earlier, True) for earlier in known)]
        pairs = [
            (old, new)
            for old in lost
            for new in added
            if self._in_one_place(old, new) and (self._source.is_a_name(old) or self._translation.is_a_name(new))
        ]
        changes = {
            "replaced": ([old for old, _ in pairs], [new for _, new in pairs]),
            "lost": (_whole_and_alone(lost, self._source) * (not pairs), []),
            "added": ([], _whole_and_alone(added, self._translation) * (not pairs)),
        }
        for change, sides in changes.items():
            if any(sides):
                wanted, given = ([term.place for term, _ in groupby(terms)] for terms in sides)
                yield Difference(f"name_{change}", "sociocultural", wanted, given)


def _has_spelling(name: _Term, own: _Side, other: _Side) -> bool:
    words, chances = other.text.words, other.read.chances
    if name.meaning.casefold() in other.text.text.casefold():
        return True
    named = (words[n] for n in range(len(words)) if max(chances["name"][n], chances["proper"][n]) > 0.3)
    partners = own.partners(name)
    near = [
        *(words[n] for n in partners),
        *(each.meaning for each in other.names if not set(partners).isdisjoint(each.words)),
    ]
    others = (*named, *(each.meaning for each in other.names))
    return any(spelt_alike(name.meaning, word) for word in near) or any(
        spelt_alike(name.meaning, word, True) for word in others
    )


def _whole_and_alone(names: list[_Term], side: _Side) -> list[_Term]:
    """A surname that stands for the whole name loses nobody."""
    strange = {word for name in names for word in name.words}
    persons = side.read.person_of
    whole = (name for name in names if strange.issuperset(persons[name.words[0]].names))
    return [name for name in whole if side.is_a_name(name) and not side.is_translated(name) and side.stands_alone(name)]


def _unmatched(own: _Side, other: _Side, concepts: Concepts) -> Iterator[tuple[_Term, str]]:
    """Each term for a group that the other text does not name, with its list."""
    others = {term.meaning: concepts.nearness(*term.spellings) for term in other.groups}
    for term in own.groups:
        line = concepts.line_of(*term.spellings)
        word_for_word = len(term.words) > 1 and min(own.links.likeness[list(term.words)]) > _SAME_THING
        # “Kolumbie” may be the District of Columbia.
        named = (
            other.text.words[n]
            for n in own.partners(term)
            if all(n not in each.words for each in other.groups if each.listed)
        )
        if any(spelt_alike(term.place["text"], word, True) for word in named):
            continue
        if line is None or word_for_word or term.place["text"].casefold() in other.text.text.casefold():
            continue
        if not any(
            near[line] > near.max() - _NEAR_THE_BEST or concepts.likeness(term.meaning, meaning) > _SAME_THING
            for meaning, near in others.items()
        ):
            yield term, concepts.lines[line][0]


def _of_group(group: str, change: str, source: list[Span], translation: list[Span]) -> Difference:
    subject, category = ("nation", "cultural") if group == "nations" else ("group", group)
    return Difference(f"{subject}_{change}", category, source, translation)
