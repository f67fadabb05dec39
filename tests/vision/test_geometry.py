import numpy as np
import pytest

from companion.vision.geometry import centre, shrunk, straighten, upright, width

LYING = np.array([[10, 20], [80, 20], [80, 70], [10, 70]], np.float32)


def test_a_card_is_measured_by_its_short_side():
    assert width(LYING) == 50
    assert centre(LYING).tolist() == [45, 45]


def test_upright_starts_with_a_short_edge_and_stays_clockwise():
    assert upright(LYING).tolist() == [[80, 20], [80, 70], [10, 70], [10, 20]]
    assert upright(upright(LYING)).tolist() == upright(LYING).tolist()


def test_the_first_corner_becomes_the_top_left():
    image = np.zeros((100, 100, 3), np.uint8)
    image[20:30, 70:80] = 255
    card = straighten(image, upright(LYING), (50, 70))
    assert card.shape == (70, 50, 3)
    assert card[2:8, 2:8].min() == 255
    assert card[20:].max() == 0


def test_a_margin_shows_the_table_round_the_card():
    image = np.zeros((100, 100, 3), np.uint8)
    image[20:71, 10:81] = 255
    card = straighten(image, LYING, (60, 60), margin=0.25)
    assert card[12:48, 12:48].min() == 255
    assert card[:8].max() == 0


@pytest.mark.parametrize("side", [130, 410, 900])
def test_fine_lines_become_grey_and_not_stripes(side):
    image = np.zeros((side, side, 3), np.uint8)
    image[::2] = 255
    whole = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * (side - 1)
    assert straighten(image, whole, (32, 32)).std() < 25
    assert shrunk(image, (32, 32)).std() < 25
