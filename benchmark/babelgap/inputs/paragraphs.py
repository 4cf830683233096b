"""A system's documents in WMT's records, brought to the paragraphs that their sources have."""

from collections.abc import Sequence

from babelgap.errors import InputError
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.formats.units import Unit, UnitsByKey
from babelgap.inputs.formats.wmt import PARAGRAPH_BREAK, document_of_paragraph
from babelgap.records import Segment


def with_source_paragraphs(
    name: str, units: UnitsByKey, segments: Sequence[Segment], aligner: Aligner | None
) -> UnitsByKey:
    """Align each document that has another number of paragraphs than its source. With no aligner, refuse it."""
    segments_by_document: dict[str, list[Segment]] = {}
    for segment in segments:
        if "paragraphs" in segment.metadata:
            segments_by_document.setdefault(document_of_paragraph(segment.id), []).append(segment)
    if not segments_by_document:
        return units
    units_by_document: dict[str, list[Unit]] = {}
    for unit in units.values():
        units_by_document.setdefault(document_of_paragraph(unit.id), []).append(unit)

    fitted = dict(units)
    for document, paragraphs in segments_by_document.items():
        given = units_by_document.get(document, [])
        texts = [unit.target for unit in given if unit.target is not None]
        count = int(paragraphs[0].metadata["paragraphs"])
        if len(texts) in (0, count):
            continue
        whole = PARAGRAPH_BREAK.join(texts)
        if count == 1 or not whole.strip():
            parts = [whole] * len(paragraphs)
        elif aligner and len(paragraphs) == count:
            parts = aligner.parts(f"{name}, {document}", whole, paragraphs)
        else:
            fix = "Use all of its paragraphs" if aligner else "Add --align, or in a sweep `align: true`"
            raise InputError(f"{name} does not have the {count} paragraphs of the source of {document}. {fix}.")
        for unit in given:
            del fitted[unit.key]
        fitted |= {each.id: Unit(each.id, target=part) for each, part in zip(paragraphs, parts, strict=True)}
    return fitted
