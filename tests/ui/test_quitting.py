"""When `play --quit-when-done` closes the window."""

from companion.pipeline.snapshot import Sight
from companion.rules.options import GameOptions
from companion.ui.play.celebration import WINNER_SECONDS
from companion.ui.quitting import seconds_to_quit
from tests.ui.staging import StagedGame


def test_it_waits_longer_while_the_last_pair_lies_on_the_table():
    game = StagedGame(GameOptions(("Ada", "Ben")))
    game.deal()
    game.keep(0, 1)
    game.keep(2, 3)
    assert seconds_to_quit(game.snapshot()) is None
    game.turn_up(4, 5)
    assert seconds_to_quit(game.snapshot()) > 2 * WINNER_SECONDS
    assert seconds_to_quit(game.snapshot(sight=Sight.ENDED)) == WINNER_SECONDS
    game.take(4, 5)
    assert seconds_to_quit(game.snapshot()) == WINNER_SECONDS
