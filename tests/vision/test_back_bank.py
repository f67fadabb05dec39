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


def test_another_figure_on_the_same_ground_is_a_face_and_a_shadow_is_not():
    bank, shaded = BackBank([card("F")], [card("F", 0.9), card("F", 0.7)]), card("F")
    shaded[:, :12] = card("F", 0.75)[:, :12]
    assert bank.face_evidence(card("x")) > 0 > bank.face_evidence(shaded)


def test_a_back_is_known_from_a_loose_outline_and_a_similar_figure_is_not():
    bank, loose = BackBank([card("F")], [card("F", 0.9)]), cv2.getRotationMatrix2D((17, 13), 7, 0.85)
    assert (
        bank.face_evidence(cv2.warpAffine(card("F"), loose, (SIDE, SIDE), borderValue=(230,) * 3), True) < -1
    )
    assert bank.face_evidence(card("P"), alone=True) > 0


def test_on_a_plain_back_a_faint_figure_is_a_face_and_the_shadow_of_fingers_is_not():
    noisy = [
        cv2.subtract(card(""), np.random.default_rng(seed).integers(0, 9, (SIDE, SIDE, 3), np.uint8))
        for seed in range(4)
    ]
    bank, shaded = BackBank(noisy[:1], noisy[1:]), card("")
    for row in (5, 14, 23):
        cv2.line(shaded, (0, row + 2), (20, row), (130, 130, 130), 2)
    faint = cv2.addWeighted(card("x"), 0.3, card(""), 0.7, 0)
    assert bank.face_evidence(faint) > 2 > -2 > bank.face_evidence(shaded)


def test_a_figure_that_touches_the_edge_is_no_shadow_if_nothing_is_beside_the_card():
    bank, large = BackBank([card("")], [card("")]), cv2.circle(card(""), (12, 15), 11, (150, 150, 150), -1)
    assert bank.face_evidence(large) < -2
    assert bank.face_evidence(large, alone=True) == 0
    assert bank.face_evidence(card(""), alone=True) < -2


def test_a_coloured_figure_that_touches_the_edge_is_no_shadow():
    coloured = cv2.circle(card(""), (12, 15), 11, (200, 150, 90), -1)
    assert BackBank([card("")], [card("")]).face_evidence(coloured) == 0


def test_a_figure_of_many_hues_is_a_face_although_it_runs_over_the_edge():
    rainbow = card("")
    for row, colour in ((9, (40, 40, 220)), (14, (60, 180, 60)), (19, (220, 90, 60))):
        cv2.line(rainbow, (0, row), (SIDE, row), colour, 4)
    assert BackBank([card("")], [card("")]).face_evidence(rainbow) > 2


def test_a_sheen_on_a_plain_back_is_no_evidence():
    dark = card("", 0.3)
    assert BackBank([dark], [dark]).face_evidence(cv2.circle(dark.copy(), (15, 15), 6, (200,) * 3, -1)) == 0


def test_a_back_is_known_by_its_figure_whichever_way_a_sheen_lies_on_it():
    def in_sheen(turns):
        sheen = np.rot90(np.tile(np.geomspace(0.3, 1, SIDE), (SIDE, 1)), turns)
        return np.uint8(card("F") * sheen[..., None])

    assert BackBank([in_sheen(0)], [in_sheen(0)]).face_evidence(in_sheen(2)) < 0
