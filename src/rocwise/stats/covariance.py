"""The covariance of several markers' AUCs on the same subjects."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rocwise.stats.arrays import Array, blocks, dot, quiet_division
from rocwise.stats.sample import Sample
from rocwise.stats.threads import in_parallel
from rocwise.stats.variance import placements


@quiet_division
def auc_covariance(samples: Sequence[Sample]) -> Array:
    """DeLong, DeLong and Clarke-Pearson (1988); for clusters, Obuchowski (1997)."""
    subjects = samples[0].subjects
    is_large = len(subjects) > 100_000
    deviations = list(
        in_parallel(
            lambda each: each.per_row(partial(placements, each.tally)), samples, worthwhile=is_large
        )
    )
    covariance, by_cluster = np.zeros((len(samples), len(samples))), []
    for members in subjects.is_positive, ~subjects.is_positive:
        weights = members if subjects.weights is None else members * subjects.weights
        n = units = np.float64(
            np.count_nonzero(members) if subjects.weights is None else weights.sum()
        )
        if subjects.clusters is None:
            parts = (
                np.stack([each[block] for each in deviations]) for block in blocks(len(subjects))
            )
            products = sum(
                dot((part * weights[block])[:, None], part)
                for part, block in zip(parts, blocks(len(subjects)), strict=True)
            )
        else:
            totals = subjects.cluster_totals(np.stack(deviations) * members)
            products, units = (
                dot(totals[:, None], totals),
                np.float64(np.count_nonzero(subjects.cluster_totals(members))),
            )
            by_cluster.append(totals / n)
        covariance += products / n**2 * (units / (units - 1) if units > 1 else np.nan)
    if by_cluster:
        cross = by_cluster[0] @ by_cluster[1].T
        covariance += (cross + cross.T) * subjects.n_clusters / np.float64(subjects.n_clusters - 1)
    return covariance
