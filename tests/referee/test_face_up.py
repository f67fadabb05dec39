"""Pairs that stay face up where they lie, and layouts that are learned first."""

import pytest

from companion.referee.corrections import Pause
from companion.referee.game import Asks
from companion.rules.options import GameKind, Match
from companion.table import events as table
from tests.referee.random_games import faults, random_game, with_pairs_left_up
from tests.referee.script import TWELVE, Script

EIGHT = "AC AD 2C 2D 3C 3D 4C 4D"
SHUFFLED = "AC 2C 3C 4C AD 2D 3D 4D"


def half_played():
    return Script(EIGHT).up("AC AD").wait(2).turn_back("2C 3C").up("2C 2D").wait(2)


def test_a_pair_that_is_left_lying_has_left_the_game_once_play_goes_on():
    script = half_played()
    assert script.calls == ["Ann pair", "Ann miss", "Ben pair"]
    assert (script.game.rounds[0].taken, script.game.centre) == ({"Ann": 1, "Ben": 0}, set(range(2, 8)))


def test_a_pair_left_lying_that_was_misread_needs_no_question_once_all_others_have_their_partners():
    script = half_played().up("3C").up("3D", look=table.Look((("9H", 0.999),)))
    game = script.wait(2).up("4C 4D").wait(9).game
    assert (game.rounds[0].taken, game.certain) == ({"Ann": 1, "Ben": 3}, True)


def test_a_lone_face_among_pairs_left_lying_is_a_pair_that_was_half_seen():
    script = Script(TWELVE).up("AC AD").wait(2).up("2C 2D").wait(2).up("3C").wait(9).up("4C 4D").wait(2)
    game = script.up("5C 5D").wait(2).game
    assert (script.scores, [turn.number for turn in game.turns if turn.question]) == ([5, 0], [3])


def test_the_game_ends_by_itself_with_the_last_pair_and_outlasts_the_tidying_up():
    script = half_played().up("3C 3D").wait(2).up("4C 4D")
    game = script.game
    assert (game.rounds[0].taken, game.winners, game.certain) == ({"Ann": 1, "Ben": 3}, ("Ben",), True)
    assert script.down("AC 2C").take("3C 4D").event(table.Gathered).deal(EIGHT).game == game


def test_a_game_without_a_miss_is_no_study_and_outlasts_the_next_deal():
    script = Script(EIGHT).up(EIGHT)
    assert (script.scores, script.game.finished) == ([4, 0], True)
    assert script.event(table.Gathered).deal(EIGHT).scores == [4, 0]


def test_turns_stay_when_such_a_game_is_gathered_half_way():
    game = half_played().event(table.Gathered).deal(EIGHT).game
    assert (len(game.turns), game.certain) == (3, False)


@pytest.mark.parametrize("went_on", [False, True])
def test_a_lone_pair_that_is_turned_down_only_after_the_next_turn_gets_a_question(went_on):
    script = Script(EIGHT).up("AC AD").wait(2)
    script = script.turn_back("2C 3C") if went_on else script
    turn = script.down("AC AD").wait(5).game.turns[0]
    assert (turn.result, turn.question and turn.question.asks) == ("miss", Asks.RESULT if went_on else None)


def test_a_miss_that_still_lies_face_up_when_no_back_is_left_gets_a_question():
    script = Script("AC AD 2C 2D", match=Match.PLAYERS).up("AC AD").wait(2).up("2C")
    assert script.game.certain
    assert script.up("2D").wait(9).game.turns[0].question.asks == Asks.RESULT


def test_where_the_players_decide_a_pair_left_lying_is_called_as_soon_as_play_has_gone_on():
    script = Script(TWELVE, match=Match.PLAYERS).up("AC AD").wait(2).up("2C 3C")
    assert script.scores == [0, 0]
    assert script.down("2C 3C").scores == [1, 0]
    assert script.wait(2).up("2C 2D").wait(2).up("3C 4C").scores == [1, 1]


@pytest.mark.parametrize(("left_lying", "foul"), [(True, "peek"), (False, "third-card")])
def test_where_the_players_decide_a_lone_card_after_a_pair_left_lying_is_a_peek(left_lying, foul):
    script = Script(TWELVE, match=Match.PLAYERS).up("AC AD").wait(2).up("4C").wait(1).down("4C")
    script = script if left_lying else script.down("AC AD")
    game = script.wait(2).turn_back("2C 3C").game
    assert [one.kind for one in game.fouls] == [foul]


def test_a_card_of_a_miss_may_stay_up_for_the_next_pair():
    script = half_played().up("3C 4C").down("3C").wait(3).up("4D").wait(3).up("3C 3D")
    assert script.calls[3:] == ["Ben miss", "Ann pair", "Ann pair"]


def test_pairs_that_came_up_unseen_are_paired_by_their_faces_with_a_question():
    script = half_played().blind()
    for face in ("3C", "4C", "3D", "4D"):
        script.wait(-1).up(face)
    pairs = [{card.face for card in turn.cards} for turn in script.game.turns[3:]]
    assert (pairs, script.game.finished, script.game.certain) == ([{"3C", "3D"}, {"4C", "4D"}], True, False)


@pytest.mark.parametrize(("before", "after"), [("3C", "3D"), ("", "3C 3D")])
def test_a_pair_that_was_finished_unseen_may_be_another_players(before, after):
    script = half_played().up(before, "Ben").blind(20).wait(-1).up(after).wait(2).up("4C 4D", "Ben")
    assert script.game.turns[3].question.text == "I could not see that turn: who found a pair?"


def test_a_pair_that_came_up_during_a_pause_counts_with_a_question():
    script = half_played().correct(Pause, True).up("3C 3D")
    assert script.scores == [1, 1]
    assert script.correct(Pause, False).game.turns[3].question.asks == Asks.PLAYER


@pytest.mark.parametrize("kind", [GameKind.MEMORY, GameKind.PICTURES])
def test_noisy_games_with_pairs_left_lying_come_out_right(kind):
    games = (with_pairs_left_up(random_game(seed, kind, cards=16)) for seed in range(25))
    wrong = [found for truth in games if (found := faults(truth))]
    assert len(wrong) <= 1, wrong


def test_turning_every_card_up_to_learn_it_is_no_turn():
    script = Script(EIGHT).up(SHUFFLED).wait(10)
    assert (script.calls, script.game.finished) == ([], False)
    script.down(SHUFFLED).wait(3).turn_back("AC 2C").keep("3C 3D")
    assert (script.calls, script.fouls, script.game.certain) == (["Ann miss", "Ben pair"], [], True)


@pytest.mark.parametrize("gathered", [False, True])
@pytest.mark.parametrize("turned", [SHUFFLED, SHUFFLED[:-6]])
def test_a_layout_that_was_learned_may_be_dealt_again(turned, gathered):
    script = Script(EIGHT).up(turned)
    (script.event(table.Gathered) if gathered else script).deal(EIGHT).keep("AC AD")
    game = script.game
    assert (script.calls, len(game.rounds[0].layout), game.certain) == (["Ann pair"], 8, True)


@pytest.mark.parametrize(("turned", "scores"), [(SHUFFLED, [0, 0]), (EIGHT, [4, 0])])
def test_one_card_that_went_down_again_does_not_make_a_game_of_a_study(turned, scores):
    script = Script(EIGHT).up("4D").wait(1).down("4D").wait(3).up(turned).wait(10)
    assert (script.scores, script.game.finished) == (scores, any(scores))


def test_faces_that_passed_for_backs_start_no_game():
    script = Script("back " * 8, game=GameKind.PICTURES)
    for card in range(8):
        script.numbers["back"] = card
        script.up("back")
    assert (script.calls, script.game.finished) == ([], False)
    assert script.deal("cat cat' dog dog'").keep("cat cat'").calls == ["Ann pair"]


@pytest.mark.parametrize(("laid", "calls"), [("5C 5D", ["Ann miss"]), ("5C 5D 6C 6D", [])])
def test_faces_that_show_while_the_deal_goes_on_are_no_turn(laid, calls):
    script = Script(EIGHT).up("AC 2C")
    for face in laid.split():
        script.event(table.Added, script.new_place(face))
    assert script.down("AC 2C").calls == calls


@pytest.mark.parametrize(("laid", "fouls"), [("5C 5D", ["Ann peek"]), ("5C 5D 6C 6D", [])])
def test_a_studied_face_that_is_turned_down_before_the_rest_of_the_deal_is_no_peek(laid, fouls):
    script = Script(EIGHT).turn_back("AC")
    for face in laid.split():
        script.event(table.Added, script.new_place(face))
    script.keep("2C 2D")
    assert (script.calls, script.fouls) == (["Ann pair"], fouls)
