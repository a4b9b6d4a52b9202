"""Criteria for the best cutoff, and the search that applies one to a tally or a stack."""

from dataclasses import dataclass

import numpy as np

from rocwise.stats import measures
from rocwise.stats.arrays import Array, quiet_division
from rocwise.stats.measures import Measure
from rocwise.stats.tally import Tally

# Wide enough for rounding in a measure, too narrow to join two different values of J.
_ROUNDING = 8 * np.finfo(float).eps


@dataclass(frozen=True)
class Criterion:
    """A cutoff is the better the higher its `merit`."""

    name: str
    merit: Measure


YOUDEN = Criterion("youden", measures.youden)


def best_cuts(tally: Tally, criterion: Criterion) -> Array:
    """All optimal cuts, the most sensitive first; none where none beats a constant answer."""
    merit = _merit(tally, criterion)
    cuts = np.flatnonzero(_is_best(merit))
    return cuts[:0] if cuts[0] == 0 or cuts[-1] == len(tally) else cuts


def leading_cuts(replicates: Tally, criterion: Criterion, strict: bool) -> Array:
    """The most sensitive optimal cut of each replicate, stated on a score that was drawn."""
    merit = _merit(replicates, criterion)
    is_empty = (replicates.positives + replicates.negatives) == 0
    (merit[..., 1:] if strict else merit[..., :-1])[is_empty] = -np.inf
    return np.asarray(_is_best(merit).argmax(axis=-1))


@quiet_division
def _merit(tally: Tally, criterion: Criterion) -> Array:
    merit = np.array(criterion.merit(*tally.counts()), float)
    merit[np.isnan(merit)] = -np.inf
    return merit


@quiet_division
def _is_best(merit: Array) -> Array:
    best = merit.max(axis=-1, keepdims=True)
    slack = np.where(np.isfinite(best), _ROUNDING * np.maximum(np.abs(best), 1), 0)
    return np.asarray(merit >= best - slack)
