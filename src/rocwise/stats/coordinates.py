"""The coordinates table: one row for every cut."""

import math

import numpy as np

from rocwise.stats.arrays import Array, quiet_division
from rocwise.stats.measures import MEASURES
from rocwise.stats.rules import Ruler

_MEASURES = ("sensitivity", "specificity", "youden", "ppv", "npv", "lr_positive", "lr_negative")


@quiet_division
def coordinates(ruler: Ruler, prevalence: float | None, margin: float = math.inf) -> dict[str, Array]:
    tally = ruler.tally
    counts = tally.counts()
    rebased = counts if prevalence is None else counts.at_prevalence(prevalence)
    operators = np.full(len(tally) + 1, ruler.operator(1), "U2")
    operators[[0, -1]] = ruler.operator(0), ruler.operator(len(tally))
    cell_type = np.int64 if tally.is_whole else float
    return {
        "operator": operators,
        "value": ruler.values(),
        "midpoint": ruler.midpoints(margin),
        **{name: count.astype(cell_type) for name, count in counts._asdict().items()},
        **{
            name: MEASURES[name](*(rebased if name in ("ppv", "npv") else counts))
            for name in _MEASURES
        },
    }
