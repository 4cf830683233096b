"""The placeholders, tags, addresses and code in a text, and which of them a translation loses, adds or damages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import zip_longest

import regex

from babelgap.findings import Finding, Span, difference, finding, shown, span

_ADDRESS = r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%]"
_ITEM = regex.compile(
    r"(?P<code>```[^`]*+```|`[^`\n]{1,300}+`)"
    r"|(?P<tag></?[A-Za-z0-9][\w:.-]*+(?:\s(?:[^<>\"']|\"[^\"]{0,2000}+\"|'[^']{0,2000}+'){0,2000}+)?/?>)"
    r"|(?P<link>\]\([^()\s]{1,2000}+(?=(?: \"[^\"]{0,300}+\")?\)))"
    rf"|(?P<url>(?:https?://|ftp://|(?<![A-Za-z0-9])www\.){_ADDRESS}*[A-Za-z0-9/=#])"
    r"|(?P<mail>(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]*[A-Za-z0-9])+)"
    r"|(?P<named>\{\{[^{}]{1,200}+\}\}|\{%[^{}]{1,200}%\}|%[A-Za-z_]\w{2,60}+%(?![(\w])|%\(\w++\)[-#0+]*+[\d.]*+[a-zA-Z]"
    r"|\$?\{[\w.\[\]]*+(?:![rsa])?(?::[^{}\s]{0,20}+)?\}|\{ *+\w++ *+,(?= *+(?:number|date|time)\b)[^{}]{0,100}+\})"
    r"|(?P<printf>%%|(?<![\d])%(?:(?P<place>\d\d?)\$)?[-#0+]?[\d]{0,2}(?:\.\d\d?)?(?:ll?|z)?(?:[sd]|[ifuxXgecr@](?![a-z])))"
    r"|(?P<choice>\{ *+(?P<variable>\w++) *+, *+(?P<kind>plural|selectordinal|select) *+,)"
)
_SIGNS = regex.compile(r"[`<\]{%@]|://|www\.")
_BRANCH = regex.compile(r"\s*+(?:offset:\s*\d+\s*)?(?P<key>=?[\w-]++)\s*+(?P<body>\{(?:[^{}]++|(?&body))*+\})")
_PLURAL_KEY = regex.compile(r"zero|one|two|few|many|other|=\d+")
_HTML = frozenset(
    [
        "a",
        "b",
        "br",
        "code",
        "div",
        "em",
        "hr",
        "i",
        "img",
        "input",
        "li",
        "p",
        "span",
        "strong",
        "u",
        "wbr",
        "x",
        "ph",
        "g",
    ]
)
_VOID = frozenset(["br", "hr", "img", "input", "wbr", "meta", "link"])
_TRANSLATED_ATTRIBUTES = frozenset(["title", "alt", "aria-label", "placeholder", "label", "lang", "dir"])
_EDGES = ("bpt", "ept", "bx ", "ex ", "sc ", "ec ")  # XLIFF's halves of a pair
_MOST_ERRORS, _DEEPEST = 50, 8


@dataclass(frozen=True)
class Item:
    key: tuple[str, ...]  # its kind, and what a translation must keep of it
    place: Span
    counted: bool  # whether each occurrence must be kept, or one will do


class _Tag(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.kept: list[str] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.kept = sorted(name if name in _TRANSLATED_ATTRIBUTES else f"{name}={value}" for name, value in attrs)


def markup_in(text: str, start: int = 0, end: int | None = None, depth: int = 0) -> Iterator[Item]:
    while _SIGNS.search(text, start, end) and (found := _ITEM.search(text, start, end)):
        kind, start, place = str(found.lastgroup), found.end(), span(text, *found.span())
        if kind == "choice":
            items, start = _choice(text, found, depth)
            yield from items
        elif kind == "tag":
            name = regex.split(r"[\s/>]", found[0].lstrip("</"))[0]
            closes, empty = found[0][1] == "/", found[0].endswith("/>") or name.lower() in _VOID
            # A key or a gap, such as <Enter> or <no name>, is text.
            if closes or empty or "=" in found[0] or name.lower() in _HTML or f"</{name}" in text:
                role = "close" if closes else "empty" if empty else "open"
                yield Item(
                    ("tag", role, name.lower() if name.lower() in _HTML else name, *_Tag(found[0]).kept),
                    place,
                    not depth,
                )
        elif kind == "printf":
            own = found[0].replace(f"{found['place']}$", "")
            yield from [Item(("placeholder", own), place, not depth)] * (own != "%%")
        else:
            spaced = (kind == "named" and found[0].startswith(("{{", "{%", "{ "))) or "," in found[0]
            key = regex.sub(r"\s+", "", found[0]) if spaced else found[0]
            yield Item(("placeholder" if kind == "named" else kind, key), place, kind == "named" and not depth)


def _choice(text: str, opening: "regex.Match[str]", depth: int) -> tuple[list[Item], int]:
    """An ICU plural or select. A language has its own plural forms, but every one needs `other`."""
    branches, end = {}, opening.end()
    while depth < _DEEPEST and (branch := _BRANCH.match(text, end)):
        branches[branch["key"]], end = branch.span("body"), branch.end()
    closing, plural = regex.compile(r"\s*\}").match(text, end), opening["kind"] != "select"
    if not closing or "other" not in branches or (plural and not all(map(_PLURAL_KEY.fullmatch, branches))):
        return [Item(("choice", "broken"), span(text, opening.start(), end), False)], end
    key = ("choice", opening["variable"], opening["kind"], *([] if plural else sorted(branches)))
    items = [Item(key, span(text, *opening.span()), False)]
    items += [item for first, last in branches.values() for item in markup_in(text, first + 1, last - 1, depth + 1)]
    if plural and (count := text.find("#", *branches["other"])) >= 0:
        items.append(Item(("placeholder", f"{{{opening['variable']}}}"), span(text, count, count + 1), False))
    return items, closing.end()


def without_markup(text: str) -> str:
    """With spaces in its place, so that places hold."""
    if not _SIGNS.search(text) and "&#" not in text:
        return text
    return regex.sub(r"&#x?\w+;|=\d+(?= *\{)", _blank, _ITEM.sub(_blank, text))


def without_tags(text: str) -> str:
    """One that stands alone may be a line break, and leaves a space."""

    def rest(found: "regex.Match[str]") -> str:
        is_tag = found.lastgroup == "tag" and _blank(found) != found[0]
        return (
            " " * (found[0].endswith("/>") or found[0][1:3] == "br") * (found[0][1:4] not in _EDGES)
            if is_tag
            else found[0]
        )

    stripped = _ITEM.sub(rest, text) if "<" in text else text
    return text if stripped == text else " ".join(stripped.split())


def _blank(found: "regex.Match[str]") -> str:
    is_text = found.lastgroup == "tag" and " " in found[0] and "=" not in found[0]
    return found[0] if is_text else " " * len(found[0])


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
