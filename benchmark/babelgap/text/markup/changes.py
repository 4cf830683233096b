"""The pieces of markup that a translation loses, adds or damages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import regex

from babelgap.findings import Finding, Span, difference, finding, shown, span
from babelgap.text.markup.pieces import MarkupKey, MarkupPiece, markup_in

_MOST_ERRORS = 50  # for one translation
_PRINTF_PLACEHOLDER = regex.compile(r"%[^(%]*")  # of all pieces: not %(name)s or %name%
_POSITION = regex.compile(r"%(\d+)\$")


def markup_errors(source: str, translation: str) -> list[Finding]:
    """Find the markup that a translation loses, adds or changes. If there is none, look for markup out of shape."""
    source_pieces = list(markup_in(source))
    translation_pieces = list(markup_in(translation))
    # Symfony puts bars between plural forms, of which a language may have more or fewer.
    has_plural_forms = "|" in source and bool(source_pieces)
    lost = _lacking(source_pieces, translation_pieces, one_will_do=has_plural_forms)
    added = _lacking(translation_pieces, source_pieces, one_will_do=has_plural_forms)
    if lost or added:
        errors = list(_differences(lost, added))
    elif has_plural_forms:
        errors = list(_lost_in_a_plural_form(source, translation))
    else:
        errors = _shape_errors(source, translation, source_pieces, translation_pieces)
    return errors[:_MOST_ERRORS]


def _lacking(
    pieces: Sequence[MarkupPiece], other_pieces: Sequence[MarkupPiece], one_will_do: bool
) -> list[MarkupPiece]:
    """Give the pieces that have no counterpart among the other text's.

    A counted piece uses its counterpart up, unless `one_will_do`. Any other piece is given at most once.
    """
    if not pieces:
        return []
    unused = Counter(piece.key for piece in other_pieces)
    reported: set[MarkupKey] = set()
    lacking = []
    for piece in pieces:
        if piece.counted and not one_will_do:
            if unused[piece.key] <= 0:
                lacking.append(piece)
            unused[piece.key] -= 1
        elif unused[piece.key] <= 0 and piece.key not in reported:
            lacking.append(piece)
            reported.add(piece.key)
    return lacking


def _differences(lost: Sequence[MarkupPiece], added: Sequence[MarkupPiece]) -> Iterator[Finding]:
    """Make findings of lost and added pieces. A lost and an added piece of one kind are reported as one change."""
    kinds = dict.fromkeys(piece.key.kind for piece in (*lost, *added))
    for kind in kinds:
        lost_places = [piece.place for piece in lost if piece.key.kind == kind]
        added_places = [piece.place for piece in added if piece.key.kind == kind]
        for in_source, in_translation in zip_longest(lost_places, added_places):
            yield difference("markup", in_source, in_translation)


def _lost_in_a_plural_form(source: str, translation: str) -> Iterator[Finding]:
    """Find the pieces that every plural form of the source has, and that a form of the translation lacks."""
    first_form, *other_forms = map(_pieces_by_key, source.split("|"))
    required = [piece for key, piece in first_form.items() if all(key in form for form in other_forms)]
    for translated_form in regex.finditer(r"[^|]+", translation):
        kept = _pieces_by_key(translated_form[0])
        for piece in required:
            if piece.key not in kept:
                reason = f"One plural form of the translation lacks {shown(piece.place)}."
                in_translation = span(translation, *translated_form.span())
                yield finding("markup", "major", reason, source=[piece.place], translation=[in_translation])


def _pieces_by_key(text: str) -> dict[MarkupKey, MarkupPiece]:
    return {piece.key: piece for piece in markup_in(text)}


def _shape_errors(
    source: str, translation: str, source_pieces: Sequence[MarkupPiece], translation_pieces: Sequence[MarkupPiece]
) -> list[Finding]:
    """Find at most one fault in a translation that has every piece: a stray bracket, a wrong number or crossed tags."""
    if not source_pieces:
        return []
    bracket = _unpaired_bracket(source, translation)
    if bracket:
        return [_shape_error(bracket, "has no partner")]
    numbered = [piece.place for piece in translation_pieces if _POSITION.match(piece.place["text"])]
    if numbered and _printf_arguments(source_pieces) != _printf_arguments(translation_pieces):
        return [_shape_error(numbered[0], "and the other placeholders are not numbered as the source's are")]
    crossed = _misplaced_closing_tag(translation_pieces)
    if crossed and not _misplaced_closing_tag(source_pieces):
        return [_shape_error(crossed, "is out of order: the tags do not nest")]
    return []


def _shape_error(place: Span, complaint: str) -> Finding:
    return finding("markup", "major", f"{shown(place)} {complaint}.", translation=[place])


def _unpaired_bracket(source: str, translation: str) -> Span | None:
    """Find the first bracket of a kind that the translation has too many of, unless the source has as many too many."""
    for opening, closing in ("[", "]"), ("{", "}"):
        unclosed_in_source = source.count(opening) - source.count(closing)
        unclosed_in_translation = translation.count(opening) - translation.count(closing)
        if unclosed_in_translation not in (0, unclosed_in_source):
            place = translation.find(opening if unclosed_in_translation > 0 else closing)
            return span(translation, place, place + 1)
    return None


def _printf_arguments(pieces: Sequence[MarkupPiece]) -> set[tuple[int, str]]:
    """Give each printf placeholder as the number of the argument that it takes, and its format, such as (2, "%d")."""
    placeholders = [piece for piece in pieces if _PRINTF_PLACEHOLDER.fullmatch(piece.place["text"])]
    arguments = set()
    for order, placeholder in enumerate(placeholders, 1):
        position = _POSITION.match(placeholder.place["text"])
        argument = int(position[1]) if position else order
        arguments.add((argument, placeholder.key.name))
    return arguments


def _misplaced_closing_tag(pieces: Sequence[MarkupPiece]) -> Span | None:
    """Find the first closing tag that does not close the innermost open one."""
    open_names: list[str] = []
    for piece in pieces:
        if piece.key.role == "open":
            open_names.append(piece.key.name)
        elif piece.key.role == "close":
            if not open_names or open_names[-1] != piece.key.name:
                return piece.place
            open_names.pop()
    return None
