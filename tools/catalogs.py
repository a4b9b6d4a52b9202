"""Bring the catalogs up to date with the source: uv run python tools/catalogs.py [NEW_LANGUAGE]"""

import ast
import sys

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from rocwise.text.catalogs import FOLDER, LANGUAGES

HEADER = "# rocwise's translation. It was written by a language model; corrections are welcome."


def source_messages():
    """Each text that is passed to `say` or `mark`, with the first file that uses it."""
    messages, package = {}, FOLDER.parents[1]
    for file in sorted([*package.rglob("*.py"), *package.rglob("*.html")]):
        source = file.read_text(encoding="utf-8")
        for text in _in_python(source) if file.suffix == ".py" else _in_template(source):
            messages.setdefault(text, file.relative_to(package).as_posix())
    return messages


def _in_python(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        if name in ("say", "mark") and isinstance(call.args[0], ast.Constant):
            yield call.args[0].value


def _in_template(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        if getattr(call.node, "name", None) == "say" and isinstance(call.args[0], nodes.Const):
            yield call.args[0].value


def translations(code):
    if not (path := FOLDER / f"{code}.po").exists():
        return {}
    with path.open("rb") as file:
        return {each.id: each.string for each in read_po(file) if each.id}


def update(code, known):
    catalog = Catalog(code, header_comment=HEADER, fuzzy=False)
    for message, file in source_messages().items():
        catalog.add(message, known.get(message, ""), locations=[(file, None)])
    with (FOLDER / f"{code}.po").open("wb") as file:
        # Babel's own header would name a translator and change with the clock.
        file.write(f'{HEADER}\nmsgid ""\nmsgstr ""\n"Language: {code}\\n"\n'.encode())
        file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalog, width=0, omit_header=True)
    print(f"{code}: {sum(not each.string for each in catalog if each.id)} to translate")


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGES[1:]:
        update(code, translations(code))
