"""How figures look."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rocwise.report.writer import Writer
from rocwise.study.plan import LegendPlace, LegendText, Palette, Plan

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_PALETTES = {
    # Okabe and Ito's, and Paul Tol's two, stay distinct under the common colour blindnesses.
    "okabe-ito": ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"),
    "bright": ("#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#777777"),
    "muted": (
        "#332288",
        "#CC6677",
        "#117733",
        "#DDCC77",
        "#88CCEE",
        "#882255",
        "#44AA99",
        "#999933",
    ),
    "greyscale": ("#000000", "#6b6b6b", "#333333"),
}
_PATTERNS = ("-", (0, (5, 2)), (0, (1, 1.3)), (0, (6, 1.5, 1.2, 1.5)))
_MARKERS = "os^Dv"
_MM_PER_INCH = 25.4
GUIDE: dict[str, Any] = {
    "color": "#8a8f98",
    "linewidth": 0.8,
    "linestyle": (0, (4, 3)),
    "zorder": 1,
}
_LEGEND_WIDTH, _INSIDE_WIDTH = 68, 52
#: About the length of what follows a name in a legend: an AUC, its interval and a cutoff.
_DETAIL_WIDTH = 36


@dataclass(frozen=True)
class Look:
    """Sizes are in millimetres. `title` and `legend_text` are for the ROC figure."""

    writer: Writer = field(default_factory=Writer)
    palette: Palette = "okabe-ito"
    title: str | None = None
    legend_place: LegendPlace = "auto"
    legend_text: LegendText = "auc-ci"
    width: float | None = None
    height: float | None = None
    dpi: int = 300

    @classmethod
    def of(cls, plan: Plan, writer: Writer) -> "Look":
        return cls(
            writer,
            plan.palette,
            plan.title,
            plan.legend,
            plan.legend_text,
            plan.width,
            plan.height,
            plan.dpi,
        )

    def size(self, natural: tuple[float, float]) -> tuple[float, float]:
        """In inches. Given one side, a figure keeps its natural shape."""
        width, height = (side and side / _MM_PER_INCH for side in (self.width, self.height))
        scale = width / natural[0] if width else height / natural[1] if height else 1
        return width or natural[0] * scale, height or natural[1] * scale

    def line(self, position: int) -> dict[str, Any]:
        """The style of the nth series. In colour, patterns begin where the colours run out."""
        colours = _PALETTES[self.palette]
        lap, colour = divmod(position, len(colours))
        pattern = position if self.palette == "greyscale" else lap
        return {
            "color": colours[colour],
            "linestyle": _PATTERNS[pattern % len(_PATTERNS)],
            "linewidth": 1.7,
        }

    def marker(self, position: int) -> str:
        return _MARKERS[position % len(_MARKERS)] if self.palette == "greyscale" else "o"

    def frame(self, ax: "Axes", x_label: str, y_label: str) -> None:
        ax.set_xlabel(x_label, parse_math=False)
        ax.set_ylabel(y_label, parse_math=False)
        ax.spines[["top", "right"]].set_visible(False)

    def unit_square(self, ax: "Axes") -> None:
        ticks = [step / 5 for step in range(6)]
        labels = [self.writer.number(tick, 1) for tick in ticks]
        ax.set(xlim=(-0.015, 1.015), ylim=(-0.015, 1.015), aspect="equal")
        ax.set_xticks(ticks, labels)
        ax.set_yticks(ticks, labels)

    def localise(self, *axes: "Axis") -> None:
        from matplotlib.ticker import ScalarFormatter

        writer = self.writer

        class Localised(ScalarFormatter):
            def __call__(self, x: float, pos: int | None = None) -> str:
                return writer.localised(super().__call__(x, pos))

        for axis in axes:
            axis.set_major_formatter(Localised(useOffset=False, useMathText=False))

    def legend(
        self, ax: "Axes", entries: Sequence[tuple["Artist", str]], corner: str | None
    ) -> None:
        """In the `corner` of the axes if there is one and it fits; otherwise below them."""
        if self.legend_place == "none":
            return
        is_inside = corner is not None and _fit_inside([label for _, label in entries], 0)
        place: dict[str, Any] = {"loc": corner}
        if self.legend_place not in ("auto", "below"):
            place, is_inside = {"loc": self.legend_place.replace("-", " ")}, True
        elif self.legend_place == "below" or not is_inside:
            place, is_inside = (
                {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.4},
                False,
            )
        labels = [
            wrapped(label, _INSIDE_WIDTH if is_inside else _LEGEND_WIDTH) for _, label in entries
        ]
        legend = ax.legend(
            [artist for artist, _ in entries],
            labels,
            frameon=False,
            fontsize="small",
            handlelength=2.6,
            **place,
        )
        for text in legend.get_texts():
            text.set_parse_math(False)


def square_size(names: Sequence[str], *, inside: bool = False) -> tuple[float, float]:
    """A square plot, with room below for a legend of these series unless it fits `inside`."""
    if inside and _fit_inside(names, _DETAIL_WIDTH):
        return 5.2, 5.2
    return 5.2, 5.2 + 0.19 * sum(
        (_columns(name) + _DETAIL_WIDTH) // _LEGEND_WIDTH + 1 for name in names
    )


def _fit_inside(labels: Sequence[str], extra: int) -> bool:
    return len(labels) <= 4 and max(map(_columns, labels)) + extra <= _INSIDE_WIDTH


def wrapped(text: str, width: int) -> str:
    """In lines of about `width` Latin letters, of which an East Asian one takes two."""
    return textwrap.fill(text, max(width * len(text) // max(_columns(text), 1), 1))


def add_fallback_fonts(ax: "Axes", look: Look) -> bool:
    """Give East Asian text the fonts that it needs, and say whether there was any."""
    from matplotlib.text import Text

    from rocwise.report.figures.fonts import fallback_families

    texts = [each for each in ax.findobj(Text) if _columns(each.get_text()) > len(each.get_text())]
    for text in texts:
        text.set_fontfamily([*text.get_fontfamily(), *fallback_families(look.writer.lang)])
    return bool(texts)


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
