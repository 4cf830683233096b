"""The errors that need no model: numbers, markup, and text that is left untranslated."""

import re
from collections.abc import Iterable

from babelgap.findings import Finding, finding, is_covered, shown, span, whole_span
from babelgap.records import NOT_TRANSLATED, Output, Segment
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from babelgap.text.language.copied_stretches import untranslated_errors
from babelgap.text.language.offensive_words import copied_offensive_words
from babelgap.text.language.plurals import lacking_forms_reason
from babelgap.text.markup.changes import MessageRules, markup_errors
from babelgap.text.numbers.changes import number_errors

_LABEL_WORDS = 3
_TAG = re.compile(r"</?[A-Za-z]\w*[ />]")


class Numbers(ErrorFinder):
    version = 4
    scale = rate_scale("number", "Number errors")
    signature = "errors:number"

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        source = segment.source or ""
        errors = number_errors(source, output.text, self.pair)
        # A language may word a label with a number, as Vietnamese does a weekday and Korean “decimal”.
        is_label = segment.is_message and len(source.split()) <= _LABEL_WORDS and not any(map(str.isdigit, source))
        return [error for error in errors if error["source"] or not is_label]


class Markup(ErrorFinder):
    version = 3
    scale = rate_scale("markup", "Markup errors")
    signature = "errors:markup"

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        """Give the placeholders and tags that the translation loses, adds, damages or escapes."""
        source = segment.source or ""
        declared = segment.declarations
        rules = MessageRules(declared.syntax, self.pair.target, declared.plural_source, segment.is_message)
        findings = markup_errors(source, output.text, rules) or _escaped_tags(source, output)
        if declared.syntax and not findings and output.raw != output.text:
            # The program gets the text as it is, and "%\u00a0s" stops it, although its normal form "% s" is valid.
            as_written = markup_errors(source, output.raw, rules)
            findings = [each | {"translation": []} for each in as_written if each["severity"] == "critical"]
        if declared.lacking_forms:
            reason = lacking_forms_reason(declared.lacking_forms.split(), self.pair.target)
            findings.append(finding("markup", "major", reason, category="plural"))
        if segment.metadata.get("unit_format") == "po":
            findings += _line_break_errors(source, output.raw)
        return findings


def _line_break_errors(source: str, translation: str) -> list[Finding]:
    """Find a line break at the start or the end that only one text has. msgfmt refuses to compile such an entry."""
    for end, has_line_break in (("start", str.startswith), ("end", str.endswith)):
        if has_line_break(source, "\n") != has_line_break(translation, "\n"):
            reason = f"Only one of the two texts has a line break at its {end}, which msgfmt refuses."
            return [finding("markup", "major", reason)]
    return []


def _escaped_tags(source: str, output: Output) -> list[Finding]:
    """Find tags that the reply wrote as entities. Cleaning has mended them, but a page would show them as text."""
    tag = _TAG.search(output.text)
    if tag is None or "&lt;" in source or "&lt;" + tag[0][1:-1] not in output.raw:
        return []
    reason = "The translation writes its tags with &lt; where the source has <."
    return [finding("markup", "major", reason, translation=[span(output.text, *tag.span())])]


class Untranslated(ErrorFinder):
    version = 5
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
