"""Java's .properties files."""

import re
from collections.abc import Iterator
from pathlib import Path

from babelgap.files.lines import read_text
from babelgap.inputs.formats.units import Unit, message_unit
from babelgap.languages import Pair

_MESSAGE_FORMAT_ARGUMENT = re.compile(r"\{\d+[,}]")


def properties_units(path: Path, pair: Pair | None) -> Iterator[Unit]:
    """Give a unit for each key. A text with an argument such as {0} is read by Java's MessageFormat."""
    import javaproperties

    line = 1
    for element in javaproperties.parse(read_text(path)):
        if isinstance(element, javaproperties.KeyValue):
            syntax = "message-format" if _MESSAGE_FORMAT_ARGUMENT.search(element.value) else ""
            yield message_unit(element.key, element.value, "properties", syntax, line)
        line += element.source.count("\n")
