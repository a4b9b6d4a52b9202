"""Figures along the marker's own scale, and the predictive values of a cutoff."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rocwise.report.figures.look import GUIDE, Look, letters_across, wrapped
from rocwise.stats import measures
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.arrays import Array, quiet_division
from rocwise.stats.criteria import YOUDEN
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.densities import kernel_density
from rocwise.stats.model_validation import ModelValidation
from rocwise.stats.thinning import grid_cuts, thinned
from rocwise.stats.validation import CutoffValidation
from rocwise.text import terms
from rocwise.text.words import mark

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_MOST_DOTS = 300
_MOST_BARS = 40
_MOST_POINTS = 1000


def positions(curve: Curve, scores: Array) -> Array:
    """Where scores go on an axis: infinite ones, such as "<0.01", just beyond the finite ones."""
    finite = curve.tally.scores[np.isfinite(curve.tally.scores)].astype(float)
    low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 0.0)
    margin = (high - low) / 12 or 1
    return np.asarray(
        np.nan_to_num(scores.astype(float), posinf=high + margin, neginf=low - margin)
    )


def draw_distributions(
    ax: "Axes", look: Look, curve: Curve, cutoff: Cutoff | None, name: str = ""
) -> None:
    w, tally = look.writer, thinned(curve.tally.facing("higher"), _MOST_POINTS)
    x, entries = positions(curve, tally.scores), []
    classes = {
        w.say("Condition absent"): tally.negatives,
        w.say("Condition present"): tally.positives,
    }
    as_dots = tally.is_whole and curve.n_positive + curve.n_negative <= _MOST_DOTS
    y_label = (
        ""
        if as_dots
        else w.say("Share of the class")
        if len(x) <= _MOST_BARS or curve.labels
        else w.say("Density")
    )
    for position, (label, counts) in enumerate(classes.items()):
        style = look.line(position)
        if as_dots:
            _dots(ax, x, counts.astype(int), position, style["color"])
        elif len(x) <= _MOST_BARS or curve.labels:
            centres, shares, step = bars(x, counts)
            entries.append(
                (
                    ax.bar(
                        centres + (position - 0.5) * 0.42 * step,
                        shares,
                        0.42 * step,
                        color=style["color"],
                    )[0],
                    label,
                )
            )
        else:
            at = np.linspace(x[0], x[-1], 400)
            ax.fill_between(
                at,
                density := kernel_density(x, counts, at),
                color=style["color"],
                alpha=0.15,
                linewidth=0,
            )
            entries.append((ax.plot(at, density, **style)[0], label))
    _score_axis(ax, look, curve, name or w.say("Score"), y_label)
    if as_dots:
        ax.set_yticks([0, 1], [wrapped(label, 10) for label in classes])
        ax.set_ylim(-0.6, 1.6)
    if entries := [*entries, *_cutoff_line(ax, look, curve, cutoff)]:
        look.legend(ax, entries, None)


@quiet_division
def draw_criterion(
    ax: "Axes", look: Look, curve: Curve, cutoff: Cutoff | None, name: str = ""
) -> None:
    w, cuts = look.writer, grid_cuts(curve.tally, most=_MOST_POINTS)[:-1]
    counts, x = curve.tally.counts(cuts), positions(curve, curve.tally.scores[cuts])
    lines = {
        w.say("Sensitivity"): measures.sensitivity(*counts),
        w.say("Specificity"): measures.specificity(*counts),
    }
    criterion = cutoff.choice.criterion if cutoff and cutoff.choice else YOUDEN
    if needed := criterion.requirement:
        if needed.measure in ("ppv", "npv"):
            lines[w.say(terms.MEASURES[needed.measure])] = needed.value(counts)
        if not needed.measure.startswith("lr"):
            ax.axhline(needed.bound, **GUIDE)
    else:
        lines[w.say(terms.MERITS.get(criterion.name, mark("Criterion")))] = (
            criterion.sign * criterion.merit(*counts)
        )
    entries = [
        (ax.plot(x, y, drawstyle="steps-pre", **look.line(position))[0], label)
        for position, (label, y) in enumerate(lines.items())
    ]
    _score_axis(ax, look, curve, w.labelled(name, w.say("Cutoff")), "")
    look.legend(ax, [*entries, *_cutoff_line(ax, look, curve, cutoff)], None)


def draw_bootstrap(
    ax: "Axes",
    look: Look,
    curve: Curve,
    validation: CutoffValidation | ModelValidation,
    cutoff: Cutoff | None,
    name: str = "",
) -> None:
    if isinstance(validation, ModelValidation):
        chosen = validation.cutoffs
    else:
        chosen = positions(
            curve,
            curve.ruler(strict=bool(cutoff and "=" not in cutoff.operator)).values()[
                validation.cuts
            ],
        )
    centres, shares, step = bars(*np.unique(chosen, return_counts=True))
    ax.bar(centres, shares, 0.85 * step, color=look.line(0)["color"])
    _score_axis(
        ax,
        look,
        curve,
        look.writer.labelled(name, look.writer.say("Cutoff")),
        look.writer.say("Share of resamples"),
    )
    if entries := _cutoff_line(ax, look, curve, cutoff):
        look.legend(ax, entries, None)


@quiet_division
def draw_predictive_values(ax: "Axes", look: Look, accuracy: Accuracy) -> None:
    w, prevalences = look.writer, np.linspace(0.001, 0.999, 300)
    shares = accuracy.counts.at_prevalence(prevalences)
    entries = [
        (
            ax.plot(prevalences, measures.MEASURES[name](*shares), **look.line(position))[0],
            w.say(terms.MEASURES[name]),
        )
        for position, name in enumerate(["ppv", "npv"])
    ]
    stated = accuracy.prevalence or accuracy.sample_prevalence
    entries.append(
        (ax.axvline(stated, **GUIDE), w.labelled(w.say("Prevalence"), w.percent(stated)))
    )
    look.frame(ax, w.say("Prevalence"), w.say("Predictive value"))
    look.localise(ax.xaxis, ax.yaxis)
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    look.legend(ax, entries, None)


def _dots(ax: "Axes", x: Array, counts: Array, row: int, colour: str) -> None:
    """One dot a subject, with those of nearly the same score stacked around the row's line."""
    scores = np.repeat(x, counts)
    bins = np.rint((scores - x[0]) / ((x[-1] - x[0]) or 1) * 60).astype(int)
    rank = np.arange(len(bins)) - bins.searchsorted(bins)
    sizes = np.bincount(bins)[bins]
    offsets = (rank - (sizes - 1) / 2) * np.minimum(0.075, 0.85 / sizes)
    ax.plot(scores, row + offsets, "o", color=colour, markersize=4.5, markeredgewidth=0, alpha=0.85)


def bars(x: Array, counts: Array) -> tuple[Array, Array, float]:
    """A bar for each value where those are few and evenly enough spread; else a histogram."""
    step = float(np.diff(x).min()) if len(x) > 1 else 1.0
    if (x[-1] - x[0]) / step <= 2 * _MOST_BARS:
        return x, counts / counts.sum(), step
    shares, edges = np.histogram(x, _MOST_BARS, weights=counts / counts.sum())
    return (edges[:-1] + edges[1:]) / 2, shares, float(edges[1] - edges[0])


def _score_axis(ax: "Axes", look: Look, curve: Curve, x_label: str, y_label: str) -> None:
    look.frame(ax, x_label, y_label)
    look.localise(ax.xaxis, ax.yaxis)
    if curve.labels:
        places = positions(curve, np.array(list(curve.labels)))
        ticks = dict(zip(places.tolist(), curve.labels.values(), strict=True))
        if np.isinf(list(curve.labels)).any():
            low, high = ax.get_xlim()
            clear = [
                tick
                for tick in ax.get_xticks()
                if low < tick < high and np.abs(places - tick).min() > (high - low) / 10
            ]
            ticks |= {tick: look.writer.significant(float(tick), 6) for tick in clear}
        _label_ticks(ax, ticks)


def _label_ticks(ax: "Axes", ticks: dict[float, str]) -> None:
    """Wrapped to the room between ticks, or slanted where even single words do not fit."""
    room = letters_across(ax) // len(ticks) - 1
    if all(len(word) <= room for label in ticks.values() for word in label.split()):
        slant: dict[str, Any] = {}
    else:
        slant, room = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}, 24
    labels = [wrapped(label, room) for label in ticks.values()]
    ax.set_xticks(list(ticks), labels, parse_math=False, **slant)


def _cutoff_line(
    ax: "Axes", look: Look, curve: Curve, cutoff: Cutoff | None
) -> list[tuple["Artist", str]]:
    if cutoff is None:
        return []
    line = ax.axvline(
        positions(curve, np.array([cutoff.value]))[0],
        color="#222222",
        linewidth=1,
        linestyle=(0, (4, 2)),
    )
    return [(line, look.writer.labelled(look.writer.say("Cutoff"), look.writer.rule(cutoff.rule)))]
