"""The ROC curve of one marker, with its follow-up analyses as methods."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any, get_args

import numpy as np

from rocwise.errors import InputError, require_choice
from rocwise.stats import clustering, criteria, descriptives, measures, precision
from rocwise.stats.accuracy import Reporting, describe
from rocwise.stats.arrays import Array, Seed, plain
from rocwise.stats.auc_interval import Area, auc_interval
from rocwise.stats.calibration import Calibration, calibrate
from rocwise.stats.choices import Direction, IntervalMethod, ProportionMethod, SeMethod
from rocwise.stats.coordinates import coordinates
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.estimate import Estimate
from rocwise.stats.resampling import bootstrap_tallies, percentile_limits
from rocwise.stats.rules import Rule, Ruler
from rocwise.stats.sample import Sample
from rocwise.stats.tally import Tally
from rocwise.stats.validation import CutoffValidation, validate
from rocwise.stats.variance import VARIANCES

_MOST_TIES_LISTED = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """An empirical ROC curve. Make one with `rocwise.roc`.

    `labels` names the scores of a scale that has an order but no distances. A number serves
    as a cutoff only within `measured`.
    """

    tally: Tally
    sample: Sample | None = None
    labels: Mapping[float, str] = field(default_factory=dict)
    n_dropped: float = 0
    measured: tuple[float, float] = (-math.inf, math.inf)

    @property
    def auc(self) -> float:
        """The chance that a positive outranks a negative, a tie counting half."""
        return float(self.tally.auc)

    @property
    def gini(self) -> float:
        return 2 * self.auc - 1

    @property
    def ks(self) -> float:
        """Kolmogorov and Smirnov's statistic."""
        return descriptives.kolmogorov_smirnov(self.tally)

    @property
    def direction(self) -> Direction:
        return self.tally.direction

    @property
    def n_positive(self) -> float:
        return whole_if_possible(self.tally.n_positive)

    @property
    def n_negative(self) -> float:
        return whole_if_possible(self.tally.n_negative)

    @property
    def n_clusters(self) -> int:
        return self.sample.subjects.n_clusters if self.sample else 0

    @property
    def units(self) -> Tally | Sample:
        """What a bootstrap redraws: the tally's subjects, or the sample's clusters."""
        return self.rows() if self.n_clusters else self.tally

    @property
    def sensitivities(self) -> Array:
        """Sensitivity at every cut, from calling everyone positive to calling nobody."""
        return np.asarray(measures.sensitivity(*self.tally.counts()))

    @property
    def specificities(self) -> Array:
        return np.asarray(measures.specificity(*self.tally.counts()))

    def coordinates(
        self, *, strict: bool = False, prevalence: float | None = None
    ) -> dict[str, Array]:
        """Every cut's rule, counts and measures, as columns for polars or pandas."""
        return coordinates(self.ruler(strict), Reporting(prevalence=prevalence).prevalence)

    def auc_interval(
        self,
        method: IntervalMethod = "auto",
        *,
        confidence_level: float = 0.95,
        se: SeMethod = "delong",
    ) -> Estimate:
        """The AUC with its standard error, its interval, and that interval's p against 0.5.

        `auto` is the interval on the logit scale, or Newcombe's (2006) score interval where
        min(n₊, n₋) × min(A, 1 − A) < 3 or the variance is 0.
        """
        require_choice("interval", method, get_args(IntervalMethod))
        return auc_interval(self.area(se), method, confidence_level)

    def area(self, se: SeMethod = "delong") -> Area:
        """The AUC, its standard error and the class sizes."""
        require_choice("se", se, VARIANCES)
        self.require_whole_subjects()
        if self.n_clusters:
            if se != "delong":
                raise InputError("conflict", option="se", other_option="cluster")
            return clustering.clustered_area(self.rows())
        tally = self.tally
        return Area(tally.auc, np.sqrt(VARIANCES[se](tally)), tally.n_positive, tally.n_negative)

    def average_precision(
        self, *, confidence_level: float = 0.95, n_resamples: int = 1000, rng: Seed = None
    ) -> Estimate:
        """The area under the precision-recall steps. Only clusters need the resamples."""
        area = precision.average_precision(self.tally)
        if not self.tally.is_whole or (self.n_clusters and (area == 1 or not n_resamples)):
            return Estimate(area)
        if not self.n_clusters:
            return precision.precision_interval(self.tally, confidence_level)
        low, high = percentile_limits(
            self.replicates(precision.average_precision, n_resamples, rng), confidence_level
        )
        return Estimate(area, low, high, method="percentile")

    def calibration(self, *, confidence_level: float = 0.95) -> Calibration:
        """Slope, intercept, Brier score and net benefit, for scores that are probabilities."""
        if self.labels:
            raise InputError("only_ranks", option="probability")
        return calibrate(self.tally, confidence_level, with_intervals=not self.n_clusters)

    def mann_whitney(self) -> descriptives.MannWhitney:
        if self.n_clusters or not self.tally.is_whole:
            return descriptives.MannWhitney(float(self.tally.wins))
        return descriptives.mann_whitney(self.tally)

    def cutoff(
        self,
        *,
        strict: bool = False,
        prevalence: float | None = None,
        confidence_level: float = 0.95,
        proportion_interval: ProportionMethod = "wilson",
    ) -> Cutoff:
        """The cutoff with the highest Youden index; of several, the most sensitive."""
        reporting = Reporting(confidence_level, proportion_interval, prevalence)
        cuts = self._best_cuts()[:_MOST_TIES_LISTED].tolist()
        rules = tuple(map(self.ruler(strict).rule, cuts))
        tied = rules if len(rules) > 1 else ()
        return self.assess(rules[0], reporting, criterion="youden", tied=tied)

    def has_cutoff(self) -> bool:
        """Whether any cutoff beats giving every subject the same result."""
        return len(criteria.best_cuts(self.tally, criteria.YOUDEN)) > 0

    def at(
        self,
        value: float | str,
        *,
        strict: bool = False,
        prevalence: float | None = None,
        confidence_level: float = 0.95,
        proportion_interval: ProportionMethod = "wilson",
    ) -> Cutoff:
        """The accuracy of a cutoff fixed in advance: a number, or a label of the scale."""
        score = {label: score for score, label in self.labels.items()}.get(str(value))
        if score is None:
            if not isinstance(value, Real) or math.isnan(value):
                raise InputError("bad_cutoff", value=value)
            if not self.measured[0] <= (score := plain(value)) <= self.measured[1]:
                raise InputError(
                    "cutoff_not_measured", value=value, labels=list(self.labels.values())
                )
        reporting = Reporting(confidence_level, proportion_interval, prevalence)
        return self.assess(self.ruler(strict).given(score), reporting)

    def assess(self, rule: Rule, reporting: Reporting, **origin: Any) -> Cutoff:
        """The 2x2 table and measures of one of this curve's rules."""
        effective = None
        if self.n_clusters:
            effective = partial(
                clustering.effective_counts, tables=clustering.cluster_tables(self.rows(), rule.cut)
            )
        table = describe(
            self.tally.counts_at(rule.cut),
            reporting,
            whole=self.tally.is_whole,
            effective=effective,
        )
        return Cutoff(**table, rule=rule, **origin)

    def validate_cutoff(
        self,
        *,
        strict: bool = False,
        n_resamples: int = 1000,
        rng: Seed = None,
        confidence_level: float = 0.95,
    ) -> CutoffValidation:
        """Choose the cutoff anew in each bootstrap resample, and test it on those left out."""
        self.require_whole_subjects()
        return validate(
            self.units,
            self.ruler(strict),
            lambda replicates: criteria.leading_cuts(replicates, criteria.YOUDEN, strict),
            int(self._best_cuts()[0]),
            n_resamples,
            rng,
            Reporting(confidence_level).confidence_level,
        )

    def replicates(self, statistic: Callable[[Tally], Array], n_resamples: int, rng: Seed) -> Array:
        """A statistic of the tally in each bootstrap resample."""
        self.require_whole_subjects()
        return bootstrap_tallies(
            self.units, lambda batch: [statistic(batch.drawn)], n_resamples, rng
        )[0]

    def rows(self) -> Sample:
        if self.sample is None:
            raise InputError("needs_rows")
        return self.sample

    def ruler(self, strict: bool = False) -> Ruler:
        return Ruler(self.tally, strict, self.labels)

    def require_whole_subjects(self) -> None:
        if not self.tally.is_whole:
            raise InputError("fractional_weights")

    def _best_cuts(self) -> Array:
        if not len(cuts := criteria.best_cuts(self.tally, criteria.YOUDEN)):
            raise InputError("no_cutoff")
        return cuts

    def __repr__(self) -> str:
        dropped = f", n_dropped={self.n_dropped}" if self.n_dropped else ""
        return (
            f"Curve(auc={self.auc:.4f}, n_positive={self.n_positive}, "
            f"n_negative={self.n_negative}{dropped}, direction={self.direction!r})"
        )


def whole_if_possible(count: float) -> float:
    return int(count) if float(count).is_integer() else float(count)
