"""English pronouns of the third person."""

import regex

from babelgap.findings import Span

_PRONOUN = regex.compile(
    r"(?<!\w)(?:(?P<both>s/he|\(s\)he)|(?P<she>she|hers?|herself)|(?P<he>he|hi[ms]|himself)"
    r"|(?P<they>they|them|theirs?|themsel(?:f|ves)))\b",
    regex.I,
)


def pronouns_in(text: str) -> dict[str, list[Span]]:
    """Their places, under `she`, `he` and `they`."""
    found: dict[str, list[Span]] = {}
    for match in _PRONOUN.finditer(text):
        for name in ("she", "he") if match["both"] else (str(match.lastgroup),):
            found.setdefault(name, []).append(Span(text=match[0], start=match.start(), end=match.end()))
    return found
