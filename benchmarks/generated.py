"""The benchmarks' data, the same in every run."""

import numpy as np
import polars as pl


def marker(n, prevalence=0.3, seed=0):
    rng = np.random.default_rng(seed)
    truth = rng.random(n) < prevalence
    return truth, rng.normal(size=n) + truth


def ratings(score):
    return (3 * score + 8).clip(0, 20).astype(int)


def markers(truth, count):
    """A column for each of many weak markers."""
    return np.random.default_rng(1).normal(size=(len(truth), count)) + 0.2 * truth[:, None]


def study(n):
    """A data file with a column for every feature."""
    truth, score = marker(n)
    rng = np.random.default_rng(2)
    return pl.DataFrame(
        {
            "ill": truth.astype(int),
            "a": score.round(4),
            "b": (score + rng.normal(size=n)).round(2),
            "rating": ratings(score + rng.normal(size=n)),
            "risk": (1 / (1 + np.exp(1.35 - score))).round(4),
            "stage": truth * rng.integers(1, 3, n),
            "site": rng.choice(["north", "south"], n),
            "weight": rng.integers(1, 5, n),
            "patient": np.arange(n) // 2,
        }
    )


def marker_file(folder, n):
    truth, score = marker(n)
    path = folder / f"marker{n}.csv"
    pl.DataFrame({"ill": truth.astype(int), "a": score}).write_csv(path)
    return path
