"""How figures look."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rocwise.report.writer import Writer

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

#: Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_PATTERNS = ("-", (0, (5, 2)), (0, (1, 1.3)), (0, (6, 1.5, 1.2, 1.5)))
GUIDE: dict[str, Any] = {
    "color": "#8a8f98",
    "linewidth": 0.8,
    "linestyle": (0, (4, 3)),
    "zorder": 1,
}
_LEGEND_WIDTH = 72
#: About the length of what follows a name in a legend: an AUC, its interval and a cutoff.
_DETAIL_WIDTH = 36


@dataclass(frozen=True)
class Look:
    writer: Writer = field(default_factory=Writer)

    def line(self, position: int) -> dict[str, Any]:
        """The style of the nth series. Patterns begin where the colours run out."""
        lap, colour = divmod(position, len(_COLOURS))
        return {
            "color": _COLOURS[colour],
            "linestyle": _PATTERNS[lap % len(_PATTERNS)],
            "linewidth": 1.7,
        }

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
        labels = [textwrap.fill(label, _LEGEND_WIDTH) for _, label in entries]
        fits = _fit_inside([label for _, label in entries], 0)
        place: dict[str, Any] = {"loc": corner}
        if not (corner and fits):
            place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.4}
        legend = ax.legend(
            [artist for artist, _ in entries], labels, frameon=False, fontsize="small", **place
        )
        for text in legend.get_texts():
            text.set_parse_math(False)


def square_size(names: Sequence[str], *, inside: bool = False) -> tuple[float, float]:
    """A square plot, with room below for a legend of these series unless it fits `inside`."""
    if inside and _fit_inside(names, _DETAIL_WIDTH):
        return 5.2, 5.2
    return 5.2, 5.2 + 0.19 * sum((len(name) + _DETAIL_WIDTH) // _LEGEND_WIDTH + 1 for name in names)


def _fit_inside(labels: Sequence[str], extra: int) -> bool:
    return len(labels) <= 4 and max(map(len, labels)) + extra <= 52
