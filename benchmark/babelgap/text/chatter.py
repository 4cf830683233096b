"""Patterns for the remarks that models put around a translation, built from the bundled word lists."""

from dataclasses import dataclass
from functools import cache

import regex

from babelgap.files.locations import CONFIGS
from babelgap.files.settings import read_yaml
from babelgap.languages import Pair, spoken_names

Pattern = regex.Pattern[str]

_MARKUP = r"[\s*_#>\[(（-]*"
_COLON = r"[\s*_\])]*[:：][*_]*"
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
    return regex.compile(source, regex.I)


@dataclass(frozen=True)
class Chatter:
    about_translating: Pattern
    about_language: Pattern
    assent: Pattern
    may_introduce: Pattern
    may_annotate: Pattern
    inline_comment: Pattern
    instruction: Pattern
    label: Pattern
    heading: Pattern
    sentence_preamble: Pattern
    quoting_sentence: Pattern
    source_label: Pattern
    note: Pattern
    inline_note: Pattern


@cache
def chatter(pair: Pair) -> Chatter:
    translation, openers, notes = (word_list(name) for name in ("translation", "openers", "notes"))
    source, target = ("|".join(map(regex.escape, spoken_names(side))) for side in (pair.source, pair.target))
    # The target's name, perhaps inflected, with a word such as "in" or "version" on either side.
    in_target = rf"(?:\w{{1,3}} )?(?:{target})\w{{0,4}}(?: (?:text|version|тілінде|\w{{1,3}}))?"
    titled = rf"(?:(?:the|{target}|{source}|{pair.target.code})\w{{0,4}}[ -]?(?:to )?|final |possible |correct |full ){{0,3}}{translation}\w*"
    label = rf"{titled}(?: (?:text|sentence)| (?:from \w+ )?(?:\w{{1,4}} )?\(?(?:{target})\w{{0,4}}\)?)?|{in_target}"
    return Chatter(
        about_translating=pattern(translation),
        about_language=pattern(rf"\b(?:{source}|{target})"),
        assent=pattern(r"(?:sure|certainly|of course|okay)[!.,]*"),
        # These two are quick, and spare most lines the slower patterns.
        may_introduce=pattern(r"[:：]|translat"),
        may_annotate=pattern(r"[(（\[]|translat"),
        inline_comment=pattern(
            rf"(?<=[.!?।。\"”])\s*[(（][^()（）]*(?:{translation}|\b(?:{source}|{target}))"
            rf"|(?<=[.!?\"”])\s+(?:the (?:{source}) (?:word|phrase|text|sentence) [\"“]|this (?:is a (?:\w+ )?)?translation)"
        ),
        instruction=pattern(r"^\W*(?:(?:user|human)\W+)?(?:please )?translate\b[^:：\n]{0,120}[:：.]"),
        label=pattern(rf"^{_MARKUP}(?:{label}|(?-i:{pair.target.code})){_COLON}\s*"),
        heading=pattern(rf"^{_MARKUP}(?:{label}|{word_list('labels')})[\s*_\]):：]*$"),
        sentence_preamble=pattern(
            rf"^{_MARKUP}(?={openers})(?=[^:：\"“]{{0,160}}{translation}|[^:：\"“]{{0,80}}{QUOTED}[^:：]{{0,40}}{translation})"
            rf"(?:[^:：\"“]{{0,200}}|[^:：\"“]{{0,160}}[\"“].*?[\"”][^:：\"“]{{0,80}}){_COLON}\s*"
        ),
        quoting_sentence=pattern(
            rf"^(?={openers}|[\"“])(?:.*\b(?:translates? (?:roughly )?(?:in)?to|translated (?:\w+ \w+ )?(?:as|to))"
            rf"|(?=[^\"“]*translation).*? (?:is|would be))(?: (?:{target}) as)?:? "
            rf"\**(?<text>{QUOTED})\**(?: in (?:{target}))?\.?$"
        ),
        source_label=pattern(rf"^{_MARKUP}(?:{word_list('source_labels')}|{source}|{pair.source.code}){_COLON}\s*"),
        note=pattern(
            rf"^{_MARKUP}(?:{notes}{_COLON}|{word_list('closings')}|\w{{1,4}}\W*$)|^[-*_=]{{3,}}$|^[(（].*[)）]$"
        ),
        inline_note=pattern(rf"(?<=\S)\s*[(（\[]\W*(?:{notes}{_COLON}|note that|translated from|literally,? [\"“])"),
    )
