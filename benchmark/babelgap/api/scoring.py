"""Scoring and comparing translations that already exist."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from babelgap.api import FilePath
from babelgap.errors import InputError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import CompareReport, ScoreReport

if TYPE_CHECKING:
    from babelgap.corpora.outputs import SystemOutputs
    from babelgap.evaluation.given_texts import Job

# One system's texts, or several systems' by name. With `references` or `sources` as paths, each is a path too.
Translations = Sequence[str] | Mapping[str, Sequence[str]]
TestName = Literal["bootstrap", "randomization"]


class ScoreOptions(TypedDict, total=False):
    metrics: str | Sequence[str] | None
    clean: bool
    seed: int | None
    segments_file: FilePath | None
    progress: Progress
    tokenize: str | None
    bertscore_model: str | None
    bertscore_layer: int | None
    bertscore_rescale: bool
    comet_model: str | None
    comet_package: bool
    device: str | None


def score(
    *,
    translations: Translations,
    references: Sequence[str | Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    pair: str,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """Score texts. An item of `references` is a segment's reference, or a list of that segment's references."""
    from babelgap.corpora.outputs import outputs_from_texts
    from babelgap.evaluation.given_texts import score_systems

    named = translations if isinstance(translations, Mapping) else {"system": translations}
    return score_systems(outputs_from_texts(named, references, sources), _job(pair, options), by=())


def compare(
    *,
    translations: Mapping[str, Sequence[str]],
    references: Sequence[str | Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    pair: str,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    **options: Unpack[ScoreOptions],
) -> CompareReport:
    """Test every pair of systems for a difference, or each against `baseline`."""
    from babelgap.corpora.outputs import outputs_from_texts
    from babelgap.evaluation.given_texts import compare_outputs

    if not isinstance(translations, Mapping):
        raise InputError("Give `translations` as a mapping from each system's name to its texts.")
    systems = outputs_from_texts(translations, references, sources)
    return compare_outputs(systems, _job(pair, options), baseline, checked_test(test))


def score_files(
    files: Sequence[FilePath],
    *,
    pair: str,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    by: Sequence[str] = (),
    encoding: str | None = None,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """With `references` or `source`, each file has a segment a line. Otherwise each is a table."""
    from babelgap.evaluation.given_texts import score_systems
    from babelgap.files.tables import column_key

    job = _job(pair, options)
    return score_systems(_read(files, references, source, encoding, job), job, [column_key(name) for name in by])


def compare_files(
    files: Sequence[FilePath],
    *,
    pair: str,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    encoding: str | None = None,
    **options: Unpack[ScoreOptions],
) -> CompareReport:
    """`baseline` is a system's name or its file. A file that is not among `files` is added to them."""
    from babelgap.evaluation.given_texts import compare_outputs

    job, paths = _job(pair, options), [path.resolve() for path in as_paths(files)]
    own_file = baseline is not None and Path(baseline).is_file()
    if own_file and baseline and Path(baseline).resolve() not in paths:
        files, paths = [*as_paths(files), baseline], [*paths, Path(baseline).resolve()]
    systems = _read(files, references, source, encoding, job)
    if own_file and baseline:
        baseline = systems[paths.index(Path(baseline).resolve())].name
    return compare_outputs(systems, job, baseline, checked_test(test))


def set_up_comet() -> Path:
    """Install the official COMET package in an environment of its own, and return that environment's Python."""
    from babelgap.scorers.neural.comet.package import set_up

    return set_up()


def as_paths(files: Sequence[FilePath] | FilePath) -> list[Path]:
    return (
        [Path(file) for file in files] if isinstance(files, Sequence) and not isinstance(files, str) else [Path(files)]
    )


def checked_test(test: str) -> TestName:
    if test not in ("bootstrap", "randomization"):
        raise InputError(f"{test!r} is not a test. {suggest(test, ['bootstrap', 'randomization'])}")
    return "bootstrap" if test == "bootstrap" else "randomization"


def checked_seed(seed: int | None) -> int:
    from babelgap.stats.bootstrap import DEFAULT_SEED

    if seed is not None and seed < 0:
        raise InputError(f"The seed is {seed}. Use a number from 0 up.")
    return DEFAULT_SEED if seed is None else seed


def _job(pair: str, options: ScoreOptions) -> "Job":
    from babelgap.evaluation.given_texts import Job
    from babelgap.files.settings import validate
    from babelgap.languages import parse_pair
    from babelgap.scorers.settings import DEFAULT_METRICS, Scoring, metric_names

    own = ("metrics", "clean", "seed", "segments_file", "progress")
    scoring = {name: value for name, value in options.items() if name not in own and value is not None}
    segments_file, metrics = options.get("segments_file"), options.get("metrics")
    return Job(
        parse_pair(pair),
        metric_names(DEFAULT_METRICS if metrics is None else metrics),
        validate(Scoring, scoring, None),
        options.get("clean", False),
        checked_seed(options.get("seed")),
        options.get("progress", no_progress),
        Path(segments_file) if segments_file else None,
    )


def _read(
    files: Sequence[FilePath], references: Sequence[FilePath], source: FilePath | None, encoding: str | None, job: "Job"
) -> "list[SystemOutputs]":
    from babelgap.corpora.outputs import outputs_from_lines, outputs_from_table, read_outputs_table, system_names
    from babelgap.files.lines import reading_as
    from babelgap.files.writing import check_not_input

    paths, wanted = as_paths(files), as_paths(references)
    if not paths:
        raise InputError("No file is named. Give a file for each system.")
    check_not_input(job.segments_file, [*paths, *wanted, *as_paths(source or ())])
    with reading_as(encoding):
        if wanted or source:
            return outputs_from_lines(paths, wanted, Path(source) if source else None)
        named = zip(paths, system_names(paths), strict=True)
        return [outputs_from_table(read_outputs_table(path), name, job.pair) for path, name in named]
