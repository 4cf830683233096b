"""What is wrong with each translation, and the counts that stand beside a score."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap

from babelgap.languages import Language, Pair
from babelgap.records import MAX_REPLY_CHARACTERS, Output, Reply, Segment
from babelgap.text.cleaning.loops import loop_in
from babelgap.text.cleaning.normalising import nfc, normal, spelling_warnings
from babelgap.text.cleaning.refusals import declines, may_read_as_refusal
from babelgap.text.cleaning.replies import clean
from babelgap.text.language.copied_stretches import needs_translating
from babelgap.text.language.identification import can_check, in_language, is_too_short
from babelgap.text.language.scripts import without_look_alikes
from babelgap.text.markup.pieces import without_markup
from babelgap.text.words import WORD, words

PROBLEMS_VERSION = 2  # raise it with any change to what is found, and stored runs are inspected again
PROBLEMS = (
    *("empty", "copied", "wrong_language", "refusal", "repetitive", "cut_off"),
    *("chatter", "input_cut", "blocked", "too_long", "missing"),
)

_NEAR_REFERENCE = 0.35
_FAMILIAR_SHARE = 0.6
_PASSAGE_CHARACTERS = 300


def count_problems(outputs: Iterable[Output], target: Language, has_sources: bool = True) -> dict[str, int | None]:
    """A problem that could not be looked for is None."""
    found = Counter(problem for output in outputs for problem in output.problems)
    unknown = {"copied": not has_sources, "wrong_language": not can_check(target)}
    return {name: None if unknown.get(name) and not found[name] else found[name] for name in PROBLEMS}


class Inspector:
    """Cleans and checks any system's translations of one set of segments."""

    def __init__(self, pair: Pair, segments: Sequence[Segment]) -> None:
        self._pair = pair
        self._familiar = {word for segment in segments for text in segment.references for word in text.lower().split()}
        self._familiar |= {word for token in self._familiar if not token.isalpha() for word in words(token)}

    def inspect(self, segment: Segment, translation: Reply, cleaning: bool = True) -> Output:
        problems = ["input_cut"] if translation.input_cut else []
        if translation.text is None:
            return Output(segment.id, "", "", (*problems, translation.finish))
        if len(raw := translation.text) > MAX_REPLY_CHARACTERS:  # an earlier release stored such replies
            return Output(segment.id, "", "", (*problems, "too_long"))
        cleaned = clean(raw, segment.source, self._pair)
        text = cleaned.text if cleaning else raw
        if cleaned.text != normal(raw, segment.source).strip():
            problems.append("chatter")
        if cleaned.unfinished_reasoning or (translation.finish == "length" and (cleaned.reaches_end or not cleaning)):
            problems.append("cut_off")
        if fault := self._fault(text, segment):
            problems.append(fault)
        if loop_in(text, segment):
            problems.append("repetitive")
        return Output(segment.id, raw, text, tuple(problems))

    def _fault(self, text: str, segment: Segment) -> str | None:
        if not text.strip():
            return "empty"
        if self._refuses(text, segment):
            return "refusal"
        if segment.source and _same_words(text, segment.source):
            return None if self._is_its_own_translation(text, segment) else "copied"
        if self._is_familiar(text) or in_language(text, self._pair.target) is not False:
            return None
        if in_language(_own_words(text, segment.source or ""), self._pair.target) is not False:
            return None
        # A reference that fails the same check shows that the segment is not ordinary text.
        trusted = all(in_language(reference, self._pair.target) is not False for reference in segment.references)
        return "wrong_language" if trusted else None

    def _is_its_own_translation(self, text: str, segment: Segment) -> bool:
        """Whether the source may stay as it is, like a name or an address. A reference settles that."""
        if segment.references:
            return any(_same_words(text, reference) for reference in segment.references)
        return not needs_translating(text, self._pair)

    def _refuses(self, text: str, segment: Segment) -> bool:
        """A text that says what its source says is a translation, even of a refusal."""
        split = str.split if self._pair.target.spaced else words
        own = set(split(text))
        for wanted in (set(split(reference)) for reference in segment.references):
            if 2 * len(own & wanted) >= _NEAR_REFERENCE * (len(own) + len(wanted)):
                return False
        known = [(segment.source or "", self._pair.source), *((each, self._pair.target) for each in segment.references)]
        return bool(declines(text, self._pair.target, self._pair.source)) and not any(
            starmap(may_read_as_refusal, known)
        )

    def _is_familiar(self, text: str) -> bool:
        """Most of its words are in the references, which settles the language far sooner than the detector."""
        tokens = text.lower().split()
        if sum(map(self._familiar.__contains__, tokens)) >= _FAMILIAR_SHARE * len(tokens):
            return True
        tokens = words(text.lower()) if self._pair.target.spaced else tokens
        return sum(map(self._familiar.__contains__, tokens)) >= _FAMILIAR_SHARE * len(tokens)


def _own_words(text: str, source: str) -> str:
    """The text without the markup and the names that it keeps from the source, which could outvote the rest."""
    names = {word for word in words(source) if word[0].isupper()}
    plain = without_look_alikes(without_markup(text))
    return WORD.sub(lambda word: "" if word[0] in names else word[0], plain)


def foreign_short_texts(segments: Sequence[Segment], outputs: Sequence[Output], pair: Pair) -> list[int]:
    """The places of the texts that are too short to show their language, if together they show the wrong one."""
    short = {}
    for place, (segment, output) in enumerate(zip(segments, outputs, strict=True)):
        if output.is_translation and is_too_short(output.text) and not _same_words(output.text, segment.source or ""):
            short[place] = _own_words(output.text, segment.source or "")
    passages = textwrap.wrap(" ".join(short.values()), _PASSAGE_CHARACTERS)
    verdicts = [in_language(passage, pair.target) for passage in passages]
    return list(short) if verdicts.count(False) > verdicts.count(True) else []


def unchanged_texts(segments: Sequence[Segment], outputs: Sequence[Output], pair: Pair) -> list[int]:
    """The places of the copies of their source that were taken for names, with no reference to bear that out."""
    if pair.source.code == pair.target.code:
        return []
    return [
        place
        for place, (segment, output) in enumerate(zip(segments, outputs, strict=True))
        if output.is_translation and not segment.references and _same_words(output.text, segment.source or "")
    ]


def _first_letters(text: str) -> str:
    return "".join(filter(str.isalnum, nfc(text[:24]).casefold()))[:4]


def _same_words(text: str, other: str) -> bool:
    if _first_letters(text) != _first_letters(other):
        return False
    given = words(nfc(text).casefold())
    return given == words(nfc(other).casefold()) and any(word[0].isalpha() for word in given)


def warnings_about(segments: Sequence[Segment], outputs: Sequence[Output], cleaned: bool) -> Iterator[str]:
    """What makes a score mean something else than it seems to."""
    total = len(segments)
    if blank := sum(segment.references == ("",) for segment in segments):
        yield f"{blank} of {total} references are empty, and are scored as they are."
    if not cleaned and (chatter := sum("chatter" in output.problems for output in outputs)):
        yield f"{chatter} of {total} translations hold chatter, which is scored too. --clean takes it out."
    if unanswered := sum({"empty", "cut_off"} <= set(output.problems) for output in outputs):
        yield (
            f"{unanswered} of {total} replies reached their cap before any answer, and score as empty. "
            "For a model that reasons first, raise `reasoning_tokens`."
        )
    yield from spelling_warnings(segments, [output.text for output in outputs], cleaned)
