"""The tracker with its models, on still pictures of a rendered deal."""

import cv2
import numpy as np
import pytest

from companion.referee.flips import BLIND_TURN_SECONDS
from companion.rules.options import GameKind
from companion.simulate.difficulty import Difficulty, draw_game
from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.table import events
from companion.table.cards.faces import Faces
from companion.table.deal.survey import Surveyor
from companion.table.tracker import Tracker
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet
from companion.vision.taught import TaughtFaces


@pytest.fixture
def tracker():
    return Tracker(Surveyor(Finder(), Inspector()), PlaceNet(), Faces(None, None, TaughtFaces()))


@pytest.mark.parametrize(("card_widths", "told"), [(0.05, False), (0.4, True)])
def test_a_camera_that_is_knocked_far_is_told_of_before_it_has_long_been_still(tracker, card_widths, told):
    film = Film(Scenario(seed=1, cards=8, size=(640, 480)))
    image, happened = film.frame_at(0).image, []
    for step in range(45):
        shift = np.interp(step, (20, 30), (0, card_widths * film.truth["card_width"]))
        warp = np.array([[1, 0, shift], [0, 1, 0]])
        happened += tracker.see(
            step / 10, cv2.warpAffine(image, warp, film.size, borderMode=cv2.BORDER_REFLECT)
        )
    assert [type(event) for event in happened] == [events.Dealt] + [events.Moved] * told


def test_cards_that_are_dealt_onto_a_pattern_that_passed_for_a_deal_replace_it(tracker):
    film = Film(draw_game(8028, GameKind.MEMORY, Difficulty.ROUGH, 1.0))
    frames = film.frames(lambda time: time < 9.2 and tracker.wants(time))
    happened = [event for frame in frames for event in tracker.see(frame.time, frame.image)]
    assert isinstance(happened[-1], events.Dealt)
    assert len(happened[-1].places) == 12


def test_cards_of_the_tables_own_colour_join_a_deal_that_had_paused(tracker):
    film = Film(draw_game(10025, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    frames = film.frames(lambda time: time < 17 and tracker.wants(time))
    happened = [event for frame in frames for event in tracker.see(frame.time, frame.image)]
    deals = [len(event.places) for event in happened if isinstance(event, events.Dealt)]
    assert deals[0] < deals[-1] == 24


def test_a_picture_that_turns_upside_down_is_known_again_before_a_turn_could_be_played(tracker):
    film = Film(draw_game(10032, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    frames = film.frames(lambda time: time < 10 and tracker.wants(time))
    happened = [event for frame in frames for event in tracker.see(frame.time, frame.image)]
    (blind,) = (event for event in happened if isinstance(event, events.Blind))
    assert blind.time - blind.since < BLIND_TURN_SECONDS


@pytest.mark.parametrize("hidden", [0.55, 1.2])
def test_cards_behind_a_large_box_are_screened(tracker, hidden):
    image = Film(Scenario(seed=1, cards=8, size=(640, 480))).frame_at(0).image
    screened, boxed = [], image.copy()
    for step in range(60):
        if step == 20:
            ys = np.array(max((card.place.corners for card in tracker.view.outlines), key=lambda c: c[0][1]))[
                :, 1
            ]
            boxed[round(ys.max() - hidden * np.ptp(ys)) :] = (40, 160, 40)
        tracker.see(step / 10, boxed)
        screened.append(tracker.view.screened)
    assert screened[-1] and not any(screened[:30])


def test_plain_backs_in_glare_are_dealt_with_the_others(tracker):
    film = Film(draw_game(25011, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    image = film.frame_at(12).image
    (dealt,) = (event for step in range(4) for event in tracker.see(0.6 * step, image))
    assert len(dealt.places) == film.scenario.cards == 20


def test_a_card_that_is_turned_just_after_a_knock_is_reported_where_the_picture_shows_it(tracker):
    film = Film(Scenario(seed=1, cards=8, size=(640, 480), fps=10))
    turned = []
    for frame in film.frames():
        drift = np.float32([[1, 0, 8 * max(frame.time - 1.5, 0)], [0, 1, 0]])
        image = cv2.warpAffine(frame.image, drift, (640, 480), borderMode=cv2.BORDER_REPLICATE)
        turned += [event for event in tracker.see(frame.time, image) if isinstance(event, events.TurnedUp)]
        if turned:
            break
    x, y = film.truth["rounds"][0]["turns"][0]["cards"][0]["at"]
    assert drift[0, 2] > 10
    assert turned[0].place.at == pytest.approx((x + drift[0, 2], y), abs=5)
