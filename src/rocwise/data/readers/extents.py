"""How far the values of a zipped workbook's sheets reach, found without building the sheets."""

import re
import zipfile
from collections.abc import Iterator

_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*(?<!/)>')
_ROW = re.compile(rb' r="[A-Z]*(\d+)"')
_ODS_ROW = re.compile(rb"<table:table-row\b")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_ODS_REPEATS = re.compile(rb'[^>]*number-(?:rows|columns)-repeated="(\d{1,18})"')
_ODS_VALUE = b"office:value-type="


def extents(archive: zipfile.ZipFile) -> Iterator[tuple[int, int]]:
    """The rows and columns of each sheet."""
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            yield _excel_extent(archive.read(name))
        elif name == "content.xml":
            yield from map(_ods_extent, archive.read(name).split(b"<table:table ")[1:])


def _excel_extent(sheet: bytes) -> tuple[int, int]:
    """At least the rows and the columns that hold values. Merely formatted cells do not count."""
    last_value = max(sheet.rfind(b"</c>"), sheet.rfind(b":c>"), 0)
    row = _ROW.match(sheet, max(sheet.rfind(b' r="', 0, last_value), 0))
    letters = max(_FAR_CELL.findall(sheet), key=lambda each: (len(each), each), default=b"Z")
    columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(row[1]) if row else 1, columns


def _ods_extent(sheet: bytes) -> tuple[int, int]:
    rows = _up_to_last_value(sheet, _ODS_ROW)
    widths = (sum(map(_repeats, _up_to_last_value(row, _ODS_CELL))) for row in rows)
    return sum(map(_repeats, rows)), max(widths, default=0)


def _up_to_last_value(content: bytes, opening: re.Pattern[bytes]) -> list[bytes]:
    last = content.rfind(_ODS_VALUE)
    return opening.split(content[: content.find(b">", last) + 1])[1:] if last >= 0 else []


def _repeats(element: bytes) -> int:
    return int(found[1]) if (found := _ODS_REPEATS.match(element)) else 1
