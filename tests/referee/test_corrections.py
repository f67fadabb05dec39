import pytest

from companion.errors import CompanionError
from companion.referee import corrections as told
from companion.referee.game import Call, Result
from companion.rules.options import GameKind
from companion.table.events import DeckKind
from tests.referee.script import Script


@pytest.fixture
def script():
    return Script().turn_back("AC 2C").keep("3C 3D").turn_back("4C 5C")


def test_everything_after_a_changed_result_is_worked_out_again(script):
    script.correct(told.SetResult, script.key(1), Result.PAIR)
    assert (script.calls, script.scores) == (["Ann pair", "Ann pair", "Ann miss"], [2, 0])
    assert [turn.first_call for turn in script.game.turns] == [Call("Ann", Result.MISS), None, None]


def test_the_first_call_is_the_one_that_the_players_saw(script):
    script.correct(told.SetPlayer, script.key(1), "Ben")
    script.correct(told.SetResult, script.key(2), Result.MISS).correct(told.SetPlayer, script.key(2), "Ben")
    assert script.calls == ["Ben miss", "Ben miss", "Ann miss"]
    assert script.game.turns[1].first_call == Call("Ann", Result.PAIR)


def test_a_removed_turn_is_kept_aside_and_keys_stay(script):
    first, second = script.key(1), script.key(2)
    game = script.correct(told.RemoveTurn, first).game
    assert (script.calls, script.key(1)) == (["Ann pair", "Ann miss"], second)
    assert [turn.key for turn in game.removed] == [first]


def test_a_turn_is_added_before_another_or_at_the_end(script):
    script.correct(told.AddTurn, Result.MISS, before=script.key(2)).correct(told.AddTurn, Result.PAIR)
    assert script.calls == ["Ann miss", "Ben miss", "Ann pair", "Ann miss", "Ben pair"]
    assert [turn.added for turn in script.game.turns] == [False, True, False, False, True]
    assert script.correct(told.SetResult, script.key(5), Result.MISS).scores == [1, 0]


def test_whose_turn_applies_to_the_turn_under_way(script):
    assert script.up("6C").correct(told.SetWhoseTurn, "Ben").game.to_play == "Ben"
    assert (script.up("6D").calls[-1], script.fouls) == ("Ben pair", [])


def test_undo_and_redo(script):
    before = script.game.turns
    after = script.correct(told.SetResult, script.key(1), Result.PAIR).game
    undone = script.correct(told.Undo).game
    assert (undone.turns, undone.can_undo, undone.can_redo) == (before, False, True)
    assert script.correct(told.Redo).game == after
    assert not script.correct(told.Undo).correct(told.SetWhoseTurn, "Ben").game.can_redo


def test_nothing_is_called_during_a_pause(script):
    calls = script.calls
    script.correct(told.Pause, True).turn_back("6C").keep("AC 2D").put_back("AC 2D")
    assert (script.game.paused, script.calls, script.fouls) == (True, calls, [])
    assert script.correct(told.Pause, False).keep("AC AD").calls == [*calls, "Ann pair"]


@pytest.mark.parametrize("by_face", [False, True])
def test_a_wrong_false_pair_is_mended_by_its_result_or_a_face(by_face):
    script = Script().keep("AC 2C")
    if by_face:
        script.correct(told.SetFace, script.numbers["2C"], "AS")
        assert script.game.turns[0].cards[1].face == "AS"
    else:
        script.correct(told.SetResult, script.key(1), Result.PAIR)
    assert (script.calls, script.fouls, script.game.cards_owed) == (["Ann pair"], [], 0)


def test_a_picture_can_be_named():
    script = Script("cat dog hen hen'", game=GameKind.PICTURES).keep("cat dog")
    assert (script.correct(told.SetFace, 1, "cat").calls, script.fouls) == (["Ann pair"], [])


def test_a_confirmed_call_outlasts_what_the_camera_sees_next():
    script = Script().up("AC AD")
    assert script.correct(told.Confirm, script.key(1)).down("AC AD").calls == ["Ann pair"]


def test_an_answer_closes_the_question():
    script = Script().keep("AC 2C").turn_back("3C 4C")
    game = script.correct(told.SetResult, script.key(1), Result.MISS).game
    assert (game.turns[0].question, script.fouls) == (None, ["Ann false-pair"])


def test_a_game_kept_by_hand():
    script = Script("")
    for result in (Result.PAIR, Result.MISS, Result.PAIR):
        script.correct(told.AddTurn, result)
    assert (script.game.finished, script.game.awaiting_deal, script.game.to_play) == (False, False, "Ben")
    assert script.correct(told.EndRound).game.winners == ("Ann", "Ben")
    assert not script.correct(told.Undo).game.finished


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (told.SetResult, ("gone", Result.PAIR), "no longer"),
        (told.SetResult, ("t1", Result.STEAL), "pair or a miss"),
        (told.SetPlayer, ("t1", "Zoe"), "'Zoe' is not in this game"),
        (told.SetVictim, ("t1", "Ben"), "Nobody steals"),
        (told.SetFace, (0, "11X"), "no face"),
        (told.SetFace, (99, "AS"), "no card 99"),
        (told.AddTurn, (Result.PAIR, "Zoe"), "Zoe"),
        (told.SetWhoseTurn, ("Zoe",), "Zoe"),
        (told.Undo, (), "undo"),
        (told.Redo, (), "redo"),
    ],
)
def test_senseless_corrections_are_refused(script, kind, fields, cause):
    with pytest.raises(CompanionError, match=cause):
        script.correct(kind, *fields)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (told.SetVictim, ("t1", "Ann"), "another player"),
        (told.SetVictim, ("t1", "Ben"), "nobody was robbed"),
        (told.SetDeck, (DeckKind.STANDARD,), "own decks"),
    ],
)
def test_senseless_corrections_of_memo_extreme_are_refused(kind, fields, cause):
    with pytest.raises(CompanionError, match=cause):
        Script("a+b b+c c+a", game=GameKind.EXTREME).keep("a+b b+c").correct(kind, *fields)
