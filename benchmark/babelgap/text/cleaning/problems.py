"""What is wrong with each translation, and the counts that stand beside a score."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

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
    *("chatter", "input_cut", "blocked", "too_long", "missing", "unfinished"),
)

_NEAR_REFERENCE = 0.35  # the Dice overlap of words from which a text is a translation, whatever it sounds like
_FAMILIAR_SHARE = 0.6  # of a text's words that are in the references, from which it is in their language
_PASSAGE_CHARACTERS = 300


def count_problems(outputs: Iterable[Output], target: Language, has_sources: bool = True) -> dict[str, int | None]:
    """Count the translations that have each problem. One that could not be looked for is None, and not 0."""
    seen = Counter(problem for output in outputs for problem in output.problems)
    counts: dict[str, int | None] = {name: seen[name] for name in PROBLEMS}
    if not has_sources and not seen["copied"]:
        counts["copied"] = None
    if not can_check(target) and not seen["wrong_language"]:
        counts["wrong_language"] = None
    return counts


class Inspector:
    """Cleans and checks any system's translations of one set of segments."""

    def __init__(self, pair: Pair, segments: Sequence[Segment]) -> None:
        self._pair = pair
        tokens = {token for segment in segments for text in segment.references for token in text.lower().split()}
        without_punctuation = {word for token in tokens if not token.isalpha() for word in words(token)}
        self._reference_words = tokens | without_punctuation

    def inspect(self, segment: Segment, reply: Reply) -> Output:
        """Clean one reply, and name the problems of the cleaned text."""
        problems = ["input_cut"] if reply.input_cut else []
        if reply.text is None:
            return Output(segment.id, "", "", (*problems, reply.finish))
        if len(reply.text) > MAX_REPLY_CHARACTERS:
            return Output(segment.id, "", "", (*problems, "too_long"))
        segment = segment.without_blank_reference()
        cleaned = clean(reply.text, segment.source, self._pair)
        if cleaned.text != normal(reply.text, segment.source).strip():
            problems.append("chatter")
        if cleaned.unfinished_reasoning or (reply.finish == "length" and cleaned.reaches_end):
            problems.append("cut_off")
        is_unfinished = reply.finish == "unfinished" and bool(cleaned.text)
        why_untranslated = "unfinished" if is_unfinished else self._why_untranslated(cleaned.text, segment)
        if why_untranslated:
            problems.append(why_untranslated)
        if loop_in(cleaned.text, segment):
            problems.append("repetitive")
        return Output(segment.id, reply.text, cleaned.text, tuple(problems))

    def _why_untranslated(self, text: str, segment: Segment) -> str | None:
        """Name the problem that makes a text no translation at all, if it has one."""
        if not text.strip():
            return "empty"
        if self._refuses(text, segment):
            return "refusal"
        if segment.source and _same_words(text, segment.source):
            return None if self._is_its_own_translation(text, segment) else "copied"
        return "wrong_language" if self._is_in_another_language(text, segment) else None

    def _is_in_another_language(self, text: str, segment: Segment) -> bool:
        """Tell whether a text is plainly in another language, also without the names that it keeps."""
        target = self._pair.target
        if self._is_familiar(text) or in_language(text, target) is not False:
            return False
        if in_language(_own_words(text, segment.source or ""), target) is not False:
            return False
        # A reference that fails the same check shows that the segment is not ordinary text.
        return all(in_language(reference, target) is not False for reference in segment.references)

    def _is_its_own_translation(self, text: str, segment: Segment) -> bool:
        """Tell whether the source may stay as it is, like a name or an address. A reference settles that."""
        if segment.references:
            return any(_same_words(text, reference) for reference in segment.references)
        return not needs_translating(text, self._pair)

    def _refuses(self, text: str, segment: Segment) -> bool:
        """Tell whether a reply declines to translate. The translation of a text that itself declines does not."""
        source_language = self._pair.source
        target_language = self._pair.target
        if any(self._is_near(text, reference) for reference in segment.references):
            return False
        if not declines(text, target_language, source_language):
            return False
        if may_read_as_refusal(segment.source or "", source_language):
            return False
        return not any(may_read_as_refusal(reference, target_language) for reference in segment.references)

    def _is_near(self, text: str, reference: str) -> bool:
        """Tell whether a text shares enough of its words with a reference to be a translation of the same."""
        split = str.split if self._pair.target.spaced else words
        text_words = set(split(text))
        reference_words = set(split(reference))
        return 2 * len(text_words & reference_words) >= _NEAR_REFERENCE * (len(text_words) + len(reference_words))

    def _is_familiar(self, text: str) -> bool:
        """Tell whether most of a text's words are in the references, which is far quicker than the detector."""
        if self._are_mostly_known(text.lower().split()):
            return True
        return self._pair.target.spaced and self._are_mostly_known(words(text.lower()))

    def _are_mostly_known(self, tokens: Sequence[str]) -> bool:
        return sum(map(self._reference_words.__contains__, tokens)) >= _FAMILIAR_SHARE * len(tokens)


def _own_words(text: str, source: str) -> str:
    """Give the text without the markup and the names that it keeps from the source, which could outvote the rest."""
    names = {word for word in words(source) if word[0].isupper()}
    plain = without_look_alikes(without_markup(text))
    return WORD.sub(lambda word: "" if word[0] in names else word[0], plain)


def foreign_short_texts(segments: Sequence[Segment], outputs: Sequence[Output], pair: Pair) -> list[int]:
    """Find the texts that are too short to show their language, if together they show the wrong one."""
    short = {}
    for place, (segment, output) in enumerate(zip(segments, outputs, strict=True)):
        if output.is_translation and is_too_short(output.text) and not _same_words(output.text, segment.source or ""):
            short[place] = _own_words(output.text, segment.source or "")
    passages = textwrap.wrap(" ".join(short.values()), _PASSAGE_CHARACTERS)
    verdicts = [in_language(passage, pair.target) for passage in passages]
    return list(short) if verdicts.count(False) > verdicts.count(True) else []


def unchanged_texts(segments: Sequence[Segment], outputs: Sequence[Output], pair: Pair) -> list[int]:
    """Find the copies of their source that were taken for names, with no reference to confirm that."""
    if pair.source.code == pair.target.code:
        return []
    return [
        place
        for place, (segment, output) in enumerate(zip(segments, outputs, strict=True))
        if output.is_translation and not any(segment.references) and _same_words(output.text, segment.source or "")
    ]


def _first_letters(text: str) -> str:
    return "".join(filter(str.isalnum, nfc(text[:24]).casefold()))[:4]


def _same_words(text: str, other: str) -> bool:
    """Tell whether two texts differ only in case, spacing and punctuation, and hold more than numbers."""
    if _first_letters(text) != _first_letters(other):  # which settles nearly all, without splitting them
        return False
    text_words = words(nfc(text).casefold())
    return text_words == words(nfc(other).casefold()) and any(word[0].isalpha() for word in text_words)


def warnings_about(
    segments: Sequence[Segment], outputs: Sequence[Output], scores_quality: bool, cleaned: bool
) -> Iterator[str]:
    """Say what makes a score mean something else than it seems to. `cleaned` is the text that quality is scored on."""
    total = len(segments)
    unanswered = sum({"empty", "cut_off"} <= set(output.problems) for output in outputs)
    if unanswered:
        yield (
            f"{unanswered} of {total} replies reached their cap before any answer, and score as empty. "
            "For a model that reasons first, raise `reasoning_tokens`."
        )
    if not scores_quality:
        return
    blank = sum(segment.references == ("",) for segment in segments)
    if blank:
        yield f"{blank} of {total} references are empty, and are scored as they are."
    yield from spelling_warnings(segments, [output.text if cleaned else output.raw for output in outputs], cleaned)
