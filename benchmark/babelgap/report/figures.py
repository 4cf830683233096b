"""Saving a chart so that the same data gives the same bytes, and names stay text."""

import io
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from babelgap.errors import InputError

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9")
STYLE: dict[Any, Any] = {"svg.hashsalt": "babelgap", "svg.fonttype": "none", "text.parse_math": False, "font.size": 9}
STYLE["pdf.fonttype"] = 42  # publishers refuse Type 3 fonts
_NO_DATE: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def image_of(figure: Figure, name: str) -> bytes:
    kind, image = name.lower().rpartition(".")[2], io.BytesIO()
    if kind not in _NO_DATE:
        raise InputError(f"{name} is not a kind of image that can be written. End its name in .png, .svg or .pdf.")
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context(STYLE):
        figure.savefig(image, format=kind, dpi=150, metadata=_NO_DATE[kind], bbox_inches="tight")
    return image.getvalue()
