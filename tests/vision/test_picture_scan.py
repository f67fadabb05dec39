from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.simulate.art.backs import draw_back
from companion.simulate.art.paint import cut_out, filled, lay
from companion.simulate.art.tables import draw_table
from companion.training.pictures_art import scenery
from companion.vision.finder import Finder
from companion.vision.geometry import area, centre
from companion.vision.picture_scan import scan_pictures

SQUARE = np.array([[0, 0], [80, 0], [80, 80], [0, 80]], np.float32)


def table(rng, cards):
    image = draw_table(rng, (480, 280), "white") // 3
    for place, card in enumerate(cards):
        corners = SQUARE + np.array([30 + place % 4 * 110, 40 + place // 4 * 110])
        lay(image, cut_out(card), np.roll(corners, rng.integers(4), axis=0), shadow=0.3)
    return image


def in_rows(cards):
    return [
        card.face
        for card in sorted(
            cards, key=lambda one: centre(one.corners) // 130 @ (0, 999) + centre(one.corners)[0]
        )
    ]


def test_a_picture_has_one_name_in_all_the_photos():
    rng = np.random.default_rng(1)
    back, (one, two) = draw_back(rng, (96, 96), "logo"), (scenery(rng, (96, 96), [], 5) for _ in range(2))
    photos = [table(rng, [one, two, *[back] * 6]), table(rng, []), table(rng, [*[back] * 7, two])]
    first, empty, last = (in_rows(cards) for cards in scan_pictures(photos, Finder()))
    assert (first[2:], empty, last[:7]) == (["back"] * 6, [], ["back"] * 7)
    assert sorted(first[:2]) == ["p1", "p2"]
    assert last[7] == first[1]


def test_photos_without_cards_give_empty_lists():
    assert scan_pictures([table(np.random.default_rng(2), [])], Finder()) == [[]]


def test_an_outline_that_stops_short_of_the_edge_is_mended():
    class ShortFinder(Finder):
        def find(self, image):
            first, *others = super().find(image)
            corners = first.corners.copy()
            corners[1:3] += 0.2 * (corners[[0, 3]] - corners[1:3])
            return [replace(first, corners=corners), *others]

    rng = np.random.default_rng(1)
    photo = table(rng, [draw_back(rng, (96, 96), "logo")] * 8)
    assert area(scan_pictures([photo], ShortFinder())[0][0].corners) > 0.9 * 80**2


def test_a_card_is_found_although_its_emblem_was_outlined_first():
    class EmblemFinder(Finder):
        def find(self, image):
            first, *others = super().find(image)
            middle = centre(first.corners)
            return [replace(first, corners=np.float32(middle + 0.2 * (first.corners - middle))), *others]

    rng = np.random.default_rng(1)
    (cards,) = scan_pictures([table(rng, [draw_back(rng, (96, 96), "logo")] * 8)], EmblemFinder())
    assert [area(card.corners) for card in cards] == pytest.approx([80**2] * 8, rel=0.15)


def test_a_cloths_dots_are_no_cards_although_there_are_more_of_them():
    rng, photo = np.random.default_rng(3), filled((720, 540), (205, 200, 215))
    for x, y in np.ndindex(8, 6):
        at = (np.array([x, y]) * 90 + 45 + rng.normal(0, 6, 2)).astype(int).tolist()
        cv2.circle(photo, at, int(rng.uniform(22, 30)), (90, 120, 110), -1, cv2.LINE_AA)
    assert scan_pictures([photo], Finder()) == [[]]
    back = draw_back(rng, (96, 96), "logo")
    for x, y in np.ndindex(3, 2):
        lay(photo, cut_out(back), SQUARE + np.array([220 + x * 100, 180 + y * 100]), shadow=0.3)
    assert len(Finder().find(photo)) > 12
    assert [card.face for card in scan_pictures([photo], Finder())[0]] == ["back"] * 6
