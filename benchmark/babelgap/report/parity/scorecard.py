"""Writing a parity report's files: the scorecard, Markdown, JUnit XML and JSON."""

from pathlib import Path

import jinja2

from babelgap.files.writing import inert, write_if_changed, write_json
from babelgap.parity_results import ParityReport
from babelgap.report.formats import markdown
from babelgap.report.parity.gate_cases import junit
from babelgap.report.parity.tables import headline, lead, parity_tables

_REPORTS = Path(__file__).parents[1]


def write_scorecard(report: ParityReport, out: Path) -> None:
    tables = parity_tables(report)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_REPORTS), autoescape=True, undefined=jinja2.StrictUndefined
    )
    page = pages.get_template("parity/scorecard.html").render(
        report=report,
        headline=headline(report),
        lead=lead(report),
        tables=tables,
        decisions={(each["dimension"], each["locale"]): each["decision"] for each in report["slices"]},
        shown={(example["dimension"], example["target"]["locale"]) for example in report["examples"]},
    )
    write_if_changed(out / "scorecard.html", inert(page))
    write_if_changed(out / "report.md", markdown(headline(report), tables, lead(report)))
    write_if_changed(out / "junit.xml", junit(report))
    write_json(out / "report.json", report)
