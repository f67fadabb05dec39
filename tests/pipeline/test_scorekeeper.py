"""Rendered games through the real models, from frames to calls."""

import itertools
import math
from dataclasses import replace

import cv2
import pytest

from companion.home.decks import load_taught, taught_path
from companion.pipeline.recorded import referee_frames
from companion.pipeline.scorekeeper import Scorekeeper
from companion.referee.corrections import SetFace
from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import Design, Hazard, Scenario, draw_scenario
from companion.table.view import Phase
from companion.video.frame import Frame
from companion.vision.finder import Finder
from tests.simulate.films import referee_film

PLAYERS = ("Ann", "Ben")
SMALL = Scenario(seed=1, cards=8, size=(640, 480), fps=10)
PICTURES = GameOptions(PLAYERS, GameKind.PICTURES)


def rough(*hazards, **changes):
    return replace(SMALL, hazards=frozenset(hazards), **changes)


@pytest.mark.parametrize(
    "scenario",
    [
        rough(Hazard.BRIEF_LOOKS, Hazard.BOTH_AT_ONCE, Hazard.SNATCHING, Hazard.FINGER_STAYS, fps=8),
        rough(Hazard.BUMP, Hazard.LAMP, Hazard.REFOCUS, Hazard.FLICKER, Hazard.MIRRORED, slant_degrees=45),
        rough(Hazard.DEALT_ON_CAMERA, Hazard.SLIDING, Hazard.PILES_IN_VIEW, table="tiles"),
        rough(Hazard.FALSE_PAIR, Hazard.PEEK, Hazard.THIRD_CARD, Hazard.RESTING_ARMS, cards=12),
        rough(Hazard.LEANING, Hazard.DRIFT, options=PICTURES, design=Design.OBLONG),
    ],
    ids=["quick hands", "camera and light", "tiled floor", "fouls", "pictures"],
)
def test_a_rough_game_is_clean(scenario):
    assert referee_film(Film(scenario))[1] == []


@pytest.mark.parametrize("kind", [GameKind.MEMORY, GameKind.PICTURES])
def test_the_kind_of_deck_is_told_from_the_table(kind):
    film = Film(replace(SMALL, cards=4, options=GameOptions(PLAYERS, kind)))
    game = referee_frames(film.frames, GameOptions(PLAYERS, detect_deck=True)).game
    assert game.kind is kind
    assert game.rounds[0].scores == film.truth["rounds"][0]["scores"]


def test_a_game_goes_on_with_another_camera_that_is_turned_on_its_side():
    film = Film(SMALL)
    swap = film.truth["rounds"][0]["turns"][2]["cards"][0]["shown"] - 1

    def frames(wanted):
        for frame in film.frames():
            if frame.time < swap:
                yield frame
                continue
            turned = cv2.rotate(frame.image, cv2.ROTATE_90_CLOCKWISE)
            yield Frame(frame.time + 3, turned)

    game = referee_frames(frames, film.options).game
    assert game.finished
    assert game.rounds[0].scores == film.truth["rounds"][0]["scores"]


def dealt(film):
    keeper = Scorekeeper(film.options)
    for frame in itertools.takewhile(lambda _: keeper.view.phase is not Phase.PLAYING, film.frames()):
        keeper.see(frame)
    return keeper


def test_a_card_can_be_removed_and_added_again():
    keeper = dealt(Film(SMALL))
    place = keeper.view.outlines[0].place
    point = place.at[0] + 9, place.at[1]
    keeper.remove_card(point)
    assert len(keeper.view.outlines) == len(keeper.game.rounds[0].layout) == 7
    keeper.add_card(point)
    assert len(keeper.view.outlines) == len(keeper.game.rounds[0].layout) == 8
    assert keeper.view.outlines[-1].place.corners == place.corners


def test_a_deal_onto_a_pattern_that_passed_for_cards_starts_the_game_afresh():
    film = Film(draw_scenario(3040, GameKind.MEMORY, 1.0))
    first_turn = film.truth["rounds"][0]["turns"][0]["clear"]
    keeper = referee_frames(
        lambda wants: itertools.takewhile(lambda frame: frame.time < first_turn + 1, film.frames(wants)),
        film.options,
    )
    assert (len(keeper.game.rounds[0].layout), len(keeper.game.turns)) == (12, 1)


def test_cards_outside_the_play_area_leave_the_game():
    keeper = dealt(Film(SMALL))
    edge = sorted(outline.place.at[0] for outline in keeper.view.outlines)[5] + 1
    keeper.set_play_area([(0, 0), (edge, 0), (edge, 5000), (0, 5000)])
    assert len(keeper.game.rounds[0].layout) == 6


def test_a_corrected_face_is_kept_for_the_next_game():
    film = Film(replace(SMALL, cards=4))
    keeper = referee_frames(film.frames, film.options)
    card = keeper.game.turns[0].cards[0].card
    keeper.correct(SetFace(keeper.time, card, "joker"))
    assert keeper.game.faces[card] == "joker"
    assert [face for face, _ in load_taught()] == ["joker"]


def test_damaged_taught_faces_give_a_warning_and_are_left_alone():
    taught_path().parent.mkdir(parents=True)
    taught_path().write_text("{")
    (warning,) = Scorekeeper(GameOptions(PLAYERS)).warnings
    assert "taught-faces.json is damaged" in warning and warning.endswith("Delete that file to start afresh.")
    assert taught_path().read_text() == "{"


def test_pointing_at_the_cards_starts_a_game_that_the_finder_cannot_see(monkeypatch):
    film = Film(replace(SMALL, cards=4))
    places = [outline.place.at for outline in dealt(film).view.outlines]
    monkeypatch.setattr(Finder, "find_near", lambda *_: [])
    keeper, image = Scorekeeper(film.options), film.frame_at(0).image
    for step in range(12):
        keeper.see(Frame(step / 2, image))
        if step == 5:
            assert keeper.view.phase is Phase.SEARCHING
            for x, y in places:
                keeper.add_card((x + 6, y - 6))
    layout = keeper.game.rounds[0].layout
    assert len(layout) == 4
    assert max(min(math.dist(place.at, at) for place in layout) for at in places) < 6


def test_the_last_pair_is_seen_while_a_shadow_crosses_the_table():
    assert referee_film(Film(draw_scenario(582, GameKind.MEMORY)))[1] == []
