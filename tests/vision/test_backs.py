from dataclasses import replace

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.simulate.art import optics
from companion.simulate.art.backs import BACKS, draw_back
from companion.simulate.art.paint import filled
from companion.training.pictures_art import Camera, doodle, look_alikes, put
from companion.vision.backs import Backs

CAMERA = Camera(card_width=55, harsh=False)
SQUARE = (96, 96)


def dealt(rng, cards, camera=CAMERA):
    return Backs.learn_from([camera.shoot(rng, card) for card in cards])


@pytest.mark.parametrize("kind", BACKS)
@pytest.mark.parametrize(
    ("size", "corner_share"), [((96, 140), 0.06), (SQUARE, 0.5)], ids=["oblong", "round"]
)
def test_a_back_is_learned_although_some_cards_lie_face_up(kind, size, corner_share):
    rng, camera = np.random.default_rng(1), replace(CAMERA, corner_share=corner_share)
    back, faces = draw_back(rng, size, kind), look_alikes(rng, [], size)
    backs = dealt(rng, [back] * 8 + faces[:2], camera)
    assert backs.round_cards == (corner_share == 0.5)
    assert min(backs.likeness(*camera.shoot(rng, back, finger)) for finger in (False, True) * 3) > 0.7
    assert max(backs.likeness(*camera.shoot(rng, face)) for face in faces) < 0.1


def test_every_wooden_tile_is_a_back_unless_it_has_a_small_picture():
    rng = np.random.default_rng(2)
    tiles = [draw_back(rng, SQUARE, "wooden") for _ in range(14)]
    backs = dealt(rng, tiles[:10])
    for tile in tiles[10:]:
        assert backs.likeness(*CAMERA.shoot(rng, tile)) > 0.7
        put(tile, doodle(rng), 0.5, 0.5, 30)
        assert backs.likeness(*CAMERA.shoot(rng, tile)) < 0.1


@pytest.mark.parametrize("kind", ["ornate", "logo", "wooden"])
def test_a_lamp_a_shadow_blur_or_a_bad_outline_do_not_turn_a_card(kind):
    rng = np.random.default_rng(3)
    back = draw_back(rng, (96, 140), kind)
    backs = dealt(rng, [back] * 8)
    image, found = CAMERA.shoot(rng, back)
    shadowed = image.copy()
    shadowed[:, : image.shape[1] // 2] //= 2
    for changed in ((image * (0.5, 0.65, 0.8)).astype(np.uint8), shadowed, optics.blur(image, 2)):
        assert backs.likeness(changed, found) > 0.5
    assert backs.likeness(image, replace(found, corners=found.corners + 3)) > 0.7


def test_a_face_of_another_plain_colour_is_no_back():
    rng = np.random.default_rng(4)
    backs = dealt(rng, [filled(SQUARE, (170, 80, 30))] * 4)
    assert backs.likeness(*CAMERA.shoot(rng, filled(SQUARE, (40, 40, 200)))) < 0.1


def test_two_packs_with_different_backs_can_be_mixed():
    rng = np.random.default_rng(5)
    packs = [filled(SQUARE, (170, 80, 30)), filled(SQUARE, (40, 40, 200))]
    backs = dealt(rng, packs * 7)
    assert all(backs.likeness(*CAMERA.shoot(rng, back)) > 0.9 for back in packs)


def test_a_wholly_hidden_card_is_not_called_a_face():
    rng = np.random.default_rng(6)
    backs = dealt(rng, [draw_back(rng, SQUARE, "logo")] * 4)
    image, found = CAMERA.shoot(rng, look_alikes(rng, [])[0])
    assert backs.likeness(image, replace(found, visible=found.visible * 0)) == pytest.approx(0.5)


def test_the_cards_shape_is_learned():
    rng = np.random.default_rng(7)
    backs = dealt(rng, [draw_back(rng, (80, 160))] * 6, replace(CAMERA, slant_degrees=10))
    assert backs.aspect == pytest.approx(2, abs=0.1)


def test_an_empty_table_is_refused():
    with pytest.raises(CompanionError, match="no cards"):
        Backs.learn(filled(SQUARE, (0, 0, 0)), [])
