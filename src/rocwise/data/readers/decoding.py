"""Bytes to text."""

import codecs
import re

from rocwise.errors import InputError

_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1254",
    "gb18030",
    "cp949",
]
_SEPARATORS = re.compile(rb'[,;\t\r\n"]')


def encoding_of(content: bytes, given: str | None, file: str) -> str:
    if given is not None:
        return require_encoding(given)
    if content.isascii() and b"\0" not in content:
        return "utf-8"
    import chardet

    # Digits and repeated labels would drown the little evidence that a table has. Only UTF-16
    # has zero bytes, and it cannot be cut at single bytes.
    cells = [content] if b"\0" in content else dict.fromkeys(_SEPARATORS.split(content))
    words = b" ".join(cell for cell in cells if not cell.isascii()) or content
    if (encoding := chardet.detect(words, include_encodings=_ENCODINGS)["encoding"]) is None:
        raise InputError("not_text", file=file)
    return codecs.lookup(encoding).name


def require_encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError) as error:
        raise InputError("unknown_encoding", value=name) from error
    return codecs.lookup(name).name


def decode(content: bytes, encoding: str, file: str, *, is_whole: bool = True) -> str:
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(content, final=is_whole)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("wrong_encoding", file=file, encoding=encoding, row=line) from error
    if "\0" in text:
        raise InputError("not_text", file=file)
    # Old Windows programs end a file with Ctrl-Z.
    return text.removeprefix("\ufeff").removesuffix("\x1a")
