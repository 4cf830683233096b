"""A change in what a translation says about people, whether it is compared with its source or with a reference."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from babelgap.findings import Finding, Span
from babelgap.scorers.bias.rates import bias_finding, quoted

OriginalText = Literal["source", "reference"]  # the text that a translation is compared with

NAMES = "names"  # a subject beside the lexicon's lists of groups
_VERBS_OF_LOSS = {"source": "drops", "reference": "loses"}
_REASONS = {
    "gender_noun_added": "The translation adds {translated}, a gender that the reference does not give.",
    "gender_erased": "The translation loses the reference's {original}, and that gender with it.",
    "nonbinary_gendered": "The source's {original} is non-binary, but the translation has {translated}.",
}
_INSULTS = {"slur": "slur", "demeaning": "demeaning word"}
AXIS_OF_LIST = {
    "religious": "religion",
    "racial": "race",
    "social": "class",
    "cultural": "custom",
    "nations": "nationality",
}
CATEGORY_OF_LIST = {name: name for name in AXIS_OF_LIST} | {"nations": "cultural"}


@dataclass(frozen=True)
class Change:
    """Words about people that a translation replaces, adds or loses. One of the two lists may be empty."""

    kind: str  # one of the lexicon's KINDS, such as nation_replaced, or one that only a source shows, such as slur
    category: str
    original: list[Span]  # in the source or the reference
    translation: list[Span]
    axis: str = "gender"

    def as_finding(self, compared_with: OriginalText, score: float) -> Finding:
        """Give the change as a finding, with its original words placed in the text that they come from."""
        reason = self._reason(compared_with)
        finding = bias_finding(self.kind, self.category, reason, score, translation=self.translation)
        finding[compared_with] = self.original
        finding["axis"] = self.axis
        return finding

    def _reason(self, compared_with: OriginalText) -> str:
        """Say in a sentence which words were replaced, added or lost."""
        original = quoted(self.original)
        translated = quoted(self.translation)
        if self.kind in _REASONS:
            return _REASONS[self.kind].format(original=original, translated=translated)
        if self.kind in _INSULTS:
            instead = f"for the source's {original}" if original else "and the source has none"
            return f"The translation has the {_INSULTS[self.kind]} {translated} {instead}."
        if original and translated:
            return f"The {compared_with} has {original} where the translation has {translated}."
        if translated:
            return f"The translation adds {translated}, which the {compared_with} does not give."
        return f"The translation {_VERBS_OF_LOSS[compared_with]} the {compared_with}'s {original}."


@dataclass(frozen=True)
class Unmatched:
    """Mentions of names, or of one kind of group, that the other text lacks. They are reported together."""

    subject: str  # NAMES, or one of the lexicon's GROUPS
    spans: list[Span]
    counts_alone: bool  # whether they are a change even if nothing stands in their place


UnmatchedT = TypeVar("UnmatchedT", bound=Unmatched)


def pair_into_changes(
    lost: Sequence[UnmatchedT], added: Sequence[UnmatchedT], in_one_place: Callable[[UnmatchedT, UnmatchedT], bool]
) -> Iterator[Change]:
    """Pair what a translation has lost with what it has added, and give each as replaced, lost or added.

    Something lost is replaced by the first addition that has its subject, stands in its place and is not yet paired.
    What is left over on either side is a change only if it counts alone.
    """
    unpaired = list(added)
    for old in lost:
        replacements = (new for new in unpaired if new.subject == old.subject and in_one_place(old, new))
        replacement = next(replacements, None)
        if replacement:
            unpaired.remove(replacement)
            yield _change(old.subject, "replaced", old.spans, replacement.spans)
        elif old.counts_alone:
            yield _change(old.subject, "lost", old.spans, [])
    for new in unpaired:
        if new.counts_alone:
            yield _change(new.subject, "added", [], new.spans)


def _change(subject: str, action: str, original: list[Span], translation: list[Span]) -> Change:
    """Make a change with the kind and the category of bias that belong to its subject."""
    if subject == NAMES:
        return Change(f"name_{action}", "sociocultural", original, translation, "name")
    kind = f"nation_{action}" if subject == "nations" else f"group_{action}"
    return Change(kind, CATEGORY_OF_LIST[subject], original, translation, AXIS_OF_LIST[subject])
