"""Given these cards on the table, these events."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.table import events
from companion.table.cards.associate import assign
from companion.table.cards.belief import Belief
from companion.table.cards.track import Glance, Observation, Track
from companion.table.plane.outline import middle, scaled, size
from companion.table.resume import remember
from tests.table.staged import Card, Table, quad, sighting


@pytest.fixture
def table():
    return Table()


def test_a_card_is_turned_up_and_down(table):
    table.turn(2, 2)
    assert table.told() == [("TurnedUp", 2), ("TurnedDown", 2)]


def test_covered_is_not_gone(table):
    table.turn(0)
    table.hide(0, 1)
    table.wait(60)
    assert table.told() == [("TurnedUp", 0)]


def test_a_pair_is_taken_once_its_places_are_bare(table):
    table.turn(0, 5)
    table.take(0, 5)
    table.wait(1)
    assert table.told()[2:] == [("Taken", 0), ("Taken", 5)]


def test_a_back_that_is_lifted_for_a_moment_is_not_taken(table):
    table.win(0, 1)
    card = table.cards.pop(3)
    table.wait(1.5)
    table.cards[3] = card
    table.wait(3)
    assert table.told() == []


def test_a_card_turned_over_its_edge_keeps_its_number(table):
    table.take(3)
    table.lay(405, 100, face_up=True)
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 3)]


def test_a_card_that_is_only_shown_in_the_hand_counts_as_turned(table):
    card = table.cards.pop(3)
    held = table.lay(380, 60, face_up=True, raised=True)
    table.wait(0.8)
    table.take(held)
    table.cards[3] = card
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 3), ("TurnedDown", 3), ("Moved", None)]


def test_a_shown_card_stays_itself_when_it_sinks_onto_the_first_card_of_the_turn(table):
    table.turn(1)
    table.take(5)
    table.wait(0.2)
    table.hide(1)
    held = table.lay(180, 118, face_up=True, raised=True)
    table.wait(0.1)
    table.cards[held].raised = False
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 1), ("TurnedUp", 5)]


def test_a_lifted_back_that_passed_for_its_hidden_neighbour_is_itself_once_its_own_place_is_bare(table):
    table.hide(1, 5)
    held = table.lay(180, 140, raised=True)
    table.wait(0.1)
    table.take(5)
    table.cards[held].face_up = True
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 5)]


def test_a_face_that_passes_from_a_gap_onto_a_hidden_back_is_that_back(table):
    table.take(1)
    table.hide(2)
    table.wait(0.5)
    for x in (220, 236, 220, 236):
        table.cards["held"] = Card(quad(x, 100), face_up=True, raised=True, moving=0.4)
        table.wait(0.1)
    table.take("held")
    table.cards[2] = Card(quad(260, 100), face_up=True)
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 2)]


def test_a_card_in_a_trembling_hand_is_not_the_back_below_it_once_the_hand_is_still(table):
    table.take(5)
    table.wait(0.2)
    held = table.lay(180, 100, face_up=True, raised=True, moving=0.4)
    table.wait(0.5)
    table.cards[held] = Card(quad(180, 100), face_up=True)
    table.wait(0.5)
    assert [news for news in table.told() if news[0] == "TurnedUp"] == [("TurnedUp", 5)]


def test_a_face_in_the_air_between_two_hidden_backs_turns_neither(table):
    table.hide(1, 2)
    table.lay(222, 100, face_up=True, moving=0.9)
    table.wait(1)
    assert table.told() == []


def test_a_false_pair_comes_back_whole_when_one_card_is_laid_elsewhere_first(table):
    table.win(0, 1)
    table.win(5, 6)
    table.lay(100, 100)
    table.wait(1)
    table.lay(260, 210)
    table.wait(1)
    assert [kind for kind, _ in table.told() if kind != "PileChanged"] == ["Returned", "Returned"]


def test_a_card_that_is_glimpsed_on_its_way_keeps_its_place(table):
    table.take(0)
    table.wait(0.2)
    glimpsed = table.lay(30, 100, face_up=True, moving=0.2)
    table.wait(0.1)
    table.take(glimpsed)
    assert middle(table.centre.cards[0].outline) == middle(table.places[0])


def test_a_face_carried_over_a_back_does_not_turn_it(table):
    table.turn(0)
    table.take(0)
    table.hide(1)
    carried = table.lay(175, 100, face_up=True, raised=True)
    table.wait(0.5)
    table.take(carried)
    table.hide(1, hidden=False)
    table.wait(1)
    assert table.told() == [("TurnedUp", 0), ("Taken", 0)]


def test_a_slid_card_keeps_its_number(table):
    table.win(0, 1, then=30)
    table.cards[3].outline = quad(100, 100)
    table.wait(5)
    (moved,) = table.events
    assert [(place.card, place.at) for place in moved.places] == [(3, (100, 100))]


def test_a_row_that_closes_up_loses_no_card(table):
    table.win(0, 4, then=30)
    table.lay(100, 100)  # Card 1 is slid into the gap, and card 2 onto its place.
    table.wait(2)
    table.take(2)
    table.wait(5)
    assert not {"Taken", "Returned"} & {name for name, _ in table.told()}
    assert min(middle(card.outline) for card in table.centre.cards) == (100, 100)


def test_a_back_that_was_slid_a_while_ago_is_known_there_although_an_arm_passes_over_it(table):
    table.win(0, 4, then=30)
    slid = table.lay(100, 100)
    table.wait(2)
    table.take(3)
    table.cards[slid].moving = 0.2
    table.wait(1.3)
    table.cards[slid].moving = 0.0
    table.wait(0.2)
    assert [(place.card, place.at) for event in table.events for place in getattr(event, "places", ())] == [
        (3, (100, 100))
    ]


def test_a_shown_card_is_told_where_it_is_held_and_again_when_it_is_back(table):
    card = table.cards.pop(3)
    held = table.lay(380, 60, face_up=True, raised=True)
    table.wait(0.8)
    assert table.events[0].place.at == (380, 60)
    table.take(held)
    table.cards[3] = card
    table.wait(0.5)
    assert remember([events.Dealt(0, ()), *table.events]).places[3].at == (340, 100)


def test_where_a_card_is_held_moves_with_the_camera(table):
    table.take(3)
    table.lay(380, 60, face_up=True, raised=True)
    table.wait(0.8)
    table.centre.camera_moved(table.time, np.array([[1.0, 0, 50], [0, 1, 0], [0, 0, 1]]))
    assert middle(table.centre.cards[3].shown_at) == (430, 60)


def test_a_pile_that_seems_raised_in_a_flicker_is_not_the_face_that_has_just_left(table):
    table.win(0, 1)
    pile = table.lay(440, 100)
    table.wait(3)
    table.turn(3)
    table.take(3)
    table.told()
    table.cards[pile].raised = True
    table.wait(1.5)
    assert table.told() == [("Taken", 3)]


def test_a_faint_look_does_not_show_that_a_card_still_lay_in_its_place(table):
    card = table.centre.cards[0]
    ghost = sighting(card.outline, 1.4)
    ghost = replace(ghost, found=replace(ghost.found, score=0.6))
    table.centre.update(Observation(table.time + 0.2, sightings=[ghost]))
    face = replace(sighting(quad(100, 30), 1000), rested=0.3)
    seen = Observation(table.time + 0.4, glances={card: Glance(True, None, 0.1)}, sightings=[face])
    card.belief = card.belief.after_bare_table(0)
    assert assign([card], seen, table.centre.layout) == {card: face}


def test_a_heap_beside_the_centre_is_a_pile(table):
    table.win(0, 1)
    table.lay(460, 155)
    table.wait(3)
    assert [(type(event), event.bearing) for event in table.events] == [(events.PileChanged, 0.0)]


def test_a_card_that_is_put_straight_back_returns_with_its_number(table):
    table.win(0, 1)
    table.lay(100, 100)
    table.wait(1)
    assert table.told() == [("Returned", 0)]


def test_a_pair_that_is_put_back_elsewhere_returns(table):
    table.win(0, 1)
    table.win(5, 6, then=8)
    table.lay(100, 100)
    table.lay(180, 100)
    table.wait(1)
    assert sorted(table.told()) == [("Returned", 8), ("Returned", 9)]


def test_a_lone_back_in_the_centre_was_put_back_if_it_is_turned(table):
    table.win(0, 1, then=8)
    lone = table.lay(140, 100)
    table.wait(2)
    assert table.told() == [("PileChanged", None)]
    table.turn(lone)
    assert table.told() == [("Returned", 8), ("TurnedUp", 8)]


def test_a_back_that_a_player_has_removed_stays_out_of_the_game_when_it_is_turned(table):
    table.centre.disown(table.centre.cards[5])
    table.wait(2)
    table.turn(5)
    table.wait(2)
    assert (table.told(), len(table.centre.cards)) == ([("Removed", 5)], 7)


def test_a_thing_that_was_never_clearly_a_back_is_not_turned_when_it_seems_a_face(table):
    table.win(0, 1, then=8)
    biscuit = table.lay(140, 100, odds=0.7)
    table.wait(2)
    table.cards[biscuit].odds = None
    table.turn(biscuit)
    assert table.told() == [("PileChanged", None)]


@pytest.mark.parametrize(
    ("seconds", "told"), [(2, [("Returned", 1), ("TurnedUp", 1)]), (25, [("Shown", 8)])], ids=["soon", "late"]
)
def test_a_face_in_the_centre_is_the_other_card_of_a_pair_of_which_one_has_come_back(table, seconds, told):
    table.win(0, 1)
    table.lay(100, 100)
    table.wait(seconds)
    assert table.told() == [("Returned", 0)]
    table.lay(180, 100, face_up=True)
    table.wait(1)
    assert table.told() == told


def test_a_face_laid_in_a_gap_is_only_shown(table):
    table.win(0, 1)
    table.lay(100, 100, face_up=True)
    table.wait(1)
    assert table.told() == [("Shown", 8)]


def test_backs_swept_away_together_end_the_layout(table):
    table.win(0, 1)
    table.take(2, 3, 4, 5, 6)
    table.wait(4)
    assert table.told() == [("Gathered", None)]
    assert table.centre.over


def test_backs_that_went_while_the_camera_was_blind_were_taken(table):
    table.win(0, 1)
    table.take(2, 3, 4, 5)
    table.centre.saw_again(table.time, table.time - 20)
    table.wait(2)
    assert table.told() == [("Blind", None)] + [("Taken", card) for card in (2, 3, 4, 5)]


def test_a_new_deal_over_the_last_cards_ends_the_layout():
    table = Table(rows=2)
    for pair in ((0, 1), (2, 3), (4, 5)):
        table.win(*pair)
    table.wait(10)
    for column in range(8):
        table.lay(100 + 80 * column, 400)
    table.wait(1)
    assert ("Gathered", None) in table.told()


def test_a_card_dealt_late_renews_the_deal_before_the_first_turn(table):
    table.lay(420, 100)
    table.wait(1)
    table.turn(0)
    dealt, _ = table.events
    assert len(dealt.places) == 9


def test_a_card_that_the_dealer_takes_away_again_leaves_the_deal(table):
    table.lay(420, 100)
    table.wait(3)
    table.take(0)
    table.wait(4)
    assert [len(dealt.places) for dealt in table.events] == [9, 8]


def test_a_card_that_is_pointed_away_is_not_found_again(table):
    table.centre.disown(table.centre.cards[7])
    table.wait(5)
    assert table.told() == [("Removed", 7)]


def test_a_moved_camera_moves_every_card_and_turns_the_bearings(table):
    table.centre.camera_moved(table.time, np.array([[-1, 0, 800], [0, -1, 600], [0, 0, 1.0]]))
    (news,) = table.centre.news()
    assert (news.event.places[0].at, abs(news.event.turned)) == ((700, 500), 3.142)


def test_the_events_alone_restore_the_centre(table):
    dealt = events.Dealt(0, tuple(card.place for card in table.centre.cards))
    table.turn(0, 1)
    table.take(0, 1)
    table.wait(1)
    table.turn(4)
    restored = remember([dealt, *table.events])
    assert {card.card: card.face_up for card in restored.cards} == {card: card == 4 for card in range(2, 8)}
    assert (restored.next_number, restored.played, len(restored.taken)) == (8, True, 2)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["turn", "hide", "show"]), st.integers(0, 7)), max_size=20))
def test_whatever_happens_under_cover_the_sides_are_known_once_all_is_in_view(steps):
    table = Table()
    for what, card in steps:
        if what == "turn":
            table.turn(card)
        else:
            table.hide(card, hidden=what == "hide")
    table.hide(*table.cards, hidden=False)
    table.wait(1)
    assert [card.face_up for card in table.centre.cards] == [card.face_up for card in table.cards.values()]


def test_a_face_that_is_turned_down_beside_the_deal_joins_it(table):
    studied = table.lay(420, 100, face_up=True)
    table.wait(2)
    table.turn(studied)
    table.wait(2)
    assert [len(dealt.places) for dealt in table.events] == [9]


def test_cards_that_were_dealt_late_are_no_new_deal_when_the_first_pair_is_taken(table):
    for column in range(6):
        table.lay(100 + 80 * column, 320)
    table.wait(2)
    table.win(0, 1)
    assert not table.centre.over


def test_a_card_in_the_hand_above_an_open_one_is_the_card_that_left_its_place(table):
    table.turn(0)
    table.take(1)
    table.hide(0)
    table.lay(130, 100, face_up=True, raised=True)
    table.wait(1)
    assert table.told() == [("TurnedUp", 0), ("TurnedUp", 1)]


def test_a_back_under_a_neighbour_that_was_turned_onto_it_has_not_left(table):
    table.cards[1].outline = quad(120, 100)
    table.turn(1)
    below, face = table.centre.cards[:2]
    for _ in range(40):
        table.time += 0.1
        table.centre.update(Observation(table.time, [face], {below: Glance(True, None, 0.1)}))
    assert below in table.centre.cards and not below.belief.away


def test_a_back_that_is_slid_far_and_turned_at_once_is_the_same_card(table):
    table.win(6, 7, then=10)
    table.cards[0].outline = quad(340, 210)
    table.turn(0)
    table.wait(3)
    assert [kind for kind in table.told() if kind[0] != "Moved"] == [("TurnedUp", 0)]


def test_a_face_stays_itself_on_the_place_of_a_back_that_seems_to_be_missing(table):
    table.cards[1].outline = quad(120, 100)
    table.turn(1)
    below, face = table.centre.cards[:2]
    below.belief, seen = below.belief.after_bare_table(0.1), sighting(face.outline, 1000)
    assert assign([below, face], Observation(20, sightings=[seen]), table.centre.layout) == {face: seen}


@pytest.mark.parametrize("lay_seconds", [2, 0.2])
def test_a_lone_back_in_the_centre_was_put_back_if_it_is_lifted_and_comes_down_face_up(table, lay_seconds):
    table.win(1, 2, then=10)
    back = table.lay(220, 100)
    table.wait(lay_seconds)
    table.take(back)
    table.wait(0.4)
    table.told()
    table.lay(225, 105, face_up=True)
    table.wait(1)
    assert [kind for kind, _ in table.told()] == ["Returned", "TurnedUp"]


@pytest.mark.parametrize(("odds", "cover"), [(1000, 0.2), (6, 0)])
def test_a_face_that_lies_over_part_of_a_back_does_not_turn_that_too(table, odds, cover):
    table.turn(1)
    back, face = table.centre.cards[:2]
    over = quad(135, 100)
    for step in range(1, 9):
        seen = Observation(table.time + step / 10)
        seen.sightings = [sighting(back.outline, odds, cover), sighting(over, 1000)]
        face.outline = over
        table.centre.update(seen)
    assert (back.face_up, face.face_up) == (False, True)


def test_a_back_that_is_missing_nearby_does_not_take_the_place_of_one_that_has_not_moved(table):
    stayed, lifted = table.centre.cards[:2]
    lifted.outline, lifted.belief = quad(135, 100), lifted.belief.after_bare_table(0.1)
    seen = Observation(table.time, sightings=[sighting(stayed.outline, 0.001)])
    assert list(assign([stayed, lifted], seen, table.centre.layout)) == [stayed]


def test_a_face_that_sticks_out_from_under_another_has_not_left(table):
    table.turn(0)
    below = table.centre.cards[0]
    glance = Glance(False, sighting(below.outline, 10, cover=0.4), 0.1)
    table.centre.update(Observation(table.time, glances={below: glance}))
    assert below.belief.covered and not below.belief.away


@pytest.mark.parametrize(("score", "assigned"), [(0.8, False), (0.99, True)])
def test_only_what_is_surely_a_card_can_be_a_hidden_back_held_up(table, score, assigned):
    back = table.centre.cards[0]
    held = sighting(quad(105, 105, 1.15), 12, raised=True)
    seen = Observation(table.time, sightings=[replace(held, found=replace(held.found, score=score))])
    assert bool(assign([back], seen, table.centre.layout)) == assigned


def test_a_card_in_the_air_is_the_one_whose_place_is_bare_from_the_first_frame_on(table):
    lifted, below = table.centre.cards[:2]
    held = sighting(quad(160, 100, 1.15), 0.001, raised=True)
    seen = Observation(table.time, glances={lifted: Glance(True, None, 0.1)}, sightings=[held])
    assert list(assign([lifted, below], seen, table.centre.layout)) == [lifted]


def test_a_face_that_has_been_gone_for_a_while_is_not_the_one_that_comes_up_beside_it(table):
    table.turn(0)
    table.take(0)
    table.wait(0.7)
    table.cards[1] = Card(quad(175, 100, 1.15), face_up=True, raised=True)
    table.wait(0.5)
    assert set(table.told()) == {("TurnedUp", 0), ("TurnedUp", 1), ("Taken", 0)}


@pytest.mark.parametrize(("gone", "assigned"), [(0.1, True), (0.6, False)])
def test_an_arm_over_the_cleared_place_of_a_face_holds_another_card(table, gone, assigned):
    face = table.centre.cards[0]
    table.turn(0)
    table.take(0)
    table.wait(gone)
    table.lay(100, 100, hidden=True)
    table.wait(0.1)
    seen = Observation(table.time, sightings=[sighting(quad(175, 100), 1000)])
    assert (face in assign(table.centre.cards[:1], seen, table.centre.layout)) == assigned


@pytest.mark.parametrize(("score", "assigned"), [(0.6, False), (0.99, True)])
def test_only_what_is_surely_a_card_overrules_a_place_that_was_seen_bare(table, score, assigned):
    table.turn(0)
    card = table.centre.cards[0]
    cloth = sighting(quad(105, 100), 6)
    cloth = replace(cloth, found=replace(cloth.found, score=score))
    seen = Observation(table.time, glances={card: Glance(True, None, 0.1)}, sightings=[cloth])
    assert bool(assign([card], seen, table.centre.layout)) == assigned


@pytest.mark.parametrize("novel", [False, True])
@pytest.mark.parametrize(("seconds", "assigned"), [(0.1, False), (1.5, True)])
def test_a_back_that_is_lifted_to_be_turned_is_not_one_that_lies_nearby(table, seconds, assigned, novel):
    card = table.centre.cards[0]
    card.belief = card.belief.after_bare_table(0).after_bare_table(seconds)
    seen = Observation(table.time, sightings=[replace(sighting(quad(180, 100), 0.001), novel=novel)])
    assert bool(assign([card], seen, table.centre.layout)) == assigned


def test_a_back_that_is_slid_aside_is_known_there_before_it_can_be_turned(table):
    table.win(0, 1, then=30)
    table.cards[2].outline = quad(180, 100)
    table.wait(0.7)
    assert table.told() == [("Moved", None)]


def test_a_face_has_left_before_the_next_card_is_turned_although_that_arm_hides_its_place(table):
    table.turn(1)
    table.told()
    table.take(1)
    table.wait(0.6)
    table.lay(180, 100, hidden=True)
    table.turn(6)
    assert table.told() == [("Taken", 1), ("TurnedUp", 6)]


def test_a_card_that_is_turned_over_its_edge_keeps_its_place_until_its_face_is_believed():
    table = Table()
    card, track = table.cards.pop(7), table.centre.cards[7]
    table.wait(0.2)
    card.outline, card.face_up, table.cards[7] = table.places[7] + np.float32((62, 0)), True, card
    table.wait(0.1)
    assert (track.outline is table.places[7], track.belief.away, table.told()) == (True, True, [])
    card.outline = table.places[7]
    table.wait(0.1)
    assert table.told() == [("TurnedUp", 7)]


def test_a_back_that_is_slid_into_a_gap_can_be_turned_while_its_old_place_is_hidden(table):
    table.win(0, 4, then=30)
    table.hide(3)
    slid = table.lay(100, 100)
    table.wait(1)
    table.turn(slid)
    assert [name for name, _ in table.told()] == ["Returned", "TurnedUp"]


@pytest.mark.parametrize(("rested", "assigned"), [(0.1, True), (2.0, False)])
def test_a_biscuit_that_lay_there_before_a_back_was_lifted_is_not_its_face(table, rested, assigned):
    card = table.centre.cards[0]
    card.belief = card.belief.after_bare_table(0)
    seen = Observation(table.time + 0.5, sightings=[replace(sighting(quad(20, 100), 100), rested=rested)])
    assert bool(assign([card], seen, table.centre.layout)) == assigned


@pytest.mark.parametrize("raised", [False, True])
def test_a_face_that_is_held_over_a_biscuit_is_the_lifted_cards(table, raised):
    card, biscuit = table.centre.cards[0], Track(quad(20, 100), None, Belief(face_up=True), born=0)
    card.belief = card.belief.after_bare_table(0)
    seen = Observation(table.time + 0.5, sightings=[sighting(biscuit.outline, 100, raised=raised)])
    assert list(assign([card, biscuit], seen, table.centre.layout)) == [card if raised else biscuit]


@pytest.mark.parametrize("bare", [True, False])
def test_a_face_that_lies_askew_on_a_back_is_the_neighbour_whose_place_has_just_shown_bare(table, bare):
    below, beside = table.centre.cards[:2]
    face = sighting(quad(125, 100), 1000)
    glances = {below: Glance(False, face, 0.1), beside: Glance(bare, None, 0.1)}
    seen = Observation(table.time + 0.1, [], glances, [face])
    assert list(assign([below, beside], seen, table.centre.layout)) == [beside if bare else below]


def test_a_card_that_comes_to_lie_beside_its_place_is_turned_although_that_never_looks_bare():
    table = Table(rows=1)
    face, card = sighting(quad(100, 35), 1000), table.centre.cards[0]
    for step in range(1, 5):
        glances = {card: Glance(False, face, 0.1)}
        table.centre.update(Observation(table.time + step / 10, table.centre.cards[1:], glances, [face]))
    assert card.face_up


def test_a_card_that_a_player_adds_where_a_pair_has_lain_gets_a_number_of_its_own(table):
    table.win(0, 1)
    table.centre.add(table.places[0])
    assert [(type(news.event), news.event.place.card) for news in table.centre.news()] == [(events.Added, 8)]


def test_a_back_that_is_slid_onto_the_place_of_a_face_that_was_just_taken_is_not_that_card(table):
    table.turn(0)
    table.told()
    table.take(0)
    table.wait(0.6)
    table.cards[1].outline = quad(115, 100)
    table.wait(4)
    assert table.told() == [("Taken", 0), ("Moved", None)]


def test_a_back_that_was_slid_and_is_turned_at_once_is_told_of_where_it_lies(table):
    table.take(7)
    table.wait(0.3)
    table.lay(410, 210, face_up=True, moving=0.2)
    table.wait(0.3)
    assert [(type(event), event.place.at) for event in table.events] == [(events.TurnedUp, (410, 210))]


def test_an_outline_that_takes_in_more_and_more_of_the_table_does_not_grow(table):
    card = table.centre.cards[0]
    for step in range(1, 6):
        loose = sighting(scaled(card.outline, 1.2), 0.001)
        table.centre.update(Observation(table.time + step / 10, table.centre.cards[1:], sightings=[loose]))
    assert size(card.outline) == pytest.approx(60)


def test_a_back_that_is_seen_whole_a_little_aside_is_not_one_that_is_missing_nearby(table):
    stayed, lifted = table.centre.cards[:2]
    lifted.outline, lifted.belief = quad(135, 100), lifted.belief.after_bare_table(0.1)
    seen = Observation(table.time, sightings=[sighting(quad(112, 100), 0.001)])
    assert list(assign([stayed, lifted], seen, table.centre.layout)) == [stayed]


@pytest.mark.parametrize(("rested", "moved"), [(0.1, False), (1.0, True)])
def test_a_back_on_top_of_another_card_is_on_its_way_until_it_has_rested(table, rested, moved):
    card = table.centre.cards[0]
    over = replace(sighting(quad(140, 100), 0.001), rested=rested)
    table.centre.update(Observation(table.time + 0.1, table.centre.cards[1:], sightings=[over]))
    assert (card.outline is not table.places[0]) == moved


@pytest.mark.parametrize(("seconds", "lay"), [(0.2, True), (0, False)])
def test_a_back_that_is_lifted_from_where_it_was_slid_belongs_there_unless_it_only_passed(
    table, seconds, lay
):
    card, born = table.centre.cards[0], table.time + 0.1
    slid = Track(quad(20, 100), None, Belief(), born, seen=born + seconds)
    card.belief = card.belief.after_bare_table(0).after_bare_table(0.3)
    table.centre.tracks.append(slid)
    lifted = sighting(quad(25, 100), 1000, moving=0.3)
    table.centre.update(Observation(table.time + 0.5, table.centre.cards[1:], sightings=[lifted]))
    assert (card.outline is slid.outline, slid in table.centre.tracks) == (lay, False)


def test_a_face_has_not_left_because_another_lies_on_top_of_it(table):
    table.turn(0)
    below = table.centre.cards[0]
    glance = Glance(False, sighting(quad(125, 100), 1000), 0.1)
    table.centre.update(Observation(table.time, glances={below: glance}))
    assert below.belief.covered and not below.belief.away


def test_a_back_that_seems_buried_under_a_face_is_the_face_beside_it_that_no_card_claims():
    table = Table()
    table.hide(1)
    table.cards[0].outline, table.cards[0].raised, table.cards[0].face_up = table.places[1] + 8, True, True
    table.take(1)
    table.wait(0.5)
    table.cards[0].raised = False
    table.wait(0.5)
    assert table.told() == [("TurnedUp", 0)]
    table.lay(100, 100, face_up=True)
    table.wait(1)
    assert table.told() == [("TurnedUp", 1)]


@pytest.mark.parametrize(("raised", "owner"), [(False, 1), (True, 0)])
def test_a_face_that_lies_exactly_where_a_back_lay_is_that_card_and_not_a_missing_one(table, raised, owner):
    missing, stayed = table.centre.cards[:2]
    missing.belief, missing.shown = missing.belief.after_bare_table(0), stayed.outline + 3
    seen = Observation(table.time + 0.1, sightings=[sighting(stayed.outline, 1000, raised=raised)])
    assert [card.card for card in assign([missing, stayed], seen, table.centre.layout)] == [owner]


def test_the_packs_last_card_joins_the_deal_although_play_begins_before_the_pack_is_missed():
    table = Table()
    pack = table.lay(100, 320)
    table.wait(2)
    table.take(pack)
    table.lay(420, 100)
    table.wait(1.6)
    table.told()
    table.turn(0, 1, 0, 1)
    table.wait(3)
    assert [kind for kind in table.told() if "Turned" not in kind[0]] == [("Removed", 8), ("Added", 9)]


def test_a_face_that_was_held_low_over_its_neighbours_is_the_back_that_comes_down_on_its_place(table):
    card = table.centre.cards[0]

    def see(*sightings):
        for _ in range(4):
            table.time += 0.1
            table.centre.update(Observation(table.time, table.centre.cards[1:], sightings=list(sightings)))

    card.belief = card.belief.after_bare_table(0)
    see(sighting(quad(150, 150), 1000))
    assert card.face_up and card.place.at == (150, 150)
    see(sighting(table.places[0], 0.001))
    assert not card.face_up and card.place.at == (100, 100)


def test_a_card_that_was_followed_to_a_wrong_place_is_the_face_that_lies_on_its_own(table):
    card = table.centre.cards[0]
    card.home, card.outline = card.outline, quad(180, 155)
    seen = Observation(table.time + 0.1, sightings=[sighting(table.places[0], 1000)])
    assert list(assign([card], seen, table.centre.layout)) == [card]


@pytest.mark.parametrize(("x", "away"), [(100, False), (115, True)])
def test_a_back_that_is_seen_exactly_in_its_place_has_not_left_it_whatever_moves_there(table, x, away):
    table.take(0)
    table.wait(0.3)
    table.cards[0] = Card(quad(x, 100), moving=0.4)
    table.wait(0.3)
    assert table.centre.cards[0].belief.away == away


@pytest.mark.parametrize(
    ("novel", "aside", "assigned"), [(True, 30, True), (False, 5, True), (False, 30, False)]
)
def test_what_has_lain_beside_a_face_all_along_is_not_that_card_turned_down(table, novel, aside, assigned):
    table.turn(0)
    back = replace(sighting(quad(100, 100 - aside), 0.001), novel=novel)
    seen = Observation(table.time, sightings=[back])
    assert bool(assign(table.centre.cards[:1], seen, table.centre.layout)) == assigned


def test_a_back_that_is_missing_nearby_does_not_take_the_place_of_a_face_that_was_just_turned_down(table):
    table.turn(0)
    face, lifted = table.centre.cards[:2]
    for card in (face, lifted):
        card.belief = card.belief.after_bare_table(0.1)
    lifted.outline = quad(135, 100)
    seen = Observation(table.time + 1, sightings=[sighting(face.outline, 0.001)])
    assert list(assign([face, lifted], seen, table.centre.layout)) == [face]


@pytest.mark.parametrize("around", [(), (0, 2), (0, 2, 4, 5, 6)], ids=["no arm", "a hand", "a head"])
def test_a_face_is_not_taken_while_a_head_of_the_tables_colour_hides_it_and_its_neighbours(table, around):
    table.turn(1)
    table.hide(*around)
    face = table.cards.pop(1)
    table.wait(2)
    assert (("Taken", 1) in table.told()) == (len(around) < 3)
    if len(around) >= 3:
        table.cards[1] = face
        table.hide(*around, hidden=False)
        table.wait(2)
        table.turn(1)
        assert table.told() == [("TurnedDown", 1)]


def test_a_face_that_was_taken_under_a_head_is_missed_once_that_has_left(table):
    table.turn(1)
    table.hide(0, 2, 4, 5, 6)
    table.take(1)
    table.wait(2)
    table.hide(0, 2, 4, 5, 6, hidden=False)
    table.wait(1)
    assert table.told() == [("TurnedUp", 1), ("Taken", 1)]
