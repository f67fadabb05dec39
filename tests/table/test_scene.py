"""What the small picture says about arms, light and empty places. No model runs here."""

import math
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.table.cover import Spot, inspect_spot
from companion.table.layout import Layout
from companion.table.palette import Palette
from companion.table.reach import arm_direction
from companion.table.scene import Scene, differs
from companion.table.track import Track

CORNERS = np.array([[290, 198], [350, 198], [350, 282], [290, 282]], np.float32)


def picture(card=True, arm=None, light=1.0):
    image = np.full((480, 640, 3), (70, 110, 150), np.uint8)
    if card:
        cv2.fillConvexPoly(image, CORNERS.astype(np.int32), (240, 240, 240))
    if arm:
        cv2.line(image, *arm, (120, 40, 40), 95)
    return cv2.convertScaleAbs(image, alpha=light)


def scene_after(*pictures):
    scene = Scene(0, picture(), 60)
    for index, image in enumerate(pictures):
        scene.see(0.1 * (index + 1), image)
    return scene


def towards(angle):
    return round(320 + 600 * math.cos(angle)), round(240 + 600 * math.sin(angle))


def test_flicker_is_no_motion():
    scene = scene_after(picture(light=0.75))
    assert scene.share(scene.moving) == scene.share(scene.foreground) == 0


@pytest.mark.parametrize(
    ("now", "spot"),
    [
        (picture(card=False), Spot.BARE),
        (picture(card=False, light=0.7), Spot.BARE),
        (picture(arm=((320, 240), (0, 200))), Spot.COVERED),
        (picture(), Spot.INKED),
    ],
    ids=["taken", "taken in other light", "under an arm", "still there"],
)
def test_the_place_of_a_card_that_was_not_found(now, spot):
    track = Track(CORNERS, 0)
    assert inspect_spot(scene_after(now, now), track, [track]) is spot


@pytest.mark.parametrize("angle", [0, 0.7, 1.6, -2.4, 3.0])
def test_the_arm_is_traced_to_its_side(angle):
    scene = scene_after(picture(arm=((320, 240), towards(angle))), picture())
    assert math.cos(arm_direction(scene, Track(CORNERS, 0)) - angle) > 0.98


def test_an_arm_that_only_passes_over_a_card_has_not_handled_it():
    scene = scene_after(picture(arm=((0, 240), (560, 240))), picture())
    assert arm_direction(scene, Track(CORNERS, 0)) is None


def test_an_arm_of_nearly_the_tables_colour_is_traced():
    faint = cv2.line(picture(), (320, 240), towards(0.7), (80, 121, 164), 95)
    scene = scene_after(faint, picture())
    assert math.cos(arm_direction(scene, Track(CORNERS, 0)) - 0.7) > 0.98


def test_an_arm_that_rests_beside_a_card_has_not_handled_it():
    resting = picture(arm=((320, 240), towards(3.0)))
    both = cv2.line(resting.copy(), (320, 240), towards(0.7), (120, 40, 40), 95)
    scene = scene_after(resting, both, resting)
    assert math.cos(arm_direction(scene, Track(CORNERS, 0)) - 0.7) > 0.98


def test_a_hand_that_fidgets_beside_a_card_is_not_the_arm_that_turned_it():
    def fidgeting(side):
        image = picture()
        cv2.line(image, (320, 165), (320 + side, 0), (150, 190, 230), 50)
        return image

    turning = picture(arm=((320, 240), towards(0.4)))
    scene = scene_after(picture(), turning, picture(), *(fidgeting(side) for side in (-20, 0, 20)))
    assert arm_direction(scene, Track(CORNERS, 0)) == pytest.approx(0.4, abs=0.2)


def test_grain_is_no_motion():
    rng = np.random.default_rng(0)

    def grainy():
        return np.clip(picture() + rng.normal(0, 12, (480, 640, 3)), 0, 255).astype(np.uint8)

    scene = scene_after(*(grainy() for _ in range(12)))
    before = scene.current
    scene.see(2, grainy())
    assert scene.share(differs(scene.current, before)) > 0.03
    assert scene.share(scene.moving) < 0.001


def test_every_check_of_a_cloth_has_the_tables_colours_and_a_card_has_not():
    checks = (np.indices((480, 640)) // 70).sum(axis=0) % 2
    cloth = np.array([(40, 40, 160), (60, 120, 60)], np.uint8)[checks]
    dealt = cv2.fillConvexPoly(cloth.copy(), CORNERS.astype(np.int32), (240, 240, 240))
    scene = Scene(0, dealt, 60)
    palette = Palette(scene, SimpleNamespace(layout=Layout([CORNERS]), tracks=[Track(CORNERS, 0)], piles=[]))
    assert palette.has_own_colours(CORNERS)
    scene.see(0.1, cloth)
    assert not palette.has_own_colours(CORNERS)
