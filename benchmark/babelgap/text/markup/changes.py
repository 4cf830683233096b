"""The pieces of markup that a translation loses, adds or damages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import regex

from babelgap.findings import Finding, Span, difference, finding, shown, span
from babelgap.text.markup.pieces import Item, markup_in

_MOST_ERRORS = 50


def markup_errors(source: str, translation: str) -> list[Finding]:
    wanted, given = list(markup_in(source)), list(markup_in(translation))
    forms = "|" in source and bool(wanted)  # Symfony's plurals, of which a language may have more or fewer
    lost, added = _lacking(wanted, given, forms), _lacking(given, wanted, forms)
    errors = []
    for kind in dict.fromkeys(item.key[0] for item in (*lost, *added)):
        for old, new in zip_longest(*([item.place for item in own if item.key[0] == kind] for own in (lost, added))):
            errors.append(difference("markup", old, new))
    errors += (
        ()
        if errors
        else _lost_in_a_form(source, translation)
        if forms
        else _out_of_shape(source, translation, wanted, given)
    )
    return errors[:_MOST_ERRORS]


def _lacking(own: Sequence[Item], other: Sequence[Item], once: bool) -> list[Item]:
    left, found = Counter(item.key for item in other), dict[object, Item]()
    for place, item in enumerate(own):
        counted = item.counted and not once
        if left[item.key] <= 0:
            found.setdefault(place if counted else item.key, item)
        left[item.key] -= counted
    return list(found.values())


def _lost_in_a_form(source: str, translation: str) -> Iterator[Finding]:
    forms = [{item.key: item for item in markup_in(form)} for form in source.split("|")]
    for form in regex.finditer(r"[^|]+", translation):
        kept = {item.key for item in markup_in(form[0])}
        for item in (item for key, item in forms[0].items() if key not in kept and all(key in each for each in forms)):
            reason = f"One plural form of the translation lacks {shown(item.place)}."
            yield finding("markup", "major", reason, source=[item.place], translation=[span(translation, *form.span())])


def _out_of_shape(source: str, translation: str, wanted: Sequence[Item], given: Sequence[Item]) -> Iterator[Finding]:
    """Every item is there. They may still cross, share a number, or have a bracket too many."""
    fault = None
    if (crossed := _misplaced(given)) and not _misplaced(wanted):
        fault = crossed, "is out of order: the tags do not nest"
    numbered = [item.place for item in given if regex.match(r"%\d+\$", item.place["text"])]
    if numbered and _arguments(wanted) != _arguments(given):
        fault = numbered[0], "and the other placeholders are not numbered as the source's are"
    for opening, closing in ("{}", "[]") if wanted else ():
        unpaired = [text.count(opening) - text.count(closing) for text in (source, translation)]
        if unpaired[0] != unpaired[1]:
            place = translation.find(opening if unpaired[1] > unpaired[0] else closing)
            fault = span(translation, max(0, place), place + 1), "has no partner"
    if fault:
        yield finding("markup", "major", f"{shown(fault[0])} {fault[1]}.", translation=[fault[0]])


def _arguments(items: Sequence[Item]) -> set[tuple[int, str]]:
    own = [item for item in items if regex.fullmatch(r"%[^(%]*", item.place["text"])]
    numbers = (regex.match(r"%(\d+)\$", item.place["text"]) for item in own)
    return {
        (int(n[1]) if n else place, item.key[1]) for place, (n, item) in enumerate(zip(numbers, own, strict=True), 1)
    }


def _misplaced(items: Sequence[Item]) -> Span | None:
    opened: list[str] = []
    for item in (item for item in items if item.key[0] == "tag"):
        if item.key[1] == "open":
            opened.append(item.key[2])
        elif item.key[1] == "close" and (not opened or opened.pop() != item.key[2]):
            return item.place
    return None
