"""A dataset's columns in the forms that analyses need: as scores, and as predictors."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from rocwise.data.column import Cell, Column
from rocwise.data.levels import Levels, levels_of
from rocwise.data.scores import Scores, measurements_of, scores_of
from rocwise.errors import InputError
from rocwise.stats import counting
from rocwise.stats.arrays import totals_by
from rocwise.stats.descriptives import quantile
from rocwise.study.cohort import Cohort


@dataclass(frozen=True, eq=False)
class Variables:
    """`medians` fill the gaps of their columns."""

    column: Callable[[str], Column]
    order: Mapping[str, Sequence[Cell]] = field(default_factory=dict)
    categorical: Collection[str] = ()
    numeric: Collection[str] = ()
    medians: Mapping[str, float] = field(default_factory=dict)
    _read: dict[str, Scores] = field(default_factory=dict, repr=False)

    def label(self, name: str) -> str:
        return self.column(name).label or name

    def observed(self, name: str) -> Scores:
        if name not in self._read:
            self._read[name] = scores_of(self.column(name), self.order.get(name))
        return self._read[name]

    def scores(self, name: str) -> Scores:
        scores = self.observed(name)
        if name not in self.medians:
            return scores
        values = np.where(scores.is_missing, self.medians[name], scores.values)
        return replace(scores, values=values, is_missing=np.zeros(len(values), bool))

    def is_categorical(self, name: str) -> bool:
        """Words are, and so is what the user or the file marks. A typo among numbers is an error."""
        if name in self.numeric:
            return False
        if name in self.categorical or self.column(name).nominal:
            return True
        try:
            return self.observed(name).is_ordinal
        except InputError as error:
            if error.code != "words_without_order":
                raise
            return True

    def levels(self, name: str) -> Levels:
        return levels_of(self.column(name))

    def measurements(self, name: str) -> Scores:
        if self.observed(name).labels:
            measurements_of(self.column(name))
        return self.scores(name)

    def imputing(self, names: Collection[str], donors: Cohort) -> "Variables":
        """With each of these columns' median among the `donors`, whatever their class."""
        medians = {}
        for name in names:
            scores = self.observed(name)
            if len((known := donors.complete(scores)).subjects):
                distinct, index = counting.rank(known.of(scores.values))
                counts = totals_by(index, known.subjects.frequencies, len(distinct))
                is_exact = not scores.labels and known.subjects.is_whole
                medians[name] = quantile(
                    distinct, counts.cumsum(), 0.5, "linear" if is_exact else "observed"
                )
        return replace(self, medians=medians)
