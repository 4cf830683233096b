"""Writing a parity report's files: the scorecard, Markdown, JUnit XML and JSON."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
import regex

from babelgap.files.writing import inert, write_if_changed, write_json
from babelgap.parity.gate.examples import MOST_SHOWN
from babelgap.parity.suite.locales import language_of
from babelgap.parity_results import ParityReport, ReplyExample, slice_key
from babelgap.report.formats import markdown
from babelgap.report.parity.gate_cases import junit
from babelgap.report.parity.sentences import advice, facts, findings, headline
from babelgap.report.parity.tables import scorecard_tables
from babelgap.report.tables import Table
from babelgap.text.cleaning.structured import is_json_document

_TEMPLATES = Path(__file__).parents[1]
_RIGHT_TO_LEFT_SCRIPTS = ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm")
# What stands between two quotation marks in a tool call, if it has a right-to-left letter.
# Unless such a value is set apart, a browser draws the punctuation and the numbers around it in reverse.
_RIGHT_TO_LEFT_STRING = regex.compile(
    r'(?<=")([^"\p{Bidi_Class=R}\p{Bidi_Class=AL}]*+[\p{Bidi_Class=R}\p{Bidi_Class=AL}][^"]*+)'
)


def write_scorecard(report: ParityReport, out: Path) -> None:
    """Write a report into the folder `out` in all its forms: the scorecard, Markdown, JUnit XML and JSON."""
    tables = scorecard_tables(report)
    write_if_changed(out / "scorecard.html", inert(_page(report, tables)))
    write_if_changed(out / "report.md", markdown(headline(report), tables, findings(report) + facts(report)))
    write_if_changed(out / "junit.xml", junit(report))
    write_json(out / "report.json", report)


def _page(report: ParityReport, tables: Sequence[Table]) -> str:
    """Give the scorecard's HTML: the decision, what is broken, the replies behind that, and then the tables."""
    examples = _examples_to_show(report)
    owners = {slice_key(parity_slice): parity_slice["owner"] for parity_slice in report["slices"]}
    owners |= {slice_key(control): control["owner"] for control in report["controls"]}
    loader = jinja2.FileSystemLoader(_TEMPLATES)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return templates.get_template("parity/scorecard.html").render(
        report=report,
        headline=headline(report),
        advice=advice(report),
        findings=findings(report),
        facts=facts(report),
        tables=tables,
        examples=examples,
        owners=owners,
        decisions={slice_key(parity_slice): parity_slice["decision"] for parity_slice in report["slices"]},
        slices_with_examples={_slice_of(example) for example in examples},
        direction=_direction,
        split_at_right_to_left=_RIGHT_TO_LEFT_STRING.split,
    )


def _examples_to_show(report: ParityReport) -> list[ReplyExample]:
    """Give the failing replies and those that a check could not read, slice by slice. The reference's come first."""
    unreadable = [
        example for example in report["to_review"] if example["target"]["score"] is None and example["target"]["text"]
    ]
    by_slice: dict[tuple[str, str], list[ReplyExample]] = {}
    for example in (*report["examples"], *unreadable):
        by_slice.setdefault(_slice_of(example), []).append(example)
    places = {slice_key(parity_slice): place for place, parity_slice in enumerate(report["slices"])}

    def place_on_page(key: tuple[str, str]) -> int:
        """Put the reference's slices first, then the others in the report's order, then any that it does not list."""
        locale, _ = key
        if locale == report["reference"]:
            return -1
        return places.get(key, len(places))

    examples = []
    for key in sorted(by_slice, key=place_on_page):
        examples += by_slice[key][:MOST_SHOWN]
    return examples


def _slice_of(example: ReplyExample) -> tuple[str, str]:
    """Give the locale and the dimension that an example is of."""
    return example["target"]["locale"], example["dimension"]


def _direction(text: str | None, locale: str) -> str:
    """Give the value of HTML's `dir` for a text in a locale. JSON always runs from left to right.

    Left to itself, a browser would go by the first letter, which may be a brand's.
    """
    text = text or ""
    if is_json_document(text):
        return "ltr"
    script = language_of(locale).script
    if script in _RIGHT_TO_LEFT_SCRIPTS and regex.search(rf"\p{{{script}}}", text):
        return "rtl"
    return "auto"
