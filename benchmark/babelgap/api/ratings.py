"""Human scores: collecting them, and holding metrics against them."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from babelgap.api import FilePath
from babelgap.api.scoring import ScoreOptions, as_paths, checked_seed, given_texts, is_run_folder, read_systems
from babelgap.errors import InputError
from babelgap.results import AgreementReport, RatingSheet

if TYPE_CHECKING:
    from babelgap.evaluation.contests import Contest
    from babelgap.scorers.human_scores import HumanScores

_Rated = dict[str, dict[str, float]]  # by system and segment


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
    from babelgap.languages import parse_pair
    from babelgap.scorers.human_scores import HUMAN, HumanScores

    paths, table, turned = as_paths(files), options.get("human"), options.get("lower_is_better", ())
    if not table:
        raise InputError("Agreement needs human scores. Add --human TABLE, with the columns system, id and score.")
    with reading_as(encoding):
        human = HumanScores(Path(table), HUMAN in turned)
    if len(paths) == 1 and is_run_folder(paths[0]):
        return agreement_of(_of_run(paths[0], pair, corpus, human, options))
    if not pair or corpus:
        raise InputError("Files need --pair, such as --pair de-en, and take no --corpus.")
    systems = read_systems(paths, references, source, docs, encoding, pair, options)
    rated = _rated(
        human,
        {each.name: ("", parse_pair(pair), each.segments, [text or "" for text in each.texts]) for each in systems},
    )
    # Only what is rated is scored, since a metric may be slow or paid for.
    systems = [each.among(rated[each.name]) for each in systems if each.name in rated]
    rest: Any = {**options, "human": None, "lower_is_better": [name for name in turned if name != HUMAN]}
    return agreement_of(_with(given_texts(systems, pair, rest).contest(), human, rated))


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
    from babelgap.evaluation.stored_run import StoredRun

    return rating_sheets.write_rating_sheet(
        StoredRun(Path(run)), pair, corpus, max(0, segments), checked_seed(seed), Path(out)
    )


def import_ratings(folder: FilePath, sheets: Sequence[FilePath], *, out: FilePath) -> int:
    """Turn filled sheets into a table for `human`, and return its number of rows."""
    from babelgap.annotation import rating_sheets

    return rating_sheets.import_ratings(Path(folder), as_paths(sheets), Path(out))


def _of_run(path: Path, pair: str | None, corpus: str | None, human: "HumanScores", options: ScoreOptions) -> "Contest":
    from babelgap.evaluation.stored_run import StoredRun

    if extra := {name for name, value in options.items() if value} - {
        "human",
        "metrics",
        "lower_is_better",
        "seed",
        "progress",
    }:
        raise InputError(f"A run folder is read as it was scored. Leave out: {', '.join(sorted(extra))}.")
    board = (run := StoredRun(path)).board(pair, corpus)
    texts = {cell: [output.raw for output in cell.scored_outputs()] for cell, _ in board}
    rated = _rated(human, {c.planned.model: (c.planned.corpus, c.pair, c.segments, texts[c]) for c in texts})
    contest = run.contest([each for each in board if each[1]["model"] in rated], options.get("metrics") or ())
    seed = options.get("seed")
    return _with(contest if seed is None else replace(contest, seed=checked_seed(seed)), human, rated)


def _rated(human: "HumanScores", systems: dict[str, tuple[str, Any, Any, Any]]) -> _Rated:
    logger, rated = logging.getLogger("babelgap"), _Rated()
    for name, given in systems.items():
        scores = zip(given[2], human.of(name, *given), strict=True)
        if own := {segment.id: score for segment, score in scores if score is not None}:
            rated[name] = own
    if len(rated) < 2:
        raise InputError(
            f"{human.path} rates fewer than two of {', '.join(systems)}. Check the pair and the ids, "
            f"and name each file for its system: {', '.join(human.systems)}."
        )
    if unrated := [name for name in systems if name not in rated]:
        logger.warning("%s has no score for %s. They are left out.", human.path, ", ".join(unrated))
    shared = set.intersection(*map(set, rated.values()))
    if len(shared) < 2:
        raise InputError(
            f"{human.path} has fewer than two segments that are rated for every system. Leave some systems out."
        )
    if len(shared) < (most := max(map(len, rated.values()))):
        logger.warning("Using the %d segments that are rated for every system. One has %d.", len(shared), most)
    return {name: {id: own[id] for id in shared} for name, own in rated.items()}


def _with(contest: "Contest", human: "HumanScores", rated: _Rated) -> "Contest":
    from babelgap.scorers.base import for_mean

    statistics = {
        name: {scale: rows for scale, rows in own.items() if scale.name != human.scale.name}
        | {human.scale: for_mean([rated[name].get(output.id) for output in contest.outputs[name]])}
        for name, own in contest.statistics.items()
    }
    return replace(contest, statistics=statistics)
