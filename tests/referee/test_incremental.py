"""Calling a game event by event gives what calling it whole does, for less work."""

import random

import pytest

from companion.referee import calling
from companion.referee.corrections import SetResult
from companion.referee.game import Result
from companion.referee.incremental import OPEN_TURNS, Referee
from companion.referee.replay import call_game
from companion.rules.options import GameKind
from tests.referee.gaps import with_gaps
from tests.referee.random_games import random_game, with_pairs_left_up
from tests.referee.script import Script


def as_announced(game):
    """All but the faces in older turns, which are brought up to date for the review."""
    turns = [
        (t.key, t.number, t.player, t.result, t.called, t.sure, t.settled, t.question) for t in game.turns
    ]
    (round_,) = game.rounds
    return (
        turns,
        round_.scores,
        round_.taken,
        game.to_play,
        game.centre,
        game.fouls,
        game.doubts,
        game.winners,
    )


@pytest.mark.parametrize("seed", range(8))
def test_every_call_is_that_of_the_whole_game(seed):
    truth = random_game(seed, (GameKind.MEMORY, GameKind.PICTURES)[seed % 2], cards=24)
    events = (truth.events, with_pairs_left_up(truth).events, with_gaps(truth, random.Random(seed))[0])[
        seed % 3
    ]
    referee = Referee(truth.options)
    for count, event in enumerate(events, 1):
        assert as_announced(referee.add([event])) == as_announced(call_game(truth.options, events[:count]))
    assert referee.review() == call_game(truth.options, events)


def many_misses(turns):
    script = Script()
    for turn in range(turns):
        script.turn_back(("AC 2C", "3C 4C", "5C 6D")[turn % 3], ("Ann", "Ben")[turn % 2])
    return script


def test_a_correction_reaches_back_to_any_turn():
    script = many_misses(20)
    referee = Referee(script.options, script.events)
    script.correct(SetResult, script.key(2), Result.PAIR)
    assert referee.add([], script.corrections) == script.game


def test_a_long_game_is_not_called_again_from_its_start(monkeypatch):
    script = many_misses(120)
    referee, grouped, group_flips = Referee(script.options, script.events[:401]), [], calling.group_flips

    def counting(flips, *rest):
        grouped.append(len(flips))
        return group_flips(flips, *rest)

    monkeypatch.setattr(calling, "group_flips", counting)
    for event in script.events[401:]:
        referee.add([event])
    assert max(grouped) <= 2 * 2 * OPEN_TURNS
    assert len(referee.game.turns) == 120
