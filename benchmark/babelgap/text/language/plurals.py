"""The plural forms of a language, from CLDR."""

from collections.abc import Collection, Mapping
from functools import cache

from babelgap.languages import Language
from babelgap.text.language.locale_data import locale_of

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
COUNTS_TRIED = range(1000)  # as gettext tries them
_MOST_EXACT_COUNTS = 4  # a form for only this many numbers may do without the number, as in gettext


@cache
def counts_by_form(language: Language | None) -> Mapping[str, list[int]]:
    """Give the whole numbers that take each form, or nothing if the language is not known.

    A form that is only for fractions or for millions, like `many` in French, is not among them.
    """
    locale = locale_of(language) if language else None
    if locale is None:
        return {}
    counts: dict[str, list[int]] = {}
    for count in COUNTS_TRIED:
        counts.setdefault(locale.plural_form(count), []).append(count)
    return {form: counts[form] for form in PLURAL_FORMS if form in counts}


def are_exact(counts: Collection[int]) -> bool:
    """Tell whether a form is for so few numbers that it may spell them out, as “one file” does."""
    return len(counts) <= _MOST_EXACT_COUNTS


def is_exact_form(form: str, language: Language | None) -> bool:
    """Tell whether a form may do without its number. One that the language does not have is for a special case."""
    return form != "other" and are_exact(counts_by_form(language).get(form, ()))


def lacking_forms(given: Collection[str], language: Language | None) -> list[str]:
    """Give the forms that a language needs and that are not given. Selectors such as `=1` may stand for one."""
    return [
        form
        for form, counts in counts_by_form(language).items()
        if form not in given and not all(f"={count}" in given for count in counts)
    ]


def lacking_forms_reason(forms: Collection[str], language: Language) -> str:
    """Say which forms are lacking, each with a few of the numbers that it is for."""
    counts = counts_by_form(language)
    listed = [f"`{form}` ({', '.join(map(str, counts[form][:3]))})" for form in forms if form in counts]
    return f"It lacks a plural form that {language.name} needs: {' and '.join(listed)}."
