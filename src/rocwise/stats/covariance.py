"""The covariance of several markers' AUCs on the same subjects."""

from collections.abc import Sequence

import numpy as np

from rocwise.stats.arrays import Array, quiet_division
from rocwise.stats.sample import Sample
from rocwise.stats.threads import in_parallel
from rocwise.stats.variance import placements


@quiet_division
def auc_covariance(samples: Sequence[Sample]) -> Array:
    """DeLong, DeLong and Clarke-Pearson (1988); for clusters, Obuchowski (1997)."""
    subjects = samples[0].subjects
    classes = subjects.is_positive, ~subjects.is_positive
    rows = [np.flatnonzero(members) for members in classes]

    def influence(sample: Sample) -> list[Array]:
        index = sample.index
        return [
            each.take(index.take(own))
            for each, own in zip(placements(sample.tally), rows, strict=True)
        ]

    by_marker = list(in_parallel(influence, samples, worthwhile=len(subjects) > 100_000))
    covariance, by_cluster = np.zeros((len(samples), len(samples))), []
    for own, deviations in zip(rows, map(np.stack, zip(*by_marker, strict=True)), strict=True):
        weights = None if subjects.weights is None else subjects.weights[own]
        n = units = np.float64(len(own) if weights is None else weights.sum())
        weighted = deviations if weights is None else deviations * weights
        if subjects.clusters is not None:
            clusters = subjects.clusters[own]
            weighted = deviations = np.stack(
                [np.bincount(clusters, each, subjects.n_clusters) for each in weighted]
            )
            units = np.float64(len(np.unique(clusters)))
            by_cluster.append(weighted / n)
        covariance += (
            weighted @ deviations.T / n**2 * (units / (units - 1) if units > 1 else np.nan)
        )
    if by_cluster:
        cross = by_cluster[0] @ by_cluster[1].T
        covariance += (cross + cross.T) * subjects.n_clusters / np.float64(subjects.n_clusters - 1)
    return covariance
