"""Between a plan's options and the data."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.data.dataset import Dataset
from rocwise.data.opening import open_dataset
from rocwise.data.scores import Scores
from rocwise.data.source import Reading
from rocwise.errors import InputError
from rocwise.stats import counting
from rocwise.stats.arrays import Array, Mask, totals_by
from rocwise.stats.descriptives import quantile
from rocwise.study.findings import Source
from rocwise.study.plan import ReadPlan

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_NAMING_ERRORS = ("misspelt_column", "unknown_column", "unknown_level", "incomplete_order")


def open_data(data: Any, plan: ReadPlan) -> Dataset:
    reading = Reading(
        wanted=plan.columns,
        sheet=plan.sheet,
        header_row=plan.header_row,
        encoding=plan.encoding,
        delimiter=plan.delimiter,
        decimal=_DECIMAL_MARKS.get(plan.decimal or ""),
        missing=plan.missing,
        keep_user_missing=plan.keep_user_missing,
    )
    return open_dataset(data, reading)


def source_of(dataset: Dataset) -> Source:
    return Source(dataset.file, dataset.n_rows, dataset.details, tuple(dataset.sheets))


@contextmanager
def suspecting_encoding(dataset: Dataset) -> Iterator[None]:
    """A name that is not found may be there, garbled by a wrong guess at the encoding."""
    try:
        yield
    except InputError as error:
        encoding = dataset.details.get("encoding", "utf")
        if error.code in _NAMING_ERRORS and not (
            encoding.startswith("utf") or dataset.reading.encoding
        ):
            error.hint = InputError("guessed_encoding", encoding=encoding)
        raise


def imputed(scores: Scores, donors: Mask, weights: Array | None) -> tuple[Scores, float]:
    """The scores with each gap filled by the median of the `donors`, blind to the outcome."""
    known = donors & ~scores.is_missing
    if not known.any():
        return scores, np.nan
    distinct, index = counting.rank(scores.values[known])
    counts = totals_by(
        index, np.ones(len(index)) if weights is None else weights[known], len(distinct)
    )
    is_exact = not scores.labels and (counts == np.rint(counts)).all()
    median = quantile(distinct, counts.cumsum(), 0.5, "linear" if is_exact else "observed")
    values = np.where(scores.is_missing, median, scores.values)
    return replace(scores, values=values, is_missing=np.zeros_like(known)), median
