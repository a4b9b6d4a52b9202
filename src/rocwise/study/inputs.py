"""Between a plan's options and the data."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rocwise.data.cells import fold
from rocwise.data.dataset import Dataset
from rocwise.data.opening import open_dataset
from rocwise.data.source import Reading
from rocwise.errors import InputError
from rocwise.study.findings import Source
from rocwise.study.plan import ReadPlan

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_NAMING_ERRORS = ("misspelt_column", "unknown_column", "unknown_level", "incomplete_order")


def open_data(data: Any, plan: ReadPlan) -> Dataset:
    reading = Reading(
        wanted=_names_in_file(plan),
        sheet=plan.sheet,
        header_row=plan.header_row,
        encoding=plan.encoding,
        delimiter=plan.delimiter,
        decimal=_DECIMAL_MARKS.get(plan.decimal or ""),
        missing=plan.missing,
        keep_user_missing=plan.keep_user_missing,
    )
    return _renamed(open_dataset(data, reading), plan)


def open_second(data: Any, plan: ReadPlan) -> Dataset:
    """The test file. Its layout is found anew; only what values mean is carried over."""
    reading = Reading(
        _names_in_file(plan),
        decimal=_DECIMAL_MARKS.get(plan.decimal or ""),
        missing=plan.missing,
        keep_user_missing=plan.keep_user_missing,
    )
    return _renamed(open_dataset(data, reading), plan)


def source_of(dataset: Dataset) -> Source:
    digest = None
    if dataset.file:
        with dataset.file.open() as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return Source(dataset.file, dataset.n_rows, dataset.details, tuple(dataset.sheets), digest)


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


def _names_in_file(plan: ReadPlan) -> list[str]:
    old_names = {fold(new): old for old, new in plan.rename.items()}
    return [old_names.get(fold(name), name) for name in plan.columns]


def _renamed(dataset: Dataset, plan: ReadPlan) -> Dataset:
    return dataset.renamed(plan.rename) if plan.rename else dataset
