"""What a resumed game starts with."""

import numpy as np
import pytest

from companion.home.decks import delete_deck, save_deck
from companion.rules.options import GameKind, GameOptions
from companion.ui.plan import Plan, plan_to_resume
from tests.video.waiting import until


@pytest.mark.parametrize("deleted", [False, True])
def test_a_resumed_game_has_its_saved_deck_unless_that_is_gone(tmp_path, deleted):
    save_deck("Seaside", [("kite", np.zeros((40, 40, 3), np.uint8))])
    options, snapshots = GameOptions(("Ann", "Ben"), GameKind.PICTURES), []
    game = Plan(options, deck_name="Seaside", log=tmp_path / "a.log").live_game(True, snapshots.append)
    game.start()
    until(lambda: any(snapshot.game for snapshot in snapshots))
    game.stop()
    if deleted:
        delete_deck("Seaside")
    assert plan_to_resume(tmp_path / "a.log")[0].deck_name == (None if deleted else "Seaside")
