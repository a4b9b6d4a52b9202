"""The rows of a study: who can be analysed, and why the others cannot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

import numpy as np

from rocwise.data.outcome import Outcome
from rocwise.data.scores import Scores
from rocwise.errors import InputError, require_choice
from rocwise.stats.arrays import Array, Mask
from rocwise.stats.choices import DirectionChoice
from rocwise.stats.curve import Curve
from rocwise.stats.sample import Sample, Subjects


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows kept (None for all), their subjects, and the rows left out for each reason."""

    rows: Array | None
    subjects: Subjects
    dropped: Mapping[str, int]

    def of(self, values: Array) -> Array:
        return values if self.rows is None else values[self.rows]

    def curve(self, scores: Scores, direction: str) -> Curve:
        require_choice("direction", direction, get_args(DirectionChoice))
        values = self.of(scores.values)
        sample = Sample(self.subjects, values, "lower" if direction == "lower" else "higher")
        if direction == "auto" and sample.tally.auc < 0.5:
            sample = Sample(self.subjects, values, "lower")
        return Curve(
            sample.tally, sample, scores.labels, sum(self.dropped.values()), scores.measured
        )


@dataclass(frozen=True, eq=False)
class Cohort:
    outcome: Outcome
    weights: Scores | None = None

    @property
    def is_eligible(self) -> Mask:
        eligible = ~(self.outcome.is_missing | self.outcome.is_other)
        return eligible if self.weights is None else eligible & (self.weights.values > 0)

    def select(self, name: str, gaps: Iterable[tuple[str, Mask]]) -> Selection:
        """The usable rows for the marker `name`, given the rows that lack each needed value."""
        reasons = [
            ("missing_outcome", self.outcome.is_missing),
            ("other_level", self.outcome.is_other),
        ]
        if self.weights is not None:
            reasons += [
                ("missing_weight", self.weights.is_missing),
                ("zero_weight", self.weights.values == 0),
            ]
        kept = np.ones(len(self.outcome.is_positive), bool)
        dropped: dict[str, int] = {}
        for reason, unusable in [*reasons, *gaps]:
            if count := int(np.count_nonzero(unusable & kept)):
                dropped[reason] = dropped.get(reason, 0) + count
                kept &= ~unusable
        subjects = Subjects(self.outcome.is_positive, self.weights.values if self.weights else None)
        rows = np.flatnonzero(kept) if dropped else None
        if rows is not None:
            subjects = subjects.take(rows)
        if (n_positive := int(np.count_nonzero(subjects.is_positive))) in (0, len(subjects)):
            n_negative = len(subjects) - n_positive
            raise InputError("one_class", column=name, n_positive=n_positive, n_negative=n_negative)
        return Selection(rows, subjects, dropped)
