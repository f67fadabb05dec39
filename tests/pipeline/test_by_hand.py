"""A game of Memo Extreme whose picture is lost, and which is scored by hand until it is back."""

import pytest

from companion.pipeline.scorekeeper import Scorekeeper
from companion.referee.corrections import AddTurn
from companion.referee.game import Result
from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.video.frame import Frame

FILM = Film(Scenario(20, GameOptions(("Ann", "Ben"), GameKind.EXTREME), 7, recall=1, fps=8, most_rounds=2))
FIRST, SECOND = (round_["turns"] for round_ in FILM.truth["rounds"])


def before(turn):
    return min(card["shown"] for card in turn["cards"]) - 1.2


def watch(keeper, start, end, delay=0):
    for frame in FILM.frames(lambda time: start <= time < end and keeper.wants(time + delay)):
        keeper.see(Frame(frame.time + delay, frame.image))


@pytest.mark.parametrize(
    ("lost", "back"),
    [
        (before(FIRST[1]), before(SECOND[0])),
        (before(FIRST[1]), before(SECOND[1])),
        (FIRST[-1]["clear"] + 9, before(SECOND[1])),
    ],
    ids=["for the end of a round", "into the next round", "between two rounds"],
)
def test_both_rounds_are_scored(lost, back):
    keeper = Scorekeeper(FILM.options)
    watch(keeper, 0, lost)
    for turn in FIRST + SECOND:
        if lost < turn["clear"] < back:
            keeper.correct(AddTurn(turn["clear"], Result(turn["result"]), victim=turn.get("from")))
    for moment in range(16):  # The players wait until the camera has found the cards.
        keeper.see(Frame(back + moment / 4, FILM.frame_at(back).image))
    watch(keeper, back, FILM.seconds, delay=4)
    true = [(round_["scores"], tuple(round_["winners"])) for round_ in FILM.truth["rounds"]]
    assert [(round_.scores, round_.winners) for round_ in keeper.game.rounds[:2]] == true
