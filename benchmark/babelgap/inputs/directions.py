"""Which direction some texts are in: as a table's rows say, and as the texts themselves show."""

import re
from collections.abc import Iterable, Sequence

from babelgap.errors import InputError
from babelgap.inputs.formats.units import is_language
from babelgap.languages import Language, Pair, parse_pair
from babelgap.records import Segment
from babelgap.text.language.identification import commonest_language, has_function_words_of, in_language

_SAMPLED_TEXTS = 20
_CLEAR_MAJORITY = 4  # texts in another language for each one in the right language
# What people write between two languages in place of a hyphen.
_OTHER_SEPARATOR = re.compile(r"\s*(?:[-=]?>|[→–/:]|(?<=[a-z])2(?=[a-z])|\sto\s)\s*", re.IGNORECASE)


def pair_in_cell(cell: str) -> Pair:
    """Read a direction as a table may have it: en-de, and also en_de, en→de, en2de or English to German."""
    spelling = _OTHER_SEPARATOR.sub("-", " ".join(cell.split()))
    if "-" not in spelling and spelling.count("_") == 1:
        spelling = spelling.replace("_", "-")
    return parse_pair(spelling)


def needed_pair(place: object, pair: Pair | None) -> Pair:
    """Refuse texts that do not say their own languages, unless the user has."""
    if pair is None:
        raise InputError(f"{place}: the languages are not named. Add --pair, such as --pair de-en.")
    return pair


def directions_meant(asked: Pair, offered: Iterable[Pair]) -> set[Pair]:
    """Choose a table's directions that a pair stands for: itself, or else the same languages in any region."""
    directions = set(offered)
    if asked in directions:
        return {asked}
    return {
        direction
        for direction in directions
        if is_language(direction.source.tag, asked.source) and is_language(direction.target.tag, asked.target)
    }


def check_direction(place: object, pair: Pair, segments: Sequence[Segment], texts: Sequence[str | None] = ()) -> None:
    """Refuse a pair that the sources or references plainly are not in. It would still give plausible numbers.

    Translations in another language are never enough to refuse: that is a fault of the system, and is reported as one.
    """
    sources = _sample(segment.source for segment in segments)
    references = _sample(segment.references[0] for segment in segments if segment.references)
    targets = references or _sample(texts)
    wrong_sources = _count_if_most_are_not_in(sources, pair.source)
    wrong_references = _count_if_most_are_not_in(references, pair.target)
    # A single text may be a quotation or a name, so it counts only if the other side is wrong too.
    is_plain = max(wrong_sources, wrong_references) > 1
    if not is_plain and not (wrong_sources and _count_if_most_are_not_in(targets, pair.target)):
        return
    source = commonest_language(sources) if wrong_sources else pair.source
    target = commonest_language(targets) if _count_if_most_are_not_in(targets, pair.target) else pair.target
    if not sources and target == pair.source:
        source = pair.target
    side, language = ("sources", pair.source) if wrong_sources else ("references", pair.target)
    shown = f" The texts look like {source}-{target}." if source and target else ""
    raise InputError(
        f"{place}: the {side} are not in {language.name}, though {pair} means from {pair.source.name} into "
        f"{pair.target.name}.{shown} Check the pair, and which text is the source."
    )


def _sample(texts: Iterable[str | None]) -> list[str]:
    """Take some of the texts, evenly spaced."""
    filled = [text for text in texts if text]
    return filled[:: max(1, len(filled) // _SAMPLED_TEXTS)]


def _count_if_most_are_not_in(texts: Sequence[str], language: Language) -> int:
    """Count the texts that are in another language. Give 0 unless they far outnumber those that are in this one."""
    # With this many that are plainly right, no detector has to be loaded for the rest.
    if (_CLEAR_MAJORITY + 1) * sum(has_function_words_of(text, language) for text in texts) > len(texts):
        return 0
    verdicts = [in_language(text, language) for text in texts]
    wrong = verdicts.count(False)
    # Among many texts that are too short to tell, a few names or codes can look foreign.
    is_most = wrong >= _CLEAR_MAJORITY * verdicts.count(True) and _CLEAR_MAJORITY * wrong >= len(texts)
    return wrong if is_most else 0
