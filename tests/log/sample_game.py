"""A made-up game with every kind of event and correction, and no field left at its default throughout.

`python -m tests.log.sample_game FILE` writes it as a log; that is how the sample of each format is made.
Its calls do not follow from its events, which shows that a log is read as it was scored.
"""

import sys
from pathlib import Path

import numpy as np

from companion.arrays import Image
from companion.log.game_log import GameLog
from companion.referee import corrections as fix
from companion.referee.game import Asks, Call, Foul, FoulKind, Game, Question, Result, Round, Turn, TurnCard
from companion.rules.options import GameKind, GameOptions, Match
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


def write_sample(path: Path) -> Path:
    with GameLog.create(path, OPTIONS, "Kitchen camera") as log:
        log.append(EVENTS, CORRECTIONS, GAME)
        log.store_card_photo(0, plain_photo(200))
        log.store_table_photo(2.5, plain_photo(100))
    return path


def assert_is_sample(log: GameLog) -> None:
    assert (log.options, log.source, log.keep_photos) == (OPTIONS, "Kitchen camera", True)
    assert log.events == EVENTS
    assert log.corrections == CORRECTIONS
    assert log.game == GAME
    assert np.allclose(log.card_photo(0), plain_photo(200), atol=2)
    assert np.allclose(log.table_photo(2.5), plain_photo(100), atol=2)


if __name__ == "__main__":
    write_sample(Path(sys.argv[1]))
