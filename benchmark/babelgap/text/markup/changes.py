"""The pieces of markup that a translation loses, adds or damages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import regex

from babelgap.findings import Finding, Span, difference, finding, shown, span
from babelgap.languages import Language
from babelgap.text.language.plurals import counts_by_form
from babelgap.text.markup.pieces import MarkupKey, MarkupPiece, markup_in, variable_key
from babelgap.text.markup.plural_choices import plural_errors
from babelgap.text.markup.printf import DIALECTS, has_directives, is_count_name, printf_errors

_MOST_ERRORS = 50  # for one translation
_PRINTF_PLACEHOLDER = regex.compile(r"%[^(%{]*[a-zA-Z@]")  # of all pieces: not %(name)s, %{name} or %name%
_POSITION = regex.compile(r"%(\d+)\$")
_TYPOGRAPHIC_TAGS = ("sup", "bdi", "wbr")  # a language may need these where the source does not
_QUOTING_SYNTAXES = ("icu", "message-format")
# In both, two apostrophes are one that quotes nothing. Java's own MessageFormat takes any other for a quotation.
_LONE_APOSTROPHE = regex.compile(r"''(*SKIP)(*FAIL)|'")
_APOSTROPHE_BEFORE_SYNTAX = regex.compile(r"''(*SKIP)(*FAIL)|'(?=[{}#])")
_SHOWN_AFTER_APOSTROPHE = 10


@dataclass(frozen=True)
class MessageRules:
    """What a localisation file declares of one message. Where it declares nothing, placeholders are guessed."""

    syntax: str = ""  # a dialect of printf, or icu, message-format, fluent, or plain for one that is no printf format
    language: Language | None = None  # the translation's
    plural_source: str | None = None  # the source's general form, if this form is for a few exact numbers
    is_message: bool = False


def markup_errors(source: str, translation: str, rules: MessageRules | None = None) -> list[Finding]:
    """Find the markup that a translation loses, adds or changes. If there is none, look for markup out of shape."""
    rules = rules or MessageRules()
    source_pieces = markup_in(source)
    translation_pieces = markup_in(translation)
    general_source = rules.plural_source or source
    is_printf = _is_printf_format(general_source, rules.syntax)
    errors = printf_errors(general_source, translation, rules.syntax, bool(rules.plural_source)) if is_printf else []
    errors = [_placed_in(source, general_source, error) for error in errors]
    if rules.syntax in _QUOTING_SYNTAXES or (not rules.syntax and any(piece.branches for piece in source_pieces)):
        errors += _quoting_errors(source, translation, translation_pieces, rules.syntax)

    has_numbered = not is_printf and _has_numbered_placeholders(source_pieces, translation)

    def is_compared(piece: MarkupPiece) -> bool:
        """Leave out what the declared syntax has checked already, or does not have."""
        if piece.key.kind == "numbered":
            return has_numbered
        if rules.syntax == "fluent" and piece.key.role == "select":  # each language chooses by what it likes
            return False
        if piece.key.kind != "placeholder" or not piece.key.name.startswith("%"):
            return True
        return not is_printf and (rules.syntax in ("", *DIALECTS) or piece.key.name.startswith("%{"))

    compared = [list(filter(is_compared, pieces)) for pieces in (source_pieces, translation_pieces)]
    if not any(error["severity"] == "critical" for error in errors):
        errors += _piece_errors(source, translation, compared[0], compared[1], rules)
    return errors[:_MOST_ERRORS]


def _is_printf_format(text: str, syntax: str) -> bool:
    """Tell whether a program gives a text to printf. Android's and Apple's do so only if it has a directive."""
    takes_arguments = has_directives(text, syntax) if syntax in DIALECTS else None
    return bool(takes_arguments) if syntax in ("java", "apple") else takes_arguments is not None


def _placed_in(source: str, general_source: str, error: Finding) -> Finding:
    """Move a finding's spans from the source's general plural form to the form that is shown."""
    if source == general_source:
        return error
    starts = [(source.find(place["text"]), len(place["text"])) for place in error["source"]]
    return error | {"source": [span(source, start, start + length) for start, length in starts if start >= 0]}


def _has_numbered_placeholders(source_pieces: Sequence[MarkupPiece], translation: str) -> bool:
    """Tell Qt's %1 from a percentage that is written so, which a translation would have as a bare number."""
    first = next((piece.key.name for piece in source_pieces if piece.key.kind == "numbered"), None)
    if first is None or not first[1:].isdigit():
        return first is not None
    return not regex.search(rf"(?<![%\d]){first[1:]}\s?(?:%|per ?cent|Prozent)", translation)


def _quoting_errors(source: str, translation: str, pieces: Sequence[MarkupPiece], syntax: str) -> list[Finding]:
    """Find an apostrophe that quotes what follows it, so that a placeholder is shown as it is written."""
    if not any(piece.key.kind in ("placeholder", "choice") for piece in pieces):
        return []
    pattern = _LONE_APOSTROPHE if syntax == "message-format" else _APOSTROPHE_BEFORE_SYNTAX
    apostrophe = pattern.search(translation)
    if not apostrophe or pattern.search(source):
        return []
    place = span(translation, apostrophe.start(), min(len(translation), apostrophe.end() + _SHOWN_AFTER_APOSTROPHE))
    reason = f"The apostrophe of {shown(place)} starts a quotation, in which no placeholder is filled. Write '' or ’."
    return [finding("markup", "critical", reason, translation=[place])]


def _piece_errors(
    source: str,
    translation: str,
    source_pieces: Sequence[MarkupPiece],
    translation_pieces: Sequence[MarkupPiece],
    rules: MessageRules,
) -> list[Finding]:
    """Compare two texts' pieces. If the translation has the right ones, look at its plurals and its shape."""
    # Symfony puts bars between plural forms, of which a language may have more or fewer.
    has_bars = "|" in source and bool(source_pieces)
    lost = _lacking(source_pieces, translation_pieces, one_will_do=has_bars)
    added = _lacking(translation_pieces, source_pieces, one_will_do=has_bars)
    added = [piece for piece in added if piece.key.name not in _TYPOGRAPHIC_TAGS]
    if rules.is_message:  # whose backticks are mostly quotation marks
        lost = [piece for piece in lost if not _is_quoted_in(translation, piece)]
        added = [piece for piece in added if not _is_quoted_in(source, piece)]
    lost, added = _without_free_choices(lost, added, source_pieces, rules)
    if lost or added:
        return list(_differences(_one_for_a_pair(lost), _one_for_a_pair(added)))
    if has_bars:
        return list(_lost_in_a_plural_form(source, translation))
    errors = _shape_errors(source, translation, source_pieces, translation_pieces)
    errors += islice(plural_errors(source_pieces, translation_pieces, rules.language), _MOST_ERRORS)
    return errors


def _is_quoted_in(text: str, piece: MarkupPiece) -> bool:
    return piece.key.kind == "code" and piece.key.name.strip("`") in text


def _one_for_a_pair(pieces: Sequence[MarkupPiece]) -> list[MarkupPiece]:
    """Leave out a closing tag whose opening one is among the pieces too, since the two are one fault."""
    opened = {piece.key.name for piece in pieces if piece.key.role == "open"}
    return [piece for piece in pieces if piece.key.role != "close" or piece.key.name not in opened]


def _without_free_choices(
    lost: list[MarkupPiece], added: list[MarkupPiece], source_pieces: Sequence[MarkupPiece], rules: MessageRules
) -> tuple[list[MarkupPiece], list[MarkupPiece]]:
    """Leave out the differences that a language is free to make in its plurals."""
    plural_counts = {variable_key(piece.key.name) for piece in source_pieces if piece.is_plural}
    shown_keys = {piece.key for piece in source_pieces} - plural_counts
    # It may show a plural's number where the source does not, and make a plural of a number that has none.
    added = [piece for piece in added if piece.key not in plural_counts]
    added = [piece for piece in added if not (piece.is_plural and variable_key(piece.key.name) in shown_keys)]
    if len(counts_by_form(rules.language)) == 1:
        lost = [piece for piece in lost if not piece.is_plural]
    if rules.plural_source:
        general_keys = {piece.key for piece in markup_in(rules.plural_source)}
        added = [piece for piece in added if piece.key not in general_keys]
        placeholders = {piece.key for piece in source_pieces if piece.key.kind in ("placeholder", "numbered")}
        if len(lost) == 1 and not added and lost[0].key in placeholders:
            name = lost[0].key.name
            if len(placeholders) == 1 or name.endswith("d") or is_count_name(name.strip("%${}()s")):
                lost = []
    return lost, added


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
    in_source = _printf_arguments(source_pieces)
    in_translation = _printf_arguments(translation_pieces)
    if in_source.keys() != in_translation.keys():
        misplaced = next((in_translation[key] for key in in_translation if key not in in_source), None)
        reason = "does not get the argument that it has in the source. To reorder arguments, number them, as in %2$d"
        if misplaced:
            return [_shape_error(misplaced, reason) | {"severity": "critical"}]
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


def _printf_arguments(pieces: Sequence[MarkupPiece]) -> dict[tuple[int, str], Span]:
    """Give each printf placeholder by the number of the argument that it takes and its format, such as (2, "%d")."""
    placeholders = [piece for piece in pieces if piece.counted and _PRINTF_PLACEHOLDER.fullmatch(piece.place["text"])]
    arguments = {}
    for order, placeholder in enumerate(placeholders, 1):
        position = _POSITION.match(placeholder.place["text"])
        argument = int(position[1]) if position else order
        arguments[argument, placeholder.key.name] = placeholder.place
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
