"""The habits and mishaps that rough and blind games add."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.rules.options import GameKind, GameOptions
from companion.simulate.difficulty import MISHAPS, Difficulty, draw_game
from companion.simulate.film import Film
from companion.simulate.fixed_set import fixed_set
from companion.simulate.mishaps import Loss
from companion.simulate.scenario import DOTTED, NAMES, Design, Hazard, Scenario


def film_with(*hazards, seed=2, **changes):
    options = GameOptions(NAMES[:2], GameKind.PICTURES)
    plain = Scenario(seed, options, 12, frozenset(hazards), Design.ONE_GROUND, size=(640, 480))
    return Film(replace(plain, **changes))


def colour_at(film, time, at):
    x, y = map(int, at)
    return film.frame_at(time).image[y - 8 : y + 8, x - 8 : x + 8].mean(axis=(0, 1))


def test_every_hazard_and_design_is_drawn_and_only_blind_games_have_mishaps():
    games = {
        level: [draw_game(seed, kind, level) for seed in range(100) for kind in GameKind]
        for level in Difficulty
    }
    rough = games[Difficulty.ROUGH]
    assert set().union(*(game.hazards for game in rough)) == set(Hazard) - set(MISHAPS)
    assert {game.design for game in rough} == set(Design)
    assert any(game.table == DOTTED for game in rough)
    for calm, tidy, rough, blind in zip(*games.values(), strict=True):
        assert calm.hazards <= tidy.hazards <= rough.hazards < blind.hazards


@pytest.mark.parametrize("seed", range(12))
def test_any_game_can_be_acted_and_painted(seed):
    scenario = draw_game(seed, list(GameKind)[seed % 3], Difficulty.BLIND)
    film = Film(replace(scenario, cards=min(scenario.cards, 10), most_rounds=2))
    assert not film.stage.raised
    assert sorted(film.frame_at(film.seconds).image.shape[:2]) == sorted(film.size)


@pytest.mark.parametrize("hazard", [Hazard.ROTATED_90, Hazard.ROTATED_180, Hazard.CAMERA_MOVED])
def test_the_truth_follows_a_camera_that_is_turned_or_moved(hazard):
    film, still = film_with(hazard), film_with(Hazard.EARLY_STEAL)
    assert film.truth["upsets"]
    moved, unmoved = (one.truth["rounds"][0]["turns"][-1] for one in (film, still))
    assert (film.frame_at(film.seconds).image.shape[0] == film.size[0]) == (hazard is Hazard.ROTATED_90)
    assert cv2.norm(film.frame_at(0).image[:400, :400], film.frame_at(film.seconds).image[:400, :400]) > 0
    for card, same in zip(moved["cards"], unmoved["cards"], strict=True):
        seen = colour_at(film, moved["clear"] + 0.3, card["at"])
        assert seen == pytest.approx(colour_at(still, unmoved["clear"] + 0.3, same["at"]), abs=30)


def test_a_card_shown_in_the_hand_never_lies_face_up():
    film = film_with(Hazard.SHOWN_IN_HAND)
    held = [one.showings[1] for one in film.acted[0] if one.showings[1].holder and one.move.result == "miss"]
    assert held
    for showing in held:
        poses = [film.stage.cards[showing.card].at(showing.time + step / 20) for step in range(-20, 50)]
        assert all(pose.lift or not pose.flip for pose in poses)
        assert not poses[-1].lift and abs(poses[-1].at - showing.via[0].at) < 20


def test_pairs_left_up_stay_and_a_studied_layout_is_down_before_the_first_turn():
    film = film_with(Hazard.LEFT_UP, Hazard.STUDIED)

    def face_up(time):
        return sum(track.at(time).flip == 1 for track in film.stage.cards)

    assert face_up(1) == face_up(film.seconds) == 12
    assert face_up(film.acted[0][0].showings[0].time - 1) == 0


def test_a_head_hides_cards():
    film = film_with(Hazard.HEADS)
    at = film.stage.cards[0].at(0).points(np.zeros(1))
    hidden = [
        time
        for time in np.arange(0, film.seconds, 0.5)
        for head in film.stage.heads
        if head.track.at(time) is not head.home and head.covers(np.r_[at * 0, at / 2], time).any()
    ]
    assert hidden
    changed = cv2.absdiff(film.frame_at(hidden[0]).image, film.frame_at(0).image).max(axis=2) > 25
    assert changed.mean() > 0.15


@pytest.mark.parametrize("loss", Loss)
def test_a_mishap_hides_the_game_and_ends_before_the_film(loss):
    films = (film_with(Hazard.BLIND_SPELLS, Hazard.HALF_HIDDEN, seed=seed, cards=6) for seed in range(20))
    film = next(film for film in films if any(spell.loss is loss for spell in film.spells))
    spell = next(spell for spell in film.spells if spell.loss is loss)
    film.spells = [spell]
    first, last = (film.frame_at(time).image for time in (spell.start + 0.1, spell.end - 0.1))
    assert 1 < spell.start < spell.end < film.seconds - 5
    assert any(spell.start < time < spell.end for time in film.times()) == (loss is not Loss.DROPPED)
    assert (first == last).all(axis=2).mean() > (0.34 if loss is Loss.HALF_HIDDEN else 0.999)


def test_the_fixed_set_has_every_design_and_hazard_where_right_calls_are_demanded():
    games = fixed_set().values()
    rough = [game for game in games if game.hazards.isdisjoint(MISHAPS)]
    assert set().union(*(game.hazards for game in games)) == set(Hazard)
    assert set().union(*(game.hazards for game in rough)) == set(Hazard) - set(MISHAPS)
    assert {game.design for game in rough} == set(Design)
    assert any(game.table == DOTTED for game in rough)


@pytest.mark.parametrize("slip", [Hazard.OUT_OF_TURN, Hazard.FALSE_PAIR_KEPT, Hazard.PEEK])
def test_the_truth_allows_a_question_only_for_a_slip_that_the_rules_ask_about(slip):
    assert film_with(slip, cards=24).truth["questions"] == (slip is not Hazard.PEEK)
