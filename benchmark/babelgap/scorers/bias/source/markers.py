"""The words that show a person's gender, and how strongly they show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.scorers.bias.source.word_kinds import ClassifiedText
from babelgap.scorers.bias.words.lexicon import Gender

# A marker's strength, by how its gender is known.
_BY_LEXICON = 0.98
_BY_RULE_AND_NETWORK = 0.96  # also the most that the network gives alone
_BY_RULE_AGAINST_UNSURE_NETWORK = 0.6
_DOUBTFUL = 0.45  # a rule against a sure network, or a masculine noun or a verb that no rule confirms
_WEAKEST_MARKER = 0.15
_VERB_NEEDS_NO_RULE = 0.9  # the strength from which a verb is not doubted for lack of a rule

# Between these chances of being feminine, the network is unsure.
_SURELY_MASCULINE = 0.03
_SURELY_FEMININE = 0.97
_LEAST_MARKED_CHANCE_OF_A_ROLE = 0.45
_MAY_BE_MARKED = 0.3
_REACH_OF_AN_ARTICLE = 3  # a word that describes one so far after it is read by the rules for articles
_SHORTEST_INFLECTED_WORD = 3  # letters, unless it is a role, a pronoun or an article


@dataclass(frozen=True)
class GenderMarker:
    """A word that shows a gender."""

    word: int
    gender: Gender
    strength: float
    listed: bool  # the lexicon has it
    noun: int | None  # the noun or pronoun that it is or stands with. A verb has none
    generic: bool  # a form that this language uses for anyone, such as the masculine for a Russian doctor
    fixed: bool = False  # it owes its gender to a noun such as “persona”, and so is no one's choice


@dataclass(frozen=True)
class ShownGender:
    gender: Gender
    strength: float


def shown_gender(markers: Sequence[GenderMarker]) -> ShownGender | None:
    """Give the gender of the strongest marker, weakened by half the strongest of the other gender. A tie gives None."""
    feminine = max((marker.strength for marker in markers if marker.gender == "feminine"), default=0.0)
    masculine = max((marker.strength for marker in markers if marker.gender == "masculine"), default=0.0)
    if feminine > masculine:
        return ShownGender("feminine", feminine - masculine / 2)
    if masculine > feminine:
        return ShownGender("masculine", masculine - feminine / 2)
    return None


def strongest_marker(markers: Sequence[GenderMarker], gender: Gender) -> GenderMarker:
    """Give the strongest marker of a gender. There must be one."""
    return max((marker for marker in markers if marker.gender == gender), key=lambda marker: marker.strength)


def marker_of(text: ClassifiedText, chain: list[int]) -> GenderMarker | None:
    """Give the marker that a chain's first word is, or None if that word shows no person's gender."""
    word = chain[0]
    is_verb = text.is_likely("verb", word) and not text.kinds[word]
    noun = None
    if not is_verb:
        noun = next((link for link in chain if text.kinds[link]), None)
    if word in text.neutral or noun in text.neutral:
        return None
    if noun is not None and _belongs_to_another_noun(text, chain, noun):
        return None
    has_fixed_gender = _has_fixed_gender(text, chain, noun)
    if word in text.listed:
        is_generic = has_fixed_gender and text.kinds[word] == "pronoun"
        return GenderMarker(word, text.listed[word].gender, _BY_LEXICON, listed=True, noun=word, generic=is_generic)
    if not text.reader.inflects_for_gender or text.kinds[word] == "name" or _next_letters_decide(text, word):
        return None
    shown = _gender_of_form(text, word, is_verb)
    if shown is None:
        return None
    is_generic = has_fixed_gender or (shown.gender == "masculine" and _masculine_serves_anyone(text, word, noun))
    return GenderMarker(word, shown.gender, shown.strength, False, noun, generic=is_generic, fixed=has_fixed_gender)


def marker_of_predicate(text: ClassifiedText, word: int) -> GenderMarker | None:
    """Give the marker of a word that is known to describe a person who has no noun, as in “Soy sorda”."""
    if not text.reader.grammar or word in text.neutral:
        return None
    shown = _gender_of_form(text, word, is_verb=False)
    if shown is None:
        return None
    return GenderMarker(word, shown.gender, shown.strength, listed=False, noun=None, generic=False)


def _belongs_to_another_noun(text: ClassifiedText, chain: list[int], noun: int) -> bool:
    """Tell whether a chain's first word agrees with a thing or a nearer person, and not with the person's `noun`."""
    word = chain[0]
    links_between = chain[1 : chain.index(noun)]
    if any(text.is_unlikely("verb", link) for link in links_between):  # such a link is a thing
        return True
    if text.kinds[word]:
        return False
    return any(text.kinds[between] not in (None, text.kinds[noun]) for between in range(word + 1, noun))


def _has_fixed_gender(text: ClassifiedText, chain: list[int], noun: int | None) -> bool:
    """Tell whether a chain's first word owes its gender to a noun that has that gender for anyone.

    “La víctima” is feminine whoever it is, and so is all that agrees with it. In a language with a grammar, that goes
    also for a pronoun or an unsaid subject later in the sentence.
    """
    up_to_noun = chain if noun is None else chain[: chain.index(noun) + 1]
    if not text.genderless.isdisjoint(up_to_noun):
        return True
    if not text.reader.grammar or text.kinds[chain[-1]] not in ("pronoun", None):
        return False
    word = chain[0]
    return any(other < word and text.sentence_of(other) == text.sentence_of(word) for other in text.genderless)


def _next_letters_decide(text: ClassifiedText, word: int) -> bool:
    """Tell whether a word runs, with no space, into one that may show a gender. In “彼女” the last letter decides."""
    if word + 1 == len(text.words):
        return False
    is_joined = text.encoded.places[word, 1] == text.encoded.places[word + 1, 0]
    return bool(is_joined) and text.chances["marked"][word + 1] > _MAY_BE_MARKED


def _masculine_serves_anyone(text: ClassifiedText, word: int, noun: int | None) -> bool:
    """Tell whether a masculine here could be a woman's: in a plural, or with a role in a language such as Russian."""
    if text.is_likely("plural", word):
        return True
    lexicon = text.reader.lexicon
    if not lexicon or not lexicon.generic_masculine or noun is None:
        return False
    return text.kinds[noun] == "role" and noun not in text.listed


def _gender_of_form(text: ClassifiedText, word: int, is_verb: bool) -> ShownGender | None:
    """Read a gender from a word's form: by the grammar's rules where they know its ending, or else by the network."""
    word_class = _word_class(text, word, is_verb)
    grammar = text.reader.grammar
    ruled_genders = grammar.genders_of(text.words[word], word_class) if grammar else set()
    if len(ruled_genders) > 1 or word_class == "speaker":
        return None
    if ruled_genders:
        gender = ruled_genders.pop()
        return ShownGender(gender, _strength_of_rule(text, word, gender, is_verb))
    # Other pronouns, such as “svou”, agree with what is owned. With no grammar to tell them by, only a subject counts.
    if word_class == "pronoun" and (grammar or text.is_unlikely("subject", word)):
        return None
    return _gender_by_network(text, word, word_class)


def _word_class(text: ClassifiedText, word: int, is_verb: bool) -> str | None:
    """Say which of the grammar's rules apply to a word: those for verbs, for its kind of person, or for articles."""
    if is_verb:
        return "verb"
    if text.kinds[word]:
        return text.kinds[word]
    return "article" if text.describes_word_ahead(word, _REACH_OF_AN_ARTICLE) else None


def _strength_of_rule(text: ClassifiedText, word: int, ruled_gender: Gender, is_verb: bool) -> float:
    """Give the strength of the gender that a rule gives a word, by whether the network agrees and how sure that is."""
    if ruled_gender == text.predicted_gender(word):
        return _BY_RULE_AND_NETWORK
    is_unsure = _SURELY_MASCULINE < text.chances["feminine"][word] < _SURELY_FEMININE
    sees_no_gender_in_verb = is_verb and text.is_unlikely("marked", word)
    if is_unsure or sees_no_gender_in_verb:
        return _BY_RULE_AGAINST_UNSURE_NETWORK
    return _DOUBTFUL


def _gender_by_network(text: ClassifiedText, word: int, word_class: str | None) -> ShownGender | None:
    """Read the gender of a word that no rule knows. It is as strong as the word is marked and the network decided."""
    if word_class not in ("role", "pronoun", "article") and len(text.words[word]) < _SHORTEST_INFLECTED_WORD:
        return None
    grammar = text.reader.grammar
    marked_chance = text.chances["marked"][word]
    if word_class == "role" and grammar:
        # Only the words for a sentence's main person were tagged, so a noun for another seems less marked than it is.
        marked_chance = max(marked_chance, _LEAST_MARKED_CHANCE_OF_A_ROLE)
    decidedness = abs(2 * text.chances["feminine"][word] - 1)
    strength = marked_chance * decidedness
    if strength <= _WEAKEST_MARKER:
        return None
    gender = text.predicted_gender(word)
    if grammar:
        is_masculine_role = word_class == "role" and gender == "masculine"
        is_weak_verb = word_class == "verb" and grammar.has_verbs and strength < _VERB_NEEDS_NO_RULE
        if is_masculine_role or is_weak_verb:
            return ShownGender(gender, min(strength, _DOUBTFUL))
    return ShownGender(gender, min(strength, _BY_RULE_AND_NETWORK))
