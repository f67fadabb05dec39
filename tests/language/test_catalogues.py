"""The catalogues that are shipped. `python -m companion.language.updating` brings them up to date."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from reportlab.pdfbase.ttfonts import TTFontFile

import companion
from companion.language import available_languages, retold, set_language
from companion.language.catalogue import read_catalogue
from companion.language.updating import is_translated, marked_texts

PACKAGE = Path(companion.__file__).parent
TRANSLATED = available_languages()[1:]
SHOWING = {
    *("label", "button", "menu_button", "drop_down", "page_top", "retitle", "say", "Sheet", "Sentence"),
    *("setText", "setToolTip", "setAccessibleName", "setPlaceholderText", "addAction", "Headline"),
}


@pytest.fixture(scope="module")
def marked():
    return keys(marked_texts())


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def places(text):
    return {name for _, name, *_ in Formatter().parse(text) if name is not None}


def test_the_promised_languages_are_there():
    assert {"en", "hu", "de", "fr", "es"} <= set(available_languages())


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_text_is_missing_or_stale(marked, code):
    catalogue = read_catalogue(code)
    missing = marked - keys(message for message in catalogue if is_translated(message))
    stale = keys(catalogue) - marked
    assert not missing and not stale, "Run `python -m companion.language.updating`, and fill in the gaps."


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_places_of_its_text_and_every_plural_form(code):
    catalogue = read_catalogue(code)
    for message in (each for each in catalogue if each.id and is_translated(each)):
        english, translated = (list(map(places, forms(each))) for each in (message.id, message.string))
        assert len(translated) == (catalogue.num_plurals if message.pluralizable else 1), message.id
        assert all(each in english for each in translated) and translated[-1] == english[-1], message.id


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_printed_decks_font_has_every_letter(code):
    letters = TTFontFile(PACKAGE / "printing" / "font" / "DejaVuSans.ttf").charToGlyph
    printed = [each for each in read_catalogue(code) if "printing/deck.py" in dict(each.locations)]
    assert printed
    assert {letter for each in printed for letter in each.string if ord(letter) not in letters} == set()


def test_the_window_shows_no_words_that_are_not_marked():
    def words(call):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        text = call.args[name in ("retitle", "say") and len(call.args) > 1] if call.args else None
        parts = text.values if isinstance(text, ast.JoinedStr) else [text]
        return [each.value for each in parts if name in SHOWING and isinstance(each, ast.Constant)]

    assert [
        f"{path.name}:{node.lineno}: {text}"
        for path in (PACKAGE / "ui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        for text in words(node)
        if re.search("[a-z]{2}", str(text))
    ] == []


def test_a_question_in_a_log_of_the_first_release_is_retold():
    set_language("de")
    assert retold("I could not see that turn: who found a pair?").endswith("Wer hat ein Paar gefunden?")
    assert retold("Who did Ann steal from?") == "Bei wem hat Ann geklaut?"
