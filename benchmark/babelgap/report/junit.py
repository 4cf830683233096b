"""JUnit XML, which CI systems show as tests."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babelgap.verdicts import Decision

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class Case(NamedTuple):
    group: str
    name: str
    outcome: str | None  # failure, error or skipped. None is a pass
    message: str
    type: str | None = None
    details: Sequence[str] = ()  # lines that follow the message


def decided_case(group: str, name: str, decision: Decision, message: str, details: Sequence[str] = ()) -> Case:
    """One check of a gate. A review is a failure of its own type, since CI shows a skipped test as green."""
    if decision == "pass":
        return Case(group, name, None, message)
    return Case(group, name, "failure", message, decision, details)


def junit_xml(name: str, properties: Mapping[str, str], cases: Iterable[Case]) -> str:
    root = Element("testsuites", name=name)
    suite = SubElement(root, "testsuite", name=name)
    listed = SubElement(suite, "properties")
    for key, value in properties.items():
        SubElement(listed, "property", name=key, value=value)
    for case in cases:
        test = SubElement(suite, "testcase", classname=case.group, name=case.name)
        attributes = {"message": case.message} | ({"type": case.type} if case.type else {})
        body = SubElement(test, case.outcome or "system-out", attributes if case.outcome else {})
        body.text = "\n".join([case.message, *case.details])
    for element in (root, suite):
        element.attrib |= {attribute: str(len(suite.findall(f".//{tag}"))) for attribute, tag in _COUNTS.items()}
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, "unicode", xml_declaration=True)) + "\n"
