import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.training.pictures_art import scenery
from companion.vision.correlation import Picture, likeliest_turns
from companion.vision.patch import surface

SIDE = 40
DISC = surface(SIDE, round_card=True)
SCENE = scenery(np.random.default_rng(0), (SIDE, SIDE), [], 12).astype(np.float32)


def agreement(one, other):
    turns = likeliest_turns(one.turn_scores(other.rings[None], any_turn=True)[0])
    return one.agreement(other, one.lay_over(other, turns, give_up=-2))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    degrees=st.floats(0, 360), zoom=st.floats(0.95, 1.05), shift=st.floats(-1.2, 1.2), gain=st.floats(0.5, 1)
)
def test_a_picture_agrees_with_itself_in_any_turn_and_light_despite_corner_error(degrees, zoom, shift, gain):
    warp = cv2.getRotationMatrix2D((19.5, 19.5), degrees, zoom) + np.array([[0, 0, shift], [0, 0, 0]])
    moved = cv2.warpAffine(SCENE * gain, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    assert agreement(Picture(SCENE, DISC), Picture(moved, DISC)).correlation > 0.95


def test_a_mirror_image_is_another_picture():
    assert agreement(Picture(SCENE, DISC), Picture(SCENE[:, ::-1].copy(), DISC)).correlation < 0.8


def test_sheen_and_a_shadow_change_the_lines_far_less_than_another_drawing_does():
    band = np.exp(-(((np.arange(SIDE, dtype=np.float32) - 14) / 9) ** 2))[:, None, None]
    other = SCENE.copy()
    other[14:26, 14:26] = SCENE[14:26, 14:26][::-1, ::-1]
    picture = Picture(SCENE, DISC)
    sheen, shadow, redrawn = (
        picture.agreement(Picture(pixels, DISC), np.eye(3)).redraw
        for pixels in (SCENE + 0.6 * band * (255 - SCENE), SCENE * (1 - 0.5 * band), other)
    )
    assert max(sheen, shadow) < redrawn / 2


def test_what_is_not_seen_is_not_compared():
    spoiled, seen = SCENE.copy(), DISC.copy()
    spoiled[:10], seen[:12] = 255, 0
    result = agreement(Picture(SCENE, DISC), Picture(spoiled, seen))
    assert result.correlation > 0.98
    assert result.overlap == pytest.approx(seen.sum() / DISC.sum(), abs=0.1)
