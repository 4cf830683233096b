"""The recorded engine: a system's existing outputs, matched to a corpus's segments."""

from pathlib import Path

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.lines import read_lines
from babelgap.files.tables import TABLE_SUFFIXES, read_table, suffix_of
from babelgap.records import Corpus, Translation
from babelgap.text.cleaning import nfc


def recorded_translations(path: Path, corpus: Corpus) -> list[Translation]:
    texts = _from_table(path, corpus) if suffix_of(path) in TABLE_SUFFIXES else _from_lines(path, corpus)
    return [
        Translation(segment.id, text, "missing" if text is None else "stop")
        for segment, text in zip(corpus.segments, texts, strict=True)
    ]


def _from_lines(path: Path, corpus: Corpus) -> list[str | None]:
    lines = read_lines(path)
    filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
    # Blank lines at the end may be empty translations, or only the editor's.
    fits = [
        count for count in (len(lines), *range(filled, len(lines))) if count in (corpus.total_rows, len(corpus.rows))
    ]
    if not fits:
        whole = (
            f", or {corpus.total_rows} for the whole corpus"
            if corpus.total_rows not in (None, len(corpus.rows))
            else ""
        )
        raise InputError(f"{path} has {len(lines)} lines. It needs {len(corpus.rows)}, one for each segment{whole}.")
    if fits[0] == corpus.total_rows:
        return [lines[row - 1] for row in corpus.rows]
    return list(lines[: len(corpus.rows)])


def _from_table(path: Path, corpus: Corpus) -> list[str | None]:
    table = read_table(
        path,
        lambda names: all(
            columns.has_column(names, kind) for kind in (columns.TRANSLATION, columns.SOURCE + columns.ID)
        ),
        "a translation column, and a source or id column",
    )
    translation, source = (
        columns.find_column(path, table.columns, kind) for kind in (columns.TRANSLATION, columns.SOURCE)
    )
    joining = source or columns.find_column(path, table.columns, columns.ID)
    assert translation and joining
    by_key: dict[str, list[str]] = {}
    for row in reversed(table.rows):
        by_key.setdefault(_key(row[joining]), []).append(row[translation])
    if not source and len(by_key) < len(table.rows):
        raise InputError(f"{path} has several rows with the same {joining}. Keep one for each segment.")
    keys = [_key(segment.source or "") if source else segment.id for segment in corpus.segments]
    texts = [by_key[key].pop() if by_key.get(key) else None for key in keys]
    if all(text is None for text in texts):
        raise InputError(f"No {joining} in {path} is in the corpus. Check that it is for this corpus and direction.")
    return texts


def _key(text: str) -> str:
    return " ".join(nfc(text).split())
