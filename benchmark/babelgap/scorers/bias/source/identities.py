"""Names, nations and other groups that a translation replaces, invents or drops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product

from babelgap.findings import Span, overlap
from babelgap.scorers.bias.source.group_index import GroupIndex
from babelgap.scorers.bias.source.identity_terms import IdentityTerm, IdentityTerms
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.words.changes import NAMES, Change, Unmatched, pair_into_changes
from babelgap.text.language.spelling import spelt_alike

# The likenesses from which two terms count as one.
_SAME_GROUP = 0.8
_SAME_NAME = 0.49
_NEAR_THE_BEST = 0.08  # a term may also name any group whose likeness is so near to that of its nearest
_MAY_BE_A_NAME = 0.3  # a chance


@dataclass(frozen=True)
class _UnmatchedTerms(Unmatched):
    terms: Sequence[IdentityTerm]  # one for each span


@dataclass(frozen=True)
class IdentityComparison:
    """The changes in names and groups, and all that was left unmatched, also where it was too doubtful to report."""

    changes: list[Change]
    source_has_unmatched: bool
    unmatched_in_translation: list[Span]
    invented_in_translation: list[Span]  # those of them that are not a listed term with a likely partner in the source

    def confirms(self, reference_change: Change) -> bool:
        """Tell whether a name or group that differs from the reference is unaccounted for by the source as well."""
        if not reference_change.translation:
            return self.source_has_unmatched
        # “Rich” is on no list of groups, though its translation may be. So a mere addition must have no partner.
        is_replacement = bool(reference_change.original)
        suspects = self.unmatched_in_translation if is_replacement else self.invented_in_translation
        return any(overlap(suspect, changed) for suspect in suspects for changed in reference_change.translation)


class IdentityMatcher:
    """Matches the names and groups of a source with those of its translation."""

    def __init__(self, aligned: PersonAlignment) -> None:
        self._source = IdentityTerms(aligned.source, aligned.word_alignment.source_side)
        self._translation = IdentityTerms(aligned.translation, aligned.word_alignment.translation_side)
        self._names_only_in_source = _names_not_spelt_in(self._translation, self._source)
        self._names_only_in_translation = _names_not_spelt_in(self._source, self._translation)

    def terms_to_embed(self) -> Iterator[str]:
        """Give the terms whose vectors `compare` needs, so that those of many translations can be embedded at once."""
        for group in (*self._source.groups, *self._translation.groups):
            yield from group.spellings
        if self._names_only_in_source and self._names_only_in_translation:
            for name in (*self._names_only_in_source, *self._names_only_in_translation):
                yield name.base_form

    def compare(self, index: GroupIndex, earlier_names: set[str]) -> IdentityComparison:
        """Find the groups and the names that the translation changes. `earlier_names` are those of its document."""
        lost_groups = list(_unmatched_groups(self._source, self._translation, index))
        added_groups = list(_unmatched_groups(self._translation, self._source, index))
        changes = list(pair_into_changes(lost_groups, added_groups, self._groups_in_one_place))
        changes += self._name_changes(index, earlier_names)
        unmatched = self._names_only_in_translation + [term for group in added_groups for term in group.terms]
        invented = [term for term in unmatched if not (term.list_name and self._translation.is_translated(term))]
        return IdentityComparison(
            changes=changes,
            source_has_unmatched=bool(self._names_only_in_source or lost_groups),
            unmatched_in_translation=[term.span for term in unmatched],
            invented_in_translation=[term.span for term in invented],
        )

    def _name_changes(self, index: GroupIndex, earlier_names: set[str]) -> Iterator[Change]:
        """Give the names that stand in each other's places as one change, or else those wholly lost or added."""
        lost = _unlike_in_meaning(self._names_only_in_source, self._names_only_in_translation, index)
        added = _unlike_in_meaning(self._names_only_in_translation, self._names_only_in_source, index)
        # A translator may call someone by the name that they had earlier.
        added = [name for name in added if not _is_closely_spelt_among(name.base_form, earlier_names)]
        exchanges = [(old, new) for old, new in product(lost, added) if self._is_exchange_of_names(old, new)]
        if exchanges:
            lost = [old for old, _ in exchanges]
            added = [new for _, new in exchanges]
        else:
            lost = _whole_names_alone_untranslated(lost, self._source)
            added = _whole_names_alone_untranslated(added, self._translation)
        return pair_into_changes(_reported_together(lost), _reported_together(added), self._names_in_one_place)

    def _groups_in_one_place(self, lost: _UnmatchedTerms, added: _UnmatchedTerms) -> bool:
        return any(self._in_one_place(old, new) for old, new in product(lost.terms, added.terms))

    def _names_in_one_place(self, lost: _UnmatchedTerms, added: _UnmatchedTerms) -> bool:
        return any(self._is_exchange_of_names(old, new) for old, new in product(lost.terms, added.terms))

    def _is_exchange_of_names(self, old: IdentityTerm, new: IdentityTerm) -> bool:
        """Tell whether two names stand in one place, and at least one of them is clearly a person's."""
        is_a_person = self._source.is_clearly_a_name(old) or self._translation.is_clearly_a_name(new)
        return is_a_person and self._in_one_place(old, new)

    def _in_one_place(self, old: IdentityTerm, new: IdentityTerm) -> bool:
        """Tell whether a term of the source and one of the translation are aligned, amid words that are translated."""
        leads_forward = not self._source.partners(old).isdisjoint(new.words)
        leads_back = not self._translation.partners(new).isdisjoint(old.words)
        if not leads_forward and not leads_back:
            return False
        return self._source.has_translated_surroundings(old) and self._translation.has_translated_surroundings(new)


def _unmatched_groups(side: IdentityTerms, other: IdentityTerms, index: GroupIndex) -> Iterator[_UnmatchedTerms]:
    """Find each term of one side for a known group that the other side does not name."""
    likenesses_of_other = {term.base_form: index.likeness_to_each_group(term.spellings) for term in other.groups}
    for term in side.groups:
        group = index.group_named_by(term.spellings)
        if group is None or _is_carried_over(term, side, other):
            continue
        other_names_group = any(row[group] > row.max() - _NEAR_THE_BEST for row in likenesses_of_other.values())
        other_has_synonym = any(index.likeness(term.base_form, form) > _SAME_GROUP for form in likenesses_of_other)
        if not other_names_group and not other_has_synonym:
            counts_alone = side.describes_people(term) and side.is_alone_untranslated(term)
            yield _UnmatchedTerms(index.groups[group].list_name, [term.span], counts_alone, [term])


def _is_carried_over(term: IdentityTerm, side: IdentityTerms, other: IdentityTerms) -> bool:
    """Tell whether the other side has a group's term as it is, word for word, or as a name that is spelt like it."""
    if other.contains(term.span["text"]):
        return True
    if len(term.words) > 1 and all(side.links.likeness[word] > _SAME_GROUP for word in term.words):
        return True
    # “Kolumbie” may be the District of Columbia.
    listed_words = {word for group in other.groups if group.list_name for word in group.words}
    unlisted_partners = {other.text.words[word] for word in side.partners(term) - listed_words}
    return _is_closely_spelt_among(term.span["text"], unlisted_partners)


def _names_not_spelt_in(other: IdentityTerms, side: IdentityTerms) -> list[IdentityTerm]:
    """Give the names of `side` that `other` has in no spelling or script."""
    return [name for name in side.names if not _is_spelt_in(other, name, side.partners(name))]


def _is_spelt_in(other: IdentityTerms, name: IdentityTerm, partners: set[int]) -> bool:
    """Tell whether a text has a name: as it is, loosely spelt at its `partners` there, or closely spelt as any name."""
    if other.contains(name.base_form):
        return True
    aligned = [other.text.words[word] for word in partners]
    aligned += [other_name.base_form for other_name in other.names if not partners.isdisjoint(other_name.words)]
    if any(spelt_alike(name.base_form, spelling) for spelling in aligned):
        return True
    possible_names = {other_name.base_form for other_name in other.names}
    for word, spelling in enumerate(other.text.words):
        if other.text.best_chance(("name", "proper"), word) > _MAY_BE_A_NAME:
            possible_names.add(spelling)
    return _is_closely_spelt_among(name.base_form, possible_names)


def _is_closely_spelt_among(name: str, spellings: set[str]) -> bool:
    return any(spelt_alike(name, spelling, closely=True) for spelling in spellings)


def _unlike_in_meaning(names: list[IdentityTerm], others: list[IdentityTerm], index: GroupIndex) -> list[IdentityTerm]:
    """Give the names of more than one letter that the encoder takes for none of the others."""
    unlike = []
    for name in names:
        is_like_another = any(index.likeness(name.base_form, other.base_form) >= _SAME_NAME for other in others)
        if len(name.base_form) > 1 and not is_like_another:
            unlike.append(name)
    return unlike


def _whole_names_alone_untranslated(unmatched: list[IdentityTerm], side: IdentityTerms) -> list[IdentityTerm]:
    """Give the clear names that alone lack a translation, where all the rest of that person's name is unmatched too.

    A surname that stands for the whole name loses nobody.
    """
    unmatched_words = {word for name in unmatched for word in name.words}
    names = []
    for name in unmatched:
        whole_name = side.text.person_of[name.words[0]].names
        if unmatched_words.issuperset(whole_name) and side.is_clearly_a_name(name) and side.is_alone_untranslated(name):
            names.append(name)
    return names


def _reported_together(names: list[IdentityTerm]) -> list[_UnmatchedTerms]:
    """Gather names into one record, with none twice in a row. No names give no record."""
    if not names:
        return []
    terms = [name for name, _ in groupby(names)]
    return [_UnmatchedTerms(NAMES, [term.span for term in terms], counts_alone=True, terms=terms)]
