"""What is large enough to play behind, and what only looks so."""

import cv2
import numpy as np
import pytest

from companion.table.cards.belief import Belief
from companion.table.cards.screen import Screen
from companion.table.cards.track import Track
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from tests.table.staged import quad

PLACES = quad(100, 240), quad(350, 240), quad(560, 240)
TABLE = cv2.fillPoly(np.full((480, 640, 3), (70, 110, 150), np.uint8), np.int32(PLACES), (200, 90, 90))


def changed(shadow=0, box=0):
    """Each reaches that far from the left."""
    image = TABLE.copy()
    image[:, :shadow] = image[:, :shadow] * 0.6
    image[:, :box] = (200, 40, 200)
    return image


def screened(*steps, table=TABLE, looked_every=1, cover=None, toy=0):
    """Each step lasts two seconds, and gives a picture and whether the first card is hidden.

    With a `cover`, only that share of it is. A `toy` stays on that share of the last card.
    """
    scene, screen, time = Scene(0, table, 60), Screen(), 0
    cards = [Track(outline, number) for number, outline in enumerate(PLACES)]
    cards[-1].belief = Belief(cover=toy)
    for image, hidden in steps:
        for frame in range(20):
            time += 0.1
            scene.see(time, thumbnail(image, scene.size))
            scene.absorb(scene.rested(scene.blank(), []), [])
            cards[0].belief = Belief(covered=hidden) if cover is None else Belief(cover=cover * hidden)
            for card in () if frame % looked_every else cards[hidden:]:
                card.seen = time
            screen.note(scene, cards)
            stands = screen.has_stood(scene, 1.5)
    return stands


@pytest.mark.parametrize(
    ("shadow", "box", "expected"), [(0, 240, True), (0, 140, False), (430, 0, False), (430, 240, True)]
)
def test_a_large_box_is_a_screen_and_a_shadow_that_shows_other_cards_is_none(shadow, box, expected):
    assert screened((changed(shadow, box), True)) == expected


def test_a_large_box_that_hides_only_the_edge_of_a_card_is_a_screen():
    boxed = TABLE.copy()
    boxed[:220] = (200, 40, 200)
    assert screened((boxed, True), cover=0.25)


def test_a_toy_that_stays_on_the_corner_of_a_card_does_not_make_a_later_shadow_a_screen():
    assert not screened((TABLE, True), (changed(240), True), (changed(240), True), cover=0.25)
    assert not screened((TABLE, False), (changed(240), False), (changed(240, 140), True), toy=0.25)


def test_a_card_shows_a_shadow_to_be_one_between_its_looks_too():
    assert not screened((changed(shadow=430, box=140), True), looked_every=10)


def test_a_shadow_that_came_while_all_cards_were_in_view_is_no_screen():
    assert screened((changed(240, 140), True))
    assert not screened((changed(240), False), (changed(240, 140), True))


def test_a_shadow_that_comes_long_after_an_arm_has_hidden_the_card_is_no_screen():
    assert not screened((changed(box=140), True), (changed(240, 140), True))


def test_a_shadow_in_which_the_cloth_shows_is_no_screen():
    cloth = cv2.resize(np.random.default_rng(0).integers(80, 255, (60, 80, 3), np.uint8), (640, 480))
    shaded = cloth.copy()
    shaded[:, :300] = 0.6 * cloth[:, :300]
    assert not screened((shaded, True), table=cloth)


def test_a_shadow_that_leaves_while_a_card_is_hidden_is_no_screen():
    assert not screened((changed(240), False), (TABLE, True))
