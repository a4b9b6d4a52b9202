"""Adjusting p-values for their number. A NaN is not a test, and stays NaN."""

import numpy as np

from rocwise.stats.arrays import Array


def holm(p: Array) -> Array:
    """Holm's (1979) step-down bound on the chance of any false finding."""
    order = _ascending(p)
    return _placed(np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)), order, len(p))


def _ascending(p: Array) -> Array:
    return np.argsort(p)[: np.count_nonzero(~np.isnan(p))]


def _placed(values: Array, order: Array, size: int) -> Array:
    adjusted = np.full(size, np.nan)
    adjusted[order] = np.minimum(values, 1)
    return adjusted
