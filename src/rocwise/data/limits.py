"""How much input is accepted. Each limit is checked before the work that it guards."""

from rocwise.errors import InputError

MOST_FILE_BYTES = 2 * 1024**3
MOST_UNPACKED_BYTES = 1024**3
MOST_SHEET_CELLS = 30_000_000
MOST_CELLS = 300_000_000


def require_bytes(file: str, size: int, most: int, *, unpacked: bool = False) -> None:
    if size > most:
        code = "unpacks_too_large" if unpacked else "file_too_large"
        raise InputError(code, file=file, size=-(-size // 1024**2), most=most // 1024**2)


def require_cells(file: str, rows: int, columns: int, most: int) -> None:
    if rows * columns > most:
        raise InputError("too_many_cells", file=file, rows=rows, columns=columns, most=most)
