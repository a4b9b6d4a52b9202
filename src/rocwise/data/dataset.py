"""A table of named columns, each read when it is first asked for."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from rocwise.data.cells import fold
from rocwise.data.column import Column, column_of
from rocwise.errors import InputError


@dataclass(frozen=True, eq=False)
class Dataset:
    names: Sequence[str]
    n_rows: int
    read: Callable[[int], Column] = field(repr=False)
    path: Path | None = None

    def position(self, name: str) -> int:
        if name in self.names:
            return self.names.index(name)
        folded = [fold(each) for each in self.names]
        if folded.count(fold(name)) == 1:
            return folded.index(fold(name))
        if nearest := difflib.get_close_matches(fold(name), folded, n=1):
            suggestion = self.names[folded.index(nearest[0])]
            raise InputError("misspelt_column", column=name, nearest=suggestion)
        raise InputError("unknown_column", column=name, columns=list(self.names))

    def column(self, name: str) -> Column:
        return self.read(self.position(name))


def open_dataset(data: Any) -> Dataset:
    """A CSV file, a pandas or polars frame, or a mapping from names to columns."""
    if isinstance(data, str | PathLike):
        return _from_csv(Path(data))
    if not isinstance(data, Mapping) and not hasattr(data, "columns"):
        raise InputError("not_a_table", kind=type(data).__name__)
    keys = list(data if isinstance(data, Mapping) else data.columns)
    columns = [column_of(data[key], str(key)) for key in keys]
    require_equal_lengths(columns)
    return Dataset([str(key) for key in keys], len(columns[0]) if keys else 0, columns.__getitem__)


def require_equal_lengths(columns: Sequence[Column]) -> None:
    for other in columns[1:]:
        if len(other) != len(first := columns[0]):
            raise InputError(
                "unequal_lengths",
                first=first.name,
                n_first=len(first),
                second=other.name,
                n_second=len(other),
            )


def _from_csv(path: Path) -> Dataset:
    from dataclasses import replace

    import polars as pl

    try:
        frame = pl.read_csv(path.read_bytes(), infer_schema=False)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InputError("unreadable_file", file=path.name, reason=str(error)) from error

    def read(position: int) -> Column:
        series = frame.to_series(position)
        return replace(column_of(series, series.name), row_numbers=range(2, frame.height + 2))

    return Dataset(frame.columns, frame.height, read, path)
