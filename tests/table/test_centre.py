"""Given these sightings, these events. No pixels."""

import itertools

import numpy as np
import pytest

from companion.table import events
from companion.table.centre import Centre
from companion.table.changes import explain_changes
from companion.table.layout import Layout
from companion.table.resume import remember
from companion.table.track import Side, Sighting, Track
from companion.vision.finder import Found


def quad(x, y, zoom=1.0):
    return (np.array([[-30, -42], [30, -42], [30, 42], [-30, 42]]) * zoom + (x, y)).astype(np.float32)


class Table:
    """Four columns by two rows, with cards 0 to 3 on top."""

    def __init__(self):
        places = [quad(100 + 80 * column, 100 + 110 * row) for row in range(2) for column in range(4)]
        self.cards = [Track(corners, 0.0, card, born=-np.inf) for card, corners in enumerate(places)]
        self.centre = Centre(self.cards, Layout(places), self, itertools.count(8))
        self.time, self.in_play, self.swapped = 0.0, True, set()

    def read(self, card, sighting, afresh):
        return events.Look((("AS", 1.0),), quality=(1 - sighting.found.cover) ** 2)

    def contradicts(self, track, sighting):
        return track.card in self.swapped

    def forget(self, card):
        pass

    def arm_direction(self, track):
        return None

    def wait(self, seconds, catching_up=False):
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            for track in self.centre.tracks:
                if track.hidden_since is None:
                    track.seen = self.time
                elif track.bare_seconds:
                    track.bare_seconds += 0.1
            self.in_play = self.in_play and explain_changes(self.centre, self.time, catching_up)

    def see(self, card, side, cover=0.0, zoom=1.0, moving=0.0):
        track = self.cards[card]
        found = Found(quad(*track.at, zoom), 1.0, np.full((8, 8), 1 - cover))
        self.centre.sighted(track, Sighting(found, side, moving=moving), self.time)

    def hide(self, *cards, bare=False):
        for card in cards:
            self.centre.missed(self.cards[card], self.time)
            self.cards[card].bare_seconds = 0.1 * bare

    def lay(self, x, y, side=Side.BACK):
        self.time += 0.1
        sighting = Sighting(Found(quad(x, y), 1.0, np.ones((8, 8))), side)
        stray = Track(quad(x, y), self.time, face_up=side is Side.FACE, born=self.time, last=sighting)
        self.centre.tracks.append(stray)

    def take_pair(self, one, other):
        self.see(one, Side.FACE)
        self.see(other, Side.FACE)
        self.hide(one, other, bare=True)
        self.wait(2)

    def told(self):
        happened, self.centre.events = self.centre.events, []
        return [
            (type(e).__name__, e.place.card if hasattr(e, "place") else getattr(e, "card", None))
            for e in happened
        ]


@pytest.fixture
def table():
    return Table()


def test_a_card_in_plain_view_turns_at_once(table):
    table.see(2, Side.FACE)
    table.see(2, Side.BACK)
    assert table.told() == [("TurnedUp", 2), ("TurnedDown", 2)]


def test_a_card_under_a_finger_needs_a_second_sighting_and_is_read_again_when_free(table):
    table.see(2, Side.FACE, cover=0.3)
    assert table.told() == []
    table.see(2, Side.FACE, cover=0.3)
    table.see(2, Side.FACE)
    assert table.told() == [("TurnedUp", 2), ("Looked", 2)]


def test_a_card_on_its_edge_is_not_turned_yet(table):
    for _ in range(3):
        table.see(2, Side.FACE, zoom=0.7, moving=0.3)
    assert table.told() == []


def test_a_face_carried_over_a_back_does_not_turn_it(table):
    table.see(0, Side.FACE)
    table.hide(0)
    table.see(1, Side.FACE, cover=0.2, moving=0.3)
    table.see(1, Side.FACE, cover=0.2, moving=0.3)
    table.see(1, Side.BACK)
    assert table.told() == [("TurnedUp", 0)]


def test_covered_is_not_gone(table):
    table.see(0, Side.FACE)
    table.hide(0, 1)
    table.wait(60)
    assert table.told() == [("TurnedUp", 0)]


def test_a_pair_is_taken_once_its_places_are_bare(table):
    table.take_pair(0, 5)
    assert table.told()[2:] == [("Taken", 0), ("Taken", 5)]


def test_a_card_turned_over_its_edge_keeps_its_number(table):
    table.hide(3, bare=True)
    table.lay(400, 100, Side.FACE)
    table.wait(0.3)
    assert table.told() == [("TurnedUp", 3)]


def test_a_slid_card_keeps_its_number(table):
    table.take_pair(0, 1)
    table.wait(30)
    table.told()
    table.hide(3, bare=True)
    table.lay(100, 100)
    table.wait(5)
    (moved,) = table.centre.events
    assert [(place.card, place.at) for place in moved.places] == [(3, (100, 100))]


def test_a_card_that_shows_another_face_than_before_gets_a_new_number(table):
    table.swapped = {3}
    table.see(3, Side.FACE)
    assert table.told() == [("Added", 8), ("Removed", 3), ("TurnedUp", 8)]


def test_a_back_in_the_centre_that_the_deal_overlooked_joins_when_it_is_turned(table):
    table.take_pair(0, 1)
    table.wait(5)
    table.centre.tracks.remove(table.cards[6])
    table.lay(*table.cards[6].at)
    table.wait(5)
    table.told()
    table.cards.append(table.centre.tracks[-1])
    table.cards[-1].overlooked = True
    table.see(-1, Side.FACE)
    assert table.told() == [("Added", 8), ("TurnedUp", 8)]


def test_a_row_that_closes_up_loses_no_card(table):
    table.take_pair(0, 4)
    table.wait(30)
    table.told()
    table.lay(100, 100)  # Card 1 is slid into the gap, and card 2 onto its place.
    table.wait(2)
    table.hide(2, bare=True)
    table.wait(5)
    assert not {"Taken", "Returned"} & {name for name, _ in table.told()}
    assert sorted(card.at for card in table.centre.cards)[0] == (100, 100)


def test_a_layout_that_is_turned_up_wholesale_was_no_game(table):
    for card in range(6):
        table.see(card, Side.FACE)
    table.wait(0.1)
    assert table.told()[-1] == ("Gathered", None)


def test_a_heap_beside_the_centre_is_a_pile(table):
    table.take_pair(0, 1)
    table.told()
    table.lay(460, 155)
    table.wait(3)
    assert table.centre.events == [events.PileChanged(pytest.approx(2.6, abs=0.11), 0.0)]


def test_a_pair_that_is_put_back_elsewhere_returns(table):
    table.take_pair(0, 1)
    table.take_pair(5, 6)
    table.wait(8)
    table.told()
    table.lay(100, 100)
    table.lay(180, 100)
    table.wait(1)
    assert sorted(table.told()) == [("Returned", 8), ("Returned", 9)]


def test_a_face_laid_in_a_gap_is_only_shown(table):
    table.take_pair(0, 1)
    table.told()
    table.lay(100, 100, Side.FACE)
    table.wait(1)
    assert table.told() == [("Shown", 8)]


def test_backs_swept_away_together_end_the_layout(table):
    table.take_pair(0, 1)
    table.told()
    table.hide(2, 3, 4, 5, 6, bare=True)
    table.wait(4)
    assert table.told() == [("Gathered", None)]
    assert not table.in_play


def test_backs_that_went_while_the_camera_was_blind_were_taken(table):
    table.take_pair(0, 1)
    table.told()
    table.hide(2, 3, 4, 5, bare=True)
    table.wait(4, catching_up=True)
    assert table.told() == [("Taken", card) for card in (2, 3, 4, 5)]


def test_a_card_dealt_late_renews_the_deal_before_the_first_turn(table):
    table.lay(420, 100)
    table.wait(1)
    table.see(0, Side.FACE)
    dealt, _ = table.centre.events
    assert len(dealt.places) == 9


def test_the_events_alone_restore_the_centre(table):
    dealt = events.Dealt(0, tuple(track.place for track in table.cards))
    table.take_pair(0, 1)
    table.wait(1)
    table.see(4, Side.FACE)
    restored = remember([dealt, *table.centre.events])
    assert {card: track.face_up for card, track in restored.cards.items()} == {
        card: card == 4 for card in range(2, 8)
    }
    assert (restored.next_number, restored.played, len(restored.taken)) == (8, True, 2)


def test_a_back_that_a_bump_has_shifted_keeps_its_number_whichever_outline_came_first(table):
    table.take_pair(0, 1)
    table.told()
    table.lay(380, 100)
    table.wait(0.2)
    table.hide(3, bare=True)
    table.wait(0.2)
    assert (table.cards[3].at, len(table.centre.tracks)) == ((380, 100), 6)


def turn_stray(table):
    found = Found(table.centre.tracks[-1].corners, 1.0, np.ones((8, 8)))
    table.centre.sighted(table.centre.tracks[-1], Sighting(found, Side.FACE), table.time)


def test_a_lone_back_in_the_centre_was_put_back_if_it_is_turned(table):
    table.take_pair(0, 1)
    table.wait(6)
    table.lay(140, 100)
    table.wait(2)
    table.told()
    turn_stray(table)
    assert table.told() == [("Returned", 8), ("TurnedUp", 8)]


def test_one_end_of_a_card_does_not_become_another(table):
    table.take_pair(0, 1)
    table.wait(6)
    table.lay(260, 150)
    table.wait(2)
    table.told()
    turn_stray(table)
    assert table.told() == []


def test_a_second_outline_of_a_card_is_forgotten(table):
    table.take_pair(0, 1)
    table.lay(270, 110)
    table.wait(0.2)
    assert table.centre.tracks == table.cards[2:]


@pytest.mark.parametrize("order", [(2, 6), (6, 2)])
def test_half_a_back_that_passed_for_a_card_leaves_when_the_face_shows(table, order):
    table.cards[6].move_to(quad(260, 112, 0.7))
    for card in order:
        table.see(card, Side.FACE, zoom=0.7 if card == 6 else 1)
    assert ("Removed", 6) in table.told()
    assert [card.card for card in table.centre.cards if card.face_up] == [2]


def test_a_pair_that_is_put_back_in_quick_succession_stays_in_the_centre(table):
    table.take_pair(0, 1)
    table.wait(6)
    table.lay(100, 100)
    table.lay(180, 100)
    table.wait(2)
    assert sorted(card.card for card in table.centre.cards) == list(range(8))


def test_an_outline_does_not_grow_far_beyond_the_size_of_the_deck(table):
    for _ in range(5):
        table.see(0, Side.BACK, zoom=table.cards[0].width / 60 * 1.15)
    assert 60 < table.cards[0].width < 80


def test_a_card_that_was_outlined_too_large_shrinks_when_it_is_turned(table):
    table.cards[0].move_to(quad(100, 100, 1.5))
    table.see(0, Side.FACE)
    assert table.cards[0].face_up
    assert table.cards[0].width == pytest.approx(60)
