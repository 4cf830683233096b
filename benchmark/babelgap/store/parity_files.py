"""The files in which a parity run keeps its evidence, and the digests that show them to be as it left them."""

from pathlib import Path

from babelgap.files.fingerprints import text_fingerprint

ANSWERS = "answers.jsonl"
SCORES = "scores.jsonl"
MEASURED = "measured.json"
BASELINE = "baseline-scores.jsonl"
REVIEWS = "reviews.jsonl"
RATINGS = "ratings.jsonl"


def digests_of(folder: Path) -> dict[str, str | None]:
    """Give each file's digest, or None if it is absent. It is blind to line ends, which version control may change."""
    paths = [folder / name for name in (ANSWERS, SCORES, MEASURED, BASELINE, REVIEWS, RATINGS)]
    return {
        path.name: text_fingerprint(path.read_text("utf-8", "replace")) if path.is_file() else None for path in paths
    }
