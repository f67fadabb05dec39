"""The window and the voice in each language."""

from pathlib import Path

import pytest

from companion.home.settings import load_settings
from companion.language import available_languages, tr
from companion.rules.options import Robot, RobotLevel
from companion.ui.start import Start
from tests.ui.driving import click, pick, text_of

OLD_LOG = Path(__file__).parents[1] / "samples" / "demo-memory-v1.companion"


def test_a_language_that_is_chosen_shows_at_once_and_is_remembered(open_window):
    window = open_window()
    click(window, "Settings")
    pick(window, "Language", "Magyar")
    assert "Beállítások" in text_of(window) and window.services.voice.manner.language == "hu"
    window.close()
    assert "Új játék" in text_of(open_window())


def test_an_old_log_shows_in_the_language_of_the_command_which_is_not_remembered(open_window, tmp_path):
    (log := tmp_path / OLD_LOG.name).write_bytes(OLD_LOG.read_bytes())
    window = open_window(Start(review=log, language="de"))
    assert "Karten auf dem Tisch" in text_of(window)
    window.close()
    assert load_settings().language is None


@pytest.mark.parametrize("code", available_languages()[1:])
def test_no_sentence_of_a_whole_game_is_left_in_english(stage, ear, code):
    def spoken(language):
        ear.heard.clear()
        window, table = stage(("Ada", "Robo"), robot=Robot("Robo", RobotLevel.PERFECT))
        window.services.preferences.change(language=language)
        table.deal()
        table.miss(0, 2)
        for card in (0, 2, 4):
            table.keep(card, card + 1)
        assert tr("Game over") in text_of(window)
        return {part.strip() for text in ear.heard[1:] for part in text.replace("!", ".").split(".")} - {""}

    english, translated = spoken("en"), spoken(code)
    assert len(translated) > 10 and not english & translated


def test_by_default_it_is_the_first_of_the_systems_languages_that_it_has(open_window, monkeypatch):
    monkeypatch.setattr("companion.ui.languages.system_languages", lambda: ["ja-JP", "fr-CA", "de"])
    assert "Nouvelle partie" in text_of(open_window())
