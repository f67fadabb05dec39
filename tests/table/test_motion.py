"""What the small picture says about arms, light and the camera. No model runs here."""

import math

import cv2
import numpy as np
import pytest

from companion.table.motion.reach import arm_direction
from companion.table.motion.scene import Scene
from companion.table.motion.steady import Steadier
from companion.table.motion.thumbnail import differs, thumbnail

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
        scene.see(0.1 * (index + 1), thumbnail(image, scene.size))
    return scene


def towards(angle):
    return round(320 + 600 * math.cos(angle)), round(240 + 600 * math.sin(angle))


def test_flicker_is_no_motion():
    scene = scene_after(picture(light=0.75))
    assert scene.share(scene.moving) == scene.share(scene.foreign) == 0


@pytest.mark.parametrize("angle", [0, 0.7, 1.6, -2.4, 3.0])
def test_the_arm_is_traced_to_its_side(angle):
    scene = scene_after(picture(arm=((320, 240), towards(angle))), picture())
    assert math.cos(arm_direction(scene, CORNERS) - angle) > 0.98


def test_an_arm_that_only_passes_over_a_card_has_not_handled_it():
    scene = scene_after(picture(arm=((0, 240), (560, 240))), picture())
    assert arm_direction(scene, CORNERS) is None


def test_an_arm_of_nearly_the_tables_colour_is_traced():
    faint = cv2.line(picture(), (320, 240), towards(0.7), (80, 121, 164), 95)
    scene = scene_after(faint, picture())
    assert math.cos(arm_direction(scene, CORNERS) - 0.7) > 0.98


def test_an_arm_that_rests_beside_a_card_has_not_handled_it():
    resting = picture(arm=((320, 240), towards(3.0)))
    both = cv2.line(resting.copy(), (320, 240), towards(0.7), (120, 40, 40), 95)
    scene = scene_after(resting, both, resting)
    assert math.cos(arm_direction(scene, CORNERS) - 0.7) > 0.98


def test_a_hand_that_fidgets_beside_a_card_is_not_the_arm_that_turned_it():
    def fidgeting(side):
        image = picture()
        cv2.line(image, (320, 165), (320 + side, 0), (150, 190, 230), 50)
        return image

    turning = picture(arm=((320, 240), towards(0.4)))
    scene = scene_after(picture(), turning, picture(), *(fidgeting(side) for side in (-20, 0, 20)))
    assert arm_direction(scene, CORNERS) == pytest.approx(0.4, abs=0.2)


def test_grain_is_no_motion():
    rng = np.random.default_rng(0)

    def grainy():
        return np.clip(picture() + rng.normal(0, 12, (480, 640, 3)), 0, 255).astype(np.uint8)

    scene = scene_after(*(grainy() for _ in range(12)))
    before = scene.current
    scene.see(2, thumbnail(grainy(), scene.size))
    assert scene.share(differs(scene.current, before)) > 0.03
    assert scene.share(scene.moving) < 0.001


def test_a_sleeve_over_most_of_the_picture_is_not_taken_for_a_change_of_light():
    covered = picture()
    covered[:, :400] = (30, 30, 30)
    scene = scene_after(covered)
    assert scene.share(scene.foreign) == pytest.approx(400 / 640, abs=0.02)
    assert scene.foreign[:, -20:].max() == 0


def test_what_has_come_to_rest_becomes_table_unless_it_may_hide_a_card():
    cluttered = cv2.circle(picture(arm=((320, 240), (320, 250))), (80, 80), 30, (0, 0, 0), -1)
    scene = scene_after(*[cluttered] * 20)
    scene.absorb(scene.rested(scene.blank(), []), [CORNERS])
    scene.see(2.1, thumbnail(cluttered, scene.size))
    assert (scene.share_of(scene.foreign, CORNERS), scene.foreign[:50, :50].max()) == (1, 0)


def test_when_a_resting_arm_leaves_the_table_beneath_is_known_at_once():
    resting = picture(arm=((0, 60), (200, 60)))
    scene = scene_after(*[resting] * 20)
    scene.absorb(scene.rested(scene.blank(), []), [])
    for time in (2.1, 2.3, 2.6):
        scene.see(time, thumbnail(picture(), scene.size))
    assert scene.share(scene.foreign) == 0


def test_a_camera_that_sways_is_followed_and_moves_nothing():
    cloth = cv2.resize(np.random.default_rng(0).integers(0, 255, (30, 40, 3), np.uint8), (640, 480))
    scene = Scene(0, cloth, 60)
    steadier = Steadier(scene)
    swayed = cv2.warpAffine(
        cloth, np.float32([[1, 0, 4], [0, 1, -3]]), (640, 480), None, 1, cv2.BORDER_REPLICATE
    )
    scene.see(0.1, steadier.thumbnail(0.1, swayed))
    assert steadier.sway[:, 2] == pytest.approx((4, -3), abs=1)
    assert scene.share(scene.moving) < 0.03


@pytest.mark.parametrize("knock", [(-24, 0), (6, 25)])
def test_a_knock_of_over_half_the_step_between_a_cloths_dots_is_followed(knock):
    def view(x, y):
        image = np.full((480, 640, 3), 220, np.uint8)
        for column, row in np.ndindex(20, 16):
            cv2.circle(image, (36 * column - 36 + x, 36 * row - 36 + y), 8, (60, 40, 200), -1)
        for place in [(-70, 0), (0, 0), (70, 0), (-70, 95), (0, 95)]:
            cv2.fillConvexPoly(image, np.int32(CORNERS + place + (x, y)), (150, 110, 70))
        return image

    steadier = Steadier(Scene(0, view(0, 0), 60))
    steadier.thumbnail(0.1, view(*knock))
    assert steadier.sway[:, 2] == pytest.approx(knock, abs=2)


def test_the_past_of_the_table_is_kept_when_the_camera_moves():
    old, now = Scene(0, picture(), 60), np.roll(picture(card=False, light=0.8), 40, axis=1)
    scene = Scene(1, now, 60)
    scene.inherit(old, np.array([[1, 0, 40], [0, 1, 0], [0, 0, 1.0]]))
    assert scene.share_of(scene.foreign, CORNERS + np.float32((40, 0))) == 1
    assert scene.share(scene.foreign) < 0.03


@pytest.mark.parametrize("colour", [(170, 200, 160), (170, 110, 60)])
def test_a_box_before_most_of_the_picture_is_no_light_even_if_the_camera_is_placed_anew(colour):
    boxed = picture()
    boxed[:270] = colour
    old, scene = scene_after(boxed), Scene(0.1, boxed, 60)
    scene.inherit(old, np.eye(3))
    assert not old.light.any()
    assert not scene.light.any()


def test_what_moves_still_moves_in_the_frame_in_which_the_camera_is_placed_anew():
    old, scene = Scene(0, picture(card=False), 60), Scene(0.1, picture(), 60)
    old.see(0.1, thumbnail(picture(), old.size))
    scene.inherit(old, np.eye(3))
    assert scene.share_of(scene.moving, CORNERS) == 1


def test_a_pattern_shows_through_a_shadow_but_not_through_a_card():
    cloth = picture(card=False)
    for x, y in np.ndindex(26, 20):
        cv2.circle(cloth, (25 * x, 25 * y), 7, (240, 240, 240), -1)
    scene, shaded = Scene(0, cloth, 60), cloth.copy()
    shaded[150:330, 250:400] //= 2
    scene.see(0.1, thumbnail(shaded, scene.size))
    assert scene.share_of(scene.foreign, CORNERS) > 0.9 and scene.shows_through(CORNERS)
    scene.see(0.2, thumbnail(cv2.fillConvexPoly(cloth, CORNERS.astype(np.int32), (90, 90, 90)), scene.size))
    assert not scene.shows_through(CORNERS)


def test_the_slope_of_the_light_on_a_plain_card_is_no_pattern_of_the_table():
    slope, table = np.linspace(0.2, 1.1, 640)[:, None], np.full((480, 640, 3), 230, np.uint8)
    scene = Scene(0, (table * slope).astype(np.uint8), 60)
    cv2.fillConvexPoly(table, CORNERS.astype(np.int32), (200, 110, 150))
    scene.see(0.1, thumbnail((table * slope).astype(np.uint8), scene.size))
    assert not scene.shows_through(CORNERS)


def test_a_bare_place_blends_in_with_the_table_and_a_card_does_not():
    assert scene_after(picture(card=False)).blends_in(CORNERS)
    assert not scene_after(picture()).blends_in(CORNERS)


@pytest.mark.parametrize(("colour", "bare"), [((70, 110, 150), True), ((150, 110, 70), False)])
def test_a_place_is_bare_after_a_shadow_has_left_it_but_not_under_something_of_another_hue(colour, bare):
    shaded, now = picture(), picture(card=False)
    shaded[140:340, 240:400] = shaded[140:340, 240:400] * 0.6
    now[140:340, 240:400] = colour
    scene = Scene(0, shaded, 60)
    scene.see(0.1, thumbnail(now, scene.size))
    assert scene.is_crossed(CORNERS)
    assert scene.blends_in(CORNERS) == bare


def test_a_place_that_the_dealers_arm_lay_around_blends_in_with_the_table_before_the_deal():
    scene = Scene(0, cv2.circle(picture(), (320, 240), 100, (120, 40, 40), -1), 60)
    scene.see(0.1, thumbnail(picture(card=False), scene.size))
    assert not scene.blends_in(CORNERS)
    scene.note_bare(picture(card=False), [])
    assert scene.blends_in(CORNERS)


def test_a_bare_place_blends_in_with_a_boldly_grained_table():
    grain = 1 + 0.17 * np.sin(np.arange(480) / 5)
    wood = np.uint8(np.broadcast_to(grain[:, None, None] * (70, 110, 150), (480, 640, 3)))
    assert Scene(0, wood, 60).blends_in(CORNERS)


def test_the_picture_travels_with_the_camera_but_not_with_an_arm():
    table = cv2.resize(np.random.default_rng(0).integers(90, 200, (60, 80, 3), np.uint8), (640, 480))
    reached = cv2.line(table.copy(), (0, 0), (400, 300), (90, 130, 200), 120)
    for now, travels in ((np.roll(table, 20, axis=1), True), (reached, False)):
        scene = Scene(0, table, 60)
        scene.see(0.1, thumbnail(now, scene.size))
        assert scene.travels() == travels


def test_specks_around_a_card_are_no_arm():
    scene = scene_after(picture())
    scene.foreign[::2, ::2] = 255
    assert not scene.is_crossed(CORNERS)
    assert scene_after(picture(arm=((320, 240), towards(0)))).is_crossed(CORNERS)


def test_an_arm_is_still_traced_when_the_camera_has_just_been_placed_anew():
    old, scene = scene_after(picture(), picture(arm=((320, 240), towards(1)))), Scene(0.2, picture(), 60)
    scene.inherit(old, np.eye(3))
    assert arm_direction(scene, CORNERS) == pytest.approx(1, abs=0.2)


def test_hands_that_shift_beside_a_faint_table_do_not_sway_the_camera():
    rng = np.random.default_rng(0)
    table = cv2.resize(rng.integers(130, 180, (40, 53, 3), np.uint8), (640, 480))
    hands = cv2.resize(rng.choice(np.uint8([0, 255]), (4, 40, 3)), (640, 64), interpolation=cv2.INTER_NEAREST)
    scene = Scene(0, np.vstack([table[64:], hands]), 60)
    steadier = Steadier(scene)
    steadier.thumbnail(0.1, np.vstack([table[64:], np.roll(hands, 4, axis=1)]))
    assert steadier.sure and steadier.sway is None


def test_the_table_stands_under_a_shadow_but_not_once_the_camera_is_moved_or_covered():
    table = cv2.resize(np.random.default_rng(0).integers(90, 200, (60, 80, 3), np.uint8), (640, 480))
    shaded = np.hstack([table[:, :300], table[:, 300:] * 0.6]).astype(np.uint8)
    for now, stands in ((shaded, True), (np.roll(table, 20, axis=1), False), (0 * table + 120, False)):
        scene = Scene(0, table, 60)
        scene.see(0.1, thumbnail(now, scene.size))
        assert scene.stands() == stands
