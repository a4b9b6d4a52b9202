"""SPSS, Stata and SAS files, which label their variables and values."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pyreadstat

from rocwise.data import limits
from rocwise.data.cells import fold
from rocwise.data.column import Column, from_cells
from rocwise.data.dataset import Dataset
from rocwise.data.readers.decoding import require_encoding
from rocwise.data.source import DataFile, Reading
from rocwise.errors import InputError

_READERS: dict[str, Callable[..., Any]] = {
    ".sav": pyreadstat.read_sav,
    ".dta": pyreadstat.read_dta,
    ".sas7bdat": pyreadstat.read_sas7bdat,
    ".xpt": pyreadstat.read_xport,
}
_XPORT_RECORD = 80


def read(file: DataFile, reading: Reading, suffix: str) -> Dataset:
    if b"ENCRYPTED" in file.read(32):
        raise InputError("password_protected", file=file.name)
    if suffix == ".xpt" and file.size % _XPORT_RECORD:
        raise InputError("damaged_file", file=file.name, reason="XPORT")
    _, about = load(file, reading, suffix, metadataonly=True)
    names, wanted = about.column_names, set(map(fold, reading.wanted))
    used = [name for name in names if fold(name) in wanted] or names
    limits.require_cells(file.name, about.number_rows or 0, len(used), limits.MOST_CELLS)
    columns, _ = load(file, reading, suffix, usecols=used)

    def read(position: int) -> Column:
        if (name := names[position]) not in columns:
            columns.update(load(file, reading, suffix)[0])
        return replace(
            _column(columns[name], name),
            label=about.column_labels[position] or None,
            value_labels=about.variable_value_labels.get(name, {}),
            nominal=about.variable_measure.get(name) == "nominal",
        )

    return Dataset(names, len(columns[used[0]]) if used else 0, read)


def load(
    file: DataFile, reading: Reading, suffix: str, **options: Any
) -> tuple[dict[str, Any], Any]:
    """The file's columns by name, and its metadata."""
    if reading.keep_user_missing:
        options["user_missing"] = True
    if reading.encoding:
        options["encoding"] = require_encoding(reading.encoding)
    try:
        with file.open() as stream:
            columns, about = _READERS[suffix](stream, output_format="dict", **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        is_encoding = isinstance(error, UnicodeError) or "encoding" in str(error)
        raise InputError(
            "needs_encoding" if is_encoding else "damaged_file", file=file.name, reason=error
        ) from error
    return columns, about


def _column(cells: list[Any], name: str) -> Column:
    if set(map(type, cells)) <= {float, int, type(None)}:
        return Column(name, np.array(cells, float))
    return from_cells(cells, name)
