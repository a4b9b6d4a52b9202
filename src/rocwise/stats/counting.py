"""The ways to build a tally from rows. Each gives the same tally; they differ in speed."""

import numpy as np

from rocwise.stats.arrays import Array, Mask
from rocwise.stats.tally import Tally
from rocwise.stats.threads import in_parallel

_THREADS_HELP_FROM = 100_000


def count(is_positive: Mask, scores: Array) -> Tally:
    """Tally unweighted rows, in ascending order of score."""
    if scores.dtype.kind == "i":
        lowest = scores.min()
        if (span := int(scores.max()) - int(lowest) + 1) <= len(scores):
            return _count_small_integers(is_positive, scores, lowest, span)
    return _sort_and_merge(is_positive, scores)


def rank(scores: Array) -> tuple[Array, Array]:
    """The distinct scores in ascending order, and each row's position among them."""
    return np.unique(scores, return_inverse=True)


def stacked(is_positive: Mask, scores: Array, *weightings: Array) -> list[Tally]:
    """One stack of tallies for each weighting, with a row for each row of `scores`.

    The rows are equally long: tied scores are counted at their first place, and the rest is empty.
    """
    order = scores.argsort(axis=1)
    ordered, width = np.take_along_axis(scores, order, 1), scores.shape[1]
    is_new = np.ones(scores.shape, bool)
    is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    first_place = np.maximum.accumulate(np.where(is_new.ravel(), np.arange(scores.size), 0))
    cells = 2 * first_place + is_positive[order].ravel()
    tallies = []
    for weights in weightings:
        counts = np.bincount(cells, np.take_along_axis(weights, order, 1).ravel(), 2 * scores.size)
        counts = counts.reshape(-1, width, 2)
        tallies.append(Tally(ordered, counts[..., 1], counts[..., 0]))
    return tallies


def _count_small_integers(is_positive: Mask, scores: Array, lowest: int, span: int) -> Tally:
    cells = np.subtract(scores, lowest, dtype=np.intp)
    cells *= 2
    cells += is_positive
    counts = np.bincount(cells, minlength=2 * span).reshape(span, 2)
    seen = np.flatnonzero(counts.any(axis=1))
    return Tally(seen + lowest, counts[seen, 1], counts[seen, 0])


def _sort_and_merge(is_positive: Mask, scores: Array) -> Tally:
    # Sorting values is three times as fast as sorting indices, and a stable sort of two sorted
    # runs is a single merge.
    negatives, positives = in_parallel(
        lambda rows: np.sort(scores.compress(rows)),
        [~is_positive, is_positive],
        worthwhile=len(scores) >= _THREADS_HELP_FROM,
    )
    both = np.concatenate([negatives, positives])
    order = both.argsort(kind="stable")
    ordered, labels = both.take(order), (order >= len(negatives)).astype(np.int64)
    is_new = ordered[1:] != ordered[:-1]
    tally = Tally(ordered, labels, 1 - labels)
    return tally if is_new.all() else tally.merged(np.flatnonzero(np.append(True, is_new)))
