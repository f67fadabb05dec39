"""From game to game, with the score kept by hand."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from companion.home.settings import Settings, load_settings, save_settings
from companion.log.game_log import GameLog
from companion.log.library import new_log_path, past_games
from companion.referee.corrections import SetCount
from companion.robot.levels import FIRST_SPAN, with_robot
from companion.rules.options import GameOptions, RobotLevel
from companion.ui.evening import earlier_games, rematch, with_fresh_robot
from companion.ui.plan import Plan
from companion.ui.start import Start
from tests.ui.driving import PATIENCE_MILLISECONDS, click, find, find_all, type_into, wait_for


def test_a_rematch_passes_the_start_on_and_shows_the_tally(open_window, qtbot):
    def win_by_one_pair(player):
        wait_for(qtbot, window, f"{player}’s turn")
        click(window, "Pair")
        wait_for(qtbot, window, f"{player}: 1 pair")
        click(window, "End the game")
        wait_for(qtbot, window, f"{player} wins!")

    window = open_window()
    click(window, "New game")
    type_into(window, "Name of player 1", "Ida")
    type_into(window, "Name of player 2", "Max")
    click(window, "Next")
    qtbot.waitUntil(
        lambda: bool(find_all(window, QAbstractButton, "Score by")), timeout=PATIENCE_MILLISECONDS
    )
    click(window, "Score by hand")
    win_by_one_pair("Ida")
    looks = {seat.name: seat.look for seat in window.page.scoreboard.seats}

    click(window, "Play again")
    wait_for(qtbot, window, "Wins today: Max\xa00 · Ida\xa01")
    win_by_one_pair("Max")
    wait_for(qtbot, window, "Wins today: Max\xa01 · Ida\xa01")
    assert {seat.name: seat.look for seat in window.page.scoreboard.seats} == looks
    window.close()
    assert [past.game.winners for past in past_games()] == [("Max",), ("Ida",)]
    assert {each.name: each.look for each in load_settings().people} == looks


@pytest.mark.parametrize("among_past_games", [False, True])
def test_a_game_with_a_log_of_the_users_choice_counts_once_in_the_tally(tmp_path, among_past_games):
    options = GameOptions(("Ida", "Max"))
    path = new_log_path() if among_past_games else tmp_path / "mine.companion"
    with GameLog.create(path, options, "by hand") as log:
        log.correct(SetCount(1.0, (("Ida", 2), ("Max", 1)), 0))
    third = rematch(rematch(Plan(options, log=path), options), options)
    assert dict(earlier_games(third).wins) == {"Ida": 1}


def test_in_a_rematch_the_robot_starts_and_has_new_luck(tmp_path):
    options = with_robot(GameOptions(("Ida",)), RobotLevel.ADAPTIVE)
    plan = with_fresh_robot(rematch(Plan(options, "USB", log=tmp_path / "old", resume=True), options))
    assert (plan.options.players, plan.camera, plan.log, plan.resume) == (("Robo", "Ida"), "USB", None, False)
    assert plan.options.robot.seed != options.robot.seed
    assert plan.options.robot.span == FIRST_SPAN


def test_the_robot_is_never_seated_without_a_camera(open_window):
    save_settings(Settings(players=("Ida",), robot=RobotLevel.EASY, by_hand=True))
    window = open_window()
    click(window, "Play again: Ida and Robo")
    assert not find(window, QAbstractButton, "Score by hand").isEnabled()


def test_players_from_the_command_line_are_kept_with_their_symbols(open_window):
    open_window(Start(options=GameOptions(("Ida", "Max")))).close()
    assert [each.name for each in load_settings().people] == ["Ida", "Max"]
