"""Translation memories, in any direction between two of their languages."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.files.xml_documents import LANGUAGE
from babelgap.inputs.formats.inline_tags import text_of
from babelgap.inputs.formats.units import Unit
from babelgap.languages import Pair, match_language


def tmx_units(path: Path, root: Element, pair: Pair | None) -> Iterator[Unit]:
    """Give each entry of a translation memory in the pair's direction. The memory must hold both its languages."""
    entries = list(root.iter("tu"))
    if not entries:
        return
    texts_of_entries = [_texts_by_language(entry) for entry in entries]
    spellings = sorted({spelling for texts in texts_of_entries for spelling in texts})
    source_spelling = match_language(pair.source, spellings) if pair else None
    target_spelling = match_language(pair.target, spellings) if pair else None
    if not source_spelling or not target_spelling:
        raise InputError(f"{path} holds {', '.join(spellings)}. Name two of those as the pair.")
    for number, (entry, texts) in enumerate(zip(entries, texts_of_entries, strict=True), 1):
        id = entry.get("tuid")
        source = texts.get(source_spelling, "")
        metadata = {"unit_format": "tmx"}
        if not id:
            metadata["unit_key"] = text_fingerprint(source)  # so that two files are joined by their sources
        yield Unit(id or str(number), source, texts.get(target_spelling, ""), metadata)


def _texts_by_language(entry: Element) -> dict[str, str]:
    """Give the texts of one <tu> element by their language tags, in lower case."""
    texts = {}
    for variant in entry.findall("tuv"):
        spelling = variant.get(LANGUAGE) or variant.get("lang", "")
        texts[spelling] = text_of(variant.find("seg"))
    # A memory that has been merged may spell one language in two letter cases.
    return {spelling.lower(): text for spelling, text in texts.items()}
