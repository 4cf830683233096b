"""Evening out differences of spelling that no reader sees, and warning of those that would change a score."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from babelgap.records import Segment

_NO_BREAK = re.compile("[\u00a0\u2007\u2009\u202f]")
# Not the joiners U+200C and U+200D, which are part of Persian and Indic spelling.
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u2060\ufeff]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_SUBWORDS = re.compile(r"\w@@(?: |$)|▁\w|\w ##\w")
_SPACES = re.compile("[ \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """For matching a text with its copy in another file, which may differ in spacing and normal form."""
    return " ".join(nfc(text).split())


def evenly_spaced(text: str) -> str:
    """Models and typesetters use no-break spaces where a pattern or a term has an ordinary one."""
    return _SPACES.sub(" ", nfc(text))


def normal(text: str, source: str | None = None) -> str:
    """In NFC, with ordinary spaces, no zero-width characters, and no HTML entities but the source's own."""
    if "&" in text:
        text = _unescaped(text, source)
    return text if text.isascii() else nfc(_ZERO_WIDTH.sub("", _NO_BREAK.sub(" ", text)))


def _unescaped(text: str, source: str | None) -> str:
    def character(found: re.Match[str]) -> str:
        # Given a name that it does not know, `unescape` would take its first letters for one, as in "&notes;".
        known = found[0][1] == "#" or found[0][1:] in html.entities.html5
        return html.unescape(found[0]) if known and found[0] not in (source or "") else found[0]

    return _ENTITY.sub(character, text)


def normalised(segment: Segment) -> Segment:
    """Cleaned text is normalised, so what it is scored against must be too."""
    source = segment.source and normal(segment.source, segment.source)
    references = tuple(normal(text, source) for text in segment.references)
    same = (source, references) == (segment.source, segment.references)
    return segment if same else replace(segment, source=source, references=references)


def spelling_warnings(segments: Sequence[Segment], texts: Sequence[str], cleaned: bool) -> Iterator[str]:
    rows = [
        (segment.source, "\n".join((text, *segment.references))) for segment, text in zip(segments, texts, strict=True)
    ]
    # A few such lines are text, like an address or a hashtag.
    if (
        count := sum(bool(("@@" in both or "▁" in both or "##" in both) and _SUBWORDS.search(both)) for _, both in rows)
    ) > len(rows) / 20:
        yield f"{count} of {len(rows)} segments hold subword pieces (@@, ▁ or ##), which inflate BLEU. Join them."
    if cleaned:
        return
    counts = {
        "are not in Unicode normal form NFC (NFD, for example)": sum(nfc(both) != both for _, both in rows),
        "hold HTML entities, such as &#39;": sum(
            "&" in both and _unescaped(both, source) != both for source, both in rows
        ),
        "hold no-break spaces": sum(bool(_NO_BREAK.search(both)) for _, both in rows),
        "hold zero-width characters": sum(bool(_ZERO_WIDTH.search(both)) for _, both in rows),
    }
    for fault, count in counts.items():
        if count:
            yield f"{count} of {len(rows)} segments {fault}, so like texts may not match. --clean normalises them."
