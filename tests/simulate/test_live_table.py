import numpy as np
import pytest

from companion.pipeline.recorded import referee_frames
from companion.simulate.scenario import Scenario
from tests.simulate.live_table import LiveTable

SMALL = Scenario(seed=1, cards=4, size=(640, 480), fps=10)


def test_the_referee_follows_a_game_that_is_played_on_demand():
    table = LiveTable(SMALL)

    def frames(wanted):
        yield from table.frames(3, wanted)
        for seat, cards in (0, (0, 2)), (1, (0, 1)), (1, (2, 3)):
            for card in cards:
                assert table.card_at(np.add(table.where(card), 9)) == card
                table.turn(card, seat)
                yield from table.frames(0.5, wanted)
            (table.take if table.deck.match(*cards) else table.put_back)(*cards, seat=seat)
            yield from table.frames(2, wanted)

    game = referee_frames(frames, SMALL.options).game
    assert [(turn.player, turn.result) for turn in game.turns] == [("Ann", "miss"), *[("Ben", "pair")] * 2]
    assert game.finished and table.centre == []


def test_a_card_that_lies_face_down_cannot_be_taken():
    with pytest.raises(ValueError, match="does not lie face up"):
        LiveTable(SMALL).take(0, 1)
