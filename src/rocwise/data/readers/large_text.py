"""The fast path for large text files. It declines any file that it might read differently."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from rocwise.data import limits, numerals
from rocwise.data.cells import MISSING_WORDS, fold, is_blank
from rocwise.data.column import Column, Notation, column_of
from rocwise.data.dataset import Dataset
from rocwise.data.source import DataFile, Reading

_OVERFLOW = "overflow"


class _Body(NamedTuple):
    file: DataFile
    width: int
    skipped: int
    delimiter: str

    def read(self, types: dict[int, pl.DataType | type[pl.DataType]]) -> pl.DataFrame:
        """These columns, named by place, and one past the header's end that should be empty."""
        schema = {str(place): types.get(place, pl.String) for place in range(self.width)}
        return pl.read_csv(
            self.file.content,
            has_header=False,
            separator=self.delimiter,
            skip_lines=self.skipped,
            schema={**schema, _OVERFLOW: pl.String},
            columns=[*sorted(types), self.width],
            missing_columns="insert",
            glob=False,
        )


def read_body(
    file: DataFile,
    sample: Dataset,
    headers: Sequence[str],
    skipped: int,
    delimiter: str,
    reading: Reading,
) -> Dataset | None:
    """All the rows of a file whose first rows are `sample`."""
    places = [place for place, header in enumerate(headers) if not is_blank(header)]
    if len(sample.headers) == len(headers):
        places = list(range(len(headers)))
    if len(places) != len(sample.headers):
        return None
    body = _Body(file, len(headers), skipped, delimiter)
    names = {fold(name) for name in reading.wanted}
    wanted = [
        position for position, name in enumerate(sample.names) if not names or fold(name) in names
    ]
    limits.require_cells(file.name, file.size // (4 * len(headers)), len(wanted), limits.MOST_CELLS)
    types = {places[position]: _likely_type(sample.read(position), reading) for position in wanted}
    try:
        try:
            frame = body.read(types)
        except pl.exceptions.ComputeError:
            frame = body.read(dict.fromkeys(types, pl.String))
        n_rows = _regular_rows(frame, body)
    except pl.exceptions.PolarsError:
        return None
    if n_rows is None:
        return None

    def texts(place: int) -> pl.Series:
        return body.read({place: pl.String}).to_series().head(n_rows)

    @cache
    def marks_in_file() -> set[str]:
        # A sample of each shape of number is evidence enough.
        shapes = (texts(place).str.replace_all("[2-9]", "1").unique() for place in places)
        return numerals.marks_shown(cell for each in shapes for cell in each)

    def read(position: int) -> Column:
        name = str(places[position])
        series = frame[name].head(n_rows) if name in frame.schema else texts(places[position])
        if series.dtype == pl.String:
            series = _as_numbers(series, sample.read(position), reading)
        rows = range(skipped + 1, skipped + 1 + n_rows)
        return replace(
            column_of(series, name), row_numbers=rows, notation=Notation(delimiter, marks_in_file)
        )

    return Dataset(sample.headers, n_rows, read, sample.details)


def _likely_type(sample: Column, reading: Reading) -> type[pl.DataType]:
    cells = [cell for cell in sample.cells or () if not is_blank(cell)]
    if all(cell.removeprefix("-").isdecimal() for cell in cells):
        return pl.Int64
    is_numeric = all(numerals.parse(cell) is not None for cell in cells)
    return pl.Float64 if is_numeric and _mark(sample, reading) == numerals.POINT else pl.String


def _mark(sample: Column, reading: Reading) -> str | None:
    shown = numerals.marks_shown(sample.cells or ())
    return reading.decimal or (shown.pop() if len(shown) == 1 else None)


def _as_numbers(series: pl.Series, sample: Column, reading: Reading) -> pl.Series:
    """The column as floats if it is plain numbers and gaps; else as it is, for the full rules."""
    mark, texts = _mark(sample, reading), series.str.strip_chars()
    if mark is None or (mark == numerals.COMMA and texts.str.contains(r"\.\d").any()):
        return series
    numbers = texts.str.replace(mark, numerals.POINT, literal=True).cast(pl.Float64, strict=False)
    others = texts.filter(numbers.is_null()).drop_nulls().unique()
    return (
        numbers
        if len(others) < 100 and all(fold(each) in MISSING_WORDS for each in others)
        else series
    )


def _regular_rows(frame: pl.DataFrame, body: _Body) -> int | None:
    """The number of rows before any blank ones at the end; None if the file is irregular."""
    lines, ends_cleanly = _count_lines(body)
    if (
        lines != body.skipped + frame.height
        or frame[_OVERFLOW].null_count() < frame.height
        or not ends_cleanly
    ):
        return None
    # A row with one value or none may be empty, or a remark: only the rest of it can tell.
    if frame.width > 2 and sum(series.null_count() > 0 for series in frame) < frame.width - 1:
        return frame.height
    filled = (
        body.read(dict.fromkeys(range(body.width), pl.String))
        .select(pl.sum_horizontal(pl.all().is_not_null()))
        .to_series()
        .to_numpy()
    )
    n_rows = int(np.flatnonzero(filled).max(initial=-1)) + 1
    return n_rows if n_rows and filled[:n_rows].all() and filled[n_rows - 1] > 1 else None


def _count_lines(body: _Body) -> tuple[int, bool]:
    """polars joins lines at a stray quote without a word, which the count of lines reveals."""
    lines, last = 0, b""
    with body.file.open() as stream:
        while chunk := stream.read(1 << 18):
            lines += int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n")))
            last = last + chunk if b"\n" not in chunk else chunk.rpartition(b"\n")[2]
    return lines + bool(last), not last or last.count(body.delimiter.encode()) >= body.width - 1
