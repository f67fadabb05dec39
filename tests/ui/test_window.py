import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLineEdit, QWidget

from companion.home.folders import config_folder
from companion.home.settings import load_settings
from companion.log.library import past_games
from companion.pipeline.snapshot import Snapshot
from companion.rules.options import GameOptions
from companion.ui import theme
from companion.ui.background import Relay
from companion.ui.start import Start
from companion.ui.window import DESIGN_SIZE
from tests.ui.driving import PATIENCE_MILLISECONDS, choose, click, find_all, text_of, wait_for


@pytest.mark.parametrize("way", ["", "New game", "How to play", "Print a deck", "Settings"])
def test_each_page_fits_a_small_screen_and_can_be_used_by_keyboard_and_screen_reader(open_window, way):
    window = open_window()
    if way:
        click(window, way)
    least = window.page.minimumSizeHint()
    assert least.width() <= DESIGN_SIZE[0] and least.height() <= DESIGN_SIZE[1]
    controls = {
        each
        for each in find_all(window, QWidget)
        if isinstance(each, QAbstractButton | QLineEdit | QComboBox) and each.isEnabled()
    }
    reached = set()
    for _ in range(2 * len(controls)):
        QTest.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    assert not [each.accessibleName() for each in controls - reached]
    assert all(each.accessibleName() or each.text() for each in controls)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert "New game" in text_of(window)


def test_settings_take_effect_at_once_and_are_saved(open_window):
    window = open_window()
    click(window, "Settings")
    for choice in ("Dark", "Keep none", "Quiet", "Full screen"):
        click(window, choice)
    assert theme.palette() is theme.DARK
    assert window.isFullScreen()
    window.close()
    saved = load_settings()
    assert (saved.theme, saved.keep_photos, saved.muted, saved.full_screen) == ("dark", False, True, True)


def test_settings_from_a_newer_version_are_explained_and_left_alone(open_window):
    path = config_folder() / "settings.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"version": 99}')
    window = open_window()
    assert "newer" in text_of(window)
    click(window, "Settings")
    click(window, "Quiet")
    window.close()
    assert path.read_text() == '{"version": 99}'


def test_the_deck_is_printed_for_the_chosen_paper(open_window, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "deck.pdf"), ""))
    window = open_window()
    for name in ("Print a deck", "US Letter", "Save the PDF"):
        click(window, name)
    wait_for(qtbot, window, "Saved as")
    assert (tmp_path / "deck.pdf").read_text() == "letter"


@pytest.mark.parametrize("field", ["review", "resume"])
def test_a_damaged_log_is_explained_on_the_home_page(open_window, qtbot, tmp_path, field):
    path = tmp_path / "broken.companion"
    path.write_bytes(b"No log.")
    window = open_window(Start(**{field: path}))
    wait_for(qtbot, window, "broken.companion")
    assert path.read_bytes() == b"No log."


def test_a_game_by_hand_is_resumed_on_another_evening(open_window, qtbot):
    window = open_window(Start(options=GameOptions(("Ada", "Ben"))))
    click(window, "Score by hand")
    wait_for(qtbot, window, "What did Ada turn up?")
    click(window, "Pair")
    click(window, "No pair")
    wait_for(qtbot, window, "Ben’s turn")
    window.close()
    window = open_window()
    wait_for(qtbot, window, "Resume: Ada and Ben")
    click(window, "Resume")
    wait_for(qtbot, window, "What did Ben turn up?")
    click(window, "End the game")
    wait_for(qtbot, window, "Ada wins!")


def test_a_demo_is_no_past_game(open_window, qtbot):
    window = open_window()
    choose(window, "Watch a demo", "Memory with playing cards")
    wait_for(qtbot, window, "I can see 4 cards")
    window.close()
    assert past_games() == []
    assert load_settings().players == ()


def test_a_busy_window_gets_only_the_newest_snapshot(qtbot):
    received, owner = [], QObject()
    relay = Relay(received.append, owner)
    sender = threading.Thread(target=lambda: [relay.post(Snapshot(time=time)) for time in range(100)])
    sender.start()
    sender.join()
    qtbot.waitUntil(lambda: bool(received), timeout=PATIENCE_MILLISECONDS)
    relay.post(Snapshot())
    relay.close()
    QApplication.processEvents()
    assert [snapshot.time for snapshot in received] == [99]


def test_opening_the_window_clears_opencvs_qt_paths_and_loads_no_sound_module():
    program = (
        "import os, sys, companion.ui.app;"
        "assert 'cv2' not in os.environ.get('QT_QPA_PLATFORM_PLUGIN_PATH', '');"
        "assert not {'PySide6.QtTextToSpeech', 'PySide6.QtMultimedia'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("seat", range(8))
def test_text_can_be_read_on_each_players_colour(seat):
    def luminance(colour):
        linear = [
            part / 12.92 if part < 0.04 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (theme.player_colour(seat), theme.player_ink(seat))))
    assert lighter / darker >= 4.5
