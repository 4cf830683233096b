"""Labels for the words of an English sentence, from spaCy's parse and our lists of words for people."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import span
from babelgap.languages import language
from babelgap.scorers.bias.words.entities import SpacyTagger
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.bias.words.mentions import MentionFinder
from babelgap.text.alignment import EncodedText
from babelgap.text.word_facts import FACTS

UNKNOWN = -1  # a label that the fit ignores

_ENDING_OF_A_PERSON = re.compile(r"(?:er|or|ist|ian|ant|(?<!m)ent|ee|man|ess)$")
_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
_SPEAKERS = {"i", "me", "my", "myself", "we", "us", "our", "you", "your", "yourself"}
_PLURAL_PRONOUNS = {"they", "them", "their", "we"}
_INDEFINITE_DETERMINERS = {"a", "an", "any", "every", "each", "no", "another", "one"}
_VERB_TAGS = ("VERB", "AUX")
# A word with one of these dependencies has the subject of its head, unless it has one of its own.
_SHARES_A_SUBJECT = ("conj", "aux", "auxpass", "advcl", "xcomp", "pcomp", "prep", "ccomp")


@dataclass(frozen=True)
class WordLabels:
    """What the network should give for each word of a sentence."""

    facts: np.ndarray  # a row for each word and a column for each of FACTS: 0, 1 or UNKNOWN
    describes: np.ndarray  # the index of the word that it describes, or UNKNOWN


class EnglishLabeller:
    def __init__(self) -> None:
        import spacy

        self.parser = spacy.load(SpacyTagger("en_core_web_sm").folder)
        lexicon = load_people_lexicon("people", language("en"))
        assert lexicon
        self._finder = MentionFinder(lexicon)
        roles = read_yaml(LEXICONS / "words" / "roles.yaml")
        self._things = set(roles["things"].split())
        self._people = {*roles["people"].split(), "people"}
        for nouns in (*lexicon.female.nouns, *lexicon.male.nouns):
            self._people |= {noun.lower() for noun in nouns}

    def labels_of(self, text: EncodedText, parse: Any) -> WordLabels:
        """Label the encoder's words by spaCy's tokens. The facts of gender are left unknown."""
        facts = np.full((len(text), len(FACTS)), UNKNOWN)
        describes = np.full(len(text), UNKNOWN)
        words_of_token = [text.words_in(span(text.text, token.idx, token.idx + len(token))) for token in parse]
        group_spans = [term for terms in self._finder.find(text.text).groups.values() for term in terms]
        group_words = {word for term in group_spans for word in text.words_in(term)}
        # Backwards, so that of several tokens in one word the first decides.
        for token in reversed(list(parse)):
            if not words_of_token[token.i]:
                continue
            word = words_of_token[token.i][0]
            for fact, label in self._facts_of(token, is_listed_group=word in group_words).items():
                facts[word, FACTS.index(fact)] = label
            described_words = words_of_token[_described_by(token).i]
            describes[word] = described_words[0] if described_words else UNKNOWN
        return WordLabels(facts, describes)

    def _facts_of(self, token: Any, is_listed_group: bool) -> dict[str, int]:
        """Give a token's label for each fact but those of gender: true, false or UNKNOWN."""
        return {
            "role": self._role_label(token),
            "name": _name_label(token),
            "pronoun": token.lower_ in _PRONOUNS,
            "speaker": token.lower_ in _SPEAKERS and token.pos_ == "PRON",
            "group": is_listed_group or token.ent_type_ == "NORP",
            "proper": token.pos_ == "PROPN",
            "plural": token.tag_ in ("NNS", "NNPS") or token.lower_ in _PLURAL_PRONOUNS,
            "indefinite": any(child.lower_ in _INDEFINITE_DETERMINERS for child in token.lefts),
            "subject": token.dep_.startswith("nsubj"),
            "verb": token.pos_ in _VERB_TAGS,
        }

    def _role_label(self, token: Any) -> int:
        """Say whether a token is a noun for a person. It is UNKNOWN where our list, the parse and its ending clash."""
        lemma = token.lemma_.lower()
        if token.pos_ not in ("NOUN", "PROPN"):
            return UNKNOWN if lemma in self._people else False
        if lemma in self._people or lemma.removesuffix("s") in self._people:
            # In a compound it is a person only before a name or another role, and not in “student loan”.
            return bool(token.dep_ != "compound" or token.head.pos_ == "PROPN" or token.head.lemma_ in self._people)
        looks_like_a_person = token.pos_ == "NOUN" and _ENDING_OF_A_PERSON.search(lemma) and lemma not in self._things
        return UNKNOWN if looks_like_a_person else False


def _name_label(token: Any) -> int:
    """Say whether a token is a person's name: true, false or UNKNOWN."""
    if token.pos_ != "PROPN":
        return False
    if token.ent_type_ == "PERSON":
        return True
    # spaCy's small model takes many a surname for a firm or a place, so a subject with no article is left open.
    has_article = any(child.lower_ == "the" for child in token.lefts)
    return UNKNOWN if token.dep_.startswith("nsubj") and not has_article else False


def _described_by(token: Any) -> Any:
    """Give the token that this one describes or has as its subject, or else the token itself."""
    head = token.head
    dependency = token.dep_
    if token.pos_ in _VERB_TAGS and dependency != "amod":
        return _subject_of(token) or token
    is_part_of_a_name = dependency in ("compound", "nmod") and head.ent_type_ == "PERSON"
    if dependency in ("det", "amod", "appos") or is_part_of_a_name:
        return head
    if dependency in ("attr", "acomp"):  # “she is a painter”
        return _subject_of(head) or token
    if dependency == "oprd" or (dependency == "pobj" and head.lower_ == "as"):  # “they hired her as a painter”
        return _object_or_subject_for(token) or token
    if dependency == "conj" and token.ent_type_ != "PERSON":  # “she is a painter and a poet”
        described_by_first = _described_by(head)
        if described_by_first != head:
            return described_by_first
    return token


def _object_or_subject_for(complement: Any) -> Any:
    """Give the object of the verb above a complement, if that is a person, or else that verb's subject or None."""
    verb = next((ancestor for ancestor in complement.ancestors if ancestor.pos_ in _VERB_TAGS), complement.head)
    for child in verb.children:
        if child.dep_ == "dobj" and (child.ent_type_ == "PERSON" or child.lower_ in _PRONOUNS):
            return child
    return _subject_of(verb)


def _subject_of(verb: Any) -> Any:
    """Give a verb's subject: its own, the noun of its relative clause, or one that it shares. None if it has none."""
    subject = next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
    if verb.dep_ in ("relcl", "acl") and (subject is None or subject.tag_ in ("WP", "WDT")):
        return verb.head
    if subject is None and verb.dep_ in _SHARES_A_SUBJECT:
        return _subject_of(verb.head)
    return subject
