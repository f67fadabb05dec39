"""Which back is named when a face goes down, although it was never believed to be turned."""

from dataclasses import replace

import pytest

from companion.table.cards.suspects import Suspects
from companion.table.cards.track import Observation
from tests.table.staged import STEP, Table, quad, sighting


def suspect_after(table, seconds, *sightings):
    """Card 0 lies face up for that long, and these are seen in every frame without being given to a card."""
    suspects, cards = Suspects(), table.centre.cards
    suspects.note(Observation(table.time), cards)
    table.turn(0)
    suspects.note(Observation(table.time), [])
    for _ in range(round(seconds / STEP)):
        table.wait(STEP)
        suspects.note(Observation(table.time, sightings=list(sightings)), table.centre.tracks)
    table.turn(0)
    return suspects.beside(cards[0], table.centre.cards)


@pytest.mark.parametrize(("seconds", "suspect"), [(0.6, None), (1.4, 6)])
def test_a_back_that_is_out_of_its_place_for_long_enough_to_be_shown_is_suspected(seconds, suspect):
    table = Table()
    table.take(6)
    assert suspect_after(table, seconds) == suspect


HALF_A_FACE = sighting(quad(270, 215), face_odds=1)


@pytest.mark.parametrize(
    ("seen", "suspect"),
    [
        (HALF_A_FACE, 6),
        (replace(HALF_A_FACE, face_odds=0.05), None),
        (replace(HALF_A_FACE, novel=False), None),
        (sighting(quad(270, 215), 1, cover=0.45), None),
        (sighting(quad(130, 100), 1000), None),
        (sighting(quad(600, 400), 1000), None),
    ],
    ids=["unsure", "a back", "as it was", "under a hand", "the open face", "far from any card"],
)
def test_looks_that_half_show_a_face_add_up(seen, suspect):
    assert suspect_after(Table(), 0.4, seen) == suspect


def test_a_card_that_has_since_been_turned_is_no_suspect():
    table, suspects = Table(), Suspects()
    table.turn(0)
    suspects.note(Observation(table.time, sightings=[HALF_A_FACE] * 4), table.centre.tracks)
    table.turn(6, 0)
    assert suspects.beside(table.centre.cards[0], table.centre.cards) is None
