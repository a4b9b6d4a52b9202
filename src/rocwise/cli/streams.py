"""Standard output and error, whatever encoding they have."""

import codecs
import io
import sys
import unicodedata

from rocwise.text.words import inert

_PLAIN_FORMS = {
    "≥": ">=", "≤": "<=", "−": "-", "–": "-", "∞": "inf", "×": "x", "±": "+/-", "χ": "chi", "·": "|", "“": '"', "”": '"', "─": "-", "ı": "i",
}  # fmt: skip


def prepare_streams() -> None:
    """A legacy code page, which Windows gives a pipe, gets the nearest signs that it has."""
    codecs.register_error("rocwise.nearest", _nearest)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rocwise.nearest")


def tell(text: str) -> None:
    print(inert(text), file=sys.stderr)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _PLAIN_FORMS.get(character) or bare or "?", error.start + 1
