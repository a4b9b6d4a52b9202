"""One figure as an image file."""

import io
import threading
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure as Canvas

from rocwise.report.document import Figure
from rocwise.report.figures.look import Look, add_fallback_fonts

# matplotlib's settings are global, so figures are drawn one at a time.
_drawing = threading.Lock()
# A fixed salt and no date make the same figure the same file.
_SETTINGS: Any = {
    "svg.hashsalt": "rocwise",
    "svg.fonttype": "path",
    "text.usetex": False,
    "font.family": "DejaVu Sans",
}
_SAVING: dict[str, dict[str, Any]] = {
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
    ".png": {"pil_kwargs": {"compress_level": 3}},
    ".tif": {"pil_kwargs": {"compression": "tiff_lzw"}},
    ".tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
}
_FONT_POINTS = 10


def render(figure: Figure, look: Look, suffix: str) -> bytes:
    size = look.size(figure.size)
    # Type shrinks with a smaller figure, so that it keeps its layout.
    scale = min(size[0] / figure.size[0], size[1] / figure.size[1], 1)
    with _drawing, mpl.rc_context({**_SETTINGS, "font.size": _FONT_POINTS * scale}):
        canvas = Canvas(size, layout="constrained", facecolor="white")
        figure.draw(ax := canvas.add_subplot(), look)
        is_latin = not add_fallback_fonts(ax, look)
        # Journals want TrueType, but matplotlib cannot embed the East Asian fonts that way.
        mpl.rcParams["pdf.fonttype"] = 42 if is_latin else 3
        file = io.BytesIO()
        canvas.savefig(file, format=suffix[1:], dpi=look.dpi, **_SAVING[suffix])
    return file.getvalue()
