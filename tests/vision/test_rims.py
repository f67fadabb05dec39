import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.vision.rims import snap_round

BOX = np.array([[60, 70], [140, 70], [140, 130], [60, 130]], np.float32)
CIRCLE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


def table(card=True):
    image = np.full((200, 200, 3), (60, 110, 70), np.uint8)
    if card:
        cv2.ellipse(image, (100, 100), (40, 30), 0, 0, 360, (230, 230, 230), -1, cv2.LINE_AA)
        cv2.rectangle(image, (80, 90), (110, 115), (30, 30, 200), -1)
        cv2.line(image, (125, 110), (199, 150), (110, 140, 200), 14)  # A finger.
    return image


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.floats(-0.12, 0.12), min_size=4, max_size=4))
def test_a_skewed_outline_comes_to_hold_the_card_as_a_circle(errors):
    x, y, wide, skew = errors
    rough = (CIRCLE @ [[1 + wide, skew], [skew, 1 - wide]] + (x, y)) * (40, 30) + 100
    warp = cv2.getPerspectiveTransform(snap_round(table(), np.float32(rough)), CIRCLE)
    angles = np.arange(12) * np.pi / 6
    rim = np.column_stack([100 + 40 * np.cos(angles), 100 + 30 * np.sin(angles)])
    assert np.linalg.norm(cv2.perspectiveTransform(rim[None], warp)[0], axis=1) == pytest.approx(1, abs=0.06)


def test_an_outline_that_has_taken_in_a_check_of_the_cloth_is_cut_back():
    loose = np.float32([[60, 70], [140, 70], [140, 170], [60, 170]])
    assert np.abs(np.sort(snap_round(table(), loose), axis=0) - np.sort(BOX, axis=0)).max() < 5


def test_without_a_rim_the_outline_stays():
    assert snap_round(table(card=False), BOX) is BOX
