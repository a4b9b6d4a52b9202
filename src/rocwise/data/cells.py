"""What a single cell means: missing, a number, or a word."""

import math
import re
import unicodedata
from decimal import Decimal
from numbers import Real

import numpy as np

from rocwise.data.column import Cell

MISSING_WORDS = frozenset({"", "na", "n/a", "nan", ".", "-", "#n/a", "#null!", "<na>", "nat"})
_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)", re.ASCII)


def fold(text: str) -> str:
    """The form in which names and labels are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def meaning(cell: Cell) -> float | str | None:
    """None for a missing cell, a number for a numeric one, and otherwise its folded text."""
    if isinstance(cell, np.generic):
        cell = cell.item()
    if isinstance(cell, int):
        return cell
    if isinstance(cell, Real | Decimal):
        return None if math.isnan(cell) else float(cell)
    if cell is None or (text := fold(str(cell))) in MISSING_WORDS:
        return None
    if _NUMBER.fullmatch(text):
        return int(text) if text.lstrip("+-").isdigit() and len(text) < 40 else float(text)
    return text


def spelled(cell: Cell) -> str:
    """A cell as a report shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).split())
