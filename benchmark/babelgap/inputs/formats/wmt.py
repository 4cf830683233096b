"""WMT's XML, its JSON lines and its folders, each with every system, reference, document and domain."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from babelgap.errors import InputError
from babelgap.files.lines import read_parallel
from babelgap.files.mqm import MqmRating
from babelgap.inputs.formats.units import Unit, is_language
from babelgap.languages import Pair
from babelgap.records import Skipped

CANARY = Skipped("canary")
_TEST_SUITE = Skipped("of a test suite")
_REFERENCE_NAME = re.compile(r"ref[-_.]?[A-Z]?")  # a human translation that is listed among the systems, such as refA
PARAGRAPH_BREAK = "\n\n"
_ID_SEPARATOR = "_#_"
_DOCUMENT_ID_PARTS = 3  # the pair, the domain and the document. A fourth part is the segment


def document_of(line: str) -> dict[str, str]:
    """Give the metadata in a line of a .docs file, which has a domain, a tab and a document, or a document alone."""
    cells = [cell.strip() for cell in line.split("\t")]
    metadata = {"document": cells[-1]}
    if len(cells) > 1:
        metadata["domain"] = cells[0]
    return metadata


def is_canary(metadata: Mapping[str, str]) -> bool:
    """Tell whether a segment is the marker that WMT adds to a test set to trace it in training data."""
    return "canary" in (metadata.get("domain"), metadata.get("document"))


def _document_metadata(document: str, domain: str | None) -> dict[str, str]:
    """Give the metadata that names a segment's document, and its domain if it has one."""
    metadata = {"document": document}
    if domain:
        metadata["domain"] = domain
    return metadata


def _unit_or_skipped(unit: Unit, in_test_suite: bool = False) -> Unit | Skipped:
    """Give the unit, or the reason to skip it if it is the canary or is from a test suite."""
    if is_canary(unit.metadata):
        return CANARY
    if in_test_suite:
        return _TEST_SUITE
    return unit


def _required_pair(path: Path, pair: Pair | None) -> Pair:
    """Give the pair, and refuse to go on with none."""
    if pair is None:
        raise InputError(f"{path} may hold several directions. Add --pair, such as --pair de-en.")
    return pair


def xml_units(path: Path, root: Element, given: Pair | None) -> Iterator[Unit | Skipped]:
    """Give the segments of WMT's XML that are in the pair's direction, numbered as the lines of its text files are."""
    pair = _required_pair(path, given)
    line_numbers = count(1)
    for document in root.iter("doc"):
        source = document.find("src")
        if source is not None and not is_language(source.get("lang"), pair.source):
            continue
        all_translations = [child for child in document if child.tag in ("ref", "hyp")]
        translations = [child for child in all_translations if is_language(child.get("lang"), pair.target)]
        if all_translations and not translations:
            continue
        for unit in _xml_document_units(document, translations, line_numbers, default_system=path.stem):
            yield _unit_or_skipped(unit, in_test_suite=bool(document.get("testsuite")))


def _xml_document_units(
    document: Element, translations: list[Element], line_numbers: Iterator[int], default_system: str
) -> Iterator[Unit]:
    """Give a unit for each segment of a <doc>, with its texts in those <ref> and <hyp> elements that have it.

    A unit's id is the next of the `line_numbers`. Two files are joined by its key: its document and its place there.
    """
    source = document.find("src")
    texts = {child: _segment_texts(child) for child in document}
    # A file of a system's output may have no source.
    segment_ids = list(texts[translations[0] if source is None else source])
    metadata = _document_metadata(document.get("id", ""), document.get("domain"))
    for segment_id in segment_ids:
        references = []
        systems = {}
        for translation in translations:
            text = texts[translation].get(segment_id)
            if text is None:
                continue
            if translation.tag == "ref":
                references.append(text)
            else:
                systems[translation.get("system", default_system)] = text
        yield Unit(
            id=str(next(line_numbers)),
            source=None if source is None else texts[source][segment_id],
            metadata=metadata | {"unit_key": f"{metadata['document']}#{segment_id}"},
            references=tuple(references),
            systems=systems,
        )


def _segment_texts(element: Element) -> dict[str | None, str]:
    """Give the text of each <seg> under an element, by its id."""
    return {segment.get("id"): "".join(segment.itertext()) for segment in element.iter("seg")}


def is_wmt_record(record: Mapping[str, Any]) -> bool:
    """Tell whether a JSON object is a line of a WMT test set, or of a system's output for one."""
    if "doc_id" not in record:
        return False
    if "src_text" in record:
        return True
    # A user's own table may have a `doc_id` and a `hypothesis` too, but it has such columns as these beside them.
    has_table_columns = any(name in record for name in ("id", "source", "src", "reference", "ref"))
    return "hypothesis" in record and not has_table_columns


@dataclass(frozen=True)
class _RecordId:
    """What a `doc_id` such as `en-de_DE_#_news_#_bbc.12_#_3` says. What it does not say is empty."""

    document: str  # the id without its segment
    source_language: str = ""
    target_language: str = ""
    domain: str = ""


def _parse_record_id(doc_id: str) -> _RecordId:
    """Split a `doc_id` into its parts. One that is not in WMT's form is taken as the name of a document."""
    parts = doc_id.split(_ID_SEPARATOR)
    if len(parts) < _DOCUMENT_ID_PARTS:
        return _RecordId(document=doc_id)
    direction, domain = parts[:2]
    source_language, _, target_language = direction.partition("-")
    document = _ID_SEPARATOR.join(parts[:_DOCUMENT_ID_PARTS])
    return _RecordId(document, source_language, target_language, domain)


def record_units(path: Path, records: Iterable[Mapping[str, Any]], given: Pair | None) -> Iterator[Unit | Skipped]:
    """Give a unit for each of WMT's JSON lines that is in the pair's direction."""
    pair = _required_pair(path, given)
    for record in records:
        record_id = _parse_record_id(str(record["doc_id"]))
        source_language = record.get("src_lang", record_id.source_language)
        target_language = record.get("tgt_lang", record_id.target_language)
        if is_language(source_language, pair.source) and is_language(target_language, pair.target):
            metadata = _document_metadata(record_id.document, record.get("domain") or record_id.domain)
            unit = _record_unit(record, metadata)
            is_whole_document = bool(record_id.domain) and record_id.document == unit.id
            for paragraph in _paragraph_units(unit) if is_whole_document else [unit]:
                yield _unit_or_skipped(paragraph, in_test_suite=record.get("collection_id") == "testsuites")


def paragraph_id(document: str, place: int) -> str:
    """Give a paragraph the id that WMT's files of ratings give it."""
    return f"{document}{_ID_SEPARATOR}{place}"


def document_of_paragraph(id: str) -> str:
    return id.rpartition(_ID_SEPARATOR)[0]


def _paragraph_units(document: Unit) -> Iterator[Unit]:
    """Split a document at its blank lines, as WMT25 does to score it.

    A reference that has another number of paragraphs than the source is left out. A system's text that has stays
    whole under the first, where joining finds that it has to be aligned.
    """
    leading_text = document.target if document.source is None else document.source
    count = len(_paragraphs(leading_text or ""))
    sources = None if document.source is None else _paragraphs(document.source)
    references = [each for each in map(_paragraphs, document.references) if len(each) == count]

    def fitted(text: str) -> list[str]:
        return _paragraphs(text) if len(_paragraphs(text)) == count else [text]

    targets = [] if document.target is None else fitted(document.target)
    systems = {name: fitted(text) for name, text in document.systems.items()}
    for place in range(count):
        yield Unit(
            id=paragraph_id(document.id, place),
            source=sources[place] if sources else None,
            target=targets[place] if place < len(targets) else None,
            metadata={**document.metadata, "paragraphs": str(count)},
            references=tuple(paragraphs[place] for paragraphs in references),
            systems={name: paragraphs[place] for name, paragraphs in systems.items() if place < len(paragraphs)},
        )


def _paragraphs(text: str) -> list[str]:
    return text.strip().split(PARAGRAPH_BREAK)


def _record_unit(record: Mapping[str, Any], metadata: Mapping[str, str]) -> Unit:
    """Make a unit of one of WMT's JSON lines. Raise ValueError if any of its texts is not a string."""
    translations = {**(record.get("tgt_text") or record.get("tgts") or {})}
    references = [reference["ref"] for reference in (record.get("refs") or {}).values()]
    references += [text for name, text in translations.items() if _REFERENCE_NAME.fullmatch(name)]
    systems = {name: text for name, text in translations.items() if not _REFERENCE_NAME.fullmatch(name)}
    texts = [record.get("src_text", ""), record.get("hypothesis") or "", *references, *systems.values()]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"a text of {record['doc_id']} is no string")
    return Unit(
        id=str(record["doc_id"]),
        source=record.get("src_text"),
        target=record.get("hypothesis"),
        metadata=metadata,
        references=tuple(references),
        systems=systems,
    )


def text_folder(path: Path) -> Path | None:
    """Find the folder of WMT's text files, which has `sources` in it. It is the path itself, or its `txt` folder."""
    for folder in (path, path / "txt"):
        if (folder / "sources").is_dir():
            return folder
    return None


def folder_units(folder: Path, given: Pair | None) -> Iterator[Unit | Skipped]:
    """Give a unit for each line of the pair's text files, in WMT's layout of 2024 or of the two years before."""
    pair = _required_pair(folder, given)
    direction = f"{pair.source.code}-{pair.target.code}"
    source_files = _files_of_direction(folder / "sources", direction)
    if len(source_files) != 1:
        raise InputError(
            f"{folder / 'sources'} has {len(source_files)} files for {direction}, and needs one. Check the pair."
        )
    reference_files = _files_of_direction(folder / "references", direction)
    system_files = _system_files(folder / "system-outputs", direction)
    document_files = _files_of_direction(folder / "documents", direction)[:1]
    lines = read_parallel([*source_files, *reference_files, *system_files.values(), *document_files])
    for place, source in enumerate(lines[source_files[0]]):
        unit = Unit(
            id=str(place + 1),
            source=source,
            metadata=document_of(lines[document_files[0]][place]) if document_files else {},
            references=tuple(lines[path][place] for path in reference_files),
            systems={name: lines[path][place] for name, path in system_files.items()},
        )
        yield _unit_or_skipped(unit)


def _files_of_direction(folder: Path, direction: str) -> list[Path]:
    """Find a folder's files that have a direction such as `de-en` as one of the dotted parts of their names."""
    return sorted(path for path in folder.glob("*") if direction in path.name.split(".") and path.is_file())


def _system_files(folder: Path, direction: str) -> dict[str, Path]:
    """Find each system's file by its name: `SET.de-en.hyp.NAME.en` before 2024, and `de-en/NAME.txt` in that year."""
    files = {}
    for path in _files_of_direction(folder, direction):
        _, _, name = path.stem.partition(".hyp.")
        files[name or path.stem] = path
    for path in sorted((folder / direction).glob("*.txt")):
        files[path.stem] = path
    return files


@dataclass(frozen=True)
class _MqmSegment:
    source: str
    document: str
    translations: dict[str, str]  # by system, with the human ones among them


def mqm_units(ratings: Iterable[MqmRating]) -> Iterator[Unit]:
    """Gather the rated translations of an MQM file into a unit for each segment. The human ones are its references."""
    segments: dict[str, _MqmSegment] = {}
    for rating in ratings:
        source, translation = rating.texts
        segment = segments.setdefault(rating.id, _MqmSegment(source, rating.document, translations={}))
        segment.translations[rating.system] = translation
    for id in sorted(segments, key=lambda id: (len(id), id)):  # so that 9 comes before 10
        segment = segments[id]
        reference_names = sorted(filter(_REFERENCE_NAME.fullmatch, segment.translations))
        yield Unit(
            id=id,
            source=segment.source,
            metadata={"document": segment.document},
            references=tuple(segment.translations[name] for name in reference_names),
            systems={name: text for name, text in segment.translations.items() if name not in reference_names},
        )
