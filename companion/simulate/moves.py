"""A game's script: who turns which cards, and what comes of it. It knows nothing of places or times."""

from dataclasses import dataclass

from companion.referee.game import FoulKind, Result


@dataclass(frozen=True)
class Move:
    player: int
    cards: tuple[int, ...]
    result: Result | None
    """None for a peek or an early steal, which are no turns."""
    foul: FoulKind | None = None
    third: int | None = None
    overlooked: bool = False
    named: int | None = None
    """The opponent who is asked for loot."""
    handed_over: int | None = None
    could_be_from: tuple[int, ...] = ()


@dataclass(frozen=True)
class RoundScript:
    cards: tuple[int, ...]
    moves: tuple[Move, ...]
    scores: tuple[int, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player for player, score in enumerate(self.scores) if score == max(self.scores))


@dataclass(frozen=True)
class Script:
    rounds: tuple[RoundScript, ...]
    winners: tuple[int, ...]
    """Empty if the film stops before the game is won."""
