"""Which faces in view are held to a card's own picture."""

from types import SimpleNamespace

import pytest

from companion.table.cards.narrate import Narrator
from companion.table.cards.track import Observation
from companion.table.plane.shot import Shot
from tests.table.staged import Table, quad, sighting


@pytest.mark.parametrize(("across", "compared"), [(105, False), (125, True), (145, True), (165, False)])
def test_another_picture_half_over_a_face_is_not_that_face_nudged(across, compared):
    table = Table()
    table.turn(0)
    over = sighting(quad(across, 100), 1000)
    narrator = Narrator(table.centre, SimpleNamespace(rules_out=lambda *_: True))
    unlike = narrator.unlike(Shot(table.time, None), Observation(table.time, sightings=[over]))
    assert unlike == ({(table.centre.cards[0], over)} if compared else set())
