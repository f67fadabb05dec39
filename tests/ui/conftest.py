import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from pytestqt.qtbot import QtBot

from companion.pipeline.snapshot import Sight
from companion.rules.options import GameOptions
from companion.ui.app import build_window
from companion.ui.play.page import PlayPage
from companion.ui.start import Start
from companion.ui.window import DESIGN_SIZE, Window
from companion.video.paced import PacedSource
from tests.simulate.films import tiny_film
from tests.ui.driving import PATIENCE_MILLISECONDS, Ear
from tests.ui.staging import FACES, StagedGame


@pytest.fixture
def ear() -> Ear:
    return Ear()


@pytest.fixture
def open_window(
    qapp: QApplication, qtbot: QtBot, ear: Ear, monkeypatch: pytest.MonkeyPatch, companion_home: Path
) -> Iterator[Callable[..., Window]]:
    """Opens windows on a computer with no camera. Once they are closed, none may have left a thread."""

    def demo(kind):
        film = tiny_film(kind)
        return PacedSource(film.frames, name="demo"), film.options

    def print_deck(path, paper):
        path.write_text(paper)

    def open_one(start: Start | None = None) -> Window:
        window, _ = build_window(qapp, start or Start(), demo, print_deck, ear)
        window.resize(*DESIGN_SIZE)
        window.restyle()
        with qtbot.waitActive(window, timeout=PATIENCE_MILLISECONDS):
            window.show()
        windows.append(window)
        return window

    monkeypatch.setattr("companion.ui.setup.cameras.list_cameras", list)
    monkeypatch.setattr("companion.ui.languages.system_languages", list)
    windows: list[Window] = []
    threads_before = set(threading.enumerate())
    yield open_one
    for window in windows:
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads_before, timeout=PATIENCE_MILLISECONDS)


@pytest.fixture
def stage(open_window: Callable[..., Window], qapp: QApplication) -> Callable[..., tuple[Window, StagedGame]]:
    """A window on the play page, and the game that it shows."""

    def stage_one(players=("Ada", "Ben"), faces=FACES, by_hand=False, **rules) -> tuple[Window, StagedGame]:
        window, game = open_window(), StagedGame(GameOptions(players, **rules), faces)
        game.sight = Sight.NONE if by_hand else Sight.SEEING
        page = PlayPage(window.services, lambda _: game, by_hand)
        window.show_page(page)
        game.on_snapshot = lambda snapshot: (page.show_snapshot(snapshot), qapp.processEvents())
        game.send()
        return window, game

    return stage_one
