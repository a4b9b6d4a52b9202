"""One figure as an image file."""

import io
import threading
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure as Canvas

from rocwise.report.document import Figure
from rocwise.report.figures.look import Look

# matplotlib's settings are global, so figures are drawn one at a time.
_drawing = threading.Lock()
# A fixed salt and no date make the same figure the same file.
_SETTINGS: Any = {
    "svg.hashsalt": "rocwise",
    "svg.fonttype": "path",
    "text.usetex": False,
    "font.size": 10,
}
_METADATA = {".svg": {"Date": None}}


def render(figure: Figure, look: Look, suffix: str) -> bytes:
    with _drawing, mpl.rc_context(_SETTINGS):
        canvas = Canvas(figure.size, layout="constrained", facecolor="white")
        figure.draw(canvas.add_subplot(), look)
        file = io.BytesIO()
        canvas.savefig(file, format=suffix[1:], dpi=300, metadata=_METADATA.get(suffix))
    return file.getvalue()
