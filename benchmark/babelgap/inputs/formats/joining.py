"""Units as segments, and systems' units joined to those by key."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.inputs.formats.units import Unit, Units, UnitsByKey, by_key, key_of
from babelgap.records import Segment, Skipped, make_segment
from babelgap.results import UnitCounts
from babelgap.text.cleaning.normalising import plain


def systems_in(units: Units, name: str) -> dict[str, UnitsByKey]:
    """Give each system's units, with its text as their target. A file that names no system is one, called `name`."""
    every = by_key(units)
    systems: dict[str, UnitsByKey] = {}
    for key, unit in every.items():
        for system, text in unit.systems.items():
            systems.setdefault(system, {})[key] = Unit(unit.id, unit.source, text)
    if not systems and any(unit.target is not None for unit in every.values()):
        return {name: every}
    return systems


def segments_of(
    place: Path, units: Units, sources: Units | None, references: Sequence[Units]
) -> Iterator[Segment | Skipped]:
    """Make a segment of each unit, in order, with its source and references from their own files if there are any."""
    source_units = None if sources is None else by_key(sources)
    reference_files = [by_key(file) for file in references]
    has_references = bool(reference_files) or any(unit.references for unit in by_key(units).values())
    for unit in units:
        if isinstance(unit, Skipped):
            yield unit
            continue
        source = unit.source if source_units is None else _source_text(source_units.get(unit.key))
        texts = _reference_texts(unit, reference_files, source)
        if source_units and not _has_same_paragraphs(unit, source_units.get(unit.key)):
            yield Skipped("with a reference whose paragraphs are not the source's")
        elif has_references and not texts:
            yield Skipped(_why_no_reference(unit, reference_files, source))
        elif source is not None and not source.strip():
            yield Skipped("with no source")
        else:
            of_source = source_units[unit.key].metadata if source_units else {}
            declared = {name: of_source[name] for name in ("syntax", "plural_source") if name in of_source}
            yield make_segment(str(place), unit.id, source, texts, {**unit.metadata, **declared})


def _has_same_paragraphs(unit: Unit, other: Unit | None) -> bool:
    """Tell whether two files cut a unit's document into as many paragraphs, or have no such documents."""
    counts = {each.metadata.get("paragraphs") for each in (unit, other) if each}
    return len(counts - {None}) <= 1


def _source_text(unit: Unit | None) -> str:
    """Give the text of a unit in a file of sources. In a file of messages, its one text is its target."""
    if unit is None:
        return ""
    return (unit.target if unit.source is None else unit.source) or ""


def _reference_texts(unit: Unit, reference_files: Sequence[UnitsByKey], source: str | None) -> list[str]:
    """Give a unit's references: from the files of references, or else its own. Fuzzy and stale ones are left out."""
    texts = [] if reference_files else list(unit.references)
    for file in reference_files:
        reference = file.get(unit.key)
        if not reference or reference.fuzzy or _is_stale(reference, source):
            continue
        if _has_same_paragraphs(unit, reference):
            texts += [*reference.references, reference.target or ""]
    return [text for text in texts if text.strip()]


def _why_no_reference(unit: Unit, reference_files: Sequence[UnitsByKey], source: str | None) -> str:
    """Word the reason for which a unit with no usable reference is left out."""
    if unit.fuzzy:
        return "with a fuzzy reference"
    if reference_files and _is_stale(unit, source):
        return "with a stale reference"
    return "with no reference"


def _is_stale(unit: Unit, source: str | None) -> bool:
    """Tell whether a unit translates another text than `source`. Some files have a key where the source would be."""
    if not unit.source or not source or unit.id in (unit.source, source):
        return False
    return plain(unit.source) != plain(source)


def joined(
    name: str, units: UnitsByKey, segments: Sequence[Segment], known_keys: Container[str]
) -> tuple[list[str | None], UnitCounts]:
    """Give a system's text for each segment, or None, and name its units that are not as they should be.

    `known_keys` also has the keys of the units that were left out of the segments, which are therefore not extra.
    """
    extra = [unit.id for key, unit in units.items() if key not in known_keys]
    # Which units are untranslated is known only once their texts have been inspected.
    counts = UnitCounts(missing=[], stale=[], extra=extra, untranslated=[], fuzzy=[])
    texts: list[str | None] = []
    for segment in segments:
        unit = units.get(key_of(segment.id, segment.metadata))
        if unit is None or _is_stale(unit, segment.source):
            counts["stale" if unit else "missing"].append(segment.id)
            texts.append(None)
            continue
        if unit.fuzzy:
            counts["fuzzy"].append(segment.id)
        texts.append(unit.target or "")
    if len(counts["missing"]) == len(segments):
        raise InputError(
            f"No unit of {name} has the id of a reference or source, such as {segments[0].id!r:.60}. Check the files."
        )
    if texts.count(None) == len(segments):
        example = counts["stale"][0]
        raise InputError(
            f"The units of {name} have other sources under the same ids, such as {example!r:.60}. Check them."
        )
    return texts, counts
