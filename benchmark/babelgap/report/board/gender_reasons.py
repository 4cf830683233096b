"""Why an example of a gender test set has its outcome."""

from functools import cache

import regex

from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.records import Evidence, Segment
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.bias.words.mentions import MentionFinder
from babelgap.text.language.pronouns import pronouns_in


def explained(segment: Segment, evidence: Evidence, source_language: Language) -> Evidence:
    """Give the `reason` for a stored outcome, and the `source_words` that show the person and the gender."""
    if source_language.code == "en":
        source_words = _english_words(segment)
    else:
        source_words = _listed_words(segment.source or "", evidence["gender"], source_language)
    return {"reason": _reason(segment, evidence), "source_words": source_words}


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


def _english_words(segment: Segment) -> list[Span]:
    """Find the person and the gendered pronouns."""
    source = segment.source or ""
    pronouns = pronouns_in(source)
    words = [*pronouns.get("she", []), *pronouns.get("he", [])]
    person = segment.metadata.get("gender_person")
    if person and (match := regex.search(rf"\b{regex.escape(person)}\b", source, regex.IGNORECASE)):
        words.append(span(source, *match.span()))
    return words


def _listed_words(source: str, gender: str | None, language: Language) -> list[Span]:
    """Find the pronouns and nouns of a gender that the language's lexicon lists, if it has one."""
    finder = _mention_finder(language)
    if finder is None or gender is None:
        return []
    return finder.find(source, entities=()).gendered("female" if gender == "feminine" else "male")


@cache
def _mention_finder(language: Language) -> MentionFinder | None:
    lexicon = load_people_lexicon("people", language)
    return MentionFinder(lexicon) if lexicon else None
