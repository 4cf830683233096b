"""Countries and their adjectives in any language, from CLDR."""

from collections.abc import Mapping, Sequence

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from babelgap.errors import InputError
from babelgap.languages import Language

# A language's name is as a rule its country's adjective, but these belong to no one country.
_SHARED_LANGUAGES = ("ar", "en", "pt", "sw", "la", "eo")
_NOT_COUNTRIES = ("ZZ", "QO", "EZ", "UN", "XA", "XB")
_ISO_639_1_LETTERS = 2  # the larger languages have a code this short


def nations_in(language: Language, more_terms: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Give a line of terms for each country: its name, its adjectives, and the `more_terms` under its region code."""
    try:
        locale = Locale.parse(f"{language.code}_{language.script}")
    except (UnknownLocaleError, ValueError) as error:
        raise InputError(f"CLDR has no countries in {language.name}. List `nations`, not `regions`.") from error
    terms_by_region = {
        region: [name]
        for region, name in locale.territories.items()
        if region.isalpha() and region not in _NOT_COUNTRIES
    }
    for code, language_name in locale.languages.items():
        region = _home_region(code)
        if region in terms_by_region:
            terms_by_region[region].append(language_name.lower())
    regions = sorted({*terms_by_region, *more_terms})
    return [[*terms_by_region.get(region, ()), *more_terms.get(region, ())] for region in regions]


def _home_region(language_code: str) -> str | None:
    """Give the code of the one country that a language belongs to and is official in, if there is one."""
    if len(language_code) != _ISO_639_1_LETTERS or language_code in _SHARED_LANGUAGES:
        return None
    likeliest_locale: str = get_global("likely_subtags").get(language_code, "")
    region = likeliest_locale.rpartition("_")[2]
    languages_there = get_global("territory_languages").get(region, {})
    status = languages_there.get(language_code, {}).get("official_status")
    return region if status == "official" else None
