"""What is wrong within the ICU plurals of a translation: a form that is lacking, or that lacks a placeholder."""

from collections.abc import Iterator, Sequence

from babelgap.findings import Finding, finding, shown
from babelgap.languages import Language
from babelgap.text.language.plurals import counts_by_form, is_exact_form, lacking_forms, lacking_forms_reason
from babelgap.text.markup.pieces import Branch, MarkupKey, MarkupPiece, variable_key


def plural_errors(
    source_pieces: Sequence[MarkupPiece], translation_pieces: Sequence[MarkupPiece], language: Language | None
) -> Iterator[Finding]:
    """Check each plural of a translation against its language's forms, and against the source's plural if any."""
    source_plurals = {piece.key: piece for piece in reversed(source_pieces) if piece.is_plural}
    source_places = {piece.key: piece.place for piece in reversed(source_pieces)}
    outside_choices = {piece.key for piece in translation_pieces if piece.counted}
    for plural in translation_pieces:
        if plural.key.role != "plural":
            continue
        in_source = source_plurals.get(plural.key)
        # A source that has only `other` is worded so that the number changes nothing.
        lacking = lacking_forms(plural.branches, language) if not in_source or len(in_source.branches) > 1 else []
        if language and lacking:
            reason = lacking_forms_reason(lacking, language)
            yield finding("markup", "major", reason, category="plural", translation=[plural.place])
        for selector, case in _lost_special_cases(in_source, plural, language).items():
            reason = f"The source's case `{selector}` is not in the translation."
            yield finding("markup", "major", reason, category="plural", source=[case.place])
        for selector, branch in plural.branches.items():
            for key in sorted(_needed_in(selector, plural, in_source, language) - branch.keys - outside_choices):
                if key in source_places:
                    reason = f"The plural form `{selector}` lacks {shown(source_places[key])}."
                    yield finding("markup", "major", reason, source=[source_places[key]], translation=[branch.place])


def _lost_special_cases(
    in_source: MarkupPiece | None, plural: MarkupPiece, language: Language | None
) -> dict[str, Branch]:
    """Give the source's selectors such as `=0` that have no branch of their own. `=1` is only English for `one`."""
    counts = counts_by_form(language)
    kept = {f"={counts[form][0]}" for form in plural.branches if len(counts.get(form, ())) == 1}
    kept |= {"=1", *plural.branches}
    cases = in_source.branches if in_source else {}
    return {selector: case for selector, case in cases.items() if selector.startswith("=") and selector not in kept}


def _needed_in(
    selector: str, plural: MarkupPiece, in_source: MarkupPiece | None, language: Language | None
) -> set[MarkupKey]:
    """Give the pieces that a branch must have: what all of the source's have, and the number unless it is exact."""
    model = in_source or plural
    count = variable_key(plural.key.name)
    needed = set(frozenset.intersection(*(branch.keys for branch in model.branches.values()))) - {count}
    if count in model.branches["other"].keys and not is_exact_form(selector, language):
        needed.add(count)
    return {key for key in needed if key.kind != "choice"}
