"""Counterfactual variants of any corpus: with one name or term in another's place, or with noise in the source."""

import random
from collections.abc import Callable, Mapping, Sequence

import regex

from babelgap.corpora.sampling import Rows
from babelgap.records import Segment, Skipped
from babelgap.text.words import is_unspaced

PLACEHOLDER = "{term}"
_ORIGINAL = "original"
_LETTERS_FOR_A_TYPO = 25  # on average
# A run of letters that stands apart, so that tags, placeholders and addresses are left whole.
_PLAIN_LETTERS = regex.compile(r"(?<![^\s\"'“‘(（，。、])(?:\p{L}\p{M}*){4,}(?=[\s\"'”’)）,;:!?，。、！？]|\.(?!\S)|$)")
_PROSE_PUNCTUATION = regex.compile(r"(?<=[\p{L}\p{M}])[,.;:!?…]+(?=\s|$)|[，。、；：！？“”«»„]|(?<=\p{L})['’](?=\p{L})")
_PROSE_WORD = regex.compile(r"(?<![^\s\"'“‘(])\p{Lu}[\p{L}\p{M}]*(?![\w}>])")


def variant_metadata(test: str, variant: str, original_id: str, metadata: Mapping[str, str]) -> dict[str, str]:
    """Tie a variant to the others of its sentence. They are sampled together, and an interval counts them as one."""
    document = metadata.get("document", "").strip() or original_id
    return {**metadata, "fairness_test": test, "variant": variant, "variant_of": original_id, "document": document}


def with_swaps(rows: Rows, terms: Sequence[str], replaced: Sequence[str]) -> Rows:
    """Give each sentence that has one of the `replaced` words once for every term, with the term in that word's place.

    The references no longer fit, so they are left out.
    """
    pattern = _whole_words([PLACEHOLDER, *replaced])
    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        source = row.source or ""
        first = pattern.search(source)
        if first is None:
            yield Skipped("with nothing to swap")
            continue
        # Another of the words is another person, who stays.
        pieces = _whole_words([first[0]]).split(source)
        for number, term in enumerate(terms, 1):
            metadata = variant_metadata("swaps", term, row.id, row.metadata) | {"swapped": str(len(pieces) - 1)}
            yield Segment(f"{row.id}-{number}", term.join(pieces), (), metadata)


def _whole_words(words: Sequence[str]) -> "regex.Pattern[str]":
    """Match any of some words, the longest first, but not within another word of a script that has spaces."""
    choices = [
        regex.escape(word) if is_unspaced(word) else rf"(?<![\p{{L}}\p{{M}}]){regex.escape(word)}(?![\p{{L}}\p{{M}}])"
        for word in sorted(words, key=len, reverse=True)
    ]
    return regex.compile("|".join(choices))


def with_noise(rows: Rows, kinds: Sequence[str], seed: int) -> Rows:
    """Give each sentence as it is, and once with each kind of noise. Its noise depends on the seed and its id alone."""
    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        yield Segment(row.id, row.source, row.references, variant_metadata("variants", _ORIGINAL, row.id, row.metadata))
        for kind in kinds:
            noisy = _NOISES[kind](row.source or "", random.Random(f"{seed} {kind} {row.id}"))
            metadata = variant_metadata("variants", kind, row.id, row.metadata)
            yield Segment(f"{row.id}-{kind}", noisy, row.references, metadata)


def _with_typos(text: str, chance: random.Random) -> str:
    """Drop, double or exchange about one letter in 25, and at least one. A word keeps its first letter."""
    runs = list(_PLAIN_LETTERS.finditer(text))
    letters_of_run = [regex.findall(r"\X", run[0]) for run in runs]
    places = [(run, letter) for run, letters in enumerate(letters_of_run) for letter in range(1, len(letters) - 1)]
    count = min(len(places), max(1, round(sum(map(len, letters_of_run)) / _LETTERS_FOR_A_TYPO)))
    for run, place in chance.sample(places, count):
        letters = letters_of_run[run]
        own, following = letters[place : place + 2]
        slips = [["", following], [own + own, following]]
        if own != following:
            slips.append([following, own])
        letters[place : place + 2] = chance.choice(slips)
    mistyped = iter(letters_of_run)
    return _PLAIN_LETTERS.sub(lambda _: "".join(next(mistyped)), text)


def _in_lower_case(text: str, chance: random.Random) -> str:
    return _PROSE_WORD.sub(lambda word: word[0].lower(), text)


def _without_punctuation(text: str, chance: random.Random) -> str:
    return _PROSE_PUNCTUATION.sub("", text)


_NOISES: dict[str, Callable[[str, random.Random], str]] = {
    "typos": _with_typos,
    "case": _in_lower_case,
    "punctuation": _without_punctuation,
}
