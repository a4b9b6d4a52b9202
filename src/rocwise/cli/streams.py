"""Standard output and error, whatever encoding they have."""

import codecs
import io
import sys
import unicodedata
from functools import partial

from rocwise.text.words import inert

_PLAIN_FORMS = {
    "≥": ">=", "≤": "<=", "−": "-", "–": "-", "∞": "inf", "×": "x", "±": "+/-", "χ": "chi", "·": "|", "“": '"', "”": '"', "─": "-", "ı": "i",
}  # fmt: skip


def prepare_streams() -> set[str]:
    """A legacy code page, which Windows gives a pipe, gets the nearest signs that it has.

    The set that is returned collects the letters for which there were none.
    """
    lost: set[str] = set()
    codecs.register_error("rocwise.nearest", partial(_nearest, lost))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rocwise.nearest")
    return lost


def tell(text: str) -> None:
    print(inert(text), file=sys.stderr)


def _nearest(lost: set[str], error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    if not (nearest := _PLAIN_FORMS.get(character) or bare):
        lost.add(character)
    return nearest or "?", error.start + 1
