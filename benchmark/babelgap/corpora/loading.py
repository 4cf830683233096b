"""Loading one direction of a corpus from wherever its settings say."""

import contextlib
import json
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from babelgap.corpora.own import details_of, line_rows, sides_of, streamed_rows, table_rows
from babelgap.corpora.published import PUBLISHED
from babelgap.corpora.repository import GitHubRepository, Repository, stream
from babelgap.corpora.sampling import Rows, choose
from babelgap.corpora.settings import CorpusSettings
from babelgap.corpora.variants import with_noise, with_swaps
from babelgap.engines.hub import Pins
from babelgap.errors import InputError, describe, suggest
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import reading_as
from babelgap.files.locations import cache_folder
from babelgap.files.tables import flatten
from babelgap.inputs.formats.joining import segments_of
from babelgap.inputs.formats.plural_forms import in_forms_of
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Unit, by_key
from babelgap.languages import Pair, parse_pair
from babelgap.records import Corpus, Segment
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.version import __version__


def load_corpus(
    settings: CorpusSettings,
    pair: Pair,
    directions: Sequence[Pair],
    pins: Pins,
    kept_examples: Sequence[str] = (),
    previous: int = 0,
) -> Corpus:
    """Load one direction of a corpus. `directions` are all the pairs that it is asked for.

    `kept_examples` are the ids of the few-shot examples that a run has used. Each segment keeps as many `previous`
    sources of its document.
    """
    if settings.corpus and settings.corpus not in PUBLISHED:
        raise InputError(f"{settings.corpus} is not a known corpus. {suggest(settings.corpus, PUBLISHED)}")
    published = PUBLISHED.get(settings.corpus or "")
    on_hub = settings.hub or (published.repository if published and not published.commit else None)
    if not on_hub or settings.path or Path(on_hub).is_absolute():
        with reading_as(settings.encoding):
            return _load(settings, pair, directions, None, kept_examples, previous)
    revision = pins.dataset(on_hub, settings.revision)
    # A run nearly always has the examples that a new one would, and then needs no sample of its own in the cache.
    corpus = _cached(settings, pair, directions, revision, (), previous)
    if kept_examples and list(kept_examples) != [segment.id for segment in corpus.spare]:
        return _cached(settings, pair, directions, revision, kept_examples, previous)
    return corpus


def _cached(
    settings: CorpusSettings,
    pair: Pair,
    directions: Sequence[Pair],
    revision: str | None,
    kept_examples: Sequence[str],
    previous: int,
) -> Corpus:
    """Load a sample of a hub's corpus through the cache, so that a machine with no network can run it too."""
    chosen = settings.model_dump(exclude={"name", "pairs"})
    key = fingerprint(__version__, chosen, str(pair), revision, list(kept_examples), previous)
    path = cache_folder() / "corpora" / f"{key}.parquet"
    corpus = read_corpus(path)
    if corpus is None:
        corpus = _load(settings, pair, directions, revision, kept_examples, previous)
        with contextlib.suppress(OSError):
            write_corpus(path, corpus)
    return corpus


def _load(
    settings: CorpusSettings,
    pair: Pair,
    directions: Sequence[Pair],
    revision: str | None,
    kept_examples: Sequence[str],
    previous: int,
) -> Corpus:
    """Read a corpus's rows, and draw its sample. A published set has its own domain and way of drawing."""
    if settings.corpus:
        published = PUBLISHED[settings.corpus]
        rows = _with_previous(_published_rows(settings.corpus, settings, pair, revision), previous)
        return choose(_varied(rows, settings), settings, published.domain, published.sample, kept_examples)
    rows = _with_previous(_unpublished_rows(settings, pair, directions, revision), previous)
    return choose(_varied(rows, settings), settings, "general", "first", kept_examples, read_all=not settings.hub)


def _varied(rows: Rows, settings: CorpusSettings) -> Rows:
    """Give the variants of each row that the settings ask for, or else the rows as they are."""
    if settings.swaps:
        return with_swaps(_untested(rows), settings.swaps.terms, settings.swaps.replace or settings.swaps.terms)
    return with_noise(_untested(rows), settings.noise, settings.seed) if settings.noise else rows


def _untested(rows: Rows) -> Rows:
    """Refuse the rows of a test set with known answers, which a change to its sources would make wrong."""
    for row in rows:
        if isinstance(row, Segment) and ("gender_test" in row.metadata or "fairness_test" in row.metadata):
            raise InputError("a test set with known answers takes no `swaps` or `noise`. Use an ordinary corpus.")
        yield row


def _published_rows(name: str, settings: CorpusSettings, pair: Pair, revision: str | None) -> Rows:
    """Read one split of a published corpus, from its repository or from the user's copy of that."""
    published = PUBLISHED[name]
    split = settings.split or published.splits[0]
    if split not in published.splits:
        raise InputError(f"{name} has no split {split} to test on. {suggest(split, published.splits)}")
    copy = Path(settings.path) if settings.path else None
    if published.commit:
        return published.load(
            GitHubRepository(published.repository, settings.revision or published.commit, copy), pair, split
        )
    return published.load(Repository(published.repository, revision, copy), pair, split)


def _unpublished_rows(settings: CorpusSettings, pair: Pair, directions: Sequence[Pair], revision: str | None) -> Rows:
    """Read the rows of a data set on the hub, of one of sacrebleu's, or of the user's own files."""
    if settings.hub:
        return _hub_rows(settings.hub, settings, pair, directions, revision)
    if settings.sacrebleu:
        return _sacrebleu_rows(settings.sacrebleu, pair)
    if isinstance(settings.table, dict):
        files = [file for spelling, file in settings.table.items() if parse_pair(spelling) == pair]
        if not files:
            raise InputError(f"`table` has no file for {pair}. Add one, or leave that pair out.")
        return _file_rows(Path(files[0]), settings, pair, [pair])
    file = settings.table or settings.file
    if file:
        return _file_rows(Path(file), settings, pair, directions)
    return _rows_of_files_by_language(settings, pair)


def _rows_of_files_by_language(settings: CorpusSettings, pair: Pair) -> Rows:
    """Read a file for each language: all with a segment a line, or all with units that have ids."""
    source, references = sides_of(settings.files or {}, pair, "files", settings.references)
    units = {path: read_units(Path(path), pair) for path in (source, *references)}
    if references and units[source] and units[references[0]]:
        units[source] = in_forms_of(units[source] or [], units[references[0]] or [], pair.target)
    if len({file_units is None for file_units in units.values()}) > 1:
        raise InputError(f"some of {', '.join(units)} have ids and some have none. Give all in one format.")
    source_units = units[source]
    if source_units:
        return segments_of(Path(source), source_units, source_units, [units[path] or [] for path in references])
    return line_rows(Path(source), list(map(Path, references)), details_of(settings.files or {}, "files"))


def _file_rows(path: Path, settings: CorpusSettings, pair: Pair, directions: Sequence[Pair]) -> Rows:
    """Read one file that holds both languages: a table, or units whose targets are the references."""
    units = read_units(path, pair)
    if units is None:
        return table_rows(path, settings.columns, pair, directions, settings.references)
    if any(unit.source is None for unit in by_key(units).values()):
        raise InputError(f"{path} holds one language. Name a file for each, under `files`.")
    if settings.references:
        return segments_of(path, units, None, [units])
    without_references = [replace(unit, references=()) if isinstance(unit, Unit) else unit for unit in units]
    return segments_of(path, without_references, None, ())


def _with_previous(rows: Rows, count: int) -> Rows:
    """Note in each segment the last sources of its document. That is done before a sample leaves gaps in it."""
    document = None
    sources = deque[str](maxlen=count)
    for row in rows:
        if not count or not isinstance(row, Segment) or not row.metadata.get("document"):
            yield row
            continue
        if row.metadata["document"] != document:
            document = row.metadata["document"]
            sources.clear()
        yield replace(row, metadata={**row.metadata, "previous_sources": json.dumps(list(sources), ensure_ascii=False)})
        sources.append(row.source or "")


def _hub_rows(
    name: str, settings: CorpusSettings, pair: Pair, directions: Sequence[Pair], revision: str | None
) -> Rows:
    """Stream the rows of any data set on the hub."""
    rows = map(flatten, stream(name, name, name=settings.subset, split=settings.split or "test", revision=revision))
    return streamed_rows(name, rows, settings.columns, pair, directions, settings.references)


def _sacrebleu_rows(name: str, pair: Pair) -> Rows:
    """Read one of sacrebleu's test sets. If it has only the opposite direction, that is turned round."""
    from sacrebleu import DATASETS, get_reference_files, get_source_file

    if name not in DATASETS:
        raise InputError(f"sacrebleu has no test set {name}. {suggest(name, DATASETS)}")
    forward = f"{pair.source.code}-{pair.target.code}"
    backward = f"{pair.target.code}-{pair.source.code}"
    stored = DATASETS[name].langpairs
    if forward not in stored and backward not in stored:
        raise InputError(f"sacrebleu's {name} has no {pair}. It has: {', '.join(stored)}.")
    spelling = forward if forward in stored else backward
    try:
        source = Path(get_source_file(name, spelling))
        references = list(map(Path, get_reference_files(name, spelling)))
    except (SystemExit, Exception) as error:  # it exits on a bad checksum
        raise InputError(
            f"sacrebleu could not download {name}, or its checksum is wrong ({describe(error)}). "
            "Check the network, and delete that set from sacrebleu's folder."
        ) from error
    return line_rows(source, references) if spelling == forward else line_rows(references[0], [source])
