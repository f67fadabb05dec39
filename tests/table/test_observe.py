"""Which places get a close look, and which answers are kept. No model runs here."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.table.cards.belief import Belief
from companion.table.cards.observe import Observer, _is_duplicate
from companion.table.cards.search import Search
from companion.table.cards.track import Observation, Track
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import one_card
from companion.table.plane.shot import Shot
from companion.vision.finder import Found
from companion.vision.place_net import Shows
from tests.table.staged import quad, sighting

PLACES = [quad(x, y) for x in (120, 240, 480) for y in (150, 300)]
GAP, ASIDE = quad(360, 150), quad(580, 420)


def picture(*outlines, colour=(200, 60, 60)):
    image = np.full((480, 640, 3), (70, 110, 150), np.uint8)
    return cv2.fillPoly(image, np.int32(outlines), colour)


class Watched:
    """Six backs. `answer` stands in for the place network."""

    def __init__(self, answer=lambda outline: (False, None)):
        self.time, self.asked, self.proposed, self.sought = 0.0, [], [], set()
        self.tracks = [Track(outline, card) for card, outline in enumerate(PLACES)]
        self.scene, self.taken = Scene(0, picture(*PLACES), 60), []

        def ask(shot, questions, *_):
            self.asked += [(shot.time, question.outline) for question in questions]
            self.sought |= {question.sought for question in questions if question.showed is Shows.COVERED}
            return [answer(question.outline) for question in questions]

        search = Search(SimpleNamespace(propose=lambda *_: self.proposed), self.scene)
        shown = dict.fromkeys(self.tracks, Shows.BACK)
        self.observer = Observer(self.scene, SimpleNamespace(ask=ask), search, shown)

    def show(self, image, seconds):
        sightings = []
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.scene.see(self.time, thumbnail(image, self.scene.size))
            self.observer.measure(self.tracks)
            seen = self.observer.look(Shot(self.time, image), Layout(PLACES), (), self.taken)
            self.observer.settle(seen, self.tracks)
            sightings.append(seen.sightings)
        return sightings


def test_a_still_table_gets_no_look():
    watched = Watched()
    watched.show(picture(*PLACES), 3)
    assert not watched.asked


def test_what_rests_among_the_cards_is_searched_once_more_before_it_becomes_table():
    watched = Watched()
    watched.show(picture(*PLACES, GAP), 5)
    first, last = (time for time, outline in watched.asked if one_card(outline, GAP))
    assert first < 1 < 1.5 < last
    assert watched.scene.share_of(watched.scene.foreign, GAP) == 0


@pytest.mark.parametrize(("face_odds", "cover"), [(0.01, 0.4), (100, 0.15)])
def test_of_two_looks_at_one_card_the_one_that_had_to_guess_less_is_kept(face_odds, cover):
    moved = PLACES[2] + np.float32((75, 0))
    guessed, clear = sighting(moved - 8, face_odds, cover), sighting(moved, 100)
    watched = Watched(lambda outline: (False, guessed if outline is PLACES[2] else clear))
    watched.observer._aloft = [moved]
    watched.scene.see(0, thumbnail(image := picture(*PLACES[:2], *PLACES[3:], moved), watched.scene.size))
    assert watched.show(image, 0.1) == [[clear]]


def test_a_pile_that_is_as_it_was_shows_that_the_camera_has_not_moved():
    watched = Watched()
    watched.tracks.append(Track(ASIDE))
    watched.scene.see(0, thumbnail(picture(*PLACES, ASIDE), watched.scene.size))
    watched.scene.note_looked(ASIDE)
    watched.show(picture(ASIDE), 0.1)
    assert not watched.observer.upset
    watched.tracks.pop()
    watched.observer.measure(watched.tracks)
    assert watched.observer.upset


def test_a_face_that_is_held_over_a_back_is_no_second_outline_of_it():
    above = PLACES[2] + np.float32((25, 0))
    for raised in (True, False):
        held = sighting(above, 100, raised=raised)
        watched = Watched(lambda _, held=held: (False, held))
        watched.observer._aloft = [above]
        assert watched.show(picture(*PLACES), 0.1) == [[held] if raised else []]


def test_a_face_that_is_held_over_a_biscuit_is_no_second_outline_of_it():
    biscuit, held = Track(GAP, None, Belief(face_up=True)), sighting(GAP, 100, raised=True)
    seen = Observation(0, unchanged=[biscuit])
    assert not _is_duplicate(held, seen, [biscuit])
    assert _is_duplicate(replace(held, raised=False), seen, [biscuit])


def test_a_card_of_the_tables_colour_is_found_by_its_fine_print():
    watched, image = Watched(), picture(*PLACES)
    for x in range(330, 390, 16):
        image[108:192, x : x + 8] = (200, 60, 60)
    watched.show(image, 1)
    assert any(one_card(outline, GAP) for _, outline in watched.asked)


@pytest.mark.parametrize(("odds_below", "raised"), [(100, True), (10, False)])
def test_a_missing_card_is_sought_at_once_and_its_face_is_not_given_to_the_back_below_it(odds_below, raised):
    above = PLACES[2] + np.float32((-25, 0))
    below, held = sighting(PLACES[2], odds_below), sighting(above, 100, raised=raised)
    answers = {id(PLACES[0]): (True, None), id(PLACES[2]): (False, below)}
    watched = Watched(lambda outline: answers.get(id(outline), (False, held)))
    watched.show(picture(*PLACES), 0.1)
    watched.proposed.append(Found(above, 1.0, np.ones((8, 8))))
    watched.tracks[0].belief = Belief(away=True)
    watched.scene.see(0.1, thumbnail(image := picture(*PLACES[1:], above), watched.scene.size))
    watched.tracks[2].belief = Belief(doubt=2)
    assert watched.show(image, 0.1) == [[held]]


@pytest.mark.parametrize("moved_to", [None, GAP])
def test_another_card_on_a_place_that_was_left_does_not_become_table(moved_to):
    watched, other = Watched(), PLACES[0] + np.float32((8, 8))
    left, image = watched.tracks[0], picture(other, GAP, *PLACES[1:], colour=(200, 200, 60))
    for time in (0.1, 0.2):
        watched.scene.see(time, thumbnail(image, watched.scene.size))
    if moved_to is None:
        left.belief = Belief(away=True)
        watched.tracks.remove(left)
    else:
        left.outline, left.sighting = moved_to, sighting(moved_to, 0.001)
    seen = Observation(0.2, unchanged=watched.tracks[-5:], sightings=[sighting(other, 0.001)])
    watched.observer.settle(seen, watched.tracks)
    watched.scene.see(0.3, thumbnail(image, watched.scene.size))
    assert watched.scene.share_of(watched.scene.foreign, other) == 1


@pytest.mark.parametrize("lifted", [False, True])
def test_what_may_be_a_card_in_the_hand_does_not_become_part_of_its_neighbour(lifted):
    watched, corner = Watched(), quad(215, 130, 0.4)
    image = cv2.fillPoly(picture(*PLACES), np.int32([corner]), (250, 250, 250))
    for time in (0.1, 0.2):
        watched.scene.see(time, thumbnail(image, watched.scene.size))
    watched.tracks[0].outline, watched.tracks[0].belief = quad(160, 150), Belief(away=lifted)
    watched.tracks[2].sighting = sighting(PLACES[2], 0.001)
    watched.observer.settle(Observation(0.2, unchanged=watched.tracks[3:]), watched.tracks)
    watched.scene.see(0.3, thumbnail(image, watched.scene.size))
    assert watched.scene.share_of(watched.scene.foreign, corner) == lifted


def with_emblems(image):
    for place in PLACES:
        cv2.circle(image, np.int32(place.mean(axis=0)).tolist(), 14, (250, 250, 250), -1)
    return image


def finger_on(image, x, length):
    """From above, onto the first card."""
    return cv2.rectangle(image.copy(), (x, 0), (x + 30, 108 + length), (120, 200, 240), -1)


@pytest.mark.parametrize(("length", "looked_at"), [(12, False), (50, True)])
def test_a_finger_that_moves_on_a_card_is_worth_a_look_only_in_its_core(length, looked_at):
    watched = Watched()
    for x in (100, 108) * 5:
        watched.show(finger_on(picture(*PLACES), x, length), 0.1)
    assert any(outline is PLACES[0] for _, outline in watched.asked) == looked_at


def test_what_comes_to_rest_on_the_rim_of_a_card_gets_a_look_in_the_end():
    watched = Watched()
    watched.show(finger_on(picture(*PLACES), 100, 12), 1.5)
    assert 1 <= min(time for time, outline in watched.asked if outline is PLACES[0]) < 1.3


@pytest.mark.parametrize(("figured", "looks"), [(True, 0), (False, 1)])
def test_once_a_hand_has_left_only_a_back_without_a_figure_may_have_become_a_faint_face(figured, looks):
    image = with_emblems(picture(*PLACES)) if figured else picture(*PLACES)
    watched = Watched(lambda outline: (False, sighting(outline, 0.001)))
    watched.tracks[0].sighting = sighting(PLACES[0], 0.001)
    watched.show(image, 0.3)
    watched.tracks[0].sighting = None
    watched.show(finger_on(image, 105, 80), 0.1)
    watched.asked.clear()
    watched.show(image, 1)
    assert sum(outline is PLACES[0] for _, outline in watched.asked) == looks


@pytest.mark.parametrize(("zoom", "finders"), [(1, True), (0.6, False)], ids=["card", "emblem"])
def test_a_new_patch_is_looked_at_by_the_outline_that_is_nearest_to_a_cards_size(zoom, finders):
    table, outline = Watched(), quad(360, 150, zoom)
    table.proposed = [Found(outline, 1.0, np.ones((8, 8)))]
    table.show(picture(*PLACES, quad(360, 150, 1.15)), 1)
    first = next(asked for _, asked in table.asked if one_card(asked, GAP))
    assert np.allclose(first, GAP, atol=1) == finders


def test_the_inside_of_a_sleeve_that_moves_is_not_searched():
    watched = Watched()
    for x in (0, 12) * 6:
        sleeve = cv2.rectangle(picture(*PLACES), (324 + x, 100 + x), (390 + x, 195 + x), (30, 30, 200), -1)
        watched.show(sleeve, 0.1)
    assert not any(one_card(outline, GAP) for _, outline in watched.asked)


def test_a_missing_card_is_sought_where_something_is_held_beside_its_place_although_no_edge_is_found():
    watched, above = Watched(), PLACES[0] + np.float32((42, 0))
    watched.tracks[0].belief = Belief(away=True)
    image = cv2.fillPoly(picture(*PLACES[1:]), np.int32([quad(170, 150, 1.15)]), (200, 200, 60))
    watched.show(image, 0.4)
    assert any(np.allclose(outline, above, atol=1) for _, outline in watched.asked)


def test_a_back_that_returns_from_the_hand_is_new_on_its_old_place():
    watched = Watched(lambda outline: (False, replace(sighting(outline, 0.001), novel=False)))
    watched.tracks[0].outline, watched.tracks[0].belief = GAP, Belief(face_up=True, away=True)
    watched.proposed.append(Found(PLACES[0], 1.0, np.ones((8, 8))))
    (sightings,) = watched.show(picture(*PLACES), 0.1)
    assert [one.novel for one in sightings if one_card(one.outline, PLACES[0])] == [True]


@pytest.mark.parametrize(("x", "sought"), [(320, True), (400, False)])
def test_what_is_proposed_beside_the_place_of_a_lifted_back_is_sought(x, sought):
    table, questions = Watched(), []
    table.observer._places.ask = lambda _, asked, *rest: (
        questions.extend(asked) or [(False, None)] * len(asked)
    )
    table.tracks[2].belief = Belief(away=True)
    table.proposed = [Found(quad(x, 150), 1.0, np.ones((8, 8)))]
    table.show(picture(*PLACES), 0.1)
    assert [one.sought for one in questions if np.allclose(one.outline, quad(x, 150))] == [sought]


def test_the_first_look_from_a_new_viewpoint_does_not_say_for_how_long_a_place_has_been_bare():
    watched, image = Watched(lambda outline: (True, None)), picture(*PLACES[1:])
    for time in (0.1, 0.2):
        watched.scene.see(time, thumbnail(image, watched.scene.size))
    watched.observer.measure(watched.tracks)
    (glance,) = watched.observer.look(Shot(0.2, image), Layout(PLACES), ()).glances.values()
    assert (glance.bare, glance.seconds) == (True, 0)


@pytest.mark.parametrize(("held_at", "often"), [((120, 90), True), ((580, 420), False)])
def test_a_hidden_back_is_looked_at_often_while_a_face_that_no_card_claims_is_beside_it(held_at, often):
    watched = Watched()
    watched.tracks[0].belief = Belief(covered=True)
    watched.tracks.append(Track(quad(*held_at), belief=Belief(face_up=True), born=0))
    watched.show(cv2.fillPoly(picture(*PLACES), np.int32(PLACES[:1]), (20, 20, 20)), 2)
    assert (sum(one_card(outline, PLACES[0]) for _, outline in watched.asked) > 5) == often


@pytest.mark.parametrize(
    ("found", "looks"), [(None, 1), (sighting(PLACES[0], 1000), 5)], ids=["hand", "face"]
)
def test_a_face_that_was_given_to_no_card_is_soon_looked_at_again(found, looks):
    watched = Watched(lambda outline: (False, found))
    watched.tracks[0].belief = Belief(covered=True)
    turned = cv2.fillPoly(picture(*PLACES), [np.int32(PLACES[0])], (230,) * 3)
    watched.show(turned, 1)
    assert sum(one_card(outline, PLACES[0]) for _, outline in watched.asked) == looks


@pytest.mark.parametrize(("face_odds", "followed"), [(1000, True), (2, False)], ids=["sure", "unsure"])
def test_a_face_in_the_air_that_no_card_claims_is_followed_to_the_next_frame(face_odds, followed):
    watched = Watched()
    watched.show(picture(*PLACES), 0.5)
    loose = sighting(GAP, face_odds, raised=True)
    watched.observer.settle(
        Observation(watched.time, list(watched.tracks), sightings=[loose]), watched.tracks
    )
    watched.show(picture(*PLACES), 0.1)
    assert any(one_card(outline, GAP) for _, outline in watched.asked) == followed


@pytest.mark.parametrize(("score", "kept"), [(0.75, 1), (0.99, 2)])
def test_an_unsure_face_that_would_hide_part_of_a_back_in_plain_view_is_the_cloth(score, kept):
    back, face = sighting(quad(168, 150), 0.001), sighting(PLACES[0], 1000)
    face = replace(face, found=replace(face.found, score=score))
    watched = Watched(lambda outline: (False, face if outline is PLACES[0] else back))
    del watched.tracks[1:]
    watched.tracks.append(Track(back.outline, born=0, seen=0))
    assert max(map(len, watched.show(picture(back.outline, colour=(20, 200, 20)), 0.5))) == kept


def test_the_place_of_an_uncounted_back_is_watched_for_a_moment_after_it_has_vanished():
    watched = Watched()
    watched.tracks.append(stray := Track(GAP, born=0, seen=0))
    watched.show(picture(*PLACES, GAP), 0.3)
    stray.belief = stray.belief.after_bare_table(0)
    watched.tracks.remove(stray)
    watched.show(picture(*PLACES), 4)
    assert 1 < max(time for time, outline in watched.asked if outline is GAP) < 2.5


def test_a_stray_on_the_old_place_of_a_card_does_not_become_table_when_that_card_is_trusted():
    moved, image = sighting(GAP, 0.001), picture(*PLACES[1:], GAP)
    cv2.fillPoly(image, [np.int32(PLACES[0])], (240, 240, 240))
    watched = Watched(lambda outline: (False, moved if outline is GAP else None))
    watched.tracks[0].outline, watched.tracks[0].sighting = GAP, moved
    watched.tracks.append(Track(PLACES[0], belief=Belief(face_up=True), born=0, seen=0))
    watched.show(image, 0.3)
    assert watched.scene.share_of(watched.scene.foreign, PLACES[0]) > 0.9


@pytest.mark.parametrize("shown", [None, GAP], ids=["taken from the table", "shown in the hand"])
def test_a_face_that_was_held_beside_its_place_is_still_sought_there(shown):
    watched = Watched()
    watched.tracks[2].belief, watched.tracks[2].shown = Belief(face_up=True, away=True), shown
    watched.proposed = [Found(quad(320, 150), 1.0, np.ones((8, 8)))]
    watched.show(picture(*PLACES[:2], *PLACES[3:]), 0.3)
    assert watched.sought == {shown is not None}


@pytest.mark.parametrize("a_card_lay_there", [False, True])
def test_a_small_emblem_gets_a_look_where_a_card_was_taken(a_card_lay_there):
    watched = Watched()
    watched.taken = [Track(GAP, 9)] * a_card_lay_there
    watched.show(cv2.circle(picture(*PLACES), (360, 150), 11, (20, 20, 20), -1), 1.2)
    assert sum(outline is GAP for _, outline in watched.asked) == a_card_lay_there
