"""A made-up game with every kind of event and correction, and no field left at its default throughout.

`python -m tests.log.sample_game FILE` writes it as a log; that is how the sample of each format is made.
Its calls do not follow from its events, which shows that a log is read as it was scored.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.arrays import Image
from companion.log.database import FORMAT_VERSION
from companion.log.game_log import GameLog
from companion.referee import corrections as fix
from companion.referee.game import (
    Asks,
    Call,
    Doubt,
    DoubtKind,
    Foul,
    FoulKind,
    Game,
    Hint,
    Question,
    Result,
    RobotChoice,
    Round,
    Turn,
    TurnCard,
)
from companion.rules.options import GameKind, GameOptions, Match, Robot, RobotLevel
from companion.table import events as table
from companion.table.events import DeckKind, Look, Place


def place(card: int) -> Place:
    x, y = 20.0 + 80 * (card % 13), 20.5 + 110 * (card // 13)
    return Place(card, ((x, y), (x + 60, y), (x + 60, y + 84), (x, y + 84)))


def plain_photo(grey: int) -> Image:
    return np.full((48, 64, 3), grey, np.uint8)


OPTIONS = GameOptions(("Zoë", "小明"), GameKind.MEMORY, Match.COLOUR, frozenset({"Zoë"}), detect_deck=True)
LOOK = Look((("10S", 0.9), ("10C", 0.1)), "p3", ((1, 0.75),), quality=0.5)
EVENTS: tuple[table.TableEvent, ...] = (
    table.Dealt(1.0, tuple(map(place, range(4)))),
    table.DeckSeen(1.5, DeckKind.STANDARD),
    table.TurnedUp(2.0, place(0), LOOK, reach=0.25),
    table.Looked(2.5, 0, Look()),
    table.TurnedDown(3.0, 0, reach=-1.5),
    table.Taken(4.0, 1, reach=3.0),
    table.Returned(5.0, place(1), reach=2.0),
    table.Shown(6.0, place(9), LOOK, reach=1.0),
    table.Added(7.0, place(4)),
    table.Removed(8.0, 4),
    table.Moved(9.0, (place(2),), turned=0.125),
    table.PileChanged(10.0, 1.75),
    table.Blind(14.0, since=11.0),
    table.Gathered(15.0),
)
CORRECTIONS: tuple[fix.Correction, ...] = (
    fix.SetResult(3.0, "a", Result.PAIR),
    fix.SetPlayer(3.5, "a", "小明"),
    fix.SetVictim(4.0, "b", "Zoë"),
    fix.SetFace(4.5, 0, "10C"),
    fix.Confirm(5.0, "a"),
    fix.RemoveTurn(5.5, "c"),
    fix.AddTurn(6.0, Result.STEAL, "小明", "Zoë", before="a"),
    fix.SetWhoseTurn(6.5, "Zoë"),
    fix.SetDeck(7.0, DeckKind.PICTURES),
    fix.Pause(7.5, paused=True),
    fix.EndRound(8.0),
    fix.Undo(8.5),
    fix.Redo(9.0),
)
PAIR = Turn(
    key="a",
    number=1,
    player="小明",
    result=Result.PAIR,
    called=2.5,
    cards=(TurnCard(0, "10C", (50.0, 62.5), 2.0), TurnCard(1, "10S", (130.0, 62.5), 2.5)),
    first_call=Call("Zoë", Result.STEAL, "小明"),
)
STEAL = Turn(
    key="b",
    number=2,
    player="小明",
    result=Result.STEAL,
    called=6.0,
    cards=(),
    victim="Zoë",
    handed_over=1,
    question=Question(Asks.VICTIM, ("Zoë",), "Who gave the card?"),
    settled=False,
    sure=False,
    added=True,
)
GAME = Game(
    options=OPTIONS,
    kind=GameKind.PICTURES,
    rounds=(
        Round(
            (PAIR,), {"Zoë": 0, "小明": 1}, {"Zoë": 0, "小明": 1}, ("小明",), 1.0, 5.0, (place(0), place(1))
        ),
        Round((STEAL,), {"Zoë": 0, "小明": 2}, {"Zoë": 0, "小明": 0}),
    ),
    to_play="Zoë",
    faces={0: "10C", 1: "10S"},
    bags={"Zoë": 0, "小明": 1},
    fouls=(Foul(FoulKind.PEEK, "Zoë", 3.0, "a", (0,)),),
    winners=("小明",),
    finished=True,
    paused=True,
    awaiting_deal=True,
    cards_owed=2,
    removed=(Turn("c", 3, "Zoë", Result.MISS, 5.0, ()),),
    can_undo=True,
    can_redo=True,
)


class Sample(NamedTuple):
    options: GameOptions
    events: tuple[table.TableEvent, ...]
    corrections: tuple[fix.Correction, ...]
    game: Game


_OPTIONS_2 = replace(OPTIONS, robot=Robot("小明", RobotLevel.EASY, 2.5, 7), hints=frozenset({"Zoë"}))
_CHOICE, _HINT = RobotChoice(11.0, 2), Hint(11.5, "Zoë", 3)
_UNSEEN = replace(PAIR, cards=(PAIR.cards[0], replace(PAIR.cards[1], seen=False)))
VERSIONS = {
    1: Sample(OPTIONS, EVENTS, CORRECTIONS, GAME),
    2: Sample(
        _OPTIONS_2,
        (*EVENTS, table.Hidden(16.0)),
        (
            *CORRECTIONS,
            fix.SetMatch(9.5, Match.ZEBRA),
            fix.SetOrder(10.0, ("小明", "Zoë")),
            fix.SetCount(10.5, (("Zoë", 0), ("小明", 2)), round=1),
            _CHOICE,
            _HINT,
        ),
        replace(
            GAME,
            options=_OPTIONS_2,
            rounds=(replace(GAME.rounds[0], turns=(_UNSEEN,), cards=2, counted=True), GAME.rounds[1]),
            doubts=(Doubt(DoubtKind.COUNT, "The cards do not add up."),),
            centre=frozenset({2, 3}),
            face_up=(3,),
            unreadable_since=2.0,
            robot_choices=(_CHOICE,),
            hints=(_HINT,),
            called_by=2,
        ),
    ),
}
LATEST = VERSIONS[FORMAT_VERSION]


def write_sample(path: Path) -> Path:
    with GameLog.create(path, LATEST.options, "Kitchen camera") as log:
        log.append(LATEST.events, LATEST.corrections, LATEST.game)
        log.store_card_photo(0, plain_photo(200))
        log.store_table_photo(2.5, plain_photo(100))
    return path


def assert_is_sample(log: GameLog, sample: Sample = LATEST) -> None:
    assert (log.source, log.keep_photos) == ("Kitchen camera", True)
    assert Sample(log.options, log.events, log.corrections, log.game) == sample
    assert np.allclose(log.card_photo(0), plain_photo(200), atol=2)
    assert np.allclose(log.table_photo(2.5), plain_photo(100), atol=2)


if __name__ == "__main__":
    write_sample(Path(sys.argv[1]))
