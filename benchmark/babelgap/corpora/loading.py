"""Loading one direction of a corpus from wherever its settings say."""

import contextlib
import json
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from babelgap.corpora.own import details_of, line_rows, named_rows, sides_of, table_rows
from babelgap.corpora.published import PUBLISHED
from babelgap.corpora.repository import GitHubRepository, Repository, stream
from babelgap.corpora.sampling import Rows, choose
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.hub import Pins
from babelgap.errors import InputError, describe, suggest
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import reading_as
from babelgap.files.locations import cache_folder
from babelgap.files.tables import flatten
from babelgap.inputs.formats.joining import by_key, segments_of
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Unit
from babelgap.languages import Pair, parse_pair
from babelgap.records import Corpus, Segment
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.version import __version__


def load_corpus(
    settings: CorpusSettings,
    pair: Pair,
    directions: Sequence[Pair],
    pins: Pins,
    from_end: bool = True,
    previous: int = 0,
) -> Corpus:
    """`directions` are all the pairs that this corpus is asked for. `from_end` is where the examples come from.

    Each segment keeps as many `previous` sources of its document.
    """
    if settings.corpus and settings.corpus not in PUBLISHED:
        raise InputError(f"{settings.corpus} is not a known corpus. {suggest(settings.corpus, PUBLISHED)}")
    known = PUBLISHED.get(settings.corpus or "")
    remote = settings.hub or (known.repository if known and not known.commit else None)
    if not remote or settings.path or Path(remote).is_absolute():
        with reading_as(settings.encoding):
            return _load(settings, pair, directions, None, from_end, previous)
    # The sample is kept, so that a machine with no network can run what another has downloaded.
    revision = pins.dataset(remote, settings.revision)
    chosen = settings.model_dump(exclude={"name", "pairs", "file", *["references"] * settings.references}) | (
        {"examples": "end"} if from_end else {}
    )
    key = fingerprint(__version__, chosen | ({"previous": previous} if previous else {}), str(pair), revision)
    path = cache_folder() / "corpora" / f"{key}.parquet"
    corpus = read_corpus(path)
    if corpus is None:
        corpus = _load(settings, pair, directions, revision, from_end, previous)
        with contextlib.suppress(OSError):
            write_corpus(path, corpus)
    return corpus


def _load(
    settings: CorpusSettings,
    pair: Pair,
    directions: Sequence[Pair],
    revision: str | None,
    from_end: bool,
    previous: int,
) -> Corpus:
    if settings.corpus:
        known = PUBLISHED[settings.corpus]
        split = settings.split or known.splits[0]
        if split not in known.splits:
            raise InputError(f"{settings.corpus} has no split {split} to test on. {suggest(split, known.splits)}")
        copy = Path(settings.path) if settings.path else None
        repository = (
            GitHubRepository(known.repository, settings.revision or known.commit, copy)
            if known.commit
            else Repository(known.repository, revision, copy)
        )
        return choose(
            _with_previous(known.load(repository, pair, split), previous),
            settings,
            known.domain,
            known.sample,
            from_end,
        )
    if settings.hub:
        rows = _hub_rows(settings.hub, settings, pair, directions, revision)
    elif settings.sacrebleu:
        rows = _sacrebleu_rows(settings.sacrebleu, pair)
    elif isinstance(settings.table, dict):
        own = [file for spelling, file in settings.table.items() if parse_pair(spelling) == pair]
        if not own:
            raise InputError(f"`table` has no file for {pair}. Add one, or leave that pair out.")
        rows = _file_rows(Path(own[0]), settings, pair, [pair])
    elif file := settings.table or settings.file:
        rows = _file_rows(Path(file), settings, pair, directions)
    else:
        source, references = sides_of(settings.files or {}, pair, "files", settings.references)
        units = {path: read_units(Path(path), pair) for path in (source, *references)}
        if len({own is None for own in units.values()}) > 1:
            raise InputError(f"some of {', '.join(units)} have ids and some have none. Give all in one format.")
        rows = (
            segments_of(Path(source), first, first, [units[each] or [] for each in references])
            if (first := units[source])
            else line_rows(Path(source), list(map(Path, references)), details_of(settings.files or {}, "files"))
        )
    return choose(_with_previous(rows, previous), settings, "general", "first", from_end, read_all=not settings.hub)


def _file_rows(path: Path, settings: CorpusSettings, pair: Pair, directions: Sequence[Pair]) -> Rows:
    if (units := read_units(path, pair)) is None:
        return table_rows(path, settings.columns, pair, directions, settings.references)
    if any(unit.source is None for unit in by_key(units).values()):
        raise InputError(f"{path} holds one language. Name a file for each, under `files`.")
    bare = [replace(unit, references=()) if isinstance(unit, Unit) else unit for unit in units]
    return segments_of(path, units, None, [units]) if settings.references else segments_of(path, bare, None, ())


def _with_previous(rows: Rows, count: int) -> Rows:
    """Before any sample is drawn, which would leave gaps."""
    document, before = None, deque[str](maxlen=count)
    for row in rows:
        if count and isinstance(row, Segment) and row.metadata.get("document"):
            if document != (document := row.metadata["document"]):
                before.clear()
            yield replace(
                row, metadata={**row.metadata, "previous_sources": json.dumps(list(before), ensure_ascii=False)}
            )
            before.append(row.source or "")
        else:
            yield row


def _hub_rows(
    name: str, settings: CorpusSettings, pair: Pair, directions: Sequence[Pair], revision: str | None
) -> Rows:
    rows = map(flatten, stream(name, name, name=settings.subset, split=settings.split or "test", revision=revision))
    first = next(rows, None)
    if first is None:
        return []
    numbered = ((str(number), row) for number, row in enumerate(chain([first], rows), 1))
    return named_rows(name, list(first), numbered, settings.columns, pair, directions, settings.references)


def _sacrebleu_rows(name: str, pair: Pair) -> Rows:
    from sacrebleu import DATASETS, get_reference_files, get_source_file

    if name not in DATASETS:
        raise InputError(f"sacrebleu has no test set {name}. {suggest(name, DATASETS)}")
    forward, backward = f"{pair.source.code}-{pair.target.code}", f"{pair.target.code}-{pair.source.code}"
    stored = DATASETS[name].langpairs
    if forward not in stored and backward not in stored:
        raise InputError(f"sacrebleu's {name} has no {pair}. It has: {', '.join(stored)}.")
    spelling = forward if forward in stored else backward
    try:
        source, references = Path(get_source_file(name, spelling)), list(map(Path, get_reference_files(name, spelling)))
    except (SystemExit, Exception) as error:  # it exits on a bad checksum
        raise InputError(
            f"sacrebleu could not download {name}, or its checksum is wrong ({describe(error)}). "
            "Check the network, and delete that set from sacrebleu's folder."
        ) from error
    return line_rows(source, references) if spelling == forward else line_rows(references[0], [source])
