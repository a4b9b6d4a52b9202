"""The document as a Word file, built from styles and fields so that it can join a thesis."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document as File
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Pt

from rocwise.report.document import Document, Figure, Heading, Paragraph, Table
from rocwise.report.formats import image, page
from rocwise.report.formats.italics import Span, spans
from rocwise.text.words import inert

#: An element of WordprocessingML. python-docx has no interface to most of those needed here.
Xml = Any

_LATIN_FONT, _CODE_FONT = "Times New Roman", "Courier New"
_LATIN_TAGS = {"en": "en-GB", "tr": "tr-TR", "zh": "en-GB", "ko": "en-GB"}
#: Each language's tag and font. Neither font has the other's script.
_EAST_ASIAN = {"zh": ("zh-CN", "SimSun"), "ko": ("ko-KR", "Batang")}
_SCRIPTS = re.compile(
    r"(?P<ko>[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]+)|(?P<zh>[\u3400-\u9fff]+)"
    r"|[^\u1100-\u11ff\u3130-\u318f\uac00-\ud7af\u3400-\u9fff]+"
)
_ROLE_STYLES = {"body": "BodyText", "note": "Note", "reference": "Bibliography", "code": "Code"}


def render(document: Document) -> bytes:
    file, lang = _blank(document), document.words.lang
    add = file.element.body.sectPr.addprevious
    add(_paragraph("Title", _runs(spans(document.title), lang)))
    if document.subtitle:
        add(_paragraph("Subtitle", _runs(spans(document.subtitle, "name"), lang)))
    for block, number in document.numbered():
        match block:
            case Heading():
                add(_paragraph(f"Heading{block.level}", _runs(spans(block.text, "name"), lang)))
            case Paragraph():
                runs = _runs(spans(block.text, block.role), lang)
                add(_paragraph(_ROLE_STYLES[block.role], runs))
            case Table():
                add(_paragraph("Caption", _caption(document, block, number), _xml("keepNext")))
                add(_table(block, lang))
                if block.footnote:
                    add(_paragraph("TableNote", _runs(spans(block.footnote), lang)))
            case Figure():
                _add_picture(file, document, block)
                add(_paragraph("Caption", _caption(document, block, number), _spacing(3, 12)))
    file.save(content := io.BytesIO())
    return content.getvalue()


def _blank(document: Document) -> File:
    file = docx.Document()
    section = file.sections[0]
    section.page_width, section.page_height = Pt(page.WIDTH), Pt(page.HEIGHT)
    section.left_margin = section.right_margin = Pt(page.SIDE_MARGIN)
    section.top_margin = section.bottom_margin = Pt(page.END_MARGIN)
    file.styles.element[:] = [_defaults(document.words.lang), *_styles()]
    section.footer._element[:] = [_paragraph("Footer", _field("PAGE", "1"))]

    # python-docx's template brings its own author, dates and thumbnail, and Word 2010's habits.
    about = file.core_properties
    about.author = about.last_modified_by = about.comments = ""
    about.title, about.language = inert(document.title), document.words.lang
    about.created = about.modified = datetime.now(UTC)
    for relations in file.part.package.rels, file.part.rels:
        for key, relation in list(relations.items()):
            if relation.reltype.endswith(("/thumbnail", "/stylesWithEffects")):
                del relations[key]
    for mode in file.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    return file


def _defaults(lang: str) -> Xml:
    tag, font = _EAST_ASIAN.get(lang, _EAST_ASIAN["zh"])
    run = _xml(
        "rPr",
        _xml("rFonts", ascii=_LATIN_FONT, hAnsi=_LATIN_FONT, cs=_LATIN_FONT, eastAsia=font),
        _size(11),
        _xml("lang", val=_LATIN_TAGS.get(lang, lang), eastAsia=tag),
    )
    # Word's gap between digits and East Asian text is right in Chinese, but parts a Korean word.
    gaps = (_xml(name, val=int(lang != "ko")) for name in ("autoSpaceDE", "autoSpaceDN"))
    return _xml("docDefaults", _xml("rPrDefault", run), _xml("pPrDefault", _xml("pPr", *gaps)))


def _styles() -> Iterator[Xml]:
    """Word knows its own styles by these names, whatever its language."""
    yield _xml(
        "style",
        _xml("name", val="Normal"),
        _xml("qFormat"),
        _xml("pPr", _xml("widowControl")),
        type="paragraph",
        default=1,
        styleId="Normal",
    )
    yield _style("Title", [_spacing(0, 4)], [_xml("b"), _size(20)])
    yield _style("Subtitle", [_spacing(0, 12)])
    for level, size in (1, 14), (2, 12):
        yield _style(
            f"heading {level}",
            [_xml("keepNext"), _spacing(size + 4, 6), _xml("outlineLvl", val=level - 1)],
            [_xml("b"), _xml("color", val="000000"), _size(size)],
        )
    yield _style("Body Text", [_spacing(8, 8, 1.15)])
    bar = _xml("pBdr", _xml("left", val="single", sz=12, space=6, color="969696"))
    yield _style("Note", [bar, _spacing(6, 6, 1.15), _xml("ind", left=150)])
    yield _style(
        "Bibliography",
        [_spacing(0, 4), _xml("ind", left=425, hanging=425)],
        [_size(10), _xml("lang", val="en-GB")],
    )
    yield _style(
        "Code",
        [_xml("keepLines"), _xml("shd", val="clear", color="auto", fill="F5F5F5"), _spacing(8, 8)],
        [_xml("rFonts", ascii=_CODE_FONT, hAnsi=_CODE_FONT), _xml("noProof"), _size(9)],
    )
    yield _style("caption", [_xml("keepLines"), _spacing(14, 4)], [_size(10)])
    yield _style("Table Text", [_spacing(1.5, 1.5)], [_size(10)])
    yield _style("Table Note", [_xml("keepLines"), _spacing(3, 10)], [_size(8)])
    yield _style("Figure", [_xml("keepNext"), _spacing(12, 0), _xml("jc", val="center")])
    yield _style("footer", [_xml("jc", val="center")], [_size(10)])


def _style(name: str, paragraph: Sequence[Xml], run: Sequence[Xml] = ()) -> Xml:
    return _xml(
        "style",
        _xml("name", val=name),
        _xml("basedOn", val="Normal"),
        _xml("qFormat"),
        _xml("pPr", *paragraph),
        _xml("rPr", *run),
        type="paragraph",
        styleId=name.title().replace(" ", ""),
    )


def _caption(document: Document, block: Table | Figure, number: int) -> Iterator[Xml]:
    lang = document.words.lang
    before, digits, after = document.label(block, number).partition(str(number))
    yield from _runs([Span(before)], lang, is_bold=True)
    # Word names a sequence after the label in its own language, so the author's captions join it.
    sequence = "_".join(before.split()) or type(block).__name__
    yield from _field(rf"SEQ {sequence} \* ARABIC", digits, is_bold=True)
    yield from _runs([Span(after)], lang, is_bold=True)
    yield from _runs(spans(f" {block.title}"), lang)


def _add_picture(file: File, document: Document, figure: Figure) -> None:
    png = io.BytesIO(image.render(figure, document.look, ".png"))
    picture = file.add_paragraph(style="Figure").add_run().add_picture(png)
    scale = min(1, Pt(page.TEXT_WIDTH) / picture.width, Pt(page.TALLEST_FIGURE) / picture.height)
    picture.width, picture.height = (
        Emu(int(scale * side)) for side in (picture.width, picture.height)
    )
    picture._inline.docPr.set("descr", inert(figure.title))


def _table(table: Table, lang: str) -> Xml:
    grid = page.fit(table)
    widths = [int(20 * width) for width in grid.widths]
    margins = (_xml(side, w=20 * page.PADDING, type="dxa") for side in ("left", "right"))
    return _xml(
        "tbl",
        _xml(
            "tblPr",
            _xml("tblW", w=sum(widths), type="dxa"),
            _xml("tblBorders", _rule("top", 1), _rule("bottom", 1)),
            _xml("tblLayout", type="fixed"),
            _xml("tblCellMar", *margins),
        ),
        _xml("tblGrid", *(_xml("gridCol", w=width) for width in widths)),
        *(_row(table, grid, position, widths, lang) for position in range(len(grid.rows))),
    )


def _row(table: Table, grid: page.Grid, position: int, widths: Sequence[int], lang: str) -> Xml:
    is_header, is_last = position == 0, position == len(grid.rows) - 1
    is_bold = position - 1 == table.emphasised_row
    # A short table stays on one page; a long one keeps its first rows and its note in company.
    is_kept = bool(table.footnote) if is_last else grid.is_short or position < 2
    row = _xml("tr", _xml("trPr", _xml("cantSplit"), is_header and _xml("tblHeader")))
    cells = zip(table.columns, grid.rows[position], widths, grid.indents, strict=True)
    for column, pieces, width, indent in cells:
        properties = _xml("tcPr", _xml("tcW", w=width, type="dxa"))
        if is_header:
            rules = _xml("tcBorders", _rule("top", 1), _rule("bottom", 0.5))
            properties.extend([rules, _xml("vAlign", val="bottom")])
        text = _paragraph(
            "TableText",
            _runs(pieces, lang, is_bold=is_bold, size=grid.type_size),
            is_kept and _xml("keepNext"),
            indent > 0 and _xml("ind", left=20 * indent),
            _xml("jc", val="right" if column.is_numeric else "left"),
            _xml("rPr", _size(grid.type_size)),
        )
        row.append(_xml("tc", properties, text))
    return row


def _paragraph(style: str, runs: Iterable[Xml], *properties: Xml) -> Xml:
    return _xml("p", _xml("pPr", _xml("pStyle", val=style), *properties), *runs)


def _runs(
    pieces: Iterable[Span], lang: str, *, is_bold: bool = False, size: float | None = None
) -> Iterator[Xml]:
    """A script that is foreign to the report's language gets a run with its own font and tag."""
    for text, is_italic in pieces:
        parts = [(each[0], each.lastgroup) for each in _SCRIPTS.finditer(text)]
        if all(script in (None, lang) for _, script in parts):
            parts = [(text, None)]
        for part, script in parts:
            tag, font = _EAST_ASIAN[script] if script else (None, None)
            run = _xml(
                "r",
                _xml(
                    "rPr",
                    font is not None and _xml("rFonts", eastAsia=font),
                    is_bold and _xml("b"),
                    is_italic and _xml("i"),
                    size is not None and _size(size),
                    tag is not None and _xml("lang", eastAsia=tag),
                ),
            )
            run.text = part
            yield run


def _field(instruction: str, result: str, *, is_bold: bool = False) -> Iterator[Xml]:
    """The `result` is what shows until Word next updates its fields."""
    code, shown = _xml("instrText"), _xml("t")
    code.text, shown.text = instruction, result
    begin, separate, end = (
        _xml("fldChar", fldCharType=each) for each in ("begin", "separate", "end")
    )
    for part in begin, code, separate, shown, end:
        yield _xml("r", _xml("rPr", is_bold and _xml("b")), part)


def _rule(side: str, points: float) -> Xml:
    return _xml(side, val="single", sz=round(8 * points), space=0, color="000000")


def _size(points: float) -> Xml:
    return _xml("sz", val=round(2 * points))


def _spacing(before: float, after: float, lines: float = 1) -> Xml:
    return _xml(
        "spacing",
        before=round(20 * before),
        after=round(20 * after),
        line=round(240 * lines),
        lineRule="auto",
    )


def _xml(tag: str, /, *children: Xml, **attributes: object) -> Xml:
    """Children that are False are left out. Word insists on the schema's order for the rest."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(attributes[key]) for key in attributes})
    element.extend(child for child in children if child is not False)
    return element
