"""The document as one self-contained web page."""

import base64
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from rocwise.report.document import Document, Figure
from rocwise.report.formats import image

_templates = Environment(
    loader=PackageLoader("rocwise.report.formats"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["kind"] = lambda block: type(block).__name__


def render(document: Document) -> bytes:
    return _fill("page.html", document).encode()


def as_fragment(document: Document) -> str:
    """For a notebook: the report and its style, which touches nothing outside it."""
    return _fill("fragment.html", document)


def _fill(template: str, document: Document) -> str:
    return _templates.get_template(template).render(
        document=document, source_of=partial(_data_url, document)
    )


def _data_url(document: Document, figure: Figure) -> str:
    svg = image.render(figure, document.look, ".svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
