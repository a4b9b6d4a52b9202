"""Writing files so that nothing is lost, and nothing in them runs."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rocwise.errors import InputError

if TYPE_CHECKING:
    import polars as pl

# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
_FORMULA_START = r"^(\s*[=+\-@]+\s*[^\s+])"


def require_not_input(file: Path, inputs: Sequence[Path]) -> None:
    if file.exists() and any(each.exists() and file.samefile(each) for each in inputs):
        raise InputError("overwrites_input", file=file.name)


def write_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            # A report that its owner made private stays private.
            draft.touch(target.stat().st_mode if target.exists() else 0o666, exist_ok=False)
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("unwritable_file", file=path, reason=error.strerror) from error


def csv_bytes(frame: "pl.DataFrame") -> bytes:
    import polars as pl

    def inert(texts: pl.Series) -> pl.Series:
        is_number = texts.str.contains(r"^\s*[+-][\d.,]+\s*$")
        return texts.zip_with(is_number.fill_null(True), texts.str.replace(_FORMULA_START, "'${1}"))

    safe = pl.DataFrame([inert(each) if each.dtype == pl.String else each for each in frame])
    header = pl.DataFrame([inert(pl.Series(frame.columns)).to_list()], orient="row")
    text = header.write_csv(include_header=False) + safe.write_csv(include_header=False)
    # Excel needs the byte-order mark to recognise UTF-8; R and others are happier without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
