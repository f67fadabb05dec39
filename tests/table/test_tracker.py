"""The tracker with its models, on still pictures of a rendered deal."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.referee.flips import BLIND_TURN_SECONDS
from companion.rules.options import GameKind
from companion.simulate.difficulty import Difficulty, draw_game
from companion.simulate.film import Film
from companion.simulate.scenario import DOTTED, Hazard, Scenario
from companion.simulate.trial import judge_events
from companion.table import events
from companion.table.cards.faces import Faces
from companion.table.deal.backs import learn_backs
from companion.table.deal.choose import Deal
from companion.table.deal.survey import Surveyor
from companion.table.tracker import Tracker
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet
from companion.vision.taught import TaughtFaces
from tests.table.staged import quad


@pytest.fixture
def tracker():
    return Tracker(Surveyor(Finder(), Inspector()), PlaceNet(), Faces(None, None, TaughtFaces()))


def watch(tracker, film, seconds):
    frames = film.frames(lambda time: time < seconds and tracker.wants(time))
    return [event for frame in frames for event in tracker.see(frame.time, frame.image)]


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
    happened = watch(tracker, film, 9.2)
    assert isinstance(happened[-1], events.Dealt)
    assert len(happened[-1].places) == 12


@pytest.mark.parametrize(
    ("certainty", "laid", "replaced"), [(5, True, True), (3, True, False), (7, False, False)]
)
def test_cards_that_were_laid_since_replace_a_faint_deal_unless_they_are_far_fainter(
    tracker, monkeypatch, certainty, laid, replaced
):
    bare = np.zeros((480, 640, 3), np.uint8)
    dots, cards = (tuple(quad(x, y) for x in range(80, 400, 80)) for y in (60, 320))
    image = cv2.fillPoly(bare.copy(), np.int32(cards), (200, 90, 90))
    backs = learn_backs(PlaceNet(), Inspector(), bare, dots)
    tracker._begin(Deal(dots, backs, certainty=6), 0, bare if laid else image)
    tracker._play.centre._began = 0
    monkeypatch.setattr(tracker._deal_watch, "see", lambda *_: Deal(cards, backs, certainty))
    assert (events.Dealt in map(type, tracker.see(0.1, image))) == replaced


def test_court_cards_that_are_studied_face_up_do_not_pass_for_backs(tracker):
    image = Film(draw_game(51014, GameKind.MEMORY, Difficulty.ROUGH, 1.0)).frame_at(0).image
    assert not [event for step in range(6) for event in tracker.see(0.6 * step, image)]


def test_the_last_pair_is_seen_to_go_although_the_arms_seemed_to_move_the_whole_picture(tracker):
    film = Film(draw_game(50193, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    happened = watch(tracker, film, 55)
    assert [type(event) for event in happened if event.time > 53].count(events.Taken) == 2


def test_cards_of_the_tables_own_colour_join_a_deal_that_had_paused(tracker):
    film = Film(draw_game(10025, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    happened = watch(tracker, film, 17)
    deals = [len(event.places) for event in happened if isinstance(event, events.Dealt)]
    assert deals[0] < deals[-1] == 24


def test_a_deal_is_not_given_up_for_a_larger_one_while_its_first_card_is_being_turned(tracker):
    film = Film(replace(draw_game(88267, GameKind.PICTURES, Difficulty.ROUGH), most_rounds=1))
    happened = [type(event) for event in watch(tracker, film, 5)]
    assert (happened.count(events.Dealt), happened.count(events.TurnedUp)) == (1, 2)


def test_a_picture_that_turns_upside_down_is_known_again_before_a_turn_could_be_played(tracker):
    film = Film(draw_game(10032, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    happened = watch(tracker, film, 10)
    (turn,) = (upset for upset in film.truth["upsets"] if upset["kind"] == "half_turn")
    (found,) = (event for event in happened if isinstance(event, events.Moved) and abs(event.turned) > 2)
    assert found.time - turn["from"] < BLIND_TURN_SECONDS


@pytest.mark.parametrize(("seed", "seconds"), [(29029, 18), (29046, 5.5)])
def test_plain_tiles_keep_their_places_while_the_camera_is_carried_elsewhere(tracker, seed, seconds):
    film = Film(draw_game(seed, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    watch(tracker, film, seconds)
    places = np.array([outline.place.at for outline in tracker.view.outlines])
    later = [turn for turn in film.truth["rounds"][0]["turns"] if turn["clear"] > seconds]
    first_up = {card["face"]: card["at"] for turn in reversed(later[:4]) for card in turn["cards"]}
    assert len(places) == film.scenario.cards
    assert all(np.linalg.norm(places - at, axis=1).min() < 25 for at in first_up.values())


def test_cards_among_the_bold_figures_of_a_cloth_are_the_deal(tracker):
    film = Film(draw_game(29011, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    image = film.frame_at(0).image
    (dealt,) = (event for step in range(4) for event in tracker.see(0.6 * step, image))
    assert len(dealt.places) == film.scenario.cards == 8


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


def test_a_picture_that_is_much_like_the_backs_emblem_is_turned(tracker):
    game = replace(draw_game(54226, GameKind.PICTURES, Difficulty.ROUGH, 1.0), cards=12, most_rounds=1)
    frames = Film(game).frames(tracker.wants)
    happened = [event for frame in frames for event in tracker.see(frame.time, frame.image)]
    assert [type(event) for event in happened if event.time > 39].count(events.TurnedUp) == 2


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


@pytest.mark.parametrize(("shift", "replaced"), [(0, False), (140, True)])
def test_a_faint_deal_that_seems_clearer_after_its_first_face_goes_on(tracker, monkeypatch, shift, replaced):
    image = np.zeros((480, 640, 3), np.uint8)
    cards, clearer = (tuple(quad(x, 100 + down) for x in range(80, 560, 80)) for down in (0, shift))
    backs = learn_backs(PlaceNet(), Inspector(), image, cards)
    tracker._begin(Deal(cards, backs, certainty=4), 0, image)
    tracker._play.centre._began = 0
    monkeypatch.setattr(tracker._deal_watch, "see", lambda *_: Deal(clearer, backs, certainty=8))
    assert (events.Gathered in map(type, tracker.see(0.1, image))) == replaced


def test_dots_that_passed_for_a_deal_are_given_up_while_the_cards_are_still_being_laid(tracker):
    hazards = frozenset({Hazard.DEALT_ON_CAMERA})
    film = Film(Scenario(seed=1, cards=16, table=DOTTED, size=(960, 540), hazards=hazards))
    image, dots = film.frame_at(0).image, tuple(quad(x, 30, 0.5) for x in range(300, 700, 80))
    tracker._begin(Deal(dots, learn_backs(PlaceNet(), Inspector(), image, dots), certainty=3.5), 0, image)
    laid_by = film.truth["rounds"][0]["turns"][0]["cards"][0]["shown"] - 4
    happened = [type(event) for event in watch(tracker, film, laid_by)]
    assert events.Gathered in happened
    assert events.Taken not in happened


def short_game(kind, seed, cards):
    return Film(replace(draw_game(seed, kind, Difficulty.ROUGH, 1.0), cards=cards))


@pytest.mark.parametrize(
    ("kind", "seed", "cards", "seconds"), [("pictures", 66119, 20, 29), ("memory", 66606, 12, 31)]
)
def test_the_cloth_that_a_face_uncovers_is_not_that_face(tracker, kind, seed, cards, seconds):
    happened = watch(tracker, short_game(GameKind(kind), seed, cards), seconds)
    pair = [event.place.card for event in happened if isinstance(event, events.TurnedUp)][-2:]
    assert set(pair) == {event.card for event in happened[-4:] if isinstance(event, events.Taken)}


@pytest.mark.parametrize(
    ("kind", "seed", "cards"), [("pictures", 68286, 4), ("memory", 75049, 8)], ids=["light", "shadow"]
)
def test_the_last_pair_is_seen_to_go_although_nothing_else_stood_out_on_the_table(tracker, kind, seed, cards):
    game = short_game(GameKind(kind), seed, cards).scenario
    film = Film(replace(game, hazards=game.hazards - {Hazard.CAMERA_MOVED}))
    shown = film.truth["rounds"][0]["turns"][-1]["cards"][0]["shown"]
    last = [type(event) for event in watch(tracker, film, shown + 6) if event.time > shown]
    assert last.count(events.Taken) == 2


def test_a_card_that_is_shown_half_above_a_pair_left_lying_is_none_of_that_pair(tracker):
    film = Film(draw_game(75026, GameKind.MEMORY, Difficulty.ROUGH, 1.0))
    shown = [one for one in watch(tracker, film, 116) if isinstance(one, events.TurnedUp) and one.time > 113]
    assert [one.place.at for one in shown] == [pytest.approx(at, abs=10) for at in ((339, 370), (435, 271))]


def test_a_card_that_is_shown_above_the_first_face_is_not_that_face(tracker):
    film = short_game(GameKind.PICTURES, 69244, 14)
    faults = judge_events(film, watch(tracker, film, 36)).faults
    assert not [fault for fault in faults if fault.time < 33]


@pytest.mark.parametrize(
    ("seed", "cards"), [(66318, 14), (74578, 16)], ids=["some coincide", "most coincide"]
)
def test_even_rows_of_plain_backs_are_found_again_in_a_picture_that_is_upside_down(tracker, seed, cards):
    happened = watch(tracker, short_game(GameKind.PICTURES, seed, cards), 30)
    assert sum(isinstance(event, events.Moved) and abs(event.turned) > 2 for event in happened) == 1


def test_a_few_pale_cards_on_a_plain_table_keep_their_numbers_in_a_picture_that_is_upside_down(tracker):
    happened = watch(tracker, short_game(GameKind.PICTURES, 76025, 16), 66)
    late = [event for event in happened if event.time > 63]
    assert isinstance(late[0], events.Moved)
    assert (abs(late[0].turned), len(late[0].places)) == (pytest.approx(math.pi, abs=0.01), 6)
    assert events.Removed not in map(type, late)


def test_a_camera_that_is_carried_round_a_pale_deal_on_a_white_table_is_followed(tracker):
    happened = watch(tracker, short_game(GameKind.PICTURES, 72583, 18), 41)
    moved = [event for event in happened if isinstance(event, events.Moved) and event.time > 37]
    assert sum(event.turned for event in moved) > 0.1


@pytest.mark.parametrize("seed", [74432, 74556], ids=["squashed", "turned"])
def test_the_last_two_cards_under_arms_and_heads_are_not_seen_from_a_wild_new_view(tracker, seed):
    happened = watch(tracker, short_game(GameKind.PICTURES, seed, 16), math.inf)
    assert [type(event) for event in happened].count(events.Taken) >= 16
    assert all(
        abs(event.turned) < 0.5 for event in happened if isinstance(event, events.Moved) and event.time > 63
    )


@pytest.mark.parametrize(("late", "spells"), [(True, 1), (False, 0)])
def test_play_that_began_before_the_deal_was_seen_is_a_blind_spell(tracker, late, spells):
    film = Film(Scenario(seed=3, cards=12, size=(640, 480), fps=10))
    first, _, third = film.truth["rounds"][0]["turns"][:3]
    start = first["cards"][1]["shown"] if late else 0
    frames = film.frames(lambda time: start <= time < third["clear"] + 1 and tracker.wants(time))
    happened = [event for frame in frames for event in tracker.see(frame.time, frame.image)]
    blind = [event.time - event.since for event in happened if isinstance(event, events.Blind)]
    assert [seconds >= BLIND_TURN_SECONDS for seconds in blind] == [True] * spells


def test_the_last_faces_of_a_study_are_no_turn_that_was_missed(tracker):
    game = draw_game(85566, GameKind.PICTURES, Difficulty.ROUGH)
    film = Film(replace(game, cards=16, most_rounds=1, hazards=game.hazards | {Hazard.STUDIED}))
    assert {type(event) for event in watch(tracker, film, 19)} == {events.Dealt}


def test_hands_over_a_busy_cloth_do_not_make_a_pattern_of_the_cards_that_lie_on_it(tracker):
    happened = watch(tracker, Film(draw_game(91214, GameKind.MEMORY, Difficulty.ROUGH, 1.0)), 2.5)
    assert [len(event.places) for event in happened if isinstance(event, events.Dealt)] == [14]


def test_studied_number_cards_are_no_backs_while_hands_are_turning_the_layout_down(tracker):
    happened = watch(tracker, Film(draw_game(91256, GameKind.MEMORY, Difficulty.ROUGH, 1.0)), 20)
    turned = [event.place.at for event in happened if isinstance(event, events.TurnedUp)]
    assert sorted(turned) == [pytest.approx(at, abs=10) for at in ((282, 276), (474, 207))]


@pytest.mark.parametrize(
    ("kind", "seed", "seconds"),
    [
        pytest.param("memory", 92078, 10, id="a shirt hides a back before play"),
        pytest.param("pictures", 92038, 70, id="a check lies between a taken pair"),
        pytest.param("pictures", 91449, 54, id="an uncounted back was glimpsed before it was turned"),
    ],
)
def test_no_card_is_lost_or_kept_where(tracker, kind, seed, seconds):
    game = draw_game(seed, GameKind(kind), Difficulty.ROUGH, 1.0)
    film = Film(replace(game, cards=min(game.cards, 24)))
    faults = judge_events(film, watch(tracker, film, seconds + 4)).faults
    assert not [fault.text for fault in faults if seconds - 10 < fault.time < seconds]


def test_a_back_that_the_finder_misses_among_scattered_ones_is_dealt(tracker):
    happened = watch(tracker, Film(draw_game(93000, GameKind.PICTURES, Difficulty.ROUGH, 1.0)), 2)
    assert [len(event.places) for event in happened if isinstance(event, events.Dealt)] == [14]
