"""What the play page does for a family: looks, rules, hints, the tally, playing alone, and the room."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QListWidget, QWidget

from companion.calibrate.advice import Advice, AdviceKind
from companion.home.people import Person
from companion.referee.game import Result
from companion.review.earlier import Earlier
from companion.review.records import SoloResult
from companion.review.wording import outcome
from companion.rules.options import GameKind, Match, Robot, RobotLevel
from companion.table.view import Phase, TableView
from companion.ui.looks import set_family
from tests.ui.driving import choose, click, find, find_all, pick, text_of
from tests.ui.staging import LOOT

ROBO = Robot("Robo", RobotLevel.PERFECT)
NO_CARDS = Advice(AdviceKind.NO_CARDS, "I see no cards yet.")


def test_a_persons_look_does_not_depend_on_the_seat(stage):
    window, table = stage()
    ben = Person("ben", "star", "blue")
    set_family([ben])
    table.deal()
    ada_look, ben_look = (seat.look for seat in window.page.scoreboard.seats)
    assert ben_look == ben.look != ada_look == window.page.banner.headline.look


def test_the_rule_is_in_view_and_can_be_put_right_with_the_order(stage):
    window, table = stage()
    table.deal()
    table.turn_up(0, 1)
    assert "A pair for Ada!" in text_of(window)
    click(window, "Rules: same rank")
    pick(window, "A pair is", "The same rank and colour")
    click(window, "2. Ben")
    assert [(turn.player, turn.result) for turn in table.game.turns] == [("Ben", Result.MISS)]
    assert "like the two black jacks" in text_of(window) and "any two jacks" not in text_of(window)
    click(window, "Done")
    assert "Rules: same rank and colour" in text_of(window)
    click(window, "Undo")
    click(window, "Undo")
    assert (table.game.options.players, table.game.options.match) == (("Ada", "Ben"), Match.RANK)


def test_the_robot_is_not_offered_a_rule_that_it_cannot_play_by(stage):
    window, _ = stage(("Ada", "Robo"), robot=ROBO)
    click(window, "Rules")
    assert find(window, QComboBox, "A pair is").findData(Match.PLAYERS.value) < 0


def test_the_map_turns_to_suit_the_family_and_the_words_with_it(stage, ear):
    window, table = stage(("Ada", "Robo"), robot=ROBO)
    table.deal()
    table.miss(0, 2)
    table.turn_up(1)
    assert ear.heard[-1].endswith("And now: top row, first on the left.")
    said = len(ear.heard)
    table.send()
    assert len(ear.heard) == said
    for _ in range(2):
        click(window, "Turn the map")
    assert ear.heard[-1] == "And now: bottom row, first on the right."
    assert "Bottom row, first on the right" in text_of(window)
    assert window.services.preferences.settings.map_turns == 2


def test_a_hint_comes_only_on_request_to_a_child_who_may_have_one(stage, ear):
    window, table = stage(hints=frozenset({"Ada"}))
    table.deal()
    table.miss(0, 2)
    assert not find(window, QAbstractButton, "Hint").isEnabled()
    table.miss(4, 1)
    assert not find_all(window, QWidget, "Map of the table")
    for _ in range(2):
        QTest.keyClick(window.page, Qt.Key.Key_H)
    assert window.page.pointer.card == 0 and ear.heard[-1].startswith("Try this one: ")
    assert [(hint.player, hint.card) for hint in table.game.hints] == [("Ada", 0)]
    table.keep(0, 1)
    assert "Hint (2 left)" in text_of(window) and not find_all(window, QWidget, "Map of the table")


def test_the_tally_counts_this_game_once_it_is_won(stage):
    window, table = stage()
    window.page.show_earlier(Earlier(games=1, wins={"Ben": 1}))
    table.deal()
    assert "Ada\xa00 · Ben\xa01" in text_of(window)
    for card in (0, 2, 4):
        table.keep(card, card + 1)
    assert "Ada\xa01 · Ben\xa01" in text_of(window)


def test_alone_there_are_turns_a_clock_and_a_record_and_the_time_is_the_same_everywhere(stage):
    window, table = stage(("Ada",))
    window.page.show_earlier(Earlier(solo={3: SoloResult(5, 75.0)}))
    table.deal()
    table.time += 20
    table.keep(0, 1)
    assert "Turns\n1\nTime\n0:24\nRecord to beat\n5 turns, 1:15" in text_of(window)
    table.keep(2, 3)
    table.turn_up(4, 5)
    table.time += 9
    table.take(4, 5)
    assert "0:30" in text_of(window) and "3 turns in 30 seconds. That is a new record!" in text_of(window)
    assert outcome(table.game).endswith("3 turns and 30 s")


def test_the_clock_stands_still_in_a_pause_and_the_record_leaves_it_out(stage):
    window, table = stage(("Ada",))
    table.deal()
    table.keep(0, 1)
    click(window, "Pause")
    table.time += 600
    table.send()
    assert "Time\n0:05" in text_of(window)
    click(window, "Play on")
    table.keep(2, 3)
    table.keep(4, 5)
    assert "3 turns in 11 seconds" in text_of(window)


def test_the_scores_have_the_room_unless_something_is_wrong(stage, qapp):
    def picture_is_large():
        qapp.processEvents()
        return window.page.stage.width() > window.page.scoreboard.width()

    window, table = stage()
    assert picture_is_large()
    table.deal()
    assert not picture_is_large()
    table.send(advice=(Advice(AdviceKind.GLARE, "Light is shining off the cards."),))
    assert picture_is_large()
    table.send(table=TableView(Phase.LOST))
    assert picture_is_large()
    table.send(warnings=("The disk is full.",))
    assert not picture_is_large()
    choose(window, "Table", "Large picture")
    assert picture_is_large()


def test_a_new_card_does_not_stand_beside_the_call_before(stage):
    window, table = stage()
    table.deal()
    table.turn_up(0, 1)  # The pair is left lying.
    table.turn_up(2)
    assert list(window.page.call.cards.photos) == [2]
    assert window.page.call.text.text() == "Ada is having a look…"


def test_a_won_round_is_not_covered_by_advice_about_the_empty_table(stage):
    window, table = stage(faces=LOOT[:3], game=GameKind.EXTREME)
    table.send(advice=(NO_CARDS,))
    assert NO_CARDS.text in text_of(window)
    table.deal()
    table.keep(0, 1)
    table.keep(2)
    table.on_snapshot(replace(table.snapshot(), advice=(NO_CARDS,), table=TableView(Phase.SEARCHING)))
    assert "wins round 1" in text_of(window) and NO_CARDS.text not in text_of(window)


def test_a_long_name_does_not_hide_the_result_in_the_list_of_turns(stage):
    window, table = stage(("Maximiliane-Charlotte", "Ben"))
    table.deal()
    table.miss(0, 2)
    click(window, "All turns")
    assert find(window, QListWidget).item(0).text().splitlines()[0] == "1. Miss"
