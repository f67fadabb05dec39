from companion.pipeline.blind_spells import BlindSpells
from companion.table.events import Blind, Dealt, Hidden, Place
from companion.table.view import Outline, Phase, TableView
from tests.referee.script import place


def table(covered):
    return TableView(Phase.PLAYING, tuple(Outline(place(card), covered=card < covered) for card in range(20)))


def events(views, spells=None):
    spells = spells or BlindSpells()
    return [event for time, view in enumerate(views) for event in spells.see(time, view, ())]


def test_half_a_table_that_stays_covered_is_a_blind_spell():
    assert events([table(0), *[table(10)] * 8, table(0)]) == [Hidden(6), Blind(9, 1)]


def test_a_resting_arm_or_a_short_lean_is_none():
    assert events([table(5)] * 30 + [table(20)] * 4 + [table(0)]) == []


def test_even_one_card_behind_a_box_is_one():
    behind = TableView(Phase.PLAYING, table(1).outlines, screened=True)
    assert events([table(0)] * 3 + [behind] * 5 + [table(0)]) == [Hidden(7), Blind(8, 1.5)]


def test_a_box_that_leaves_before_it_is_announced_is_one_if_a_turn_may_have_passed_behind_it():
    def after(moved):
        outlines = (Outline(Place(card, place(card + 20 * (card < moved)).corners)) for card in range(20))
        return [TableView(Phase.PLAYING, tuple(outlines))] * 2

    before, behind = [table(0)] * 3, TableView(Phase.PLAYING, table(5).outlines, screened=True)
    assert events(before + [behind] * 3 + after(moved=2)) == [Blind(7, 1.5)]
    assert events(before + [behind] * 3 + [table(2)] * 2) == [Blind(7, 1.5)]
    assert events(before + [behind] * 3 + after(moved=1)) == []
    assert events(before + [behind] * 2 + after(moved=2)) == []


def test_a_gap_in_the_pictures_before_the_deal_is_one():
    spells = BlindSpells()
    assert [spells.see(time, TableView(), ()) for time in (0, 0.2, 9)] == [[], [], [Blind(9, 0.2)]]


def test_a_resumed_game_ends_the_spell_that_it_was_left_in():
    assert events([table(0)], BlindSpells([Dealt(-9, ()), Hidden(-5)])) == [Blind(0, -5)]


def test_the_last_two_cards_are_hidden_too_but_only_after_longer():
    last = TableView(Phase.PLAYING, table(2).outlines[:3])
    assert events([last] * 12) == [Hidden(10)]


def test_a_lost_table_has_been_hidden_since_before_it_was_called_lost():
    assert events([table(0)] * 3 + [TableView(Phase.LOST)] * 5 + [table(0)]) == [Hidden(7), Blind(8, 1.5)]


def test_cards_that_make_no_first_deal_are_told_once_and_leave_no_spell():
    waiting = TableView(Phase.DEALING, table(0).outlines)
    views = [TableView()] * 50 + [waiting] * 5 + [TableView()] * 70 + [table(0)] + [waiting] * 70
    assert events(views) == [Hidden(80)]
    assert events([waiting] * 20 + [table(0)] + [waiting] * 70) == []
