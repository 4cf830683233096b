"""From a function's arguments to the systems that it works on."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from babelgap.api import FilePath
from babelgap.api.gating import forget_earlier_gate
from babelgap.errors import InputError

if TYPE_CHECKING:
    from babelgap.inputs.aligning import Aligner
    from babelgap.inputs.files import InputFiles
    from babelgap.inputs.systems import SystemOutputs
    from babelgap.inputs.trees import LocaleTree

Files = Sequence[FilePath] | FilePath
Translations = Sequence[str] | Mapping[str, Sequence[str]]  # one system's texts, or several systems' by name

_USUAL_SOURCE_LOCALE = "en"
# The options of any function that name a file.
_WRITTEN = ("out", "segments_file", "junit", "summary", "chart", "sarif", "known")
_READ = ("human", "glossary", "scores", "lexicon", "word_facts", "detector", "judge", "accept_from")


def as_paths(files: Files) -> list[Path]:
    if isinstance(files, Sequence) and not isinstance(files, str):
        return [Path(file) for file in files]
    return [Path(files)]


def expanded(files: Files) -> list[Path]:
    """Replace each pattern with the files that it names, for where no shell has done that."""
    from babelgap.files.locations import is_pattern, matches

    paths: list[Path] = []
    for path in as_paths(files):
        named = matches(str(path)).values() if is_pattern(str(path)) else [str(path)]
        if not named:
            raise InputError(f"No file matches {path}. Check the path.")
        paths += map(Path, named)
    return paths


def input_files(
    files: Files,
    references: Files = (),
    source: FilePath | None = None,
    docs: FilePath | None = None,
    encoding: str | None = None,
) -> "InputFiles":
    """Gather a function's arguments that name files, with their patterns expanded."""
    from babelgap.inputs.files import InputFiles

    return InputFiles(
        systems=expanded(files),
        references=expanded(references),
        source=Path(source) if source else None,
        docs=Path(docs) if docs else None,
        encoding=encoding,
    )


def read_files(files: "InputFiles", pair: str | None, options: Mapping[str, Any]) -> "list[SystemOutputs]":
    """Read the systems in some files, once it is sure that nothing that the options write will replace one."""
    from babelgap.inputs.files import systems_of_files
    from babelgap.languages import parse_pair

    prepare_outputs(options, files.paths)
    return systems_of_files(files, parse_pair(pair) if pair else None, _aligner(options))


def read_folder(
    files: "InputFiles", pair: str | None, source_locale: str | None, options: Mapping[str, Any]
) -> "LocaleTree | None":
    """Read a product's folder of locales, if that is what the files are. A pair names its source and one locale."""
    from babelgap.files.lines import reading_as
    from babelgap.inputs.trees import read_tree
    from babelgap.languages import language, parse_pair

    if not any(map(is_run_folder, files.systems)):
        if source_locale:
            raise InputError("--source-locale goes with a folder. For files, give --pair.")
        return None
    if len(files.paths) > 1 or options.get("align"):
        raise InputError(
            "A folder is checked by itself, and has its own sources. Leave out the other files and --align."
        )
    (folder,) = files.systems
    direction = parse_pair(pair) if pair else None
    with reading_as(files.encoding):
        source = direction.source if direction else language(source_locale or _USUAL_SOURCE_LOCALE)
        tree = read_tree(folder, source, direction.target if direction else None)
    read = {location.file for system in tree.systems for location in system.locations.values()}
    prepare_outputs(options, map(Path, read))
    return tree


def read_lists(
    translations: Translations,
    references: Sequence[str | Sequence[str]],
    sources: Sequence[str] | None,
    pair: str | None,
    options: Mapping[str, Any],
) -> "list[SystemOutputs]":
    """Read the systems in some lists, once it is sure that the options write over nothing that they read."""
    from babelgap.inputs.lists import systems_of_lists
    from babelgap.languages import parse_pair

    prepare_outputs(options, ())
    return systems_of_lists(translations, references, sources, parse_pair(pair) if pair else None, _aligner(options))


def _aligner(options: Mapping[str, Any]) -> "Aligner | None":
    from babelgap.engines.hub import Pins
    from babelgap.inputs.aligning import Aligner

    return Aligner(Pins(), options.get("encoder"), options.get("device")) if options.get("align") else None


def prepare_outputs(options: Mapping[str, Any], inputs: Iterable[Path]) -> None:
    """Refuse to write over an input or over a person's sheet, and remove the reports of an earlier gate."""
    from babelgap.inputs.overwriting import check_outputs, check_sheet_path

    settings = options.get("settings") or {}
    read = [*inputs, *_named_paths(options, _READ), *_named_paths(settings, _READ)]
    check_outputs(_named_paths(options, _WRITTEN), read)
    forget_earlier_gate(options)
    if options.get("out"):
        check_sheet_path(Path(options["out"]))


def _named_paths(options: Mapping[str, Any], names: Sequence[str]) -> list[Path]:
    """Give the paths in some of the options. A mapping, such as a judge's settings, is none."""
    values = [options[name] for name in names if options.get(name) and not isinstance(options[name], Mapping)]
    return [path for value in values for path in as_paths(value)]


def is_run_folder(path: Path) -> bool:
    """Tell whether a path is meant as a run folder, which any folder is but one of WMT's."""
    from babelgap.inputs.formats.wmt import text_folder

    return path.is_dir() and not text_folder(path)


def slice_columns(by: Sequence[str], systems: "Sequence[SystemOutputs]") -> list[str]:
    """Give the keys of the columns to slice by, however they are spelt, and refuse one that a system lacks."""
    from babelgap.files.tables import column_key
    from babelgap.stats.scores import check_columns

    columns = [column_key(name) for name in ([by] if isinstance(by, str) else by)]
    for system in systems:
        check_columns(columns, system.segments)
    return columns
