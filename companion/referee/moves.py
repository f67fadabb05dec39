"""A move: what came of a play or an added turn, before it is known who made it."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.referee.edits import Edit
from companion.referee.flips import Flip, Moment
from companion.referee.game import CARDS_WON, SUCCESSES, FoulKind, Result


class Unsure(Enum):
    """Why the players are asked about a move."""

    KEPT_UNLIKE = auto()
    UNSEEN = auto()
    HALF_SEEN = auto()


class Gap(Enum):
    """What lies between a move and the one before it, and so what a change of player means."""

    NONE = auto()
    BLIND = auto()
    PLAYERS_SPOKE = auto()


@dataclass(eq=False, slots=True)
class Move:
    key: str
    moment: Moment
    result: Result | None
    """None for a foul or a flicker. If the next player goes on after it, it was a turn after all."""
    called: float
    flips: tuple[Flip, ...] = ()
    settled: bool = True
    sure: bool = True
    foul: FoulKind | None = None
    foul_time: float = 0.0
    cards_owed: int = 0
    unsure: Unsure | None = None
    partly_blind: bool = False
    """The camera was blind while a lone card lay face up, so it may have had a second."""
    suspect: Flip | None = None
    """The other card, if a lone one turns out to be half of a miss."""
    gap: Gap = Gap.NONE
    whose_turn: str | None = None
    """Who the players said was to play."""
    player: str | None = None
    victim: str | None = None
    edit: Edit | None = None
    added: bool = False

    @property
    def success(self) -> bool:
        return self.result in SUCCESSES

    @property
    def cards_won(self) -> int:
        """From the centre."""
        return CARDS_WON.get(self.result, 0)
