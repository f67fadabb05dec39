"""The picture network's second opinion on which side a card shows."""

import cv2
import numpy as np
import pytest

from companion.printing.cards import paste, picture
from companion.vision.back_bank import SIDE
from companion.vision.deal_backs import DealBacks
from companion.vision.patch import whole


def card(figure, light=1.0, ink=(30, 30, 120)):
    image = np.full((SIDE, SIDE, 3), 230, np.uint8)
    cv2.putText(image, figure, (7, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, ink, 2)
    return cv2.convertScaleAbs(image, alpha=light)


def evidence(image, *backs):
    return DealBacks(None, backs, None).face_evidence(image, whole(image))


def shaded(image):
    return np.uint8(image * np.geomspace(0.45, 1, SIDE)[:, None, None])


@pytest.mark.parametrize("figure", ["F", ""])
@pytest.mark.parametrize(
    "look",
    [shaded, np.rot90, lambda image: cv2.GaussianBlur(image, (0, 0), 1)],
    ids=["shaded", "turned", "soft"],
)
def test_a_back_stays_a_back(figure, look):
    assert evidence(np.ascontiguousarray(look(card(figure))), card(figure), card(figure, 0.8)) < -2


@pytest.mark.parametrize("back", ["F", ""])
def test_another_figure_on_the_same_ground_is_a_face(back):
    assert evidence(card("#", ink=(40, 160, 40)), card(back), card(back, 0.8)) > 1


def test_a_face_that_passed_for_a_back_at_the_deal_is_a_face_later():
    face = card("o", ink=(40, 140, 230))
    assert evidence(face, card(""), card("", 0.8), face) > 1


@pytest.mark.parametrize(("figure", "blur"), [("", 1.5), ("O", 1.5), ("O", 3)])
def test_a_fine_print_is_known_out_of_focus(figure, blur):
    fine = card(figure)
    fine[4:-4:3, 4:-4] = fine[4:-4, 4:-4:5] = 40
    assert evidence(cv2.GaussianBlur(fine, (0, 0), blur) - 20, fine, fine) < -4


def test_beside_a_hand_another_picture_says_less():
    backs, face = DealBacks(None, [card("")] * 2, None), card("#", ink=(40, 160, 40))
    assert backs.face_evidence(face, whole(face), alone=True) > 3 > 2 > backs.face_evidence(face, whole(face))


@pytest.mark.parametrize("figure", ["house", "bee", "icecream", "cake"])
def test_a_figure_of_the_emblems_size_and_colour_is_a_face_by_its_details(figure):
    def tile(name):
        image = np.full((SIDE, SIDE, 3), 30, np.uint8)
        paste(image, picture(name), 0.5, 0.5, 2 / 3)
        return image

    assert evidence(tile(figure), tile("bag"), tile("bag")) > 2.5


def test_a_card_that_is_half_hidden_gives_no_evidence():
    hidden = whole(card("o"))
    hidden.visible[:4] = 0
    assert DealBacks(None, [card("F")] * 2, None).face_evidence(card("o"), hidden) == 0


@pytest.mark.parametrize(("figure", "least", "most"), [("S", -8, -4), ("O", 0, 4), ("Z", 0, 4)])
def test_a_small_figure_in_a_bold_rim_speaks_for_a_back_only_if_it_fits(figure, least, most):
    def disc(letter):
        image = cv2.circle(
            np.full((SIDE, SIDE, 3), 60, np.uint8), (15, 15), 14, (225, 225, 230), -1, cv2.LINE_AA
        )
        cv2.circle(image, (15, 15), 12, (160, 90, 40), 2, cv2.LINE_AA)
        return cv2.putText(
            image, letter, (10, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (60, 170, 220), 2, cv2.LINE_AA
        )

    backs, shown = DealBacks(None, [disc("S")] * 2, None), disc(figure)
    assert least <= backs.face_evidence(shown, whole(shown), alone=True) <= most
