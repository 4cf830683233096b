"""Human scores: collecting them, and holding metrics against them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from babelgap.api import FilePath
from babelgap.api.reading import as_paths, input_files, is_run_folder, read_files
from babelgap.api.scoring import ScoreOptions, checked_seed, evaluate_with_options
from babelgap.errors import InputError
from babelgap.results import AgreementReport, RatingSheet

if TYPE_CHECKING:
    from babelgap.evaluation.paired_systems import PairedSystems
    from babelgap.inputs.systems import SystemOutputs
    from babelgap.scorers.human_scores import HumanScores

_OPTIONS_OF_A_RUN = {"human", "metrics", "lower_is_better", "seed", "progress"}


def agreement(
    files: Sequence[FilePath] | FilePath,
    *,
    pair: str | None = None,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    docs: FilePath | None = None,
    encoding: str | None = None,
    corpus: str | None = None,
    **options: Unpack[ScoreOptions],
) -> AgreementReport:
    """Hold each metric against the scores in `human`. `files` are like those of `score_files`, or one run folder."""
    from babelgap.evaluation.metric_agreement import agreement_of
    from babelgap.files.lines import reading_as
    from babelgap.scorers.human_scores import HUMAN, HumanScores

    table = options.get("human")
    if not table:
        raise InputError("Agreement needs human scores. Add --human TABLE, with the columns system, id and score.")
    with reading_as(encoding):
        human = HumanScores(Path(table), HUMAN in options.get("lower_is_better", ()))
    paths = as_paths(files)
    if len(paths) == 1 and is_run_folder(paths[0]):
        return agreement_of(_rated_run(paths[0], pair, corpus, human, options))
    if not pair or corpus:
        raise InputError("Files need --pair, such as --pair de-en, and take no --corpus.")
    systems = read_files(input_files(paths, references, source, docs, encoding), pair, options)
    return agreement_of(_rated_systems(systems, human, options))


def write_rating_sheet(
    run: FilePath,
    *,
    out: FilePath,
    pair: str | None = None,
    corpus: str | None = None,
    segments: int = 100,
    seed: int | None = None,
) -> RatingSheet:
    """Write a blind, shuffled sheet of a run's translations into the folder `out`, for people to score."""
    from babelgap.annotation import rating_sheets
    from babelgap.store.stored_run import StoredRun

    return rating_sheets.write_rating_sheet(
        StoredRun(Path(run)), pair, corpus, max(0, segments), checked_seed(seed), Path(out)
    )


def import_ratings(folder: FilePath, sheets: Sequence[FilePath], *, out: FilePath) -> int:
    """Turn filled sheets into a table for `human`, and return its number of rows."""
    from babelgap.annotation import rating_sheets

    return rating_sheets.import_ratings(Path(folder), as_paths(sheets), Path(out))


def _rated_systems(systems: "list[SystemOutputs]", human: "HumanScores", options: ScoreOptions) -> "PairedSystems":
    """Score the segments that people have rated, and no others, since a metric may be slow or paid for."""
    from babelgap.annotation.shared_ratings import shared_ratings, with_ratings
    from babelgap.evaluation.given_systems import paired_systems_of, shared_places

    ratings = shared_ratings(human, systems, corpus="")
    rated = [system.among(ratings[system.name]) for system in systems if system.name in ratings]
    places = shared_places(rated)
    lower_is_better = [name for name in options.get("lower_is_better", ()) if name != human.scale.name]
    evaluated = evaluate_with_options(rated, {**options, "human": None, "lower_is_better": lower_is_better})
    return with_ratings(paired_systems_of(evaluated, places), human, ratings)


def _rated_run(
    path: Path, pair: str | None, corpus: str | None, human: "HumanScores", options: ScoreOptions
) -> "PairedSystems":
    """Set the rated models of one board of a run against each other, on their stored scores and their ratings."""
    from babelgap.annotation.shared_ratings import shared_ratings, with_ratings
    from babelgap.evaluation.boards import paired_board
    from babelgap.inputs.baselines import system_of_cell
    from babelgap.store.stored_run import StoredRun

    refused = {name for name, value in options.items() if value} - _OPTIONS_OF_A_RUN
    if refused:
        raise InputError(f"A run folder is read as it was scored. Leave out: {', '.join(sorted(refused))}.")
    run = StoredRun(path)
    board = run.board(pair, corpus)
    ratings = shared_ratings(human, [system_of_cell(cell) for cell, _ in board], board[0][0].planned.corpus)
    rated = [(cell, summary) for cell, summary in board if summary["model"] in ratings]
    paired = paired_board(run, rated, options.get("metrics") or ())
    if options.get("seed") is not None:
        paired = replace(paired, seed=checked_seed(options["seed"]))
    return with_ratings(paired, human, ratings)
