from types import SimpleNamespace

import numpy as np
import pytest

from companion.table.cards.centre import Centre
from companion.table.cards.track import Track
from companion.table.refind import find_table
from tests.table.staged import quad


@pytest.mark.parametrize(("in_view", "found"), [(1, False), (2, True)])
def test_one_card_far_from_the_last_two_does_not_show_that_the_camera_has_moved(in_view, found):
    places = [quad(100, 100), quad(300, 150)]
    centre = Centre(0, [Track(outline, card) for card, outline in enumerate(places)], iter([2]))
    seen = [
        SimpleNamespace(corners=place + np.float32((90, 200)), certainty=15) for place in places[:in_view]
    ]
    surveyor = SimpleNamespace(survey=lambda *_: seen)
    assert bool(find_table(surveyor, np.zeros((480, 640, 3), np.uint8), centre, None, True)) == found
