from dataclasses import replace

import numpy as np
import pytest

from companion.simulate.art.backs import BACKS, PAPER, draw_back
from companion.simulate.art.paint import filled
from companion.training.pictures_art import Camera, doodle, look_alikes, put, scenery
from companion.vision.face_down import back_probabilities

CAMERA = Camera(card_width=55, harsh=False)
SQUARE = (96, 96)


def face_down(rng, cards, camera=CAMERA):
    return (back_probabilities([camera.shoot(rng, card) for card in cards]) >= 0.5).tolist()


def with_doodle(rng, ground, side):
    card = ground.copy()
    put(card, doodle(rng), 0.5, 0.5, side)
    return card


@pytest.mark.parametrize("kind", BACKS)
@pytest.mark.parametrize(
    ("size", "corner_share"), [((96, 140), 0.06), (SQUARE, 0.5)], ids=["oblong", "round"]
)
def test_what_most_cards_show_is_the_back_and_a_pair_is_not(kind, size, corner_share):
    rng, camera = np.random.default_rng(1), replace(CAMERA, corner_share=corner_share)
    back, (pair, single, *_) = draw_back(rng, size, kind), look_alikes(rng, [], size)
    assert face_down(rng, [back] * 9 + [pair, pair, single], camera) == [True] * 9 + [False] * 3


@pytest.mark.parametrize("seed", range(3))
def test_one_design_is_the_back_of_one_deck_and_a_face_of_the_next(seed):
    rng = np.random.default_rng(seed)
    one, other = (with_doodle(rng, filled(SQUARE, PAPER), 60) for _ in range(2))
    assert face_down(rng, [one] * 7 + [other]) == face_down(rng, [other] * 7 + [one]) == [True] * 7 + [False]


def test_every_wooden_tile_is_a_back_unless_it_has_a_small_picture():
    rng = np.random.default_rng(2)
    tiles = [draw_back(rng, SQUARE, "wooden") for _ in range(12)]
    faces = [with_doodle(rng, tile, 30) for tile in tiles[:3]]
    assert face_down(rng, tiles + faces) == [True] * 12 + [False] * 3


def test_a_face_of_another_plain_colour_is_no_back():
    cards = [filled(SQUARE, (170, 80, 30))] * 5 + [filled(SQUARE, (40, 40, 200))]
    assert face_down(np.random.default_rng(4), cards) == [True] * 5 + [False]


def test_two_packs_with_different_backs_can_be_mixed():
    rng = np.random.default_rng(5)
    one, other, face = (
        draw_back(rng, SQUARE, "ornate"),
        draw_back(rng, SQUARE, "logo"),
        scenery(rng, SQUARE, [], 5),
    )
    assert face_down(rng, [one] * 9 + [other] * 6 + [face]) == [True] * 15 + [False]


@pytest.mark.parametrize("count", range(3))
def test_too_few_cards_to_tell(count):
    rng = np.random.default_rng(6)
    cards = [CAMERA.shoot(rng, draw_back(rng, SQUARE)) for _ in range(count)]
    assert back_probabilities(cards).tolist() == [0.5] * count
