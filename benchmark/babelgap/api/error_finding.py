"""Finding what is wrong with translations, from their source alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack, cast

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, gate_settings, reported_gate
from babelgap.api.scoring import ScoreOptions, Translations, as_paths, read_systems
from babelgap.errors import InputError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import ErrorReport


def find_errors(
    files: Sequence[FilePath] | FilePath = (),
    *,
    translations: Translations | None = None,
    sources: Sequence[str] | None = None,
    pair: str | None = None,
    source: FilePath | None = None,
    references: Sequence[FilePath] = (),
    docs: FilePath | None = None,
    types: str | Sequence[str] | None = None,
    glossary: FilePath | None = None,
    out: FilePath | None = None,
    encoder: str | None = None,
    device: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
    **gate: Unpack[GateOptions],
) -> ErrorReport:
    """In files like those of `score_files`, or in lists of texts. `out` gets a sheet with a row for each error."""
    from babelgap.annotation.error_rows import errors_in, write_error_sheet
    from babelgap.files.spreadsheets import check_sheet_path
    from babelgap.inputs.systems import outputs_from_texts
    from babelgap.scorers.registry import GROUPS, scorer_names

    if bool(as_paths(files)) == (translations is not None):
        raise InputError("Give either files, or `translations` with their `sources`.")
    settings = gate_settings(gate)
    wanted = (types or "errors", settings.metrics if settings else ())
    names = list(dict.fromkeys(name for each in wanted for name in scorer_names(each, strictly=False)))
    others = [name for name in names if name not in GROUPS["errors"]]
    if others:
        raise InputError(f"{others[0]} is not a type of error. {suggest(others[0], GROUPS['errors'])}")
    if out:
        check_sheet_path(Path(out), [*as_paths(files), *as_paths(source or ()), *as_paths(glossary or ())])
    if translations is None:
        systems = read_systems(
            as_paths(files), references, source, docs, encoding, pair, cast(ScoreOptions, gate), one_pair=False
        )
    else:
        systems = outputs_from_texts(
            translations if isinstance(translations, Mapping) else {"system": translations}, (), sources
        )
    options = {"glossary": glossary, "encoder": encoder, "device": device}
    given = {name: str(value) for name, value in options.items() if value}
    report, candidates = errors_in(systems, pair, names, given, progress)
    if out:
        write_error_sheet(Path(out), systems, report)
    if settings:
        report["gate"] = reported_gate(settings, candidates, gate)
    return report
