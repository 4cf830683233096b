"""Translation memories, in any direction between two of their languages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.files.xml_documents import LANGUAGE, line_of
from babelgap.inputs.formats.inline_tags import text_of
from babelgap.inputs.formats.units import Unit
from babelgap.languages import Language, Pair, find_language, match_language


def tmx_units(path: Path, root: Element, pair: Pair | None) -> Iterator[Unit]:
    """Give each entry of a translation memory in the pair's direction. The memory must hold both its languages."""
    entries = list(root.iter("tu"))
    if not entries:
        return
    texts_of_entries = [_texts_by_language(entry) for entry in entries]
    spellings = sorted({spelling for texts in texts_of_entries for spelling in texts})
    source_spellings = _spellings_of(pair.source, pair.target, spellings) if pair else []
    target_spellings = _spellings_of(pair.target, pair.source, spellings) if pair else []
    if not source_spellings or not target_spellings:
        raise InputError(f"{path} holds {', '.join(spellings)}. Name two of those as the pair.")
    for number, (entry, texts) in enumerate(zip(entries, texts_of_entries, strict=True), 1):
        id = entry.get("tuid")
        source = next((texts[each] for each in source_spellings if each in texts), "")
        metadata = {"unit_format": "tmx"}
        if not id:
            metadata["unit_key"] = text_fingerprint(source)  # so that two files are joined by their sources
        target = next((texts[each] for each in target_spellings if each in texts), "")
        yield Unit(id or str(number), source, target, metadata, line=line_of(entry))


def _spellings_of(wanted: Language, other: Language, spellings: Sequence[str]) -> list[str]:
    """Give the spelling that means a language, and then the others that may, since a memory may mix en and en-US."""
    best = match_language(wanted, spellings)
    if best is None or wanted.code == other.code:
        return [best] if best else []
    return [best, *(each for each in spellings if (named := find_language(each)) and named.may_mean(wanted))]


def _texts_by_language(entry: Element) -> dict[str, str]:
    """Give the texts of one <tu> element by their language tags, in lower case."""
    texts = {}
    for variant in entry.findall("tuv"):
        spelling = variant.get(LANGUAGE) or variant.get("lang", "")
        texts[spelling] = text_of(variant.find("seg"))
    # A memory that has been merged may spell one language in two letter cases.
    return {spelling.lower(): text for spelling, text in texts.items()}
