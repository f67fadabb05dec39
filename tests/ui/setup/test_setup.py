import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from companion.home.decks import list_decks, save_deck
from companion.home.settings import load_settings
from companion.pipeline.snapshot import Sight, Snapshot
from companion.rules.options import GameKind, GameOptions, Match
from companion.video.cameras import Camera
from tests.ui.driving import PATIENCE_MILLISECONDS, click, find, find_all, pick, text_of, type_into, wait_for


def enter_names(window, *names):
    click(window, "New game")
    for seat, name in enumerate(names, 1):
        if seat > 2:
            click(window, "+ Add a player")
        type_into(window, f"Name of player {seat}", name)


@pytest.mark.parametrize("names", [("Ada", " "), ("Ada", "Ada")])
def test_a_bad_name_is_explained_in_place(open_window, names):
    window = open_window()
    enter_names(window, *names)
    click(window, "Next")
    with pytest.raises(ValueError) as refusal:
        GameOptions(tuple(name.strip() for name in names))
    assert str(refusal.value) in text_of(window)
    assert find(window, QLineEdit, "Name of player 2").hasFocus()


def test_memo_extreme_needs_two_players(open_window):
    window = open_window()
    enter_names(window, "Ada")
    click(window, "Remove player 2")
    click(window, "Memo Extreme")
    click(window, "Next")
    assert "Who is playing?" in text_of(window)
    click(window, "Memory")
    click(window, "Next")
    assert "Show me the table" in text_of(window)


def test_everything_is_remembered_for_the_next_evening(open_window):
    save_deck("Farm", [(name, np.full((64, 64, 3), 90, np.uint8)) for name in ("cow", "pig")])
    window = open_window()
    enter_names(window, "Ada", "Ben", "Cy")
    pick(window, "A pair is", "The players decide")
    pick(window, "Saved deck", "Farm")
    click(window, "No extra turn for Ben")
    click(window, "Next")
    window.close()
    chosen = GameOptions(
        ("Ada", "Ben", "Cy"), GameKind.MEMORY, Match.PLAYERS, frozenset({"Ben"}), detect_deck=True
    )
    window = open_window()
    click(window, "New game")
    click(window, "Next")
    assert window.services.preferences.last_options() == chosen
    assert load_settings().deck_name == "Farm"


def test_a_saved_deck_is_deleted_only_when_asked_twice_and_is_then_no_longer_chosen(open_window):
    for name in ("Farm", "Zoo"):
        save_deck(name, [("cow", np.full((64, 64, 3), 90, np.uint8))])
    window = open_window()
    window.services.preferences.change(deck_name="Zoo")
    click(window, "Settings")
    pick(window, "Saved deck", "Zoo")
    for name in ("Delete…", "Keep it", "Delete…"):
        click(window, name)
    assert list_decks() == ["Farm", "Zoo"]
    click(window, "Delete for good")
    assert list_decks() == ["Farm"]
    assert window.services.preferences.settings.deck_name is None


def test_with_no_camera_there_are_four_other_ways_and_a_bad_file_is_explained(open_window, qtbot, tmp_path):
    window = open_window()
    enter_names(window, "Ada", "Ben")
    click(window, "Next")
    wait_for(qtbot, window, "I can’t find a camera")
    for way in ("Watch a demo", "Video file", "Camera app", "Score by hand"):
        assert find(window, QAbstractButton, way).isEnabled()
    (tmp_path / "notes.mp4").write_text("No film.")
    click(window, "Camera app")
    type_into(window, "The stream’s address", str(tmp_path / "notes.mp4"))
    click(window, "Connect")
    qtbot.waitUntil(lambda: text_of(window).count("notes.mp4") == 2, timeout=PATIENCE_MILLISECONDS)
    assert not find(window, QAbstractButton, "Start").isEnabled()


def test_cameras_are_chosen_by_live_thumbnail_and_never_opened_twice(open_window, qtbot, monkeypatch):
    open_now, checked = [], []

    class FakePreview:
        def __init__(self, name, on_snapshot, check=True):
            self.name, self.on_snapshot, self.check = getattr(name, "name", name), on_snapshot, check

        def set_picture_width(self, pixels):
            pass

        def start(self):
            assert self.name not in open_now
            open_now.append(self.name)
            checked.extend([self.name] * self.check)
            self.on_snapshot(
                Snapshot(image=np.full((90, 160, 3), (255, 0, 255), np.uint8), sight=Sight.SEEING)
            )

        def stop(self):
            if self.name in open_now:
                open_now.remove(self.name)

    monkeypatch.setattr(
        "companion.ui.setup.cameras.list_cameras", lambda: [Camera(0, "Lid"), Camera(2, "USB")]
    )
    monkeypatch.setattr("companion.ui.setup.cameras.Preview", FakePreview)
    monkeypatch.setattr("companion.ui.setup.camera_page.Preview", FakePreview)
    window = open_window()
    enter_names(window, "Ada", "Ben")
    click(window, "Next")

    def shows_picture(name):
        shots = [each.grab().toImage() for each in find_all(window, QWidget, name)]
        return any(
            shot.pixelColor(shot.width() // 2, shot.height() // 3).name() == "#ff00ff" for shot in shots
        )

    qtbot.waitUntil(lambda: shows_picture("Lid") and shows_picture("USB"), timeout=PATIENCE_MILLISECONDS)
    click(window, "Lid")
    qtbot.waitUntil(lambda: checked == ["USB", "Lid"], timeout=PATIENCE_MILLISECONDS)
    assert find(window, QAbstractButton, "Lid").isChecked()
    window.close()
    assert open_now == []
