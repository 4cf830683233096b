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
    rows = [
        (
            unit.get("tuid"),
            {side.get(LANGUAGE) or side.get("lang", ""): text_of(side.find("seg")) for side in unit.findall("tuv")},
        )
        for unit in root.iter("tu")
    ]
    # A memory that has been merged may spell one language in two letter cases.
    known = sorted({spelling.lower() for _, texts in rows for spelling in texts})
    source, target = (match_language(side, known) for side in (pair.source, pair.target)) if pair else (None, None)
    if rows and not (source and target):
        raise InputError(f"{path} holds {', '.join(known)}. Name two of those as the pair.")
    for number, (id, given) in enumerate(rows, 1):
        texts = {spelling.lower(): text for spelling, text in given.items()}
        text = texts.get(str(source), "")
        metadata = {"unit_format": "tmx"} | ({} if id else {"unit_key": text_fingerprint(text)})
        yield Unit(id or str(number), text, texts.get(str(target), ""), metadata)
