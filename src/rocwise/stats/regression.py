"""A logistic model of several predictors: its fit, its tests and its predictions."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from rocwise.caching import cached_property
from rocwise.errors import InputError
from rocwise.stats.arrays import Array, Mask, expit, quiet_division
from rocwise.stats.chi_square import ChiSquare, wald_test
from rocwise.stats.estimate import Estimate, critical_z, two_sided_p
from rocwise.stats.logistic import Problem
from rocwise.stats.sample import Subjects
from rocwise.stats.stepwise import Step, Stepwise
from rocwise.stats.threads import in_parallel, single_threaded_blas

_LARGE = 100_000
#: Σ p(1 − p) under the null model, for each term, from which the likelihood ratio keeps its size.
_INFORMATION_A_TERM = 3.5
INTERCEPT = "(intercept)"
_ROWS_FOR_SCALE = 10_000


class Regressor(NamedTuple):
    """One column of the design: a numeric predictor, or one `level` of a categorical one."""

    predictor: str
    level: str | None
    values: Array


@dataclass(frozen=True)
class Coefficient:
    """`estimate` is the log odds ratio, with Wald's interval and test."""

    predictor: str
    level: str | None
    estimate: Estimate

    @property
    def name(self) -> str:
        return self.predictor if self.level is None else f"{self.predictor} = {self.level}"

    @property
    @quiet_division
    def odds_ratio(self) -> Estimate:
        value, low, high = np.exp([self.estimate, self.estimate.low, self.estimate.high])
        return Estimate(value, low, high, p=self.estimate.p, method=self.estimate.method)


@dataclass(frozen=True, eq=False)
class Design:
    """The candidate predictors, standardised for fitting."""

    subjects: Subjects
    regressors: Sequence[Regressor]

    @cached_property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(each.predictor for each in self.regressors))

    @cached_property
    def term_of(self) -> Array:
        return np.array([-1, *(self.predictors.index(each.predictor) for each in self.regressors)])

    @property
    def problem(self) -> Problem:
        return self._standardised[0]

    @cached_property
    def _standardised(self) -> tuple[Problem, Array]:
        """The problem, and the matrix that takes its coefficients back to the original units."""
        columns = np.empty((len(self.regressors) + 1, len(self.subjects)))
        columns[0], back = 1, np.eye(len(columns))

        def standardise(position: int) -> None:
            name, values = self.regressors[position - 1].predictor, columns[position]
            values[:] = self.regressors[position - 1].values
            low, high = float(values.min()), float(values.max())
            if low == high or not math.isfinite(high - low):
                raise InputError(
                    "constant_predictor" if low == high else "infinite_predictor", column=name
                )
            # By medians: an outlier would squeeze all others together, as if they were separated.
            few = values[:: 1 + len(values) // _ROWS_FOR_SCALE]
            gaps = np.abs(few - (centre := np.median(few)))
            scale = np.median(gaps[gaps > 0]) if gaps.any() else high - low
            values -= centre
            values /= scale
            back[[0, position], position] = -centre / scale, 1 / scale

        list(
            in_parallel(
                standardise,
                range(1, len(columns)),
                worthwhile=len(self.subjects) > _LARGE,
            )
        )
        self._require_independent(columns @ columns.T)
        return Problem(columns, self.subjects.is_positive), back

    def _require_independent(self, products: Array) -> None:
        lengths = np.sqrt(np.diag(products))
        cosines = products / np.outer(lengths, lengths)
        for position in range(2, len(cosines)):
            shares = np.linalg.solve(cosines[:position, :position], cosines[:position, position])
            if 1 - shares @ cosines[:position, position] < 1e-10:
                involved = [
                    self.regressors[each].predictor
                    for each in np.flatnonzero(np.abs(shares[1:]) > 1e-5).tolist()
                ]
                raise InputError(
                    "collinear_predictor",
                    column=self.regressors[position - 1].predictor,
                    others=list(dict.fromkeys(involved)),
                )

    def columns_of(self, predictors: Collection[str]) -> Mask:
        return np.array([True, *(each.predictor in predictors for each in self.regressors)])

    def deviance(self, predictors: Collection[str]) -> float:
        """−2 log-likelihood at its maximum, which separated data also approach."""
        weights = self.subjects.frequencies
        if not predictors:
            counts = np.array([cases := weights @ self.subjects.is_positive, weights.sum() - cases])
            return float(-2 * counts @ np.log(counts / counts.sum()))
        return float(self.problem.fit(weights[None], self.columns_of(predictors)).deviance[0])

    def test(self, nested: Collection[str] = (), deviance: float | None = None) -> ChiSquare | None:
        """Whether all the predictors tell more than the `nested` ones alone.

        The likelihood-ratio test; Rao's (1948) score test where there is so little information
        that the former rejects too often; and for clusters, Rotnitzky and Jewell's (1990) robust one.
        """
        reduced, weights = self.columns_of(nested), self.subjects.frequencies
        if reduced.all() or not self.subjects.is_whole:
            return None
        df, enough = int((~reduced).sum()), _INFORMATION_A_TERM * len(self.regressors)
        null = self.problem.fit(weights[None], reduced) if nested else None
        cases, n = weights @ self.subjects.is_positive, weights.sum()
        spread = null.information[0, 0, 0] if null else cases * (n - cases) / n
        if self.subjects.clusters is None and spread > enough:
            full = self.deviance(self.predictors) if deviance is None else deviance
            return ChiSquare.of(
                (null.deviance[0] if null else self.deviance(())) - full, df, "likelihood-ratio"
            )
        return self._score_test(
            (null or self.problem.fit(weights[None], reduced)).coefficients[0], reduced
        )

    def _score_test(self, beta: Array, reduced: Mask) -> ChiSquare | None:
        weights, columns = self.subjects.frequencies, self.problem.columns
        information = self.problem.information(beta, weights)
        explained = information[~reduced][:, reduced] @ np.linalg.pinv(
            information[reduced][:, reduced]
        )
        if self.subjects.clusters is not None:
            scores = self._cluster_scores(beta)
            scores = scores[~reduced] - explained @ scores[reduced]
            robust = wald_test(scores.sum(axis=1), scores @ scores.T)
            return robust and replace(robust, method="robust-score")
        score = columns @ (weights * (self.subjects.is_positive - expit(beta @ columns)))
        score = score[~reduced] - explained @ score[reduced]
        variance = (
            information[~reduced][:, ~reduced] - explained @ information[reduced][:, ~reduced]
        )
        return ChiSquare.of(score @ np.linalg.lstsq(variance, score)[0], len(score), "score")

    @single_threaded_blas
    def fit(self, stepwise: Stepwise, confidence_level: float) -> "Regression":
        subjects, (problem, back) = self.subjects, self._standardised
        if stepwise.method != "enter" and (subjects.n_clusters or not subjects.is_whole):
            raise InputError("selection_needs_independence")
        weights = subjects.frequencies[None]
        free, steps = stepwise.select(problem, self.term_of, weights)
        fits, separated = problem.fit_safely(weights, free)
        beta, kept, deviance = fits.coefficients[0], free[0], float(fits.deviance[0])
        is_large = len(subjects) > _LARGE and not separated[0]
        information = fits.information[0] if is_large else problem.information(beta, weights[0])
        covariance = np.linalg.inv(information[kept][:, kept])
        if n := subjects.n_clusters:
            spread = covariance @ self._cluster_scores(beta)[kept]
            covariance = spread @ spread.T * (n / (n - 1) if n > 1 else np.nan)
        back = back[kept][:, kept]
        errors = np.sqrt(np.diag(back @ covariance @ back.T)) * (1 if subjects.is_whole else np.nan)
        names = [(INTERCEPT, None), *(each[:2] for each in self.regressors)]
        margin = critical_z(confidence_level) * errors
        coefficients = tuple(
            Coefficient(
                *names[column], Estimate(b, b - reach, b + reach, se, two_sided_p(b / se), "wald")
            )
            for column, b, se, reach in zip(
                np.flatnonzero(kept), back @ beta[kept], errors, margin, strict=True
            )
        )
        full = deviance if kept.all() and not separated[0] else self.deviance(self.predictors)
        null = self.deviance(())
        ratio = (
            ChiSquare.of(null - full, len(self.regressors), "likelihood-ratio")
            if subjects.is_whole and not n
            else None
        )
        return Regression(
            coefficients,
            deviance,
            null,
            float(weights.sum()),
            self.test((), full),
            ratio,
            bool(separated[0]),
            tuple(steps),
            kept,
        )

    def _cluster_scores(self, beta: Array) -> Array:
        columns = self.problem.columns
        return self.subjects.cluster_totals(
            columns * (self.subjects.is_positive - expit(beta @ columns))
        )


@dataclass(frozen=True, eq=False)
class Regression:
    """`test` is that of all candidate predictors against none, before any selection.

    It is `likelihood_ratio` wherever that can be trusted.
    """

    coefficients: tuple[Coefficient, ...]
    deviance: float
    null_deviance: float
    n: float
    test: ChiSquare | None
    likelihood_ratio: ChiSquare | None
    is_firth: bool
    steps: tuple[Step, ...]
    kept: Mask = field(repr=False)

    @property
    def nagelkerke(self) -> float:
        return math.expm1((self.deviance - self.null_deviance) / self.n) / math.expm1(
            -self.null_deviance / self.n
        )

    def predict(self, regressors: Sequence[Regressor]) -> Array:
        """Probabilities, summed column by column so that equal rows get equal values."""
        intercept, *slopes = (each.estimate.estimate for each in self.coefficients)
        eta = np.full(len(regressors[0].values), intercept)
        for slope, position in zip(slopes, np.flatnonzero(self.kept[1:]).tolist(), strict=True):
            eta += np.multiply(slope, regressors[position].values, dtype=float)
        return np.asarray(expit(eta))
