from dataclasses import replace

import pytest

from companion.referee.game import Asks, Foul, FoulKind, Game, Question, Result, Round, Turn, TurnCard
from companion.rules.options import GameKind
from companion.simulate.scoring import Outcome, answer_questions, judge_result, score
from companion.simulate.trial import judge_events
from tests.simulate.films import tiny_film

WHO = Question(Asks.VICTIM, ("Ann", "Ben"), "Who gave the card?")


def perfectly_called(film):
    (true,) = film.truth["rounds"]
    turns = tuple(
        Turn(
            str(number),
            number,
            turn["player"],
            Result(turn["result"]),
            turn["clear"],
            tuple(TurnCard(0, card["face"], tuple(card["at"]), card["shown"]) for card in turn["cards"]),
            turn.get("from"),
        )
        for number, turn in enumerate(true["turns"], 1)
    )
    round_, winners = (
        Round(turns, true["scores"], true["scores"], true["winners"]),
        tuple(film.truth["winners"]),
    )
    return Game(
        film.options, film.options.game, (round_,), None, {}, {}, winners=winners, finished=bool(winners)
    )


def with_turns(game, turns):
    return replace(game, rounds=(replace(game.rounds[0], turns=tuple(turns)),))


def first_turn(game, **changes):
    return with_turns(game, [replace(game.turns[0], **changes), *game.turns[1:]])


def first_cards(game, **changes):
    return first_turn(game, cards=tuple(replace(card, **changes) for card in game.turns[0].cards))


@pytest.mark.parametrize("kind", GameKind)
def test_right_calls_are_clean(kind):
    film = tiny_film(kind)
    assert score(film.truth, perfectly_called(film)) == []


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda game: first_turn(game, player="Ben"), "called Ben's miss"),
        (lambda game: first_turn(game, result=Result.PAIR), "called Ann's pair"),
        (lambda game: first_turn(game, called=30.0), "called nothing"),
        (lambda game: first_cards(game, face="unknown"), "unknown at"),
        (lambda game: first_cards(game, at=(0, 0)), "called nothing"),
        (
            lambda game: with_turns(game, [*game.turns, replace(game.turns[0], key="again")]),
            "invented Ann's miss",
        ),
        (
            lambda game: with_turns(game, [replace(turn, question=WHO) for turn in game.turns]),
            "2 would be fair",
        ),
        (lambda game: replace(game, fouls=(Foul(FoulKind.PEEK, "Ann", 3.0),)), "invented the foul peek"),
        (lambda game: replace(game, finished=False), "finished False"),
        (
            lambda game: replace(game, rounds=(replace(game.rounds[0], scores={"Ann": 1, "Ben": 1}),)),
            "rounds ended",
        ),
    ],
)
def test_any_difference_is_a_fault(spoil, told):
    film = tiny_film()
    assert any(told in fault.text for fault in score(film.truth, spoil(perfectly_called(film))))


def test_the_players_say_who_was_robbed():
    film = tiny_film(GameKind.EXTREME)
    right = perfectly_called(film)
    steal = next(turn for turn in right.turns if turn.victim)
    unsure = with_turns(
        right, [replace(t, victim=t.player, question=WHO) if t is steal else t for t in right.turns]
    )
    answers = []
    assert score(film.truth, unsure) != []
    assert answer_questions(film.truth, unsure, lambda answer: answers.append(answer) or right) == (right, 1)
    assert [(answer.turn, answer.victim) for answer in answers] == [(steal.key, steal.victim)]


def test_a_question_about_who_played_is_not_answered_with_the_victim():
    film = tiny_film(GameKind.EXTREME)
    game = perfectly_called(film)
    asked = tuple(replace(turn, question=replace(WHO, asks=Asks.PLAYER)) for turn in game.turns)
    assert any(turn.victim for turn in asked)
    game = replace(game, rounds=(replace(game.rounds[0], turns=asked),))
    assert answer_questions(film.truth, game, lambda answer: game) == (game, 0)


def test_a_lifted_card_may_be_called_anywhere_on_its_way():
    film = tiny_film()
    game = perfectly_called(film)
    card = film.truth["rounds"][0]["turns"][0]["cards"][0]
    card["via"], card["at"] = [card["at"]], [-500, -500]
    assert score(film.truth, game) == []


def test_the_faces_of_an_unreadable_deck_need_no_names():
    film = tiny_film()
    assert score(film.truth | {"faces": False}, first_cards(perfectly_called(film), face="unknown")) == []


def test_a_wrong_result_needs_a_question_or_a_doubt_and_a_clean_game_has_no_doubt(monkeypatch):
    film = tiny_film()
    right = perfectly_called(film)
    wrong = replace(right, rounds=(replace(right.rounds[0], scores={"Ann": 1, "Ben": 1}),))
    assert judge_result(film.truth, right) is Outcome.RIGHT
    assert judge_result(film.truth, wrong) is Outcome.SILENTLY_WRONG
    assert judge_result(film.truth, first_turn(wrong, question=WHO)) is Outcome.WRONG_BUT_SAID
    doubts = {"doubts": [{"kind": "blind", "text": "I saw nothing."}]}
    monkeypatch.setattr("companion.simulate.scoring.game_document", lambda game: doubts)
    assert judge_result(film.truth, wrong) is Outcome.WRONG_BUT_SAID
    assert [fault.text for fault in score(film.truth, right)] == ["doubt: I saw nothing."]


@pytest.mark.parametrize(
    ("spoil", "passed", "bothered"),
    [
        (lambda game: game, True, False),
        (lambda game: first_turn(game, question=WHO), True, True),
        (lambda game: with_turns(game, [replace(turn, question=WHO) for turn in game.turns]), False, True),
        (lambda game: first_turn(game, question=WHO, player="Ben"), False, False),
    ],
)
def test_a_question_in_a_game_that_was_called_rightly_is_counted(monkeypatch, spoil, passed, bothered):
    film = tiny_film()
    monkeypatch.setattr("companion.simulate.trial.call_game", lambda *_: spoil(perfectly_called(film)))
    verdict = judge_events(film, [])
    assert (verdict.passed, verdict.bothered) == (passed, bothered)
