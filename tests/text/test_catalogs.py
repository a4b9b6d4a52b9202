import re
from string import Formatter

import pytest
from catalogs import source_messages, translations

from rocwise.text.catalogs import LANGUAGES


def slots(text):
    """The placeholders and the options that a message holds."""
    names = {name for _, name, _, _ in Formatter().parse(text) if name}
    return names, set(re.findall(r"--[a-z][a-z-]*[a-z]", text))


@pytest.fixture(scope="module")
def messages():
    return source_messages()


def test_the_four_languages_are_there():
    assert set(LANGUAGES) >= {"en", "tr", "zh", "ko"}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_message_is_translated_with_its_placeholders(code, messages):
    catalog = translations(code)
    assert len(messages) > 500
    assert [text for text in messages if not catalog.get(text)] == []
    assert [text for text in catalog if text not in messages] == []
    assert [text for text in messages if slots(catalog[text]) != slots(text)] == []


@pytest.mark.parametrize(
    ("code", "attached"), [("tr", r"\}['’]"), ("ko", r"\}[”)]?[은는이가을를과와로으]")]
)
def test_no_ending_that_depends_on_a_word_attaches_to_a_value(code, attached):
    assert [text for text in translations(code).values() if re.search(attached, text)] == []
