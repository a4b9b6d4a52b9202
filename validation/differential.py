"""rocwise against pROC, cutpointr and scikit-learn, on random data sets. It needs Rscript."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from designs import SHAPES, Population, correlated, truth_of
from sklearn import metrics

import rocwise as rw

N_SETS = 300
TOLERANCE = 1e-9
COMPARED = {
    "auc": ("AUC", "pROC"),
    "se": ("DeLong's standard error", "pROC"),
    "low": ("Wald interval, lower limit", "pROC"),
    "high": ("Wald interval, upper limit", "pROC"),
    "midpoint": ("Youden threshold", "pROC"),
    "partial": ("Partial AUC, specificity 0.8 to 1", "pROC"),
    "height": ("Sensitivity at specificity 0.83", "pROC"),
    "paired": ("Paired test's p", "pROC"),
    "unpaired": ("Independent test's p", "pROC"),
    "cutoff": ("Youden cutoff", "cutpointr"),
    "youden": ("Youden index", "cutpointr"),
    "area": ("AUC", "scikit-learn"),
    "precision": ("Average precision", "scikit-learn"),
    "weighted": ("Weighted AUC", "scikit-learn"),
}


def _random_set(number):
    rng = np.random.default_rng(number)
    truth = truth_of(*rng.integers(8, 200, 2))
    population = Population(SHAPES[number % len(SHAPES)], rng.uniform(0.55, 0.92))
    a, b = (
        population.scores(truth, correlated(rng, len(truth), 2, 0.5))
        .astype(float)
        .round(rng.integers(1, 6))
    )
    return pl.DataFrame(
        {
            "set": number,
            "truth": truth.astype(int),
            "a": a,
            "b": b,
            "weight": rng.integers(1, 5, len(truth)),
        }
    )


def _ours(data):
    a, b = (rw.roc("truth", name, data=data) for name in "ab")
    wald, cutoff = a.auc_interval("wald"), a.cutoff()
    return {
        "auc": a.auc,
        "se": wald.se,
        "low": wald.low,
        "high": wald.high,
        "midpoint": cutoff.midpoint,
        "partial": a.partial_auc(specificity=(0.8, 1), n_resamples=0).raw,
        "height": a.sensitivity_at(0.83, n_resamples=0),
        "paired": rw.compare(data["truth"], data["a", "b"]).pairs[0].p,
        "unpaired": rw.compare_independent({"a": a, "b": b}).pairs[0].p,
        "cutoff": cutoff.value,
        "youden": cutoff.youden,
        "area": a.auc,
        "precision": a.average_precision(),
        "weighted": rw.auc("truth", "a", data=data, weights="weight"),
    }


def _theirs(sets):
    with tempfile.TemporaryDirectory() as folder:
        pl.concat(sets).write_csv(given := Path(folder) / "sets.csv")
        subprocess.run(
            [
                "Rscript",
                Path(__file__).with_name("peers.R"),
                given,
                found := Path(folder) / "found.csv",
            ],
            check=True,
        )
        from_r = pl.read_csv(found, infer_schema_length=None).to_dicts()
    for data, row in zip(sets, from_r, strict=True):
        yield row | {
            "area": metrics.roc_auc_score(data["truth"], data["a"]),
            "precision": metrics.average_precision_score(data["truth"], data["a"]),
            "weighted": metrics.roc_auc_score(
                data["truth"], data["a"], sample_weight=data["weight"]
            ),
        }


def differential():
    sets = [_random_set(number) for number in range(N_SETS)]
    pairs = list(zip(map(_ours, sets), _theirs(sets), strict=True))
    yield "Quantity", "Peer", f"Agree to {TOLERANCE:g}", "Largest difference"
    for key, (quantity, peer) in COMPARED.items():
        gaps = np.array([abs(ours[key] - theirs[key]) for ours, theirs in pairs])
        yield (
            quantity,
            peer,
            f"{np.count_nonzero(gaps <= TOLERANCE)} of {N_SETS}",
            f"{gaps.max():.1e}",
        )
