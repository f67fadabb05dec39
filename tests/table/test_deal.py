"""Which of the things that look like cards are the deal."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.rules.options import GameKind, GameOptions
from companion.simulate.difficulty import Difficulty, draw_game, with_design
from companion.simulate.film import Film
from companion.simulate.scenario import DOTTED, Design, Hazard, Scenario, draw_scenario
from companion.table.deal.backs import learn_backs
from companion.table.deal.choose import _off_the_cloth, choose_deal, clear_cards
from companion.table.deal.cloth import fill_the_picture, lie_in_a_pattern
from companion.table.deal.equals import vouch_for_equals
from companion.table.deal.faint import FaintBacks
from companion.table.deal.pointing import card_at
from companion.table.deal.survey import Surveyor
from companion.table.deal.wait import DealWatch
from companion.table.plane.outline import middle, one_card, scaled, size
from companion.vision.deal_backs import DealBacks
from companion.vision.deck_back import DeckBack
from companion.vision.edges import snap
from companion.vision.finder import Finder, Found
from companion.vision.geometry import overlap
from companion.vision.inspector import Inspected, Inspector
from companion.vision.place_net import Answer, PlaceNet, Shows, card_square
from tests.simulate.films import tiny_film
from tests.table.staged import quad

IMAGE = np.zeros((600, 800, 3), np.uint8)


def thing(x, y, design=0, score=0.9999, proposed=0.99):
    return Inspected(quad(x, y), score, np.ones((8, 8)), np.eye(48)[design], 25.0, proposed)


CARDS = [thing(250 + 80 * column, 200 + 110 * row) for row in range(2) for column in range(4)]


@cache
def models():
    return Surveyor(Finder(), Inspector()), PlaceNet()


def watched(image):
    watch = DealWatch(*models())
    return next(filter(None, (watch.see(0.6 * step, image) for step in range(4))), None)


def test_the_tiles_of_a_floor_are_no_cards_however_many():
    tiles = [thing(x, y, 1, 0.9, 0.6) for x in range(35, 800, 65) for y in (45, 450, 555)]
    assert clear_cards(IMAGE, tiles + CARDS) == CARDS
    assert clear_cards(IMAGE, tiles) == []


def test_the_box_beside_the_layout_is_no_card():
    assert clear_cards(IMAGE, [*CARDS, thing(760, 550)]) == CARDS


@pytest.fixture(scope="module")
def dealt():
    scenario = Scenario(seed=3, options=GameOptions(("Ann", "Ben"), GameKind.EXTREME), cards=21)
    image = Film(scenario).frame_at(0.0).image
    return image, models()[0].survey(image, None)


def test_the_rest_of_a_deal_is_found_by_its_back(dealt):
    image, founds = dealt
    whole = choose_deal(*models(), image, founds).cards
    again = choose_deal(*models(), image, clear_cards(image, founds)[3:]).cards
    assert [sum(one_card(card, other) for other in again) for card in whole] == [1] * 21


def test_an_outline_that_takes_in_some_of_the_table_is_dealt_at_the_size_of_a_card(dealt):
    image, founds = dealt
    first, *others = clear_cards(image, founds)
    loose = replace(first, corners=scaled(first.corners, 1.2))
    cards = choose_deal(*models(), image, [loose, *others]).cards
    (card,) = (card for card in cards if one_card(card, first.corners))
    assert size(card) == pytest.approx(size(first.corners), rel=0.08)


def test_faint_things_are_no_deal(dealt):
    image, founds = dealt
    assert choose_deal(*models(), image, [replace(one, score=0.8, proposed=0.7) for one in founds]) is None


def test_a_card_that_is_pointed_at_is_outlined(dealt):
    image, founds = dealt
    card = snap(image, snap(image, clear_cards(image, founds)[0].corners))
    outline = snap(image, card_at(models()[0].inspector, image, middle(card + 5)).corners)
    assert np.linalg.norm(outline[:, None] - card, axis=2).min(axis=1).max() < 8


def test_a_card_with_an_emblem_that_is_pointed_at_is_mostly_outlined_whole(dealt):
    image, founds = dealt
    cards = [found.corners for found in clear_cards(image, founds)]
    pointed = [card_at(models()[0].inspector, image, middle(card + 5)).corners for card in cards]
    assert np.mean([overlap(*two) > 0.8 for two in zip(cards, pointed, strict=True)]) > 0.75


@pytest.mark.parametrize(
    ("seed", "cards"),
    [(406, 12), (3027, 14), (805, 30)],
    ids=["a tidy layout is not one large card", "fine backs that nearly touch", "faint outlines"],
)
def test_hard_deals(seed, cards):
    film = Film(draw_scenario(seed, GameKind.MEMORY))
    assert len(watched(film.frame_at(0.0).image).cards) == pytest.approx(cards, abs=1)


@pytest.mark.parametrize("seed", range(3))
def test_a_bare_dotted_cloth_is_no_deal(seed):
    scenario = Scenario(seed=seed, table=DOTTED, size=(640, 480), hazards=frozenset({Hazard.DEALT_ON_CAMERA}))
    assert watched(Film(scenario).frame_at(0.0).image) is None


def test_cards_that_lie_face_up_are_no_deal():
    scenario = Scenario(seed=1, cards=12, size=(640, 480), hazards=frozenset({Hazard.STUDIED}))
    assert watched(Film(scenario).frame_at(0.0).image) is None


def test_backs_of_two_packs_are_one_deal():
    image = Film(Scenario(seed=1, cards=16, size=(960, 540))).frame_at(0.0).image.copy()
    for card in watched(image).cards[::2]:
        mask = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), card.astype(np.int32), 1)
        image[mask > 0] = image[mask > 0][:, ::-1]
    assert len(watched(image).cards) == 16


def test_emblems_are_not_taken_for_the_cards_when_the_camera_starts_dark():
    image, watch = tiny_film().frame_at(0).image, DealWatch(*models())
    deals = (watch.see(0.6 * step, image if step else 0 * image) for step in range(4))
    assert min(size(card) for card in next(filter(None, deals)).cards) > 120


class Credulous:
    """A finder that proposes these outlines, and an inspector to which each is a card."""

    def __init__(self, *outlines):
        self._outlines = outlines

    def find_near(self, *_):
        return [Found(outline, 0.99, np.ones((8, 8))) for outline in self._outlines]

    def inspect(self, image, quads):
        return [replace(thing(0, 0), corners=corners) for corners in quads]

    def cards(self):
        return [card.corners for card in Surveyor(self, self).survey(IMAGE, 60)]


def test_an_outline_that_is_mostly_outside_the_picture_is_no_card():
    assert [middle(card) for card in Credulous(quad(0, 100), quad(20, 300)).cards()] == [(20, 300)]


def test_the_emblem_on_a_card_is_no_card():
    assert [size(card) for card in Credulous(quad(300, 300), quad(300, 300, 1.5)).cards()] == [90]


def test_a_tray_that_holds_cards_is_no_card():
    assert len(Credulous(quad(370, 255, 6), *(card.corners for card in CARDS)).cards()) == len(CARDS)


def test_plain_backs_that_nearly_touch_are_found_among_clearer_dots():
    scenario = replace(draw_game(7035, GameKind.MEMORY, Difficulty.BLIND, 1.0), cards=12)
    assert len(watched(Film(scenario).frame_at(1.0).image).cards) == 12


def test_plain_backs_in_a_soft_picture_are_found_in_fewer_pixels():
    film = Film(draw_game(94175, GameKind.PICTURES, Difficulty.ROUGH, 1.0))
    assert len(watched(film.frame_at(0).image).cards) == 14


def test_a_large_picture_gives_the_same_cards_in_strips(dealt, monkeypatch):
    image, founds = dealt
    whole = Finder().find_near(image, size(founds[0].corners))
    monkeypatch.setattr("companion.vision.finder.MOST_PIXELS", 1)
    in_strips = Finder().find_near(image, size(founds[0].corners))
    assert len(whole) >= 21
    assert np.allclose([one.corners for one in whole], [one.corners for one in in_strips], atol=0.01)


@pytest.mark.parametrize("seed", [8013, 8036, 8045])
def test_one_colour_of_a_cloths_dots_is_no_deal(seed):
    game = draw_game(seed, GameKind.PICTURES, Difficulty.ROUGH, 1.0)
    bare = replace(
        game, cards=min(game.cards, 24), table=DOTTED, hazards=game.hazards | {Hazard.DEALT_ON_CAMERA}
    )
    assert watched(Film(bare).frame_at(0).image) is None


def test_faint_cards_in_even_rows_with_other_things_are_a_cloth(dealt, monkeypatch):
    image, founds = dealt
    faint = [replace(one, score=0.99, proposed=0.8) for one in founds]
    assert choose_deal(*models(), image, faint)
    monkeypatch.setattr("companion.table.deal.choose.lie_in_a_pattern", lambda *_: True)
    assert choose_deal(*models(), image, faint) is None
    assert choose_deal(*models(), image, founds)
    assert choose_deal(*models(), image, faint, laid=True)


def test_rows_of_cards_are_no_pattern_for_a_card_that_was_missed():
    cards = [card.corners for card in CARDS]
    assert not lie_in_a_pattern(cards[1:], cards)


@pytest.mark.parametrize(("rows", "filled"), [(6, True), (5, False)])
def test_things_fill_the_picture_unless_there_is_room_for_another_row(rows, filled):
    things = [quad(70 + 95 * column, 65 + 95 * row) for column in range(8) for row in range(rows)]
    assert fill_the_picture(things, IMAGE) == filled


@pytest.mark.parametrize(("seed", "cards"), [(8278, 12), (8293, 16)])
def test_faint_and_glossy_round_cards_are_a_deal(seed, cards):
    game = draw_game(seed, GameKind.PICTURES, Difficulty.ROUGH, 1.0)
    dealt = replace(game, hazards=game.hazards - {Hazard.DEALT_ON_CAMERA, Hazard.STUDIED, Hazard.REFOCUS})
    assert len(watched(Film(dealt).frame_at(0).image).cards) == cards


def test_the_figures_of_a_cloth_are_no_second_pack():
    figures = [thing(x, y, 1, 0.999, 0.9) for x in range(35, 800, 73) for y in (45, 450, 555)]
    second_pack = [thing(250 + 80 * column, 90, 2) for column in range(4)]
    assert _off_the_cloth(IMAGE, CARDS + second_pack + figures)[1] == CARDS + second_pack


def test_the_last_faces_of_a_table_that_was_studied_are_waited_for(dealt, monkeypatch):
    image, founds = dealt
    deal = replace(choose_deal(*models(), image, founds), has_faces=True)
    answers = iter([None, *[deal] * 9])
    monkeypatch.setattr("companion.table.deal.wait.choose_deal", lambda *_: next(answers))
    watch = DealWatch(*models())
    assert not any(watch.see(0.6 * step, image) for step in range(3))
    watch.look_again()
    first, second, given = (watch.see(time, image) for time in (1.8, 2.4, 3.1))
    assert (first, second, given) == (None, None, deal)


PINK, GREY = (180, 150, 220), (170, 170, 170)


def faint_backs(back, card, design=0, x=330, colour=PINK, proposed=True):
    """How many join seven pink backs on a grey table, if one thing lies at `x` in their first row."""
    faint, cards = thing(x, 200, design, card), [one.corners for one in (CARDS[0], *CARDS[2:])]
    image = cv2.fillPoly(np.full_like(IMAGE, GREY), np.int32(cards), PINK)
    cv2.fillPoly(image, [np.int32(faint.corners)], colour)

    def follow(image, outlines, backs):
        scores = (back * one_card(one, faint.corners) for one in outlines)
        return [
            Answer(one, score, np.ones((8, 8)), np.array([score, 0, 1 - score, 0]), 0)
            for one, score in zip(outlines, scores, strict=True)
        ]

    inspector = SimpleNamespace(inspect=lambda _, outlines: [faint for _ in outlines])
    surveyor = SimpleNamespace(propose=lambda *_: [], inspector=inspector)
    search = FaintBacks(surveyor, SimpleNamespace(follow=follow), image, DealBacks(None, [], DeckBack(CARDS)))
    return len(search.beside(cards, [faint] * proposed))


@pytest.mark.parametrize(
    ("back", "card", "design", "x", "added"),
    [(0.3, 0.97, 0, 330, 1), (0.3, 0.97, 1, 330, 0), (0.9, 0.2, 0, 330, 1), (0.9, 0.2, 0, 80, 0)],
    ids=["a back in glare", "a tile in glare", "a back without edges", "a smudge beside the deal"],
)
def test_both_models_and_its_place_vote_on_a_faint_back(back, card, design, x, added):
    assert faint_backs(back, card, design, x, colour=(176, 158, 200)) == added


@pytest.mark.parametrize(("colour", "added"), [(PINK, 1), (GREY, 0)])
def test_a_tile_of_the_tables_colour_is_no_back_although_the_networks_think_so(colour, added):
    assert faint_backs(0.9, 0.9, colour=colour) == added


def test_a_back_that_the_finder_overlooks_is_sought_where_its_row_goes_on():
    assert faint_backs(0.99, 0.99, proposed=False) == 1


@pytest.mark.parametrize(
    ("seed", "cards"),
    [(54088, 16), (54015, 20), (54257, 14), (54121, 12), (69218, 14), (68031, 16)],
    ids=[
        "a far corner",
        "a gap on a bold cloth",
        "a biscuit beside it",
        "a dot beside it",
        "a toy",
        "checks",
    ],
)
def test_a_deal_has_all_its_backs_and_nothing_else(seed, cards):
    game = replace(draw_game(seed, GameKind.PICTURES, Difficulty.ROUGH, 1.0), cards=cards, most_rounds=1)
    film = Film(replace(game, hazards=game.hazards - {Hazard.DEALT_ON_CAMERA, Hazard.STUDIED}))
    assert len(watched(film.frame_at(0).image).cards) == cards


def test_backs_with_a_sheen_on_a_third_of_them_are_a_deal():
    scenario = replace(draw_game(10004, GameKind.PICTURES, Difficulty.BLIND, 1.0), cards=12)
    assert len(watched(Film(scenario).frame_at(1.0).image).cards) == 12


def test_plain_backs_are_learnt_step_by_step_into_a_glare():
    cards, image = [quad(50 + 70 * index, 100) for index in range(8)], np.zeros((200, 640, 3), np.uint8)
    for card, red in zip(cards, (20, 20, 20, 20, 20, 40, 70, 110), strict=True):
        cv2.fillPoly(image, [np.int32(card)], (150, 100, red))

    def follow(image, outlines, backs):
        alike = (backs.distances(card_square(image, one)[None])[0] < 0.08 for one in outlines)
        return [
            Answer(outline, float(back), np.ones((8, 8)), np.eye(4)[Shows.BACK if back else Shows.EMPTY], 0)
            for outline, back in zip(outlines, alike, strict=True)
        ]

    backs = learn_backs(SimpleNamespace(follow=follow), models()[0].inspector, image, cards).bank
    assert [answer.score for answer in follow(image, cards, backs)] == [1] * 8


def test_a_layout_is_not_chosen_anew_for_each_move_of_an_arm_beside_it_but_once_that_rests():
    image, watch, given = tiny_film().frame_at(0).image, DealWatch(*models()), []
    for step in range(8):
        waved = cv2.circle(image.copy(), (40 * min(step, 4), 0), 30, (255, 0, 255), -1)
        given.append(watch.see(0.6 * step, waved) is not None)
    assert [step for step, deal in enumerate(given) if deal] == [2, 5]


def test_the_small_squares_of_a_print_are_no_cards():
    image = np.full((240, 320, 3), (200, 160, 210), np.uint8)
    squares = [quad(60 + 40 * column, 100, zoom) for column, zoom in enumerate([0.25, 0.25, 0.6])]
    finder = SimpleNamespace(
        find_near=lambda *_: [SimpleNamespace(corners=one, score=0.99) for one in squares]
    )
    inspector = SimpleNamespace(inspect=lambda _, quads: [replace(CARDS[0], corners=one) for one in quads])
    assert [round(size(one.corners)) for one in Surveyor(finder, inspector).survey(image, 20)] == [36]


@pytest.mark.parametrize(("part", "given"), [(10, False), (21, True)])
def test_studied_cards_are_no_deal_while_a_hand_is_still_turning_them_down(dealt, monkeypatch, part, given):
    image, founds = dealt
    whole, answers = choose_deal(*models(), image, founds), [None]
    monkeypatch.setattr("companion.table.deal.wait.choose_deal", lambda *_: answers[-1])
    watch, stirred = DealWatch(*models()), image.copy()
    assert [watch.see(time, image) for time in (0, 1.5)] == [None, None]
    answers.append(replace(whole, cards=whole.cards[:part]))
    stirred[:80, :80] = 255 - image[:80, :80]
    assert (watch.see(4, stirred) is not None) == given
    assert (watch.see(5.5, stirred) is not None) != given


@pytest.mark.parametrize(("beyond", "cards"), [(0, 12), (1, 0)], ids=["sleeves", "floor"])
def test_faint_plain_squares_that_fill_the_picture_are_a_deal_unless_their_colour_goes_on(beyond, cards):
    def square(column, row):
        return np.add([[0, 0], [96, 0], [96, 96], [0, 96]], (60 + 100 * column, 50 + 100 * row))

    image = np.full((400, 520, 3), (40, 90, 140), np.uint8)
    painted = [square(x, y) for x in range(-beyond, 4 + beyond) for y in range(-beyond, 3 + beyond)]
    cv2.fillPoly(image, np.int32(painted), (95, 40, 105))
    founds = [
        replace(thing(0, 0, score=0.9, proposed=0.8), corners=np.float32(square(x, y)))
        for x in range(4)
        for y in range(3)
    ]
    deal = choose_deal(*models(), image, founds)
    assert len(deal.cards if deal else ()) == cards


def test_a_layout_that_only_a_later_search_finds_has_lain_still_since_the_picture_last_changed(monkeypatch):
    image, (surveyor, net) = tiny_film().frame_at(0).image, models()
    survey, watch = surveyor.survey, DealWatch(surveyor, net)
    monkeypatch.setattr(surveyor, "survey", lambda picture, width: survey(picture, width) if found else [])
    found = False
    assert [watch.see(0, np.zeros_like(image)), watch.see(0.6, image)] == [None, None]
    found = True
    assert watch.see(2.1, image) is not None


@pytest.mark.parametrize(
    ("seed", "difficulty"),
    [(65163, Difficulty.BLIND), (66381, Difficulty.ROUGH), (247, Difficulty.BLIND)],
    ids=["square emblem", "stripes", "plain"],
)
def test_round_backs_that_the_inspector_doubts_vouch_for_each_other(seed, difficulty):
    game = draw_game(seed, GameKind.PICTURES, difficulty, 1.0)
    dealt = replace(game, cards=12, hazards=game.hazards - {Hazard.DEALT_ON_CAMERA})
    assert len(watched(Film(dealt).frame_at(0).image).cards) == 12


@pytest.mark.parametrize(
    ("equals", "others", "cut", "vouched"),
    [(8, 0, False, True), (5, 0, False, False), (8, 4, False, False), (8, 0, True, False)],
    ids=["cards", "fingertips", "one colour of dots", "dots that go on"],
)
def test_equal_things_vouch_for_each_other_unless_they_may_be_a_pattern(equals, others, cut, vouched):
    places = [(250 + 80 * column, 200 + 110 * row) for row in range(3) for column in range(4)]
    things = [thing(*at, int(i >= equals), 0.2, 0.7) for i, at in enumerate(places[: equals + others])]
    beyond = [quad(x, 0) for x in range(10, 800, 80)] * cut
    image = cv2.fillPoly(IMAGE.copy(), np.int32([one.corners for one in things] + beyond), (200,) * 3)
    assert vouch_for_equals(image, things, 5)[0].certainty == pytest.approx(
        5 if vouched else things[0].certainty
    )


def test_rows_of_squares_that_are_printed_on_several_backs_are_no_cards_on_trays():
    backs = [quad(x, 300, 3.5) for x in (150, 400, 650)]
    squares = [quad(x + dx, 300 + dy, 0.8) for x in (150, 400, 650) for dx in (-60, 60) for dy in (-90, 90)]
    assert [round(size(card)) for card in Credulous(*backs, *squares).cards()] == [210] * 3


@pytest.mark.parametrize(("rows", "width"), [(300, 210), (700, 48)], ids=["on the backs", "beside them"])
def test_clearer_squares_of_another_size_are_the_cards_unless_they_are_printed_on_the_backs(rows, width):
    def things(outlines, *how):
        return [replace(thing(0, 0, *how), corners=one) for one in outlines]

    columns = (250, 500, 750, 1000)
    backs = things([quad(x, 300, 3.5) for x in columns], 0, 0.9)
    squares = [quad(x + dx, rows, 0.8) for x in columns for dx in (-60, 60)]
    found = {None: backs + things(squares, 1, 0.9, 0.5), 210: backs, 48: things(squares, 1, 0.9999)}
    watch = DealWatch(SimpleNamespace(survey=lambda _, wanted: found[wanted and round(wanted)]), None)
    watch.see(0, np.zeros((1000, 1300, 3), np.uint8))
    assert {round(size(one.corners)) for one in watch.clear} == {width}


@pytest.mark.parametrize(
    "seed",
    [70361, 70521, 70309, 75022],
    ids=["discs on dots", "discs on other dots", "a print of squares", "small discs on large tiles"],
)
def test_round_backs_are_told_from_the_figures_under_them_and_on_them(seed):
    game = with_design(draw_game(seed, GameKind.PICTURES, Difficulty.ROUGH, 1.0), Design.ROUND)
    film = Film(replace(game, hazards=game.hazards - {Hazard.DEALT_ON_CAMERA, Hazard.STUDIED}))
    assert len(watched(film.frame_at(0).image).cards) == game.cards
