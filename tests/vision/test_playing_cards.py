"""The shipped finder and reader, on drawn tables."""

import math

import cv2
import numpy as np
import pytest

from companion.cards import FACES
from companion.simulate.art.backs import draw_back
from companion.simulate.art.faces import DeckStyle, draw_face
from companion.simulate.art.hands import draw_arm
from companion.simulate.art.paint import cut_out, lay
from companion.simulate.art.tables import TABLES, draw_table
from companion.simulate.held_out.suited import latin_face
from companion.vision.finder import Finder
from companion.vision.geometry import centre, straighten
from companion.vision.inspector import Inspector
from companion.vision.reader import Reader
from companion.vision.scan import scan_standard


@pytest.fixture(scope="module")
def finder():
    return Finder()


@pytest.fixture(scope="module")
def reader():
    return Reader()


def box(x, y, across, down, angle=0.0):
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2 * (across, down)
    return (corners @ turn + (x, y)).astype(np.float32)


def deal(faces, card_width=70, columns=4, table="cloth", style=None, turned=True):
    rng, pitch = np.random.default_rng(4), 1.9 * card_width
    size = int(pitch * (columns + 1)), int(pitch * (math.ceil(len(faces) / columns) + 1))
    image, quads = draw_table(rng, size, table, card_width), []
    for number, face in enumerate(faces):
        x, y = pitch * (number % columns + 1), pitch * (number // columns + 1)
        quads.append(box(x, y, card_width, 1.4 * card_width, rng.uniform(0, 6.3) * turned))
        card = draw_back(rng, kind="ornate") if face == "back" else draw_face(rng, face, style=style)
        lay(image, cut_out(card), quads[-1], shadow=0.4)
    return image, quads


def reach_in(image, x, y):
    """A flat hand from below, with its fingertips at (x, y)."""
    arm = draw_arm(np.random.default_rng(1), 90, "flat", sleeve="bare")
    down, across = arm.sprite.shape[:2]
    lay(image, arm.sprite, box(x, y + down / 2 - arm.fingertip[1], across, down), shadow=0.3)


def at(cards, quad):
    return min(cards, key=lambda card: math.dist(centre(card.corners), centre(quad)))


def test_a_whole_deck_is_found_and_named(finder, reader):
    faces = [*FACES, "back"]
    image, quads = deal(faces, columns=9)
    cards = scan_standard(image, finder, reader)
    assert len(cards) == len(faces)
    assert [at(cards, quad).face for quad in quads] == faces


@pytest.mark.parametrize("card_width", [45, 100, 240, 600])
def test_no_scale_need_be_given(finder, card_width):
    image, quads = deal(["KH", "back"], card_width, columns=2, table="wood")
    cards = finder.find(image)
    assert len(cards) == 2
    for quad in quads:
        misses = np.linalg.norm(at(cards, quad).corners[:, None] - quad, axis=2).min(axis=0)
        assert misses.mean() < 0.07 * card_width


@pytest.mark.parametrize("table", TABLES)
def test_a_bare_table_has_no_cards(finder, reader, table):
    assert scan_standard(deal([], table=table)[0], finder, reader) == []


def test_a_window_answers_in_the_pixels_of_the_whole_image(finder):
    image, quads = deal(["back"] * 8)
    x, y = centre(quads[6])
    card = at(finder.find_near(image, 70, (x - 120, y - 120, x + 120, y + 120)), quads[6])
    assert math.dist(centre(card.corners), (x, y)) < 4
    assert card.cover < 0.1


@pytest.mark.parametrize("window", [(-90, -90, -10, -10), (5000, 0, 5100, 90), (10, 10, 11, 300)])
def test_a_window_off_the_image_or_too_thin_is_empty(finder, window):
    assert finder.find_near(deal(["back"])[0], 70, window) == []


def test_fingers_hide_their_part_of_a_back_and_it_is_still_a_back(finder, reader):
    image, (quad,) = deal(["back"], columns=1, turned=False)
    x, y = centre(quad)
    reach_in(image, x, y + 12)
    (card,) = Inspector().inspect(image, [at(finder.find_near(image, 70), quad).corners])
    lower = np.zeros_like(image)
    lower[int(y) :] = 255
    reached = straighten(lower, card.corners, (8, 8))[..., 0] > 127
    assert card.visible[~reached].mean() > 0.8
    assert card.visible[reached].mean() < 0.65
    assert reader.read(image, [card.corners])[0].back > 0.8


def test_a_hand_or_the_table_is_no_card(reader):
    image, _ = deal([], table="wood")
    reach_in(image, 150, -70)
    readings = reader.read(image, [box(150, 70, 70, 98), box(450, 70, 70, 98)])
    assert all(reading.no_card > 0.8 for reading in readings)


@pytest.mark.parametrize("letters", ["AJQK", "1VDR", "ABDK"])
def test_regional_letters_are_read_in_a_mirror_too(finder, reader, letters):
    faces = ["AH", "JS", "QD", "KC", "6D", "9S"]
    image, _ = deal(faces, 90, style=DeckStyle(letters=letters, four_corners=True))
    for view in image, cv2.flip(image, 1):
        assert sorted(card.face for card in scan_standard(view, finder, reader)) == sorted(faces)


def test_a_card_slanted_wider_than_it_is_tall_is_read_upright(reader):
    image, (quad,) = deal(["8H"], 90, turned=False)
    squashed = cv2.resize(image, None, fx=1, fy=0.55, interpolation=cv2.INTER_AREA)
    (reading,) = reader.read(squashed, [quad * (1, 0.55)])
    assert reading.face == "8H"
    assert reading.corners[0, 1] == pytest.approx(reading.corners[1, 1])
    assert reading.face_up + reading.back + reading.no_card + reading.unknown == pytest.approx(1)
    assert reading.faces.sum() == pytest.approx(1)


def test_nothing_to_read(reader):
    assert reader.read(np.zeros((9, 9, 3), np.uint8), []) == []


def test_an_unsure_face_in_a_bad_outline_is_read_better_from_closer(reader):
    rng, wrong = np.random.default_rng(0), []
    for table in [*TABLES] * 15:
        image, quads = deal(FACES[:40], 55, 8, table)
        outlines = [centre(quad) + 1.33 * (quad - centre(quad)) + rng.normal(0, 3, (4, 2)) for quad in quads]
        for face, reading in zip(FACES, reader.read(image, np.float32(outlines)), strict=False):
            if reading.face_up > 0.7 and reading.faces.max() < 0.9:
                wrong.append((reading.face != face, reader.read_closer(image, reading).face != face))
    before, after = np.sum(wrong, axis=0)
    assert after < before / 2


def test_an_unsure_face_in_a_soft_picture_is_read_better_sharpened(reader):
    rng, wrong = np.random.default_rng(0), []
    for table in TABLES:
        image, quads = deal(FACES[:52], 50, 8, table)
        image = cv2.add(cv2.GaussianBlur(image, (0, 0), 1.9), rng.integers(0, 8, image.shape, np.uint8))
        for face, reading in zip(FACES, reader.read(image, quads), strict=False):
            if reading.faces.max() < 0.97:
                wrong.append((reading.face != face, reader.read_closer(image, reading).face != face))
    before, after = np.sum(wrong, axis=0)
    assert after < before / 2


def test_blurred_clubs_are_not_all_spades_and_blurred_spades_stay_spades(reader):
    rng, wrong = np.random.default_rng(0), {"C": 0, "S": 0}
    black = [face for face in FACES if face[-1] in wrong]
    for table in TABLES:
        image, quads = deal(black, 50, 7, table)
        image = cv2.add(cv2.GaussianBlur(image, (0, 0), 2.1), rng.integers(0, 8, image.shape, np.uint8))
        for face, reading in zip(black, reader.read(image, quads), strict=True):
            wrong[face[-1]] += reader.read_closer(image, reading).face[-1] != face[-1]
    assert wrong["C"] < 25 and wrong["S"] < 5


def read_at_a_slant(reader, rng, art):
    """The plain reading, and the one that a deck of playing cards gets."""
    image, quad = draw_table(rng, (200, 200), "cloth", 80), box(100, 100, 80, 62)
    lay(image, cut_out(art), quad, shadow=0.4)
    (reading,) = reader.read(image, [quad])
    return reading.face, (reader.read_across(image, reading) if reading.unknown > 0.5 else reading).face


def test_jokers_that_a_slant_has_made_wider_than_tall_are_read_across(reader):
    rng = np.random.default_rng(0)
    style = DeckStyle(picture_reach=(0.42, 0.42), picture_frame=None, index_at=(0.08, 0.1))
    jokers = (draw_face(rng, "joker", style=style) for _ in range(100))
    plain, across = zip(*(read_at_a_slant(reader, rng, joker) for joker in jokers), strict=True)
    assert "unknown" in plain and set(across) == {"joker"}


def test_foreign_suits_stay_unknown_when_they_are_read_across(reader):
    rng, suits = np.random.default_rng(0), ("batons", "cups", "coins", "swords")
    faces = (latin_face(suit, number, (160, 224)) for suit in suits for number in range(1, 8))
    assert {read_at_a_slant(reader, rng, face)[1] for face in faces} == {"unknown"}
