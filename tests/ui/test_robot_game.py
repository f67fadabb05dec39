"""Whole games against the robot, through the real models, referee, log and window, at a rendered table."""

import queue
import threading
from itertools import groupby

import pytest
from PySide6.QtWidgets import QApplication

from companion.log.library import past_games
from companion.referee.document import game_document
from companion.robot.levels import with_robot
from companion.rules.options import GameKind, GameOptions, RobotLevel
from companion.simulate.scenario import Scenario
from companion.ui.start import Start
from companion.video.source import Sight, Status
from tests.simulate.live_table import LiveTable
from tests.ui.driving import PATIENCE_MILLISECONDS, click, text_of, wait_for


class TableCamera:
    """Shows the frames that it is handed as fast as they are watched, and nothing in between."""

    name = "table"
    status = Status(Sight.SEEING)

    def __init__(self) -> None:
        self.waiting = queue.SimpleQueue()
        self.is_through = threading.Event()

    def start(self, wanted=None):
        pass

    def read(self, timeout_seconds):
        try:
            frame = self.waiting.get(timeout=min(timeout_seconds, 0.05))
        except queue.Empty:
            return None
        if frame is None:
            self.is_through.set()
        return frame

    def wake(self):
        pass

    close = wake


class Person:
    """Plays her own turns with no memory, and turns for the robot whatever the window points at."""

    def __init__(self, table, camera, window, qtbot):
        self.table, self.camera, self.window, self.qtbot = table, camera, window, qtbot
        self.asked, self.turns = [], []

    def wait(self, seconds):
        self.camera.is_through.clear()
        for frame in (*self.table.frames(seconds), None):
            self.camera.waiting.put(frame)
        self.qtbot.waitUntil(self.camera.is_through.is_set, timeout=PATIENCE_MILLISECONDS)
        QApplication.processEvents()

    def wanted_card(self):
        page = self.window.page
        assert page.pointer and f"Map of the table. {page.pointer.words}" in text_of(self.window)
        self.asked.append((len(self.turns), page.pointer.card))
        place = next(
            each.place for each in page.snapshot.table.outlines if each.place.card == page.pointer.card
        )
        return self.table.card_at(place.at)

    def play(self, player, pick):
        assert f"{player}’s turn" in text_of(self.window)
        cards = []
        for _ in range(2):
            cards.append(pick([card for card in self.table.centre if card not in cards]))
            self.table.turn(cards[-1])
            self.wait(0.8)
        is_pair = self.table.deck.match(*cards)
        (self.table.take if is_pair else self.table.put_back)(*cards)
        self.wait(1.2)
        self.turns.append((player, "pair" if is_pair else "miss"))
        return is_pair

    def play_out(self):
        def other_card(free):
            wanted = self.wanted_card()
            return next(card for card in free if card != wanted)

        player, slips = "Ida", [other_card]
        while self.table.centre:
            if player == "Ida":
                is_pair = self.play(player, lambda free: free[0] if len(free) % 2 else free[-1])
            else:
                is_pair = self.play(player, lambda free: slips.pop()(free) if slips else self.wanted_card())
            player = player if is_pair else {"Ida": "Robo", "Robo": "Ida"}[player]


@pytest.mark.parametrize("kind", [GameKind.MEMORY, GameKind.PICTURES])
def test_a_whole_game_against_the_robot(open_window, qtbot, ear, monkeypatch, kind):
    camera, seated = TableCamera(), GameOptions(("Ida",), kind)
    monkeypatch.setattr("companion.pipeline.live_camera.open_source", lambda *_, **__: camera)
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    table = LiveTable(Scenario(1, seated, cards=8, size=(640, 480), fps=10))
    window = open_window(Start("table", with_robot(seated, RobotLevel.PERFECT)))
    ida = Person(table, camera, window, qtbot)
    ida.wait(3)
    ida.play_out()

    game = window.page.snapshot.game
    assert [(turn.player, turn.result) for turn in game.turns] == ida.turns
    assert ("Robo", "pair") in ida.turns
    assert game.finished and game.certain and not game.fouls
    assert "Please turn this card over: " in " ".join(ear.heard)
    assert sum(any(word in text for word in ("surprises", "meant", "Beep")) for text in ear.heard) == 1

    click(window, "Look back")
    wait_for(qtbot, window, "Export")
    (logged,) = (past.game for past in past_games())
    assert [choice.card for choice in logged.robot_choices] == [card for (_, card), _ in groupby(ida.asked)]
    assert game_document(logged)["robot"]["level"] == "perfect"
