"""The published metrics' own scores for WMT23 Chinese-English, held against its raters' by `agreement`."""

import csv
import gzip
import sys
import tempfile
from pathlib import Path

import babelgap
from tests.public_data import DATA

FOLDER = DATA / "wmt23-metrics"
MEASURES = ("pairwise_accuracy", "soft_pairwise_accuracy", "segment_accuracy")


def scores_by_system(path):
    """mt-metrics-eval's form: a system and a score on each line, with each system's segments in order."""
    scores = {}
    with gzip.open(path, "rt") as file:
        for system, score in map(str.split, file):
            scores.setdefault(system, []).append("" if score == "None" else score)
    return scores


def write_table(path, systems, columns):
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["system", "id", *columns])
        for system in systems:
            by_segment = zip(*(scores[system] for scores in columns.values()), strict=True)
            table.writerows([system, id, *scores] for id, scores in enumerate(by_segment, 1))
    return path


def main():
    outputs = {path.name.removesuffix(".txt.gz"): path for path in (FOLDER / "system-outputs" / "zh-en").iterdir()}
    del outputs["refA"]
    published = {
        f"wmt_{path.name.rpartition('-')[0].replace('-', '_').lower()}": scores_by_system(path)
        for path in sorted((FOLDER / "metric-scores" / "zh-en").iterdir())
    }
    human = {"score": scores_by_system(FOLDER / "human-scores" / "zh-en.mqm.seg.score.gz")}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for system, path in outputs.items():
            (folder / f"{system}.txt").write_bytes(gzip.decompress(path.read_bytes()))
        report = babelgap.agreement(
            sorted(folder.glob("*.txt")),
            references=FOLDER / "references" / "zh-en.refA.txt.gz",
            docs=FOLDER / "documents" / "zh-en.docs.gz",
            pair="zh-en",
            metrics="chrf,bleu",
            scores=[write_table(folder / "published.csv", outputs, published)],
            human=write_table(folder / "human.csv", outputs, human),
        )
    sys.stdout.write(f"  {len(outputs)} systems, {report['segments']:,} segments\n")
    for metric in report["metrics"]:
        figures = ["{:.3f} [{:.3f}, {:.3f}]".format(metric[each], *metric["ci"][each]) for each in MEASURES]
        sys.stdout.write(f"  {metric['metric']}: {', '.join(figures)}\n")
