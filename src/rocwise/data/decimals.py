"""Settling whether 1,234 is a little over one or over a thousand."""

from rocwise.data import numerals
from rocwise.data.column import Cell, Column
from rocwise.errors import InputError


def decimal_mark(column: Column, cells: list[Cell]) -> str:
    """The mark for the column's ambiguous cells: as told, as it shows, or as its file shows."""
    notation = column.notation
    texts = [cell.lstrip("<>≤≥＜＞= ") if isinstance(cell, str) else "" for cell in cells]
    doubtful = next(
        (position for position, text in enumerate(texts) if numerals.is_ambiguous(text)), None
    )
    if notation.given or doubtful is None:
        return notation.given or numerals.POINT
    shown = numerals.marks_shown(texts) or notation.marks_in_file()
    if len(shown) == 1:
        return min(shown)
    if not shown and not any(numerals.COMMA in text for text in texts):
        # With a point in every number, a wrong guess could change the unit but not the order.
        is_uniform = all(
            numerals.POINT in text for text in texts if numerals.parse(text) is not None
        )
        if notation.delimiter == numerals.COMMA or (is_uniform and notation.delimiter != ";"):
            return numerals.POINT
    raise InputError(
        "ambiguous_decimal",
        column=column.name,
        row=column.first_row_of(doubtful),
        value=cells[doubtful],
    )
