"""The charts of the bias commands, as image files."""

from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure

from babelgap.files.writing import write_for_user
from babelgap.report.figures import COLOURS, image_of
from babelgap.results import Accuracy, ThresholdReport


def draw_precision_recall(report: Accuracy, path: Path) -> None:
    figure = Figure((5.5, 4.5), layout="constrained")
    axes = figure.subplots()
    if curve := report["curve"]:
        axes.plot([p["recall"] for p in curve], [p["precision"] for p in curve], color=COLOURS[0], label="by score")
    if report["precision"] is not None and report["recall"] is not None:
        axes.plot(report["recall"], report["precision"], "o", color=COLOURS[3], label="as set", clip_on=False)
    rows = report["tp"] + report["fp"] + report["fn"] + report["tn"]
    axes.axhline((report["tp"] + report["fn"]) / max(1, rows), color="grey", linestyle=":", label="flagging at random")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02), title=f"Against {rows:,} labelled rows")
    axes.legend(frameon=False)
    write_for_user(path, image_of(figure, str(path)))


def draw_thresholds(report: ThresholdReport, path: Path) -> None:
    rows = report["thresholds"]
    taus, labelled = [row["threshold"] for row in rows], [found for row in rows if (found := row["against_labels"])]
    figure = Figure((4.2 * (3 if labelled else 2), 4.2), layout="constrained")
    panels = figure.subplots(1, 3 if labelled else 2)
    for name, colour, marker in zip(rows[0]["counts"], cycle(COLOURS), cycle("osD^vP"), strict=False):
        panels[0].plot(taus, [row["counts"][name] for row in rows], color=colour, marker=marker, label=name)
        panels[1].plot(taus, [row["normalised"][name] for row in rows], color=colour, marker=marker)
    if labelled:
        panels[2].plot(taus, [found["precision"] for found in labelled], "k-", label="precision")
        panels[2].plot(taus, [found["recall"] for found in labelled], "k--", label="recall")
    for panel, title in zip(panels, ("Flags", "Share of the largest count", "Against human labels"), strict=False):
        panel.set(title=title, xlabel="Similarity threshold τ", ylim=(0, None))
        if report["knee"]:
            panel.axvline(report["knee"], color="grey", linestyle=":", label="knee" if panel is panels[0] else None)
    figure.legend(loc="outside lower center", ncols=9 if labelled else 7, frameon=False)
    write_for_user(path, image_of(figure, str(path)))
