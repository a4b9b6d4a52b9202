"""Figures on matplotlib axes. Each function draws on `ax`, or on a new figure, and returns it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rocwise.report.figures.look import Look
from rocwise.report.figures.roc import Trace, draw_roc
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.estimate import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def roc(
    curve: Curve | Mapping[str, Curve], ax: "Axes | None" = None, *, cutoff: Cutoff | bool = True
) -> "Axes":
    """One curve, or several by name, with the AUC in the legend and the cutoff marked.

    `cutoff` is Youden's, or the one passed, or none if False.
    """
    curves = {"": curve} if isinstance(curve, Curve) else curve
    traces = [Trace(name, each, _auc(each), _marked(each, cutoff)) for name, each in curves.items()]
    ax = _axes(ax)
    draw_roc(ax, Look(), traces)
    return ax


def _auc(curve: Curve) -> Estimate:
    return curve.auc_interval() if curve.tally.is_whole else Estimate(curve.auc)


def _marked(curve: Curve, cutoff: Cutoff | bool) -> Cutoff | None:
    if isinstance(cutoff, Cutoff):
        return cutoff
    return curve.cutoff() if cutoff and curve.has_cutoff() else None


def _axes(ax: "Axes | None") -> "Axes":
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(layout="constrained")[1]
