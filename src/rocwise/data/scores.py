"""A column read as numbers: a marker or weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from rocwise.data.cells import meaning
from rocwise.data.column import Array, Column, Mask
from rocwise.errors import InputError

_MOST_SUBJECTS = 1e15


@dataclass(frozen=True, eq=False)
class Scores:
    """`values` keep the column's order exactly. `labels` name those that are only ranks."""

    values: Array
    is_missing: Mask
    labels: Mapping[float, str] = field(default_factory=dict)


def scores_of(column: Column) -> Scores:
    values = column.values
    if column.cells is None:
        if values.dtype.kind == "f":
            return Scores(values, np.isnan(values))
        is_narrow = np.can_cast(values.dtype, np.int64)
        return Scores(
            values.astype(np.int64, copy=False) if is_narrow else values,
            np.zeros(len(values), bool),
        )
    meanings = [meaning(cell) for cell in column.cells_in_use()]
    for position, each in enumerate(meanings):
        if isinstance(each, str):
            row, cell = column.first_row_of(position), column.cells[position]
            raise InputError("text_in_numbers", column=column.name, row=row, value=cell)
    numbers = np.array([each or 0 for each in meanings])
    if numbers.dtype.kind not in "if":
        numbers = numbers.astype(float)
    return Scores(numbers[values], np.array([each is None for each in meanings], bool)[values])


def weights_of(column: Column) -> Scores:
    scores = scores_of(column)
    weights = np.where(scores.is_missing, 0, scores.values).astype(float)
    if (is_bad := (weights < 0) | (weights > _MOST_SUBJECTS)).any():
        position = int(is_bad.argmax())
        row, value = column.row_number(position), float(weights[position])
        raise InputError("bad_weight", column=column.name, row=row, value=value)
    return Scores(weights, scores.is_missing)
