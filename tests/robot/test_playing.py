from dataclasses import replace
from random import Random

import pytest

from companion.referee.corrections import Pause
from companion.review.analysis import Recall, analyse
from companion.robot.levels import FIRST_SPAN, adapted_span, with_robot
from companion.robot.playing import (
    got_another_card,
    hinted_card,
    hints_left,
    new_choice,
    new_hint,
    robot_wish,
)
from companion.rules.options import GameOptions, Match, Robot, RobotLevel
from tests.referee.script import TWELVE, Script


def against_ben(faces=TWELVE, level=RobotLevel.PERFECT, span=0.0, seed=1, **options):
    return Script(faces, robot=Robot("Ben", level, span, seed), **options)


def face(script, card):
    return list(script.numbers)[card]


def ask(script):
    """As the scorekeeper does."""
    if choice := new_choice(script.game, script.time):
        script.corrections.append(choice)
    return face(script, robot_wish(script.game))


def play_out(script, rng):
    """Ann turns any two cards, and also those that the robot asks for."""
    while not (game := script.game).finished:
        cards = []
        for _ in range(2):
            free = [face(script, card) for card in sorted(game.centre) if face(script, card) not in cards]
            cards.append(ask(script) if game.to_play == "Ben" else rng.choice(free))
            script.up(cards[-1], by="Ann")
        (script.take if cards[0][0] == cards[1][0] else script.down)(" ".join(cards), by="Ann").wait(2)
    return script


@pytest.mark.parametrize("seed", range(6))
def test_its_choices_do_not_depend_on_any_face_that_has_not_lain_open(seed):
    rng = Random(seed)
    faces = rng.sample(TWELVE.split(), 12)
    played = play_out(against_ben(" ".join(faces), RobotLevel.MEDIUM, seed=seed), rng)
    assert played.game.robot_choices
    for choice in played.game.robot_choices:
        then = against_ben("", RobotLevel.MEDIUM, seed=seed)
        then.events = [event for event in played.events if event.time <= choice.time]
        game = then.game
        hidden = [card for card in range(12) if card not in game.faces]
        # Even a game that knew the other faces, rightly or wrongly, would not sway it.
        for guesses in ([faces[card] for card in hidden], ["AC"] * len(hidden)):
            leaked = replace(game, faces={**game.faces, **dict(zip(hidden, guesses, strict=True))})
            assert robot_wish(leaked) == choice.card
    assert played.fouls == []


def test_it_takes_a_pair_that_it_has_seen_and_waits_for_a_card_to_be_turned_back():
    script = against_ben().turn_back("AC 2C").turn_back("3C 4C")
    assert robot_wish(script.game) is None
    script.up("5C AD")
    assert ask(script) == "AC"
    script.up("AC")
    assert robot_wish(script.game) is None
    script.down("5C AD")
    assert ask(script) == "AD"


def test_it_goes_on_from_whichever_card_was_turned():
    script = against_ben().turn_back("AC 2C")
    other = "AD" if ask(script) != "AD" else "2D"
    script.up(other)
    assert got_another_card(script.game)
    assert ask(script) == other[0] + "C"
    script.up(other[0] + "C")
    assert not got_another_card(script.game)
    assert script.calls[-1] == "Ben pair"


def test_it_asks_once_and_not_during_a_pause():
    script = against_ben().turn_back("AC 2C")
    ask(script)
    assert new_choice(script.game, script.time + 1) is None
    assert robot_wish(script.correct(Pause, True).game) is None


def test_it_does_not_insist_on_a_pair_that_the_family_has_turned_back():
    script = against_ben().turn_back("AC 2C").turn_back("AD AC").turn_back("3C 4C")
    assert ask(script) not in ("AC", "AD")


def test_it_plays_by_the_rule_in_force():
    script = against_ben("AC AS AD AH 2C 2S", match=Match.COLOUR).turn_back("AD AC").up("AS")
    assert ask(script) == "AC"


def test_a_hint_lasts_one_turn_and_is_no_feat_of_memory():
    script = Script(hints=frozenset({"Ann"})).turn_back("AC 2C")
    assert new_hint(script.game, script.time) is None
    script.turn_back("3C AD")
    script.corrections.append(new_hint(script.game, script.time))
    assert new_hint(script.game, script.time) is None
    for _ in range(2):
        script.up(face(script, hinted_card(script.game)))
    script.take("AC AD")
    analysis = analyse(script.game)
    assert (script.calls[-1], analysis.insights[-1].recall) == ("Ann pair", Recall.HINTED)
    ann = analysis.players["Ann"]
    assert (ann.pairs, ann.memory_pairs, ann.lucky_pairs, ann.hints) == (1, 0, 0, 1)
    assert (hinted_card(script.game), hints_left(script.game, "Ann")) == (None, 2)


def test_the_adaptive_level_follows_the_same_childs_games():
    lost = play_out(against_ben(level=RobotLevel.ADAPTIVE, span=100.0), Random(1)).game
    assert lost.winners == ("Ben",)
    assert adapted_span(["ann"], [lost]) < 50
    assert adapted_span(["Cleo"], [lost]) == FIRST_SPAN


def test_its_first_level_comes_from_the_childs_games_against_others():
    sharp = Script().turn_back("AC 2C").turn_back("3C 4C").keep("AD AC").keep("2D 2C").keep("3D 3C")
    dreamy = Script().turn_back("AC 2C").turn_back("3C 4C").turn_back("4D 5C").turn_back("6C AC")
    dreamy.turn_back("6D 2C")
    assert adapted_span(["Ann"], [dreamy.game]) < FIRST_SPAN < adapted_span(["Ann"], [sharp.game])


def test_it_sits_last_under_a_name_that_nobody_has():
    options = with_robot(GameOptions(("robo", "Ann")), RobotLevel.EASY)
    assert options.players == ("robo", "Ann", "Robo 2")
    assert with_robot(options, RobotLevel.EASY).players == options.players
