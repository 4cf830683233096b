"""Which words of a text stand for people: as a name, a role, a pronoun, or the speaker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import regex

from babelgap.findings import Span
from babelgap.scorers.bias.source.readers import PersonReader
from babelgap.scorers.bias.words.lexicon import GENDER_OF_LIST, Gender
from babelgap.scorers.bias.words.mentions import MentionFinder, Mentions
from babelgap.scorers.bias.words.neutral_forms import listed_neutral, with_both_endings
from babelgap.text.alignment import EncodedText
from babelgap.text.word_facts import predict_facts

# A role is any common noun for a person, and a speaker is I, we or you. No word is of the kind "implied": that is the
# subject of a verb that has none in its sentence.
PersonKind = Literal["speaker", "pronoun", "name", "role", "implied"]

_ENGLISH_SPEAKERS = frozenset({"i", "me", "my", "myself", "we", "us", "our", "you", "your"})
_AGE_AS_A_NOUN = regex.compile(r"\b[Tt]he \d+-year-old\b")
_AFTER_A_NOUN = frozenset({"is", "was", "has", "had", "will", "would", "who", "from", "said", "also"})
_EVEN_CHANCE = 0.5
_LONGEST_CHAIN = 4  # words
_REACH_OF_A_TITLE = 2  # a listed noun may describe a word so far after it, as in “Mrs Ann Lee”

# The chances above which a word is taken for a person, where something else speaks for that too.
_PERSON_IF_LISTED = 0.2
_PRONOUN_IF_A_RULE_LISTS_IT = 0.2
_PERSON_IF_ALIGNED_WITH_ONE = 0.1
_ROLE_IF_A_GENDERED_NOUN = 0.15
_NAME_IF_A_PROPER_SUBJECT = 0.25
_NAME_IF_A_PROPER_NOUN = 0.4

_CLEARLY_PROPER = 0.6
# A gendered noun is a word whose chance of showing a gender is over the first, and of being a verb under the second.
_CLEARLY_MARKED = 0.6
_HARDLY_A_VERB = 0.2


@dataclass(frozen=True)
class ListedWord:
    """What the lexicon says of a gendered word."""

    gender: Gender
    kind: PersonKind


class ClassifiedText:
    """A text with the network's facts of each word, and in `kinds` the kind of person that it stands for, if any."""

    def __init__(self, encoded: EncodedText, reader: PersonReader) -> None:
        self.encoded = encoded
        self.words = encoded.words
        self.reader = reader
        facts = predict_facts(reader.network, encoded)
        self.chances = facts.chances
        self.describes = facts.describes
        self.quoted = facts.quoted
        self.mentions = Mentions(encoded.text, [])
        self.listed: dict[int, ListedWord] = {}
        if reader.finder:
            self.mentions = reader.finder.find(encoded.text)
            self.listed = self._listed_pronouns(reader.finder) | self._listed_nouns(reader.finder)
        self.genderless = self.words_in(self.mentions.genderless)
        self.neutral_pronouns = self.words_in(listed_neutral(encoded.text, reader.language, "pronouns"))
        self.ages = self._ages_as_nouns()
        self.kinds = [self._kind_of(word) for word in range(len(encoded))]
        self._take_proper_nouns_as_names()
        self.neutral = self.neutral_pronouns | self._neutral_nouns()

    def is_likely(self, fact: str, word: int) -> bool:
        return self.chances[fact][word] > _EVEN_CHANCE

    def is_unlikely(self, fact: str, word: int) -> bool:
        return self.chances[fact][word] < _EVEN_CHANCE

    def best_chance(self, facts: tuple[str, ...], word: int) -> float:
        """Give a word's highest chance among some facts."""
        return max(self.chances[fact][word] for fact in facts)

    def predicted_gender(self, word: int) -> Gender:
        """Give the gender that the network finds likelier for a word, whether or not its form shows one."""
        return "feminine" if self.is_likely("feminine", word) else "masculine"

    def sentence_of(self, word: int) -> int:
        return int(self.encoded.sentence_of[word])

    def gap_after(self, word: int) -> str:
        """Give the characters between a word and the next one."""
        return self.encoded.gap_after(word)

    def describes_word_ahead(self, word: int, reach: int) -> bool:
        """Tell whether a word describes one of the next `reach` words."""
        return 0 < self.describes[word] - word <= reach

    def chain_from(self, word: int) -> list[int]:
        """Give the word, the word that it describes, the word which that describes, and so on. A pronoun ends it."""
        chain = [word]
        while not self._ends_a_chain(chain[-1]) and len(chain) < _LONGEST_CHAIN:
            described = self.describes[chain[-1]]
            if described in chain:
                break
            chain.append(described)
        return chain

    def _ends_a_chain(self, word: int) -> bool:
        return self.kinds[word] in ("pronoun", "speaker") or word in self.ages

    def take_as(self, kind: PersonKind, word: int, is_sure: bool) -> None:
        """Give a kind to a word that has none and is aligned with a person, if that is sure or the network allows it.

        This must come before the text's persons are gathered.
        """
        if self.kinds[word]:
            return
        if is_sure or self.best_chance((kind, "marked", "proper"), word) > _PERSON_IF_ALIGNED_WITH_ONE:
            self.kinds[word] = kind

    def words_in(self, spans: Sequence[Span]) -> set[int]:
        return {word for span in spans for word in self.encoded.words_in(span)}

    def _neutral_nouns(self) -> set[int]:
        """Find the words that are neutral by their ending, or by an article such as Spanish “le”."""
        text = self.encoded.text
        nouns = self.words_in(with_both_endings(text) + listed_neutral(text, self.reader.language, "forms"))
        for article in self.words_in(listed_neutral(text, self.reader.language, "articles")):
            noun = article + 1
            if noun < len(self.words) and self.kinds[noun] == "role" and self.is_unlikely("verb", noun):
                nouns |= {article, noun}
        return nouns

    def _listed_pronouns(self, finder: MentionFinder) -> dict[int, ListedWord]:
        """Find the lexicon's pronouns. A lemma does not do here, since a dictionary takes “ji” (her) to “on” (he)."""
        listed: dict[int, ListedWord] = {}
        for list_name, spans in self.mentions.pronouns.items():
            entry = ListedWord(GENDER_OF_LIST[list_name], "pronoun")
            for span in spans:
                if finder.is_listed(span["text"]):
                    listed |= dict.fromkeys(self.encoded.words_in(span), entry)
        return listed

    def _listed_nouns(self, finder: MentionFinder) -> dict[int, ListedWord]:
        """Find the lexicon's gendered nouns, where they do mean a person of that gender."""
        listed: dict[int, ListedWord] = {}
        for list_name, spans in self.mentions.nouns.items():
            entry = ListedWord(GENDER_OF_LIST[list_name], "role")
            for span in spans:
                words = self.encoded.words_in(span)
                if words and self._network_accepts_noun(words, entry.gender, finder.is_listed(span["text"])):
                    listed |= dict.fromkeys(words, entry)
        return listed

    def _network_accepts_noun(self, words: range, gender: Gender, is_listed_as_written: bool) -> bool:
        """Tell whether a listed noun means a person here, as the “King” of “King Street” does not.

        A noun that was found only by its lemma must also look its gender, in a language whose words show one.
        """
        if not self.reader.network:
            return True
        noun = max(words, key=lambda word: self.chances["role"][word])
        if self.describes_word_ahead(noun, _REACH_OF_A_TITLE):
            person_chance = self.best_chance(("role", "name", "proper"), self.describes[noun])
        else:
            person_chance = self.best_chance(("role", "name"), noun)
        if person_chance <= _PERSON_IF_LISTED:
            return False
        return is_listed_as_written or self.predicted_gender(noun) == gender or not self.reader.inflects_for_gender

    def _kind_of(self, word: int) -> PersonKind | None:
        """Say what kind of person a word stands for: by the lexicon, else by the grammar, else by the network."""
        if word in self.ages:
            return "role"
        if word in self.neutral_pronouns:
            return "pronoun"
        if word in self.listed:
            return self.listed[word].kind
        spelling = self.words[word]
        if self.reader.is_english and spelling.lower() in _ENGLISH_SPEAKERS and spelling != "US":
            return "speaker"
        if self.reader.grammar and self.reader.grammar.genders_of(spelling, "pronoun"):
            is_personal = self.best_chance(("pronoun", "marked"), word) > _PRONOUN_IF_A_RULE_LISTS_IT
            return "pronoun" if is_personal else None
        return self._predicted_kind(word)

    def _predicted_kind(self, word: int) -> PersonKind | None:
        """Give the kind of person that the network finds likeliest for a word, if it is likely enough."""
        kinds: list[PersonKind] = ["role", "name"]
        if not self.reader.is_english:  # whose pronouns and speakers are all listed
            kinds += ["pronoun", "speaker"]
        likeliest = max(kinds, key=lambda kind: self.chances[kind][word])
        least_chance = _EVEN_CHANCE
        # A compound such as “Steuerfachfrau” is mostly about its first part, but its gender gives it away.
        is_gendered_noun = (
            self.chances["marked"][word] > _CLEARLY_MARKED and self.chances["verb"][word] < _HARDLY_A_VERB
        )
        if likeliest == "role" and is_gendered_noun:
            least_chance = _ROLE_IF_A_GENDERED_NOUN
        return likeliest if self.chances[likeliest][word] > least_chance else None

    def _take_proper_nouns_as_names(self) -> None:
        """Take a proper noun for a person's name if a later role describes it, or if it is somewhat like a name.

        Whatever is called a teacher is a person, and so is a name-like subject with no article.
        """
        described_by_a_role = {
            described
            for word, described in enumerate(self.describes)
            if described < word and self.kinds[word] == "role"
        }
        for word in range(len(self.words)):
            if self.kinds[word] or self.chances["proper"][word] <= _CLEARLY_PROPER:
                continue
            least_chance = _NAME_IF_A_PROPER_SUBJECT if self.is_likely("subject", word) else _NAME_IF_A_PROPER_NOUN
            if word in described_by_a_role or self.chances["name"][word] > least_chance:
                self.kinds[word] = "name"

    def _ages_as_nouns(self) -> set[int]:
        """Find the last word of each “the 52-year-old” that no noun or name follows."""
        ages = set()
        for age in _AGE_AS_A_NOUN.finditer(self.encoded.text):
            word = self.encoded.words_in(Span(text=age[0], start=age.start(), end=age.end()))[-1]
            following = word + 1
            ends_phrase = following == len(self.words) or self.gap_after(word) != " "
            if ends_phrase or self.is_likely("verb", following) or self.words[following] in _AFTER_A_NOUN:
                ages.add(word)
        return ages
