"""Dropping what a model writes before its translation: an echo of the prompt, and a preamble."""

import regex

from babelgap.languages import Pair
from babelgap.text.cleaning.chatter import Chatter
from babelgap.text.cleaning.reply_lines import (
    COLONS,
    LONGEST_SEARCHED,
    SENTENCE_END,
    expected_line_count,
    filled_lines,
    holds_any,
    is_about_translating,
    is_aside,
    is_preamble,
)
from babelgap.text.language.identification import closer_to
from babelgap.text.language.scripts import even_length

_SIGNS_OF_PREAMBLE = (*COLONS, "ranslat")  # a line with none of these is spared the slow patterns
_LABEL_CHARACTERS = 40  # a colon this near the start of a source ends a label
_LEAST_QUOTED_SHARE = 0.5  # of the source's length. A shorter quotation is not the translation of all of it


def after_echo(lines: list[str], source: str | None, pair: Pair, chatter: Chatter) -> tuple[list[str], bool]:
    """Drop a repeat of the instruction or the source, and whatever the model added to the source.

    Give the lines that are left, and whether there was such an echo.
    """
    if not lines:
        return lines, False
    instruction = chatter.instruction.match(lines[0])
    if instruction and is_about_translating(source, chatter):
        instruction = None  # it may be the translation
    if not instruction and len(lines) == 1:
        return lines, False

    text = "\n".join(lines)
    if instruction:
        text = text[instruction.end() :].lstrip()
    source_label = chatter.source_label.match(text)
    if source_label:
        text = text[source_label.end() :]
    end_of_source = _end_of_repeated_source(text, source)
    source_ends_its_line = end_of_source > 0 and text.startswith("\n", end_of_source)
    if not instruction and not source_ends_its_line:
        return lines, False

    answer = _from_start_of_answer(filled_lines(text[end_of_source:]), pair, chatter)
    if answer or instruction:
        return answer, True
    # Nothing but the source again: that stays, to be counted as a copy.
    return lines, False


def _end_of_repeated_source(text: str, source: str | None) -> int:
    """Give the end of a copy of the source that opens the text, or 0. It may be quoted, or spaced in another way."""
    if not source:
        return 0
    source_words = r"\s+".join(map(regex.escape, source.split()))
    copy = regex.match(rf"[\"“„«]?{source_words}[\"”“»]?", text)
    return copy.end() if copy else 0


def _from_start_of_answer(lines: list[str], pair: Pair, chatter: Chatter) -> list[str]:
    """Skip the lines in which a model goes on with the prompt, as far as a label, a preamble or the target language."""
    for place, line in enumerate(lines):
        label_start = _start_of_inner_label(line, chatter)
        if label_start is not None:
            return [line[label_start:], *lines[place + 1 :]]
        if chatter.instruction.match(line) or not any(map(str.isalpha, line)):
            continue
        if is_preamble(line, chatter) or closer_to(line, pair.target, pair.source) is not False:
            return lines[place:]
    return []


def _start_of_inner_label(line: str, chatter: Chatter) -> int | None:
    """Find where a sentence of the line, after its first, opens with a label such as "Translation:"."""
    for sentence_end in SENTENCE_END.finditer(line[:LONGEST_SEARCHED]):
        if chatter.label.match(line[sentence_end.end() :]):
            return sentence_end.end()
    return None


def after_preamble(lines: list[str], source: str | None, chatter: Chatter) -> list[str]:
    """Drop the lines that introduce a translation, and the words that do so in its own first line."""
    if len(lines) > 1:
        lines = _after_opening_lines(lines, source, chatter)
    if not lines:
        return lines
    first_line = _after_inline_preamble(lines[0], source, chatter)
    if first_line is None:
        return lines
    if not first_line:
        return lines[1:]
    return [first_line, *lines[1:]]


def _after_opening_lines(lines: list[str], source: str | None, chatter: Chatter) -> list[str]:
    """Drop the preambles and asides that open a reply. At least as many lines stay as the source has."""
    spare_lines = max(0, len(lines) - expected_line_count(source))
    source_is_about_translating = is_about_translating(source, chatter)
    start = 0
    # Talk about the task is dropped only if a preamble follows, because otherwise it may be a refusal.
    in_talk = False
    for place, line in enumerate(lines[:spare_lines]):
        is_note_on_talk = in_talk and bool(chatter.note_label.match(line) or chatter.closing.match(line))
        if is_preamble(line, chatter) and not is_note_on_talk:
            start = place + 1
            in_talk = False
        elif not in_talk and is_aside(line, source, chatter):
            start = place + 1
        elif not source_is_about_translating and _only_talks_of_translating(line, source, chatter):
            in_talk = True
        else:
            break
    return lines[start:]


def _only_talks_of_translating(line: str, source: str | None, chatter: Chatter) -> bool:
    """Tell whether a line mentions translating, and does not go on to give a translation."""
    return is_about_translating(line, chatter) and not _after_inline_preamble(line, source, chatter)


def _after_inline_preamble(line: str, source: str | None, chatter: Chatter) -> str | None:
    """Give the translation within a line that also introduces it, or None if the line has no introduction."""
    if len(line) > LONGEST_SEARCHED or not holds_any(line, _SIGNS_OF_PREAMBLE):
        return None
    translation = _introduced_text(line, source or "", chatter)
    # Where the source is itself about translating, the same words may be its translation.
    if translation is None or is_about_translating(source, chatter):
        return None
    return translation


def _introduced_text(line: str, source: str, chatter: Chatter) -> str | None:
    """Give what a line quotes as the translation, or what follows its preamble or label. None if it has neither."""
    quoting = chatter.quoting_sentence.match(line)
    if quoting:
        is_whole = even_length(quoting["text"]) >= _LEAST_QUOTED_SHARE * even_length(source)
        return quoting["text"] if is_whole else None
    preamble = chatter.sentence_preamble.match(line)
    if preamble:
        return line[preamble.end() :]
    # Where the source has a label of its own, the line's may be its translation.
    source_has_label = holds_any(source[:_LABEL_CHARACTERS], COLONS)
    if source_has_label and line.count(":") <= source.count(":"):
        return None
    label = chatter.label.match(line)
    return line[label.end() :] if label else None
