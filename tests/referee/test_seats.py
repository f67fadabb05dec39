"""Who is really playing."""

import math
import random
from dataclasses import replace

import pytest

from companion.referee.corrections import Confirm, SetPlayer, SetResult
from companion.referee.game import Asks, Result
from companion.referee.order import Order, Seats, Step
from companion.referee.seats import seat_players
from companion.rules.options import GameOptions
from companion.table import events as table
from tests.referee.script import NAMES, Script


def misses(script, *players):
    for player in players:
        script.turn_back("5C 6C", player)
    return script


def seated(players=3):
    return misses(Script(players=players), *NAMES[:players] * 2)


def players(script):
    return [turn.player for turn in script.game.turns]


def test_a_turn_from_another_seat_is_theirs_and_play_goes_on_from_there():
    script = misses(seated(), "Ben")
    assert (script.calls[-1], script.fouls, script.game.to_play) == ("Ben miss", ["Ben out-of-turn"], "Cleo")
    assert script.game.turns[-1].question.asks == Asks.PLAYER


def test_one_wrong_reach_changes_nothing():
    script = seated().up("AC", "Ben").up("2C").down("AC 2C", "Ben")
    assert (script.calls[-1], script.fouls) == ("Ann miss", [])


def test_the_next_turn_mends_two_wrong_reaches():
    script = misses(seated(), "Cleo", "Ben", "Cleo")
    assert (players(script)[-3:], script.fouls) == (["Ann", "Ben", "Cleo"], [])


def test_an_early_break_in_the_order_does_not_mislabel_the_seats():
    order = ["Ann", "Ben", "Ann", "Ann", *["Ben", "Ann"] * 8]
    script = misses(Script(), *order)
    assert (players(script), script.fouls) == (order, ["Ann out-of-turn"])


def test_a_long_run_out_of_turn_in_a_short_game_does_not_move_the_other_players_seat():
    script = misses(Script(), "Ann").up("5C 6C").down("5C 6C")
    misses(script, "Ann", "Ben").keep("AC AD", "Ann")
    for pair in "2C 2D", "3C 3D", "4C 4D", "5C 5D", "6C 6D":
        script.keep(pair, "Ben")
    assert (script.scores, script.fouls) == ([1, 5], ["Ben out-of-turn"])


def test_a_seat_is_learnt_from_the_one_turn_before_a_run_out_of_turn():
    script = misses(Script(players=3), "Ann", "Ben").up("5C 6C").down("5C 6C")
    misses(script, "Ann", "Ben").keep("AC AD", "Cleo")
    for pair in "2C 2D", "3C 3D", "4C 4D", "5C 5D", "6C 6D":
        script.keep(pair, "Ann")
    assert (script.scores, script.fouls) == ([5, 0, 1], ["Ann out-of-turn"])


def test_seats_that_cannot_be_told_apart_follow_the_list():
    script = misses(Script(players=3), *["Ben"] * 7)
    assert (players(script), script.fouls) == ([*NAMES[:3] * 2, "Ann"], [])


@pytest.mark.parametrize(("pairs", "played"), [(1, "Ann"), (4, "Ben")])
def test_a_close_neighbour_is_believed_after_a_run_of_turns_and_no_earlier_turn_is_blamed(pairs, played):
    seats = Seats((0.0, 0.6, 3.0), ((False, False, True), (False, False, True), (True, True, False)))
    steps = [Step((), success, False, math.inf, 5.0) for success in (False, *[True] * pairs)]
    misfits = [(3.0, 3.0, 0.0), *[(2.9, 0.0, 6.0)] * pairs]
    path = Order(GameOptions(NAMES[:3]), steps, misfits, seats).path(starter=2)
    assert [NAMES[seat] for seat in path] == ["Cleo", *[played] * pairs]


def test_a_bump_turns_the_seats_with_the_camera():
    script = seated().event(table.Moved, (), 2.1)
    before = len(script.events)
    misses(script, "Ann", "Ben")
    script.events[before:] = [
        replace(event, reach=event.reach + 2.1) if event.reach is not None else event
        for event in script.events[before:]
    ]
    assert (players(script)[-2:], script.fouls) == (["Ann", "Ben"], [])


def test_a_lone_card_was_half_a_miss_if_the_next_player_goes_on():
    script = seated().turn_back("AC", "Ann").keep("2C 2D", "Ben")
    assert (script.calls[-2:], script.fouls) == (["Ann miss", "Ben pair"], [])


def with_a_suspect(script, by):
    """AC is turned and turned back, while 3D gives a hint of being turned too."""
    script.up("AC", by).event(table.TurnedDown, script.numbers["AC"], suspect=script.numbers["3D"])
    return script.wait(2)


@pytest.mark.parametrize("players", [1, 3])
def test_a_lone_card_beside_a_suspected_back_is_a_miss_of_both_before_any_seat_is_known(players):
    script = with_a_suspect(Script(players=players), "Ann")
    (turn,) = script.game.turns
    assert (script.calls, script.fouls, turn.question) == (["Ann miss"], [], None)
    assert [(card.card, card.face, card.seen) for card in turn.cards] == [
        (script.numbers["AC"], "AC", True),
        (script.numbers["3D"], "unknown", False),
    ]


def test_a_lone_card_beside_a_suspected_back_is_a_peek_if_the_same_player_goes_on():
    script = with_a_suspect(seated(), "Ann").keep("2C 2D", "Ann")
    assert (script.calls[-1], script.fouls) == ("Ann pair", ["Ann peek"])


def test_a_peek_by_someone_else_is_theirs():
    script = misses(seated().up("AC", "Cleo").down("AC", "Cleo").wait(2), "Ann")
    assert (script.calls[-1], script.fouls) == ("Ann miss", ["Cleo peek"])


def test_misses_are_presumed_for_a_blind_spell_and_can_be_corrected():
    script = seated().blind().keep("AC AD", "Cleo")
    assert (script.calls[-3:], script.fouls) == (["Ann miss", "Ben miss", "Cleo pair"], [])
    assert [bool(turn.question) for turn in script.game.turns[-3:]] == [True, True, False]
    script.correct(Confirm, script.key(7))
    assert [bool(turn.question) for turn in script.game.turns[-3:]] == [False, True, False]
    script.correct(SetResult, script.key(8), Result.PAIR)
    assert script.scores == [0, 1, 1]


def test_confirming_keeps_the_foul_and_naming_the_expected_player_drops_it():
    script = misses(seated(), "Ben")
    script.correct(Confirm, script.key(7))
    assert (script.fouls, script.game.turns[-1].question) == (["Ben out-of-turn"], None)
    assert script.correct(SetPlayer, script.key(7), "Ann").fouls == []


def test_naming_one_turn_leaves_the_others_with_their_seats():
    script = seated()
    script.correct(SetPlayer, script.key(4), "Cleo")
    assert (players(script), script.fouls) == (["Ann", "Ben", "Cleo", "Cleo", "Ben", "Cleo"], [])


def test_naming_the_first_turn_renames_the_seats():
    script = seated(2)
    script.correct(SetPlayer, script.key(1), "Ben")
    assert (players(script), script.fouls) == (["Ben", "Ann", "Ben", "Ann"], [])


def test_one_turn_before_a_blind_spell_does_not_say_whose_seat_is_whose():
    script = Script().turn_back("3C 4C", "Ann").blind().turn_back("3C 4C", "Ben").keep("AC AD", "Ann")
    assert [bool(turn.question) for turn in script.turn_back("3C 4C", "Ann").game.turns][:2] == [False, True]


def test_after_a_peek_a_turn_made_mostly_by_other_arms_is_asked_about():
    for others, asked in (("Ann", False), ("Ben", True)):
        script = seated().turn_back("AC", "Ann").up("2C", others).up("3C", "Ann").down("2C 3C", others)
        assert (script.fouls, bool(script.game.turns[-1].question)) == (["Ann peek"], asked)


def test_after_a_peek_cards_that_others_only_turn_back_raise_no_question():
    script = seated().turn_back("AC", "Ann").up("2C", "Ann").up("3C").down("2C 3C", "Ben")
    assert not script.game.turns[-1].question


def opening_with_a_peek(then):
    return Script().turn_back("AC", "Ann").up("5C 6C", then).down("5C 6C", then).wait(2)


def test_a_first_turn_by_other_arms_than_the_peek_before_it_is_asked_about():
    script = misses(opening_with_a_peek("Ben"), "Ann", "Ben").keep("2C 2D", "Ann")
    assert [bool(turn.question) for turn in script.game.turns] == [True, False, False, False]
    assert "only one card" in script.game.turns[0].question.text
    assert script.correct(SetPlayer, script.key(1), "Ben").scores == [1, 0]


def test_a_first_turn_by_the_arms_of_the_peek_before_it_is_not_asked_about():
    script = misses(opening_with_a_peek("Ann"), "Ben").keep("2C 2D", "Ann")
    assert (script.scores, any(turn.question for turn in script.game.turns)) == ([1, 0], False)


def test_a_close_neighbour_who_goes_on_after_a_peek_is_asked_about():
    for bearing, asked in ((2.8, False), (3.6, True)):
        script = Script("AC AD 2C 2D 3C 3D 4C 4D", players=4)
        script.seat = {"Ann": 2.7, "next": bearing}.get
        script.up("AC AD 2C 2D 3C", "Ann").wait(2).down("3C", "Ann").wait(2).up("3D 3C 4C 4D", "next")
        assert any(turn.question for turn in script.game.turns) == asked


def test_a_run_out_of_turn_with_stray_reaches_does_not_leave_the_other_player_without_a_seat():
    def step(success, *bearings):
        return Step(tuple(zip(bearings, (1, 1, 0.4, 0.4), strict=False)), success, False, math.inf, 5.0)

    steps = [step(False, 0.4), step(True, 3.5, 3.4), step(False, 3.5, 4.4), step(False, 0.3, 0.2)]
    steps += [step(True, 3.5, 3.5), step(False, 4.3, 3.2), step(True, 3.3, 3.3)]
    steps += [step(True, 4.1, 4.8, 4.1, 4.8), step(True, 4.0, 1.4, 4.3, 1.4)]
    (order,) = seat_players(Script().options, (tuple(steps),)).orders
    assert order.path(0) == [0, 1, 1, 0, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_clear_arms_show_one_break_in_the_order_whichever_early_turn_showed_none(seed):
    rng = random.Random(seed)
    count = rng.choice([2, 3, 4])
    unseen, broken = rng.randrange(count), 2 * count + rng.randrange(3)
    steps, path, player, turn = [], [], 0, 0
    while turn < broken + 2 * count:
        for success in [True] * rng.choice([0, 0, 1, 3]) + [False]:
            reaches = () if turn == unseen else ((math.tau * player / count, 1.0),) * 2
            steps.append(Step(reaches, success, False, math.inf, 5.0))
            path.append(player)
        turn += 1
        player = (player + (turn != broken)) % count
    assert seat_players(GameOptions(NAMES[:count]), (tuple(steps),)).orders[0].path(0) == path


@pytest.mark.parametrize(("taker", "asks"), [("Ann", False), ("Ben", True)])
def test_a_pair_that_another_player_turned_in_part_and_took_gets_a_question(taker, asks):
    script = Script()
    for player in ("Ann", "Ben") * 2:
        script.turn_back("AC 2C", player)
    script.up("AC", "Ben").up("AD").take("AC AD", taker).wait(2).turn_back("2C 3C", "Ann")
    assert (script.calls[4], script.game.turns[4].question is not None) == ("Ann pair", asks)


def test_seats_that_put_two_players_in_one_place_do_not_tell_who_plays_after_a_blind_spell():
    script = Script(players=4)
    script.seat = {"Ann": 2.8, "Ben": -2.5, "Cleo": -0.6, "Dev": -0.15, None: None}.get
    script.turn_back("AC 2C", "Ann").turn_back("AC 2C", "Ben").keep("AC AD", "Cleo").blind()
    script.keep("2C 2D", "Dev").turn_back("3C 4C", "Dev")
    for pair in ("3C 3D", "4C 4D", "5C 5D", "6C 6D"):
        script.keep(pair, "Ann")
    assert not script.game.certain


@pytest.mark.parametrize(("turner", "asks"), [("Ann", False), ("Ben", True)])
def test_a_pair_that_another_player_turned_and_left_lying_gets_a_question(turner, asks):
    script = Script(no_extra_turn=frozenset({"Ann"}))
    for player in ("Ann", "Ben") * 2:
        script.turn_back("AC 2C", player)
    script.seat = {
        **{name: script.seat(name) for name in ("Ann", "Ben", None)},
        "Ben's left": script.seat("Ben") + 0.68,
    }.get
    script.up("AC", turner).up("AD", "Ben's left" if asks else turner).wait(3).turn_back("2C 3C", "Ben")
    assert (script.calls[4], script.game.turns[4].question is not None) == ("Ann pair", asks)


def test_a_pair_out_of_turn_is_its_players_although_one_of_its_four_reaches_is_off():
    script = Script(no_extra_turn=frozenset({"Ann"})).turn_back("AC 2C", "Ann").turn_back("3C 4C", "Ben")
    script.turn_back("AC 5C", "Ann").keep("6C 6D", "Ben").keep("5C 5D", "Ann")
    script.events[-3] = replace(script.events[-3], reach=0.76)
    script.turn_back("AC 3C", "Ben").turn_back("2C 4C", "Ann")
    assert script.calls[3:6] == ["Ben pair", "Ann pair", "Ben miss"]


def test_a_game_that_opens_with_a_peek_asks_if_other_arms_turn_the_next_cards_whoever_turns_them_back():
    script = Script(players=4).up("AC", "Ann").down("AC", "Ann").wait(2)
    script.up("2C 3C", "Ben").down("2C 3C", "Ann")
    first = script.game.turns[0]
    assert "only one card of the turn before" in first.question.text
