"""Taking the translation out of a model's reply. It sees the source, and never the reference.

The rules and their thresholds were written while reading the replies that docs/measurements.md lists under Cleaning.
"""

from dataclasses import dataclass

import regex

from babelgap.languages import Pair
from babelgap.text.cleaning.chatter import chatter_of
from babelgap.text.cleaning.normalising import normal
from babelgap.text.cleaning.preambles import after_echo, after_preamble
from babelgap.text.cleaning.reasoning import split_reasoning
from babelgap.text.cleaning.remarks import before_inline_note, before_next_example, before_remarks, without_run_on
from babelgap.text.cleaning.reply_lines import filled_lines
from babelgap.text.cleaning.wrappers import inside_inline_fences, unwrapped

# It covers the problem checks too. Change it with their results or the cleaning's, and stored runs are cleaned again.
CLEANING_VERSION = "2"

_END_OF_TURN = regex.compile(r"<\|(?:im_end|eot_id|endoftext|end_of_text|end|return)\|>|<end_of_turn>|</s>|<eos>")


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    reaches_end: bool  # so a reply that was cut off has lost part of its translation
    unfinished_reasoning: bool = False


def clean(reply: str, source: str | None, pair: Pair) -> Cleaned:
    """Give the translation in a reply, without the reasoning, preamble, remarks and wrapping around it."""
    chatter = chatter_of(pair)
    if source is not None:
        source = normal(source, source).strip()
    # The marks are looked for before entities are read, since an escaped mark is text.
    answer, unfinished_reasoning = split_reasoning(reply.strip(), source or "")
    answer = _before_end_of_turn(answer, source or "")
    answer = normal(answer, source).strip()

    text = inside_inline_fences(answer, source, chatter)
    all_lines = filled_lines(text)
    lines, echoed = after_echo(all_lines, source, pair, chatter)
    lines = after_preamble(lines, source, chatter)
    if not lines:
        return Cleaned("", reaches_end=True, unfinished_reasoning=unfinished_reasoning)
    introduced = lines != all_lines

    lines = before_remarks(lines, source, chatter)
    if lines != all_lines:  # otherwise the text keeps its blank lines and indents
        text = "\n".join(lines)
    text = before_inline_note(text, source, chatter)
    text = before_next_example(text, source, chatter)
    if echoed and source:
        text = without_run_on(text, source)

    reaches_end = answer.endswith(text)
    translation = unwrapped(text.strip(), source, introduced).strip()
    return Cleaned(translation, reaches_end, unfinished_reasoning)


def _before_end_of_turn(text: str, source: str) -> str:
    """Cut a text at a chat template's mark for the end of a turn, unless the source holds such a mark too."""
    if "<" not in text or _END_OF_TURN.search(source):
        return text
    mark = _END_OF_TURN.search(text)
    if mark is None:
        return text
    # HTML strikes text through with the same tags. A template's own <s> stands at the very start.
    is_html = mark[0] == "</s>" and "<s>" in text[1 : mark.start()]
    return text if is_html else text[: mark.start()]
