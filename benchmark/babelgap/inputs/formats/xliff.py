"""XLIFF 1.2 and 2.x. A unit is one segment here, however a tool has split it."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from babelgap.inputs.formats.inline_tags import text_of
from babelgap.inputs.formats.units import Unit, checked_pair
from babelgap.languages import Pair
from babelgap.records import Skipped


def xliff_units(path: Path, root: Element, pair: Pair | None) -> Iterator[Unit | Skipped]:
    files = root.findall("file")
    for file in files:
        languages = (
            file.get("source-language") or root.get("srcLang"),
            file.get("target-language") or root.get("trgLang"),
        )
        metadata = {"unit_format": "xliff"} | checked_pair(path, *languages, pair)
        # Ids need only differ within a file.
        prefix = f"{file.get('id') or file.get('original')}/" if len(files) > 1 else ""
        for unit, translated in _units_in(file, True):
            source, target, partial = _texts(unit)
            found = Unit(prefix + unit.get("id", ""), source, target, metadata, fuzzy=partial)
            yield found if translated else Skipped("not to be translated")


def _units_in(element: Element, translated: bool) -> Iterator[tuple[Element, bool]]:
    translated = element.get("translate", "yes" if translated else "no") != "no"
    if element.tag in ("trans-unit", "unit"):
        yield element, translated
    for child in element:
        if child.tag in ("body", "group", "trans-unit", "unit"):
            yield from _units_in(child, translated)


def _texts(unit: Element) -> tuple[str, str, bool]:
    """Its source, its target, and whether only some of its segments have a target."""
    parts = [unit] if unit.tag == "trans-unit" else [each for each in unit if each.tag in ("segment", "ignorable")]
    placed, filled = [], set[bool]()
    for number, part in enumerate(parts, 1):
        target = part.find("target")
        text = text_of(part.find("source") if target is None and part.tag == "ignorable" else target)
        placed.append((number if target is None else int(target.get("order", number)), text))
        filled |= set() if part.tag == "ignorable" else {bool(text.strip())}
    target_text = "".join(text for _, text in sorted(placed)) if True in filled else ""
    return "".join(text_of(part.find("source")) for part in parts), target_text, len(filled) == 2
