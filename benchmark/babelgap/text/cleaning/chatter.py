"""Patterns for the remarks that models put around a translation, built from the bundled word lists."""

import re
from collections.abc import Iterable
from functools import cache

from babelgap.files.locations import CONFIGS
from babelgap.files.settings import read_yaml
from babelgap.languages import Pair, names_in, spoken_names

_DECORATION = r"[\s*_#>\[(（-]*"  # Markdown, a bullet or a bracket, at the start of a line
_COLON = r"[\s*_\])]*[:：][*_]*"  # with the emphasis or the bracket that closes around it
_LETTER = r"[\w\u0900-\u0e7f]"  # `re` takes Indic and Thai vowel signs for non-letters
_ENDING = rf"{_LETTER}{{0,4}}"  # of an inflected name of a language
_QUOTATION = r"[\"“„«「].*[\"”“»」]"
_PROSE = r"[^:：\"“]"  # any character but a colon or an opening quotation mark


@cache
def word_list(name: str) -> str:
    """Give a list of configs/chatter.yaml as a regular expression that matches any of its entries."""
    alternatives = _word_lists()[name].replace(", ", "|")
    return f"(?:{alternatives})"


@cache
def _word_lists() -> dict[str, str]:
    lists: dict[str, str] = read_yaml(CONFIGS / "chatter.yaml")
    return lists


@cache
def caseless_pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


class _LazyPattern:
    """A pattern that is compiled when first used.

    Most files need few of the patterns, and compiling all takes a tenth of a second.
    """

    def __init__(self, expression: str) -> None:
        self._expression = expression

    def match(self, text: str) -> re.Match[str] | None:
        return caseless_pattern(self._expression).match(text)

    def search(self, text: str) -> re.Match[str] | None:
        return caseless_pattern(self._expression).search(text)


class Chatter:
    """The patterns of a model's own remarks, for one direction. They ignore letter case."""

    def __init__(self, pair: Pair) -> None:
        source = _any_of(spoken_names(pair.source))
        target = _any_of(spoken_names(pair.target))
        source_in_target = _any_of(names_in(pair.source, pair.target))
        label = _translation_label(source, target, pair.target.code)
        source_labels = word_list("source_labels")

        # "translate", "Übersetzung"
        self.about_translating = _LazyPattern(word_list("translation"))
        # "German", "English"
        self.about_language = _LazyPattern(rf"\b(?:{source}|{target})")
        # "Sure!"
        self.assent = _LazyPattern(r"(?:sure|certainly|of course|okay)[!.,]*$")
        # "User: Please translate this text:"
        speaker = r"(?:(?:user|human)\W+)?"
        self.instruction = _LazyPattern(rf"\W*{speaker}(?:please )?translate\b[^:：\n]{{0,120}}[:：.]")
        # "English translation:", or the target's code in lower case, as in "en:"
        self.label = _LazyPattern(rf"{_DECORATION}(?:{label}|(?-i:{pair.target.code})){_COLON}\s*")
        # "## Translation" or "Answer:", as a whole line
        self.heading = _LazyPattern(rf"{_DECORATION}(?:{label}|{word_list('labels')})[\s*_\]):：]*$")
        # "Original text:", "German:"
        self.source_label = _LazyPattern(
            rf"{_DECORATION}(?:{source_labels}|{source}|{source_in_target}|{pair.source.code}){_COLON}\s*"
        )
        # The same, or the name of the target language: "English:"
        self.language_label = _LazyPattern(
            rf"{_DECORATION}(?:{source}|{source_in_target}|{target}|{source_labels}){_COLON}"
        )
        # "Note:"
        self.note_label = _LazyPattern(rf"{_DECORATION}{word_list('notes')}{_COLON}")
        self.sentence_preamble = _LazyPattern(_sentence_preamble())
        self.quoting_sentence = _LazyPattern(_quoting_sentence(target))
        self.closing = _LazyPattern(_closing_line())
        self.inline_note = _LazyPattern(_inline_note())
        self.before_inline_comment = _LazyPattern(_before_inline_comment(source, target))


@cache
def chatter_of(pair: Pair) -> Chatter:
    return Chatter(pair)


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names))


def _translation_label(source_names: str, target_names: str, target_code: str) -> str:
    """Give an expression for a label without its colon: "Final English translation", or only "In English"."""
    language = rf"(?:the|{target_names}|{source_names}|{target_code}){_ENDING}[ -]?(?:to )?"
    qualifiers = rf"(?:{language}|final |possible |correct |full ){{0,3}}"
    title = rf"{qualifiers}{word_list('translation')}{_LETTER}*"
    direction = rf" (?:from \w+ )?(?:\w{{1,4}} )?\(?(?:{target_names}){_ENDING}\)?"  # " from German to English"
    # The target's name, perhaps inflected, with a word such as "in" or "version" on either side.
    word_before = r"(?:\w{1,3} )?"
    word_after = r"(?: (?:text|version|тілінде|\w{1,3}))?"
    in_target = rf"{word_before}(?:{target_names}){_ENDING}{word_after}"
    return rf"{title}(?: (?:text|sentence)|{direction})?|{in_target}"


def _sentence_preamble() -> str:
    """Give an expression for a sentence that announces the translation: "Sure! Here is the translation:"."""
    translation = word_list("translation")
    names_translation = rf"{_PROSE}{{0,160}}{translation}"
    names_it_after_quotation = rf"{_PROSE}{{0,80}}{_QUOTATION}[^:：]{{0,40}}{translation}"
    sentence = rf"{_PROSE}{{0,200}}"
    # A colon inside the quotation does not end the sentence.
    sentence_with_quotation = rf"{_PROSE}{{0,160}}[\"“].*?[\"”]{_PROSE}{{0,80}}"
    return (
        rf"{_DECORATION}(?={word_list('openers')})(?={names_translation}|{names_it_after_quotation})"
        rf"(?:{sentence}|{sentence_with_quotation}){_COLON}\s*"
    )


def _quoting_sentence(target_names: str) -> str:
    """Give an expression for a line such as `The text translates to "…" in English.` Its group `text` is the quote."""
    opening = rf"(?={word_list('openers')}|[\"“])"
    translates_to = r".*\b(?:translates? (?:roughly )?(?:in)?to|translated (?:\w+ \w+ )?(?:as|to))"
    translation_is = r"(?=[^\"“]*translation).*? (?:is|would be)"
    language_before = rf"(?: (?:{target_names}) as)?"
    quotation = rf"\**(?P<text>{_QUOTATION})\**"
    language_after = rf"(?: in (?:{target_names}))?"
    return rf"{opening}(?:{translates_to}|{translation_is}){language_before}:? {quotation}{language_after}\.?$"


def _closing_line() -> str:
    """Give an expression for a line that closes a reply: "Let me know if…", a stray short word, or a rule."""
    stray_word = rf"{_LETTER}{{1,4}}[^\w.!?。！？।…]*$"
    rule = r"[-*_=]{3,}$"
    return rf"{_DECORATION}(?:{word_list('closings')}|{stray_word})|{rule}"


def _inline_note() -> str:
    """Give an expression for the opening of a note in brackets, "(Note:", anywhere but at the start of a text."""
    bracket = r"(?<!^)[(（\[]\W*"
    return rf"{bracket}(?:{word_list('notes')}{_COLON}|note that|translated from|literally,? [\"“])"


def _before_inline_comment(source_names: str, target_names: str) -> str:
    """Give an expression for the last mark of a sentence that is followed by a comment on the translation."""
    in_brackets = rf"\s*[(（][^()（）]*(?:{word_list('translation')}|\b(?:{source_names}|{target_names}))"
    on_the_source = rf"the (?:{source_names}) (?:word|phrase|text|sentence) [\"“]"
    on_the_translation = r"this (?:is a (?:\w+ )?)?translation"
    return rf"[.!?।。\"”](?={in_brackets}|\s+(?:{on_the_source}|{on_the_translation}))"
