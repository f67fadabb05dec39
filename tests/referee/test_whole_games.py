"""Properties of whole games: right under noise, and sane whatever happens."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cards import FACES
from companion.referee import corrections as told
from companion.referee.document import game_document
from companion.referee.game import Game, Result
from companion.referee.replay import call_game
from companion.rules.options import GameKind, GameOptions, Match
from companion.table import events as table
from tests.referee.random_games import faults, random_game
from tests.referee.script import NAMES, place


@pytest.mark.parametrize("kind", GameKind)
def test_noisy_games_come_out_right(kind):
    wrong = {seed: found for seed in range(25) if (found := faults(random_game(seed, kind)))}
    assert len(wrong) <= 1, wrong


def test_two_whole_decks():
    assert faults(random_game(0, GameKind.MEMORY, cards=104)) == []


@pytest.mark.parametrize("kind", GameKind)
def test_called_is_when_a_live_referee_first_said_so(kind):
    truth = random_game(1, kind, cards=20)
    events = truth.events[:150]
    said: dict[tuple[str, Result], float] = {}
    for count, event in enumerate(events, 1):
        for turn in call_game(truth.options, events[:count]).turns:
            if turn.sure:
                said.setdefault((turn.key, turn.result), event.time)
    called = {
        (turn.key, turn.result): turn.called for turn in call_game(truth.options, events).turns if turn.sure
    }
    assert len(called) > 10
    assert called.items() <= said.items()


def any_event(rng: random.Random, time: float) -> table.TableEvent:
    card, reach = rng.randrange(8), rng.choice((None, 0.0, 2.0, 4.0))
    faces = tuple((rng.choice((*FACES[:3], "joker", "back")), rng.choice((0, 0.5, 1))) for _ in range(2))
    likeness = tuple((rng.randrange(8), rng.choice((0, 0.5, 1))) for _ in range(rng.randrange(3)))
    look = table.Look(faces[: rng.randrange(3)], rng.choice((None, "p1+p2")), likeness, rng.choice((0, 1)))
    common = [
        table.TurnedUp(time, place(card), look, reach),
        table.TurnedDown(time, card, reach),
        table.Taken(time, card, reach),
    ]
    rare = [
        table.Dealt(time, tuple(map(place, range(rng.randrange(9))))),
        table.DeckSeen(time, rng.choice(list(table.DeckKind))),
        table.Looked(time, card, look),
        table.Returned(time, place(card), reach),
        table.Shown(time, place(card), look, reach),
        table.Added(time, place(card)),
        table.Removed(time, card),
        table.Moved(time, (place(card),), rng.random()),
        table.PileChanged(time, rng.random()),
        table.Blind(time, time - 5),
        table.Gathered(time),
    ]
    return rng.choice(common * 6 + common[:1] * 8 + rare)


def any_correction(rng: random.Random, time: float, game: Game) -> told.Correction:
    key = rng.choice(["gone", *(turn.key for turn in game.turns)])
    name, result = rng.choice(NAMES), rng.choice(list(Result))
    return rng.choice(
        [
            told.SetResult(time, key, result),
            told.SetPlayer(time, key, name),
            told.SetVictim(time, key, name),
            told.SetFace(time, rng.randrange(9), rng.choice(("AC", "cat"))),
            told.Confirm(time, key),
            told.RemoveTurn(time, key),
            told.AddTurn(
                time, result, rng.choice((None, name)), rng.choice((None, *NAMES)), rng.choice((None, key))
            ),
            told.SetWhoseTurn(time, name),
            told.SetDeck(time, rng.choice(list(table.DeckKind))),
            told.Pause(time, rng.random() < 0.2),
            told.EndRound(time),
            told.Undo(time),
            told.Redo(time),
        ]
    )


def check_sane(game: Game) -> None:
    turns, players = game.turns, game.options.players
    assert [turn.number for turn in turns] == list(range(1, len(turns) + 1))
    assert len({turn.key for turn in turns}) == len(turns)
    assert (game.to_play is None) == game.finished == bool(game.winners)
    assert all(turn.player in players and turn.victim != turn.player for turn in turns)
    worth = {Result.PAIR: 2, Result.STEAL: 1} if game.kind == GameKind.EXTREME else {Result.PAIR: 1}
    for round_ in game.rounds:
        assert sum(round_.scores.values()) == sum(worth.get(turn.result, 0) for turn in round_.turns)
    questions = " ".join(turn.question.text for turn in turns if turn.question)
    assert not any(face in questions for face in game.faces.values())
    json.dumps(game_document(game), allow_nan=False)


def play_at_random(seed: int) -> None:
    """Damage a real game, or make one of sheer noise, and correct it at random."""
    rng = random.Random(seed)
    kind = rng.choice(list(GameKind))
    options = GameOptions(NAMES[: rng.randint(2, 4)], kind, rng.choice(list(Match)), detect_deck=True)
    times = [step * rng.choice((0.2, 1, 1, 1)) + step for step in range(60)]
    events = [any_event(rng, time) for time in (times if rng.random() < 0.2 else sorted(times))]
    if rng.random() < 0.5:
        real = random_game(seed, kind, cards=8).events[:120]
        events = [event if rng.random() < 0.9 else any_event(rng, event.time) for event in real]
        options = replace(options, match=Match.RANK)
    corrections: list[told.Correction] = []
    for count in sorted(rng.choices(range(1, len(events) + 1), k=10)):
        game = call_game(options, events[:count], corrections)
        check_sane(game)
        corrections.append(any_correction(rng, events[count - 1].time, game))
    game = call_game(options, events, corrections)
    check_sane(game)
    assert call_game(options, tuple(events), tuple(corrections)) == game
    ended = call_game(options, events, [*corrections, told.EndRound(1e6)])
    assert ended.finished or game.kind == GameKind.EXTREME


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**9))
def test_any_events_and_corrections_give_a_sane_game(seed):
    play_at_random(seed)
