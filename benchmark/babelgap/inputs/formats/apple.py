"""Apple's .strings files, each of one locale, and its string catalogs, which hold all of them."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.lines import read_text
from babelgap.files.nesting import check_nesting
from babelgap.inputs.formats.plural_forms import in_forms_of
from babelgap.inputs.formats.units import Unit, by_key, checked_pair, line_finder, locale_named, message_unit
from babelgap.languages import Language, Pair, match_language
from babelgap.records import Skipped

_GAP = r"(?:\s++|/\*.*?\*/|//[^\n]*+)*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"|[\w.$:/-]++'
_LEADING_GAP = re.compile(_GAP, re.DOTALL)
_ENTRY = re.compile(rf"(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<value>{_STRING}){_GAP})?;{_GAP}", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:[uU](?P<code>[0-9a-fA-F]{4})|(?P<character>.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}


def strings_units(path: Path, pair: Pair | None) -> Iterator[Unit]:
    """Give a unit for each `"key" = "value";` of a file, and refuse it at the first line that is none."""
    text = read_text(path)
    line_of = line_finder(text)
    gap = _LEADING_GAP.match(text)
    place = gap.end() if gap else 0
    while place < len(text):
        entry = _ENTRY.match(text, place)
        if not entry:
            raise InputError(f'{path}, line {line_of(place)}: this is not `"key" = "value";`. Mend it.')
        value = entry["value"] or entry["key"]
        yield message_unit(_unquoted(entry["key"]), _unquoted(value), "strings", "apple", line_of(place))
        place = entry.end()


def _unquoted(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape["code"]:
            return chr(int(escape["code"], 16))
        return _ESCAPED.get(escape["character"], escape["character"])

    text = _ESCAPE.sub(character, string[1:-1] if string.startswith('"') else string)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # which joins two escaped halves


def catalog_units(path: Path, pair: Pair | None) -> Iterator[Unit | Skipped]:
    """Give the units of a string catalog in the pair's locale, or with no pair in each, where ids start with it."""
    text = read_text(path)
    catalog = json.loads(text)
    check_nesting(catalog)
    entries: dict[str, Any] = catalog["strings"]
    source_locale = catalog["sourceLanguage"]
    locales = sorted(
        {locale for entry in entries.values() for locale in entry.get("localizations", ())} - {source_locale}
    )
    if pair:
        locales = list(filter(None, [match_language(pair.target, locales)]))
    places = _places_of_keys(text, entries)
    line_of = line_finder(text)
    for locale in locales:
        language = locale_named(locale)
        if language is None:
            raise InputError(f"{path} has the locale {locale!r:.40}, which is no language. Take it out.")
        pair_metadata = checked_pair(path, source_locale, locale, pair)
        for key, entry in entries.items():
            if not key.strip() or not entry.get("shouldTranslate", True):
                yield Skipped("not to be translated")
                continue
            start, end = places[key]
            line = line_of(max(start, text.find(json.dumps(locale), start, end)))
            id = key if pair else f"{locale}/{key}"
            for unit in _entry_units(id, key, entry.get("localizations", {}), source_locale, locale, language):
                yield replace(unit, metadata={**unit.metadata, **pair_metadata}, line=line)


def _places_of_keys(text: str, entries: Mapping[str, Any]) -> dict[str, tuple[int, int]]:
    """Find where each entry starts and ends in the file. They stand in the order in which they were read."""
    starts = []
    place = 0
    for key in entries:
        place = max(place, text.find(json.dumps(key, ensure_ascii=False), place))
        starts.append(place)
    return dict(zip(entries, zip(starts, [*starts[1:], len(text)], strict=True), strict=True))


def _entry_units(
    id: str, key: str, localizations: Mapping[str, Any], source_locale: str, locale: str, language: Language
) -> Iterator[Unit]:
    """Pair an entry's texts in one locale with its sources. With no text in the source's locale, its key is that."""
    sources = list(_variants(localizations.get(source_locale, {}), id, ""))
    sources = sources or [message_unit(id, key, "xcstrings", "apple", None)]
    targets = by_key(list(_variants(localizations.get(locale, {}), id, "")))
    fitted = by_key(in_forms_of(list(sources), list(targets.values()), language))
    # A locale may vary a text by device where the source does not, or have one text for all of the source's.
    general = next((source for source in sources if source.id in (id, f"{id}.other")), sources[-1])
    for variant in targets or fitted:
        source = fitted.get(variant, general)
        target = targets.get(variant, Unit(variant, target=""))
        yield replace(source, id=variant, source=source.target, target=target.target, fuzzy=target.fuzzy)


def _variants(localization: Mapping[str, Any], id: str, form: str) -> Iterator[Unit]:
    """Give a unit for the text of a localization, and for each of its variations and substitutions."""
    if "stringUnit" in localization:
        string = localization["stringUnit"]
        unit = message_unit(id, string["value"], "xcstrings", "apple", None, form)
        yield replace(unit, fuzzy=string.get("state") == "new")
    for kind, cases in localization.get("variations", {}).items():
        for case, inner in cases.items():
            yield from _variants(inner, f"{id}.{case}", case if kind == "plural" else "")
    for name, inner in localization.get("substitutions", {}).items():
        yield from _variants(inner, f"{id}.{name}", "")
