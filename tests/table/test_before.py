"""What lay on the table before the cards came."""

import cv2
import numpy as np
import pytest

from companion.simulate.film import Film
from companion.simulate.scenario import Hazard, Scenario
from companion.table.deal.before import TableBefore
from companion.table.deal.wait import DealWatch
from companion.table.motion.scene import Scene
from tests.table.staged import quad
from tests.table.test_deal import CARDS, models, thing

TILES = [thing(x, y, design=1) for x in range(35, 800, 65) for y in (45, 450, 555)]


def picture(things, ground=90):
    image = np.full((600, 800, 3), ground, np.uint8)
    return (
        cv2.fillPoly(image, np.int32([one.corners for one in things]), (200, 160, 160)) if things else image
    )


def sifted(first, later):
    before = TableBefore(None)
    before.sift(0, picture(first), first, 60)
    return before, before.sift(1, picture(later), later, 60)


@pytest.mark.parametrize("already", [0, 3])
def test_the_floor_that_cards_are_laid_on_is_no_card_however_clear(already):
    before, kept = sifted(TILES + CARDS[:already], TILES + CARDS)
    assert kept == CARDS
    assert [before.is_pattern(one.corners) for one in (TILES[0], CARDS[0], CARDS[-1])] == [True, False, False]


def test_a_table_that_was_dealt_before_the_camera_started_loses_nothing():
    before, kept = sifted(TILES + CARDS, TILES + CARDS)
    assert kept == TILES + CARDS
    assert not before.is_pattern(quad(100, 300))


@pytest.mark.parametrize(("first", "laid"), [([], True), (CARDS[:1], False)])
def test_cards_were_laid_if_none_of_them_lay_there_at_first(first, laid):
    before, _ = sifted(TILES + first, TILES + CARDS)
    assert before.were_laid([card.corners for card in CARDS]) == laid


def test_faces_that_are_still_to_be_turned_down_are_no_pattern():
    faces = [thing(250 + 80 * column, y, design=1) for column in range(4) for y in (90, 420)]
    assert sifted(faces, faces + CARDS)[1] == faces + CARDS


def test_piles_of_the_last_round_are_no_part_of_the_next():
    pile = thing(700, 300)
    before = TableBefore(Scene(0, picture([pile]), 60))
    assert before.sift(1, picture([pile, *CARDS]), [pile, *CARDS], 60) == CARDS


@pytest.mark.parametrize("size", [(640, 480), (1600, 900)])
@pytest.mark.parametrize(("hazard", "bare"), [(Hazard.DEALT_ON_CAMERA, True), (Hazard.STUDIED, False)])
def test_the_first_picture_is_the_bare_table_unless_the_cards_lay_there_face_up(hazard, bare, size):
    film = Film(Scenario(seed=1, cards=8, size=size, hazards=frozenset({hazard})))
    dealt = film.frame_at(film.truth["rounds"][0]["turns"][0]["cards"][0]["shown"] - 2).image
    watch = DealWatch(*models())
    watch.see(0, film.frame_at(0).image)
    deal = next(filter(None, (watch.see(0.6 * step, dealt) for step in range(1, 9))))
    assert (len(deal.cards), deal.bare is not None) == (8, bare)
