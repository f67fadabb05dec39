"""When a face that is already up is read again."""

import numpy as np
import pytest

from companion.table.events import Look
from companion.table.looks import MOST_LOOKS, Looks
from companion.table.track import Side, Sighting, Track
from companion.vision.finder import Found
from companion.vision.reader import FACES, Reading

CORNERS = np.array([[0, 0], [60, 0], [60, 84], [0, 84]], np.float32)


def seen(face, chance=0.99):
    reading = Reading(CORNERS, chance * (np.array(FACES) == face), 1.0, 0.0, 0.0)
    return Sighting(Found(CORNERS, 1.0, np.ones((8, 8))), Side.FACE, reading, read=True)


def turned_up(sighting):
    looks = Looks(lambda card, last, afresh: Look(((last.reading.face, last.reading.faces.max()),)))
    track = Track(CORNERS, 0.0, 0)
    looks.first(track, sighting, 0.0)
    return looks, track


@pytest.mark.parametrize(("face", "time", "read"), [("8H", 0.1, False), ("6H", 0.1, True), ("6H", 2, False)])
def test_a_sure_face_is_read_again_only_if_it_looks_otherwise_at_once(face, time, read):
    looks, track = turned_up(seen("8H"))
    assert (looks.again(track, seen(face), time) is not None) == read


def test_an_unsure_face_is_read_until_it_is_sure():
    looks, track = turned_up(seen("JC", 0.7))
    assert looks.again(track, seen("JS"), 2.0).faces[0][0] == "JS"
    assert looks.again(track, seen("JS"), 2.1) is None


def test_a_face_that_stays_unsure_is_not_read_for_ever():
    looks, track = turned_up(seen("JC", 0.7))
    assert sum(looks.again(track, seen("JC", 0.7), time) is not None for time in range(20)) == MOST_LOOKS


def test_half_a_picture_is_read_in_the_outline_of_the_whole_card():
    outlines = []
    looks = Looks(lambda card, last, afresh: outlines.append(last.found.corners) or Look())
    half = Found(CORNERS * np.float32((1, 0.5)), 1.0, np.ones((8, 8)))
    looks.first(Track(CORNERS, 0.0, 0), Sighting(half, Side.FACE), 0.0)
    assert np.array_equal(outlines, [CORNERS])
