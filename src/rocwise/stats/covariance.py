"""The covariance of several markers' AUCs on the same subjects."""

from collections.abc import Sequence

import numpy as np

from rocwise.stats.arrays import Array, dot, quiet_division, totals_by
from rocwise.stats.sample import Sample
from rocwise.stats.threads import in_parallel
from rocwise.stats.variance import placements


@quiet_division
def auc_covariance(samples: Sequence[Sample]) -> Array:
    """DeLong, DeLong and Clarke-Pearson (1988); for clusters, Obuchowski (1997)."""
    subjects = samples[0].subjects
    is_large = len(subjects) > 100_000
    deviations = np.stack(
        list(
            in_parallel(
                lambda each: each.per_row(*placements(each.tally)), samples, worthwhile=is_large
            )
        )
    )
    covariance, by_cluster = np.zeros((len(samples), len(samples))), []
    for members in subjects.is_positive, ~subjects.is_positive:
        weights = members if subjects.weights is None else members * subjects.weights
        n = units = np.float64(
            np.count_nonzero(members) if subjects.weights is None else weights.sum()
        )
        weighted, plain = deviations * weights, deviations
        if subjects.clusters is not None:
            weighted = plain = totals_by(subjects.clusters, weighted, subjects.n_clusters)
            units = np.float64(np.count_nonzero(subjects.cluster_totals(members)))
            by_cluster.append(weighted / n)
        covariance += (
            dot(weighted[:, None], plain) / n**2 * (units / (units - 1) if units > 1 else np.nan)
        )
    if by_cluster:
        cross = by_cluster[0] @ by_cluster[1].T
        covariance += (cross + cross.T) * subjects.n_clusters / np.float64(subjects.n_clusters - 1)
    return covariance
