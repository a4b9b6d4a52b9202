"""One table as CSV, at full precision."""

import polars as pl

# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
_FORMULA_START = r"^(\s*[=+\-@])"


def render(frame: pl.DataFrame) -> bytes:
    inert = frame.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'${1}"))
    text = inert.write_csv()
    # Excel needs the byte-order mark to recognise UTF-8; R and others are happier without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
