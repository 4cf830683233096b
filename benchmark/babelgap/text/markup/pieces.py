"""The placeholders, tags, addresses and code in a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

import regex

from babelgap.findings import Span, span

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
_DEEPEST = 8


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
