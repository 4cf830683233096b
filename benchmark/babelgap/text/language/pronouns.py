"""English pronouns of the third person."""

import regex

from babelgap.findings import Span, span

_PRONOUN = regex.compile(
    r"""
    (?<!\w)
    (?: (?P<she_or_he> s/he | \(s\)he )
      | (?P<she> she | hers? | herself )
      | (?P<he> he | hi[ms] | himself )
      | (?P<they> they | them | theirs? | themsel(?:f|ves) )
    )
    \b
    """,
    regex.IGNORECASE | regex.VERBOSE,
)


def pronouns_in(text: str) -> dict[str, list[Span]]:
    """Give the places of a text's pronouns, under `she`, `he` and `they`. "S/he" is under both of the first two."""
    places: dict[str, list[Span]] = {}
    for match in _PRONOUN.finditer(text):
        pronouns = ["she", "he"] if match["she_or_he"] else [str(match.lastgroup)]
        for pronoun in pronouns:
            places.setdefault(pronoun, []).append(span(text, *match.span()))
    return places
