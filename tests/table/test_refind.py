from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.table.cards.belief import Belief
from companion.table.cards.centre import Centre
from companion.table.cards.track import Track
from companion.table.motion.scene import Scene
from companion.table.refind import find_table
from tests.table.staged import quad


@pytest.mark.parametrize(("in_view", "found"), [(1, False), (2, True)])
def test_one_card_far_from_the_last_two_does_not_show_that_the_camera_has_moved(in_view, found):
    places = [quad(100, 100), quad(300, 150)]
    centre = Centre(0, [Track(outline, card) for card, outline in enumerate(places)], iter([2]))
    seen = [
        SimpleNamespace(corners=place + np.float32((90, 200)), certainty=15) for place in places[:in_view]
    ]
    surveyor = SimpleNamespace(survey=lambda *_: seen)
    assert bool(find_table(surveyor, np.zeros((480, 640, 3), np.uint8), centre, None, True)) == found


@pytest.mark.parametrize(("certainty", "found"), [(4, False), (8, True)])
def test_a_head_that_hides_the_last_card_is_not_that_card_in_another_view(certainty, found):
    centre = Centre(0, [Track(quad(100, 100), 0)], iter([1]))
    seen = [SimpleNamespace(corners=quad(300, 150), certainty=certainty)]
    surveyor = SimpleNamespace(survey=lambda *_: seen)
    assert bool(find_table(surveyor, np.zeros((480, 640, 3), np.uint8), centre, None, True)) == found


@pytest.mark.parametrize(("taken", "found"), [(True, True), (False, False)])
def test_faces_that_have_just_been_taken_are_not_missed_in_a_new_view(taken, found):
    places = [quad(100 + 90 * card, 100 + 40 * card**2 % 170) for card in range(6)]
    tracks = [Track(outline, card) for card, outline in enumerate(places)]
    for track in tracks[2:]:
        track.belief = Belief(face_up=taken, away=True)
    seen = [SimpleNamespace(corners=place + np.float32((30, 200)), certainty=15) for place in places[:2]]
    surveyor, image = SimpleNamespace(survey=lambda *_: seen), np.zeros((480, 640, 3), np.uint8)
    assert bool(find_table(surveyor, image, Centre(0, tracks, iter([6])), None, True)) == found


@pytest.mark.parametrize("design_known", [False, True])
def test_the_backs_design_picks_a_moved_layout_out_of_a_cloth_whose_figures_are_as_clear(design_known):
    places = [quad(100 + 90 * card, 100 + 40 * card**2 % 170) for card in range(6)]
    centre = Centre(0, [Track(outline, card) for card, outline in enumerate(places)], iter([6]))
    cards = [SimpleNamespace(corners=place + np.float32((30, 200)), certainty=7, back=1) for place in places]
    cloth = [
        SimpleNamespace(corners=quad(x, y), certainty=7, back=0)
        for x in range(50, 900, 110)
        for y in (620, 750, 880)
    ]
    surveyor, image = SimpleNamespace(survey=lambda *_: cards + cloth), np.zeros((960, 960, 3), np.uint8)
    back = SimpleNamespace(matches=lambda found: found.back) if design_known else None
    found = find_table(surveyor, image, centre, None, True, back)
    assert (found is not None and np.allclose(found[0][:2, 2], (30, 200), atol=1)) == design_known


@pytest.mark.parametrize(
    ("seen_at", "camera", "found_at"), [(15, 15, 15), (15, 0, 0), (200, 200, 200), (200, 0, None)]
)
def test_cards_that_seem_to_have_moved_do_not_move_a_table_whose_grain_has_stayed(seen_at, camera, found_at):
    places = [quad(100, 100), quad(300, 150)]
    centre = Centre(0, [Track(outline, card) for card, outline in enumerate(places)], iter([2]))
    table = cv2.resize(np.random.default_rng(0).integers(60, 200, (60, 80, 3), np.uint8), (640, 480))
    # An arm has most of the picture's grain, so that the table's own hardly counts in the fit.
    now = np.roll(table, camera, axis=0)
    now[:, 200:] = np.roll(table, 240, axis=1)[:, 200:] // 128 * 255
    seen = [SimpleNamespace(corners=place + np.float32((0, seen_at)), certainty=15) for place in places]
    found = find_table(SimpleNamespace(survey=lambda *_: seen), now, centre, Scene(0, table, 60), True)
    assert (found and round(found[0][1, 2])) == found_at
