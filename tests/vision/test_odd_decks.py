"""The shipped reader, on decks whose art it was not trained on."""

import cv2
import numpy as np
import pytest

from companion.cards import FACES, UNKNOWN
from companion.simulate.art.faces import draw_face
from companion.simulate.art.paint import cut_out, filled, lay, lettering, resized, stamp
from companion.simulate.held_out import suited, tiles
from companion.vision.finder import Finder
from companion.vision.reader import Reader, Reading, crop
from companion.vision.scan import scan_standard

SIZE = (160, 224)
CARD = np.array([[0, 0], [80, 0], [80, 112], [0, 112]], np.float32)
PITCH, COLUMNS = (120, 150), 8


@pytest.fixture(scope="module")
def reader():
    return Reader()


def laid(cards):
    image = filled((PITCH[0] * COLUMNS + 40, PITCH[1] * (len(cards) // COLUMNS + 1) + 40), (70, 115, 160))
    quads = [
        CARD + 40 + np.float32(divmod(at, COLUMNS))[::-1] * np.float32(PITCH) for at in range(len(cards))
    ]
    for card, quad in zip(cards, quads, strict=True):
        lay(image, cut_out(cv2.blur(card, (2, 2))), quad, shadow=0.3)
    return image, quads


def scanned(image, reader):
    cards = scan_standard(image, Finder(), reader)
    cards.sort(key=lambda card: (card.corners.mean(axis=0) // PITCH).tolist()[::-1])
    return [card.face for card in cards]


def misread(reader, cards):
    readings = reader.read(*laid(cards))
    return [face for face, reading in zip(FACES, readings, strict=False) if reading.face != face]


@pytest.mark.parametrize("pale", suited.PALE_INKS)
def test_a_dark_deck_is_named(reader, pale):
    """This deck's J is as broad as a D, and its figures say nothing of their ranks."""
    cards = [suited.dark_face(face, SIZE, pale) for face in FACES[:52]]
    assert misread(reader, cards) == []


@pytest.mark.parametrize("rim", [(205, 205, 205), (140, 40, 30), (20, 20, 20)])
def test_a_deck_in_sleeves_is_named(reader, rim):
    rng = np.random.default_rng(0)
    assert len(misread(reader, [tiles.in_sleeve(draw_face(rng, face), 5, rim) for face in FACES[:52]])) <= 1


def test_regional_suits_are_unknown(reader):
    cards = [suited.latin_face(suit, rank, SIZE) for suit in suited.LATIN_SUITS for rank in (1, 3, 6, 10, 12)]
    assert scanned(laid(cards)[0], reader) == [UNKNOWN] * len(cards)


def test_a_stray_card_of_another_game_is_unknown_among_named_ones(reader):
    rng, faces = np.random.default_rng(0), ["AS", "7H", "QC", "10D"]
    strays = [suited.number_face(colour, "7", SIZE) for colour in list(suited.NUMBER_COLOURS)[:2]]
    image, quads = laid([draw_face(rng, face) for face in faces] + strays)
    assert scanned(image, reader) == [*faces, UNKNOWN, UNKNOWN]
    assert [reading.foreign > 0.5 for reading in reader.read(image, quads)] == [False] * 4 + [True] * 2


def test_keys_beside_playing_cards_are_no_unknown_cards(reader):
    image, _ = laid([draw_face(np.random.default_rng(0), face) for face in ("AS", "7H")])
    for at, letter in enumerate("XMSF"):
        key = filled((80, 112), (235, 235, 235))
        stamp(key, (30, 30, 30), resized(lettering(letter), (40, 56)), 40, 56)
        lay(image, cut_out(key), CARD * 0.55 + np.float32([330 + 60 * at, 60]), shadow=0.3)
    assert len(Finder().find(image)) == 6
    assert scanned(image, reader) == ["AS", "7H"]


@pytest.mark.parametrize("face", ["2C", "JD", "KS"])
def test_a_white_card_in_dim_uneven_light_is_not_taken_for_a_dark_one(face):
    image, (quad,) = laid([draw_face(np.random.default_rng(0), face)])
    light = np.interp(np.arange(image.shape[1]), (40, 120), (0.15, 0.35))[:, None]
    margin = crop((image * light).astype(np.uint8), quad)[45:65, -9:-6]
    assert margin.min() > 180


@pytest.mark.parametrize(
    ("face_up", "back", "unknown", "name"),
    [(0.5, 0.1, 0.4, "AC"), (0.3, 0.4, 0.3 + 1e-3, UNKNOWN), (0.2, 0.6, 0.2, "back")],
)
def test_both_kinds_of_face_count_against_the_back(face_up, back, unknown, name):
    assert Reading(CARD, np.eye(len(FACES))[0], face_up, back, 0, unknown).face == name
