"""Writing a parity report's files: the scorecard, Markdown, JUnit XML and JSON."""

from pathlib import Path

import jinja2
import regex

from babelgap.files.writing import inert, write_if_changed, write_json
from babelgap.parity.suite.locales import language_of
from babelgap.parity_results import ParityReport
from babelgap.report.formats import markdown
from babelgap.report.parity.gate_cases import junit
from babelgap.report.parity.sentences import facts, findings, headline
from babelgap.report.parity.tables import parity_tables

_REPORTS = Path(__file__).parents[1]
_RIGHT_TO_LEFT = ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm")


def _direction(text: str | None, locale: str) -> str:
    """A browser would go by the first letter, which may be a brand's."""
    script = language_of(locale).script
    return "rtl" if script in _RIGHT_TO_LEFT and regex.search(rf"\p{{{script}}}", text or "") else "auto"


def write_scorecard(report: ParityReport, out: Path) -> None:
    tables = parity_tables(report)
    unread = [each for each in report["to_review"] if each["target"]["score"] is None and each["target"]["text"]]
    places = {(each["locale"], each["dimension"]): place for place, each in enumerate(report["slices"])}
    examples = sorted(
        report["examples"] + unread, key=lambda e: places.get((e["target"]["locale"], e["dimension"]), len(places))
    )
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_REPORTS), autoescape=True, undefined=jinja2.StrictUndefined
    )
    page = pages.get_template("parity/scorecard.html").render(
        report=report,
        direction=_direction,
        headline=headline(report),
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
