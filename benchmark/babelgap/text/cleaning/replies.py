"""Taking the translation out of a model's reply. It sees the source, and never the reference."""

from dataclasses import dataclass

import regex

from babelgap.languages import Pair
from babelgap.records import MAX_SEGMENT_CHARACTERS
from babelgap.text.cleaning.chatter import Chatter, chatter
from babelgap.text.cleaning.normalising import normal
from babelgap.text.cleaning.reasoning import split_reasoning
from babelgap.text.language.identification import closer_to
from babelgap.text.language.scripts import even_length

_END_OF_TURN = regex.compile(r"<\|(?:im_end|eot_id|endoftext|end_of_text|end|return)\|>|<end_of_turn>|</s>|<eos>")
_SENTENCE_END = regex.compile(r"[.!?।…][\"”“»’)]*(?=\s)|[。！？][”」]*")
_BOLD = regex.compile(r"(?<![\w*])\*\*([^*\s][^*]*)\*\*(?!\*)")
_QUOTE_MARKS = '"“”„«»「」『』'
_WRAPPERS = ('""', "“”", "„“", "„”", '„"', "””", "«»", "»«", "「」", "''", "‘’")
_COLON = regex.compile("[:：]")
_LONGEST_REMARK = 3000
# How much longer than its source a translation may be, in times and in characters.
_MOST_GROWTH, _SLACK = 1.6, 20
# Of the cleaning and of the problem checks. Change it with their results, and stored runs are cleaned again.
CLEANING_VERSION = "2"


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    reaches_end: bool  # so a reply that was cut off has lost part of its translation
    unfinished_reasoning: bool = False


def clean(reply: str, source: str | None, pair: Pair) -> Cleaned:
    words, source = chatter(pair), None if source is None else normal(source, source).strip()
    # Before entities are read, since an escaped mark is text.
    text, thinking = split_reasoning(reply.strip(), source or "")
    whole = normal(_before_end_of_turn(text, source or ""), source).strip()
    text = _first_fenced(whole, source, words)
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
    found = _before_next_example(found, source, words)
    if echoed and source:
        found = _without_run_on(found, source)
    return Cleaned(_unwrapped(found.strip(), source, introduced=rest != lines).strip(), whole.endswith(found), thinking)


def _before_end_of_turn(text: str, source: str) -> str:
    ended = _END_OF_TURN.search(text) if "<" in text and not _END_OF_TURN.search(source) else None
    return text[: ended.start()] if ended else text


def _first_fenced(text: str, source: str | None, words: Chatter) -> str:
    """Fences within a line. The first may be a closing one, where the prompt or a script has the opening."""
    before, fence, after = text.partition("```")
    if (
        not fence
        or source is None
        or "`" in source
        or (regex.match(r"[\w-]*\n", after) and not before.rpartition("\n")[2])
    ):
        return text
    closing = before[-1:].strip() and not after[:1].strip()
    if not closing and before and not _is_preamble(before.strip(), words):
        return text
    blocks = [before] if closing else regex.split(r"```\s*```", after)
    # Blocks with nothing between them are one text.
    last = next((place for place, block in enumerate(blocks) if "```" in block), len(blocks))
    found = " ".join(block.partition("```")[0].strip() for block in blocks[: last + 1])
    return found if even_length(found) >= 0.3 * even_length(source) else text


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
        if _is_preamble(line, words) and not (talking and (words.note_label.match(line) or words.closing.match(line))):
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
    """A model may break one paragraph into several, so a line goes only if the source has no part left for it."""
    kept = lines[: _line_count(source)]
    if len(kept) == len(lines):
        return kept
    expected, sentences = even_length(source or ""), _sentence_count(source or "")
    length, done = even_length(" ".join(kept)), sum(map(_sentence_count, kept))
    for line in lines[len(kept) :]:
        longer = length + 1 + even_length(line)
        owed = (done < sentences or length < 0.7 * expected) and longer <= 2 * expected + _SLACK
        # A word for "translation" may mean something else too, as Russian's does a transfer of money.
        needed = owed and longer <= 1.25 * expected and length < 0.95 * expected
        if _is_remark(line, source, words, owed, needed) or (line in kept and not owed and longer > 1.3 * expected):
            break
        ended = length >= 0.8 * expected and not kept[-1].endswith((",", ";", ":"))
        if source is not None and not owed and longer > (_MOST_GROWTH if ended else 2) * expected:
            break
        kept.append(line)
        length, done = longer, done + _sentence_count(line)
    return kept


def _sentence_count(text: str) -> int:
    return sum(any(map(str.isalnum, part)) for part in _SENTENCE_END.split(text[:MAX_SEGMENT_CHARACTERS]))


def _is_remark(line: str, source: str | None, words: Chatter, owed: bool, needed: bool) -> bool:
    """What looks like a remark is translation if the source has the like.

    `owed`: part of the source is left. `needed`: the text would also be too short without the line.
    """
    source = source or ""
    if not needed and words.about_translating.search(line[:200]) and not words.about_translating.search(source):
        return True
    if words.label.match(line) or words.source_label.match(line) or words.note_label.match(line):
        return not (owed and _holds(source, ":", "：") and (needed or not words.language_label.match(line)))
    if (
        words.closing.match(line)
        and len(line) > 12
        and (_ends_with_colon(line) or words.about_translating.search(line))
    ):
        return not (_holds(source, ":", "：") or words.about_translating.search(source))
    if line[0] in "(（" and line[-1] in ")）":
        return not _holds(source, "(", "（", "[")
    if _is_aside(line, source, words):
        return not (owed and any(map(str.isalpha, line.lstrip("`")[:1])) and line != source)
    return not owed and bool(words.closing.match(line) or words.about_translating.search(line[:200]))


def _before_next_example(text: str, source: str | None, words: Chatter) -> str:
    """A model that continues a pattern goes on, in the same line, with a label and a source of its own."""
    if source is None or not _holds(text, ":", "：") or even_length(text) < 1.3 * even_length(source):
        return text
    colons = len(_COLON.findall(source))
    for end in _SENTENCE_END.finditer(text[:_LONGEST_REMARK]):
        done, rest = text[: end.end()], text[end.end() :]
        if words.language_label.match(rest) and len(_COLON.findall(done)) >= colons:
            return done if even_length(done) >= 0.5 * even_length(source) else text
    return text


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
