"""Whatever went unseen, the result is right, or there is a question or a doubt."""

import random

import pytest

from companion.errors import CompanionError
from companion.referee import corrections as told
from companion.referee.game import Asks, DoubtKind, Result
from companion.referee.replay import call_game
from companion.rules.options import GameKind
from companion.table import events as table
from tests.referee.gaps import with_gaps
from tests.referee.random_games import random_game, with_pairs_left_up
from tests.referee.script import TWELVE, Script, place

CARDS = 16


def doubts(script):
    return [doubt.kind for doubt in script.game.doubts]


def asked(script):
    return {turn.number: turn.question.asks for turn in script.game.turns if turn.question}


def family(seed):
    truth = random_game(seed, (GameKind.MEMORY, GameKind.PICTURES)[seed % 2], CARDS)
    return truth if seed % 3 else with_pairs_left_up(truth)


@pytest.mark.parametrize("seed", range(30))
def test_pairs_won_and_cards_left_add_up_to_the_deal_at_every_turn(seed):
    truth = family(seed)
    events, pauses = with_gaps(truth, random.Random(seed))
    # A turn's second card has come up, so no card is on its way to a pile.
    moments = [n for n, event in enumerate(events, 1) if isinstance(event, table.TurnedUp)][1::4]
    for count in (*moments, len(events)):
        told_so_far = [pause for pause in pauses if count == len(events) or pause.time < events[count].time]
        game = call_game(truth.options, events[:count], told_so_far)
        (round_,) = game.rounds
        assert round_.cards == CARDS >= 2 * sum(round_.scores.values())
        won = 2 * sum((round_.scores if game.finished else round_.taken).values())
        in_hand = {card.card for turn in game.turns if not turn.settled for card in turn.cards} - game.centre
        if game.finished or not (game.paused or in_hand):
            assert won + len(game.centre) + game.cards_owed == CARDS or game.doubts


@pytest.mark.parametrize("seed", range(60))
def test_no_result_is_wrong_without_a_word(seed):
    truth = family(seed) if seed % 10 else random_game(seed, GameKind.EXTREME)
    game = call_game(truth.options, *with_gaps(truth, random.Random(seed)))
    result = [tuple(round_.scores.values()) for round_ in game.rounds], game.winners
    assert result == (truth.scores, truth.winners) or not game.certain


@pytest.mark.parametrize("seed", range(12))
def test_a_game_that_was_followed_well_has_no_doubt_at_any_time(seed):
    truth = family(seed)
    for count in range(1, len(truth.events), 3):
        assert call_game(truth.options, truth.events[:count]).doubts == ()
    assert call_game(truth.options, truth.events).certain


def test_a_first_turn_that_may_have_gone_unseen_is_asked_about():
    script = Script("AC AD 2C 2D 3C 3D").blind(8).keep("AC AD", "Ben").turn_back("2C 3C", "Ben")
    script.turn_back("2D 3C", "Ann").keep("2C 2D", "Ben").keep("3C 3D", "Ben")
    assert (script.game.winners, asked(script)) == (("Ann",), {1: Asks.PLAYER})
    script.correct(told.SetPlayer, script.key(1), "Ben")
    assert (script.scores, script.game.certain) == ([0, 3], True)


@pytest.mark.parametrize(("laid", "questions"), [((6, 8, 10), {}), ((10,), {1: Asks.PLAYER})])
def test_no_first_turn_went_unseen_while_the_dealer_was_far_from_done(laid, questions):
    script = Script("").blind(4)
    for cards in (*laid, 12):
        script.deal(" ".join(TWELVE.split()[:cards]))
    script.turn_back("AC 2C", "Ann").turn_back("3C 4C", "Ben")
    assert asked(script) == questions


def test_two_seats_that_were_not_seen_before_a_blind_spell_cannot_be_named():
    script = Script(players=4).turn_back("AC 2C", "Ann").turn_back("3C 4C", "Ben").blind()
    for name in ("Dev", "Ann", "Ben", "Cleo") * 2:
        script.turn_back("5C 6C", name)
    assert not script.game.certain


def test_cards_that_only_seemed_to_leave_win_no_more_pairs_than_were_dealt():
    script = Script("AC AD 2C 2D 3C 3D").take("AC 2C").wait(60).turn_back("3C 2D")
    for face in ("AC", "2C"):
        script.event(table.Returned, script.new_place(face))
    script.keep("AC AD").keep("2C 2D").keep("3C 3D")
    assert (sum(script.scores), script.game.finished) == (3, True)


def test_a_table_that_stays_hidden_is_a_doubt_until_it_is_seen_again():
    script = Script().turn_back("AC 2C").wait(5).event(table.Hidden)
    assert doubts(script) == [DoubtKind.TABLE_HIDDEN]
    assert doubts(script.blind(2).turn_back("3C 4C")) == []


def test_a_round_that_ends_on_two_open_cards_is_in_doubt_if_the_table_is_then_hidden():
    script = Script("AC AD 2C 3D").keep("AC AD").up("2C 3D").wait(5)
    assert doubts(script) == []
    assert doubts(script.event(table.Hidden)) == [DoubtKind.TABLE_HIDDEN]


def test_so_is_one_that_ends_because_one_open_card_is_unlike_the_last_back():
    script = Script("AC AD 2C 3D").turn_back("3D AC").keep("AC AD").up("2C")
    assert script.game.finished
    assert doubts(script.wait(5).event(table.Hidden)) == [DoubtKind.TABLE_HIDDEN]


@pytest.mark.parametrize(("seconds", "questions"), [(0, 0), (4, 1)])
def test_a_pair_is_asked_about_if_its_first_card_was_long_hidden_before_the_second_came_up(
    seconds, questions
):
    script = Script()
    for player in ("Ann", "Ben") * 3:
        script.turn_back("5C 6C", player)
    script.up("AC", "Ann").wait(seconds).up("AD", "Ann").wait(3)
    script.event(table.Blind, script.time - seconds - 3.5).wait(3).take("AC AD", "Ann")
    assert [bool(turn.question) for turn in script.game.turns].count(True) == questions


def test_a_blind_spell_is_a_doubt_until_play_goes_on():
    script = Script().turn_back("AC 2C").blind(3)
    assert doubts(script) == doubts(script.up("3C 4C")) == [DoubtKind.TABLE_HIDDEN]
    assert doubts(script.down("3C 4C")) == []


def test_one_card_that_is_left_when_its_partner_went_unseen_is_a_miscount():
    assert doubts(Script("AC AD 2C 2D").keep("AC AD").take("2C")) == [DoubtKind.COUNT]


def test_a_card_that_left_in_a_blind_spell_is_not_taken_to_be_in_a_hand():
    assert doubts(Script().keep("AC AD").blind(5).take("2C")) == [DoubtKind.COUNT]


def test_a_pair_with_a_card_that_went_unseen_after_a_blind_spell_is_asked_about():
    script = Script().turn_back("AC 2C", "Ann").turn_back("3C 4C", "Ben").turn_back("5C 6C", "Ann").blind(3)
    script.turn_back("AD 2D", "Ben").up("3C", "Ann").take("3C 3D", "Ann")
    assert (script.calls[-1], asked(script)) == ("Ann pair", {5: Asks.PLAYER})


def test_a_kept_pair_that_looked_unlike_is_asked_about_until_no_card_is_left_to_be_its_partner():
    script = Script("cat cat' dog dog' owl owl'", game=GameKind.PICTURES)
    script.up("cat").up("cat'", look=table.Look(picture="glare")).take("cat cat'").wait(2).keep("dog dog'")
    assert asked(script) == {1: Asks.RESULT}
    assert (asked(script.keep("owl owl'")), script.scores) == ({}, [3, 0])


def test_unlike_pairs_whose_partners_were_kept_too_stay_in_question():
    script = Script("cat cat' dog dog' owl owl'", game=GameKind.PICTURES)
    assert 1 in asked(script.keep("cat dog").keep("cat' dog'").keep("owl owl'"))


def test_a_pair_that_is_taken_during_a_pause_counts_with_a_question():
    script = Script().turn_back("AC 2C").correct(told.Pause, True).keep("3C 3D").correct(told.Pause, False)
    assert (script.scores, asked(script)) == ([0, 1], {2: Asks.PLAYER})
    assert script.correct(told.SetPlayer, script.key(2), "Ann").scores == [1, 0]


def test_after_a_pause_in_which_cards_were_turned_it_asks_whose_turn_it_is():
    script = Script().turn_back("AC 2C").correct(told.Pause, True).wait(20).correct(told.Pause, False)
    script.turn_back("3C 4C").correct(told.Pause, True).turn_back("5C 6C").correct(told.Pause, False)
    assert asked(script.keep("AC AD")) == {3: Asks.PLAYER}


def test_cards_that_keep_leaving_unseen_say_that_the_faces_cannot_be_seen():
    script = Script().take("AC AD").wait(10)
    assert doubts(script) == []
    assert doubts(script.take("2C 2D")) == [DoubtKind.FACES_UNSEEN]


def test_so_do_pairs_of_which_only_one_face_is_ever_seen():
    script = Script().up("AC").take("AC AD").wait(5).up("2C").take("2C 2D").wait(5)
    assert script.game.certain
    assert doubts(script.up("3C").take("3C 3D")) == [DoubtKind.FACES_UNSEEN]


def test_a_back_that_is_known_to_differ_is_a_partner_only_with_a_question():
    script = Script().turn_back("2C 3C").up("AC").take("AC 2C")
    assert (script.calls[1:], list(asked(script))) == (["Ben pair"], [2])


def test_so_is_an_unknown_back_that_leaves_a_turn_later():
    script = Script().up("AC").take("AC").wait(6).turn_back("2C 3C").take("4C")
    assert (script.calls, list(asked(script))) == (["Ann pair", "Ann miss"], [1])


def test_a_miscount_during_play_asks_for_the_piles_only_at_the_end():
    (doubt,) = Script().take("6C").wait(30).turn_back("AC 2C").turn_back("3C 4C").game.doubts
    assert doubt.text.endswith("count your piles at the end.")


def test_a_card_that_is_missing_is_a_doubt_until_the_piles_are_counted():
    script = Script().take("6C").wait(30).turn_back("AC 2C").turn_back("3C 4C")
    assert doubts(script) == [DoubtKind.COUNT]
    game = script.correct(told.SetCount, (("Ann", 2), ("Ben", 4))).game
    assert (game.winners, game.certain) == (("Ben",), True)


def test_gathering_cards_that_could_still_be_won_is_a_doubt():
    assert doubts(Script().keep("AC AD").event(table.Gathered)) == [DoubtKind.ENDED_EARLY]


def test_leftovers_that_are_swept_up_one_by_one_still_add_up():
    script = Script("AC AD 2C 3C").turn_back("2C 3C").keep("AC AD").wait(5)
    assert not doubts(script.take("2C").wait(3).event(table.Gathered))


def test_a_leftover_still_adds_up_if_the_heap_is_pushed_over_its_place():
    script = Script("AC AD 2C 3C").turn_back("2C 3C").keep("AC AD").wait(5)
    assert not doubts(script.take("2C").put_back("2C").put_back("x y", elsewhere=True).event(table.Gathered))


@pytest.mark.parametrize(("turns", "said"), [(1, [DoubtKind.COUNT]), (2, [])])
def test_more_faces_beside_the_known_cards_than_on_them_are_a_doubt(turns, said):
    script = Script()
    for _ in range(turns):
        script.turn_back("AC 2C")
    for face in ("7C", "7D", "8C", "8D"):
        script.wait(3).event(table.Shown, script.new_place(face), script.look(face))
    assert doubts(script) == said


def test_a_turn_that_went_unseen_has_no_photo():
    seen, unseen = Script().turn_back("AC 2C").blind().take("3C 3D").game.turns
    assert (seen.photo_times, unseen.photo_times) == ((2, 3), None)


def test_memo_extreme_by_hand_takes_no_more_cards_than_the_deck_has():
    script = Script("", game=GameKind.EXTREME)
    for _ in range(10):
        script.correct(told.AddTurn, Result.PAIR)
    with pytest.raises(CompanionError, match="21 cards, and 1 of them is left"):
        script.correct(told.AddTurn, Result.PAIR)
    assert sum(script.correct(told.AddTurn, Result.STEAL).scores) == 21


@pytest.mark.parametrize("faces", ["AC AD 2C 2D 3C 3D", "AC AD 2C 2D 3C 3D 4C"])
def test_a_game_whose_picture_is_lost_is_scored_by_hand_to_its_end_without_a_doubt(faces):
    script = Script(faces).keep("AC AD").up("2C")
    for result in (Result.PAIR, Result.MISS):
        game = script.correct(told.AddTurn, result).game
        assert (game.doubts, game.finished, game.face_up) == ((), False, ())
    game = script.correct(told.AddTurn, Result.PAIR).game
    assert (script.scores, game.winners, game.doubts) == ([2, 1], ("Ann",), ())
    assert not script.correct(told.Undo).game.finished


def test_a_pair_that_was_entered_by_hand_is_doubted_if_play_goes_on_with_all_cards_there():
    script = Script("AC AD 2C 2D 3C 3D").correct(told.AddTurn, Result.PAIR)
    assert (doubts(script), doubts(script.turn_back("AC 2C"))) == ([], [DoubtKind.COUNT])


@pytest.mark.parametrize("seed", range(60))
def test_wherever_the_picture_is_lost_the_game_can_be_finished_by_hand(seed):
    truth = family(seed)
    events = truth.events[: random.Random(seed).randrange(2, len(truth.events))]
    shown = call_game(truth.options, events).turns
    rest = enumerate(truth.turns[len(shown) :], 1)
    entered = [told.AddTurn(events[-1].time + 5 * n, turn.result, turn.player) for n, turn in rest]
    game = call_game(truth.options, events, entered)
    right = game.finished and tuple(game.rounds[0].taken.values()) == truth.scores[0] and not game.doubts
    assert right or not entered or (not shown[-1].sure and game.turns[len(shown) - 1].question)


def test_adding_the_pair_that_was_missed_settles_the_count():
    script = Script("AC AD 2C 2D 3C 3D 4C 4D").keep("AC AD").turn_back("2C 3C")
    script.correct(told.RemoveTurn, script.key(1))
    assert (doubts(script), doubts(script.correct(told.AddTurn, Result.PAIR))) == ([DoubtKind.COUNT], [])


def test_a_pair_that_was_entered_by_hand_gets_no_guessed_cards():
    script = Script("AC AD 2C 2D 3C 3D").turn_back("AC 2C").wait(5).correct(told.AddTurn, Result.PAIR)
    game = script.blind().take("AC AD").game
    assert (script.scores, game.turns[-1].cards, len(game.centre)) == ([0, 1], (), 4)


def test_undo_passes_by_a_pause_that_is_over():
    script = Script("AC AD 2C 2D 3C 3D").correct(told.Pause, True)
    assert not script.correct(told.Undo).game.paused
    assert not script.correct(told.Pause, True).correct(told.Pause, False).game.can_undo
    script.turn_back("AC 2C").correct(told.SetPlayer, script.key(1), "Ben")
    script.correct(told.Pause, True).correct(told.Pause, False).keep("AC AD")
    assert script.correct(told.Undo).calls == ["Ann miss", "Ben pair"]
    assert script.correct(told.Redo).calls == ["Ben miss", "Ann pair"]


def found_anew(script, faces):
    """After a blind spell the table is seen from elsewhere, and none of its cards is known."""
    old = sorted(script.game.rounds[0].layout, key=lambda each: each.card)
    time = script.blind().time
    script.events += [table.Added(time, script.new_place(face)) for face in faces.split()]
    script.events += [table.Removed(time, each.card) for each in old]
    return script


def test_a_pair_that_is_missing_from_a_table_found_anew_counts_with_a_question():
    script = found_anew(Script("AC AD 2C 2D 3C 3D").turn_back("AC 2C"), "AC AD 2C 2D")
    assert (script.calls, asked(script)) == (["Ann miss", "Ben pair"], {2: Asks.PLAYER})
    game = script.keep("AC AD").keep("2C 2D").game
    assert (script.scores, game.rounds[0].cards, game.finished, game.doubts) == ([0, 3], 6, True, ())


def test_pairs_left_lying_outlast_a_table_found_anew():
    script = found_anew(Script("AC AD 2C 2D 3C 3D").up("AC AD").turn_back("2C 3C"), "2C 2D 3C 3D")
    game = script.up("2C 2D").wait(2).up("3C 3D").game
    assert (script.scores, game.finished, game.doubts) == ([1, 2], True, ())


def test_a_deal_that_is_told_again_with_more_cards_is_the_deal():
    game = Script("AC AD 2C").event(table.Dealt, tuple(map(place, range(6)))).game
    assert (game.rounds[0].cards, game.certain) == (6, True)


def test_piles_in_the_centre_do_not_make_up_for_cards_that_nobody_won():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC AD").up("2C 3C").take("2C").down("3C").keep("3C 3D")
    for card in (50, 51):
        script.wait(60).event(table.Returned, place(card))
    assert doubts(script.event(table.Gathered)) == [DoubtKind.COUNT]


def test_cards_that_come_back_undo_the_turn_whose_faces_they_show():
    script = (
        Script().up("AC").take("AC AD").keep("2C 2D").put_back("AC AD", elsewhere=True).turn_back("AC 3C")
    )
    assert script.turn_back("AD 3C").calls[:2] == ["Ann miss", "Ben pair"]


def test_cards_that_start_no_game_are_a_doubt_until_the_deal_and_no_longer():
    script, overdue = Script().keep("AC AD"), table.Hidden(-20)
    assert [doubt.kind for doubt in call_game(script.options, [overdue]).doubts] == ["no-deal"]
    game = call_game(script.options, [overdue, *script.events])
    assert (game.doubts, [turn.question for turn in game.turns]) == ((), [None])


def test_a_blind_spell_before_an_overdue_deal_is_a_doubt_until_a_whole_turn_is_seen():
    script, before = Script().deal("AC AD 2C 2D"), [table.Hidden(-60), table.Blind(-40, -50)]
    assert [one.kind for one in call_game(script.options, before + script.events).doubts] == ["table-hidden"]
    assert not call_game(script.options, before[1:] + script.events).doubts
    assert not call_game(script.options, before + script.turn_back("AC 2C").events).doubts


def test_more_loot_than_was_dealt_and_less_than_a_deck_is_a_miscount():
    script = Script("a+b b+c c+d d+a", game=GameKind.EXTREME).keep("a+b b+c").put_back("e+f f+g", True)
    assert DoubtKind.COUNT in doubts(script.keep("e+f f+g").keep("c+d d+a").event(table.Gathered))


def test_a_card_lost_in_a_blind_spell_is_not_put_down_to_an_odd_deal():
    script = Script("AC AD 2C 3C 4C 4D 5C").turn_back("2C 3C").keep("AC AD")
    assert doubts(script.blind(6).take("5C").wait(30).keep("4C 4D")) == [DoubtKind.COUNT]


def test_a_card_that_came_back_from_a_false_pair_counts_as_left_although_it_is_never_turned_again():
    script = Script("KH JD KS JS 7D 7C").keep("KH JD").turn_back("JS 7C").keep("KS 7D").put_back("KS 7D")
    assert doubts(script.keep("7C 7D")) == []


@pytest.mark.parametrize("how", ["shown", "found"])
def test_a_lone_card_beside_one_that_was_not_counted_is_a_miss_with_a_question(how):
    script = Script().up("AC")
    place = script.new_place("9C")
    script.event(table.Shown, place, table.Look()) if how == "shown" else script.event(table.Added, place)
    game = script.down("AC").wait(3).turn_back("2C 3C").game
    assert (script.calls, script.fouls) == (["Ann miss", "Ben miss"], [])
    assert game.turns[0].question.asks == Asks.RESULT


@pytest.mark.parametrize("blind", [False, True])
def test_a_layout_that_is_gone_after_a_blind_spell_leaves_a_doubt(blind):
    script = Script()
    assert (script.blind(30) if blind else script).event(table.Gathered).game.certain != blind


def test_a_layout_that_is_gone_after_a_turn_is_a_doubt_until_the_next_deal():
    script = Script().turn_back("AC 2C").event(table.Gathered)
    assert doubts(script) == [DoubtKind.NO_DEAL]
    assert script.deal("AC AD 2C 2D").game.certain


def test_a_back_that_left_in_a_blind_spell_leaves_a_doubt_although_the_count_adds_up():
    script = Script().up("AC AD").take("AC").down("AD").blind(10).take("3C").wait(30)
    script.keep("2C 2D").up("AD").wait(2).up("3D").take("AD 3D").turn_back("4C 5C")
    assert [doubt.kind for doubt in script.game.doubts] == ["table-hidden"]


@pytest.mark.parametrize(("pause_seconds", "asked"), [(-0.8, True), (3, False)])
def test_a_miss_whose_second_card_came_up_in_a_blind_spell_may_be_two_turns(pause_seconds, asked):
    script = Script()
    for player in ("Ann", "Ben") * 2:
        script.turn_back("5C 6C", player)
    script.up("AC", "Ann").blind().wait(pause_seconds).up("2C").down("AC 2C")
    assert script.calls[-1] == "Ann miss"
    assert ("did Ann find a pair?" in script.game.turns[-1].question.text) == asked


@pytest.mark.parametrize(("anew", "questions"), [(False, {}), (True, {5: Asks.PLAYER})])
def test_the_seats_do_not_tell_whose_turn_it_is_in_a_view_that_could_not_be_fitted(anew, questions):
    script = Script()
    for player in ("Ann", "Ben") * 2:
        script.turn_back("AC 2C", player)
    script = found_anew(script, TWELVE) if anew else script.blind()
    assert asked(script.wait(3).turn_back("3C 4C", "Ann")) == questions
