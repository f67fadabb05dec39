from datetime import datetime

import pytest

from companion import language
from companion.language import catalogue, later, later_n, listed, retold, set_language, texts, tr, tr_in, tr_n

POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{player} wins!"
msgstr "Wygrywa {player}!"

msgid "At last {player} wins!"
msgstr "Wreszcie wygrywa {player}!"

msgctxt "button"
msgid "Pair"
msgstr "Para"

msgid "{player} has {count} pair."
msgid_plural "{player} has {count} pairs."
msgstr[0] "{player} ma {count} parę."
msgstr[1] "{player} ma {count} pary."
msgstr[2] "{player} ma {count} par."
"""
PAIRS = "{player} has {count} pair.", "{player} has {count} pairs."


@pytest.fixture(autouse=True)
def one_more_file(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    yield
    set_language()
    for cached in (catalogue.read_catalogue, catalogue.translations, texts._patterns):
        cached.cache_clear()


def test_one_file_adds_a_language_with_its_plurals_lists_and_dates():
    assert set_language(None, "xx-YY", "pl-PL", "en") == "pl"
    assert tr("{player} wins!", player="{Ann}") == "Wygrywa {Ann}!"
    assert [tr_n(*PAIRS, count, player="A") for count in (1, 3, 5)] == [
        "A ma 1 parę.",
        "A ma 3 pary.",
        "A ma 5 par.",
    ]
    assert (tr_in("button", "Pair"), tr("Pair"), tr("")) == ("Para", "Pair", "")
    assert listed(["A", "B", "C"]) == "A, B i C"
    assert language.date_text(datetime(2026, 3, 1)) == "1 marca 2026"
    assert language.language_name("pl") == "Polski"


def test_english_is_for_whoever_has_no_catalogue():
    assert set_language("ja_JP") == "en"
    assert tr_n(*PAIRS, 2, player=listed(["A", "B", "C"])) == "A, B and C has 2 pairs."


def test_a_stored_sentence_stays_english_and_is_retold():
    set_language("pl")
    stored = later("At last {player} wins!", player="Ann (5)")
    assert (stored, retold(stored)) == ("At last Ann (5) wins!", "Wreszcie wygrywa Ann (5)!")
    assert retold(later_n(*PAIRS, 5, player="Ann")) == "Ann ma 5 par."
    assert retold("From a later release.") == "From a later release."
