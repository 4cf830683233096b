"""WMT's XML, its JSON lines and its folders, each with every system, reference, document and domain."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from babelgap.errors import InputError
from babelgap.files.lines import read_aligned
from babelgap.inputs.formats.units import Unit, is_language
from babelgap.languages import Pair
from babelgap.records import Skipped

_REFERENCE = re.compile(r"ref[-_.]?[A-Z]?")
CANARY = Skipped("canary")


def document_of(line: str) -> dict[str, str]:
    """A line of a .docs file has the domain, a tab and the document, or the document alone."""
    *domain, document = (cell.strip() for cell in line.split("\t"))
    return {"document": document} | ({"domain": domain[0]} if domain else {})


def is_canary(metadata: Mapping[str, str]) -> bool:
    return "canary" in (metadata.get("domain"), metadata.get("document"))


def _needed(path: Path, pair: Pair | None) -> Pair:
    if pair is None:
        raise InputError(f"{path} may hold several directions. Add --pair, such as --pair de-en.")
    return pair


def xml_units(path: Path, root: Element, given: Pair | None) -> Iterator[Unit | Skipped]:
    """Numbered as the lines of WMT's text files are, and joined by their document and place in it."""
    pair, number = _needed(path, given), 0
    for document in root.iter("doc"):
        source = document.find("src")
        sides = [each for each in document if each.tag in ("ref", "hyp")]
        own = [each for each in sides if is_language(each.get("lang"), pair.target)]
        if (source is not None and not is_language(source.get("lang"), pair.source)) or (sides and not own):
            continue
        texts = {side: {seg.get("id"): "".join(seg.itertext()) for seg in side.iter("seg")} for side in document}
        metadata = {"document": document.get("id", "")} | ({"domain": d} if (d := document.get("domain")) else {})
        for id in texts[own[0] if source is None else source]:
            number += 1
            unit = Unit(
                str(number),
                None if source is None else texts[source][id],
                metadata=metadata | {"unit_key": f"{metadata['document']}#{id}"},
                references=tuple(texts[side][id] for side in own if side.tag == "ref" and id in texts[side]),
                systems={s.get("system", path.stem): texts[s][id] for s in own if s.tag == "hyp" and id in texts[s]},
            )
            yield CANARY if is_canary(metadata) else Skipped("of a test suite") if document.get("testsuite") else unit


def is_wmt_record(record: Mapping[str, Any]) -> bool:
    """A table with such columns as these is a table."""
    is_output = "hypothesis" in record and record.keys().isdisjoint(("id", "source", "src", "reference", "ref"))
    return "doc_id" in record and ("src_text" in record or is_output)


def record_units(path: Path, records: Iterable[Mapping[str, Any]], given: Pair | None) -> Iterator[Unit | Skipped]:
    pair = _needed(path, given)
    for record in records:
        parts = str(record["doc_id"]).split("_#_")  # the pair, the domain, the document, and perhaps the segment
        source, _, target = parts[0].partition("-") if len(parts) > 2 else ("", "", "")
        if not (
            is_language(record.get("src_lang", source), pair.source)
            and is_language(record.get("tgt_lang", target), pair.target)
        ):
            continue
        domain = record.get("domain") or (parts[1] if len(parts) > 2 else "")
        metadata = {"document": "_#_".join(parts[:3])} | ({"domain": domain} if domain else {})
        texts = {**(record.get("tgt_text") or record.get("tgts") or {})}
        references = [each["ref"] for each in (record.get("refs") or {}).values()]
        references += [texts.pop(name) for name in list(texts) if _REFERENCE.fullmatch(name)]
        if not all(
            isinstance(text, str)
            for text in (*references, *texts.values(), record.get("src_text", ""), record.get("hypothesis") or "")
        ):
            raise ValueError(f"a text of {record['doc_id']} is no string")
        unit = Unit(
            str(record["doc_id"]), record.get("src_text"), record.get("hypothesis"), metadata, tuple(references), texts
        )
        yield (
            CANARY
            if is_canary(metadata)
            else Skipped("of a test suite")
            if record.get("collection_id") == "testsuites"
            else unit
        )


def text_folder(path: Path) -> Path | None:
    return next((folder for folder in (path, path / "txt") if (folder / "sources").is_dir()), None)


def folder_units(folder: Path, given: Pair | None) -> Iterator[Unit | Skipped]:
    """The layouts of 2024, and of the two years before."""
    pair = _needed(folder, given)
    name = f"{pair.source.code}-{pair.target.code}"

    def files(kind: str) -> list[Path]:
        return sorted(path for path in (folder / kind).glob("*") if name in path.name.split(".") and path.is_file())

    sources, references, documents = files("sources"), files("references"), files("documents")[:1]
    if len(sources) != 1:
        raise InputError(f"{folder / 'sources'} has {len(sources)} files for {name}, and needs one. Check the pair.")
    systems = {path.stem.partition(".hyp.")[2] or path.stem: path for path in files("system-outputs")}
    systems |= {path.stem: path for path in sorted((folder / "system-outputs" / name).glob("*.txt"))}
    for line, row in read_aligned([*sources, *references, *systems.values(), *documents]).items():
        metadata, rest = document_of(row[-1]) if documents else {}, 1 + len(references)
        unit = Unit(str(line), row[0], None, metadata, row[1:rest], dict(zip(systems, row[rest:], strict=False)))
        yield CANARY if is_canary(metadata) else unit


def mqm_units(rows: Iterable[tuple[str, str, str, tuple[str, str]]]) -> Iterator[Unit]:
    """From each rated translation's system, id, document and texts. The human translations are the references."""
    found: dict[str, tuple[str, str, dict[str, str]]] = {}
    for system, id, document, (source, text) in rows:
        found.setdefault(id, (source, document, {}))[2][system] = text
    for id, (source, document, texts) in sorted(found.items(), key=lambda item: (len(item[0]), item[0])):
        references = tuple(texts.pop(name) for name in sorted(texts) if _REFERENCE.fullmatch(name))
        yield Unit(id, source, None, {"document": document}, references, texts)
