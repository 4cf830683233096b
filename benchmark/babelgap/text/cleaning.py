"""Taking the translation out of a model's reply. It sees the source, and never the reference."""

import unicodedata
from dataclasses import dataclass, replace

import regex

from babelgap.languages import Pair
from babelgap.records import Segment
from babelgap.text.chatter import Chatter, chatter
from babelgap.text.language_check import closer_to
from babelgap.text.scripts import even_length

_REASONING_END = regex.compile(r"(?s)^.*(?:</(?:think|thinking|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>)")
_REASONING_START = regex.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
_END_OF_TURN = regex.compile(r"<\|(?:im_end|eot_id|endoftext|end_of_text|end|return)\|>|<end_of_turn>|</s>|<eos>")
_SENTENCE_END = regex.compile(r"[.!?।…][\"”“»’)]*(?=\s)|[。！？][”」]*")
_BOLD = regex.compile(r"(?<![\w*])\*\*([^*\s][^*]*)\*\*(?!\*)")
_QUOTE_MARKS = '"“”„«»「」『』'
_WRAPPERS = ('""', "“”", "„“", "„”", '„"', "””", "«»", "»«", "「」", "''", "‘’")
_LONGEST_REMARK = 3000
# Of the cleaning and of the problem checks. Change it with their results, and stored runs are cleaned again.
CLEANING_VERSION = "8754399b"


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    reaches_end: bool  # so a reply that was cut off has lost part of its translation
    unfinished_reasoning: bool = False


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """For matching a text with its copy in another file, which may differ in spacing and normal form."""
    return " ".join(nfc(text).split())


def normalised(segment: Segment) -> Segment:
    """Cleaned text is in NFC, so what it is scored against must be too."""
    source, references = segment.source and nfc(segment.source), tuple(map(nfc, segment.references))
    same = (source, references) == (segment.source, segment.references)
    return segment if same else replace(segment, source=source, references=references)


def clean(reply: str, source: str | None, pair: Pair) -> Cleaned:
    text, source = nfc(reply).strip(), None if source is None else nfc(source).strip()
    thinking = False
    if "<" in text or "[" in text:
        text, thinking = _without_reasoning(text, source or "")
    words = chatter(pair)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if not lines:
        return Cleaned("", True, thinking)

    rest, echoed = _after_echo(lines, source, pair, words)
    rest = _after_opening_lines(rest, source, words)
    if rest and (within := _inline_preamble(rest[0], source, words)) is not None:
        rest = [line for line in (within, *rest[1:]) if line]
    if not rest:
        return Cleaned("", True, thinking)
    kept = _before_remarks(rest, source, words)
    found = _before_inline_note(text if kept == lines else "\n".join(kept), source, words)
    if echoed and source:
        found = _without_run_on(found, source)
    return Cleaned(_unwrapped(found.strip(), source, introduced=rest != lines).strip(), text.endswith(found), thinking)


def _without_reasoning(text: str, source: str) -> tuple[str, bool]:
    if not _REASONING_END.search(source):
        text = _REASONING_END.sub("", text)
    opened = None if _REASONING_START.search(source) else _REASONING_START.search(text)
    text = text[: opened.start()] if opened else text
    ended = None if _END_OF_TURN.search(source) else _END_OF_TURN.search(text)
    return (text[: ended.start()] if ended else text).strip(), bool(opened)


def _after_echo(lines: list[str], source: str | None, pair: Pair, words: Chatter) -> tuple[list[str], bool]:
    """Past a repeat of the instruction or the source, and past whatever the model added to the source."""
    instruction = words.instruction.match(lines[0])
    if instruction and source and words.about_translating.search(source):
        instruction = None
    if not instruction and len(lines) == 1:
        return lines, False
    text = "\n".join(lines)[instruction.end() if instruction else 0 :].lstrip()
    label = words.source_label.match(text)
    text = text[label.end() :] if label else text
    repeated = source and regex.match(r"[\"“„«]?" + r"\s+".join(map(regex.escape, source.split())) + r"[\"”“»]?", text)
    if not instruction and not (repeated and text[repeated.end() :].startswith("\n")):
        return lines, False
    rest = [line.strip() for line in text[repeated.end() if repeated else 0 :].split("\n") if line.strip()]
    for place, line in enumerate(rest):
        if start := _inner_label(line, words):
            return [line[start:], *rest[place + 1 :]], True
        if words.instruction.match(line) or not any(map(str.isalpha, line)):
            continue
        if _is_preamble(line, words) or closer_to(line, pair.target, pair.source) is not False:
            return rest[place:], True
    # Nothing but the source again: that stays, to be counted as a copy.
    return ([], True) if instruction else (lines, False)


def _inner_label(line: str, words: Chatter) -> int:
    """Where a sentence of the line opens with a label such as "Translation:"."""
    ends = (end.end() for end in _SENTENCE_END.finditer(line[:_LONGEST_REMARK]))
    return next((end for end in ends if words.label.match(line[end:])), 0)


def _is_preamble(line: str, words: Chatter) -> bool:
    announces = _ends_with_colon(line) and (words.about_translating.search(line) or words.about_language.search(line))
    return bool(announces or words.heading.match(line))


def _ends_with_colon(line: str) -> bool:
    return line.rstrip("*_ ").endswith((":", "："))


def _line_count(source: str | None) -> int:
    return max(1, sum(bool(line.strip()) for line in (source or "").split("\n")))


def _after_opening_lines(lines: list[str], source: str | None, words: Chatter) -> list[str]:
    """Only lines that the source has no counterpart for can go."""
    if len(lines) == 1:
        return lines
    start, talking = 0, False
    on_topic = bool(source and words.about_translating.search(source))
    for place, line in enumerate(lines[: max(0, len(lines) - _line_count(source))]):
        if _is_preamble(line, words) and not (talking and words.note.match(line)):
            start, talking = place + 1, False
        elif not talking and _is_aside(line, source, words):
            start = place + 1
        elif not on_topic and words.about_translating.search(line) and not _inline_preamble(line, source, words):
            talking = True  # dropped only if a preamble follows, because otherwise it may be a refusal
        else:
            break
    return lines[start:]


def _is_aside(line: str, source: str | None, words: Chatter) -> bool:
    label = words.source_label.match(line)
    bare = line[label.end() if label else 0 :].strip(f"#*{_QUOTE_MARKS} ")
    if not bare or line.startswith("```") or (source and bare == source.strip(f"{_QUOTE_MARKS} ")):
        return True
    unasked = (
        _ends_with_colon(line)
        and " " not in line
        and even_length(line) < 40
        and not regex.search(r"[:：\"“„«]", source or ":")
    )
    return unasked or bool(len(source or "") > 15 and words.assent.match(line))


def _inline_preamble(line: str, source: str | None, words: Chatter) -> str | None:
    """The translation within a line that also introduces it."""
    if len(line) > _LONGEST_REMARK or not _holds(line, ":", "：", "ranslat"):
        return None
    # Where the source is itself about translating, or has a label of its own, the same words may be its translation.
    own_label = source and _holds(source[:40], ":", "：") and line.count(":") <= source.count(":")
    quoting = words.quoting_sentence.match(line)
    opening = quoting or words.sentence_preamble.match(line) or (None if own_label else words.label.match(line))
    if quoting and even_length(quoting["text"]) < even_length(source or "") / 2:
        return None  # too short to be the translation of the whole source
    if not opening or (source and words.about_translating.search(source)):
        return None
    return quoting["text"] if quoting else line[opening.end() :]


def _before_remarks(lines: list[str], source: str | None, words: Chatter) -> list[str]:
    kept = lines[: _line_count(source)]
    for line in lines[len(kept) :]:
        remark = words.note.match(line) or words.label.match(line) or words.source_label.match(line)
        if remark or words.about_translating.search(line[:200]) or line in kept or _is_aside(line, source, words):
            break
        # A model may break one paragraph into several lines. Once the source's length is reached, the rest is run-on.
        length, expected = even_length(" ".join(kept)), even_length(source or "")
        ended = length >= 0.8 * expected and not kept[-1].endswith((",", ";", ":"))
        if source is not None and (ended or length + even_length(line) > 2 * expected):
            break
        kept.append(line)
    return kept


def _before_inline_note(text: str, source: str | None, words: Chatter) -> str:
    if len(text) > _LONGEST_REMARK or not _holds(text, *"(（[", "ranslat") or _holds(source or "", *"(（["):
        return text
    # A bracket in the middle of the text is part of it.
    if (note := words.inline_note.search(text)) and text.rstrip("*. ").rfind(")") in (-1, len(text.rstrip("*. ")) - 1):
        return text[: note.start()].rstrip()
    comment = words.inline_comment.search(text) if source else None
    return text[: comment.end()] if comment and not words.about_translating.search(source or "") else text


def _holds(text: str, *parts: str) -> bool:
    return any(map(text.__contains__, parts))


def _without_run_on(text: str, source: str) -> str:
    """A model that went on with the source before translating has also translated what it made up."""
    expected = even_length(source)
    if even_length(text) < 1.5 * expected:
        return text
    ends = [end.end() for end in _SENTENCE_END.finditer(text)] + [len(text)]
    return text[: min(ends, key=lambda end: abs(even_length(text[:end]) - expected))]


def _unwrapped(text: str, source: str | None, introduced: bool) -> str:
    """Without emphasis or quotation marks around the whole, unless the source has them too."""
    if source is None and not introduced:
        return text
    if "**" in text and "*" not in (source or ""):
        text = _BOLD.sub(r"\1", text)
    for mark in ("`", "*"):
        if text.startswith(mark) and text.endswith(mark) and text.count(mark) == 2 and mark not in (source or ""):
            text = text[len(mark) : -len(mark)].strip()
    edges = (source or " ")[:1] + (source or " ").rstrip(".!?。। ")[-1:]
    if len(text) < 3 or text[0] + text[-1] not in _WRAPPERS or any(mark in f"{_QUOTE_MARKS}'‘’‚" for mark in edges):
        return text
    inner = text[1:-1]
    inner_marks, source_marks = (sum(map(part.count, _QUOTE_MARKS)) for part in (inner, source or ""))
    # In `"Yes," he said, "no."` the outer marks are not a pair.
    if inner_marks != source_marks or (text[0] in "'‘" and "'" in inner):
        return text
    return inner.strip()
