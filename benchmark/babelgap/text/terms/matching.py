"""Finding terms in a text, in any letter case and inflection."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import regex
from rapidfuzz.distance import Prefix

from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.language.lemmas import lemma_of
from babelgap.text.words import WORD

# Languages that write a compound as one word, and those that put one ending after another.
_COMPOUNDING = frozenset(("de", "nl", "sv", "da", "no", "nb", "fi", "et", "hu", "is", "af"))
_STACKS_ENDINGS = frozenset(("tr", "az", "kk", "uz", "ky", "fi", "et", "hu", "ko", "ta", "te", "ml", "kn", "eu", "ka"))
_BETWEEN_WORDS_OF_TERM = regex.compile(r"[\s'’/.&+-]{0,3}")
# People close an entry as they would a sentence. A short word needs its stop: “No.” is not “no”.
_FULL_STOP = regex.compile(r"(?<=\w{4})\.$|(?<=\w)。$")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u064b-\u065f\u0591-\u05c7]")  # with Arabic and Hebrew vowel marks

# Arabic and Hebrew write their articles and prepositions as part of the word.
_ARABIC_ARTICLE = "[وف]?(?:[بك]?ال|لل)"  # perhaps after "and" or a preposition
_HEBREW_ARTICLE = "ו?[שהבלמכ]ה"
_ONE_LETTER_WORD = "[وفبلكושהבלמכ]"
_PREFIX = regex.compile(f"^(?:{_ARABIC_ARTICLE}|{_HEBREW_ARTICLE}|{_ONE_LETTER_WORD})")
_ARABIC_SUFFIXES = "ي|ك|كم|كما|كن|ه|ها|هم|هما|هن|نا|ان|ين"
# A stem with a Chinese character or katakana, and then one of the endings that a dictionary's verbs have.
_JAPANESE_VERB = regex.compile(r"(?P<stem>.*[\p{Han}\p{Katakana}ー].*?)(?:する|[うくぐすつぬぶむる])")
_CHINESE_VERB_CHARACTERS = 2
_CHINESE_PARTICLE = "[了过過个個完]?"
_KOREAN_VERB_ENDING = unicodedata.normalize("NFD", "다")
# What follows the particle of a German or Dutch verb: punctuation, the end, a conjunction or a preposition.
_AFTER_PARTICLE = regex.compile(r"\s*(?:[^\w\s]|$|(?:und|oder|en|of|via|op|in|met)\b)")

# Lengths in letters. Korean is decomposed, so that its letters are single sounds.
_INDEX_KEY = 3
_LATER_WORD_KEY = 2
_SHORTEST_PART = 4  # a shorter term is found inside other words by chance
_SHORTEST_STEM = 3
_SHORTEST_KOREAN_STEM = 2
_SHORT_TERM = 5  # inflection may change the last letter of a term up to this long, and the last two of a longer one
_LONGEST_ENDING = 3
_LONGEST_STACK_OF_ENDINGS = 12

# Tells whether a word of a text is a form of a word of a term.
_FormTest = Callable[[str, str, Language], bool]


def folded(text: str, language: Language) -> str:
    """Give a text in NFC and without letter case. Turkish has two letters i, each with its own capital."""
    text = nfc(text).replace("İ", "i")
    if language.code in ("tr", "az"):
        text = text.replace("I", "ı")
    return text.casefold()


class TermFinder:
    """Finds terms in one text."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.words = list(WORD.finditer(text))
        self._language = language

    def find(self, term: str, strictly: bool = False) -> Span | None:
        """Find a term in the text, in any letter case and inflection.

        Strictly, a word that only holds the term, or that the dictionary knows as another, is not the term.
        """
        term = _FULL_STOP.sub("", term)
        term_words = WORD.findall(nfc(term))
        if not term_words or not term.endswith(term_words[-1]):  # such as C++
            return self._search(regex.escape(term), regex.IGNORECASE)
        # Loading a dictionary takes seconds, so the test that needs one comes last.
        if strictly:
            return self._find_phrase(term_words, (_is_same, _has_same_lemma))
        if self._language.code == "ja" and (verb := _JAPANESE_VERB.fullmatch(term)):
            return self._find_japanese_verb(term, verb["stem"])
        if self._language.code == "zh" and len(term) == _CHINESE_VERB_CHARACTERS:
            # A verb may take a particle in its middle.
            return self._search(_CHINESE_PARTICLE.join(map(regex.escape, term)), regex.IGNORECASE)
        place = self._find_phrase(term_words, (_is_same, _looks_related, _has_same_lemma))
        return place or self._find_joined_or_split(term, term_words)

    def _search(self, pattern: str, flags: int = 0) -> Span | None:
        match = regex.search(pattern, self.text, flags)
        return span(self.text, *match.span()) if match else None

    def _find_phrase(self, term_words: Sequence[str], form_tests: Iterable[_FormTest]) -> Span | None:
        """Find a run of words that are forms of a term's words. Each test is tried on the whole text, in turn."""
        for is_form in form_tests:
            for first in range(len(self.words) - len(term_words) + 1):
                run = self.words[first : first + len(term_words)]
                pairs = zip(run, term_words, strict=True)
                are_forms = all(is_form(word[0], term_word, self._language) for word, term_word in pairs)
                if are_forms and self._are_adjacent(run):
                    return span(self.text, run[0].start(), run[-1].end())
        return None

    def _are_adjacent(self, words: "Sequence[regex.Match[str]]") -> bool:
        """Tell whether only spaces, hyphens and the like stand between some words of the text."""
        return all(
            _BETWEEN_WORDS_OF_TERM.fullmatch(self.text, word.end(), following.start())
            for word, following in pairwise(words)
        )

    def _find_japanese_verb(self, verb: str, stem: str) -> Span | None:
        """Find a verb's stem with any ending. The stem of a verb in する is a noun, and may also stand alone."""
        place = self._search(rf"{regex.escape(stem)}\p{{Hiragana}}")
        if not place and verb.endswith("する"):
            return self.find(stem)
        return place

    def _find_joined_or_split(self, term: str, term_words: Sequence[str]) -> Span | None:
        """Find a phrase written as one word, or a verb written as two, in the languages that do so."""
        # Korean may leave out a compound's spaces.
        if self._language.code not in _COMPOUNDING and self._language.code != "ko":
            return None
        if len(term_words) > 1:
            return self.find("".join(term_words))
        return self._find_separated_verb(term)

    def _find_separated_verb(self, verb: str) -> Span | None:
        """Find a verb whose particle ends the clause, as “herunterladen” in “laden Sie die App herunter”."""
        if not verb.endswith("en"):
            return None
        for particle in self.words:
            if len(particle[0]) == 1 or not verb.startswith(particle[0]):
                continue
            base_verb = verb.removeprefix(particle[0])
            if len(base_verb) < _SHORTEST_PART or not _AFTER_PARTICLE.match(self.text, particle.end()):
                continue
            for word in self.words:
                if word.end() < particle.start() and _is_any_form(word[0], base_verb, self._language):
                    return span(self.text, *word.span())
        return None


class TermIndex:
    """Many terms, of which a text is searched only for those that one of its words could begin."""

    def __init__(self, terms: Iterable[str], language: Language) -> None:
        self._language = language
        self._lemma_of = cache(lambda word: lemma_of(word, language.code) or None)
        self._terms_by_first_word: dict[str, list[str]] = {}
        for term in terms:
            first_word = WORD.search(term)
            if first_word:
                self._terms_by_first_word.setdefault(first_word[0], []).append(term)
        self._keys = cache(self._find_keys)
        self._later_starts = cache(self._find_later_starts)
        self._first_words_by_key: dict[str, list[str]] = {}
        for word in self._terms_by_first_word:
            for key in self._keys(word):
                self._first_words_by_key.setdefault(key, []).append(word)
        self._terms_begun_by = cache(self._find_terms_begun_by)

    def _find_terms_begun_by(self, word: str) -> list[str]:
        """Give the terms whose first word this word is a form of."""
        first_words = {each for key in self._keys(word) for each in self._first_words_by_key.get(key, ())}
        lemma = self._lemma_of(word)
        if lemma:  # which settles most of them at once, where the dictionary has both
            spellings = (lemma, word.casefold())
            first_words = {
                each for each in first_words if self._lemma_of(each) in (None, lemma) or each.casefold() in spellings
            }
        forms = (each for each in first_words if _has_same_lemma(word, each, self._language))
        return [term for first_word in forms for term in self._terms_by_first_word[first_word]]

    def _find_keys(self, word: str) -> set[str]:
        """Give the first letters of a word as it stands, without an Arabic or Hebrew prefix, and as its lemma."""
        unaccented = _unaccented(word, self._language)
        unprefixed = _PREFIX.sub("", unaccented)
        lemma = _unaccented(self._lemma_of(word) or word, self._language)
        return {unaccented[:_INDEX_KEY], unprefixed[:_INDEX_KEY], lemma[:_INDEX_KEY]}

    def _find_later_starts(self, term: str) -> list[set[str]]:
        return [{key[:_LATER_WORD_KEY] for key in self._keys(word)} for word in WORD.findall(term)[1:]]

    def find_in(self, finder: TermFinder) -> Iterator[tuple[str, Span]]:
        """Give each term that a text has, with its place. The longest come first, and hide the terms within them."""
        if not self._terms_by_first_word:
            return
        words = {word[0] for word in finder.words}
        begun = {term for word in words for term in self._terms_begun_by(word)}
        # Many terms begin with one word, so their later words are held to the text's by their first letters.
        starts = {key[:_LATER_WORD_KEY] for word in words for key in self._keys(word)}
        candidates = [term for term in begun if all(not starts.isdisjoint(each) for each in self._later_starts(term))]
        taken: list[Span] = []
        remaining = finder
        for term in sorted(candidates, key=lambda term: (-len(term), term)):
            place = remaining.find(term, strictly=True)
            if place and not self._lacks_capital(term, place["text"]):
                yield term, place
                taken.append(place)
                remaining = TermFinder(_hidden(finder.text, taken), self._language)

    def _lacks_capital(self, term: str, written: str) -> bool:
        """Tell whether a term's capital is missing in a text: “Apple” is not “apple”, and “IT” is not “it”.

        German gives every noun a capital, so there it does not tell two words apart.
        """
        return term[0].isupper() and self._language.code != "de" and written[0].islower()


def _hidden(text: str, places: Iterable[Span]) -> str:
    """Give the text with a mark that no term has in place of each character of some spans."""
    parts = []
    end_of_last = 0
    for place in sorted(places, key=lambda place: place["start"]):
        parts.append(text[end_of_last : place["start"]])
        parts.append("¦" * len(place["text"]))
        end_of_last = place["end"]
    parts.append(text[end_of_last:])
    return "".join(parts)


@lru_cache(2**17)
def _unaccented(word: str, language: Language) -> str:
    """Give a word decomposed, and without letter case or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", folded(word, language)))


@lru_cache(2**18)
def _is_same(word: str, term: str, language: Language) -> bool:
    """Tell whether two words differ at most in letter case or in the width of their characters."""
    even_word = unicodedata.normalize("NFKC", folded(word, language))
    even_term = unicodedata.normalize("NFKC", folded(term, language))
    return even_word == even_term


@lru_cache(2**18)
def _looks_related(word: str, term: str, language: Language) -> bool:
    """Tell by spelling alone whether a word is an inflection of a term, or a compound that holds it."""
    word = _unaccented(word, language)
    term = _unaccented(term, language)
    if _is_inflected(word, term, language):
        return True
    return language.code in _COMPOUNDING and len(term) >= _SHORTEST_PART and term in word


@lru_cache(2**18)
def _has_same_lemma(word: str, term: str, language: Language) -> bool:
    """Tell by the dictionary whether a word is a form of a term. If it lacks either, their spelling decides."""
    word_lemma = lemma_of(word, language.code)
    term_lemma = lemma_of(term, language.code)
    if _is_same(word, term, language):
        return True
    if word_lemma and word_lemma in (term.casefold(), term_lemma):
        return True
    if word_lemma and term_lemma:
        return False
    return _is_inflected(_unaccented(word, language), _unaccented(term, language), language)


def _is_any_form(word: str, term: str, language: Language) -> bool:
    return _looks_related(word, term, language) or _has_same_lemma(word, term, language)


def _is_inflected(word: str, term: str, language: Language) -> bool:
    """Tell by spelling whether a word is a term or an inflection of it. Both are given as `_unaccented` gives them."""
    if language.code == "en":
        return word in _english_forms(term)
    if language.script in ("Arab", "Hebr"):
        term = term.removeprefix("ال")
    if language.script == "Arab" and _opens_feminine_ending(word, term):
        return True
    if language.code == "ko" and term.endswith(_KOREAN_VERB_ENDING):
        # Its stem's last vowel may merge with the ending: 바꾸다, 바꿔요. So the stem's last sound is left off.
        stem = term.removesuffix(_KOREAN_VERB_ENDING)[:-1]
        return len(stem) >= _SHORTEST_KOREAN_STEM and word.startswith(stem)
    return _shares_stem(word, term, language)


def _english_forms(term: str) -> list[str]:
    """Give an English word with each regular ending, as in saves, saving, copied and stopped. Some are no words."""
    stems = (term, term.removesuffix("e"), term.removesuffix("y") + "i", term + term[-1:])
    inflections = [stem + ending for stem in stems for ending in ("es", "ed", "ing")]
    return [term, f"{term}s", *inflections]


def _opens_feminine_ending(word: str, term: str) -> bool:
    """Tell whether an Arabic word is a feminine term whose ending has changed before a suffix."""
    if not term.endswith("ة"):
        return False
    # The feminine ending opens into ت before a possessive or the dual, and into ات in the plural: سلة, سلتك.
    opened = regex.compile(rf"{regex.escape(term[:-1])}ا?ت(?:{_ARABIC_SUFFIXES})?")
    return any(opened.fullmatch(form) for form in (word, _PREFIX.sub("", word)))


def _shares_stem(word: str, term: str, language: Language) -> bool:
    """Tell whether a word, perhaps after a prefix, has all but a term's last letters, and then only an ending."""
    changeable_letters = 2 if len(term) > _SHORT_TERM else 1
    shortest_stem = _SHORTEST_KOREAN_STEM if language.code == "ko" else _SHORTEST_STEM
    stem_length = max(shortest_stem, len(term) - changeable_letters)
    longest_ending = _LONGEST_STACK_OF_ENDINGS if language.code in _STACKS_ENDINGS else _LONGEST_ENDING
    for form in (word, _PREFIX.sub("", word)):
        shared_length = Prefix.similarity(form, term)
        if form == term or (shared_length >= stem_length and len(form) - shared_length <= longest_ending):
            return True
    return False
