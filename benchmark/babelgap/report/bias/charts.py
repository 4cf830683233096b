"""The charts of the bias commands, as image files."""

from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from babelgap.files.writing import write_for_user
from babelgap.report.figures import BLUE, COLOURS, VERMILION, image_of
from babelgap.results import Accuracy, ThresholdReport, ThresholdRow

_PANEL_INCHES = 4.2


def draw_precision_recall(report: Accuracy, path: Path) -> None:
    """Write a chart of a detector's precision against its recall: at each score, as it is set, and by chance."""
    figure = Figure((5.5, 4.5), layout="constrained")
    axes = figure.subplots()
    if report["curve"]:
        recalls = [point["recall"] for point in report["curve"]]
        precisions = [point["precision"] for point in report["curve"]]
        axes.plot(recalls, precisions, color=BLUE, label="by score")
    if report["precision"] is not None and report["recall"] is not None:
        axes.plot(report["recall"], report["precision"], "o", color=VERMILION, label="as set", clip_on=False)
    rows = report["tp"] + report["fp"] + report["fn"] + report["tn"]
    biased_share = (report["tp"] + report["fn"]) / max(1, rows)
    axes.axhline(biased_share, color="grey", linestyle=":", label="flagging at random")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02), title=f"Against {rows:,} labelled rows")
    axes.legend(frameon=False)
    write_for_user(path, image_of(figure, str(path)))


def draw_thresholds(report: ThresholdReport, path: Path) -> None:
    """Write a chart of the flags at each similarity threshold and, if there are labels, of precision and recall."""
    rows = report["thresholds"]
    has_labels = any(row["against_labels"] for row in rows)
    titles = ["Flags", "Share of the largest count"]
    if has_labels:
        titles.append("Against human labels")
    figure = Figure((_PANEL_INCHES * len(titles), _PANEL_INCHES), layout="constrained")
    panels = figure.subplots(1, len(titles))
    _plot_flags(rows, count_panel=panels[0], share_panel=panels[1])
    if has_labels:
        _plot_against_labels(rows, panels[2])
    for panel, title in zip(panels, titles, strict=True):
        panel.set(title=title, xlabel="Similarity threshold τ", ylim=(0, None))
        if report["knee"]:
            label = "knee" if panel is panels[0] else None  # the panels share one legend
            panel.axvline(report["knee"], color="grey", linestyle=":", label=label)
    figure.legend(loc="outside lower center", ncols=9 if has_labels else 7, frameon=False)
    write_for_user(path, image_of(figure, str(path)))


def _plot_flags(rows: list[ThresholdRow], count_panel: Axes, share_panel: Axes) -> None:
    """Draw a line for each category of bias in both panels: its count of flags, and that as a share of its largest."""
    thresholds = [row["threshold"] for row in rows]
    for category, colour, marker in zip(rows[0]["counts"], cycle(COLOURS), cycle("osD^vP"), strict=False):
        counts = [row["counts"][category] for row in rows]
        shares: list[Any] = [row["normalised"][category] for row in rows]  # a None leaves a gap in the line
        count_panel.plot(thresholds, counts, color=colour, marker=marker, label=category)
        share_panel.plot(thresholds, shares, color=colour, marker=marker)


def _plot_against_labels(rows: list[ThresholdRow], panel: Axes) -> None:
    """Draw the precision and the recall at each threshold."""
    thresholds = [row["threshold"] for row in rows]
    confusions: list[Any] = [row["against_labels"] for row in rows if row["against_labels"]]
    panel.plot(thresholds, [confusion["precision"] for confusion in confusions], "k-", label="precision")
    panel.plot(thresholds, [confusion["recall"] for confusion in confusions], "k--", label="recall")
