"""The lines of a reply, and the tests of a line that the steps of cleaning share."""

import regex

from babelgap.text.cleaning.chatter import Chatter
from babelgap.text.language.scripts import even_length

COLONS = (":", "：")
QUOTATION_MARKS = '"“”„«»「」『』'
# Chinese and Japanese need no space after a sentence.
SENTENCE_END = regex.compile(r"[.!?।…][\"”“»’)]*(?=\s)|[。！？][”」]*")
# Characters. The slower patterns read no more than this, so that a runaway reply is cleaned quickly.
LONGEST_SEARCHED = 3000

_COLON_OR_QUOTATION = regex.compile(r"[:：\"“„«]")
_LONG_LABEL = 40  # by `even_length`. In a script without spaces, a line this long is a sentence
_SHORT_SOURCE = 15  # characters. "Of course." may be the translation of a source that is no longer


def filled_lines(text: str) -> list[str]:
    """Give the lines of a text that are not blank, without the white space around them."""
    return [line.strip() for line in text.split("\n") if line.strip()]


def expected_line_count(source: str | None) -> int:
    """Give the number of lines that a translation has if it follows its source. That is at least one."""
    return max(1, len(filled_lines(source or "")))


def holds_any(text: str, parts: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, parts))


def ends_with_colon(line: str) -> bool:
    """Tell whether a line ends with a colon, which may be in bold or italics."""
    return line.rstrip("*_ ").endswith(COLONS)


def is_about_translating(text: str | None, chatter: Chatter) -> bool:
    """Tell whether a text has a word such as "translation", in any language of the word lists."""
    return bool(text and chatter.about_translating.search(text))


def is_preamble(line: str, chatter: Chatter) -> bool:
    """Tell whether a whole line announces the translation, like "Here it is in English:" or "## Translation"."""
    if ends_with_colon(line) and (is_about_translating(line, chatter) or chatter.about_language.search(line)):
        return True
    return bool(chatter.heading.match(line))


def is_aside(line: str, source: str | None, chatter: Chatter) -> bool:
    """Tell whether a line translates nothing: it is decoration, a fence, the source again, a lone label or "Sure!"."""
    source_label = chatter.source_label.match(line)
    unlabelled = line[source_label.end() :] if source_label else line
    content = unlabelled.strip(f"#*{QUOTATION_MARKS} ")
    if not content or line.startswith("```"):
        return True
    if not source:
        return False
    if content == source.strip(f"{QUOTATION_MARKS} "):
        return True
    # Where the source has a colon or a quotation, a word with a colon may be its translation.
    is_lone_label = ends_with_colon(line) and " " not in line and even_length(line) < _LONG_LABEL
    if is_lone_label and not _COLON_OR_QUOTATION.search(source):
        return True
    return len(source) > _SHORT_SOURCE and bool(chatter.assent.match(line))
