"""The errors that need no model: numbers, markup, and text that is left untranslated."""

import re
from collections.abc import Iterable

from babelgap.findings import Finding, finding, is_covered, shown, span, whole_span
from babelgap.records import NOT_TRANSLATED, Output, Segment
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from babelgap.text.language.copied_stretches import untranslated_errors
from babelgap.text.language.offensive_words import copied_offensive_words
from babelgap.text.markup.changes import markup_errors
from babelgap.text.numbers.changes import number_errors

_TAG = re.compile(r"</?[A-Za-z]\w*[ />]")


class Numbers(ErrorFinder):
    version = 3
    scale = rate_scale("number", "Number errors")
    signature = "errors:number"

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        return number_errors(segment.source or "", output.text, self.pair)


class Markup(ErrorFinder):
    version = 2
    scale = rate_scale("markup", "Markup errors")
    signature = "errors:markup"

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        """Give the placeholders and tags that the translation loses, adds, damages or escapes."""
        source = segment.source or ""
        findings = markup_errors(source, output.text) or _escaped_tags(source, output)
        if segment.may_omit_count and _is_one_placeholder(findings):
            return []
        return findings


def _escaped_tags(source: str, output: Output) -> list[Finding]:
    """Find tags that the reply wrote as entities. Cleaning has mended them, but a page would show them as text."""
    tag = _TAG.search(output.text)
    if tag is None or "&lt;" in source or "&lt;" + tag[0][1:-1] not in output.raw:
        return []
    reason = "The translation writes its tags with &lt; where the source has <."
    return [finding("markup", "major", reason, translation=[span(output.text, *tag.span())])]


def _is_one_placeholder(findings: Iterable[Finding]) -> bool:
    """Tell whether all that differs is one placeholder, which only one side has."""
    spans = [each for found in findings for each in (*found["source"], *found["translation"])]
    return len(spans) == 1 and spans[0]["text"].startswith(("%", "{"))


class Untranslated(ErrorFinder):
    version = 4
    scale = rate_scale("untranslated", "Untranslated")
    signature = "errors:untranslated"

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        """Give the stretches that are left in the source's language, and any single word of abuse that is."""
        source = segment.source or ""
        findings = list(untranslated_errors(source, output.text, self.pair))
        for word in copied_offensive_words(source, output.text, self.pair):
            reason = f"{shown(word)} is left in {self.pair.source.name}."
            copied = finding("untranslated", "major", reason, category="profanity", translation=[word])
            if not any(is_covered(copied, stretch) for stretch in findings):
                findings.append(copied)
        return findings

    def findings_if_untranslated(self, segment: Segment, output: Output) -> list[Finding]:
        """Give one finding on the whole segment, with the problem that makes it no translation."""
        problem = next((name for name in output.problems if name in NOT_TRANSLATED), "empty")
        whole_segment = finding(
            "untranslated",
            "critical",
            NOT_TRANSLATED[problem],
            category=problem,
            source=[whole_span(segment.source or "")],
            translation=[whole_span(output.text)] if output.text.strip() else [],
        )
        return [whole_segment]
