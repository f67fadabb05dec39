from dataclasses import replace

import numpy as np

from companion.simulate.art.backs import draw_back
from companion.simulate.art.paint import cut_out, lay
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
