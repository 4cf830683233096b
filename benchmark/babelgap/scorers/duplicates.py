"""One translation that a locale gives to two sources which cannot mean the same, as after a slip in copying."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from typing import Any

from babelgap.files.lines import read_lines
from babelgap.files.locations import LEXICONS
from babelgap.findings import Finding, finding, shown, whole_span
from babelgap.languages import Language
from babelgap.records import Evidence, Results
from babelgap.scorers.base import Batch, Scorer
from babelgap.scorers.errors.finder import is_untranslated, rate_of_findings, rate_scale
from babelgap.text.language.locale_data import locale_of
from babelgap.text.words import words

_MOST_SOURCES = 10  # that are compared for one translation


class Duplicates(Scorer):
    scale = rate_scale("duplicate", "Duplicates")
    signature = "errors:duplicate"
    needs = frozenset({"source", "system"})

    def score(self, batch: Batch) -> Results:
        """Look through one system's translations for any that two unlike sources share."""
        evidence: list[Evidence] = []
        places_by_text: dict[str, dict[str, list[int]]] = {}  # by translation, and then by source
        for place, ((segment, text), output) in enumerate(zip(batch.pairs, batch.outputs, strict=True)):
            if is_untranslated(segment, output):
                evidence.append({"findings": None})
                continue
            evidence.append({"findings": []})
            places_by_text.setdefault(text.strip(), {}).setdefault((segment.source or "").strip(), []).append(place)
        for text, places_by_source in places_by_text.items():
            for source, error in self._slips(text, list(islice(places_by_source, _MOST_SOURCES))):
                for place in places_by_source[source]:
                    evidence[place]["findings"] = [error]
        return rate_of_findings(evidence)

    def _slips(self, text: str, sources: Sequence[str]) -> Iterator[tuple[str, Finding]]:
        """Give the source that a shared translation is likely wrong for, with its finding."""
        for first, second in combinations(sources, 2):
            if not _exclude_each_other(first, second, self.pair.source):
                continue
            is_for_second = _is_name_for(text, self.pair.target, second, self.pair.source)
            wrong, right = (first, second) if is_for_second else (second, first)
            reason = f"{shown(whole_span(text))} is also the translation of {shown(whole_span(right))}."
            yield (
                wrong,
                finding("duplicate", "major", reason, source=[whole_span(wrong)], translation=[whole_span(text)]),
            )


def _exclude_each_other(first: str, second: str, language: Language) -> bool:
    """Tell whether two sources name different things of one kind, or differ only in words that do."""
    first_words = words(first.casefold())
    second_words = words(second.casefold())
    only_first = [word for word in first_words if word not in second_words]
    only_second = [word for word in second_words if word not in first_words]
    names = _names_of_things(language)
    for one, other in ((first_words, second_words), (only_first, only_second)):
        thing = names.get(" ".join(one))
        other_thing = names.get(" ".join(other))
        if thing and other_thing and thing[0] == other_thing[0]:
            return thing != other_thing
    return False


def _is_name_for(text: str, language: Language, source: str, source_language: Language) -> bool:
    thing = _names_of_things(language).get(" ".join(words(text.casefold())))
    return thing is not None and thing == _names_of_things(source_language).get(" ".join(words(source.casefold())))


@cache
def _names_of_things(language: Language) -> dict[str, tuple[str, Any]]:
    """Give the kind and the code of each language, country, month and weekday by its name, and of opposites."""
    locale = locale_of(language)
    if locale is None:
        return {}
    named = [("language", code.partition("_")[0], name) for code, name in locale.languages.items()]
    named += [("country", code, name) for code, name in locale.territories.items()]
    for kind, calendar_names in (("month", locale.months), ("weekday", locale.days)):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                named += [(kind, number, name) for number, name in calendar_names[context][width].items()]
    things = {" ".join(words(name.casefold())): (kind, code) for kind, code, name in named}
    if language.code == "en":
        things |= {word: (kinds[0], group) for kinds in _english_sets() for group in kinds for word in group.split("/")}
    return things


def _english_sets() -> list[list[str]]:
    return [line.split() for line in read_lines(LEXICONS / "opposites" / "en.txt") if line and not line.startswith("#")]
