from dataclasses import replace

import numpy as np
import pytest

from companion.simulate.art import optics
from companion.simulate.art.backs import BACKS, draw_back
from companion.simulate.art.paint import filled
from companion.training.pictures_art import Camera, doodle, look_alikes, put
from companion.vision.backs import Backs
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspector

CAMERA = Camera(card_width=55, harsh=False)
SQUARE = (96, 96)


class Dealt:
    def __init__(self, rng, packs, camera):
        self._inspector = Inspector()
        packs = [[self._inspect(*camera.shoot(rng, card)) for card in pack] for pack in packs]
        back = DeckBack(*([seen for _, seen in pack] for pack in packs))
        self.backs = Backs(back, [card for pack in packs for card in pack])

    def likeness(self, image, found):
        return self.backs.likeness(*self._inspect(image, found))

    def _inspect(self, image, found):
        return image, self._inspector.inspect(image, [found.corners])[0]


def dealt(rng, *packs, camera=CAMERA):
    return Dealt(rng, packs, camera)


@pytest.mark.parametrize("kind", BACKS)
@pytest.mark.parametrize(
    ("size", "corner_share"), [((96, 140), 0.06), (SQUARE, 0.5)], ids=["oblong", "round"]
)
def test_a_back_is_learned_although_some_cards_lie_face_up(kind, size, corner_share):
    rng, camera = np.random.default_rng(1), replace(CAMERA, corner_share=corner_share)
    back, faces = draw_back(rng, size, kind), look_alikes(rng, [], size)
    backs = dealt(rng, [back] * 8 + faces[:2], camera=camera)
    assert backs.backs.round_cards == (corner_share == 0.5)
    free, fingered = np.reshape([backs.likeness(*camera.shoot(rng, back, n % 2)) for n in range(6)], (3, 2)).T
    assert free.min() > 0.7
    assert fingered.min() > 0.1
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
    backs = dealt(rng, *([back] * 7 for back in packs))
    assert all(backs.likeness(*CAMERA.shoot(rng, back)) > 0.9 for back in packs)
