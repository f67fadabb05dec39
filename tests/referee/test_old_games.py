"""What is said and played after a change of referee is laid over the calls as they were scored."""

import random
from dataclasses import replace

import pytest

from companion.referee import corrections as told
from companion.referee.game import DoubtKind, Result
from companion.referee.replay import Scored, call_game
from companion.rules.options import GameKind
from tests.referee.random_games import random_game
from tests.referee.script import Script


def outcome(game):
    calls = [(turn.number, turn.player, turn.result, turn.first_call) for turn in game.turns]
    return calls, [(each.scores, each.winners) for each in game.rounds], game.winners, game.to_play


def some_correction(rng, time, game):
    turn, name = rng.choice(game.turns), rng.choice(game.options.players)
    result = rng.choice((Result.PAIR, Result.MISS))
    return rng.choice(
        [
            told.SetResult(time, turn.key, result),
            told.SetPlayer(time, turn.key, name),
            told.RemoveTurn(time, turn.key),
            told.AddTurn(time, Result.MISS, before=turn.key),
            told.Undo(time),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_where_the_referees_agree_an_old_game_goes_on_like_a_new_one(seed):
    rng = random.Random(seed)
    truth = random_game(seed, GameKind.MEMORY, cards=16)
    cut = rng.choice((len(truth.events), rng.randrange(20, len(truth.events))))
    events, corrections = truth.events[:cut], []
    game = call_game(truth.options, events)
    for count in range(4):
        if count == 2:
            scored, events = Scored(game, cut, count), truth.events
            game = call_game(truth.options, events, corrections)
        corrections.append(some_correction(rng, events[-1].time, game))
        game = call_game(truth.options, events, corrections)
    assert outcome(call_game(truth.options, events, corrections, scored)) == outcome(game)


def test_a_resumed_game_keeps_a_call_that_todays_referee_would_not_make():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC AD")
    (round_,) = script.game.rounds
    theirs = replace(round_, turns=(replace(round_.turns[0], player="Ben"),), scores={"Ann": 0, "Ben": 1})
    scored = Scored(replace(script.game, rounds=(theirs,)), len(script.events), 0)
    script.keep("2C 2D").keep("3C 3D")
    game = call_game(script.options, script.events, (), scored)
    assert (game.turns[0].player, game.rounds[0].scores, game.finished) == ("Ben", {"Ann": 2, "Ben": 1}, True)


def test_a_correction_whose_turn_has_gone_is_reported():
    script = Script().blind(5).take("AC AD")
    script.correct(told.SetPlayer, script.key(1), "Ben").wait(30).put_back("AC AD").turn_back("2C 3C")
    assert (script.calls, [doubt.kind for doubt in script.game.doubts]) == (
        ["Ann miss"],
        [DoubtKind.LOST_CORRECTION],
    )
    assert script.correct(told.Undo).game.doubts == ()
