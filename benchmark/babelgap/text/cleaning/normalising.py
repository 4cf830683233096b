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
_MOST_SUBWORD_SHARE = 0.05  # a few such lines are text, like an address or a hashtag
_SPACES = re.compile("[ \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """Even out spacing and normal form, in which a text's copy in another file may differ."""
    return " ".join(nfc(text).split())


def evenly_spaced(text: str) -> str:
    """Make each run of spaces one ordinary space. Models use no-break ones where a pattern or a term does not."""
    return _SPACES.sub(" ", nfc(text))


def normal(text: str, source: str | None = None) -> str:
    """Give a text in NFC, with ordinary spaces, no zero-width characters, and no HTML entities but the source's own."""
    if "&" in text:
        text = _unescaped(text, source)
    return text if text.isascii() else nfc(_ZERO_WIDTH.sub("", _NO_BREAK.sub(" ", text)))


def _unescaped(text: str, source: str | None) -> str:
    """Replace each HTML entity that the source lacks with its character."""

    def character(match: re.Match[str]) -> str:
        """Give an entity's character, or the entity itself if it is unknown or the source has it too."""
        entity = match[0]
        # Given a name that it does not know, `unescape` would take its first letters for one, as in "&notes;".
        is_known = entity.startswith("&#") or entity[1:] in html.entities.html5
        return html.unescape(entity) if is_known and entity not in (source or "") else entity

    return _ENTITY.sub(character, text)


def normalised(segment: Segment) -> Segment:
    """Normalise a segment's source and references, as cleaning does the translation that is held to them."""
    source = segment.source and normal(segment.source, segment.source)
    references = tuple(normal(text, source) for text in segment.references)
    same = (source, references) == (segment.source, segment.references)
    return segment if same else replace(segment, source=source, references=references)


def spelling_warnings(segments: Sequence[Segment], texts: Sequence[str], cleaned: bool) -> Iterator[str]:
    """Warn of spellings, in the translations or their references, that change a score and that no reader sees."""
    total = len(segments)
    scored = ["\n".join((text, *segment.references)) for segment, text in zip(segments, texts, strict=True)]
    with_subwords = sum(map(_has_subwords, scored))
    if with_subwords > _MOST_SUBWORD_SHARE * total:
        yield f"{with_subwords} of {total} segments hold subword pieces (@@, ▁ or ##), which inflate BLEU. Join them."
    if cleaned:
        return
    with_sources = zip(scored, (segment.source for segment in segments), strict=True)
    counts = {
        "are not in Unicode normal form NFC (NFD, for example)": sum(nfc(text) != text for text in scored),
        "hold HTML entities, such as &#39;": sum(
            "&" in text and _unescaped(text, source) != text for text, source in with_sources
        ),
        "hold no-break spaces": sum(bool(_NO_BREAK.search(text)) for text in scored),
        "hold zero-width characters": sum(bool(_ZERO_WIDTH.search(text)) for text in scored),
    }
    for fault, count in counts.items():
        if count:
            yield f"{count} of {total} segments {fault}, so like texts may not match. --clean normalises them."


def _has_subwords(text: str) -> bool:
    # Looking for the marks first is much quicker than the pattern.
    return ("@@" in text or "▁" in text or "##" in text) and bool(_SUBWORDS.search(text))
