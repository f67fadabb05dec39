"""What the page offers when the referee cannot see, or is not sure."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QSpinBox

from companion.pipeline.snapshot import Sight
from companion.referee.corrections import EndRound, SetCount
from companion.rules.options import GameKind
from companion.ui.phone.board import board_of
from tests.ui.driving import choose, click, find, find_all, text_of
from tests.ui.staging import LOOT


def test_cards_that_were_tidied_away_in_a_pause_can_be_nobodys_pair(stage):
    window, table = stage()
    table.deal()
    table.miss(0, 2)
    click(window, "Pause")
    table.take(4, 5)
    click(window, "Play on")
    table.miss(1, 3)
    assert sum(table.game.rounds[0].scores.values()) == 1
    click(window, "Nobody")
    assert [turn.result for turn in table.game.turns] == ["miss", "miss"]


def test_the_score_can_be_kept_by_hand_while_the_picture_is_lost(stage):
    window, table = stage()
    table.deal()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_P)
    assert table.game.turns == ()
    table.sight = Sight.LOST
    table.send()
    for key in (Qt.Key.Key_P, Qt.Key.Key_N):
        QTest.keyClick(QApplication.focusWidget(), key)
    assert "what did Ben turn up?" in text_of(window)
    table.sight = Sight.SEEING
    table.take(0, 1)
    assert [(turn.player, turn.result) for turn in table.game.turns] == [("Ada", "pair"), ("Ada", "miss")]
    assert not find_all(window, QAbstractButton, "No pair")


def test_an_unsure_winner_is_not_crowned_until_the_piles_are_counted(stage):
    window, table = stage()
    table.deal()
    table.keep(0, 1)
    table.take(2, 3)
    table.keep(4, 5)
    assert "Ada seems to have won." in text_of(window)
    assert not find_all(window, QAbstractButton, "See the photo")
    assert find(window, QAbstractButton, "Count the piles").property("role") == "hero"
    QTest.keyClick(window.page, Qt.Key.Key_Return)
    assert "This ends the game" not in text_of(window)
    find(window, QSpinBox, "Ada").setValue(1)
    find(window, QSpinBox, "Ben").setValue(2)
    click(window, "These are our piles")
    assert "Ben wins!" in text_of(window)
    assert "I could not see" not in text_of(window)
    assert find(window, QAbstractButton, "Play again").property("role") == "hero"


def test_a_question_about_an_earlier_round_is_not_answered_by_counting(stage):
    window, table = stage(faces=LOOT, game=GameKind.EXTREME)
    table.deal()
    table.keep(0, 1)
    table.take(2, 3)
    table.turn_up(4)
    table.correct(EndRound)
    table.deal()
    table.keep(0, 1)
    table.correct(lambda time: SetCount(time, (("Ada", 5), ("Ben", 0)), 1))
    assert "I am not sure about an earlier round." in text_of(window)
    assert find(window, QAbstractButton, "Play again").property("role") == "hero"


def test_counting_the_piles_during_play_warns_that_it_ends_the_game(stage):
    window, table = stage()
    table.deal()
    table.keep(0, 1)
    choose(window, "Table", "Count the piles")
    assert "This ends the game" in text_of(window)


def test_piles_that_are_counted_in_cards_get_a_word_before_they_stand(stage):
    window, table = stage()
    table.deal()
    table.keep(0, 1)
    choose(window, "Table", "Count the piles")
    pairs = table.game.rounds[0].cards // 2
    for count, warned in ((pairs, False), (pairs + 1, True), (1, False)):
        find(window, QSpinBox, "Ada").setValue(count)
        assert ("Did you count cards instead of pairs?" in text_of(window)) == warned


def test_a_recording_is_off_until_asked_for_and_then_plainly_shown(stage):
    window, table = stage()
    assert "Recording" not in text_of(window)
    choose(window, "Table", "Record this game")
    assert table.asked[-1] == ("set_recording", True)
    table.send(recording=Path("evening.mkv"))
    assert all(words in text_of(window) for words in ("● Recording", "evening.mkv"))
    assert "evening.mkv" not in repr(board_of(table.game, window.page.snapshot, 0))
    choose(window, "Table", "Stop recording")
    assert table.asked[-1] == ("set_recording", False)
