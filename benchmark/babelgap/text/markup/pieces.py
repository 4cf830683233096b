"""Reading the pieces of markup in a text: its placeholders, tags, addresses and code."""

from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import NamedTuple

import regex

from babelgap.findings import Span, span

# The limits on length, and the possessive repeats (*+, ++), keep the search quick on a runaway reply.
_CODE = r"```[^`]*+```|`[^`\n]{1,300}+`"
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
    | \$? \{ [\w.\[\]]*+ (?:![rsa])? (?::[^{}\s]{0,20}+)? \}           # {name}, ${name} and {0!r:>8}
    | \{ [ ]*+ \w++ [ ]*+ , (?=[ ]*+(?:number|date|time)\b) [^{}]{0,100}+ \}  # ICU's {count, number}
)"""
_PRINTF_PLACEHOLDER = r"""(?x:
      %%
    | (?<![\d]) %                       # after a digit, it is a percentage
      (?:(?P<position>\d\d?)\$)?        # which argument it takes, as in %2$s
      [-#0+]? [\d]{0,2} (?:\.\d\d?)?    # flag, width and precision
      (?:ll?|z)?                        # size
      (?:[sd]|[ifuxXgecr@](?![a-z]))    # conversion. The rarer ones do not count where they begin a word
)"""
# An ICU choice, such as `{count, plural, one {…} other {…}}`, as far as its first branch.
_CHOICE_OPENING = r"\{ *+(?P<variable>\w++) *+, *+(?P<choice_type>plural|selectordinal|select) *+,"
_PIECE = regex.compile(
    rf"(?P<code>{_CODE})"
    rf"|(?P<tag>{_TAG})"
    rf"|(?P<link>{_LINK})"
    rf"|(?P<url>{_URL})"
    rf"|(?P<mail>{_MAILBOX}@{_DOMAIN})"
    rf"|(?P<named>{_NAMED_PLACEHOLDER})"
    rf"|(?P<printf>{_PRINTF_PLACEHOLDER})"
    rf"|(?P<choice>{_CHOICE_OPENING})"
)
# Every piece holds one of these, which are far quicker to search for.
_SIGN_OF_MARKUP = regex.compile(r"[`<\]{%@]|://|www\.")
_BRANCH = regex.compile(
    r"""
    \s*+ (?:offset:\s*\d+\s*)?
    (?P<selector> =?[\w-]++ ) \s*+
    (?P<body> \{ (?:[^{}]++|(?&body))*+ \} )  # braces, which may nest
    """,
    regex.VERBOSE,
)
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
_TRANSLATED_ATTRIBUTES = frozenset(("title", "alt", "aria-label", "placeholder", "label", "lang", "dir"))


class MarkupKey(NamedTuple):
    """What a translation must keep of a piece of markup. Two pieces with one key stand for each other."""

    kind: str  # placeholder, tag, choice, code, link, url or mail
    name: str  # a tag's name, a choice's variable, or the text of any other piece
    role: str = ""  # open, close or empty for a tag; plural, selectordinal, select or broken for a choice
    details: tuple[str, ...] = ()  # a tag's attributes, or the selectors of a select


@dataclass(frozen=True)
class MarkupPiece:
    key: MarkupKey
    place: Span
    counted: bool  # whether each occurrence must be kept, or one will do


class _TagAttributes(HTMLParser):
    """Reads one tag's attributes into `kept`: each as name=value, or its name alone if its value is translated."""

    def __init__(self, tag: str) -> None:
        super().__init__()
        self.kept: list[str] = []
        self.feed(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.kept = sorted(name if name in _TRANSLATED_ATTRIBUTES else f"{name}={value}" for name, value in attrs)


def markup_in(text: str, start: int = 0, end: int | None = None, depth: int = 0) -> Iterator[MarkupPiece]:
    """Give the pieces of markup between two places of a text. `depth` counts the ICU choices around that stretch."""
    while _SIGN_OF_MARKUP.search(text, start, end):
        match = _PIECE.search(text, start, end)
        if not match:
            return
        if match.lastgroup == "choice":
            pieces, start = _read_choice(text, match, depth)
            yield from pieces
            continue
        start = match.end()
        key = _key_of(match, text)
        if key:
            # Languages differ in how many branches a choice has, so what is inside one is not counted.
            counted = depth == 0 and key.kind in ("tag", "placeholder")
            yield MarkupPiece(key, span(text, *match.span()), counted)


def _key_of(match: "regex.Match[str]", text: str) -> MarkupKey | None:
    """Give the key of a piece that was matched in a text, or None if it only looks like markup."""
    kind = str(match.lastgroup)
    written = match[0]
    if kind == "tag":
        return _tag_key(written, text)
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
    return MarkupKey("placeholder" if kind == "named" else kind, written)


def _tag_key(tag: str, text: str) -> MarkupKey | None:
    """Give the key of a tag of the text. A key or a gap, such as <Enter> or <no name>, is no tag and gives None."""
    name = regex.split(r"[\s/>]", tag.lstrip("</"))[0]
    if tag.startswith("</"):
        role = "close"
    elif tag.endswith("/>") or name.lower() in _VOID_TAGS:
        role = "empty"
    else:
        role = "open"

    if name.lower() in _FAMILIAR_TAGS:
        name = name.lower()
    elif role == "open" and "=" not in tag and f"</{name}" not in text:
        return None
    return MarkupKey("tag", name, role, tuple(_TagAttributes(tag).kept))


def _read_choice(text: str, opening: "regex.Match[str]", depth: int) -> tuple[list[MarkupPiece], int]:
    """Read an ICU plural or select. Give its own piece with the pieces inside it, and the place where it ends."""
    bodies: dict[str, Span] = {}  # each branch's text with its braces, by its selector
    end = opening.end()
    while depth < _DEEPEST_CHOICE and (branch := _BRANCH.match(text, end)):
        bodies[branch["selector"]] = span(text, *branch.span("body"))
        end = branch.end()

    closing = _CHOICE_CLOSING.match(text, end)
    is_plural = opening["choice_type"] != "select"
    has_unknown_form = is_plural and not all(map(_PLURAL_SELECTOR.fullmatch, bodies))
    if not closing or "other" not in bodies or has_unknown_form:
        broken = MarkupPiece(MarkupKey("choice", "", "broken"), span(text, opening.start(), end), counted=False)
        return [broken], end

    # A language has plural forms of its own, but a select must keep its selectors.
    selectors = () if is_plural else tuple(sorted(bodies))
    key = MarkupKey("choice", opening["variable"], opening["choice_type"], selectors)
    pieces = [MarkupPiece(key, span(text, *opening.span()), counted=False)]
    for body in bodies.values():
        pieces.extend(markup_in(text, body["start"] + 1, body["end"] - 1, depth + 1))

    # In a plural, # stands for the variable. Only `other` must show it, since `one` may say "a file".
    number_sign = text.find("#", bodies["other"]["start"], bodies["other"]["end"])
    if is_plural and number_sign >= 0:
        key = MarkupKey("placeholder", "{" + opening["variable"] + "}")
        pieces.append(MarkupPiece(key, span(text, number_sign, number_sign + 1), counted=False))
    return pieces, closing.end()


def without_markup(text: str) -> str:
    """Give the text with spaces in place of its markup, so that every other character keeps its place."""
    if not _SIGN_OF_MARKUP.search(text) and "&#" not in text:
        return text
    without_pieces = _PIECE.sub(_blanked, text)
    # The digits of an entity such as &#39;, or of a plural's selector such as =0, are no numbers of the text.
    return regex.sub(r"&#x?\w+;|=\d+(?= *\{)", _blanked, without_pieces)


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
    """Give as many spaces as a piece has characters, unless it is only a phrase in angle brackets."""
    if _is_bracketed_phrase(match):
        return match[0]
    return " " * len(match[0])


def _is_bracketed_phrase(match: "regex.Match[str]") -> bool:
    """Tell whether what was matched as a tag is several words with no attribute, such as <no name>."""
    return match.lastgroup == "tag" and " " in match[0] and "=" not in match[0]
