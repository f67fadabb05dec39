"""A card that the deal missed is known by looking back at the dealt table."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.table.cards.belief import Belief
from companion.table.cards.centre import Centre
from companion.table.cards.overlooked import RestedTable
from companion.table.cards.track import Track
from companion.table.deal.choose import choose_deal
from companion.table.deal.survey import Surveyor
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, widths_apart
from companion.table.plane.shot import Shot
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet, Shows
from tests.table.staged import sighting


@pytest.fixture
def dealt():
    """The first of the places was not counted."""
    image = Film(Scenario(seed=1, cards=8, size=(640, 480))).frame_at(0).image
    surveyor, net = Surveyor(Finder(), Inspector()), PlaceNet()
    deal = choose_deal(surveyor, net, image, surveyor.survey(image, None))
    tracks = [Track(outline, card) for card, outline in enumerate(deal.cards[1:])]
    return (
        RestedTable(net, surveyor.inspector, deal.backs, image, deal.cards[1:]),
        Centre(0, tracks, itertools.count(8)),
        deal.cards,
    )


def granted(table, centre, outline):
    centre.tracks.append(Track(outline, None, Belief(face_up=True), 5, 5, sighting(outline, 1000)))
    count = len(list(table.overlooked(centre)))
    centre.tracks.pop()
    return count


def laid_after_the_deal(table, centre):
    image = table._image.copy()
    table._image[:] = 90
    scene = Scene(0, image, centre.layout.card_width)
    for step in range(1, 6):
        scene.see(0.4 * step, scene.current)
    table.renew(Shot(2, image), scene, centre)


def test_an_uncounted_back_is_granted_once(dealt):
    table, centre, places = dealt
    assert [granted(table, centre, places[0]) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("shows", "count"), [(Shows.EMPTY, 1), (Shows.FACE, 0), (Shows.COVERED, 0)])
def test_a_back_that_only_the_inspector_sees_is_granted(dealt, monkeypatch, shows, count):
    table, centre, places = dealt
    ask = PlaceNet.ask
    monkeypatch.setattr(
        PlaceNet, "ask", lambda *given: [replace(answer, shows=np.eye(4)[shows]) for answer in ask(*given)]
    )
    assert granted(table, centre, places[0]) == count


def test_the_place_of_a_card_that_has_left_is_not_granted(dealt):
    table, centre, places = dealt
    centre.tracks.clear()
    assert not granted(table, centre, places[1])


@pytest.mark.parametrize("renewed", [False, True])
def test_the_place_is_followed_through_a_bump(dealt, renewed):
    table, centre, places = dealt
    bump = np.array([[1, 0, 70], [0, 1, -55], [0, 0, 1]], float)
    centre.camera_moved(4, bump)
    table.camera_moved(bump)
    if renewed:
        dark = np.zeros((480, 640, 3), np.uint8)
        table.renew(Shot(4, dark), Scene(4, dark, 60), centre)
    assert granted(table, centre, places[0] + np.float32((70, -55)))


@pytest.mark.parametrize(("pile", "count"), [(False, 1), (True, 0)])
def test_a_back_that_is_laid_during_play_is_granted_unless_it_is_a_pile(dealt, pile, count):
    table, centre, places = dealt
    centre.taken, centre.strays.piles = centre.cards[-2:], [Track(places[0])] * pile
    laid_after_the_deal(table, centre)
    assert granted(table, centre, places[0]) == count


def test_a_back_that_is_put_back_unnoticed_returns_under_its_number(dealt):
    table, centre, places = dealt
    centre.taken = [centre.tracks.pop(0)]
    centre.taken[0].belief = Belief(face_up=True)
    assert not granted(table, centre, places[1])
    laid_after_the_deal(table, centre)
    assert granted(table, centre, places[1])
    centre.add(places[1], sighting(places[1], 1000))
    told = [(type(news.event).__name__, news.event.place.card) for news in centre.news()]
    assert told == [("Returned", 0), ("TurnedUp", 0)]


def test_a_back_that_only_seemed_to_leave_is_granted(dealt):
    table, centre, places = dealt
    centre.taken = [centre.tracks.pop(0)]
    assert granted(table, centre, places[1])


def test_what_lies_face_up_is_not_taken_into_the_dealt_table(dealt):
    table, centre, places = dealt
    centre.tracks.append(Track(places[0], None, Belief(face_up=True), 0, 0, sighting(places[0], 1000)))
    laid_after_the_deal(table, centre)
    assert not list(table.overlooked(centre))


def test_a_biscuit_is_not_granted_a_back_that_seems_to_have_come_beneath_it(dealt):
    table, centre, places = dealt
    image, table._image = table._image, np.full_like(table._image, 90)
    centre.tracks.append(Track(places[0], None, Belief(face_up=True), 0, 0, sighting(places[0], 1000)))
    assert not list(table.overlooked(centre))
    table._image = image
    assert not list(table.overlooked(centre))


@pytest.mark.parametrize(("back", "count"), [(0.6, 1), (0.3, 1), (0.02, 0)])
def test_a_likely_back_in_a_tight_row_is_granted_although_its_edges_are_faint(
    dealt, monkeypatch, back, count
):
    table, centre, places = dealt
    ask, inspect, shows = PlaceNet.ask, Inspector.inspect, np.array([back, 0, 1 - back, 0])
    monkeypatch.setattr(
        PlaceNet, "ask", lambda *given: [replace(one, shows=shows, score=back) for one in ask(*given)]
    )
    monkeypatch.setattr(
        Inspector, "inspect", lambda *given: [replace(one, score=0.3) for one in inspect(*given)]
    )
    assert granted(table, centre, places[0]) == count


def test_the_edges_of_what_is_unlike_the_backs_grant_no_back(dealt, monkeypatch):
    table, centre, places = dealt
    ask, inspect, shows = PlaceNet.ask, Inspector.inspect, np.array([0.01, 0.2, 0.79, 0])
    monkeypatch.setattr(
        PlaceNet, "ask", lambda *given: [replace(one, shows=shows, score=0.21) for one in ask(*given)]
    )
    monkeypatch.setattr(
        Inspector, "inspect", lambda *given: [replace(one, design=-one.design) for one in inspect(*given)]
    )
    assert not granted(table, centre, places[0])


def test_a_card_that_has_left_leaves_no_rim_in_the_rested_table(dealt):
    table, centre, _ = dealt
    bare = np.full((480, 640, 3), 120, np.uint8)
    table._image[:] = bare
    table._image[200:284, 300:360] = 132
    table._image[203:281, 303:357] = 250
    scene = Scene(0, table._image, 60)
    for step in range(1, 30):
        image = bare if step > 15 else table._image.copy()
        scene.see(0.4 * step, thumbnail(image, scene.size))
        table.renew(Shot(0.4 * step, image), scene, centre)
    assert np.array_equal(table._image, bare)


@pytest.mark.parametrize(("taken", "count"), [(0, 1), (4.8, 0)], ids=["long ago", "just now"])
def test_a_face_beside_the_layout_is_a_pile_if_a_face_has_just_left(dealt, taken, count):
    table, centre, places = dealt
    far = sorted(centre.tracks, key=lambda card: widths_apart(places[0], card.outline))
    layouts = (Layout([card.outline for card in far[nearest:]]) for nearest in range(5))
    centre.layout = next(layout for layout in layouts if not layout.holds(middle(places[0])))
    centre.tracks.remove(far[-1])
    centre.taken = [replace(far[-1], belief=Belief(face_up=True), seen=taken)]
    assert granted(table, centre, places[0]) == count
