"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from dataclasses import replace

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rocwise.data import limits
from rocwise.data.cells import fold
from rocwise.data.dataset import Dataset
from rocwise.data.readers import grid
from rocwise.data.readers.extents import extents
from rocwise.data.source import DataFile, Reading
from rocwise.errors import InputError


def read(file: DataFile, reading: Reading, suffix: str) -> Dataset:
    try:
        if file.read(2) == b"PK":
            _require_within_limits(file)
        with (
            file.open() as stream,
            CalamineWorkbook.from_filelike(stream) as workbook,
        ):
            sheets = _sheets(workbook, file, reading)
            visible = [
                tab.name
                for tab in workbook.sheets_metadata
                if tab.visible == SheetVisibleEnum.Visible
            ]
    except PasswordError as error:
        raise InputError("password_protected", file=file.name) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        is_encrypted = "EncryptedPackage".encode("utf-16-le") in file.read()
        raise InputError(
            "password_protected" if is_encrypted else "damaged_file", file=file.name, reason=error
        ) from error
    name = _choose(sheets, reading, file.name)
    header = grid.find_header(sheets[name], reading, file.name)
    return replace(
        grid.dataset_of(sheets[name], header, None, {"sheet": name}),
        sheets=visible if reading.sheet else list(sheets),
    )


def _sheets(
    workbook: CalamineWorkbook, file: DataFile, reading: Reading
) -> dict[str, list[grid.Row]]:
    """The sheet that the user names, or else every visible one with anything on it."""
    tabs = [tab for tab in workbook.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    names = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
    if reading.sheet is not None:
        names = [tab.name for tab in tabs if fold(tab.name) == fold(reading.sheet)]
        names = names or [
            tab.name for number, tab in enumerate(tabs, 1) if str(number) == reading.sheet
        ]
        if not names:
            raise InputError(
                "unknown_choice",
                option="sheet",
                value=reading.sheet,
                choices=[tab.name for tab in tabs],
            )
    sheets: dict[str, list[grid.Row]] = {}
    for name in names:
        if (sheet := workbook.get_sheet_by_name(name, load_merged_cells=False)).end is not None:
            limits.require_cells(
                file.name, sheet.end[0] + 1, sheet.end[1] + 1, limits.MOST_SHEET_CELLS
            )
            sheets[name] = list(sheet.to_python(skip_empty_area=False))
    if not sheets:
        raise InputError("empty_file", file=file.name)
    return sheets


def _choose(sheets: dict[str, list[grid.Row]], reading: Reading, file: str) -> str:
    """The sheet that has the wanted columns; with none wanted, the first with a table on it."""
    if not reading.wanted:
        return next(
            (name for name, rows in sheets.items() if len(rows) > 2 and len(rows[0]) > 1),
            next(iter(sheets)),
        )
    matches = {
        name: max(grid.count_wanted(row, reading) for row in rows[: grid.HEAD_ROWS])
        for name, rows in sheets.items()
    }
    best = [name for name, count in matches.items() if count == max(matches.values())]
    if any(sheets[name] != sheets[best[0]] for name in best[1:]):
        raise InputError(
            "which_sheet" if matches[best[0]] else "no_sheet",
            file=file,
            sheets=best,
            columns=list(reading.wanted),
        )
    return best[0]


def _require_within_limits(file: DataFile) -> None:
    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
        limits.require_bytes(
            file.name,
            sum(part.file_size for part in parts),
            limits.MOST_UNPACKED_BYTES,
            unpacked=True,
        )
        # The reader allots memory for the whole rectangle up to the farthest value.
        for extent in extents(archive):
            limits.require_cells(file.name, *extent, limits.MOST_SHEET_CELLS)
