import numpy as np
import pytest

from companion.pipeline.freezes import Freezes
from companion.pipeline.recorded import referee_frames
from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.table.events import Blind


def reports(frames):
    """Ten frames a second."""
    freezes = Freezes()
    told = ((index / 10, freezes.frozen_since(index / 10, image)) for index, image in enumerate(frames))
    return [(since, time) for time, since in told if since is not None]


def grainy(count):
    return list(np.random.default_rng(count).integers(120, 126, (count, 240, 320, 3), np.uint8))


def test_a_picture_that_stops_dead_was_frozen():
    lively = grainy(20)
    assert reports([*lively, *lively[-1:] * 30, *grainy(5)]) == [(1.9, 5.0)]


def test_a_few_repeated_frames_are_no_freeze():
    lively = grainy(20)
    assert reports([*lively, *lively[-1:] * 5, *grainy(5)]) == []


def test_a_still_table_in_compressed_video_is_not_frozen():
    (table,) = grainy(1)
    with_hand = [np.vstack([table[:200], one[200:]]) for one in grainy(20)]
    assert reports([*with_hand, *[table] * 30, *grainy(2), *[table] * 30, *with_hand]) == []


def test_a_freeze_in_a_game_is_a_blind_spell():
    film = Film(Scenario(seed=1, cards=8, size=(640, 480), fps=10))
    stuck = film.frame_at(6.0).image

    def frames(wanted):
        for frame in film.frames(lambda time: time < 12 and wanted(time)):
            yield type(frame)(frame.time, stuck) if 6 <= frame.time < 10 else frame

    spells = [(e.since, e.time) for e in referee_frames(frames, film.options).events if isinstance(e, Blind)]
    assert spells == [pytest.approx((6, 10), abs=0.4)]
