"""Taking off what a model wraps its translation in: code fences, emphasis and quotation marks."""

import regex

from babelgap.text.cleaning.chatter import Chatter
from babelgap.text.cleaning.reply_lines import QUOTATION_MARKS, is_preamble
from babelgap.text.language.scripts import even_length

_FENCE = "```"
_LEAST_FENCED_SHARE = 0.3  # of the source's length. A shorter block is not the translation
_BOLD = regex.compile(r"(?<![\w*])\*\*([^*\s][^*]*)\*\*(?!\*)")
_QUOTATION_PAIRS = ('""', "“”", "„“", "„”", '„"', "””", "«»", "»«", "「」", "''", "‘’")
_FIRST_QUOTATION_CLOSES = regex.compile(r'"[^"]*[^"\s:,]"\s')
_SINGLE_QUOTATION_MARKS = "'‘’‚"


def inside_inline_fences(text: str, source: str | None, chatter: Chatter) -> str:
    """Give the first text that is fenced within a line, as in ```Hello```, or the whole text if there is none.

    The first fence may be a closing one, where the prompt or a script has the opening.
    """
    if _FENCE not in text or source is None or "`" in source:
        return text
    before, _, after = text.partition(_FENCE)
    starts_line = not before or before.endswith("\n")
    if starts_line and regex.match(r"[\w-]*\n", after):
        return text  # a fence on a line of its own goes later, as an aside

    is_closing = bool(before[-1:].strip()) and not after[:1].strip()
    if is_closing:
        fenced = before.strip()
    elif not before or is_preamble(before.strip(), chatter):
        fenced = _until_closing_fence(after)
    else:
        return text
    is_long_enough = even_length(fenced) >= _LEAST_FENCED_SHARE * even_length(source)
    return fenced if is_long_enough else text


def _until_closing_fence(text: str) -> str:
    """Give a text as far as its closing fence. Fenced blocks with nothing between them are one text."""
    contents = []
    for block in regex.split(r"```\s*```", text):
        content, closing_fence, _ = block.partition(_FENCE)
        contents.append(content.strip())
        if closing_fence:
            break
    return " ".join(contents)


def unwrapped(text: str, source: str | None, introduced: bool) -> str:
    """Take off bold type, and emphasis or quotation marks around the whole text, unless the source has them too.

    With no source to compare with, only a text that a preamble `introduced` is unwrapped.
    """
    if source is None and not introduced:
        return text
    source = source or ""
    if "**" in text and "*" not in source:
        text = _BOLD.sub(r"\1", text)
    for mark in ("`", "*"):
        if _is_enclosed_by(text, mark) and mark not in source:
            text = text[1:-1].strip()
    if _has_added_quotation_marks(text, source):
        return text[1:-1].strip()
    return text


def _is_enclosed_by(text: str, mark: str) -> bool:
    """Tell whether a mark stands at both ends of a text, and nowhere between."""
    return text.startswith(mark) and len(text) > 1 and text.endswith(mark) and mark not in text[1:-1]


def _has_added_quotation_marks(text: str, source: str) -> bool:
    """Tell whether the whole text stands in one pair of quotation marks that the source has no counterpart for."""
    inner = text[1:-1]
    if not inner or text[0] + text[-1] not in _QUOTATION_PAIRS:
        return False
    source_edges = source[:1] + source.rstrip(".!?。। ")[-1:]
    if any(edge in QUOTATION_MARKS + _SINGLE_QUOTATION_MARKS for edge in source_edges):
        return False
    # In `"Yes," he said, "no."` the outer marks are not a pair. Single marks cannot be told from apostrophes.
    if text[0] in "'‘" and "'" in inner:
        return False
    if _FIRST_QUOTATION_CLOSES.match(text):
        return False
    return _quotation_mark_count(inner) == _quotation_mark_count(source)


def _quotation_mark_count(text: str) -> int:
    return sum(map(text.count, QUOTATION_MARKS))
