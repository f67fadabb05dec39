"""A card that the deal missed is known by looking back at the dealt table."""

import itertools
from unittest.mock import Mock

import numpy as np
import pytest

from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.table.centre import Centre
from companion.table.choose import choose_deal
from companion.table.eyes import Eyes
from companion.table.layout import Layout
from companion.table.overlooked import DealtTable
from companion.table.track import Track
from companion.vision.backs import Backs
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector


@pytest.fixture
def dealt():
    """The last of the places was not counted."""
    image = Film(Scenario(seed=1, cards=8, size=(640, 480))).frame_at(0).image
    eyes = Eyes(Finder(), Inspector(), None)
    deal = choose_deal(image, eyes.survey(image, None))
    eyes.backs = Backs(deal.back, [(image, card) for card in deal.cards])
    places = [card.corners for card in deal.cards]
    tracks = [Track(corners, 0.0, card) for card, corners in enumerate(places[:-1])]
    centre = Centre(tracks, Layout(places), Mock(), itertools.count(8))
    table = DealtTable(centre, eyes)
    table.see_still(0.0, image)
    centre.played = True
    table.see_still(5.0, np.zeros_like(image))
    return table, centre, places


def test_an_uncounted_back_is_granted_once(dealt):
    table, _, places = dealt
    assert [table.claim(places[-1]), table.claim(places[-1])] == [True, False]


def test_neither_bare_table_nor_the_place_of_a_card_that_has_left_is_granted(dealt):
    table, centre, places = dealt
    centre.tracks.clear()
    assert not table.claim(places[0])
    assert not table.claim(places[0] - places[0].min(axis=0))


def test_the_place_is_followed_through_a_bump(dealt):
    table, centre, places = dealt
    bump = np.array([[1, 0, 70], [0, 1, -55], [0, 0, 1]], float)
    centre.camera_moved(bump, 6.0)
    table.camera_moved(bump)
    assert table.claim(places[-1] + np.float32((70, -55)))
