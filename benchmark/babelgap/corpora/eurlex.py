"""MultiEURLEX holds whole laws with no alignment, so paragraphs are paired only where the versions line up."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.errors import InputError
from babelgap.languages import Pair
from babelgap.records import Skipped, make_segment

_LEAST_AGREEING = 0.8  # the share of a law's paragraphs that must agree for its two versions to line up
_PARAGRAPH_CHARACTERS = range(40, 3001)  # outside this are headings, numbers and tables
# A paragraph may be this many times as long as its translation, and this many characters more.
_LENGTH_FACTOR = 2
_LENGTH_SLACK = 10


@dataclass(frozen=True)
class _Law:
    celex_id: str
    texts: dict[str, str | None]  # by language code

    def paragraphs(self, code: str) -> list[str]:
        """Give the paragraphs of the version in one language. There are none if the law lacks that version."""
        lines = (self.texts.get(code) or "").split("\n")
        return [line.strip() for line in lines if line.strip()]


def eurlex(repository: Repository, pair: Pair, split: str) -> Rows:
    """Give each pair of paragraphs that line up as a segment, with its law as the document. Repeats are skipped."""
    seen_hashes: set[int] = set()  # not the texts, which would fill memory
    for law in _laws(repository, split):
        sources = law.paragraphs(pair.source.code)
        references = law.paragraphs(pair.target.code)
        if not sources or not references:
            yield Skipped("laws missing in one language")
            continue
        agreements = [_agree(source, reference) for source, reference in zip(sources, references, strict=False)]
        if len(sources) != len(references) or sum(agreements) < _LEAST_AGREEING * len(sources):
            yield Skipped("laws whose versions do not line up")
            continue
        for number, (source, reference, agrees) in enumerate(zip(sources, references, agreements, strict=True), 1):
            texts_hash = hash(frozenset((source, reference)))
            if not agrees:
                yield Skipped("paragraphs that do not line up")
            elif not _is_translated_prose(source, reference):
                yield Skipped("headings, numbers and tables")
            elif texts_hash in seen_hashes:
                yield Skipped("repeated")
            else:
                seen_hashes.add(texts_hash)
                segment_id = f"{law.celex_id}:{number}"
                yield make_segment(repository.name, segment_id, source, [reference], {"document": law.celex_id})


def _laws(repository: Repository, split: str) -> Iterator[_Law]:
    """Read the laws of one split from the repository's archive."""
    path = repository.member("data/multi_eurlex.tar.gz", f"{split}.jsonl")
    # As lines: a language that is null throughout the first block would break the JSON builder's schema.
    for row in read_rows("text", [path]):
        line = row["text"]
        try:
            record = json.loads(line)
            law = _Law(record["celex_id"], dict(record["text"]))
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{repository.name}: a row lacks celex_id or text: {line[:120]}") from error
        yield law


def _agree(source: str, reference: str) -> bool:
    """Tell whether two paragraphs have the same digits, however they are grouped, and a similar length."""
    if _sorted_digits(source) != _sorted_digits(reference):
        return False
    shorter, longer = sorted([len(source), len(reference)])
    return longer <= _LENGTH_FACTOR * shorter + _LENGTH_SLACK


def _sorted_digits(text: str) -> list[str]:
    return sorted(re.findall(r"[0-9]", text))


def _is_translated_prose(source: str, reference: str) -> bool:
    """Tell whether two paragraphs differ and are both of the length of prose, unlike a heading, a number or a table."""
    return source != reference and len(source) in _PARAGRAPH_CHARACTERS and len(reference) in _PARAGRAPH_CHARACTERS
