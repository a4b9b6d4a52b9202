"""What APA style sets in italics, found in the document's plain text."""

import re
from typing import NamedTuple

from rocwise.text.words import inert

# Chinese and Korean words may touch a symbol. Names such as p53, t-PSA and p/f are left alone.
_NAME = r"0-9A-Za-zÀ-ӿ_/"
_SYMBOL = re.compile(
    rf"(?<![{_NAME}'’.-])"
    r"(?:[pzt]|P(?= ?[值<=>]))"  # Chinese journals write a capital P
    rf"(?![{_NAME}]|\.\w|-(?!value|değer|값))"
)
_SOURCE = re.compile(
    r"(?<=\. )[^.]+, \d+(?=(?:\(\d+\))?, \w+(?:–\d+)?\.$)"  # a journal and its volume
    r"|(?<=\. In )[^.]+(?= \(pp\. )"  # the book that holds a chapter
    r"|(?<=\d\)\. )[^.]+(?= \(\w+ ed\.\))"  # a book
)


class Span(NamedTuple):
    text: str
    is_italic: bool = False


def spans(text: str, role: str = "body") -> list[Span]:
    """`text`, made inert, in upright and italic pieces. A name or code has no italics."""
    text, pieces, end = inert(text), [], 0
    if role not in ("name", "code"):
        for found in (_SOURCE if role == "reference" else _SYMBOL).finditer(text):
            pieces += [Span(text[end : found.start()]), Span(found[0], is_italic=True)]
            end = found.end()
    return [piece for piece in [*pieces, Span(text[end:])] if piece.text]
