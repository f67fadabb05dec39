"""The calls of the Refereeing table in the rules, and imperfect events."""

import pytest

from companion.referee.document import game_document
from companion.referee.game import Asks
from companion.rules.options import Match
from companion.table import events as table
from companion.table.events import Look
from tests.referee.script import Script, place

UNSURE = table.Look((("AD", 0.5), ("4D", 0.5)))


def test_a_whole_game_as_a_document():
    script = Script("AC AD 2C 2D").turn_back("AC 2C").keep("AC AD").keep("2C 2D")
    document = game_document(script.game)
    assert (document["finished"], document["winners"], document["fouls"]) == (True, ["Ben"], [])
    assert document["rounds"][0]["scores"] == {"Ann": 0, "Ben": 2}
    assert document["rounds"][0]["turns"][0] == {
        "number": 1,
        "player": "Ann",
        "result": "miss",
        "called": 3.0,
        "cards": [{"face": "AC", "at": [30.0, 42.0]}, {"face": "2C", "at": [230.0, 42.0]}],
    }


def test_before_the_deal_there_is_one_empty_round():
    game = Script("").game
    assert (game.awaiting_deal, game.to_play, len(game.rounds), game.finished) == (True, "Ann", 1, False)


def test_a_call_comes_with_the_second_card_and_the_stack_grows_when_it_is_taken():
    script = Script().up("AC")
    assert script.calls == []
    (round_,) = script.up("AD").game.rounds
    assert (round_.turns[0].sure, round_.turns[0].settled) == (True, False)
    assert (round_.scores["Ann"], round_.taken["Ann"]) == (1, 0)
    (round_,) = script.take("AC AD").game.rounds
    assert (round_.taken["Ann"], round_.turns[0].called) == (1, 3)


@pytest.mark.parametrize(("deed", "call"), [(Script.take, "Ann pair"), (Script.down, "Ann miss")])
def test_what_the_players_do_settles_an_unsure_reading(deed, call):
    script = Script().up("AC").up("AD", look=UNSURE)
    assert (script.game.turns[0].sure, script.game.to_play) == (False, "Ann")
    (turn,) = deed(script, "AC AD").game.turns
    assert (script.calls, script.fouls, turn.called, turn.question) == ([call], [], 4, None)


def test_a_better_look_makes_the_call():
    script = Script().up("AC").up("AD", look=UNSURE)
    (turn,) = script.event(table.Looked, 1, script.look("AD")).take("AC AD").game.turns
    assert (turn.result, turn.called) == ("pair", 4)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_false_pair_is_asked_back_and_accepted_anywhere(elsewhere):
    script = Script("AC AD 2C 2D").keep("AC 2C")
    assert (script.calls, script.fouls, script.game.cards_owed) == (["Ann miss"], ["Ann false-pair"], 2)
    assert not script.game.finished
    assert script.put_back("2C AC", elsewhere).game.cards_owed == 0
    script.keep("AC AD")
    assert not script.game.finished
    game = script.keep("2C 2D").game
    assert (script.scores, script.fouls, game.finished) == ([0, 2], ["Ann false-pair"], True)
    assert game.rounds[0].put_back == ({4: 2, 5: 0} if elsewhere else {})


def test_the_family_was_right_if_play_goes_on_without_the_cards():
    script = Script().keep("AC 2C").turn_back("3C 4C")
    assert (script.calls, script.fouls, script.game.cards_owed) == (["Ann pair", "Ann miss"], [], 0)
    assert script.game.turns[0].question.asks == Asks.RESULT


def test_a_family_that_was_right_twice_is_not_doubted_again():
    script = Script().keep("AC 2C").keep("3C 4C").keep("5C 6C")
    assert (script.scores, script.fouls) == ([3, 0], [])
    assert [bool(turn.question) for turn in script.game.turns] == [True, True, False]
    assert script.put_back("5C 6C").fouls == ["Ann false-pair"]


def test_a_pair_counts_although_the_table_mistakes_a_neighbour_for_one_of_its_cards():
    script = Script().up("AC AD").down("AC").take("AD").wait(5).take("2C")
    script.numbers["2C"] = script.numbers["AC"]
    assert (script.keep("2C 2D").calls, script.fouls) == (["Ann pair", "Ann pair"], [])


def test_a_false_pair_may_come_back_a_turn_later():
    script = Script().keep("AC 2C").turn_back("3C 4C").put_back("AC 2C", elsewhere=True)
    assert (script.calls, script.fouls) == (["Ann miss", "Ben miss"], ["Ann false-pair"])


def test_returned_cards_may_be_swapped():
    script = Script().keep("AC 2C").put_back("AC 2C")
    script.numbers["AC"], script.numbers["2C"] = script.numbers["2C"], script.numbers["AC"]
    turn = script.up("AC AD").game.turns[1]
    assert (turn.result, [card.face for card in turn.cards]) == ("pair", ["AC", "AD"])


def test_a_true_pair_turned_back_quietly_becomes_a_miss():
    script = Script().turn_back("AC AD")
    assert (script.calls, script.fouls, script.game.turns[0].called) == (["Ann miss"], [], 5)


def test_a_pair_taken_and_put_back_is_a_miss():
    script = Script().keep("AC AD").put_back("AC AD")
    assert (script.calls, script.fouls) == (["Ann miss"], [])


def test_piles_in_the_centre_neither_undo_a_pair_nor_hold_up_the_end():
    script = Script("AC AD 2C 2D").keep("AC AD").put_back("AC", elsewhere=True).keep("2C 2D")
    script.put_back("2C 2D")
    assert (script.scores, script.game.finished) == ([2, 0], True)


def test_piles_that_are_gathered_beside_two_cards_that_differ_undo_no_turn():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC 2C").turn_back("AD 2D").keep("3C 3D")
    calls = script.calls
    script.put_back("3C 3D AC 2C", elsewhere=True)
    assert (script.calls, script.game.finished) == (calls, True)


@pytest.mark.parametrize(
    "gather", [lambda s: s.take("AD"), lambda s: s.put_back("3C", elsewhere=True).up("3C")]
)
def test_the_score_adds_up_while_the_leftovers_of_a_false_pair_are_gathered(gather):
    script = Script("AC AD 2C 2D 3C 3D").keep("AC 2C").turn_back("AD 2D").keep("3C 3D")
    game = gather(script.wait(5)).wait(5).game
    assert (sum(script.scores), game.finished, game.doubts) == (2, True, ())


def test_a_false_pair_that_the_last_two_cards_give_away_is_undone_once_play_goes_on():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC 2C").keep("3C 3D").turn_back("AD 2D").wait(1)
    script.put_back("AC 2C").keep("AC AD").keep("2C 2D")
    assert (script.game.turns[0].result, sum(script.scores), script.game.finished) == ("miss", 3, True)


def test_a_third_card_is_a_foul_and_the_turn_stands():
    script = Script().up("AC 2C 3C").down("3C AC 2C").keep("4C 4D")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], ["Ann third-card"])
    assert [card.face for card in script.game.turns[0].cards] == ["AC", "2C"]


def test_of_three_cards_that_lie_face_up_the_first_two_are_the_turn_whatever_the_arms_seem():
    script = Script().up("AC", by="Ben").up("2C 3C", by="Ann").down("AC").wait(0.5)
    script.events += [table.TurnedDown(script.time, script.numbers[face]) for face in ("2C", "3C")]
    game = script.wait(3).turn_back("4C 5C").game
    assert [card.face for card in game.turns[0].cards] == ["AC", "2C"]
    assert [foul.kind for foul in game.fouls] == ["third-card"]


def test_a_shadow_that_passes_for_a_face_between_two_cards_that_were_read_is_no_card():
    script = Script().up("AC").up("2C", look=Look()).up("AD").down("2C").take("AC AD").wait(2)
    assert (script.calls, script.fouls) == (["Ann pair"], [])


def test_an_early_start_is_no_foul():
    script = Script().up("AC 2C 3C")
    assert script.fouls == []
    script.down("AC 2C").up("3D").take("3C 3D")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], [])


def test_a_peek_is_a_foul_and_the_turn_stays():
    script = Script().turn_back("AC").up("2C 2D")
    assert (script.calls, script.fouls) == (["Ann pair"], ["Ann peek"])


def test_a_lone_face_that_was_never_seen_well_is_no_peek():
    script = Script().up("AC", look=Look(quality=0.5)).wait(2).down("AC").keep("2C 2D")
    assert (script.calls, script.fouls) == (["Ann pair"], [])


@pytest.mark.parametrize(("look", "fouls"), [(Look(quality=0.7), []), (Look(), ["Ben peek"])])
def test_among_cards_that_can_be_read_a_lone_face_that_cannot_is_a_peek_only_if_it_is_clear(look, fouls):
    script = Script().turn_back("3C 4C").up("AC", look=look).down("AC").wait(2).keep("2C 2D")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], fouls)


@pytest.mark.parametrize("seconds", [0.2, 0.4])
def test_a_glint_is_no_peek(seconds):
    script = Script().up("AC").wait(seconds - 1).down("AC").keep("2C 2D")
    assert (script.calls, script.fouls) == (["Ann pair"], [])


@pytest.mark.parametrize(("across", "fouls"), [(30, []), (70, ["Ann third-card"])])
def test_a_held_card_that_is_first_taken_for_the_one_below_it_is_no_third_card(across, fouls):
    script = Script().up("AC 2C")
    below = place(script.numbers["2C"])
    held = table.Place(script.numbers["2D"], tuple((x + across, y) for x, y in below.corners))
    script.event(table.TurnedUp, held, script.look("2D")).down("2D 2C AC")
    assert (script.calls, script.fouls) == (["Ann miss"], fouls)


def test_a_face_is_not_taken_for_one_that_lay_on_its_spot_before_the_camera_moved():
    script = Script().up("AC 2C")
    spot = place(script.numbers["2C"]).corners
    script.event(table.Moved, (table.Place(script.numbers["2C"], place(30).corners),))
    script.event(table.TurnedUp, table.Place(script.numbers["2D"], spot), script.look("2D")).down("2D 2C AC")
    assert script.fouls == ["Ann third-card"]


@pytest.mark.parametrize(("seconds", "is_new"), [(0.3, False), (0.6, True)])
def test_the_shadows_that_an_arm_casts_while_it_turns_two_cards_make_no_second_turn(seconds, is_new):
    script = Script()

    def cast_shadow(face):
        if is_new:
            script.event(table.Added, script.new_place(face)).wait(-1)
        return script.up(face).wait(seconds - 1.1)

    cast_shadow("6C").up("AC").wait(-0.9).down("6C").up("2C")
    cast_shadow("5C").wait(0.1).down("5C").wait(-0.7).down("2C").wait(-0.5).down("AC")
    assert (script.calls, script.fouls) == (["Ann miss"], [])


@pytest.mark.parametrize("known", [False, True])
def test_what_cannot_be_read_on_a_card_that_could_was_a_shadow(known):
    script = Script().turn_back("3C 4C" if known else "5C 4C").wait(5)
    script.up("3C", look=Look()).wait(2).down("3C").wait(5).keep("2C 2D")
    assert (script.calls, len(script.fouls)) == (["Ann miss", "Ben pair"], 0 if known else 1)


@pytest.mark.parametrize("known", [False, True])
def test_such_a_shadow_makes_no_turn_with_another_card(known):
    script = Script().turn_back("3C 4C" if known else "5C 4C").wait(5)
    script.up("3C", look=Look()).up("AC").down("3C AC").wait(5).keep("2C 2D")
    assert script.calls == (["Ann miss", "Ben pair"] if known else ["Ann miss", "Ben miss", "Ann pair"])


@pytest.mark.parametrize(
    ("first", "flickering", "then"), [("AC", "AC", "AD"), ("AC AD", "AC", ""), ("AC AD", "AD", "")]
)
def test_a_flicker_is_one_flip(first, flickering, then):
    script = Script().up(first).down(flickering).wait(-0.7).up(flickering).up(then).take("AC AD")
    assert (script.calls, script.fouls) == (["Ann pair"], [])


def test_the_next_player_turns_a_card_whose_turning_down_was_missed():
    script = Script().up("AC 2C").down("2C").wait(3).keep("AC AD")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], [])


@pytest.mark.parametrize(
    ("card", "deed", "call"), [("AD", Script.take, "Ben pair"), ("3C", Script.down, "Ben miss")]
)
def test_the_next_player_uses_a_card_that_was_left_up(card, deed, call):
    script = Script().up("AC 2C").down("2C").wait(3).up(card)
    deed(script, f"AC {card}")
    assert (script.calls, script.fouls) == (["Ann miss", call], [])


def test_one_card_of_a_pair_is_taken_long_after_the_other():
    script = Script().up("AC AD").take("AC").turn_back("2C 3C").wait(30).take("AD")
    assert script.calls == ["Ann pair", "Ann miss"]


def test_a_pair_may_be_turned_down_before_it_is_picked_up():
    script = Script().up("AC AD").down("AC AD").take("AC AD")
    assert (script.calls, script.game.turns[0].question) == (["Ann pair"], None)


def test_the_first_card_may_be_held_while_the_second_is_turned():
    script = Script().up("AC").take("AC").wait(3).keep("AD")
    assert (script.calls, script.game.turns[0].question) == (["Ann pair"], None)


def test_a_snatched_card_makes_a_pair_with_an_unknown_face():
    (turn,) = Script().up("AC").take("AD AC").game.turns
    assert (turn.result, [card.face for card in turn.cards], turn.question) == (
        "pair",
        ["AC", "unknown"],
        None,
    )


def test_two_backs_that_vanish_are_a_pair_with_a_question():
    script = Script().blind().take("AC AD")
    assert (script.calls, script.game.turns[0].question.asks) == (["Ann pair"], Asks.PLAYER)


def test_cards_that_vanished_together_are_paired_by_their_faces():
    script = Script().turn_back("AC 2C").turn_back("AD 2D").blind().take("AC 2C AD 2D")
    pairs = [{card.face for card in turn.cards} for turn in script.game.turns[2:]]
    assert pairs == [{"AC", "AD"}, {"2C", "2D"}]


def test_backs_that_were_only_hidden_make_no_turn():
    assert Script().take("AC 2C").wait(20).put_back("AC 2C").calls == []


def test_slid_cards_keep_their_identity():
    script = Script().turn_back("AC 2C")
    script.event(table.Moved, (table.Place(0, place(30).corners),)).up("AD").take("AD AC")
    card = script.game.turns[1].cards[1]
    assert (card.face, card.at) == ("AC", place(30).at)


def test_the_game_ends_when_the_cards_left_are_known_not_to_match():
    script = Script("AC AD 2C 3C").keep("AC AD")
    assert not script.game.finished
    assert script.turn_back("2C 3C").game.winners == ("Ann",)
    assert script.turn_back("2C 3C").wait(10).take("2C 3C").calls == ["Ann pair", "Ann miss"]


def test_a_card_found_later_keeps_the_game_going_and_a_false_one_does_not():
    script = Script("AC AD 2C")
    script.event(table.Added, script.new_place("2D")).keep("AC AD")
    assert not script.game.finished
    assert script.event(table.Removed, 3).game.finished


def test_only_the_last_of_several_deals_counts():
    game = Script("AC AD").deal("AC AD 2C").deal("AC AD 2C 2D").game
    assert [each.card for each in game.rounds[0].layout] == [5, 6, 7, 8]


def test_a_deal_that_is_told_again_does_not_interrupt_the_first_turn():
    script = Script("AC AD").up("AC").event(table.Dealt, tuple(map(place, range(4))))
    assert script.up("AD").calls == ["Ann pair"]


def test_a_finished_game_stays_finished_after_a_new_deal():
    script = Script("AC AD").keep("AC AD")
    finished = script.game
    assert script.deal("2C 2D 3C 3D").keep("2C 2D").game == finished


def test_gathering_ends_the_game_and_swept_cards_are_no_pairs():
    script = Script().keep("AC AD").take("2C 3C 4C 5C").event(table.Gathered)
    assert (script.calls, script.game.winners) == (["Ann pair"], ("Ann",))


def test_the_rest_may_be_shuffled_and_played_on():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC AD").event(table.Gathered).deal("3D 2C 3C 2D")
    assert not script.game.finished
    assert (script.keep("2C 2D").keep("3C 3D").scores, script.game.finished) == ([3, 0], True)


def test_the_match_rule_and_the_handicap_apply():
    script = Script("AC AD AH AS", match=Match.COLOUR, no_extra_turn=frozenset({"Ben"}))
    assert script.up("AC AD").calls == ["Ann miss"]
    assert script.down("AC AD").keep("AC AS").game.to_play == "Ann"


def test_where_the_players_decide_a_kept_pair_is_a_pair():
    script = Script(match=Match.PLAYERS).keep("AC 2C")
    assert (script.calls, script.fouls, script.game.turns[0].question) == (["Ann pair"], [], None)


def test_a_card_of_a_miss_that_goes_down_and_up_unseen_serves_in_the_next_pair():
    script = Script().up("AC 2C", by="Ann").up("2D", by="Ben").wait(-1).down("AC").wait(1).take("2C 2D")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], [])


def test_backs_that_appear_long_after_a_pair_was_kept_do_not_undo_it():
    script = Script("AC AD 2C 2D 3C 3D").keep("AC AD").wait(15).put_back("AC AD", elsewhere=True)
    assert script.calls == ["Ann pair"]


def test_a_lone_card_after_a_pair_is_a_peek_however_late_the_pair_is_missed():
    script = Script().up("AC AD").turn_back("3C").take("AC AD").keep("2C 2D")
    assert (script.calls, script.fouls) == (["Ann pair", "Ann pair"], ["Ann peek"])


def test_backs_that_vanish_far_apart_are_no_pair():
    script = Script().turn_back("AC 2C").take("5C").wait(10).take("6C").turn_back("AC 3C")
    assert script.calls == ["Ann miss", "Ben miss"]


def test_the_next_deal_takes_no_pair_back():
    script = Script().keep("AC AD").keep("2C 2D").put_back("AC AD 2C 2D", elsewhere=True)
    assert script.event(table.Gathered).calls == ["Ann pair", "Ann pair"]


def test_a_false_pair_is_a_foul_although_one_card_was_back_before_it_was_missed():
    script = Script().up("AC 2C").take("AC").wait(2).down("2C").put_back("AC").keep("3C 3D")
    assert (script.calls, script.fouls) == (["Ann miss", "Ben pair"], ["Ann false-pair"])


@pytest.mark.parametrize(("renumbered", "fouls"), [(True, 1), (False, 0)])
def test_a_peek_stands_if_its_card_only_gets_another_number(renumbered, fouls):
    script = Script("AC AD 2C 2D").turn_back("AC").wait(5).keep("2C 2D").wait(5)
    if renumbered:
        script.events.append(table.Added(script.time, script.new_place("AC")))
    script.events.append(table.Removed(script.time, 0))
    assert len(script.fouls) == fouls


@pytest.mark.parametrize(("last", "finished"), [("AD", True), ("QH", False)])
def test_a_card_that_was_put_back_need_not_be_turned_again_for_the_game_to_end(last, finished):
    script = Script(f"8C 8S QD {last}").turn_back(f"8S {last}").keep("8C QD").wait(3)
    assert script.put_back("8C QD", elsewhere=True).keep("8C 8S").game.finished == finished


def test_under_the_zebra_rule_a_card_that_is_put_back_is_known_although_it_does_not_match_itself():
    script = Script("KC KD KH KS 7C 7D 7H 7S", match=Match.ZEBRA).keep("KC KD").keep("7D 7S").keep("KH 7C")
    script.wait(3).put_back("KH 7C").turn_back("KH 7H").turn_back("KS 7C")
    assert (script.calls[:3], script.fouls) == (["Ann pair", "Ann pair", "Ann miss"], ["Ann false-pair"])


@pytest.mark.parametrize(("seconds", "landed"), [(0, True), (2, False)])
def test_a_face_that_was_first_seen_in_the_air_is_called_where_it_landed(seconds, landed):
    script, lies = Script().up("AC"), table.Place(0, place(9).corners)
    script.events.append(table.Moved(script.events[-1].time + seconds + 0.3, (lies,)))
    script.wait(3).up("2C").down("AC 2C")
    assert (script.game.turns[0].cards[0].at == lies.at) == landed


def test_a_face_is_called_where_it_came_up_although_the_picture_turns_at_once():
    script = Script().up("AC")
    turned = tuple(table.Place(card, place(9 - card).corners) for card in range(4))
    script.events.append(table.Moved(script.events[-1].time + 0.3, turned, 3.142))
    script.wait(3).up("2C").down("AC 2C")
    assert script.game.turns[0].cards[0].at == place(0).at


@pytest.mark.parametrize(("by", "calls", "fouls"), [("Ben", 2, []), ("Ann", 1, ["Ann third-card"])])
def test_the_next_player_may_use_a_card_that_was_left_up_before_the_other_is_down(by, calls, fouls):
    script = Script().up("AC 2C", "Ann").up("3C", by).down("AC").wait(2).down("3C 2C")
    assert (len(script.calls), script.fouls) == (calls, fouls)


def test_a_card_that_an_odd_deal_overlooked_undoes_no_pair_when_it_is_turned():
    script = Script("AC AD 2C 2D 3C").keep("AC AD")
    script.event(table.Returned, script.new_place("3D")).wait(-1).keep("3D 3C").keep("2C 2D")
    assert script.calls == ["Ann pair"] * 3
    assert script.game.finished and script.game.certain
