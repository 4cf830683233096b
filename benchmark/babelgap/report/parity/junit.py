"""A parity report as JUnit XML. A review is a failure of its own type, since CI shows a skipped test as green."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babelgap.parity_results import ParityReport
from babelgap.report.parity.tables import gap_text, headline, policy_line, why

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit(report: ParityReport) -> str:
    name = "parity" + " (policy overridden)" * report["policy"]["overridden"]
    root = Element("testsuites", name=name)
    suite = SubElement(root, "testsuite", name=name)
    properties = SubElement(suite, "properties")
    for key, value in (("decision", headline(report)), ("policy", policy_line(report))):
        SubElement(properties, "property", name=key, value=value)

    def case(group: str, title: str, outcome: str | None, message: str, **attributes: str) -> None:
        test = SubElement(suite, "testcase", classname=group, name=title)
        SubElement(test, outcome or "system-out", ({"message": message} | attributes) if outcome else {}).text = message

    for group, slices in (("parity", report["slices"]), ("baseline", report["regressions"])):
        for each in slices:
            outcome = "skipped" if not each["gated"] else None if each["decision"] == "pass" else "failure"
            message = f"{each['decision']}: gap {gap_text(each)}, n = {each['n']}. {why(each)}".strip()
            kind = {"type": each["decision"]} if outcome == "failure" else {}
            case(f"{group}.{each['locale']}", each["dimension"], outcome, message, **kind)
    for number, reason in enumerate(report["reasons"], 1):
        case("gate", f"condition {number}", "failure" if report["complete"] else "error", reason)
    for element in (root, suite):
        for attribute, tag in (
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ):
            element.set(attribute, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, "unicode", xml_declaration=True)) + "\n"
