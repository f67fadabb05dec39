"""Memo Extreme. A card's name is its two pieces of loot."""

import pytest

from companion.referee.corrections import AddTurn, Confirm, EndRound, SetVictim, SetWhoseTurn
from companion.referee.document import game_document
from companion.referee.game import Asks, Result
from companion.referee.piles import Clues, Piles
from companion.referee.rounds import VICTIM_DOUBT
from companion.rules.extreme import ExtremeRound
from companion.rules.options import GameKind
from companion.table import events as table
from tests.referee.script import Script, place

RING = "a+b b+c c+d d+e e+f f+g g+h h+i i+a"
TRIANGLE = "a+b b+c c+a"


def extreme(faces=RING, players=2, **options):
    return Script(faces, players, game=GameKind.EXTREME, **options)


def two_could_give():
    """Cleo has turned a card that fits one of Ann's and one of Ben's."""
    script = extreme(players=3)
    for name in ("Ann", "Ben", "Cleo"):
        script.turn_back("f+g h+i", name)
    for name, cards in (("Ann", "a+b b+c"), ("Ben", "d+e e+f")):
        script.keep(cards, name).event(table.PileChanged, script.seat(name))
    return script.up("c+d", "Cleo").wait(3)


def test_a_lone_card_waits_however_slow_the_player_is():
    script = extreme().keep("a+b b+c").up("d+e", "Ben").wait(60)
    assert (script.calls, script.game.to_play) == (["Ann pair"], "Ben")
    assert script.up("e+f", "Ben").calls == ["Ann pair", "Ben pair"]


def test_a_steal_is_called_when_the_card_is_taken():
    script = extreme().keep("a+b b+c").up("c+d").wait(5).take("c+d")
    turn = script.game.turns[1]
    assert (script.calls[1], script.scores) == ("Ben steal Ann", [1, 2])
    assert (turn.called, turn.handed_over, turn.question) == (script.time, 1, None)


def test_a_steal_was_a_pair_if_a_matching_back_is_missed_later():
    script = extreme().keep("a+b b+c").keep("c+d").turn_back("f+g h+i").take("d+e")
    assert script.calls == ["Ann pair", "Ben pair", "Ann miss"]


def test_a_back_that_is_missed_just_as_a_steal_begins_left_with_the_card_before():
    script = extreme().keep("a+b b+c").keep("e+f").wait(3).up("c+d").take("f+g").wait(2).take("c+d")
    assert [len(turn.cards) for turn in script.game.turns] == [2, 2, 1]


def test_a_failed_steal_passes_the_turn():
    script = extreme().keep("a+b b+c").turn_back("e+f")
    assert (script.calls[1], script.game.to_play) == ("Ben failed-steal", "Ann")


def test_a_steal_is_early_while_no_opponent_holds_cards():
    script = extreme().turn_back("a+b").keep("a+b b+c").turn_back("d+e f+g").turn_back("c+d")
    assert (script.calls, script.game.to_play) == (["Ann pair", "Ben miss"], "Ann")
    assert script.fouls == ["Ann early-steal"] * 2


def test_a_third_card_is_a_foul_although_slow_hands_turn_all_three_down_one_by_one():
    script = extreme().keep("a+b b+c", "Ann")
    for card in ("c+d", "e+f", "g+h"):
        script.up(card, "Ben")
    for card in ("e+f", "c+d", "g+h"):
        script.wait(1.7).down(card)
    assert (script.calls, script.fouls) == (["Ann pair", "Ben miss"], ["Ben third-card"])


def test_a_card_from_another_seat_begins_the_next_turn():
    script = extreme().keep("a+b b+c", "Ann").up("c+d", "Ben").wait(5).up("e+f", "Ann")
    assert [turn.sure for turn in script.game.turns] == [True, False]
    script.take("c+d").up("f+g", "Ann").take("e+f f+g")
    assert script.calls == ["Ann pair", "Ben steal Ann", "Ann pair"]


def test_a_steal_that_fits_no_pile_counts_with_a_question():
    script = extreme().keep("a+b b+c").keep("e+f")
    assert (script.scores, script.game.turns[1].question.asks) == ([1, 2], Asks.RESULT)


def test_the_only_holder_of_the_loot_is_the_victim():
    script = extreme(players=3).keep("a+b b+c").keep("e+f f+g").keep("g+h")
    assert (script.calls[2], script.game.turns[2].question) == ("Cleo steal Ben", None)


@pytest.mark.parametrize(("victim", "scores"), [("Ann", [1, 2, 2]), ("Ben", [2, 1, 2])])
def test_it_asks_where_two_could_have_given(victim, scores):
    script = two_could_give().take("c+d")
    turn = game_document(script.game)["rounds"][0]["turns"][-1]
    assert turn["question"]["options"] == ["Ann", "Ben"]
    script.correct(SetVictim, script.key(6), victim)
    assert (script.scores, script.game.turns[-1].question) == (scores, None)


@pytest.mark.parametrize("victim", ["Ann", "Ben"])
def test_a_pile_that_lay_still_gave_no_card(victim):
    script = two_could_give()
    script.event(table.PileChanged, script.seat(victim)).take("c+d")
    assert (script.calls[-1], script.game.turns[-1].question) == (f"Cleo steal {victim}", None)


def test_two_piles_that_were_looked_through_settle_nothing():
    script = two_could_give()
    for name in ("Ann", "Ben"):
        script.event(table.PileChanged, script.seat(name))
    assert script.take("c+d").game.turns[-1].question.asks == Asks.VICTIM


def test_a_card_shown_in_the_centre_tells_the_victim_and_is_no_second_card():
    script = two_could_give()
    script.event(table.Shown, place(99), script.look("d+e")).take("c+d")
    assert (script.calls[-1], script.game.turns[-1].question) == ("Cleo steal Ben", None)


def test_later_play_settles_an_open_steal():
    script = extreme("a+b b+c c+d d+e e+f e+x y+z z+w", players=3).keep("a+b b+c").keep("d+e e+f").keep("c+d")
    assert script.game.turns[2].question
    # Ben can only steal with this card if Cleo now holds one of his.
    script.turn_back("y+z e+x").keep("e+x")
    assert script.calls[2::2] == ["Cleo steal Ben", "Ben steal Cleo"]
    assert not any(turn.question for turn in script.game.turns)


def test_a_confirmed_victim_stays():
    script = two_could_give().take("c+d")
    call = script.calls[-1]
    script.correct(Confirm, script.key(6)).event(table.PileChanged, script.seat("Ben"))
    assert (script.calls[-1], script.game.turns[-1].question) == (call, None)


def test_the_player_who_holds_all_but_the_last_card_is_skipped():
    script = extreme(TRIANGLE).keep("a+b b+c").turn_back("c+a").keep("c+a")
    assert (script.calls, script.fouls) == (["Ann pair", "Ben failed-steal", "Ben steal Ann"], [])


def test_rounds_bags_and_the_master_thief():
    script = extreme(TRIANGLE)
    for bags, starter in (([0, 1], "Ben"), ([1, 1], "Ann")):
        game = script.keep("a+b b+c").keep("c+a").game
        assert (list(game.bags.values()), game.awaiting_deal, game.to_play) == (bags, True, starter)
        script.put_back("a+b b+c", elsewhere=True).event(table.Gathered).deal("x+y").deal(TRIANGLE)
        assert not script.game.awaiting_deal
    game = script.keep("a+b b+c").keep("c+a").game
    assert (game.winners, len(game.rounds), game.turns[-1].number) == (("Ben",), 3, 6)


def test_the_players_may_choose_who_starts():
    script = extreme(TRIANGLE).keep("a+b b+c").keep("c+a").correct(SetWhoseTurn, "Ann")
    assert script.game.to_play == "Ann"
    assert (script.deal(TRIANGLE).keep("a+b b+c").calls[-1], script.fouls) == ("Ann pair", [])


def test_a_round_ends_when_nobody_can_take_what_is_left():
    script = extreme("a+b b+c x+y").keep("a+b b+c")
    assert script.game.rounds[0].ended is None
    assert script.turn_back("x+y").game.rounds[0].winners == ("Ann",)
    assert script.wait(10).take("x+y").scores == [2, 0]


def test_a_late_answer_reopens_a_finished_game():
    five = "a+b b+c c+d d+e e+f"
    script = extreme(five, players=3).keep("a+b b+c").keep("d+e e+f").keep("c+d")
    script.correct(SetVictim, script.key(3), "Ann")
    script.deal("a+b b+c").keep("a+b b+c").deal(five).keep("a+b b+c")
    assert (script.game.winners, len(script.game.rounds)) == (("Ben",), 2)
    game = script.correct(SetVictim, script.key(3), "Ben").game
    assert (game.finished, len(game.rounds), script.calls[-1]) == (False, 3, "Cleo pair")


def test_a_game_kept_by_hand():
    script = extreme("", players=3)
    for _ in range(2):
        script.correct(AddTurn, Result.PAIR, "Ann").correct(AddTurn, Result.STEAL, victim="Ann")
        script.correct(AddTurn, Result.FAILED_STEAL).correct(EndRound)
    assert script.calls == ["Ann pair", "Ben steal Ann", "Cleo failed-steal"] * 2
    assert (script.scores, script.game.winners) == ([1, 2, 0], ("Ben",))


def test_the_order_of_play_parts_two_steals_that_overlap():
    script = extreme(players=3).keep("a+b b+c", "Ann").keep("d+e e+f", "Ben")
    for name in ("Cleo", "Ann", "Ben", "Cleo"):
        script.turn_back("f+g h+i", name)
    script.up("g+h").wait(5).up("i+a", "Ben").down("g+h").wait(1).down("i+a").wait(2)
    script.turn_back("f+g h+i", "Cleo")
    assert (script.calls[-3:], script.fouls) == (["Ann failed-steal", "Ben failed-steal", "Cleo miss"], [])


DECK = [f"l{n}+l{(n + 1) % 21}" for n in range(21)]


def all_but_one_won():
    script = extreme(" ".join(DECK))
    for first in range(0, 20, 2):
        script.keep(" ".join(DECK[first : first + 2]))
    return script


def test_a_round_is_over_when_its_deck_is_won_whatever_else_passed_for_a_card():
    script = extreme(" ".join([*DECK, "no+card"]))
    for first in range(0, 21, 2):
        script.keep(" ".join(DECK[first : first + 2]))
    assert script.game.rounds[0].ended is not None


def test_a_back_that_was_counted_twice_makes_no_pair_of_the_last_steal():
    script = all_but_one_won()
    script.event(table.Added, script.new_place("twice+counted"))
    script.keep(DECK[20]).wait(4).take("twice+counted")
    assert script.calls[10:] == ["Ann steal Ben"]
    assert sum(script.game.rounds[0].scores.values()) == 21


def test_a_back_that_the_deck_needs_is_a_steal_that_went_unseen():
    assert all_but_one_won().wait(8).take(DECK[20]).calls[10:] == ["Ann steal Ben"]


def test_a_slid_card_that_is_found_anew_does_not_undo_a_steal():
    script = extreme().keep("a+b b+c").keep("c+d").put_back("g+h", elsewhere=True).turn_back("g+h e+f")
    assert script.calls == ["Ann pair", "Ben steal Ann", "Ann miss"]


def test_the_card_of_a_failed_steal_can_be_turned_again_at_once():
    script = extreme(players=3).keep("a+b b+c").up("c+d").wait(3).down("c+d").wait(-0.2)
    assert script.up("c+d").wait(4).take("c+d").calls == ["Ann pair", "Ben failed-steal", "Cleo steal Ann"]


def test_a_slid_card_is_neither_stolen_where_it_lay_nor_put_back_where_it_lies():
    script = extreme().turn_back("g+h e+f").up("a+b").up("b+c", look=table.Look(picture="x+c"))
    script.take("a+b b+c")
    old = script.numbers["g+h"]
    script.put_back("g+h", elsewhere=True).up("g+h").event(table.Taken, old).up("d+e").down("g+h d+e")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair", "Ann miss"], [])


def test_one_card_that_is_found_long_after_does_not_undo_a_pair_that_looked_unlike():
    script = extreme().up("a+b").up("b+c", look=table.Look(picture="x+c")).take("a+b b+c")
    script.turn_back("g+h e+f").wait(60).put_back("c+d", elsewhere=True).turn_back("c+d f+g")
    assert (script.calls, script.fouls) == (["Ann pair", "Ben miss", "Ann miss"], [])


def test_a_card_that_left_after_a_miss_and_the_next_steal_are_no_pair_unless_they_match():
    script = extreme().keep("a+b b+c").up("f+g c+d").wait(2).down("f+g").wait(5).take("c+d").wait(3)
    unsure = table.Look(picture="i+a", likeness=((script.numbers["c+d"], 0.04), (0, 0.99)))
    script.up("i+a", look=unsure).wait(5).take("i+a").wait(5)
    assert [turn.result for turn in script.game.turns].count(Result.PAIR) == 1


@pytest.mark.parametrize("players", [3, 4])
def test_more_opponents_make_a_fair_match_no_less_sure(players):
    state = ExtremeRound.deal(extreme(players=players).options, set(range(9)), 0)
    piles = Piles(state)
    for seat in range(1, players):
        piles.pair(seat, 2 * seat, 2 * seat + 1)
    piles.steal(0, 0, Clues(lambda held: 0.3 if held == 2 else 0.001, {}, {}, None))
    assert piles.victim_chances(0)[1] > 1 - VICTIM_DOUBT


def test_two_cards_that_come_up_and_go_down_at_once_are_one_turn_however_the_arms_lay():
    script = extreme(players=3)
    for name in ("Ann", "Ben", "Cleo") * 3:
        script.turn_back("f+g h+i", name)
    script.keep("a+b b+c", "Ann")
    script.up("d+e", "Ben").wait(-0.9).up("f+g", "Cleo").down("d+e").wait(-0.9).down("f+g").wait(2)
    turns = script.turn_back("f+g h+i", "Ann").turn_back("f+g h+i", "Ben").game.turns
    assert [turn.result for turn in turns[9:]] == ["pair", "miss", "miss", "miss"]


@pytest.mark.parametrize(("faces", "asks"), [("a+x y+b b+c c+a", False), ("a+b c+d b+c d+a", True)])
def test_a_kept_pair_that_looked_unlike_is_true_if_each_card_has_loot_that_matches_nothing(faces, asks):
    first, second, *others = faces.split()
    script = (
        Script(faces, game=GameKind.EXTREME).keep(f"{first} {second}", "Ann").keep(" ".join(others), "Ben")
    )
    assert script.calls == ["Ann pair", "Ben pair"]
    assert (script.game.turns[0].question is not None) == asks


def test_a_card_of_a_slow_miss_that_is_lifted_to_be_turned_down_is_no_steal():
    script = Script("a+b c+d b+c d+a e+f", game=GameKind.EXTREME).keep("a+b b+c", "Ann")
    script.up("c+d").wait(7).up("e+f").wait(1).down("e+f").take("c+d").put_back("c+d")
    assert script.calls == ["Ann pair", "Ben miss"]
