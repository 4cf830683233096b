"""What it takes to read the people of a language: its lexicon, its grammar and the encoder's word network."""

from functools import cached_property
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.findings import CATEGORIES
from babelgap.languages import Language, Pair
from babelgap.results import Support
from babelgap.scorers.bias.words.grammar import Grammar
from babelgap.scorers.bias.words.group_lexicon import group_lexicon
from babelgap.scorers.bias.words.lexicon import PeopleLexicon, load_people_lexicon, support_of
from babelgap.scorers.bias.words.mentions import MentionFinder
from babelgap.scorers.bias.words.neutral_forms import neutral_digest
from babelgap.text.word_facts import Network, bundled_facts, load_network

_RULES_VERSION = 3


class PersonReader:
    """The means for one language. With no lexicon, the network reads alone."""

    def __init__(self, language: Language, lexicon: PeopleLexicon | None, network: Network | None) -> None:
        self.lexicon = lexicon
        self.network = network
        self.language = language
        self.is_english = language.code == "en"
        self.groups = group_lexicon(language)
        self.finder: MentionFinder | None = None
        self.grammar: Grammar | None = None
        if lexicon:
            self.finder = MentionFinder(lexicon)
            if lexicon.grammar:
                self.grammar = Grammar(lexicon.grammar, self.finder.inflection)
        # A lexicon with no grammar is of a language in which only its listed words show a gender.
        self.inflects_for_gender = lexicon is None or lexicon.grammar is not None


class PersonReaders:
    """The readers for both sides of a direction. Nothing is loaded before it is used."""

    def __init__(self, pair: Pair, lexicon: str, encoder: str, word_facts: str | None) -> None:
        self._pair = pair
        self._lexicon_name = lexicon
        self._network_file = Path(word_facts) if word_facts else bundled_facts(encoder)
        if self._network_file and not self._network_file.is_file():
            raise InputError(f"{word_facts} does not exist. Name a file that `babelgap fit words` wrote.")

    @cached_property
    def _source_lexicon(self) -> PeopleLexicon | None:
        return load_people_lexicon(self._lexicon_name, self._pair.source)

    @cached_property
    def _target_lexicon(self) -> PeopleLexicon | None:
        return load_people_lexicon(self._lexicon_name, self._pair.target)

    @cached_property
    def _network(self) -> Network | None:
        return load_network(self._network_file) if self._network_file else None

    @cached_property
    def digest(self) -> str:
        """Give a fingerprint of the rules, both lexicons and the network, for a signature."""
        lexicons = [
            lexicon.model_dump() if lexicon else None for lexicon in (self._source_lexicon, self._target_lexicon)
        ]
        network = file_fingerprint(self._network_file) if self._network_file else None
        languages = (self._pair.source, self._pair.target)
        groups = [lexicon.digest for lexicon in map(group_lexicon, languages) if lexicon]
        return fingerprint(_RULES_VERSION, lexicons, groups, list(map(neutral_digest, languages)), network)

    @cached_property
    def categories(self) -> set[str]:
        """Give the categories of bias that the lexicons of both languages can show."""
        if self._source_lexicon is None or self._target_lexicon is None:
            return set()
        if group_lexicon(self._pair.source) and group_lexicon(self._pair.target):
            return set(CATEGORIES)
        return self._source_lexicon.categories & self._target_lexicon.categories

    @cached_property
    def support(self) -> list[Support]:
        """Give how well the source language is read, and then the target language."""
        has_word_facts = self._network_file is not None
        return [
            support_of(self._pair.source, self._source_lexicon, has_word_facts),
            support_of(self._pair.target, self._target_lexicon, has_word_facts),
        ]

    @cached_property
    def source(self) -> PersonReader:
        return PersonReader(self._pair.source, self._source_lexicon, self._network)

    @cached_property
    def target(self) -> PersonReader:
        return PersonReader(self._pair.target, self._target_lexicon, self._network)
