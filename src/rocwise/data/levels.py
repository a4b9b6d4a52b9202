"""A column read as categories: an outcome, a group or a cluster."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocwise.data.cells import meaning, spelled
from rocwise.data.column import Array, Cell, Column
from rocwise.errors import InputError

MISSING = -1
_TRUTH_VALUES: dict[float | str | None, int] = {"false": 0, "true": 1}


@dataclass(frozen=True, eq=False)
class Levels:
    """Each row's position in `keys` and `names`, or `MISSING`."""

    column: Column
    codes: Array
    keys: list[float | str]
    names: list[str]

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.codes + 1, minlength=len(self.keys) + 1)[1:]

    @property
    def listing(self) -> list[str]:
        """Each level with its number of rows."""
        return [f"{name} (n = {n})" for name, n in zip(self.names, self.counts, strict=True)]

    def find(self, wanted: Cell, option: str) -> int:
        key = _key(wanted)
        if key not in self.keys:
            raise InputError(
                "unknown_level",
                option=option,
                value=wanted,
                column=self.column.name,
                levels=self.listing,
            )
        return self.keys.index(key)


def levels_of(column: Column) -> Levels:
    """Cells that mean the same are one level. Numbers come first, then words, each in order."""
    index, cells = _distinct(column)
    keys = [_key(cell) for cell in cells]
    names: dict[float | str, str] = {}
    for key, cell in zip(keys, cells, strict=True):
        if key is not None:
            names.setdefault(key, spelled(cell))
    order = (
        list(names)
        if column.ordered
        else sorted(names, key=lambda key: (isinstance(key, str), key))
    )
    position: dict[float | str | None, int] = {key: code for code, key in enumerate(order)}
    codes = np.array([position.get(key, MISSING) for key in keys], np.int32)[index]
    return Levels(column, codes, order, [names[key] for key in order])


def _key(cell: Cell) -> float | str | None:
    key = meaning(cell)
    return _TRUTH_VALUES.get(key, key)


def _distinct(column: Column) -> tuple[Array, list[Cell]]:
    values = column.values
    if column.cells is not None:
        return values, column.cells_in_use()
    if len(values):
        # The usual outcome has two values, and needs no sort.
        low, high = values.min(), values.max()
        if ((is_high := values == high) | (values == low)).all():
            return is_high.view(np.int8), [low.item(), high.item()]
    distinct, index = np.unique(values, return_inverse=True)
    return index, distinct.tolist()
