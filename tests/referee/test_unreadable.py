"""A deck that cannot be read goes on as "the players decide"."""

import pytest

from companion.rules.options import GameKind
from companion.table.events import Look
from tests.referee.script import Script

SPANISH = "o1 c1 o2 c2 o3 c3"


@pytest.mark.parametrize("look", [Look(), Look((("joker", 0.99),))])
@pytest.mark.parametrize("kind", [GameKind.MEMORY, GameKind.PICTURES])
def test_what_is_kept_is_a_pair_with_no_foul_question_or_doubt(kind, look):
    script = Script(SPANISH, game=kind).up("o1 o2", look=look).down("o1 o2").wait(2)
    assert script.game.unreadable_since is None
    for pair in ("o3 c3", "o1 c1", "o2 c2"):
        game = script.up(pair, look=look).take(pair).wait(2).game
        assert (game.fouls, game.certain, game.unreadable_since) == ((), True, 11)
    assert (script.scores, game.finished) == ([0, 3], True)


def test_a_few_cards_that_seem_to_be_read_make_no_foul():
    script = Script().up("AC 2C", look=Look()).down("AC 2C").up("3C 4C", look=Look()).down("3C 4C")
    assert (script.keep("5C 6C").calls[-1], script.fouls) == ("Ann pair", [])


def test_pairs_may_be_left_lying():
    script = Script(SPANISH).up("o1 o2", look=Look()).down("o1 o2").wait(2)
    game = script.up("o3 c3 o1 c1 o2 c2", look=Look()).game
    assert (script.scores, game.finished, game.certain) == ([0, 3], True, True)
    assert game.unreadable_since is not None


def test_glare_on_one_turn_does_not_make_the_deck_unreadable():
    script = Script().up("AC 2C", look=Look()).down("AC 2C").turn_back("3C 4C").keep("5C 6C")
    assert (script.fouls, script.game.unreadable_since) == (["Ann false-pair"], None)


def test_foreign_cards_that_pass_for_pictures_make_no_foul():
    script = Script(SPANISH, game=GameKind.PICTURES, detect_deck=True).turn_back("o1 o2").keep("o3 c3")
    assert (script.scores, script.fouls, script.game.unreadable_since) == ([0, 1], [], None)
    game = script.keep("o1 c1").game
    assert (script.scores, game.certain, game.unreadable_since is None) == ([0, 2], True, False)


def test_a_deck_in_which_twins_were_seen_is_one_of_pictures():
    script = Script("cat cat' dog dog' hen hen'", game=GameKind.PICTURES, detect_deck=True)
    assert script.keep("cat cat'").keep("dog hen").fouls == ["Ann false-pair"]


def test_a_kept_card_is_a_pair_if_its_partner_seems_to_go_down_just_as_a_back_vanishes():
    script = Script(SPANISH).up("o1 c1", look=Look()).take("o1").down("c1").take("o2").wait(2)
    script.up("c1 o3", look=Look()).down("c1 o3").wait(2)
    assert (script.calls, script.fouls, script.game.certain) == (["Ann pair", "Ann miss"], [], True)
