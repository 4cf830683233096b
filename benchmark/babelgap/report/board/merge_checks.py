"""Refusing to put runs on one leaderboard where a name or a score would mean two things."""

import re
from collections.abc import Sequence
from itertools import product

from babelgap.errors import InputError
from babelgap.report.board.entries import BoardEntry
from babelgap.store.stored_run import StoredRun

# The parts of a signature that describe the system, and so may differ within a board.
_OF_THE_SYSTEM = ("served:", "babelgap:", "nrefs:")


def check_same_results(first: BoardEntry, second: BoardEntry) -> None:
    """Refuse two entries of one model and direction unless their replies, and the scores that both have, are equal."""
    first_scores = first.cell["scores"]
    second_scores = second.cell["scores"]
    shared_metrics = first_scores.keys() & second_scores.keys()
    same_scores = all(first_scores[name]["value"] == second_scores[name]["value"] for name in shared_metrics)
    if _raw_replies(first) != _raw_replies(second) or not same_scores:
        raise _refusal(first, second, f"have different results for {second.cell['model']} on {second.direction}")


def _raw_replies(entry: BoardEntry) -> list[str]:
    return [output.raw for output in entry.stored.scored_outputs()]


def check_same_methods(entries: Sequence[BoardEntry]) -> None:
    """Refuse entries that have two signatures for one thing, such as a model's name or a metric on a direction."""
    first_entries: dict[str, BoardEntry] = {}  # by subject, like the next
    first_signatures: dict[str, list[str]] = {}
    for entry in entries:
        for subject, signature in _signatures(entry).items():
            first_entry = first_entries.setdefault(subject, entry)
            first_signature = first_signatures.setdefault(subject, signature)
            if signature != first_signature:
                only_in_first = _parts_only_in(first_signature, signature)
                only_in_this = _parts_only_in(signature, first_signature)
                raise _refusal(first_entry, entry, f"differ in {subject}: {only_in_first} against {only_in_this}")


def _signatures(entry: BoardEntry) -> dict[str, list[str]]:
    """Give the parts of each signature that other entries must share, by the words for what it is a signature of."""
    cell = entry.cell
    planned = entry.stored.planned
    signatures = {}
    if not planned.recorded_file:
        signatures[f"the name {cell['model']}"] = planned.system.split("|")
    signatures[f"the segments of {entry.direction}"] = [planned.data]
    for metric in cell["scores"]:
        signatures[f"{metric} on {entry.direction}"] = _metric_signature(entry, metric)
    if cell["bias"]:
        signatures[f"bias detection in {entry.pair}"] = cell["bias"]["signature"].split("|")
    if cell["judge"]:
        signatures["the judge"] = cell["judge"]["signature"].split("|")
    return signatures


def _metric_signature(entry: BoardEntry, metric: str) -> list[str]:
    """Give the parts of a score's signature that say how it was measured, without those that describe the system."""
    signature = entry.cell["scores"][metric]["signature"].replace(f"|{entry.stored.planned.system}", "")
    parts = [part for part in signature.split("|") if not part.startswith(_OF_THE_SYSTEM)]
    if not entry.cell["metrics"][metric]["higher_is_better"]:
        parts.append("lower is better")
    return parts


def _parts_only_in(signature: Sequence[str], other: Sequence[str]) -> str:
    """List the parts that one signature has and the other lacks."""
    return ", ".join(sorted(set(signature) - set(other))) or "nothing"


def check_recorded_systems(entries: Sequence[BoardEntry]) -> None:
    """Refuse runs that give one name to different recorded systems, which have no signature to tell them by."""
    by_model_and_run: dict[str, dict[StoredRun, list[BoardEntry]]] = {}
    for entry in entries:
        by_run = by_model_and_run.setdefault(entry.cell["model"], {})
        by_run.setdefault(entry.run, []).append(entry)
    for model, by_run in by_model_and_run.items():
        accepted, *later_runs = by_run.values()
        for run_entries in later_runs:
            if not any(_may_be_one_system(earlier, later) for earlier, later in product(accepted, run_entries)):
                first = accepted[0]
                second = run_entries[0]
                sources = f"{_source_of(first)} and {_source_of(second)}"
                raise _refusal(first, second, f"give the name {model} to two systems, from {sources}")
            accepted += run_entries


def _may_be_one_system(first: BoardEntry, second: BoardEntry) -> bool:
    """Tell whether two entries have files that are named alike, or one direction, on which they are compared later."""
    return _file_pattern(first) == _file_pattern(second) or first.direction == second.direction


def _file_pattern(entry: BoardEntry) -> str:
    """Give a recorded system's file with * for what names the direction, so that `mine.de-en.txt` is `mine.*.txt`."""
    planned = entry.stored.planned
    source = entry.pair.source
    target = entry.pair.target
    names = (planned.corpus, source.tag, target.tag, source.code, target.code)
    any_name = "|".join(re.escape(name) for name in names)
    # A run of those names, as in de-en, de_en or de2en, with no letter or digit on either side of it.
    direction = rf"(?<![^\W_])(?:[-_2]?(?:{any_name}))+(?![^\W_])"
    return re.sub(direction, "*", planned.recorded_file or "")


def _source_of(entry: BoardEntry) -> str:
    """Say where an entry's translations come from: its recorded file, or a model."""
    return entry.stored.planned.recorded_file or "a model"


def _refusal(first: BoardEntry, second: BoardEntry, cause: str) -> InputError:
    """Make the error that names the two entries' runs, why they cannot be merged, and what to do."""
    return InputError(
        f"{first.run.folder.path} and {second.run.folder.path} {cause}. Make their leaderboards apart, "
        "or run one again with the other's settings or under another `name`. A system's files belong in one config."
    )
