"""What the players can tell the referee.

`time` is the game time at which a correction was made; after the game it is that of the last event.
`turn` is a turn's `key`, not its number, because adding or removing a turn changes the numbers.
"""

from dataclasses import dataclass
from typing import TypeAlias

from companion.referee.game import Hint, Result, RobotChoice
from companion.rules.options import Match
from companion.table.events import DeckKind


@dataclass(frozen=True)
class SetResult:
    time: float
    turn: str
    result: Result


@dataclass(frozen=True)
class SetPlayer:
    time: float
    turn: str
    player: str


@dataclass(frozen=True)
class SetVictim:
    time: float
    turn: str
    victim: str


@dataclass(frozen=True)
class SetFace:
    time: float
    card: int
    face: str


@dataclass(frozen=True)
class Confirm:
    """The call is right as it stands, which closes its question."""

    time: float
    turn: str


@dataclass(frozen=True)
class RemoveTurn:
    time: float
    turn: str


@dataclass(frozen=True)
class AddTurn:
    """A turn that the camera did not see. A game kept by hand consists of these."""

    time: float
    result: Result
    player: str | None = None
    """None for whoever is to play."""
    victim: str | None = None
    before: str | None = None
    """The key of the turn that follows it, or None to put it at `time`."""


@dataclass(frozen=True)
class SetWhoseTurn:
    time: float
    player: str


@dataclass(frozen=True)
class SetDeck:
    time: float
    deck: DeckKind


@dataclass(frozen=True)
class SetMatch:
    """What makes a pair, for the whole game."""

    time: float
    match: Match


@dataclass(frozen=True)
class SetOrder:
    """The same players in another order, for the whole game."""

    time: float
    players: tuple[str, ...]


@dataclass(frozen=True)
class SetCount:
    """The piles as the players have counted them. It ends the round, and settles its questions and doubts."""

    time: float
    scores: tuple[tuple[str, int], ...]
    """Each player's pairs in Memory, and cards in Memo Extreme."""
    round: int = 0
    """Counted from 0."""


@dataclass(frozen=True)
class Pause:
    """While paused, cards may be turned and moved without any call."""

    time: float
    paused: bool


@dataclass(frozen=True)
class EndRound:
    """The round is over as it stands. In Memory that ends the game."""

    time: float


@dataclass(frozen=True)
class Undo:
    """Takes back the latest correction that still holds."""

    time: float


@dataclass(frozen=True)
class Redo:
    time: float


Remark: TypeAlias = RobotChoice | Hint
"""Logged among the corrections, but changes no call and cannot be undone."""

Correction: TypeAlias = (
    SetResult
    | SetPlayer
    | SetVictim
    | SetFace
    | Confirm
    | RemoveTurn
    | AddTurn
    | SetWhoseTurn
    | SetDeck
    | SetMatch
    | SetOrder
    | SetCount
    | Pause
    | EndRound
    | Undo
    | Redo
    | Remark
)
