"""The document as one self-contained web page."""

import base64
import hashlib
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rocwise.report.document import Document, Figure
from rocwise.report.formats import image
from rocwise.report.formats.italics import spans
from rocwise.report.formats.page import halves
from rocwise.text.words import inert


def _rich(text: str, role: str = "body") -> Markup:
    return Markup().join(
        Markup("<i>{}</i>").format(piece) if is_italic else piece
        for piece, is_italic in spans(text, role)
    )


def _number(text: str) -> Markup:
    """In pieces that the style sheet keeps whole."""
    pieces = halves(text)
    if len(pieces) == 1:
        return _rich(text)
    gap = Markup("<wbr>") if "".join(pieces) == text else Markup(" ")
    return gap.join(Markup("<span>{}</span>").format(_rich(piece)) for piece in pieces)


_templates = Environment(
    loader=PackageLoader("rocwise.report.formats"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["kind"] = lambda block: type(block).__name__
_templates.filters["rich"] = _rich
_templates.filters["number"] = _number


def render(document: Document) -> bytes:
    script = (
        _templates.get_template("sort.js").render()
        if any(table.sortable for table in document.tables)
        else ""
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _fill("page.html", document, script=script, script_hash=digest).encode()


def as_fragment(document: Document) -> str:
    """For a notebook: the report and its style, which touches nothing outside it."""
    return _fill("fragment.html", document)


def as_article(document: Document) -> str:
    """For a page that loads `style()` itself."""
    return _fill("report.html", document)


def style() -> str:
    return _templates.get_template("report.css").render()


def _fill(template: str, document: Document, **more: str) -> str:
    page = _templates.get_template(template)
    return inert(page.render(document=document, source_of=partial(_data_url, document), **more))


def _data_url(document: Document, figure: Figure) -> str:
    svg = image.render(figure, document.look, ".svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
