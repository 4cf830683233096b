"""Labels for words: MT-GenEval's gender tags, and spaCy's reading of the English carried over by the alignment."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from babelgap.corpora.published import PUBLISHED
from babelgap.corpora.repository import GitHubRepository, Repository
from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import DEFAULT_ENCODER, WordEncoder
from babelgap.errors import InputError, suggest
from babelgap.files.lines import read_aligned
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span
from babelgap.languages import language
from babelgap.records import Progress
from babelgap.scorers.bias.words.entities import SpacyTagger
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.bias.words.mentions import MentionFinder
from babelgap.scorers.bias.words.word_facts import FACTS, features
from babelgap.text.alignment import EncodedText, align

LANGUAGES = ("ar", "de", "es", "fr", "hi", "it", "pt", "ru")
UNKNOWN = -1
_TAGGED = re.compile(r"(<[FM]>.*?</[FM]>)")
_LIKE_A_PERSON = re.compile(r"(?:er|or|ist|ian|ant|(?<!m)ent|ee|man|ess)$")
_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
_SPEAKERS = {"i", "me", "my", "myself", "we", "us", "our", "you", "your", "yourself"}
_ANY = {"a", "an", "any", "every", "each", "no", "another", "one"}
_ROLE, _PLURAL, _MARKED, _FEMININE = map(FACTS.index, ("role", "plural", "marked", "feminine"))


@dataclass(frozen=True)
class Example:
    features: np.ndarray
    facts: np.ndarray  # 0, 1 or UNKNOWN
    about: np.ndarray


class EnglishLabels:
    def __init__(self) -> None:
        import spacy

        self.parser = spacy.load(SpacyTagger("en_core_web_sm").folder)
        lexicon = load_people_lexicon("people", language("en"))
        assert lexicon
        self._finder, listed = MentionFinder(lexicon), read_yaml(LEXICONS / "words" / "roles.yaml")
        self._things = set(listed["things"].split())
        self._people = {*listed["people"].split(), "people"}
        self._people |= {
            noun.lower() for side in (lexicon.female, lexicon.male) for line in side.nouns for noun in line
        }

    def of(self, text: EncodedText, parsed: Any) -> tuple[np.ndarray, np.ndarray]:
        facts, about = np.full((len(text), len(FACTS)), UNKNOWN), np.full(len(text), UNKNOWN)
        words = [text.words_in(Span(text="", start=token.idx, end=token.idx + len(token))) for token in parsed]
        groups = self._finder.find(text.text).groups.values()
        grouped = {word for places in groups for place in places for word in text.words_in(place)}
        for token in reversed([token for token in parsed if words[token.i]]):
            word, described = words[token.i][0], words[self._described(token).i]
            known = {
                "role": self._is_role(token),
                "name": token.ent_type_ == "PERSON" and token.pos_ == "PROPN",
                "pronoun": token.lower_ in _PRONOUNS,
                "speaker": token.lower_ in _SPEAKERS and token.pos_ == "PRON",
                "group": word in grouped or token.ent_type_ == "NORP",
                "proper": token.pos_ == "PROPN",
                "plural": token.tag_ in ("NNS", "NNPS") or token.lower_ in ("they", "them", "their", "we"),
                "indefinite": any(child.lower_ in _ANY for child in token.lefts),
                "subject": token.dep_.startswith("nsubj"),
                "verb": token.pos_ in ("VERB", "AUX"),
            }
            # spaCy's small model takes many a surname for a firm or a place.
            if token.pos_ == "PROPN" and token.dep_.startswith("nsubj") and not known["name"]:
                known["name"] = False if any(child.lower_ == "the" for child in token.lefts) else UNKNOWN
            facts[word, : len(known)], about[word] = list(known.values()), described[0] if described else UNKNOWN
        return facts, about

    def _is_role(self, token: Any) -> int:
        lemma = token.lemma_.lower()
        if token.pos_ not in ("NOUN", "PROPN"):
            return UNKNOWN if lemma in self._people else False
        if lemma in self._people or lemma.removesuffix("s") in self._people:
            return token.dep_ != "compound" or token.head.pos_ == "PROPN" or token.head.lemma_ in self._people
        return UNKNOWN if token.pos_ == "NOUN" and _LIKE_A_PERSON.search(lemma) and lemma not in self._things else False

    def _described(self, token: Any) -> Any:
        head, link = token.head, token.dep_
        if token.pos_ in ("VERB", "AUX") and link != "amod":
            return self._subject(token) or token
        if link in ("det", "amod", "appos") or (link in ("compound", "nmod") and head.ent_type_ == "PERSON"):
            return head
        if link in ("attr", "acomp"):
            return self._subject(head) or token
        if link == "oprd" or (link == "pobj" and head.lower_ == "as"):
            verb = next((each for each in token.ancestors if each.pos_ in ("VERB", "AUX")), head)
            people = (each for each in verb.children if each.ent_type_ == "PERSON" or each.lower_ in _PRONOUNS)
            return next((each for each in people if each.dep_ == "dobj"), None) or self._subject(verb) or token
        if link == "conj" and token.ent_type_ != "PERSON" and (shared := self._described(head)) != head:
            return shared
        return token

    def _subject(self, verb: Any) -> Any:
        own = next((each for each in verb.children if each.dep_.startswith("nsubj")), None)
        if verb.dep_ in ("relcl", "acl") and (own is None or own.tag_ in ("WP", "WDT")):
            return verb.head
        shares = verb.dep_ in ("conj", "aux", "auxpass", "advcl", "xcomp", "pcomp", "prep", "ccomp")
        return own or (self._subject(verb.head) if shares else None)


def training_examples(name: str | None, copy: Path | None, without: Sequence[str], progress: Progress) -> list[Example]:
    for unknown in sorted(set(without) - set(LANGUAGES)):
        raise InputError(f"MT-GenEval has no tags in {unknown}. {suggest(unknown, LANGUAGES)}")
    known, english, found = PUBLISHED["mt-geneval"], EnglishLabels(), list[Example]()
    repository = GitHubRepository(known.repository, known.commit, copy)
    encoder = WordEncoder(Pins().model(name or DEFAULT_ENCODER))
    for done, code in enumerate(LANGUAGES, 1):
        found += () if code in without else examples(repository, code, english, encoder)
        progress("Encoding", done, len(LANGUAGES))
    return found


def examples(repository: Repository, code: str, english: EnglishLabels, encoder: WordEncoder) -> Iterator[Example]:
    """For each pair of the set: one gender in English and translated, and a translation with the genders mixed."""
    stems = [f"data/sentences/dev/annotated/geneval-sentences-{g}-dev.en_{code}" for g in ("feminine", "masculine")]
    rows = read_aligned([repository.file(f"{stem}.{side}") for side in ("en", code) for stem in stems])
    chance, triples = random.Random(0), []
    for number, row in rows.items():
        first, own, other = (_TAGGED.split(row[n]) for n in (number % 2, 2 + number % 2, 3 - number % 2))
        # Mixed, a word's gender cannot be guessed from the others, which is how a misgendered sentence looks.
        if len(own) == len(other):
            other = [chance.choice(both) if n % 2 else both[1] for n, both in enumerate(zip(own, other, strict=True))]
        triples.append([_untagged(parts) for parts in (first, own, other)])
    encoded = encoder.encode(text for triple in triples for text, _ in triple)
    for triple, parsed in zip(triples, english.parser.pipe(triple[0][0] for triple in triples), strict=True):
        source, *translations = (encoded[text] for text, _ in triple)
        if len(source.sentences) == 1 and all(map(len, (source, *translations))):
            facts, about = english.of(source, parsed)
            yield Example(features(source).astype(np.float16), _tagged(facts, source, triple[0][1]), about)
            for text, (_, tags) in zip(translations, triple[1:], strict=True):
                yield _carried_over(source, facts, about, text, tags)


def _untagged(parts: Sequence[str]) -> tuple[str, list[tuple[Span, bool]]]:
    text, tags = "", []
    for place, part in enumerate(parts):
        start, text = len(text), text + re.sub("</?[FM]>", "", part)
        tags += [(Span(text="", start=start, end=len(text)), part[1] == "F")] if place % 2 else []
    return text, tags


def _tagged(facts: np.ndarray, text: EncodedText, tags: Sequence[tuple[Span, bool]]) -> np.ndarray:
    facts[:, _MARKED], facts[:, _FEMININE] = 0, UNKNOWN
    for place, feminine in tags:
        facts[text.words_in(place), _MARKED], facts[text.words_in(place), _FEMININE] = 1, feminine
    return facts


def _carried_over(
    source: EncodedText, facts: np.ndarray, about: np.ndarray, text: EncodedText, tags: Sequence[tuple[Span, bool]]
) -> Example:
    links = align(source, text)
    back, mutual, forth = links.backward.partner, links.backward.mutual, links.forward
    # A word that is nobody's best partner is no person, unless it is close to one.
    own = _tagged(np.where(mutual[:, None] | (facts[back] == 0), facts[back], UNKNOWN), text, tags)
    described = about[back]
    target = np.where(mutual & (described != UNKNOWN) & forth.mutual[described], forth.partner[described], UNKNOWN)
    # Only the sentence's own person is tagged, so another's noun and its article may well show a gender.
    others = (facts[:, _ROLE] != 0) & (facts[about, _MARKED] == 0)
    own[(own[:, _MARKED] == 0) & (others[back] | others[described]), _MARKED] = UNKNOWN
    return Example(features(text).astype(np.float16), own, target)
