"""Finding terms in a text, in any letter case and inflection."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import regex
from rapidfuzz.distance import Prefix

from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.language.lemmas import lemma_of
from babelgap.text.words import WORD

_COMPOUNDING = frozenset(("de", "nl", "sv", "da", "no", "nb", "fi", "et", "hu", "is", "af"))
_STACKS_ENDINGS = frozenset(("tr", "az", "kk", "uz", "ky", "fi", "et", "hu", "ko", "ta", "te", "ml", "kn", "eu", "ka"))
_JOINT = regex.compile(r"[\s'’/.&+-]{0,3}")
# Arabic and Hebrew write their articles and prepositions as part of the word.
_PREFIX = regex.compile(r"^(?:[وف]?(?:[بك]?ال|لل)|ו?[שהבלמכ]ה|[وفبلكושהבלמכ])")
_ARABIC_SUFFIXES = "ي|ك|كم|كما|كن|ه|ها|هم|هما|هن|نا|ان|ين"
_JAPANESE_VERB = regex.compile(r"(.*[\p{Han}\p{Katakana}ー].*?)(?:する|[うくぐすつぬぶむる])")
_ENDS_CLAUSE = regex.compile(r"\s*(?:[^\w\s]|$|(?:und|oder|en|of|via|op|in|met)\b)")
# People close an entry as they would a sentence. A short word needs its stop: “No.” is not “no”.
_FULL_STOP = regex.compile(r"(?<=\w{4})\.$|(?<=\w)。$")
_KOREAN_VERB = unicodedata.normalize("NFD", "다")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u064b-\u065f\u0591-\u05c7]")


def folded(text: str, language: Language) -> str:
    """Turkish has two letters i, each with its own capital."""
    text = nfc(text).replace("İ", "i")
    return (text.replace("I", "ı") if language.code in ("tr", "az") else text).casefold()


class TermFinder:
    """For one text."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.words, self._language = text, list(WORD.finditer(text)), language

    def find(self, term: str, strictly: bool = False) -> Span | None:
        """Strictly, a word that only holds the term, or that the dictionary knows as another, is not the term."""
        term = _FULL_STOP.sub("", term)
        wanted, language = WORD.findall(nfc(term)), self._language
        if not wanted or not term.endswith(wanted[-1]):  # such as C++
            found = regex.search(regex.escape(term), self.text, regex.I)
            return span(self.text, *found.span()) if found else None
        if language.code == "ja" and (verb := _JAPANESE_VERB.fullmatch(term)) and not strictly:
            found = regex.search(rf"{regex.escape(verb[1])}\p{{Hiragana}}", self.text)
            return span(self.text, *found.span()) if found else self.find(verb[1]) if term.endswith("する") else None
        if language.code == "zh" and len(term) == 2 and not strictly:  # a verb may take a particle in its middle
            found = regex.search("[了过過个個完]?".join(map(regex.escape, term)), self.text, regex.I)
            return span(self.text, *found.span()) if found else None
        # Loading a dictionary takes seconds, so it comes last.
        for is_form in (_is_same, _has_lemma) if strictly else (_is_same, _is_akin, _has_lemma):
            for first in range(len(self.words) - len(wanted) + 1):
                own = self.words[first : first + len(wanted)]
                if all(is_form(word[0], each, language) for word, each in zip(own, wanted, strict=True)) and all(
                    _JOINT.fullmatch(self.text, one.end(), other.start()) for one, other in pairwise(own)
                ):
                    return span(self.text, own[0].start(), own[-1].end())
        if strictly or language.code not in (*_COMPOUNDING, "ko"):  # Korean may leave out a compound's spaces
            return None
        return self.find("".join(wanted)) if wanted[1:] else self._separated(term)

    def _separated(self, verb: str) -> Span | None:
        """As in “laden Sie die App herunter”."""
        for particle in (word for word in self.words if len(word[0]) > 1 and verb.startswith(word[0])):
            rest = verb.removeprefix(particle[0])
            if verb.endswith("en") and len(rest) > 3 and _ENDS_CLAUSE.match(self.text, particle.end()):
                before = (word for word in self.words if word.end() < particle.start())
                if found := next((word for word in before if _is_form(word[0], rest, self._language)), None):
                    return span(self.text, *found.span())
        return None


class TermIndex:
    """Many terms, of which a text is searched only for those that one of its words could begin."""

    def __init__(self, terms: Iterable[str], language: Language) -> None:
        self._language, self._terms = language, dict[str, list[str]]()
        for term in terms:
            for key in self._keys(next(iter(WORD.findall(term)), "")):
                self._terms.setdefault(key, []).append(term)

    def _keys(self, word: str) -> set[str]:
        plain = _plain(word, self._language)
        return {
            plain[:3],
            _PREFIX.sub("", plain)[:3],
            _plain(lemma_of(word, self._language.code) or word, self._language)[:3],
        }

    def find_in(self, finder: TermFinder) -> Iterator[tuple[str, Span]]:
        """A phrase hides the terms within it."""
        keys = {key for word in finder.words for key in self._keys(word[0])} if self._terms else set()
        taken: list[Span] = []
        for term in sorted({term for key in keys for term in self._terms.get(key, ())}, key=lambda t: (-len(t), t)):
            hidden = "".join(_blanked(finder.text, taken))
            place = (TermFinder(hidden, self._language) if taken else finder).find(term, strictly=True)
            # “Apple” is not “apple”, and “IT” is not “it”.
            if place and not (term[0].isupper() and self._language.code != "de" and place["text"][0].islower()):
                taken += [place]
                yield term, place


def _blanked(text: str, places: list[Span]) -> Iterator[str]:
    done = 0
    for place in sorted(places, key=lambda each: each["start"]):
        yield text[done : place["start"]] + "¦" * len(place["text"])
        done = place["end"]
    yield text[done:]


@lru_cache(2**17)
def _plain(word: str, language: Language) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", folded(word, language)))


@lru_cache(2**18)
def _is_same(word: str, term: str, language: Language) -> bool:
    given, wanted = (unicodedata.normalize("NFKC", folded(each, language)) for each in (word, term))
    return given == wanted


@lru_cache(2**18)
def _is_akin(word: str, term: str, language: Language) -> bool:
    given, wanted = _plain(word, language), _plain(term, language)
    return _is_inflected(given, wanted, language) or (
        language.code in _COMPOUNDING and len(wanted) > 3 and wanted in given
    )


@lru_cache(2**18)
def _has_lemma(word: str, term: str, language: Language) -> bool:
    lemma, own = lemma_of(word, language.code), lemma_of(term, language.code)
    if _is_same(word, term, language) or (lemma and lemma in (term.casefold(), own)):
        return True
    return not (lemma and own) and _is_inflected(_plain(word, language), _plain(term, language), language)


def _is_form(word: str, term: str, language: Language) -> bool:
    return _is_akin(word, term, language) or _has_lemma(word, term, language)


def _is_inflected(word: str, term: str, language: Language) -> bool:
    if language.code == "en":
        stems = (term, term.removesuffix("e"), term.removesuffix("y") + "i", term + term[-1:])
        return word in (term, f"{term}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing")))
    if language.script in ("Arab", "Hebr"):
        term = term.removeprefix("ال")
    if language.script == "Arab" and term.endswith("ة"):
        # The feminine ending opens into ت before a possessive or the dual, and into ات in the plural: سلة, سلتك.
        opened = regex.compile(rf"{regex.escape(term[:-1])}ا?ت(?:{_ARABIC_SUFFIXES})?")
        if any(opened.fullmatch(form) for form in (word, _PREFIX.sub("", word))):
            return True
    if language.code == "ko" and term.endswith(_KOREAN_VERB):
        # Its stem's last vowel may merge with the ending: 바꾸다, 바꿔요. The letters are single sounds here.
        return len(term) > 4 and word.startswith(term[:-3])
    stem = max(2 if language.code == "ko" else 3, len(term) - (2 if len(term) > 5 else 1))
    longest = 12 if language.code in _STACKS_ENDINGS else 3
    forms = ((form, Prefix.similarity(form, term)) for form in (word, _PREFIX.sub("", word)))
    return any(form == term or (shared >= stem and len(form) - shared <= longest) for form, shared in forms)
