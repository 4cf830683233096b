"""Stretches of a translation that are still in the source's language."""

from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import Indel

from babelgap.findings import Finding, Span, finding, shown, span
from babelgap.languages import Pair
from babelgap.text.language.identification import in_language, leans_to
from babelgap.text.language.lemmas import is_ordinary_word
from babelgap.text.language.scripts import script_share
from babelgap.text.markup.pieces import without_markup
from babelgap.text.words import WORD

_CODE = regex.compile(
    r"""
    (?<![\w])
    (?: [#/\\$@]\S+                # a hashtag, a path, a variable or a handle
      | --?[a-z]\S*                # an option
      | [^\W_]++ (?:[._/\\=:]++[^\W_]++)++  # a file name, snake_case, or a pattern such as HH:MM
      | (?P<letter>[A-Za-z])(?P=letter)++\b  # a field of a pattern, such as YYYY or ss
      | &\w++;                     # an entity
      | \w*[a-z][A-Z]\w*           # camelCase
    )
    """,
    regex.ASCII | regex.VERBOSE,
)
_OPENING_MARK = regex.compile(r"[\"“„«‘'(（「『《*]\s?\Z")

_LONGEST_TITLE = 8  # words. A stretch that is no longer, in quotation marks, brackets or italics, is being cited
_LEAST_SHARE_IN_SCRIPT = 0.5
_LONG_WORD = 4  # letters. A shorter word, such as "of", is as likely part of a name
# What it takes for a stretch to be prose and not a name.
_LEAST_WORDS = 3
_LEAST_WORDS_IN_SAME_SCRIPT = 4
_LEAST_WORDS_IN_SHARED_CASELESS_SCRIPT = 12
_LEAST_TELLING_WORDS = 2
_LEAST_SHORT_LOWER_CASE_WORDS = 3


def untranslated_errors(source: str, translation: str, pair: Pair) -> Iterator[Finding]:
    """Find the runs of two or more words that a translation copies from its source, if they are not names or titles."""
    if pair.source.code == pair.target.code:  # one region's text may well be another's
        return
    source_words = _words_outside_code(source)
    translation_words = _words_outside_code(translation)
    edits = Indel.editops(_casefolded(source_words), _casefolded(translation_words))
    for block in edits.as_matching_blocks():
        if block.size <= 1:
            continue
        originals = source_words[block.a : block.a + block.size]
        copies = translation_words[block.b : block.b + block.size]
        place = span(translation, copies[0].start(), copies[-1].end())
        is_whole_text = block.size == len(source_words) == len(translation_words)
        if not is_whole_text and block.size <= _LONGEST_TITLE and _follows_opening_mark(place, translation):
            continue
        words = [_telling_spelling(original[0], copy[0]) for original, copy in zip(originals, copies, strict=True)]
        if _is_source_prose(place["text"], words, pair, is_whole_text):
            reason = f"{shown(place)} is left in {pair.source.name}."
            in_source = span(source, originals[0].start(), originals[-1].end())
            yield finding("untranslated", "major", reason, category="stretch", source=[in_source], translation=[place])


def needs_translating(text: str, pair: Pair) -> bool:
    """Tell whether a text in the source language has to change. A name, a code or a word of both languages does not."""
    if pair.source.code == pair.target.code:
        return False
    if any(untranslated_errors(text, text, pair)):
        return True
    words = [word[0] for word in _words_outside_code(text)]
    if not leans_to(" ".join(words), pair.source, pair.target):
        return False
    if all(map(_is_caseless, words)):  # a script without capitals writes names like words
        return True
    long_words = [word for word in words if len(word) >= _LONG_WORD]
    is_acronym = len(words) == 1 and words[0].isupper()
    if is_acronym or not long_words:
        return False
    return all(is_ordinary_word(word, pair.source.code) for word in long_words)


def _words_outside_code(text: str) -> "list[regex.Match[str]]":
    """Find the words that start with a letter, and are no part of markup, a hashtag, a file name or the like."""
    prose = _CODE.sub(lambda code: " " * len(code[0]), without_markup(text))
    return [word for word in WORD.finditer(prose) if word[0][0].isalpha()]


def _casefolded(words: "Sequence[regex.Match[str]]") -> list[str]:
    return [word[0].casefold() for word in words]


def _is_caseless(word: str) -> bool:
    return word.lower() == word.upper()


def _follows_opening_mark(place: Span, text: str) -> bool:
    """Tell whether a quotation mark, a bracket or an asterisk stands before a span, perhaps with a space between."""
    return bool(_OPENING_MARK.search(text, max(0, place["start"] - 2), place["start"]))


def _telling_spelling(original: str, copy: str) -> str:
    """Choose between the source's and the translation's spelling of a word. A capital in either suggests a name."""
    if copy.islower() or original.istitle():
        return original
    return copy


def _is_source_prose(stretch: str, words: Sequence[str], pair: Pair, is_whole_text: bool) -> bool:
    """Tell whether a copied stretch, which has these words, is running text of the source language and not a name."""
    if (script_share(stretch, pair.source.script) or 0) < _LEAST_SHARE_IN_SCRIPT:
        return False
    scripts_differ = _scripts_differ(pair)
    if not pair.source.spaced or _is_caseless(words[0]):
        # Chinese and Japanese share their characters, so only a long stretch tells.
        target_has_han = "Han" in pair.target.script or pair.target.script == "Jpan"
        if scripts_differ and not target_has_han:
            return len(words) > 1
        return len(words) >= _LEAST_WORDS_IN_SHARED_CASELESS_SCRIPT

    least_words = _LEAST_WORDS if scripts_differ or is_whole_text else _LEAST_WORDS_IN_SAME_SCRIPT
    if len(words) < least_words or not _has_enough_lower_case(words, is_whole_text):
        return False
    # Close languages share whole phrases, so there the stretch must clearly not be in the target language.
    if not scripts_differ and _are_close_languages(pair):
        return in_language(stretch, pair.target) is False
    return True


def _has_enough_lower_case(words: Sequence[str], is_whole_text: bool) -> bool:
    """Tell whether too many words lack a capital for them to be a name, where only those such as “of” do."""
    lower_case = [word for word in words if word.islower() and len(word) > 1]
    # In a copy of the whole text, short words tell too.
    telling = lower_case if is_whole_text else [word for word in lower_case if len(word) >= _LONG_WORD]
    if len(telling) >= _LEAST_TELLING_WORDS:
        return True
    return len(lower_case) >= _LEAST_SHORT_LOWER_CASE_WORDS and len(lower_case) > len(words) / 2


def _scripts_differ(pair: Pair) -> bool:
    """Tell whether two languages have different scripts. Hans counts as the same as Hant, and as Jpan."""
    if {pair.source.script, pair.target.script} == {"Jpan", "Hans"}:
        return False
    return pair.source.script[:3] != pair.target.script[:3]


def _are_close_languages(pair: Pair) -> bool:
    """Tell whether two languages are of one subfamily, and neither is English."""
    return pair.source.subfamily == pair.target.subfamily and "en" not in (pair.source.code, pair.target.code)
