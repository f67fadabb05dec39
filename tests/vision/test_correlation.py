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


def test_what_is_not_seen_is_not_compared():
    spoiled, seen = SCENE.copy(), DISC.copy()
    spoiled[:10], seen[:12] = 255, 0
    result = agreement(Picture(SCENE, DISC), Picture(spoiled, seen))
    assert result.correlation > 0.98
    assert result.overlap == pytest.approx(seen.sum() / DISC.sum(), abs=0.1)
