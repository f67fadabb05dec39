"""Chooses who made each move: the list order, unless the arms say otherwise for long enough.

Costs are roughly negative log odds. A backward pass gives the cost of the rest of the round for each player
who might be next. The choices are then made forwards, from the true state of the rules.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.options import GameOptions
from companion.rules.round import next_seat

# Any other player must explain the arms this much worse, for the seats to tell who made a move.
CLEAR_COST = 3.5
# Where two sit close together, it takes this much more to believe that one took the other's turn. It is less
# than a wrong reach costs, or the break would be laid on an earlier turn by someone who sits further away.
NEIGHBOUR_COST = 2.5


class Step(NamedTuple):
    """What a move says about the order of play."""

    reaches: tuple[tuple[float, float], ...]
    """Bearings and their weights."""
    success: bool
    stays: bool
    """Whether the turn stays with the player, as after a peek."""
    otherwise_cost: float
    """Of the turn passing although it should stay, or the reverse."""
    jump_cost: float
    """Of anyone but the expected player making the move."""
    player: int | None = None
    """Who the players say made it."""
    whose_turn: int | None = None
    after_blind_spell: bool = False


@dataclass(frozen=True)
class Seats:
    bearings: tuple[float | None, ...]
    apart: tuple[tuple[bool, ...], ...]
    """Whether two players' seats can be told apart."""
    named: bool = False
    """Whether it is known whose seat is whose. After a blind spell, that takes turns from before it."""


class Order:
    """The order of play in one round."""

    def __init__(
        self, options: GameOptions, steps: Sequence[Step], misfits: Sequence[Sequence[float]], seats: Seats
    ) -> None:
        """`misfits` holds, for each step and player, how badly the reaches fit that player's seat."""
        self._steps, self._apart, self._named = steps, seats.apart, seats.named
        self._players = range(len(options.players))
        self._after_miss = [next_seat(options, seat, success=False) for seat in self._players]
        self._after_success = [next_seat(options, seat, success=True) for seat in self._players]
        self._rest = [[0.0] * len(self._players)] * (len(steps) + 1)
        self._as_player = [[0.0]] * len(steps)
        for index in reversed(range(len(steps))):
            step, rest = steps[index], self._rest[index + 1]
            if step.otherwise_cost == math.inf and not step.stays:
                after = self._after_success if step.success else self._after_miss
                onward = [rest[seat] for seat in after]
            else:
                onward = [self._onward(index, seat)[0] for seat in self._players]
            costs = self._as_player[index] = [a + b for a, b in zip(misfits[index], onward, strict=True)]
            if step.player is None and step.whose_turn is None and max(costs) - min(costs) <= step.jump_cost:
                self._rest[index] = costs
            else:
                self._rest[index] = [self._choose(index, seat)[0] for seat in self._players]

    def cost(self, starter: int) -> float:
        return self._rest[0][starter]

    def player(self, index: int, expected: int) -> int:
        return self._choose(index, expected)[1]

    def seats_tell(self, index: int, player: int) -> bool:
        """Whether the arms alone show that this player made the move, whoever was expected."""
        costs = self._as_player[index]
        return all(
            self._named and self._apart[player][other] and costs[other] - costs[player] >= CLEAR_COST
            for other in self._players
            if other != player
        )

    def passes_on(self, index: int, player: int) -> bool:
        """Whether the next player went on after a move at which the turn should have stayed."""
        step = self._steps[index]
        if len(self._players) == 1:  # No arm can tell.
            return step.stays and step.otherwise_cost < 0
        return step.stays and self._onward(index, player)[1] != player

    def path(self, starter: int) -> list[int]:
        """Who made each move, without the rules' few exceptions."""
        players, expected = [], starter
        for index in range(len(self._steps)):
            players.append(self.player(index, expected))
            expected = self._onward(index, players[-1])[1]
        return players

    def _choose(self, index: int, expected: int) -> tuple[float, int]:
        step, costs = self._steps[index], self._as_player[index]
        if step.player is not None:
            return costs[step.player], step.player
        if step.whose_turn is not None:
            expected = step.whose_turn
        best, player = costs[expected], expected
        for seat, apart in enumerate(self._apart[expected]):
            # Rounding must not decide between equal paths: the jump belongs where the arms show it.
            cost = costs[seat] + step.jump_cost + (0 if apart else NEIGHBOUR_COST)
            if cost < best - 1e-6:
                best, player = cost, seat
        return best, player

    def _onward(self, index: int, player: int) -> tuple[float, int]:
        step, rest = self._steps[index], self._rest[index + 1]
        following = (self._after_success if step.success else self._after_miss)[player]
        usual, other = (player, following) if step.stays else (following, player)
        can_tell = self._apart[usual][other] or step.otherwise_cost < 0
        if can_tell and rest[other] + step.otherwise_cost < rest[usual]:
            return rest[other] + step.otherwise_cost, other
        return rest[usual], usual
