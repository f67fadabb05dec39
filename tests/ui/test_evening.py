"""A whole evening with real clicks, from a film through the real models, referee and log."""

import json
import math
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QFileDialog

from companion.log.library import past_games
from companion.referee.game import Result
from companion.rules.options import GameOptions
from companion.simulate.export import write_film
from companion.ui.start import Start
from companion.video.recording import Recording
from companion.video.source import Sight, Status
from tests.simulate.films import tiny_film
from tests.ui.driving import PATIENCE_MILLISECONDS, choose, click, find_all, text_of, type_into, wait_for


class Projector:
    """Plays a file as fast as it is watched, so that a slow machine loses no frame, up to `stop_at`."""

    stop_at = 0.0
    name = "film"

    def __init__(self, path: str) -> None:
        self.status = Status(Sight.SEEING)
        self._frames = Recording(Path(path)).frames()
        self._frame = None
        self._woken = threading.Event()

    def start(self, wanted=None):
        pass

    def read(self, timeout_seconds):
        if self.status.sight is Sight.ENDED or (self._frame and self._frame.time >= self.stop_at):
            self._woken.wait(min(timeout_seconds, 0.05))
            self._woken.clear()
            return None if self.status.sight is Sight.ENDED else replace(self._frame)
        self._frame = next(self._frames, None)
        if self._frame is None:
            self.status = Status(Sight.ENDED)
        return self._frame

    def wake(self):
        self._woken.set()

    def close(self):
        self._frames.close()


@pytest.fixture(scope="module")
def film_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "game.avi"
    write_film(tiny_film(), path)
    return path


@pytest.fixture(autouse=True)
def projector(monkeypatch):
    monkeypatch.setattr("companion.pipeline.live_camera.open_source", lambda spec, **_: Projector(spec))
    monkeypatch.setattr(Projector, "stop_at", 0.0)


def test_a_whole_evening(open_window, qtbot, ear, monkeypatch, film_file, tmp_path):
    truth = tiny_film().truth["rounds"][0]["turns"]
    assert [(turn["player"], turn["result"]) for turn in truth] == [("Ann", "miss")] + [("Ben", "pair")] * 2
    window = open_window()

    click(window, "New game")
    type_into(window, "Name of player 1", "Ida")
    type_into(window, "Name of player 2", "<i>Max")
    click(window, "Next")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(film_file), ""))
    click(window, "Video file")
    wait_for(qtbot, window, "I can see 4 cards")
    click(window, "Start")

    Projector.stop_at = min(card["shown"] for card in truth[1]["cards"]) - 0.3
    wait_for(qtbot, window, "No pair for Ida.")
    qtbot.waitUntil(lambda: window.page.snapshot.game.turns[0].settled, timeout=PATIENCE_MILLISECONDS)
    click(window, "Show me")
    assert "The table at this turn" in text_of(window)
    click(window, "Done")
    click(window, "It was a pair")
    wait_for(qtbot, window, "Ida: 1 pair")
    click(window, "Undo")
    wait_for(qtbot, window, "<i>Max’s turn")

    Projector.stop_at = math.inf
    wait_for(qtbot, window, "<i>Max: 2 pairs")
    wait_for(qtbot, window, "<i>Max wins!")
    assert "No pair. Now <i>Max." in " ".join(ear.heard)
    assert "<i>Max wins! 2 pairs." in " ".join(ear.heard)

    click(window, "Play again")
    assert "wins" not in text_of(window)
    wait_for(qtbot, window, "Ida wins!")  # The same film, but the other child has started.

    click(window, "Look back")
    qtbot.waitUntil(lambda: bool(find_all(window, QAbstractButton, "Export")), timeout=PATIENCE_MILLISECONDS)
    for item, name in (("Web page", "game.html"), ("Data", "game.json")):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, name=name: (str(tmp_path / name), ""))
        choose(window, "Export", item)
        wait_for(qtbot, window, name)
    assert "&lt;i&gt;Max" in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))["winners"] == ["Ida"]

    click(window, "Back")
    assert "Play again: Ida and <i>Max" in text_of(window)
    results = [[turn.result for turn in past.game.turns] for past in past_games()]
    assert results == [[Result.MISS, Result.PAIR, Result.PAIR]] * 2


def test_the_window_can_close_itself_when_the_game_is_over(open_window, qtbot, film_file, tmp_path):
    Projector.stop_at = math.inf
    log = tmp_path / "game.companion"
    window = open_window(Start(str(film_file), GameOptions(("Ann", "Ben")), log, quit_when_done=True))
    qtbot.waitUntil(window.isHidden, timeout=PATIENCE_MILLISECONDS)
    window = open_window(Start(review=log))
    assert "Ben" in text_of(window)
