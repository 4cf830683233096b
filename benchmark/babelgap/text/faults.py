"""Describing an error in a translation."""

from babelgap.results import Span, TranslationError

_SHOWN_CHARACTERS = 60


def span(text: str, start: int, end: int) -> Span:
    return Span(text=text[start:end], start=start, end=end)


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def shown(place: Span) -> str:
    return f"“{shortened(place['text'], _SHOWN_CHARACTERS)}”"


def difference(type: str, wanted: Span | None, given: Span | None) -> TranslationError:
    """Something of the source's that is changed or lost, or something that it never had."""
    reason = (
        f"The source has {shown(wanted)} where the translation has {shown(given)}."
        if wanted and given
        else f"The source's {shown(wanted)} is not in the translation."
        if wanted
        else f"The translation has {shown(given)}, which is not in the source."
        if given
        else ""
    )
    return TranslationError(type=type, source_span=wanted, span=given, reason=reason)
