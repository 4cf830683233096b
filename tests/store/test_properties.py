"""The store gives back what was last saved, whatever the text and wherever a kill lands."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from babelgap.files.writing import file_name
from babelgap.records import Corpus, Reply, Segment
from babelgap.store.cell_folder import CellFolder
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.store.journal import Journal

TEXTS = st.text(max_size=8) | st.sampled_from(["null", "None", "NA", "007", "a\u2028b\r\n"])
SEGMENTS = {id: Segment(id, f"source {id}", ("reference",)) for id in ("1", "01", "2", "10", "null")}
TRANSLATIONS = st.builds(
    Reply,
    id=st.sampled_from(list(SEGMENTS)),
    text=st.none() | TEXTS,
    output_tokens=st.none() | st.integers(0, 10**6),
    seconds=st.none() | st.floats(0, 1e4),
)


@given(steps=st.lists(st.tuples(st.lists(TRANSLATIONS, max_size=3), st.sampled_from(["go on", "restart", "fold"]))))
@pytest.mark.lengthy
def test_no_order_of_saves_restarts_and_folds_loses_a_translation(tmp_path, steps):
    path = Path(tempfile.mkdtemp(dir=tmp_path))
    cell, saved = CellFolder(path), {}
    for batch, then in steps:
        new = [each for each in batch if each.id not in saved]  # a run asks only for what is missing
        cell.append(new, SEGMENTS)
        saved |= {each.id: each for each in new}
        if then == "fold":
            cell.fold_journal()
        elif then == "restart":
            cell = CellFolder(path)
        assert cell.translations(list(SEGMENTS.values())) == saved


@given(batches=st.lists(st.lists(st.fixed_dictionaries({"text": TEXTS}), min_size=1), min_size=1), kept=st.floats(0, 1))
def test_a_torn_journal_keeps_whole_batches(tmp_path, batches, kept):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    journal, ends = Journal(folder, "j"), []
    for batch in batches:
        journal.append(batch)
        ends.append(journal.files()[0].stat().st_size - 1)
    cut = int(kept * ends[-1])
    journal.files()[0].write_bytes(journal.files()[0].read_bytes()[:cut])
    Journal(folder, "j").append([{"text": "after"}])
    whole = [row for batch, end in zip(batches, ends, strict=True) if end <= cut for row in batch]
    assert list(Journal(folder, "j").rows()) == [*whole, {"text": "after"}]


@given(
    segments=st.lists(
        st.builds(
            Segment,
            id=TEXTS,
            source=st.none() | TEXTS,
            references=st.lists(TEXTS, max_size=2).map(tuple),
            metadata=st.dictionaries(st.sampled_from(["domain", "id", "meta.x", "行"]), TEXTS),
        ),
        min_size=1,
    ),
    used=st.integers(1, 5),
)
def test_a_corpus_comes_back(tmp_path, segments, used):
    corpus = Corpus(segments[:used], segments[used:], list(range(1, len(segments[:used]) + 1)), None, {"empty": 2})
    write_corpus(tmp_path / "corpus.parquet", corpus)
    assert read_corpus(tmp_path / "corpus.parquet") == corpus


@given(name=st.text() | st.text("./\\a~\0"))
def test_any_name_is_one_visible_component_of_a_path(tmp_path, name):
    path = tmp_path / file_name(name)
    assert path.resolve().parent == tmp_path.resolve() and not path.name.startswith(".")
    path.mkdir(exist_ok=True)
