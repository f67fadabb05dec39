"""What both games share: a centre, a pile for each player, and whose turn it is.

Cards are numbers and players are seats, their places in the list. The state does not know the faces,
because at a real table nobody does: whoever makes a move says what came of it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Self, TypeAlias

from companion.rules.options import GameOptions

Matches: TypeAlias = Callable[[int, int], bool]
"""Whether two cards make a pair, or may."""


class IllegalMoveError(ValueError):
    """The move cannot be made in this state."""


@dataclass(frozen=True, slots=True)
class RoundState:
    options: GameOptions
    centre: frozenset[int]
    piles: tuple[frozenset[int], ...]
    to_play: int

    @classmethod
    def deal(cls, options: GameOptions, cards: Iterable[int], starter: int = 0) -> Self:
        return cls(options, frozenset(cards), (frozenset(),) * len(options.players), 0).with_turn(starter)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.piles))

    @property
    def leaders(self) -> tuple[int, ...]:
        """Who wins if the round ends now."""
        scores = self.scores
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def is_over(self, matches: Matches) -> bool:
        return not any(matches(a, b) for a, b in combinations(self.centre, 2))

    def with_turn(self, seat: int) -> Self:
        """The players have decided who plays next."""
        if seat == self.to_play:
            return self
        if not 0 <= seat < len(self.piles):
            raise IllegalMoveError(f"There is no seat {seat}.")
        return type(self)(self.options, self.centre, self.piles, seat)

    def miss(self) -> Self:
        return self._pass_on(success=False)

    def pair(self, first: int, second: int) -> Self:
        if first == second:
            raise IllegalMoveError("A pair is two cards.")
        return self._keep(frozenset((first, second)))._pass_on(success=True)

    def _keep(self, cards: frozenset[int]) -> Self:
        if not cards <= self.centre:
            raise IllegalMoveError(f"Card {min(cards - self.centre)} is not in the centre.")
        piles = list(self.piles)
        piles[self.to_play] |= cards
        return type(self)(self.options, self.centre - cards, tuple(piles), self.to_play)

    def _pass_on(self, success: bool) -> Self:
        return self.with_turn(next_seat(self.options, self.to_play, success))


def next_seat(options: GameOptions, seat: int, success: bool) -> int:
    """Who follows a turn, if nobody has to be skipped."""
    return seat if success and options.plays_again(seat) else (seat + 1) % len(options.players)
