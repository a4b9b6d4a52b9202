"""Time rocwise beside its peers: uv run --group peers python benchmarks/peers.py"""

import timeit

import numpy as np
import pauc
import scors

import rocwise as rw


def data(n):
    rng = np.random.default_rng(0)
    truth = rng.random(n) < 0.3
    return truth, rng.normal(size=n) + truth


def pauc_curve(truth, score):
    return pauc.ROC(truth, score, direction="<")


def youden(truth, score):
    return rw.roc(truth, score).cutoff().sensitivity


def pauc_youden(truth, score):
    return pauc_curve(truth, score).get_coords("best")["sensitivity"]


def delong(truth, score):
    return rw.roc(truth, score).auc_interval("wald").low


def pauc_delong(truth, score):
    return pauc.ci_auc(pauc_curve(truth, score))[0]


ROWS = [
    ("AUC", 10**4, rw.auc, "scors", scors.roc_auc),
    ("AUC", 10**6, rw.auc, "scors", scors.roc_auc),
    ("Curve and Youden cutoff", 10**6, youden, "pauc", pauc_youden),
    ("AUC with DeLong interval", 10**6, delong, "pauc", pauc_delong),
]


def milliseconds(work, inputs):
    return 1000 * min(timeit.repeat(lambda: work(*inputs), number=1, repeat=7))


for name, n, ours, peer, theirs in ROWS:
    inputs = data(n)
    np.testing.assert_allclose(ours(*inputs), theirs(*inputs), rtol=1e-6)
    own, other = milliseconds(ours, inputs), milliseconds(theirs, inputs)
    print(f"{name:26}{n:>10,}{own:9.2f} ms  {peer:6}{other:9.2f} ms {other / own:6.1f}x")
