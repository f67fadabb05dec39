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


def test_another_figure_on_the_same_ground_is_a_face_and_a_shadow_is_not():
    bank, shaded = BackBank([card("F")], [card("F", 0.9), card("F", 0.7)]), card("F")
    shaded[:, :12] = card("F", 0.75)[:, :12]
    assert bank.face_evidence(card("x")) > 0 > bank.face_evidence(shaded)


def test_a_plain_back_gives_no_evidence():
    noisy = [
        cv2.subtract(card(""), np.random.default_rng(seed).integers(0, 9, (SIDE, SIDE, 3), np.uint8))
        for seed in range(4)
    ]
    assert BackBank(noisy[:1], noisy[1:]).face_evidence(card("x")) == 0
