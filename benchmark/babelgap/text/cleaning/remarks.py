"""Dropping what a model writes after its translation: notes, closing remarks, and text that runs on."""

from babelgap.records import MAX_SEGMENT_CHARACTERS
from babelgap.text.cleaning.chatter import Chatter
from babelgap.text.cleaning.reply_lines import (
    COLONS,
    LONGEST_SEARCHED,
    SENTENCE_END,
    ends_with_colon,
    expected_line_count,
    holds_any,
    is_about_translating,
    is_aside,
)
from babelgap.text.language.scripts import even_length

# Lengths of a translation, in times its source's, by `even_length`.
_LEAST_WHOLE = 0.5  # a cut that leaves less has cut into the translation
_UNFINISHED = 0.7  # under this, part of the source is left, however many sentences are done
_MAY_BE_FINISHED = 0.8
_FULL = 0.95
_MOST_USUAL = 1.25
_SUSPICIOUS = 1.3  # from here, a repeated line or a further example is taken for the model's own
_RUNS_ON = 1.5  # from here, a translation that follows an echo is cut back
_MOST_IF_FINISHED = 1.6
_MOST = 2
_SLACK = 20  # characters beyond `_MOST`, for short sources

_TOPIC_CHARACTERS = 200  # a remark names its topic this near its start
_SHORT_CLOSING = 12  # characters. A line that is no longer may be a stray word of the translation
_OPENING_BRACKETS = ("(", "（", "[")
_SIGNS_OF_NOTE = (*_OPENING_BRACKETS, "ranslat")  # a text with none of these is spared the slow patterns


def before_remarks(lines: list[str], source: str | None, chatter: Chatter) -> list[str]:
    """Give the lines of the translation, as far as the first that is a remark or runs on past the source.

    A model may break one paragraph into several, so a line goes only if the source has no part left for it.
    """
    kept = lines[: expected_line_count(source)]
    if len(kept) == len(lines):
        return kept
    source_length = even_length(source or "")
    source_sentences = _sentence_count(source or "")
    kept_length = even_length(" ".join(kept))
    kept_sentences = sum(map(_sentence_count, kept))
    for line in lines[len(kept) :]:
        length_with_line = kept_length + 1 + even_length(line)
        source_is_left = kept_sentences < source_sentences or kept_length < _UNFINISHED * source_length
        has_room = source_is_left and length_with_line <= _MOST * source_length + _SLACK
        fills_gap = kept_length < _FULL * source_length and length_with_line <= _MOST_USUAL * source_length
        if _is_remark(line, source or "", chatter, has_room=has_room, is_needed=has_room and fills_gap):
            break
        if not has_room:
            is_repeat = line in kept and length_with_line > _SUSPICIOUS * source_length
            most_growth = _most_growth(kept[-1], kept_length, source_length)
            runs_on = source is not None and length_with_line > most_growth * source_length
            if is_repeat or runs_on:
                break
        kept.append(line)
        kept_length = length_with_line
        kept_sentences += _sentence_count(line)
    return kept


def _most_growth(last_line: str, length: int, source_length: int) -> float:
    """Give how many times its source's length a translation may grow to. One that looks finished may grow less."""
    looks_finished = length >= _MAY_BE_FINISHED * source_length and not last_line.endswith((",", ";", ":"))
    return _MOST_IF_FINISHED if looks_finished else _MOST


def _sentence_count(text: str) -> int:
    parts = SENTENCE_END.split(text[:MAX_SEGMENT_CHARACTERS])
    return sum(any(map(str.isalnum, part)) for part in parts)


def _is_remark(line: str, source: str, chatter: Chatter, *, has_room: bool, is_needed: bool) -> bool:
    """Tell whether a line is the model's own remark. What looks like one is translation if the source has the like.

    `has_room`: part of the source is left for the line. `is_needed`: the text would also be too short without it.
    """
    opens_on_translating = is_about_translating(line[:_TOPIC_CHARACTERS], chatter)
    # A needed line is spared, since a word for "translation" may mean something else too, as Russian's does a
    # transfer of money.
    if opens_on_translating and not is_needed and not is_about_translating(source, chatter):
        return True
    if chatter.label.match(line) or chatter.source_label.match(line) or chatter.note_label.match(line):
        # A label may translate one of the source's, though a language's name does so only in a line that is needed.
        may_translate_label = has_room and holds_any(source, COLONS)
        is_translation = may_translate_label and (is_needed or not chatter.language_label.match(line))
        return not is_translation
    if _opens_explanation(line, chatter):
        return not holds_any(source, COLONS) and not is_about_translating(source, chatter)
    if line.startswith(("(", "（")) and line.endswith((")", "）")):
        return not holds_any(source, _OPENING_BRACKETS)
    if is_aside(line, source, chatter):
        starts_with_letter = line.lstrip("`")[:1].isalpha()
        is_translation = has_room and starts_with_letter and line != source
        return not is_translation
    # A name under a letter looks like a stray word, but the source ends with it too.
    is_closing = bool(chatter.closing.match(line)) and not source.endswith(line)
    return not has_room and (opens_on_translating or is_closing)


def _opens_explanation(line: str, chatter: Chatter) -> bool:
    """Tell whether a line is a closing remark that ends with a colon or mentions translating."""
    if len(line) <= _SHORT_CLOSING or not chatter.closing.match(line):
        return False
    return ends_with_colon(line) or is_about_translating(line, chatter)


def before_inline_note(text: str, source: str | None, chatter: Chatter) -> str:
    """Cut a text before a note or a comment that follows it in the same line, unless the source has brackets too."""
    if len(text) > LONGEST_SEARCHED or not holds_any(text, _SIGNS_OF_NOTE):
        return text
    if source and holds_any(source, _OPENING_BRACKETS):
        return text
    note = chatter.inline_note.search(text)
    if note and not _goes_on_after_brackets(text):
        before_note = text[: note.start()].rstrip()
        return text if source and _needs_its_end(text, before_note, source) else before_note
    if not source:
        return text
    last_mark = chatter.before_inline_comment.search(text)
    if last_mark and not is_about_translating(source, chatter):
        return text[: last_mark.end()]
    return text


def _needs_its_end(text: str, start: str, source: str) -> bool:
    """Tell whether a text is of the usual length for its source, and its start alone would be too short."""
    source_length = even_length(source)
    return even_length(start) < _UNFINISHED * source_length and even_length(text) <= _MOST_USUAL * source_length


def _goes_on_after_brackets(text: str) -> bool:
    """Tell whether the text's last bracket closes in its middle, which makes the bracket a part of the text."""
    trimmed = text.rstrip("*. ")
    return ")" in trimmed and not trimmed.endswith(")")


def before_next_example(text: str, source: str | None, chatter: Chatter) -> str:
    """Cut a text where the model goes on, in the same line, with a language's label and a source of its own."""
    if source is None or not holds_any(text, COLONS):
        return text
    source_length = even_length(source)
    if even_length(text) < _SUSPICIOUS * source_length:
        return text
    source_colons = _colon_count(source)
    for sentence_end in SENTENCE_END.finditer(text[:LONGEST_SEARCHED]):
        translation = text[: sentence_end.end()]
        rest = text[sentence_end.end() :]
        # Until the source's colons are used up, a label may be the translation of one.
        if chatter.language_label.match(rest) and _colon_count(translation) >= source_colons:
            is_whole = even_length(translation) >= _LEAST_WHOLE * source_length
            return translation if is_whole else text
    return text


def _colon_count(text: str) -> int:
    return sum(map(text.count, COLONS))


def without_run_on(text: str, source: str) -> str:
    """Cut a text that is far longer than its source, at the sentence end that brings it nearest to that length.

    A model that went on with the source before translating has also translated what it made up.
    """
    source_length = even_length(source)
    if even_length(text) < _RUNS_ON * source_length:
        return text
    ends = [sentence_end.end() for sentence_end in SENTENCE_END.finditer(text)]
    ends.append(len(text))
    nearest_end = min(ends, key=lambda end: abs(even_length(text[:end]) - source_length))
    return text[:nearest_end]
