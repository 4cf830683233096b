"""Units as segments, and systems' units joined to those by key."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.inputs.formats.units import Unit, Units, key_of
from babelgap.records import Segment, Skipped, make_segment
from babelgap.results import UnitCounts

Texts = dict[str, Unit]  # one system's units by their key, with its text as their target


def by_key(units: Units) -> Texts:
    return {unit.key: unit for unit in units if isinstance(unit, Unit)}


def systems_in(units: Units, name: str) -> dict[str, Texts]:
    """A file that names no system is one, called `name`."""
    own = by_key(units)
    names = dict.fromkeys(system for unit in own.values() for system in unit.systems)
    found = {
        system: {
            key: Unit(unit.id, unit.source, unit.systems[system]) for key, unit in own.items() if system in unit.systems
        }
        for system in names
    }
    return found or ({name: own} if any(unit.target is not None for unit in own.values()) else {})


def segments_of(
    place: Path, units: Units, sources: Units | None, references: Sequence[Units]
) -> Iterator[Segment | Skipped]:
    """In the order of `units`. A file of messages gives its own text, as a source or as a reference."""
    given, wanted = by_key(units if sources is None else sources), list(map(by_key, references))

    def references_of(unit: Unit) -> list[str]:
        found = [each[unit.key] for each in wanted if unit.key in each and not each[unit.key].fuzzy]
        texts = [text for each in found for text in (*each.references, each.target or "")]
        return [text for text in (texts if wanted else unit.references) if text.strip()]

    has_references = bool(wanted) or any(unit.references for unit in by_key(units).values())
    for unit in units:
        if isinstance(unit, Skipped):
            yield unit
            continue
        own = given.get(unit.key)
        source = None if not own else own.target if own.source is None and sources is not None else own.source
        if has_references and not references_of(unit):
            yield Skipped("with a fuzzy reference" if unit.fuzzy else "with no reference")
        elif not (source or "").strip() and (sources is not None or source is not None):
            yield Skipped("with no source")
        else:
            yield make_segment(str(place), unit.id, source, references_of(unit), unit.metadata)


def joined(name: str, own: Texts, segments: Sequence[Segment], known: set[str]) -> tuple[list[str | None], UnitCounts]:
    """The system's text for each segment, or None. `known` has the keys of those that were left out too."""
    found = [own.get(key_of(segment.id, segment.metadata)) for segment in segments]
    if not any(found):
        raise InputError(
            f"No unit of {name} has the id of a reference or source, such as {segments[0].id!r:.60}. Check the files."
        )
    both = [(segment, unit) for segment, unit in zip(segments, found, strict=True) if unit]
    changed = [s.id for s, unit in both if unit.source and s.source and unit.source.split() != s.source.split()]
    if 2 * len(changed) > len(both) and all(unit.source != unit.id for _, unit in both):
        raise InputError(
            f"The units of {name} have other sources under the same ids, such as {changed[0]!r:.60}. Check them."
        )
    counts = UnitCounts(
        missing=[segment.id for segment, unit in zip(segments, found, strict=True) if not unit],
        extra=[unit.id for key, unit in own.items() if key not in known],
        untranslated=[segment.id for segment, unit in both if _is_untranslated(unit.target or "", segment)],
        fuzzy=[segment.id for segment, unit in both if unit.fuzzy],
    )
    return [unit.target or "" if unit else None for unit in found], counts


def _is_untranslated(text: str, segment: Segment) -> bool:
    """Or the same as its source, unless a reference is too."""
    same = text.strip() == (segment.source or "").strip() and any(map(str.isalpha, text))
    return not text.strip() or (same and all(text.strip() != each.strip() for each in segment.references))
