"""MultiEURLEX holds whole laws with no alignment, so paragraphs are paired only where the versions line up."""

import json
import re

from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.errors import InputError
from babelgap.languages import Pair
from babelgap.records import Skipped, make_segment

_LEAST_AGREEING = 0.8
_PARAGRAPH_CHARACTERS = range(40, 3001)


def eurlex(repository: Repository, pair: Pair, split: str) -> Rows:
    path, seen = repository.member("data/multi_eurlex.tar.gz", f"{split}.jsonl"), set()
    # As lines: a language that is null throughout the first block would break the JSON builder's schema.
    for line in read_rows("text", [path]):
        try:
            law = json.loads(line["text"])
            name, versions = law["celex_id"], dict(law["text"])
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{repository.name}: a row lacks celex_id or text: {line['text'][:120]}") from error
        sources, references = (_paragraphs(versions.get(side.code)) for side in (pair.source, pair.target))
        if not sources or not references:
            yield Skipped("laws missing in one language")
            continue
        agreeing = [_agree(*texts) for texts in zip(sources, references, strict=False)]
        if len(sources) != len(references) or sum(agreeing) < _LEAST_AGREEING * len(sources):
            yield Skipped("laws whose versions do not line up")
            continue
        for number, (source, reference, agrees) in enumerate(zip(sources, references, agreeing, strict=True), 1):
            both = frozenset((source, reference))
            if not agrees:
                yield Skipped("paragraphs that do not line up")
            elif len(both) == 1 or not all(len(text) in _PARAGRAPH_CHARACTERS for text in both):
                yield Skipped("headings, numbers and tables")
            elif hash(both) in seen:
                yield Skipped("repeated")
            else:
                seen.add(hash(both))
                yield make_segment(repository.name, f"{name}:{number}", source, [reference], {"document": name})


def _paragraphs(text: str | None) -> list[str]:
    return [line.strip() for line in (text or "").split("\n") if line.strip()]


def _agree(one: str, other: str) -> bool:
    """The same digits, however they are grouped, and a similar length."""
    digits = [sorted(re.findall(r"[0-9]", text)) for text in (one, other)]
    return digits[0] == digits[1] and max(len(one), len(other)) <= 2 * min(len(one), len(other)) + 10
