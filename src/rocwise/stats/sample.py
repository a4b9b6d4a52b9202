"""A marker's rows, for the methods that need more than the tally."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocwise.stats import counting
from rocwise.stats.arrays import Array, Mask, totals_by
from rocwise.stats.choices import Direction
from rocwise.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class Subjects:
    """Who was studied. Both classes are present, weights are above 0 and clusters run from 0."""

    is_positive: Mask
    weights: Array | None = None
    clusters: Array | None = None

    def __len__(self) -> int:
        return len(self.is_positive)

    @property
    def frequencies(self) -> Array:
        return np.ones(len(self)) if self.weights is None else self.weights

    @cached_property
    def is_whole(self) -> bool:
        return self.weights is None or bool((self.weights == np.rint(self.weights)).all())

    @cached_property
    def n_clusters(self) -> int:
        return 0 if self.clusters is None else int(self.clusters.max()) + 1

    def cluster_totals(self, values: Array) -> Array:
        """The weighted sum of `values` in each cluster."""
        assert self.clusters is not None
        return totals_by(self.clusters, values * self.frequencies, self.n_clusters)

    def take(self, rows: Array) -> "Subjects":
        weights = None if self.weights is None else self.weights[rows]
        clusters = None if self.clusters is None else counting.rank(self.clusters[rows])[1]
        return Subjects(self.is_positive[rows], weights, clusters)


@dataclass(frozen=True, eq=False)
class Sample:
    """Subjects with one score each, none of them missing."""

    subjects: Subjects
    scores: Array
    direction: Direction = "higher"

    @cached_property
    def tally(self) -> Tally:
        if self.subjects.weights is None and "_ranked" not in self.__dict__:
            return counting.count(self.subjects.is_positive, self.scores).facing(self.direction)
        return self.retally(self.subjects.frequencies)

    @property
    def index(self) -> Array:
        """Each row's position in the tally."""
        return self._ranked[1]

    def retally(self, weights: Array) -> Tally:
        """The tally under other row weights; one tally for each row of `weights`."""
        scores, index = self._ranked
        counts = totals_by(2 * index + self.subjects.is_positive, weights, 2 * len(scores))
        return Tally(
            scores, counts[..., 1::2], counts[..., ::2], self.direction, self.subjects.is_whole
        )

    @cached_property
    def _ranked(self) -> tuple[Array, Array]:
        scores, index = counting.rank(self.scores)
        if self.direction == "higher":
            return scores, index
        return scores[::-1], len(scores) - 1 - index
