"""Stretches of a translation that are still in the source's language."""

from collections.abc import Iterator

import regex
from rapidfuzz.distance import Indel

from babelgap.findings import Finding, finding, shown, span
from babelgap.languages import Pair
from babelgap.text.language.identification import in_language, leans_to
from babelgap.text.language.lemmas import is_ordinary_word
from babelgap.text.language.scripts import script_share
from babelgap.text.markup.pieces import without_markup
from babelgap.text.words import WORD

# Hashtags, handles, file names, identifiers and options.
_CODE = regex.compile(r"(?<![\w])(?:[#/\\$@]\S+|--?[a-z]\S*|\w++(?:[._/\\=]\w++)++|\w*[a-z][A-Z]\w*)", regex.A)
_QUOTED = regex.compile(r"[\"“„«‘'(（「『《*]\s?\Z")
_LEAST_WORDS, _LEAST_LETTERS, _LONGEST_TITLE = 3, 4, 8


def untranslated_errors(source: str, translation: str, pair: Pair) -> Iterator[Finding]:
    wanted, given = (_words(text) for text in (source, translation))
    keys = [[word[0].casefold() for word in side] for side in (wanted, given)]
    foreign = pair.source.script[:3] != pair.target.script[:3] and {pair.source.script, pair.target.script} != {
        "Jpan",
        "Hans",
    }
    for block in Indel.editops(*keys).as_matching_blocks():
        if block.size < 2:
            continue
        old, new = wanted[block.a : block.a + block.size], given[block.b : block.b + block.size]
        place, whole = span(translation, new[0].start(), new[-1].end()), block.size == len(wanted) == len(given)
        cited = _QUOTED.search(translation, max(0, place["start"] - 2), place["start"]) and block.size <= _LONGEST_TITLE
        if (whole or not cited) and _is_prose(
            [a[0] if b[0].islower() or a[0].istitle() else b[0] for a, b in zip(old, new, strict=True)],
            pair,
            foreign,
            whole,
            place["text"],
        ):
            reason = f"{shown(place)} is left in {pair.source.name}."
            in_source = span(source, old[0].start(), old[-1].end())
            yield finding("untranslated", "major", reason, category="stretch", source=[in_source], translation=[place])


def needs_translating(text: str, pair: Pair) -> bool:
    """Whether a text in the source language has to change. A name, a code or a word of both languages does not."""
    if pair.source.code == pair.target.code:
        return False
    if any(untranslated_errors(text, text, pair)):
        return True
    words = [word[0] for word in _words(text)]
    if not leans_to(" ".join(words), pair.source, pair.target):
        return False
    if all(word.lower() == word.upper() for word in words):  # a script without capitals writes names like words
        return True
    telling = [word for word in words if len(word) >= _LEAST_LETTERS]
    is_acronym = len(words) == 1 and words[0].isupper()
    return bool(telling) and not is_acronym and all(is_ordinary_word(word, pair.source.code) for word in telling)


def _words(text: str) -> "list[regex.Match[str]]":
    plain = _CODE.sub(lambda found: " " * len(found[0]), without_markup(text))
    return [word for word in WORD.finditer(plain) if word[0][0].isalpha()]


def _is_prose(words: list[str], pair: Pair, foreign: bool, whole: bool, text: str) -> bool:
    """Names have capitals, apart from short words such as “of”."""
    if (script_share(text, pair.source.script) or 0) < 0.5:
        return False
    if not pair.source.spaced or words[0].lower() == words[0].upper():
        # Chinese and Japanese share their characters, so only a long stretch tells.
        return len(words) >= (2 if foreign and "Han" not in pair.target.script and pair.target.script != "Jpan" else 12)
    lower = [word for word in words if word.islower() and len(word) > 1]
    long = sum(len(word) >= _LEAST_LETTERS for word in lower)
    enough = len(words) >= _LEAST_WORDS + (not foreign and not whole) and (
        long >= 2 or (len(lower) >= 3 and 2 * len(lower) > len(words)) or (whole and len(lower) >= 2)
    )
    # Close languages share whole phrases.
    close = (
        not foreign
        and pair.source.subfamily == pair.target.subfamily
        and "en" not in (pair.source.code, pair.target.code)
    )
    return enough and (not close or in_language(text, pair.target) is False)
