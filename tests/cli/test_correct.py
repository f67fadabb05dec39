import pytest

from companion.home.decks import load_taught
from companion.log.game_log import GameLog
from companion.referee.corrections import AddTurn
from companion.referee.game import Result
from companion.rules.options import GameKind, GameOptions
from tests.log.limits import files_limited_to

AS_PLAYED = [("Ann", "miss"), ("Ben", "pair"), ("Ben", "miss")]


def turns(run, log):
    return [turn for round_ in run("review", log, "--json").document["rounds"] for turn in round_["turns"]]


def calls(run, log):
    return [(turn["player"], turn["result"]) for turn in turns(run, log)]


def stored_game(path):
    with GameLog.open(path) as log:
        return log.game


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--turn 3 --player Ann", [*AS_PLAYED[:2], ("Ann", "miss")]),
        ("--turn 1 --result pair", [("Ann", "pair"), ("Ann", "pair"), ("Ann", "miss")]),
        ("--turn 3 --remove", AS_PLAYED[:2]),
        ("--turn 3 --confirm", AS_PLAYED),
        ("--add miss", [*AS_PLAYED, ("Ann", "miss")]),
        ("--add miss --turn 2", [("Ann", "miss"), ("Ben", "miss"), ("Ann", "pair"), ("Ann", "miss")]),
        ("--add miss --player Ben", [*AS_PLAYED, ("Ben", "miss")]),
    ],
)
def test_a_correction_reworks_what_follows_and_can_be_undone_and_redone(run, log, flags, expected):
    for arguments, outcome in ((flags.split(), expected), (["--undo"], AS_PLAYED), (["--redo"], expected)):
        assert run("correct", log, *arguments).status == 0
        assert calls(run, log) == outcome


@pytest.mark.parametrize(
    ("flags", "field", "value"),
    [
        ("--whose-turn Ben", "to_play", "Ben"),
        ("--pause", "paused", True),
        ("--end-round", "winners", ("Ben",)),
        ("--deck pictures", "kind", GameKind.PICTURES),
    ],
)
def test_a_correction_of_the_whole_game(run, log, flags, field, value):
    assert getattr(stored_game(log), field) != value
    assert run("correct", log, *flags.split()).status == 0
    assert getattr(stored_game(log), field) == value


def test_a_pause_can_be_ended(run, log):
    assert "paused" in run("correct", log, "--pause").out
    assert "paused" not in run("correct", log, "--unpause").out


def test_it_prints_the_calls_that_changed_or_the_whole_game_as_json(run, log):
    printed = run("correct", log, "--turn", 3, "--player", "Ann").out
    assert printed.startswith("Turn 3, Ann: miss (AH and 2D; corrected)\nPairs: Ann 0, Ben 1\n")
    assert run("correct", log, "--undo", "--json").document["rounds"][0]["turns"][2]["player"] == "Ben"


def test_the_victim_of_a_steal(run, tmp_path):
    with GameLog.create(tmp_path / "log", GameOptions(("A", "B", "C"), GameKind.EXTREME), "by hand") as log:
        log.correct(AddTurn(1, Result.PAIR))
        log.correct(AddTurn(2, Result.PAIR))
    run("correct", log.path, "--add", "steal", "--from", "A")
    game = run("correct", log.path, "--turn", 3, "--from", "B", "--json").document
    assert game["rounds"][0]["scores"] == {"A": 2, "B": 1, "C": 2}


def test_a_corrected_face_teaches_the_deck(run, log):
    assert run("correct", log, "--turn", 1, "--card", 2, "--face", "qs").status == 0
    assert turns(run, log)[0]["cards"][1]["face"] == "QS"
    assert [face for face, _ in load_taught()] == ["QS"]
    run("correct", log, "--undo")
    assert load_taught()[-1][0] == "2C"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "what to correct"),
        ("--turn 1", "what to correct"),
        ("--remove", "needs --turn"),
        ("--turn 1 --undo", "no --turn"),
        ("--turn 1 --remove --player Ben", "cannot be combined"),
        ("--turn 0 --remove", "turns 1 to 3"),
        ("--turn 4 --remove", "turns 1 to 3"),
        ("--turn one --remove", "--turn"),
        ("--turn 1 --player Cat", "--player"),
        ("--turn 1 --result goal", "--result"),
        ("--turn 1 --result steal", "--result"),
        ("--turn 1 --from Ben", "--from"),
        ("--turn 1 --face QS", "--card 1 (AC) or --card 2 (2C)"),
        ("--turn 1 --card 1 --face 11X", "11X"),
        ("--turn 1 --card 1 --remove", "--card"),
        ("--undo", "--undo"),
    ],
)
def test_a_bad_correction_is_refused(refused, log, flags, message):
    assert message in refused("correct", log, *flags.split())


def test_a_missing_log_is_not_created(refused):
    assert "nowhere.log" in refused("correct", "nowhere.log", "--undo")


def test_a_correction_that_a_full_disk_loses_is_an_error(refused, log):
    with files_limited_to(1000):
        message = refused("correct", log, "--turn", 1, "--remove")
    assert "not saved" in message


def test_the_familys_count_ends_the_game_with_their_winner(run, refused, log):
    assert "whole number for each of Ann, Ben" in refused("correct", log, "--count", "3")
    assert "0 or more" in refused("correct", log, "--count", "3,-1")
    game = run("correct", log, "--count", "3, 1", "--json").document
    assert (game["winners"], game["rounds"][0]["scores"]) == (["Ann"], {"Ann": 3, "Ben": 1})


def test_a_count_above_the_deal_stands_with_a_warning(run, log):
    pairs = stored_game(log).rounds[0].cards // 2
    assert run("correct", log, "--count", f"{pairs - 1},1").err == ""
    done = run("correct", log, "--count", f"{pairs},1", "--json")
    assert f"more pairs than I saw dealt ({pairs})" in done.err
    assert done.document["rounds"][0]["scores"] == {"Ann": pairs, "Ben": 1}


def test_the_rule_and_the_order_are_put_right_for_the_whole_game(run, log):
    assert run("correct", log, "--match", "colour", "--json").document["match"] == "colour"
    game = run("correct", log, "--order", "Ben,Ann", "--json").document
    assert (game["players"], game["rounds"][0]["turns"][0]["player"]) == (["Ben", "Ann"], "Ben")


def test_a_name_is_known_in_any_case_and_however_its_accent_is_encoded(run, tmp_path):
    options = GameOptions(("Ann", "Zoe\u0308"), no_extra_turn=frozenset({"Zo\u00eb"}))
    GameLog.create(tmp_path / "x.log", options, "by hand").close()
    game = run("correct", "x.log", "--add", "pair", "--player", "zo\u00eb", "--json").document
    assert (game["rounds"][0]["scores"]["Zoe\u0308"], game["to_play"]) == (1, "Ann")
