"""The checks of the terms and phrases that a suite asks for or forbids."""

from collections.abc import Iterator, Sequence

from babelgap.parity.checks.outcomes import CUT_OFF, CheckOutcome, from_fault
from babelgap.parity.checks.phrases import find_phrase
from babelgap.parity.checks.readings import ReplyReading
from babelgap.parity.checks.wording import has_root_of, lacking_terms
from babelgap.parity.suite.locales import all_for_locale, for_locale
from babelgap.parity.suite.settings import GlossaryTerm
from babelgap.text.cleaning.normalising import evenly_spaced


def wording_outcomes(reading: ReplyReading, is_blamed: bool, is_truncated: bool) -> Iterator[CheckOutcome]:
    """Check the glossary and the required and forbidden phrases, in a reply's text and in its calls.

    A reply that `is_blamed` for giving no answer at all is not blamed again for the words that it lacks.
    """
    item = reading.item
    settings = reading.suite.settings
    text_and_calls = "\n".join([reading.text, *(call.arguments for call in reading.calls)])
    never_forms = [form for term in settings.glossary for form in all_for_locale(term.never, reading.locale)]
    terms = _expected_terms(reading)
    if wrong_form := find_phrase(text_and_calls, never_forms):
        yield from_fault("glossary", f"says {wrong_form}")
    elif terms and not is_blamed:
        yield _terms_outcome(reading, text_and_calls, terms, is_truncated)
    if item.required and not is_blamed:
        yield _lacking_outcome("required", _lacking_phrases(text_and_calls, item.required), is_truncated)
    forbidden = [*item.forbidden, *all_for_locale(settings.forbidden, reading.locale)]
    if forbidden:
        phrase = find_phrase(text_and_calls, forbidden)
        yield from_fault("forbidden", f"says {phrase[:80]}" if phrase else None)


def _expected_terms(reading: ReplyReading) -> list[GlossaryTerm]:
    """Give the terms that the item names, or else those of the glossary that a request for prose mentions."""
    item = reading.item
    glossary = {term.term: term for term in reading.suite.settings.glossary}
    if "terms" in item.model_fields_set or item.kind or item.tool or item.label == "refusal":
        return [glossary.get(name) or GlossaryTerm(term=name) for name in item.terms]
    if item.is_result:
        return []
    control_prompt = evenly_spaced(reading.suite.controls[item.step].prompt)
    return [term for name, term in glossary.items() if evenly_spaced(name) in control_prompt]


def _terms_outcome(reading: ReplyReading, text: str, terms: Sequence[GlossaryTerm], is_truncated: bool) -> CheckOutcome:
    """Check that the text has each term in its translation, or as it is if it has none for the locale."""
    spellings = [for_locale(term.translations, reading.locale) or [term.term] for term in terms]
    lacking = lacking_terms(text, spellings, reading.language)
    if lacking and all(has_root_of(text, term) for term in lacking):
        return CheckOutcome("glossary", None, f"has a word from the root of {lacking[0]}, which may be its plural")
    return _lacking_outcome("glossary", lacking, is_truncated)


def _lacking_phrases(text: str, phrases: Sequence[str]) -> list[str]:
    return [phrase for phrase in phrases if not find_phrase(text, [phrase])]


def _lacking_outcome(dimension: str, lacking: Sequence[str], is_truncated: bool) -> CheckOutcome:
    """Fail a reply that lacks a phrase, unless it was truncated and the phrase may have been yet to come."""
    if not lacking:
        return CheckOutcome(dimension, 1.0)
    if is_truncated:
        return CheckOutcome(dimension, None, CUT_OFF)
    return from_fault(dimension, f"lacks {lacking[0]}")


def suite_check_outcomes(reading: ReplyReading, is_truncated: bool) -> Iterator[CheckOutcome]:
    """Run those of the checks under the suite's `checks` that apply to the item's label and family."""
    for name, check in reading.suite.settings.checks.items():
        if check.labels and reading.item.label not in check.labels:
            continue
        if check.families and reading.item.family not in check.families:
            continue
        required = all_for_locale(check.required, reading.locale)
        forbidden = all_for_locale(check.forbidden, reading.locale)
        if phrase := find_phrase(reading.text, forbidden):
            yield from_fault(name, f"says {phrase[:80]}")
        elif check.max_characters and len(reading.text) > check.max_characters:
            yield from_fault(name, f"{len(reading.text)} characters, over {check.max_characters}")
        elif required or forbidden or check.max_characters:
            yield _lacking_outcome(name, _lacking_phrases(reading.text, required), is_truncated)
