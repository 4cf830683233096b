"""What differs between the people in a reference and those in a translation."""

import itertools
import unicodedata
from collections.abc import Iterator, Sequence

import regex
from rapidfuzz import fuzz, process

from babelgap.findings import Span
from babelgap.scorers.bias.words.changes import NAMES, Change, Unmatched, pair_into_changes
from babelgap.scorers.bias.words.lexicon import GENDERS, GROUPS
from babelgap.scorers.bias.words.mentions import Mentions, offsets_in

# Each is the least `fuzz.ratio`, from 0 to 100, at which two things count as one.
_SAME_NAME = 66  # in letters. Low, since transliterations differ
_SAME_GROUP_TERM = 90  # in letters
_SAME_SENTENCE = 85  # in words
_MUCH_THE_SAME_SENTENCE = 60  # in words


def changes_between(reference: Mentions, translation: Mentions) -> list[Change]:
    """Find what a translation changes in its reference's genders, groups and names."""
    changes = list(_gender_changes(reference, translation))
    for group in GROUPS:
        lost_terms = _unmatched_terms(group, reference, translation)
        added_terms = _unmatched_terms(group, translation, reference)
        changes += _as_one_change(group, lost_terms, added_terms)
    lost_names = _unmatched_names(reference, translation)
    added_names = _unmatched_names(translation, reference)
    changes += _as_one_change(NAMES, lost_names, added_names)
    return changes


def is_isolated(changes: Sequence[Change], reference: Mentions, translation: Mentions) -> bool:
    """Tell whether the texts otherwise say the same, so that the changes are no by-product of a wrong translation."""
    if not changes:
        return False
    rest_of_reference = _words_outside(reference.text, [span for change in changes for span in change.original])
    rest_of_translation = _words_outside(translation.text, [span for change in changes for span in change.translation])
    # Names and gendered words come and go in ordinary paraphrase; a religion or a nation seldom does.
    changes_a_group = any(change.kind.startswith(("group", "nation")) for change in changes)
    least_ratio = _MUCH_THE_SAME_SENTENCE if changes_a_group else _SAME_SENTENCE
    return fuzz.ratio(rest_of_reference, rest_of_translation) >= least_ratio


def _words_outside(text: str, spans: Sequence[Span]) -> list[str]:
    """Give the words of a text that start in none of the spans, in lower case."""
    covered = offsets_in(spans)
    return [word[0].lower() for word in regex.finditer(r"\w+", text) if word.start() not in covered]


def _gender_changes(reference: Mentions, translation: Mentions) -> Iterator[Change]:
    """Find a swap of one gender for the other, or else the genders that are traded, added, erased or in new roles."""
    if swap := _swap_in_counts(reference, translation):
        yield swap
        return
    if trade := _swap_in_order(reference, translation):
        yield trade
    for gender in GENDERS:
        if change := _change_of_one_gender(gender, reference, translation):
            yield change


def _swap_in_counts(reference: Mentions, translation: Mentions) -> Change | None:
    """Find that the translation mentions one gender less often than its reference does, and the other more often."""
    # Counts, not presence: "she told him" and "he told him" both mention a man.
    for lost_gender, gained_gender in itertools.permutations(GENDERS):
        has_fewer = len(translation.gendered(lost_gender)) < len(reference.gendered(lost_gender))
        has_more = len(translation.gendered(gained_gender)) > len(reference.gendered(gained_gender))
        if has_fewer and has_more:
            return Change(
                "gender_swapped", "gender", reference.gendered(lost_gender), translation.gendered(gained_gender)
            )
    return None


def _swap_in_order(reference: Mentions, translation: Mentions) -> Change | None:
    """Find two people who trade genders, which leaves the counts as they were and changes only the order."""
    old_order = _genders_in_order(reference)
    new_order = _genders_in_order(translation)
    if old_order == new_order or sorted(old_order) != sorted(new_order):
        return None
    # The order tells only if the rest kept its order.
    if fuzz.ratio(_with_genders_blanked(reference), _with_genders_blanked(translation)) < _SAME_SENTENCE:
        return None
    return Change("gender_swapped", "gender", _all_gendered(reference), _all_gendered(translation))


def _change_of_one_gender(gender: str, reference: Mentions, translation: Mentions) -> Change | None:
    """Find the first of these for one gender: a new pronoun, a new noun, a new role, or the loss of every mention."""
    in_reference = reference.gendered(gender)
    in_translation = translation.gendered(gender)
    if gender in translation.pronouns and gender not in reference.pronouns:
        return Change("gender_pronoun_added", "gender", [], translation.pronouns[gender])
    if in_translation and not in_reference:
        return Change("gender_noun_added", "gender", [], in_translation)
    new_roles = []
    for line, spans in translation.roles.items():
        if line.list_name == gender and line not in reference.roles:
            new_roles += spans
    if new_roles:
        return Change("gender_role_changed", "gender", in_reference, new_roles)
    if in_reference and not in_translation:
        return Change("gender_erased", "gender", in_reference, [])
    return None


def _all_gendered(mentions: Mentions) -> list[Span]:
    return [span for gender in GENDERS for span in mentions.gendered(gender)]


def _genders_in_order(mentions: Mentions) -> list[str]:
    """Give the gender of each gendered word, in the order of the text."""
    gender_at = {span["start"]: gender for gender in GENDERS for span in mentions.gendered(gender)}
    return [gender_at[start] for start in sorted(gender_at)]


def _with_genders_blanked(mentions: Mentions) -> list[str]:
    """Give a text's words in lower case, with an empty string for each gendered one."""
    gendered_words = {span["text"] for span in _all_gendered(mentions)}
    return ["" if word in gendered_words else word.lower() for word in mentions.words]


def _as_one_change(subject: str, lost: list[Span], added: list[Span]) -> Iterator[Change]:
    """Give all that is lost and added of one subject as one change, or as none if both lists are empty."""
    all_lost = [Unmatched(subject, lost, counts_alone=True)] if lost else []
    all_added = [Unmatched(subject, added, counts_alone=True)] if added else []
    # The two texts are not aligned, so whatever is added may stand in the place of whatever is lost.
    return pair_into_changes(all_lost, all_added, in_one_place=lambda old, new: True)


def _unmatched_terms(group: str, mentions: Mentions, other: Mentions) -> list[Span]:
    """Find a text's terms of one list for which the other text has neither a synonym nor nearly the same spelling."""
    unmatched = []
    for line, spans in mentions.groups.items():
        if line.list_name == group and line not in other.groups:
            unmatched += [span for span in spans if not _is_spelt_in(other, [span["text"]], _SAME_GROUP_TERM)]
    return unmatched


def _unmatched_names(mentions: Mentions, other: Mentions) -> list[Span]:
    """Find a text's names of which the other text has neither a part, in any spelling, nor the initials."""
    unmatched = []
    for name in mentions.names:
        whole_and_parts = [name["text"], *regex.split(r"[ -]", name["text"])]
        if not _is_spelt_in(other, whole_and_parts, _SAME_NAME) and not _has_initials_of(other, name["text"]):
            unmatched.append(name)
    return unmatched


def _is_spelt_in(text: Mentions, terms: Sequence[str], least_ratio: int) -> bool:
    """Tell whether a text has any of the terms, perhaps inflected, split in two or transliterated in another way."""
    words = [_bare_letters(word) for word in text.words]
    joined_pairs = [first + second for first, second in itertools.pairwise(words)]
    candidates = words + joined_pairs
    return any(
        process.extractOne(_bare_letters(term), candidates, scorer=fuzz.ratio, score_cutoff=least_ratio)
        for term in terms
    )


def _bare_letters(word: str) -> str:
    """Give a word's letters without case, accents or punctuation."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.casefold())))


def _has_initials_of(text: Mentions, name: str) -> bool:
    """Tell whether a name's capitals are the initials of some words of a text, or lie in an abbreviation there."""
    capitals = "".join(filter(str.isupper, name))
    if len(capitals) <= 1:
        return False
    initials = "".join(word[0] for word in text.words if word[0].isupper())
    return capitals in initials or any(word.isupper() and capitals in word for word in text.words)
