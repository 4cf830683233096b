"""XLIFF 1.2 and 2.x. A unit is one segment here, however a tool has split it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from babelgap.files.xml_documents import line_of
from babelgap.inputs.formats.inline_tags import text_of
from babelgap.inputs.formats.units import Unit, checked_pair, is_language
from babelgap.languages import Pair
from babelgap.records import Skipped

_UNIT_TAGS = ("trans-unit", "unit")  # in XLIFF 1.2 and in 2.x
_UNFINISHED_STATES = ("new", "needs-translation", "initial")
_CONTAINER_TAGS = ("body", "group")


def xliff_units(path: Path, root: Element, pair: Pair | None) -> Iterator[Unit | Skipped]:
    """Give the units of every <file> in an XLIFF document that is for the pair. Refuse a document with none."""
    files = root.findall("file")
    wanted = {file for file in files if pair is None or _is_for(pair, *_languages(file, root))} or set(files)
    has_several_targets = len({_languages(file, root)[1] for file in wanted}) > 1
    for file in files:
        elements = _unit_elements(file, parent_is_translatable=True)
        if file not in wanted:
            yield from (Skipped("of another pair") for _ in elements)
            continue
        source_language, target_language = _languages(file, root)
        metadata = {"unit_format": "xliff"} | checked_pair(path, source_language, target_language, pair)
        # Ids need only differ within a file, and one file's name may come again for another language.
        id_prefix = f"{file.get('id') or file.get('original')}/" if len(wanted) > 1 else ""
        if has_several_targets:
            id_prefix = f"{target_language}/{id_prefix}"
        for element, is_translatable in elements:
            unit = _read_unit(element, id_prefix, metadata)
            yield unit if is_translatable else Skipped("not to be translated")


def _languages(file: Element, root: Element) -> tuple[str | None, str | None]:
    """Give a <file>'s source and target languages, which XLIFF 2 has on the root."""
    return file.get("source-language") or root.get("srcLang"), file.get("target-language") or root.get("trgLang")


def _is_for(pair: Pair, source_language: str | None, target_language: str | None) -> bool:
    return is_language(source_language, pair.source) and is_language(target_language, pair.target)


def _unit_elements(element: Element, parent_is_translatable: bool) -> Iterator[tuple[Element, bool]]:
    """Find the units at or under an element, each with whether it is to be translated.

    An element with no `translate` attribute takes that from its parent.
    """
    attribute = element.get("translate")
    is_translatable = parent_is_translatable if attribute is None else attribute != "no"
    if element.tag in _UNIT_TAGS:
        yield element, is_translatable
    for child in element:
        if child.tag in _CONTAINER_TAGS or child.tag in _UNIT_TAGS:
            yield from _unit_elements(child, is_translatable)


def _read_unit(element: Element, id_prefix: str, metadata: Mapping[str, str]) -> Unit:
    """Join a unit's parts into one source and one target. It is fuzzy if its state says so, or a part is empty."""
    if element.tag == "trans-unit":
        parts = [element]
    else:
        # An ignorable part is what stands between two segments, such as a space.
        parts = [child for child in element if child.tag in ("segment", "ignorable")]
    source = "".join(text_of(part.find("source")) for part in parts)
    target = _joined_targets(parts)
    is_translated = [bool(_target_text(part).strip()) for part in parts if part.tag != "ignorable"]
    if not any(is_translated):
        target = ""
    targets = [each for part in parts for each in part.findall("target")]
    # XLIFF 1.2 has the state on the target, and 2.x on the segment.
    has_unfinished_state = any(each.get("state") in _UNFINISHED_STATES for each in (*parts, *targets))
    is_unfinished = any(is_translated) and (has_unfinished_state or not all(is_translated))
    line = line_of(next(iter(targets), element))
    return Unit(id_prefix + element.get("id", ""), source, target, metadata, fuzzy=is_unfinished, line=line)


def _joined_targets(parts: Sequence[Element]) -> str:
    """Join the targets of a unit's parts. A target's `order` attribute moves it from its source's place."""
    placed_texts = []
    for source_place, part in enumerate(parts, 1):
        target = part.find("target")
        place = source_place if target is None else int(target.get("order", source_place))
        placed_texts.append((place, _target_text(part)))
    return "".join(text for _, text in sorted(placed_texts))


def _target_text(part: Element) -> str:
    """Give the text of a part's target. An ignorable part with no target keeps its source."""
    target = part.find("target")
    if target is None and part.tag == "ignorable":
        return text_of(part.find("source"))
    return text_of(target)
