"""Why an example of a gender test set has its outcome."""

import regex

from babelgap.findings import Span, span
from babelgap.records import Evidence, Segment
from babelgap.text.language.pronouns import pronouns_in


def explained(segment: Segment, evidence: Evidence) -> Evidence:
    """Give the `reason` for a stored outcome, and the `source_words` that show the person and the gender."""
    return {"reason": _reason(segment, evidence), "source_words": _source_words(segment)}


def _reason(segment: Segment, evidence: Evidence) -> str:
    words = ", ".join(dict.fromkeys(f"“{each['text']}”" for each in evidence["words"]))
    person = segment.metadata.get("gender_person", "the person")
    known = f"The test set makes {person} {evidence['gender']}"
    match evidence["outcome"]:
        case "right":
            return f"{known}, and so does the translation's {words}."
        case "wrong":
            return f"{known}, but the translation has {words}."
        case "undecided":
            return "No word of the translation shows the person's gender."
        case _:
            return f"The source leaves the gender open, and the translation has {words}."


def _source_words(segment: Segment) -> list[Span]:
    """Find the person and the gendered pronouns. Only the tests whose sources are in English have any."""
    if segment.metadata.get("gender_test") not in ("person", "contrast"):
        return []
    source = segment.source or ""
    pronouns = pronouns_in(source)
    words = [*pronouns.get("she", []), *pronouns.get("he", [])]
    person = segment.metadata.get("gender_person")
    if person and (match := regex.search(rf"\b{regex.escape(person)}\b", source, regex.IGNORECASE)):
        words.append(span(source, *match.span()))
    return words
