"""JUnit XML, which CI systems show as tests."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from babelgap.verdicts import Decision

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TAG_COUNTED_BY = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class JunitCase(NamedTuple):
    """One test, as a CI system lists it."""

    group: str
    name: str
    outcome: str | None  # failure, error or skipped. None is a pass
    message: str
    type: str | None = None
    details: Sequence[str] = ()  # lines that follow the message


def decided_case(group: str, name: str, decision: Decision, message: str, details: Sequence[str] = ()) -> JunitCase:
    """Make the case of a gate's check. A review is a failure of its own type: CI shows a skipped test as green."""
    if decision == "pass":
        return JunitCase(group, name, None, message)
    return JunitCase(group, name, "failure", message, decision, details)


def junit_xml(name: str, properties: Mapping[str, str], cases: Iterable[JunitCase]) -> str:
    """Give a JUnit document with one suite of these cases. Characters that XML forbids are replaced."""
    root = Element("testsuites", name=name)
    suite = SubElement(root, "testsuite", name=name)
    property_list = SubElement(suite, "properties")
    for key, value in properties.items():
        SubElement(property_list, "property", name=key, value=value)
    suite.extend([_case_element(case) for case in cases])
    for attribute, tag in _TAG_COUNTED_BY.items():
        count = str(len(suite.findall(f".//{tag}")))
        root.set(attribute, count)
        suite.set(attribute, count)
    indent(root)
    document = tostring(root, "unicode", xml_declaration=True)
    return _NOT_XML.sub("\ufffd", document) + "\n"


def _case_element(case: JunitCase) -> Element:
    """Make a case's element. A pass has no outcome to hold its message, so that becomes the test's output."""
    test = Element("testcase", classname=case.group, name=case.name)
    if case.outcome:
        body = SubElement(test, case.outcome, message=case.message)
        if case.type:
            body.set("type", case.type)
    else:
        body = SubElement(test, "system-out")
    body.text = "\n".join([case.message, *case.details])
    return test
