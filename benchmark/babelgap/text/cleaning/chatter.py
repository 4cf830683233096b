"""Patterns for the remarks that models put around a translation, built from the bundled word lists."""

import re
from functools import cache

from babelgap.files.locations import CONFIGS
from babelgap.files.settings import read_yaml
from babelgap.languages import Pair, names_in, spoken_names

Pattern = re.Pattern[str]

_MARKUP = r"[\s*_#>\[(（-]*"
_COLON = r"[\s*_\])]*[:：][*_]*"
_LETTER = r"[\w\u0900-\u0e7f]"  # `re` takes Indic and Thai vowel signs for non-letters
QUOTED = r"[\"“„«「].*[\"”“»」]"


@cache
def word_list(name: str) -> str:
    return f"(?:{_lists()[name].replace(', ', '|')})"


@cache
def _lists() -> dict[str, str]:
    lists: dict[str, str] = read_yaml(CONFIGS / "chatter.yaml")
    return lists


@cache
def pattern(source: str) -> Pattern:
    return re.compile(source, re.I)


class _Lazy:
    """Compiled when first used. Most files need few of the patterns, and compiling all takes a tenth of a second."""

    def __init__(self, source: str) -> None:
        self._source = source

    def match(self, text: str) -> re.Match[str] | None:
        return pattern(self._source).match(text)

    def search(self, text: str) -> re.Match[str] | None:
        return pattern(self._source).search(text)


class Chatter:
    def __init__(self, pair: Pair) -> None:
        translation, openers, notes = (word_list(name) for name in ("translation", "openers", "notes"))
        source, target = ("|".join(map(re.escape, spoken_names(side))) for side in (pair.source, pair.target))
        local = "|".join(map(re.escape, names_in(pair.source, pair.target)))
        # The target's name, perhaps inflected, with a word such as "in" or "version" on either side.
        in_target = rf"(?:\w{{1,3}} )?(?:{target}){_LETTER}{{0,4}}(?: (?:text|version|тілінде|\w{{1,3}}))?"
        named = rf"(?:the|{target}|{source}|{pair.target.code}){_LETTER}{{0,4}}[ -]?(?:to )?"
        titled = rf"(?:{named}|final |possible |correct |full ){{0,3}}{translation}{_LETTER}*"
        into = rf" (?:text|sentence)| (?:from \w+ )?(?:\w{{1,4}} )?\(?(?:{target}){_LETTER}{{0,4}}\)?"
        label, plain = rf"{titled}(?:{into})?|{in_target}", r"[^:：\"“]"

        self.about_translating = _Lazy(translation)
        self.about_language = _Lazy(rf"\b(?:{source}|{target})")
        self.assent = _Lazy(r"(?:sure|certainly|of course|okay)[!.,]*$")
        self.instruction = _Lazy(r"\W*(?:(?:user|human)\W+)?(?:please )?translate\b[^:：\n]{0,120}[:：.]")
        self.label = _Lazy(rf"{_MARKUP}(?:{label}|(?-i:{pair.target.code})){_COLON}\s*")
        self.heading = _Lazy(rf"{_MARKUP}(?:{label}|{word_list('labels')})[\s*_\]):：]*$")
        self.source_label = _Lazy(
            rf"{_MARKUP}(?:{word_list('source_labels')}|{source}|{local}|{pair.source.code}){_COLON}\s*"
        )
        self.sentence_preamble = _Lazy(
            rf"{_MARKUP}(?={openers})(?={plain}{{0,160}}{translation}|{plain}{{0,80}}{QUOTED}[^:：]{{0,40}}{translation})"
            rf"(?:{plain}{{0,200}}|{plain}{{0,160}}[\"“].*?[\"”]{plain}{{0,80}}){_COLON}\s*"
        )
        self.quoting_sentence = _Lazy(
            rf"(?={openers}|[\"“])(?:.*\b(?:translates? (?:roughly )?(?:in)?to|translated (?:\w+ \w+ )?(?:as|to))"
            rf"|(?=[^\"“]*translation).*? (?:is|would be))(?: (?:{target}) as)?:? "
            rf"\**(?P<text>{QUOTED})\**(?: in (?:{target}))?\.?$"
        )
        self.language_label = _Lazy(rf"{_MARKUP}(?:{source}|{local}|{target}|{word_list('source_labels')}){_COLON}")
        self.note_label = _Lazy(rf"{_MARKUP}{notes}{_COLON}")
        self.closing = _Lazy(rf"{_MARKUP}(?:{word_list('closings')}|{_LETTER}{{1,4}}[^\w.!?。！？।…]*$)|[-*_=]{{3,}}$")
        self.inline_note = _Lazy(rf"(?<!^)[(（\[]\W*(?:{notes}{_COLON}|note that|translated from|literally,? [\"“])")
        self.inline_comment = _Lazy(
            rf"[.!?।。\"”](?=\s*[(（][^()（）]*(?:{translation}|\b(?:{source}|{target}))"
            rf"|\s+(?:the (?:{source}) (?:word|phrase|text|sentence) [\"“]|this (?:is a (?:\w+ )?)?translation))"
        )


@cache
def chatter(pair: Pair) -> Chatter:
    return Chatter(pair)
