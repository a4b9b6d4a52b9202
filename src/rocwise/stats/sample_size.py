"""How many subjects a study needs, what power it has, and what it could detect."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from rocwise.errors import InputError

_NORMAL = NormalDist()
#: Obuchowski, Lieber and Wians (2004) advise against fewer in either class.
FEWEST_IN_A_CLASS = 10


class Effect(NamedTuple):
    """A difference in AUC, with its variance times the number of cases under each hypothesis."""

    size: float
    null_variance: float
    variance: float


@dataclass(frozen=True)
class Test:
    alpha: float
    sides: int

    @property
    def _critical(self) -> float:
        return _NORMAL.inv_cdf(1 - self.alpha / self.sides)

    def cases(self, effect: Effect, power: float) -> float:
        reach = self._critical * math.sqrt(effect.null_variance) + _NORMAL.inv_cdf(
            power
        ) * math.sqrt(effect.variance)
        return (max(reach, 0) / effect.size) ** 2

    def power(self, effect: Effect, cases: float) -> float:
        excess = abs(effect.size) * math.sqrt(cases) - self._critical * math.sqrt(
            effect.null_variance
        )
        return _NORMAL.cdf(excess / math.sqrt(effect.variance))

    def detectable(
        self, effect_at: Callable[[float], Effect], baseline: float, cases: float, power: float
    ) -> float:
        """The lowest AUC above `baseline` that has this power."""
        low, high = baseline, 1 - 1e-9
        if self.power(effect_at(high), cases) < power:
            raise InputError("nothing_detectable")
        for _ in range(50):
            middle = (low + high) / 2
            low, high = (
                (middle, high) if self.power(effect_at(middle), cases) < power else (low, middle)
            )
        return high


def auc_variance(auc: float, ratio: float) -> float:
    """Obuchowski's (1994) binormal variance, for one case and `ratio` controls."""
    a = 1.414 * _NORMAL.inv_cdf(auc)
    return 0.0099 * math.exp(-(a**2) / 2) * (5 * a**2 + 8 + (a**2 + 8) / ratio)


def one_auc(auc: float, null_auc: float, ratio: float) -> Effect:
    return Effect(auc - null_auc, auc_variance(null_auc, ratio), auc_variance(auc, ratio))


def two_aucs(auc: float, other: float, ratio: float, correlation: float) -> Effect:
    """Hanley and McNeil's (1983) approach. `correlation` is between the scores, within a class."""

    def of_difference(one: float, another: float) -> float:
        first, second = auc_variance(one, ratio), auc_variance(another, ratio)
        return (
            first
            + second
            - 2 * area_correlation(one, another, correlation) * math.sqrt(first * second)
        )

    mean = (auc + other) / 2
    return Effect(auc - other, of_difference(mean, mean), of_difference(auc, other))


def area_correlation(auc: float, other: float, correlation: float) -> float:
    """The correlation of two estimated AUCs under the binormal model with equal variances."""

    def covariance(one: float, another: float, rho: float) -> float:
        # Φ₂(h, k; ρ/2) − Φ(h) Φ(k), as the integral of the bivariate density over its correlation.
        h, k = _NORMAL.inv_cdf(one), _NORMAL.inv_cdf(another)
        nodes, weights = np.polynomial.legendre.leggauss(24)
        r = (nodes + 1) * rho / 4
        density = np.exp(-(h**2 - 2 * r * h * k + k**2) / (2 * (1 - r**2))) / (
            2 * np.pi * np.sqrt(1 - r**2)
        )
        return float(weights @ density * rho / 4)

    return covariance(auc, other, correlation) / math.sqrt(
        covariance(auc, auc, 1) * covariance(other, other, 1)
    )


def for_half_width(variance: float, half_width: float, alpha: float) -> float:
    """The count whose two-sided normal interval is ± `half_width` (Buderer 1996)."""
    return _NORMAL.inv_cdf(1 - alpha / 2) ** 2 * variance / half_width**2


def class_sizes(cases: float, ratio: float) -> tuple[int, int]:
    """Whole numbers of cases and controls, in this ratio and with enough in each class."""
    cases = max(cases, FEWEST_IN_A_CLASS, FEWEST_IN_A_CLASS / ratio)
    return round_up(cases), round_up(cases * ratio)


def round_up(count: float) -> int:
    return math.ceil(count - 1e-9)
