"""The rules that text files and spreadsheets share: where the table is in a grid of cells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise
from statistics import median_low
from typing import TypeAlias

from rocwise.data import numerals
from rocwise.data.cells import fold, is_blank, meaning, spelled
from rocwise.data.column import Cell, Column, Notation, from_cells
from rocwise.data.dataset import Dataset
from rocwise.data.source import Reading
from rocwise.errors import InputError

Row: TypeAlias = Sequence[Cell]
#: The header is looked for in this many rows.
HEAD_ROWS = 100


def find_header(rows: Sequence[Row], reading: Reading, file: str) -> int:
    """The row that the user names, or that has the wanted columns, or where the table begins."""
    if reading.header_row is not None:
        if reading.header_row > len(rows) or not _filled(rows[reading.header_row - 1]):
            raise InputError("empty_header", row=reading.header_row)
        return reading.header_row - 1
    head = {
        position: cells for position, row in enumerate(rows[:HEAD_ROWS]) if (cells := _filled(row))
    }
    if not head:
        raise InputError("empty_file", file=file)
    if len(reading.wanted) > 1:
        for position in head:
            if count_wanted(rows[position], reading) == len(reading.wanted):
                return position
    # A title has few cells. A wider one gives way to a row of words that fits the table better.
    usual = median_low(map(len, list(head.values())[len(head) // 2 :]))
    candidates = [
        position for position, cells in head.items() if len(cells) >= max(usual - 1, min(usual, 2))
    ]
    for position, following in pairwise(candidates):
        is_words = all(isinstance(meaning(cell), str) for cell in head[following])
        own, other = len(head[position]), len(head[following])
        if not (is_words and (other > own or (other == usual and own > usual + 1))):
            return position
    return candidates[-1]


def count_wanted(row: Row, reading: Reading) -> int:
    names = {fold(spelled(cell)) for cell in row}
    return sum(fold(name) in names for name in reading.wanted)


def dataset_of(
    rows: Sequence[Row], header: int, delimiter: str | None, details: dict[str, str]
) -> Dataset:
    """The table under the header, without empty rows and columns or the remarks below it."""
    kept = [
        position
        for position in range(header + 1, len(rows))
        if not all(map(is_blank, rows[position]))
    ]
    kept = _without_remarks(rows, kept, rows[header])
    body = [rows[position] for position in kept]
    width = max(map(len, [rows[header], *body]))
    headers = [*rows[header], *[None] * (width - len(rows[header]))]
    body = [row if len(row) == width else [*row, *[None] * (width - len(row))] for row in body]
    places = [
        place
        for place in range(width)
        if not is_blank(headers[place]) or not all(is_blank(row[place]) for row in body)
    ]
    notation = Notation(
        delimiter, cache(lambda: numerals.marks_shown(set(chain.from_iterable(body))))
    )
    row_numbers = [position + 1 for position in kept]

    def read(position: int) -> Column:
        column = from_cells([row[places[position]] for row in body], "")
        return replace(column, row_numbers=row_numbers, notation=notation)

    return Dataset(
        [headers[place] for place in places],
        len(body),
        read,
        {**details, "header_row": str(header + 1)},
    )


def _without_remarks(rows: Sequence[Row], kept: list[int], header: Row) -> list[int]:
    """Drop the lines of a single piece of text, such as "Source: …", that follow the last gap."""
    for end in range(len(kept) - 1, 0, -1):
        cells = _filled(rows[kept[end]])
        if len(_filled(header)) < 2 or len(cells) > 1 or not isinstance(meaning(cells[0]), str):
            break
        if kept[end] > kept[end - 1] + 1:
            return _without_remarks(rows, kept[:end], header)
    return kept


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row if not is_blank(cell)]
