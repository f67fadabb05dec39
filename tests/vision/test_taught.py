import numpy as np
import pytest

from companion.cards import FACES
from companion.simulate.art.faces import draw_face
from companion.training.pictures_art import Camera
from companion.vision.geometry import straighten, upright
from companion.vision.reader import Reading
from companion.vision.taught import TaughtFaces

CAMERA = Camera(card_width=80, slant_degrees=25, harsh=False)


def face_of(face):
    """The same seed draws the same make of deck."""
    return draw_face(np.random.default_rng(0), face)


def photo_of(rng, face):
    image, found = CAMERA.shoot(rng, face_of(face))
    return straighten(image, upright(found.corners), (114, 160))


def shown(rng, face, read_as):
    image, found = CAMERA.shoot(rng, face_of(face))
    return image, Reading(upright(found.corners), (np.array(FACES) == read_as).astype(float), 1.0, 0.0, 0.0)


def test_with_nothing_taught_nothing_is_recognised():
    assert TaughtFaces().recognise(*shown(np.random.default_rng(1), "7H", "7H")) is None


@pytest.mark.parametrize(("face", "misread"), [("AS", "QC"), ("9H", "9D"), ("QD", "JD")])
def test_a_corrected_card_is_recognised_when_it_is_misread_again(face, misread):
    rng, taught = np.random.default_rng(2), TaughtFaces()
    taught.teach(photo_of(rng, face), face)
    recognised, probability = taught.recognise(*shown(rng, face, misread))
    assert recognised == face
    assert probability > 0.8


@pytest.mark.parametrize(
    ("face", "neighbours"),
    [("7H", "6H 8H 7D 7S"), ("9C", "10C 8C 9S"), ("AD", "AH 3D"), ("QS", "JS KS QC QH")],
)
def test_its_neighbours_are_not(face, neighbours):
    rng, taught = np.random.default_rng(3), TaughtFaces()
    taught.teach(photo_of(rng, face), face)
    for other in neighbours.split():
        assert taught.recognise(*shown(rng, other, other)) is None, other


def test_a_later_correction_of_the_same_card_wins():
    rng, taught = np.random.default_rng(4), TaughtFaces()
    photo = photo_of(rng, "KH")
    taught.teach(photo, "2C")
    taught.teach(photo, "KH")
    assert taught.recognise(*shown(rng, "KH", "5S"))[0] == "KH"
