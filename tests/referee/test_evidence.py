"""Faces and pictures, added up over looks, the deck and what the players kept."""

import pytest

from companion.referee.corrections import SetDeck
from companion.rules.options import GameKind, Match
from companion.table.events import DeckKind, DeckSeen, Look
from tests.referee.script import Script

PICTURES = "cat cat' dog dog' hen hen' fox fox'"


def faces(script, turn):
    return [card.face for card in script.game.turns[turn - 1].cards]


def pictures(**options):
    return Script(PICTURES, game=GameKind.PICTURES, **options)


def test_a_later_look_mends_an_earlier_turn():
    script = Script().up("AC").up("2C", look=Look((("3S", 0.6), ("2C", 0.3)), quality=0.4)).down("AC 2C")
    assert faces(script, 1) == ["AC", "3S"]
    assert faces(script.wait(2).turn_back("2C 4C"), 1) == ["AC", "2C"]


def test_a_face_occurs_once_in_one_deck_and_twice_in_two():
    for match, expected in ((Match.RANK, "3D"), (Match.IDENTICAL, "3C")):
        script = Script(match=match).turn_back("3C AC")
        script.up("3D", look=Look((("3C", 0.8), ("3D", 0.2)))).up("4C")
        assert faces(script, 2)[0] == expected


def test_sure_looks_overrule_the_deck():
    script = Script("AC AC' 2C 2C'").keep("AC AC'")
    assert faces(script, 1) == ["AC", "AC"]


def test_a_kept_pair_and_the_deck_mend_a_confident_misreading():
    script = Script("AC AD AH AS KS KD").keep("AC AD").keep("KS KD")
    script.up("AH").up("AS", look=Look((("KS", 0.999),))).take("AH AS")
    assert (faces(script, 2), faces(script, 3), script.fouls) == (["KS", "KD"], ["AH", "AS"], [])


@pytest.mark.parametrize(("seen", "named"), [("KS", "KS"), ("7S", "10C")], ids=["swapped", "misread"])
def test_a_face_that_was_clearly_seen_keeps_its_name_if_another_card_has_it_later(seen, named):
    script = Script("10C 10D KS KD 2C 2D").up("10C", look=Look(((seen, 0.99),))).up("2C").down("10C 2C")
    script.turn_back("10C KS").keep("KS KD").keep("10C 10D")
    assert (faces(script, 1)[0], faces(script, 4)[0]) == (named, "10C")


def test_a_v_is_told_by_the_other_courts():
    script = Script("JH QH 2C 2D").turn_back("JH 2C")
    script.up("QH", look=Look((("JH", 0.9), ("QH", 0.1)))).up("2D")
    assert (faces(script, 1)[0], faces(script, 2)[0]) == ("JH", "QH")


def test_a_poor_look_is_no_ground_for_a_foul():
    script = Script().up("AC").up("AD", look=Look((("4D", 0.7), ("AD", 0.1)), quality=0.3)).take("AC AD")
    assert (script.calls, script.fouls, faces(script, 1)) == (["Ann pair"], [], ["AC", "AD"])


def test_pictures_match_by_likeness_in_either_order():
    script = (
        pictures().turn_back("cat dog").up("cat'").up("cat", look=Look(picture="p9", likeness=((1, 0.9),)))
    )
    assert script.calls == ["Ann miss", "Ben pair"]


def test_a_false_pair_of_pictures():
    assert pictures().keep("cat dog").fouls == ["Ann false-pair"]


def test_a_look_alike_is_no_pair_when_the_picture_has_a_better_partner():
    script = pictures().turn_back("dog hen").up("fox")
    script.up("dog'", look=Look(picture="dog", likeness=((2, 0.995), (6, 0.7))))
    assert script.calls[1] == "Ben miss"


def test_different_pictures_pair_where_the_players_decide():
    script = pictures(match=Match.PLAYERS).keep("cat dog")
    assert (script.calls, script.fouls, faces(script, 1)) == (["Ann pair"], [], ["cat", "dog"])


def test_the_table_tells_the_deck_unless_the_players_overrule_it():
    assert Script().event(DeckSeen, DeckKind.PICTURES).game.kind == GameKind.MEMORY
    script = Script(detect_deck=True).event(DeckSeen, DeckKind.PICTURES)
    assert script.game.kind == GameKind.PICTURES
    assert script.correct(SetDeck, DeckKind.STANDARD).game.kind == GameKind.MEMORY


def test_looks_for_the_other_kind_of_deck_leave_the_call_to_the_players():
    script = Script().correct(SetDeck, DeckKind.PICTURES).keep("AC 2C")
    assert (script.calls, script.fouls) == (["Ann pair"], [])


def test_a_false_pair_that_is_kept_keeps_its_faces_once_their_partners_are_left_over():
    script = Script("8H 8D 7S 7D 2C 2D").keep("8H 7S").keep("2C 2D").turn_back("8D 7D")
    assert (faces(script, 1), script.game.finished) == (["8H", "7S"], True)


def test_a_true_pair_that_looked_unlike_is_not_asked_about_because_a_false_one_was_kept_too():
    script = Script("cat cat' dog dog' hen hen' fox fox'", game=GameKind.PICTURES)
    script.up("cat").up("cat'", look=Look(picture="lynx")).take("cat cat'").wait(2)
    game = script.keep("fox fox'").keep("dog hen").turn_back("dog' hen'").game
    assert ([bool(turn.question) for turn in game.turns], game.finished) == (
        [False, False, True, False],
        True,
    )
