"""A game of any length as table events, called by the real referee."""

from collections.abc import Iterator

from companion.cards import FACES
from companion.log.game_log import GameLog
from companion.referee.replay import call_game
from companion.rules.options import GameOptions
from companion.table.events import Dealt, Look, TableEvent, Taken, TurnedDown, TurnedUp
from tests.log.sample_game import place

OPTIONS = GameOptions(("Ann", "Ben"))


def deal(cards: int = 52) -> Dealt:
    return Dealt(1.0, tuple(map(place, range(cards))))


def turn(number: int, first: int, second: int) -> Iterator[TableEvent]:
    """The cards are taken if their ranks agree, and turned back otherwise."""
    start = 5.0 * number
    for offset, card in enumerate((first, second)):
        yield TurnedUp(start + offset, place(card), Look(((FACES[card], 0.999),)))
    ending = Taken if first // 4 == second // 4 else TurnedDown
    yield from (ending(start + 3, card) for card in (first, second))


def record(log: GameLog, *events: TableEvent) -> None:
    log.append(events, (), call_game(log.options, (*log.events, *events), log.corrections))


def record_miss(log: GameLog) -> None:
    record(log, *turn(len(log.game.turns) + 1, 0, 4))
