"""Whatever a model put around its translation, such as a preamble or a note."""

from collections.abc import Iterator

from babelgap.findings import Finding, finding, shown, whole_span
from babelgap.records import Output, Segment
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from babelgap.text.cleaning.normalising import normal


class ChatterFinder(ErrorFinder):
    """Its finding has no span, because spans are of the cleaned text, which the chatter is no longer in."""

    version = 2
    scale = rate_scale("chatter", "Chatter")
    signature = "errors:chatter"

    def findings(self, segment: Segment, output: Output) -> Iterator[Finding]:
        """Give one finding if cleaning took anything out, and quote that where it stood around the translation."""
        if "chatter" not in output.problems:
            return
        reply = normal(output.raw, segment.source)
        reason = "The reply holds more than the translation."
        if output.text and output.text in reply:
            before, _, after = reply.partition(output.text)
            removed = " … ".join(part.strip() for part in (before, after) if part.strip())
            if segment.is_message and not any(map(str.isalnum, removed)):  # a translator's quotes around a loanword
                return
            reason = f"The reply holds more than the translation: {shown(whole_span(removed))}."
        yield finding("chatter", "minor", reason)
