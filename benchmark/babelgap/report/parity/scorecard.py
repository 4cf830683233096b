"""Writing a parity report's files: the scorecard, Markdown, JUnit XML and JSON."""

from pathlib import Path

import jinja2
import regex

from babelgap.files.writing import inert, write_if_changed, write_json
from babelgap.parity.gate.examples import MOST_SHOWN
from babelgap.parity.suite.locales import language_of
from babelgap.parity_results import Example, ParityReport
from babelgap.report.formats import markdown
from babelgap.report.parity.gate_cases import junit
from babelgap.report.parity.sentences import advice, facts, findings, headline
from babelgap.report.parity.tables import parity_tables
from babelgap.text.cleaning.structured import is_json_document

_REPORTS = Path(__file__).parents[1]
_RIGHT_TO_LEFT = ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm")
# Unless such a value is set apart, a browser draws the punctuation and the numbers around it in reverse.
_RIGHT_TO_LEFT_STRING = regex.compile(
    r'(?<=")([^"\p{Bidi_Class=R}\p{Bidi_Class=AL}]*+[\p{Bidi_Class=R}\p{Bidi_Class=AL}][^"]*+)'
)


def _direction(text: str | None, locale: str) -> str:
    """A browser would go by the first letter, which may be a brand's."""
    script = language_of(locale).script
    if is_json_document(text or ""):
        return "ltr"
    return "rtl" if script in _RIGHT_TO_LEFT and regex.search(rf"\p{{{script}}}", text or "") else "auto"


def _examples(report: ParityReport) -> list[Example]:
    """The failing replies and those that a check could not read, slice by slice. The reference's come first."""
    unread = [each for each in report["to_review"] if each["target"]["score"] is None and each["target"]["text"]]
    by_slice: dict[tuple[str, str], list[Example]] = {}
    for example in (*report["examples"], *unread):
        by_slice.setdefault((example["target"]["locale"], example["dimension"]), []).append(example)
    places = {(each["locale"], each["dimension"]): place for place, each in enumerate(report["slices"])}
    ordered = sorted(by_slice, key=lambda key: -1 if key[0] == report["reference"] else places.get(key, len(places)))
    return [example for key in ordered for example in by_slice[key][:MOST_SHOWN]]


def write_scorecard(report: ParityReport, out: Path) -> None:
    tables = parity_tables(report)
    examples = _examples(report)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_REPORTS), autoescape=True, undefined=jinja2.StrictUndefined
    )
    page = pages.get_template("parity/scorecard.html").render(
        report=report,
        direction=_direction,
        headline=headline(report),
        advice=advice(report),
        isolated=_RIGHT_TO_LEFT_STRING.split,
        owners={(each["locale"], each["dimension"]): each["owner"] for each in report["slices"]}
        | {(each["locale"], each["dimension"]): each["owner"] for each in report["controls"]},
        findings=findings(report),
        facts=facts(report),
        tables=tables,
        decisions={(each["dimension"], each["locale"]): each["decision"] for each in report["slices"]},
        examples=examples,
        shown={(example["dimension"], example["target"]["locale"]) for example in examples},
    )
    write_if_changed(out / "scorecard.html", inert(page))
    write_if_changed(out / "report.md", markdown(headline(report), tables, findings(report) + facts(report)))
    write_if_changed(out / "junit.xml", junit(report))
    write_json(out / "report.json", report)
