"""Reading the pieces of markup in a text: its placeholders, tags, addresses and code."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser
from typing import NamedTuple

import regex

from babelgap.findings import Span, span

# The limits on length, and the possessive repeats (*+, ++), keep the search quick on a runaway reply.
# A backtick that an apostrophe closes, as in `name', is a quotation mark.
_CODE = r"```[^`]*+```|`(?![^\s`']{1,300}+'(?![\w`]))[^`\n]{1,300}+`"
_TAG_ATTRIBUTES = r"\s(?:[^<>\"']|\"[^\"]{0,2000}+\"|'[^']{0,2000}+'){0,2000}+"
_TAG = rf"</?[A-Za-z0-9][\w:.-]*+(?:{_TAG_ATTRIBUTES})?/?>"
# Only the `](address` of a Markdown link, since its text and its title are translated.
_LINK = r"\]\([^()\s]{1,2000}+(?=(?: \"[^\"]{0,300}+\")?\))"
_URL_START = r"(?:https?://|ftp://|(?<![A-Za-z0-9])www\.)"
_URL_CHARACTER = r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%]"
_URL_END = r"[A-Za-z0-9/=#]"  # not the punctuation of the sentence around it
_URL = rf"{_URL_START}{_URL_CHARACTER}*{_URL_END}"
_MAILBOX = r"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]++"
_DOMAIN = r"[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]*[A-Za-z0-9])+"
_NAMED_PLACEHOLDER = r"""(?x:
      \{\{ [^{}]{1,200}+ \}\}                                          # {{ name }}
    | \{% [^{}]{1,200} %\}                                             # {% block %}
    | % [A-Za-z_]\w{2,60}+ % (?![(\w])                                 # %name%
    | %\( \w++ \) [-#0+]*+ [\d.]*+ [a-zA-Z]                            # %(name)s
    | [$%]? \{ [\w.\[\]-]{0,200}+ (?:![rsa])? (?:,-?\d{1,3})? (?::[^{}\s]{0,20}+)? \}  # {name}, %{name} and {0,10:C}
    | %(?:\d\d?\$)? \#@ \w{1,60}+ @                                    # Apple's %#@files@
    | \$t\( [^()]{1,200}+ \)                                           # i18next's $t(key)
    | \$ [A-Za-z_][A-Za-z0-9_]{1,60}+ \$                               # a browser extension's $USER$
    | \{ [ ]*+ \w++ [ ]*+ , (?=[ ]*+(?:number|date|time)\b) [^{}]{0,100}+ \}  # ICU's {count, number}
)"""
_PRINTF_PLACEHOLDER = r"""(?x:
      %%
    | (?<![\d]) %                       # after a digit, it is a percentage
      (?:(?P<position>\d\d?)\$)?        # which argument it takes, as in %2$s
      [-#0+]? (?:\*|[\d]{0,2})          # flag and width
      (?:\.(?:\*|\d\d?))?               # precision
      (?:ll?|hh?|z)?                    # size
      (?:[sd@]|[ifuxXgecr](?![a-z]))    # conversion. The rarer ones do not count where they begin a word
)"""
# Qt's %1, %L1 and %n. Some languages write a percentage so, and it is not taken out of the prose.
_NUMBERED_PLACEHOLDER = r"(?<![\d])%(?:L?\d(?![\d$]|[.,]\d)|L?n(?![a-z]))"
# An ICU choice, such as `{count, plural, one {…} other {…}}`, as far as its first branch.
_CHOICE_OPENING = (
    r"\{\s*+(?P<variable>[\w-]++)\s*+,\s*+(?P<choice_type>plural|selectordinal|select)\s*+,"
    r"(?:\s*+offset:\s*+(?P<offset>\d++))?"
)
_PIECE = regex.compile(
    rf"(?P<code>{_CODE})"
    rf"|(?P<tag>{_TAG})"
    rf"|(?P<link>{_LINK})"
    rf"|(?P<url>{_URL})"
    rf"|(?P<mail>{_MAILBOX}@{_DOMAIN})"
    rf"|(?P<named>{_NAMED_PLACEHOLDER})"
    rf"|(?P<printf>{_PRINTF_PLACEHOLDER})"
    rf"|(?P<numbered>{_NUMBERED_PLACEHOLDER})"
    rf"|(?P<choice>{_CHOICE_OPENING})"
)
# Every piece holds one of these, which are far quicker to search for.
_SIGN_OF_MARKUP = regex.compile(r"[`<\]{%@$]|://|www\.")
_BRANCH_OPENING = regex.compile(r"\s*+(?P<selector>=?[\w-]++)\s*+\{")
_CHOICE = regex.compile(_CHOICE_OPENING)
_SELECTOR = regex.compile(r"(?<=[,}\d]\s{0,20})(?<![\w-])[A-Za-z][\w-]*+(?=\s{0,20}\{)")
_BRACE = regex.compile(r"[{}]")
_CLOSING_TAG = regex.compile(r"</([^\s/>]{1,100}+)")
_FORMATTED_NUMBER = regex.compile(r"\{(\w+),number(?:,integer)?\}")
_CHOICE_CLOSING = regex.compile(r"\s*\}")
_PLURAL_SELECTOR = regex.compile(r"zero|one|two|few|many|other|=\d+")
_DEEPEST_CHOICE = 8  # a choice within this many others counts as broken

# These names are tags even with no attribute or closing tag to show it, and in any letter case.
_HTML_TAGS = frozenset(
    ("a", "b", "br", "code", "div", "em", "hr", "i", "img", "input", "li", "p", "span", "strong", "u", "wbr")
)
_XLIFF_TAGS = frozenset(("x", "ph", "g"))
_FAMILIAR_TAGS = _HTML_TAGS | _XLIFF_TAGS
_VOID_TAGS = frozenset(("br", "hr", "img", "input", "wbr", "meta", "link"))  # HTML never closes these
_XLIFF_HALVES_OF_PAIRS = ("<bpt", "<ept", "<bx ", "<ex ", "<sc ", "<ec ")
TRANSLATED_ATTRIBUTES = frozenset(("title", "alt", "aria-label", "placeholder", "label", "lang", "dir"))


class MarkupKey(NamedTuple):
    """What a translation must keep of a piece of markup. Two pieces with one key stand for each other."""

    kind: str  # placeholder, numbered, tag, choice, code, link, url or mail
    name: str  # a tag's name, a choice's variable, or the text of any other piece
    role: str = ""  # open, close or empty for a tag; plural, selectordinal, select or broken for a choice
    details: tuple[str, ...] = ()  # a tag's attributes, the selectors of a select, or a plural's offset


@dataclass(frozen=True)
class MarkupPiece:
    key: MarkupKey
    place: Span
    counted: bool  # whether each occurrence must be kept, or one will do
    branches: Mapping[str, "Branch"] = field(default_factory=dict)  # of a choice, by their selectors

    @property
    def is_plural(self) -> bool:
        return self.key.role in ("plural", "selectordinal")


@dataclass(frozen=True)
class Branch:
    place: Span  # with its braces
    keys: frozenset[MarkupKey]  # of the pieces within it


def variable_key(name: str) -> MarkupKey:
    """Give the key of the placeholder that shows a variable, which in a plural may also be written as #."""
    return MarkupKey("placeholder", "{" + name + "}")


class _TagAttributes(HTMLParser):
    """Reads one tag's attributes into `kept`: each as name=value, or its name alone if its value is translated."""

    def __init__(self, tag: str) -> None:
        super().__init__()
        self.kept: list[str] = []
        self.feed(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.kept = sorted(name if name in TRANSLATED_ATTRIBUTES else f"{name}={value}" for name, value in attrs)


def markup_in(text: str) -> list[MarkupPiece]:
    """Give a text's pieces of markup in order. Those within an ICU choice follow the choice's own."""
    return list(_Reader(text).pieces(0, len(text), depth=0))


class _Reader:
    """Reads one text's pieces. What it has to look far ahead for is found once, so that time grows in step."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _closed_tags(self) -> set[str]:
        return set(_CLOSING_TAG.findall(self._text))

    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        """Give the place of each closing brace, by the place of the brace that it closes."""
        closing = {}
        still_open = []
        for brace in _BRACE.finditer(self._text):
            if brace[0] == "{":
                still_open.append(brace.start())
            elif still_open:
                closing[still_open.pop()] = brace.start()
        return closing

    def pieces(self, start: int, end: int, depth: int) -> Iterator[MarkupPiece]:
        """Give the pieces between two places. `depth` counts the ICU choices around that stretch."""
        text = self._text
        while _SIGN_OF_MARKUP.search(text, start, end):
            match = _PIECE.search(text, start, end)
            if not match:
                return
            if match.lastgroup == "choice":
                pieces, start = self._choice(match, depth)
                yield from pieces
                continue
            start = match.end()
            key = self._tag_key(match[0]) if match.lastgroup == "tag" else _key_of(match)
            if key:
                # Languages differ in how many branches a choice has, so what is inside one is not counted.
                counted = depth == 0 and key.kind in ("tag", "placeholder")
                yield MarkupPiece(key, span(text, *match.span()), counted)

    def _tag_key(self, tag: str) -> MarkupKey | None:
        """Give the key of a tag. A key or a gap, such as <Enter> or <no name>, is no tag and gives None."""
        name = tag.lstrip("</").rstrip("/>").split(maxsplit=1)[0]
        if tag.startswith("</"):
            role = "close"
        elif tag.endswith("/>") or name.lower() in _VOID_TAGS:
            role = "empty"
        else:
            role = "open"
        if name.lower() in _FAMILIAR_TAGS:
            name = name.lower()
        elif role == "open" and "=" not in tag and name not in self._closed_tags:
            return None
        has_attributes = len(tag.split()) > 1
        tag = tag.replace("…", "...")  # a message that quotes a tag may cut it short in either way
        return MarkupKey("tag", name, role, tuple(_TagAttributes(tag).kept) if has_attributes else ())

    def _choice(self, opening: "regex.Match[str]", depth: int) -> tuple[list[MarkupPiece], int]:
        """Read an ICU plural or select. Give its own piece with the pieces inside it, and the place where it ends."""
        text = self._text
        bodies: list[tuple[str, int, int]] = []  # each branch's selector, and the places of its two braces
        end = opening.end()
        while depth < _DEEPEST_CHOICE and (branch := _BRANCH_OPENING.match(text, end)):
            body_end = self._closing_braces.get(branch.end() - 1)
            if body_end is None:
                break
            bodies.append((branch["selector"], branch.end() - 1, body_end))
            end = body_end + 1
        closing = _CHOICE_CLOSING.match(text, end)
        selectors = [selector for selector, _, _ in bodies]
        is_plural = opening["choice_type"] != "select"
        has_unknown_form = is_plural and not all(map(_PLURAL_SELECTOR.fullmatch, selectors))
        if not closing or "other" not in selectors or has_unknown_form or len(set(selectors)) < len(selectors):
            broken = MarkupPiece(MarkupKey("choice", "", "broken"), span(text, opening.start(), end), counted=False)
            return [broken], end

        inner_pieces = []
        branches = {}
        for selector, body_start, body_end in bodies:
            pieces = list(self.pieces(body_start + 1, body_end, depth + 1))
            number_sign = text.find("#", body_start, body_end)
            if is_plural and number_sign >= 0:
                place = span(text, number_sign, number_sign + 1)
                pieces.append(MarkupPiece(variable_key(opening["variable"]), place, counted=False))
            branches[selector] = Branch(span(text, body_start, body_end + 1), frozenset(piece.key for piece in pieces))
            inner_pieces += pieces
        # A language has plural forms of its own, but a select must keep its selectors.
        details = (f"offset:{opening['offset'] or 0}",) if is_plural else tuple(sorted(selectors))
        key = MarkupKey("choice", opening["variable"], opening["choice_type"], details)
        return [MarkupPiece(key, span(text, *opening.span()), False, branches), *inner_pieces], closing.end()


def _key_of(match: "regex.Match[str]") -> MarkupKey | None:
    """Give the key of a piece that is no tag, or None if it only looks like markup."""
    kind = str(match.lastgroup)
    written = match[0]
    if written == "%%":
        return None
    if kind == "printf":
        # A translation that reorders the placeholders numbers them, so %2$s stands for %s.
        if match["position"]:
            written = written.replace(f"{match['position']}$", "")
        return MarkupKey("placeholder", written)
    has_optional_spaces = written.startswith(("{{", "{%", "{ ")) or "," in written
    if has_optional_spaces:
        written = regex.sub(r"\s+", "", written)
    if number := _FORMATTED_NUMBER.fullmatch(written):
        return variable_key(number[1])
    return MarkupKey("placeholder" if kind == "named" else kind, written)


def without_markup(text: str) -> str:
    """Give the text with spaces in place of its markup, so that every other character keeps its place."""
    if not _SIGN_OF_MARKUP.search(text) and "&#" not in text:
        return text
    without_pieces = _PIECE.sub(_blanked, text)
    if has_choice(text):
        without_pieces = _without_selectors(text, without_pieces)
    # The digits of an entity such as &#39;, or of a plural's selector such as =0, are no numbers of the text.
    return regex.sub(r"&#x?\w+;|=\d+(?= *\{)", _blanked, without_pieces)


def _without_selectors(text: str, without_pieces: str) -> str:
    """Blank the keywords that choose a branch, such as `other`, which are English in every language."""
    characters = list(without_pieces)
    for selector in _SELECTOR.finditer(text):
        characters[selector.start() : selector.end()] = " " * len(selector[0])
    return "".join(characters)


def without_tags(text: str) -> str:
    """Give the text without its tags. If it had any, its words are joined by single spaces."""
    if "<" not in text:
        return text
    stripped = _PIECE.sub(_left_by_tag, text)
    if stripped == text:
        return text
    return " ".join(stripped.split())


def _left_by_tag(match: "regex.Match[str]") -> str:
    """Give what replaces a piece when tags are taken out. Whatever is no tag stays as it is."""
    written = match[0]
    if match.lastgroup != "tag" or _is_bracketed_phrase(match):
        return written
    # A tag that stands alone may be a line break, and so leaves a space.
    stands_alone = written.endswith("/>") or written.startswith("<br")
    if stands_alone and not written.startswith(_XLIFF_HALVES_OF_PAIRS):
        return " "
    return ""


def _blanked(match: "regex.Match[str]") -> str:
    """Give as many spaces as a piece has characters, unless it is a phrase in angle brackets or may be a number."""
    if _is_bracketed_phrase(match) or match.lastgroup == "numbered":
        return match[0]
    return " " * len(match[0])


def _is_bracketed_phrase(match: "regex.Match[str]") -> bool:
    """Tell whether what was matched as a tag is several words with no attribute, such as <no name>."""
    return match.lastgroup == "tag" and " " in match[0] and "=" not in match[0]


def has_choice(text: str) -> bool:
    """Tell whether a text has an ICU plural or select."""
    return "{" in text and bool(_CHOICE.search(text))
