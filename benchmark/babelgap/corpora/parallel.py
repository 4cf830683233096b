"""The published corpora that are aligned already, each read from the layout of its own repository."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from babelgap.corpora.repository import Repository, read_rows
from babelgap.corpora.sampling import Rows
from babelgap.languages import Language, Pair, find_language, match_language
from babelgap.records import Segment, Skipped, make_segment

# WMT24++ has two regions for these languages. A bare tag takes the one that most speakers of it would expect.
_USUAL_REGIONS = {"fr": "fr_FR"}
_WORD_MARKUP = ("<w:", "</w:", "PAGEREF", "MERGEFORMAT", "HYPERLINK ")
_LITERATURE_LANGUAGE_COLUMNS = ("X_lang", "y_lang")
_LITERATURE_TEXT_COLUMNS = ("X", "y", "source_text", "target_text")  # a file has two of these


def wmt(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read a WMT set, which has a folder of Parquet files for each two languages. One folder serves both directions."""
    files = _files_matching(repository, f"*/{split}-*.parquet")
    folders = {file.parent.name for file in files}
    codes = sorted([pair.source.code, pair.target.code])
    folder = next((name for name in folders if sorted(name.split("-")) == codes), None)
    is_traditional_chinese = "Hant" in (pair.source.script, pair.target.script)  # WMT's `zh` is simplified
    if folder is None or is_traditional_chinese:
        raise repository.lacks(f"{split} split for {pair}", folders)
    paths = [repository.file(str(file)) for file in sorted(files) if file.parent.name == folder]
    for number, row in enumerate(read_rows("parquet", paths, ["translation"]), 1):
        texts = row["translation"]
        yield _segment(repository, number, texts[pair.source.code], texts[pair.target.code])


def banglanmt(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read BanglaNMT, between Bengali and English, from the one archive that holds all its splits."""
    _code_beside_english(repository, pair, ["bn"])  # refuses any other pair
    path = repository.member("data/BanglaNMT.tar.bz2", f"{split}.jsonl")
    for number, row in enumerate(read_rows("json", [path], ["bn", "en"]), 1):
        source, reference = _source_and_reference(pair, english=row["en"], other=row["bn"])
        yield _segment(repository, number, source, reference)


def elrc(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read ELRC-Medical, from or into English. Skip a row that repeats an English text or holds Word's markup."""
    codes = [file.stem.removeprefix("en-") for file in _files_matching(repository, "csv/en-*.csv")]
    code = _code_beside_english(repository, pair, codes)
    path = repository.file(f"csv/en-{code}.csv")
    seen_english = set()
    for number, row in enumerate(read_rows("csv", [path], ["source_text", "target_text"]), 1):
        english = row["source_text"]
        other = row["target_text"]
        if english in seen_english:
            yield Skipped("repeated")
        elif any(mark in english + other for mark in _WORD_MARKUP):
            yield Skipped("with Word markup")
        else:
            source, reference = _source_and_reference(pair, english, other)
            yield _segment(repository, number, source, reference)
        seen_english.add(english)


def literature(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read the pair's rows from the Kazakh, Russian and English literature corpus, whose files mix all its pairs."""
    stored_pairs = set()
    seen_texts = set()
    for number, row in enumerate(_literature_rows(repository), 1):
        texts = _literature_texts(repository, row)
        stored_pairs.add("-".join(sorted(texts)))
        if set(texts) != {pair.source.code, pair.target.code}:
            continue
        source = texts[pair.source.code]
        reference = texts[pair.target.code]
        if (source, reference) in seen_texts:
            yield Skipped("repeated")
        else:
            yield _segment(repository, number, source, reference)
            seen_texts.add((source, reference))
    if not seen_texts:
        raise repository.lacks(pair, stored_pairs)


def _literature_rows(repository: Repository) -> Iterator[dict[str, Any]]:
    """Give the rows of all the repository's Parquet files, or of its CSV files if it has none of those."""
    names = sorted(repository.names())
    for file_format in ("parquet", "csv"):
        paths = [repository.file(name) for name in names if name.endswith(f".{file_format}")]
        if paths:
            return read_rows(file_format, paths, _LITERATURE_LANGUAGE_COLUMNS)
    raise repository.lacks("Parquet or CSV file", names)


def _literature_texts(repository: Repository, row: Mapping[str, Any]) -> dict[str, str | None]:
    """Give the two texts of a row of the literature corpus, by the codes of their languages."""
    texts = [row[column] for column in _LITERATURE_TEXT_COLUMNS if column in row]
    codes = [_language_code(row[column]) for column in _LITERATURE_LANGUAGE_COLUMNS]
    if len(texts) != len(codes):
        raise repository.lacks("columns X and y", row.keys())
    return dict(zip(codes, texts, strict=True))


def _language_code(spelling: object) -> str:
    """Give the code of the language that a spelling such as `kaz_Cyrl` or `ru-RU` opens with, or else the spelling."""
    opening = str(spelling)[:3].strip("_-")
    language = find_language(opening)
    return language.code if language else str(spelling)


def wmt24pp(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read WMT24++, from or into English, with its domains and documents. Skip the sources that it marks as bad."""
    codes = [file.stem.removeprefix("en-") for file in _files_matching(repository, "en-*.jsonl")]
    code = _code_beside_english(repository, pair, codes)
    rows = read_rows("json", [repository.file(f"en-{code}.jsonl")], ["source", "target", "is_bad_source", "domain"])
    for number, row in enumerate(rows, 1):
        if row["is_bad_source"]:
            yield Skipped("marked as a bad source")
        else:
            source, reference = _source_and_reference(pair, english=row["source"], other=row["target"])
            yield _segment(repository, number, source, reference, domain=row["domain"], document=row.get("document_id"))


def flores(repository: Repository, pair: Pair, split: str) -> Rows:
    """Read FLORES+, which has a file for each language. The two languages' sentences are joined by their ids."""
    codes = [file.stem for file in _files_matching(repository, f"{split}/*.jsonl")]
    target_rows = _flores_rows_by_id(repository, split, pair.target, codes)
    source_rows = _flores_rows_by_id(repository, split, pair.source, codes)
    for id, row in source_rows.items():
        reference = target_rows[id]["text"] if id in target_rows else None
        yield _segment(repository, id, row["text"], reference, domain=row.get("domain"), topic=row.get("topic"))


def _flores_rows_by_id(
    repository: Repository, split: str, language: Language, codes: Sequence[str]
) -> dict[object, dict[str, Any]]:
    """Read one language's file of FLORES+, and refuse a language that is not among the `codes` of its files."""
    code = language.nllb if language.nllb in codes else match_language(language, codes)
    if code is None:
        raise repository.lacks(language.name, codes)
    rows = read_rows("json", [repository.file(f"{split}/{code}.jsonl")], ["id", "text"])
    return {row["id"]: row for row in rows}


def _files_matching(repository: Repository, pattern: str) -> list[PurePosixPath]:
    """Give the repository's files whose paths end as a glob pattern says."""
    files = map(PurePosixPath, repository.names())
    return [file for file in files if file.match(pattern)]


def _code_beside_english(repository: Repository, pair: Pair, codes: Sequence[str]) -> str:
    """Choose the one of a corpus's `codes` that means the language which the pair has beside English.

    Refuse a pair with no English in it, or whose other language the corpus lacks.
    """
    language = pair.target if pair.source.code == "en" else pair.source
    usual_code = _USUAL_REGIONS.get(language.tag)
    code = usual_code if usual_code in codes else match_language(language, codes)
    has_english = "en" in (pair.source.code, pair.target.code)
    if not has_english or code is None:
        raise repository.lacks(pair, [f"en-{offered_code}" for offered_code in codes])
    return code


def _source_and_reference(pair: Pair, english: str | None, other: str | None) -> tuple[str | None, str | None]:
    """Put an English text and its counterpart in the order of the pair: the source, then the reference."""
    if pair.source.code == "en":
        return english, other
    return other, english


def _segment(
    repository: Repository, id: object, source: str | None, reference: str | None, **metadata: object
) -> Segment:
    """Make a segment from a row's values. A text that is None becomes empty, and metadata that is None is left out."""
    metadata_texts = {name: str(value) for name, value in metadata.items() if value is not None}
    return make_segment(repository.name, str(id), source or "", [reference or ""], metadata_texts)
