from dataclasses import replace

import numpy as np
import pytest

from companion.home.decks import SavedDeck
from companion.simulate.art.backs import PAPER
from companion.simulate.art.paint import filled
from companion.training.pictures_art import Camera, doodle, put, recoloured, reposed
from companion.vision.album import PictureAlbum
from companion.vision.geometry import straighten

CAMERA = Camera(card_width=55, harsh=False)


def card_with(sprite, size=(96, 96)):
    card = filled(size, PAPER)
    put(card, sprite, 0.5, 0.5, 68)
    return card


def deck(rng, pictures, size=(96, 96)):
    return [card_with(doodle(rng), size) for _ in range(pictures)]


@pytest.mark.parametrize(
    ("size", "camera"),
    [
        ((96, 96), CAMERA),
        ((96, 130), replace(CAMERA, card_width=45, slant_degrees=58)),
        ((96, 96), replace(CAMERA, corner_share=0.5)),
    ],
    ids=["square", "small and slanted", "round"],
)
def test_each_card_matches_its_twin_alone_and_gets_its_name(size, camera):
    rng, album = np.random.default_rng(1), PictureAlbum()
    for card, picture in enumerate(deck(rng, 8, size) * 2):
        seen = album.look(card, *camera.shoot(rng, picture))
        assert seen.name == f"p{card % 8 + 1}"
        assert [other for other, chance in seen.likeness.items() if chance > 0.5] == [card - 8] * (card >= 8)


@pytest.mark.parametrize("change", [recoloured, reposed])
def test_look_alikes_are_kept_apart(change):
    rng = np.random.default_rng(2)
    for _ in range(6):
        album, sprite = PictureAlbum(), doodle(rng)
        album.look(0, *CAMERA.shoot(rng, card_with(sprite)))
        album.look(1, *CAMERA.shoot(rng, card_with(change(rng, sprite))))
        likeness = album.look(2, *CAMERA.shoot(rng, card_with(sprite))).likeness
        assert likeness[0] > 0.85
        assert likeness.get(1, 0) < 0.5


def test_cards_of_one_plain_colour_match_by_that_colour():
    rng, album = np.random.default_rng(3), PictureAlbum()
    colours = [(40, 40, 200), (200, 90, 30), (40, 200, 230), (60, 160, 50)] * 2
    names = [album.look(n, *CAMERA.shoot(rng, filled((96, 96), one))).name for n, one in enumerate(colours)]
    assert names == ["p1", "p2", "p3", "p4"] * 2


def test_a_finger_is_ignored_but_a_mostly_hidden_card_leaves_it_open():
    rng, album = np.random.default_rng(4), PictureAlbum()
    picture, other = deck(rng, 2)
    album.look(0, *CAMERA.shoot(rng, picture))
    assert album.look(1, *CAMERA.shoot(rng, picture, finger=True)).likeness[0] > 0.85
    image, found = CAMERA.shoot(rng, other)
    found.visible[:, 2:] = 0
    hidden = album.look(2, image, found)
    assert hidden.likeness[0] == pytest.approx(0.5)
    assert hidden.quality < 0.1
    assert album.look(2, *CAMERA.shoot(rng, other)).likeness.get(0, 0) < 0.02


def test_a_forgotten_card_matches_nothing():
    rng, album = np.random.default_rng(5), PictureAlbum()
    (picture,) = deck(rng, 1)
    for card in range(2):
        album.look(card, *CAMERA.shoot(rng, picture))
    album.forget(0)
    album.forget(99)
    assert album.look(1, *CAMERA.shoot(rng, picture)).likeness == {}


def photo_of(rng, picture):
    image, found = CAMERA.shoot(rng, picture)
    return straighten(image, found.corners, (120, 160))


def test_a_card_is_recalled_from_its_photo():
    rng, album = np.random.default_rng(6), PictureAlbum()
    pictures = deck(rng, 3)
    for card, picture in enumerate(pictures):
        album.recall(card, photo_of(rng, picture))
    assert album.look(7, *CAMERA.shoot(rng, pictures[1])).likeness[1] > 0.85


def test_a_saved_deck_lends_its_names_and_they_are_not_given_to_other_pictures():
    rng = np.random.default_rng(7)
    kite, boat, stranger = deck(rng, 3)
    album = PictureAlbum(SavedDeck("Seaside", (("kite", photo_of(rng, kite)), ("p1", photo_of(rng, boat)))))
    names = [
        album.look(n, *CAMERA.shoot(rng, one)).name for n, one in enumerate([stranger, kite, boat, kite])
    ]
    assert names == ["p2", "kite", "p1", "kite"]


def faint(card, contrast):
    return (PAPER + (card - np.array(PAPER, float)) * contrast).astype(np.uint8)


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_so_faint_that_it_is_nearly_a_plain_card_finds_its_twin_in_any_turn(seed):
    rng, album = np.random.default_rng(seed), PictureAlbum()
    pictures = deck(rng, 6)
    for card, picture in enumerate(pictures):
        album.look(card, *CAMERA.shoot(rng, faint(picture, 0.12)))
    for card, picture in enumerate(pictures):
        assert album.look(6 + card, *CAMERA.shoot(rng, faint(picture, 0.25))).likeness.get(card, 0) > 0.5


def test_a_face_is_held_against_one_card_without_being_learnt():
    rng, album = np.random.default_rng(9), PictureAlbum()
    kite, boat = deck(rng, 2)
    album.look(0, *CAMERA.shoot(rng, kite))
    assert album.likeness_to(0, *CAMERA.shoot(rng, kite)) > 0.9
    assert album.likeness_to(0, *CAMERA.shoot(rng, boat)) < 0.02
    assert album.likeness_to(7, *CAMERA.shoot(rng, boat)) == 0.5
    assert max(album.look(1, *CAMERA.shoot(rng, boat)).likeness.values(), default=0) < 0.02
