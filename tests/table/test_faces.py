"""How the looks at a face add up, and when it is read again."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.cards import FACES
from companion.table.cards.faces import MOST_LOOKS, Faces
from companion.table.events import DeckKind
from companion.vision.reader import Reading
from companion.vision.taught import TaughtFaces
from tests.table.staged import quad, sighting

IMAGE = np.zeros((200, 200, 3), np.uint8)
OUTLINE = quad(100, 100)
PLAIN, UNDER_A_FINGER = sighting(OUTLINE, 1000), sighting(OUTLINE, 1000, cover=0.2)


def reading(face, chance=0.99, unknown=0.0):
    faces = np.where(np.array(FACES) == face, chance, (1 - chance) / (len(FACES) - 1))
    return Reading(OUTLINE, faces, 1 - unknown, 0.0, 0.0, unknown)


def reads(*readings, across=None):
    """Faces whose reader gives these in turn, and the last for ever."""
    left = list(readings)
    reader = SimpleNamespace(
        read=lambda *_: [left.pop(0) if len(left) > 1 else left[0]],
        read_closer=lambda _, same: same,
        read_across=lambda _, same: across or same,
    )
    return Faces(reader, None, TaughtFaces())


def test_a_sure_face_in_plain_view_is_read_once():
    faces = reads(reading("8H"))
    assert faces.first(0, IMAGE, PLAIN).faces[0][0] == "8H"
    assert faces.again(0, IMAGE, PLAIN) is None


def test_a_face_that_is_only_likely_is_read_again_once_the_lens_has_its_focus():
    faces = reads(reading("4S", 0.93), reading("4C"))
    faces.first(0, IMAGE, PLAIN)
    assert faces.again(0, IMAGE, PLAIN).faces[0][0] == "4C"


def test_a_look_without_the_finger_outweighs_one_with_it():
    faces = reads(reading("6H"), reading("8H"))
    faces.first(0, IMAGE, UNDER_A_FINGER)
    assert faces.again(0, IMAGE, PLAIN).faces[0][0] == "8H"


def test_a_face_that_was_read_while_it_moved_is_read_again_at_rest():
    faces = reads(reading("5C", unknown=0.9), reading("4D"))
    faces.first(0, IMAGE, sighting(OUTLINE, 1000, moving=0.2))
    assert faces.again(0, IMAGE, PLAIN).faces[0][0] == "4D"


def test_a_face_that_stays_unsure_is_not_read_for_ever():
    faces = reads(reading("JC", 0.7))
    faces.first(0, IMAGE, PLAIN)
    assert sum(faces.again(0, IMAGE, PLAIN) is not None for _ in range(20)) == MOST_LOOKS - 1


@pytest.mark.parametrize(
    ("others", "read_again"), [(0.0, True), (0.9, False)], ids=["playing cards", "foreign"]
)
def test_a_face_that_cannot_be_read_gets_more_looks_if_the_rest_of_its_deck_can(others, read_again):
    faces = reads(*[reading("8H", unknown=others)] * 2, reading("5C", unknown=0.8), reading("QS"))
    for card in range(3):
        faces.first(card, IMAGE, PLAIN)
    look = faces.again(2, IMAGE, PLAIN)
    assert (look and look.faces[0][0]) == ("QS" if read_again else None)


def test_a_foreign_face_gets_no_name_and_speaks_for_pictures():
    faces = reads(reading("5C", unknown=0.9))
    assert (faces.first(0, IMAGE, PLAIN).faces, faces.deck) == ((), DeckKind.PICTURES)


@pytest.mark.parametrize(
    ("now", "cover", "swapped"),
    [
        (reading("KS"), 0, True),
        (reading("KS", 0.8), 0, True),
        (reading("KS", 0.3), 0, False),
        (reading("KS"), 0.2, True),
        (reading("KS", 0.6), 0.2, False),
        (reading("8H"), 0, False),
        (reading("KS", unknown=0.9), 0, False),
    ],
)
def test_another_face_shows_that_cards_changed_places_if_it_is_sure_enough_for_the_view(now, cover, swapped):
    faces = reads(reading("8H"), now)
    faces.first(0, IMAGE, PLAIN)
    assert faces.contradicts(0, IMAGE, sighting(OUTLINE, 1000, cover=cover)) == swapped


def test_a_face_that_was_read_out_of_focus_is_read_again_when_it_is_sharp():
    sharp = cv2.putText(np.full_like(IMAGE, 230), "8", (80, 120), cv2.FONT_HERSHEY_SIMPLEX, 2, (0, 0, 0), 3)
    faces = reads(reading("KS"), reading("8C"), reading("8H"))
    faces.first(0, sharp, PLAIN)
    assert faces.first(1, cv2.blur(sharp, (7, 7)), PLAIN).quality < 0.6
    assert faces.again(1, sharp, PLAIN).faces[0][0] == "8H"


def test_a_face_is_read_anew_if_its_first_outline_had_only_a_part_of_it():
    faces = reads(reading("2D"), reading("4D"))
    faces.first(0, IMAGE, sighting(quad(100, 100, 0.8), 1000))
    (best, chance), *_ = faces.again(0, IMAGE, PLAIN).faces
    assert (best, chance) == ("4D", 0.99)


def test_a_larger_outline_that_cannot_be_read_leaves_the_reading_as_it_was():
    faces = reads(reading("6C"), reading("6C", unknown=0.99))
    faces.first(0, IMAGE, sighting(quad(100, 100, 0.8), 1000))
    assert faces.again(0, IMAGE, PLAIN) is None
    assert faces.deck is DeckKind.STANDARD


@pytest.mark.parametrize(("held", "ruled_out"), [("10C", True), ("9H", False)])
def test_a_playing_card_is_told_from_another_by_its_name_however_alike_they_look(held, ruled_out):
    faces = reads(reading("9H"), reading(held))
    faces.first(0, IMAGE, PLAIN)
    assert faces.rules_out(0, IMAGE, PLAIN) == ruled_out


def test_a_sure_face_is_read_anew_once_it_is_far_sharper():
    sharp = np.random.default_rng(0).integers(0, 255, IMAGE.shape, np.uint8)
    blurred = cv2.GaussianBlur(sharp, (0, 0), 2.5)
    faces = reads(reading("6S"), reading("6C"))
    faces.first(0, blurred, PLAIN)
    assert faces.again(0, blurred, PLAIN) is None
    assert faces.again(0, sharp, PLAIN).faces[0] == ("6C", 0.99)
    assert faces.again(0, sharp, PLAIN) is None


@pytest.mark.parametrize(
    ("others", "named"), [(0.0, ["joker"]), (0.9, [])], ids=["playing cards", "pictures"]
)
def test_an_unknown_face_is_read_across_only_among_playing_cards(others, named):
    faces = reads(reading("8H", unknown=others), reading("5C", unknown=0.9), across=reading("joker", 1))
    faces.first(0, IMAGE, PLAIN)
    assert [face for face, _ in faces.first(1, IMAGE, PLAIN).faces] == named


@pytest.mark.parametrize(
    ("likeness", "raised", "ruled_out"), [(0.001, False, True), (0.9, False, False), (0.001, True, False)]
)
def test_a_picture_that_lies_flat_is_told_from_one_on_the_same_ground_by_the_album(
    likeness, raised, ruled_out
):
    seen = SimpleNamespace(name="p1", likeness={})
    album = SimpleNamespace(look=lambda *_: seen, likeness_to=lambda *_: likeness)
    faces = Faces(None, lambda: album, TaughtFaces())
    faces.first(0, IMAGE, PLAIN)
    assert faces.rules_out(0, IMAGE, sighting(OUTLINE, 1000, raised=raised)) == ruled_out
