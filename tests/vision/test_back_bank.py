import cv2
import numpy as np

from companion.vision.back_bank import SIDE, BackBank


def card(figure, light=1.0):
    image = np.full((SIDE, SIDE, 3), 230, np.uint8)
    cv2.putText(image, figure, (7, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (30, 30, 120), 2)
    return cv2.convertScaleAbs(image, alpha=light)


def test_the_nearest_back_is_turned_as_the_card_is():
    turned = np.rot90(card("F"))
    assert np.abs(BackBank([card("F")]).nearest(turned[None])[0] - turned.astype(int)).max() <= 2


def test_the_nearest_back_is_shifted_as_the_card_is():
    shifted = np.roll(card("F"), (2, -2), (0, 1))
    assert np.abs(BackBank([card("F")]).nearest(shifted[None])[0] - shifted.astype(int)).max() <= 2


def test_the_figure_says_how_the_nearest_back_is_turned_and_a_sheen_does_not():
    def in_sheen(turns):
        sheen = np.rot90(np.tile(np.geomspace(0.3, 1, SIDE), (SIDE, 1)), turns)
        return np.uint8(card("F") * sheen[..., None])

    nearest = BackBank([in_sheen(0)]).nearest(in_sheen(2)[None])[0]
    assert np.abs(nearest - in_sheen(0).astype(int)).max() <= 2
