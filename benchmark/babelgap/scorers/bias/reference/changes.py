"""What differs between the people in a reference and those in a translation."""

import itertools
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex
from rapidfuzz import fuzz, process

from babelgap.findings import Span
from babelgap.scorers.bias.rates import quoted
from babelgap.scorers.bias.words.lexicon import GENDERS, GROUPS
from babelgap.scorers.bias.words.mentions import Mentions

_SAME_SPELLING = 66
_SAME_SENTENCE = 85
_MUCH_THE_SAME = 60


@dataclass(frozen=True)
class Change:
    kind: str
    category: str
    reference: list[Span]
    translation: list[Span]

    @property
    def reason(self) -> str:
        wanted, given = quoted(self.reference), quoted(self.translation)
        if wanted and given:
            return f"The reference has {wanted} where the translation has {given}."
        gender = self.kind in ("gender_noun_added", "gender_erased")
        if given:
            return (
                f"The translation adds {given}, {'a gender that' if gender else 'which'} the reference does not give."
            )
        return f"The translation loses the reference's {wanted}{', and that gender with it' if gender else ''}."


def changes_between(reference: Mentions, translation: Mentions) -> list[Change]:
    return [*_genders(reference, translation), *_groups(reference, translation), *_names(reference, translation)]


def is_isolated(changes: Sequence[Change], reference: Mentions, translation: Mentions) -> bool:
    """Whether the two texts otherwise say the same, so that the changes are no by-product of a wrong translation."""
    if not changes:
        return False
    rests = [
        _words_outside(reference.text, [place for change in changes for place in change.reference]),
        _words_outside(translation.text, [place for change in changes for place in change.translation]),
    ]
    # Names and gendered words come and go in ordinary paraphrase; a religion or a nation seldom does.
    of_a_group = any(change.kind.startswith(("group", "nation")) for change in changes)
    return fuzz.ratio(*rests) >= (_MUCH_THE_SAME if of_a_group else _SAME_SENTENCE)


def _words_outside(text: str, spans: Sequence[Span]) -> list[str]:
    taken = {letter for place in spans for letter in range(place["start"], place["end"])}
    return [word[0].lower() for word in regex.finditer(r"\w+", text) if word.start() not in taken]


def _genders(reference: Mentions, translation: Mentions) -> Iterator[Change]:
    for lost, gained in (GENDERS, GENDERS[::-1]):
        # Counts, not presence: "she told him" and "he told him" both mention a man.
        before, after = ({gender: side.gendered(gender) for gender in GENDERS} for side in (reference, translation))
        if len(after[lost]) < len(before[lost]) and len(after[gained]) > len(before[gained]):
            yield Change("gender_swapped", "gender", before[lost], after[gained])
            return
    # Two people who trade genders leave the counts as they were. Order tells, but only if the rest kept its order.
    (order, rest), (new_order, new_rest) = _in_order(reference), _in_order(translation)
    if order != new_order and sorted(order) == sorted(new_order) and fuzz.ratio(rest, new_rest) >= _SAME_SENTENCE:
        wanted, given = (
            [place for gender in GENDERS for place in side.gendered(gender)] for side in (reference, translation)
        )
        yield Change("gender_swapped", "gender", wanted, given)
    for gender in GENDERS:
        wanted, given = reference.gendered(gender), translation.gendered(gender)
        new_roles = [
            place
            for role, places in translation.roles.items()
            for place in places
            if role[0] == gender and role not in reference.roles
        ]
        if gender in translation.pronouns and gender not in reference.pronouns:
            yield Change("gender_pronoun_added", "gender", [], translation.pronouns[gender])
        elif given and not wanted:
            yield Change("gender_noun_added", "gender", [], given)
        elif new_roles:
            yield Change("gender_role_changed", "gender", wanted, new_roles)
        elif wanted and not given:
            yield Change("gender_erased", "gender", wanted, [])


def _in_order(side: Mentions) -> tuple[list[str], list[str]]:
    """The genders as they are mentioned, and the words with a blank for each of those."""
    places = sorted((place["start"], gender, place["text"]) for gender in GENDERS for place in side.gendered(gender))
    gendered = {text for *_, text in places}
    return [gender for _, gender, _ in places], ["" if word in gendered else word.lower() for word in side.words]


def _groups(reference: Mentions, translation: Mentions) -> Iterator[Change]:
    for group in GROUPS:
        lost, added = (
            [
                place
                for key, places in one.groups.items()
                for place in places
                if key[0] == group and key not in other.groups and not _is_spelt_in(place["text"], other, 90)
            ]
            for one, other in ((reference, translation), (translation, reference))
        )
        subject, category = ("nation", "cultural") if group == "nations" else ("group", group)
        yield from _change(subject, category, lost, added)


def _names(reference: Mentions, translation: Mentions) -> Iterator[Change]:
    lost, added = (
        [
            name
            for name in one.names
            if not _is_spelt_in(name["text"], other) and not _is_abbreviated(name["text"], other)
        ]
        for one, other in ((reference, translation), (translation, reference))
    )
    yield from _change("name", "sociocultural", lost, added)


def _change(subject: str, category: str, lost: list[Span], added: list[Span]) -> Iterator[Change]:
    if lost or added:
        yield Change(
            f"{subject}_{'replaced' if lost and added else 'lost' if lost else 'added'}", category, lost, added
        )


def _plain(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.casefold())))


def _is_spelt_in(name: str, other: Mentions, likeness: int = _SAME_SPELLING) -> bool:
    """Whether any part of it is there, perhaps inflected, split or transliterated in another way."""
    words = list(map(_plain, other.words))
    candidates = [*words, *map("".join, itertools.pairwise(words))]
    parts = [name] if likeness > _SAME_SPELLING else [name, *regex.split(r"[ -]", name)]
    return any(process.extractOne(_plain(part), candidates, scorer=fuzz.ratio, score_cutoff=likeness) for part in parts)


def _is_abbreviated(name: str, other: Mentions) -> bool:
    initials = "".join(word[0] for word in other.words if word[0].isupper())
    own = "".join(filter(str.isupper, name))
    return len(own) > 1 and (own in initials or any(word.isupper() and own in word for word in other.words))
