"""Whether probabilities mean what they say, and whether acting on them does good."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rocwise.errors import InputError
from rocwise.stats.arrays import Array, logit, quiet_division
from rocwise.stats.chi_square import ChiSquare
from rocwise.stats.descriptives import QuantileMethod, quantile
from rocwise.stats.estimate import Estimate, critical_z
from rocwise.stats.logistic import Problem
from rocwise.stats.tally import Tally

_GROUPS = 10
#: Probabilities of exactly 0 or 1 have no logit.
_EXTREME = 1e-9


class RiskGroups(NamedTuple):
    """Tenths of the subjects by probability, with ties kept together."""

    n: Array
    observed: Array
    expected: Array


@dataclass(frozen=True, eq=False)
class Calibration:
    """A perfect `slope` is 1. A perfect `intercept`, with the slope held at 1, is 0."""

    slope: Estimate
    intercept: Estimate
    brier: float
    tally: Tally = field(repr=False)

    @property
    def groups(self) -> RiskGroups:
        return risk_groups(self.tally)

    def net_benefit(
        self, thresholds: Array, prevalence: float | None = None
    ) -> tuple[Array, Array]:
        """Vickers and Elkin's (2006) net benefit of the probabilities, and of treating everyone."""
        tally = self.tally
        prevalence = prevalence or tally.n_positive / (tally.n_positive + tally.n_negative)
        shares = tally.counts(tally.scores.searchsorted(thresholds)).at_prevalence(prevalence)
        odds = thresholds / (1 - thresholds)
        return shares.tp - shares.fp * odds, prevalence - (1 - prevalence) * odds


def calibrate(tally: Tally, confidence_level: float, *, with_intervals: bool = True) -> Calibration:
    """Cox's (1958) recalibration and Brier's (1950) score, from a tally of probabilities."""
    tally = tally.facing("higher")
    p = tally.scores.astype(float)
    if not 0 <= p[0] <= p[-1] <= 1:
        raise InputError("not_probabilities", low=float(p[0]), high=float(p[-1]))
    weights = np.concatenate([tally.positives, tally.negatives]).astype(float)
    outcome = np.arange(len(weights)) < len(p)
    log_odds = np.tile(logit(p.clip(_EXTREME, 1 - _EXTREME)), 2)
    ones = np.ones((1, len(weights)))

    def last_coefficient(problem: Problem) -> Estimate:
        fits = problem.fit(weights[None])
        if not fits.converged[0] or len(p) < len(problem.columns):
            return Estimate(np.nan)
        beta = fits.coefficients[0]
        if not (with_intervals and tally.is_whole):
            return Estimate(beta[-1])
        se = np.sqrt(np.linalg.pinv(problem.information(beta, weights))[-1, -1])
        margin = critical_z(confidence_level) * se
        return Estimate(beta[-1], beta[-1] - margin, beta[-1] + margin, se, method="wald")

    slope = last_coefficient(Problem(np.vstack([ones, log_odds]), outcome))
    intercept = last_coefficient(Problem(ones, outcome, offset=log_odds))
    return Calibration(
        slope, intercept, float(np.average((np.tile(p, 2) - outcome) ** 2, weights=weights)), tally
    )


def risk_groups(tally: Tally) -> RiskGroups:
    counts = tally.positives + tally.negatives
    method: QuantileMethod = "linear" if tally.is_whole else "observed"
    cumulative = counts.cumsum()
    edges = [
        quantile(tally.scores, cumulative, step / _GROUPS, method) for step in range(1, _GROUPS)
    ]
    starts = np.unique([0, *tally.scores.searchsorted(edges, "right")])
    starts = starts[starts < len(tally)]
    return RiskGroups(
        *(
            np.add.reduceat(each, starts)
            for each in (counts, tally.positives, counts * tally.scores)
        )
    )


@quiet_division
def hosmer_lemeshow(tally: Tally) -> ChiSquare | None:
    """Hosmer and Lemeshow's (1980) test of a model on the rows that it was fitted to."""
    n, observed, expected = risk_groups(tally)
    terms = (observed - expected) ** 2 / (expected * (1 - expected / n))
    return ChiSquare.of(np.nansum(terms), len(n) - 2) if len(n) > 2 else None
