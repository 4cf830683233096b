"""Saving a chart so that the same data gives the same bytes, and names stay text."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from babelgap.errors import InputError

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
VERMILION = "#D55E00"
PURPLE = "#CC79A7"
SKY_BLUE = "#56B4E9"
COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY_BLUE)

STYLE: dict[Any, Any] = {
    "svg.hashsalt": "babelgap",  # without one, the ids in an SVG are random
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}
_METADATA_WITHOUT_DATE: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def image_of(figure: Figure, name: str) -> bytes:
    """Render a figure in the format that `name` gives, which is a file's name or only its extension."""
    extension = name.lower().rpartition(".")[2]
    if extension not in _METADATA_WITHOUT_DATE:
        raise InputError(f"{name} is not a kind of image that can be written. End its name in .png, .svg or .pdf.")
    return images_of(figure, [extension])[extension]


def images_of(figure: Figure, extensions: Sequence[str]) -> dict[str, bytes]:
    """Render a figure in some formats, cut to what it holds. That is measured once, as it costs as much as drawing."""
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    images = {}
    with matplotlib.rc_context(STYLE):
        if figure.get_layout_engine():
            figure.draw_without_rendering()
        frame = figure.get_tightbbox().padded(0.1)
        for extension in extensions:
            image = io.BytesIO()
            metadata = _METADATA_WITHOUT_DATE[extension]
            figure.savefig(image, format=extension, dpi=150, metadata=metadata, bbox_inches=frame)
            images[extension] = image.getvalue()
    return images
