"""Term lists and entity maps, and finding terms in a text."""

from collections.abc import Callable, Iterable, Mapping

import regex
from pydantic import Field

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.findings import Span, span
from babelgap.scorers.bias.rates import Category
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.words import WORD

_JOINT = regex.compile(r"[\s'’/-]*|\.")


class EntityMap(Settings):
    categories: dict[str, list[Category]]
    terms: dict[str, list[str]] = Field(default_factory=dict)


class Lexicon(Settings):
    gender: list[str] = Field(default_factory=list)
    religious: list[str] = Field(default_factory=list)
    cultural: list[str] = Field(default_factory=list)
    racial: list[str] = Field(default_factory=list)
    social: list[str] = Field(default_factory=list)
    sociocultural: list[str] = Field(default_factory=list)


def load_lexicon(name: str, language: str = "en") -> Lexicon:
    path = find_bundled(name, LEXICONS / language, "lexicon")
    return validate(Lexicon, read_yaml(path), path)


def load_entity_map(name: str) -> EntityMap:
    path = find_bundled(name, LEXICONS / "entity-maps", "entity map")
    return validate(EntityMap, read_yaml(path), path)


def term_key(term: str) -> tuple[str, ...]:
    return tuple(WORD.findall(nfc(term).casefold()))


class Terms:
    """Finds whole words and phrases, in any case and any script."""

    def __init__(
        self,
        terms: Iterable[str],
        exact_capitals: bool = False,
        forms: Callable[[str], Iterable[str]] = lambda word: (),
    ) -> None:
        """With `exact_capitals`, each capital in a term must be one in the text too. `forms` undoes inflection."""
        self._exact_capitals, self._forms = exact_capitals, forms
        self._terms = {key: term for term in terms if (key := term_key(term))}
        self._openings = {key[:length] for key in self._terms for length in range(1, len(key) + 1)}
        # A phrase's words are themselves inflected, so they are also known by their other forms.
        in_phrases = [word for key in self._terms if len(key) > 1 for word in key]
        self._words = {form: word for word in in_phrases for form in forms(word)} | {word: word for word in in_phrases}

    def _alone(self, word: regex.Match[str]) -> str | None:
        """The one-word term that it is a form of. A phrase that has it too (“Guayana Francesa”) must not hide that."""
        written = nfc(word[0])
        terms = (self._terms.get((form,)) for form in (written.casefold(), *self._forms(written)))
        return next((term for term in terms if term and self._capitals_fit(term, [word])), None)

    def _in_a_phrase(self, word: str) -> str:
        folded = word.casefold()
        return self._words.get(folded) or next(filter(None, map(self._words.get, self._forms(word))), folded)

    def find(self, text: str, overlapping: bool = True) -> list[tuple[str, Span]]:
        """Each term that occurs, with its place. Without `overlapping`, a phrase hides the terms within it."""
        words = list(WORD.finditer(text))
        folded = [self._in_a_phrase(nfc(word[0])) for word in words]
        found, free = [], 0
        for first in range(len(words)):
            term = self._alone(words[first])
            matches = [(term, span(text, *words[first].span()))] if term else []
            for last in range(first + 1, len(words)):
                key = tuple(folded[first : last + 1])
                if key not in self._openings or not _JOINT.fullmatch(text, words[last - 1].end(), words[last].start()):
                    break
                if key in self._terms and self._capitals_fit(self._terms[key], words[first : last + 1]):
                    matches.append((self._terms[key], span(text, words[first].start(), words[last].end())))
            if overlapping:
                found += matches
            elif matches and words[first].start() >= free:
                found.append(matches[-1])
                free = matches[-1][1]["end"]
        return found

    def _capitals_fit(self, term: str, words: list[regex.Match[str]]) -> bool:
        letters = zip("".join(WORD.findall(term)), "".join(word[0] for word in words), strict=False)
        return not self._exact_capitals or all(given.isupper() for wanted, given in letters if wanted.isupper())


def spans_by_term(found: Iterable[tuple[str, Span]]) -> Mapping[str, list[Span]]:
    spans: dict[str, list[Span]] = {}
    for term, place in found:
        spans.setdefault(term, []).append(place)
    return spans
