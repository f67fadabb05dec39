from collections import Counter

import pytest

from companion.cards import FACES
from companion.referee.game import Result
from companion.review.deck import deck_groups, groups_of
from companion.review.perfect import Alike, Opposites
from companion.rules.options import GameKind, Match
from companion.table.events import Added, Removed
from tests.referee.script import Script
from tests.review.games import Table, extreme, pictures

DECK = [face for face in FACES if face != "joker"]


@pytest.mark.parametrize("seen", [0, 1, 7, 30, 52])
@pytest.mark.parametrize(
    ("match", "groups"),
    [(Match.RANK, {Alike(4): 13}), (Match.COLOUR, {Alike(2): 26}), (Match.ZEBRA, {Opposites(2, 2): 13})],
)
def test_a_whole_deck_is_recognised_however_little_of_it_was_seen(seen, match, groups):
    assert Counter(groups_of(DECK[:seen], 52, match)) == groups


@pytest.mark.parametrize(
    ("match", "groups"),
    [
        (Match.RANK, {Alike(8): 13}),
        (Match.COLOUR, {Alike(4): 26}),
        (Match.ZEBRA, {Opposites(4, 4): 13}),
        (Match.IDENTICAL, {Alike(2): 52}),
    ],
)
def test_two_decks(match, groups):
    assert Counter(groups_of(DECK * 2, 104, match)) == Counter(groups_of(DECK[:9], 104, match)) == groups


def test_jokers_match_each_other_also_under_zebra():
    assert set(groups_of(["joker", "AS", "joker", "AH"], 4, Match.ZEBRA)) == {Alike(2), Opposites(1, 1)}


def test_a_deck_that_has_lost_cards_is_taken_as_it_is():
    assert groups_of(["AS", "AH", "AD", "2S", "2C"], 5, Match.RANK) == (Alike(2), Alike(3))
    assert set(groups_of(["AS", "AH", "AD", "2S", "2C"], 5, Match.ZEBRA)) == {
        Opposites(1, 2),
        Opposites(0, 2),
    }


def test_pictures_are_unique_pairs():
    assert deck_groups(pictures().game) == (Alike(2),) * 3
    assert deck_groups(Table("p1 p2 p1 p2", kind=GameKind.PICTURES).game) == (Alike(2),) * 2


def test_where_the_players_decide_a_kept_pair_is_a_group():
    table = Table("p1 p2 p3 p4", kind=GameKind.PICTURES, match=Match.PLAYERS).keep(0, 1).keep(2, 3)
    assert deck_groups(table.game) == (Alike(2),) * 2


def test_a_game_kept_by_hand_has_a_deck_only_once_it_is_over():
    table = Table("").by_hand(*[Result.PAIR] * 4)
    assert deck_groups(table.game) is None
    assert deck_groups(table.by_hand(end=True).game) == (Alike(4),) * 2


def test_memo_extreme_has_no_groups():
    assert deck_groups(extreme().game) is None


def test_a_card_that_goes_on_under_a_new_number_is_counted_once():
    script = Script("AC AD 2C 2D").turn_back("AC 2C")
    script.events += [Added(script.wait(1).time, script.new_place("AC")), Removed(script.time, 0)]
    game = script.turn_back("AC 2D").game
    assert len(game.rounds[0].cards_laid) == 4
    assert deck_groups(game) == (Alike(2),) * 2
