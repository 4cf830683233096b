"""Countries and their adjectives in any language, from CLDR."""

from collections.abc import Mapping, Sequence

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from babelgap.errors import InputError
from babelgap.languages import Language

# A language's name is as a rule its country's adjective, but these belong to no one country.
_SHARED = ("ar", "en", "pt", "sw", "la", "eo")
_NO_COUNTRIES = ("ZZ", "QO", "EZ", "UN", "XA", "XB")


def nations_in(language: Language, more: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """A line for each country. `more` has further terms by region code."""
    try:
        locale = Locale.parse(f"{language.code}_{language.script}")
    except (UnknownLocaleError, ValueError) as error:
        raise InputError(f"CLDR has no countries in {language.name}. List `nations`, not `regions`.") from error
    found = {
        region: [name]
        for region, name in locale.territories.items()
        if region.isalpha() and region not in _NO_COUNTRIES
    }
    likely, spoken = get_global("likely_subtags"), get_global("territory_languages")
    for code, name in locale.languages.items():
        region = likely.get(code, "").rpartition("_")[2]
        official = spoken.get(region, {}).get(code, {}).get("official_status") == "official"
        if official and region in found and len(code) == 2 and code not in _SHARED:
            found[region].append(name.lower())
    return [[*found.get(region, ()), *more.get(region, ())] for region in sorted({*found, *more})]
