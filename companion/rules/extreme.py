"""Memo Extreme: rounds with steals, scored in cards, and the bags that they win."""

from dataclasses import dataclass
from typing import Self

from companion.rules.options import GameOptions
from companion.rules.round import IllegalMoveError, Matches, RoundState, next_seat

BAGS_TO_WIN = 2
DECKS = ("blue", "green")


class ExtremeRound(RoundState):
    __slots__ = ()

    def victims(self, thief: int) -> tuple[int, ...]:
        """The opponents who hold cards. With none, a steal is not allowed."""
        return tuple(seat for seat, pile in enumerate(self.piles) if pile and seat != thief)

    def can_move(self, seat: int) -> bool:
        return len(self.centre) >= 2 or bool(self.centre and self.victims(seat))

    def is_over(self, matches: Matches) -> bool:
        """Whether nobody can take any card that is left."""
        held = frozenset().union(*self.piles)
        return super().is_over(matches) and not any(matches(a, b) for a in self.centre for b in held)

    def steal(self, card: int, victim: int, handed_over: int) -> Self:
        if victim not in self.victims(self.to_play) or handed_over not in self.piles[victim]:
            raise IllegalMoveError(f"Card {handed_over} is not in the pile of an opponent at seat {victim}.")
        piles = list(self.piles)
        piles[victim] -= {handed_over}
        piles[self.to_play] |= {handed_over}
        return type(self)(self.options, self.centre, tuple(piles), self.to_play).keep_alone(card)

    def keep_alone(self, card: int) -> Self:
        """A success that brings only the centre card, for when the players allow a steal from no pile."""
        return self._keep(frozenset((card,)))._pass_on(success=True)

    def _pass_on(self, success: bool) -> Self:
        seat = next_seat(self.options, self.to_play, success)
        # Only a player who holds all cards but the last has no move, so at most one is skipped.
        if self.centre and not self.can_move(seat):
            seat = next_seat(self.options, seat, success=False)
        return self.with_turn(seat)


@dataclass(frozen=True)
class Heist:
    """A whole game, between its rounds."""

    bags: tuple[int, ...]
    starter: int = 0
    rounds_played: int = 0

    @classmethod
    def begin(cls, options: GameOptions) -> Self:
        return cls((0,) * len(options.players))

    @property
    def deck(self) -> str:
        """The colour of the backs in the coming round."""
        return DECKS[self.rounds_played % len(DECKS)]

    @property
    def master_thieves(self) -> tuple[int, ...]:
        return tuple(seat for seat, bags in enumerate(self.bags) if bags >= BAGS_TO_WIN)

    def after(self, winners: tuple[int, ...], started_by: int) -> Self:
        """Award a round's bags. The start passes on from whoever really had it."""
        if self.master_thieves:
            raise IllegalMoveError("The game is over.")
        bags = tuple(count + (seat in winners) for seat, count in enumerate(self.bags))
        return type(self)(bags, (started_by + 1) % len(bags), self.rounds_played + 1)
