"""The translations: one gettext catalog for each language, in `locales`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "locales"
SOURCE_LANGUAGE = "en"
LANGUAGES = (SOURCE_LANGUAGE, *sorted(file.stem for file in FOLDER.glob("*.po")))


class Language(NamedTuple):
    name: str
    messages: dict[str, str]
    decimal_mark: str
    percent_affixes: tuple[str, str]


@cache
def language(code: str) -> Language:
    if code == SOURCE_LANGUAGE:
        return Language("English", {}, ".", ("", "%"))
    from babel import Locale
    from babel.messages.pofile import read_po
    from babel.numbers import get_decimal_symbol

    with (FOLDER / f"{code}.po").open("rb") as file:
        messages = {
            str(each.id): str(each.string) for each in read_po(file) if each.id and each.string
        }
    locale = Locale.parse(code)
    percent = locale.percent_formats[None]
    return Language(
        locale.get_language_name() or code,
        messages,
        get_decimal_symbol(locale),
        (percent.prefix[0], percent.suffix[0]),
    )
