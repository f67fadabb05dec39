"""How many turns a player who forgets nothing needs on average.

The player takes a known pair at once. Otherwise they turn a new card, and then its partner if they know
one, or else another new card. Every pair costs one turn, so only the misses are in doubt.

Think of the cards in the random order in which they are first turned, and call a card an *opener* if no
unmatched partner came before it. A turn that starts with an opener uses two new cards, and any other card
ends a turn. So an opener starts a turn when the run of openers just before it has even length, and that
turn is a miss unless the next card happens to match. "Even length" is the alternating sum of "at least 0,
1, 2... long", which leaves one thing to count: the deals with `before` cards followed by `run` openers.
That count is built up one group of cards at a time.

The obvious recurrence, over what is left of every group, gives the same figures (the tests compare them)
but has 200,000 states for two decks matched on rank, and far more for zebra.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import comb, factorial

import numpy as np

from companion.arrays import Array

Ways = Counter[tuple[int, int]]
"""For (before, run): the ways to choose which cards come before the run, and which are in it."""


@dataclass(frozen=True, order=True)
class Alike:
    """Cards of which any two are a pair."""

    cards: int

    @property
    def pairs(self) -> int:
        return self.cards // 2

    def ways(self) -> tuple[Ways, Ways]:
        """The ways to make a run, and those that also set aside its last card and a lucky match."""
        runs, lucky = Ways(), Ways()
        for before in range(self.cards + 1):
            chosen, left = comb(self.cards, before), self.cards - before
            runs[before, 0] = chosen
            if before % 2 == 0 and left:
                runs[before, 1] = chosen * left
                lucky[before, 0] = chosen * left * (left - 1)
        return runs, lucky


@dataclass(frozen=True, order=True)
class Opposites:
    """The cards of one rank under the zebra rule: a pair is one red card and one black."""

    red: int
    black: int

    @property
    def cards(self) -> int:
        return self.red + self.black

    @property
    def pairs(self) -> int:
        return min(self.red, self.black)

    def ways(self) -> tuple[Ways, Ways]:
        runs, lucky = Ways(), Ways()
        for red, black in product(range(self.red + 1), range(self.black + 1)):
            chosen = comb(self.red, red) * comb(self.black, black)
            runs[red + black, 0] += chosen
            reds_left, blacks_left = self.red - red, self.black - black
            for lead, left, others in (
                (red - black, reds_left, blacks_left),
                (black - red, blacks_left, reds_left),
            ):
                # A colour opens only while none of the other colour is waiting for it.
                for run in range(left if lead >= 0 else 0):
                    runs[red + black, run + 1] += chosen * comb(left, run + 1)
                    lucky[red + black, run] += chosen * left * comb(left - 1, run) * others
        return runs, lucky


Group = Alike | Opposites


@lru_cache(maxsize=64)
def expected_turns(groups: tuple[Group, ...]) -> float:
    cards = sum(group.cards for group in groups)
    pairs = sum(group.pairs for group in groups)
    runs, lucky = np.zeros((2, cards + 1, cards + 1))
    runs[0, 0] = 1
    for group in groups:
        own_runs, own_lucky = group.ways()
        runs, lucky = _combine(runs, own_runs), _combine(lucky, own_runs) + _combine(runs, own_lucky)
    runs[:, 0] = 0
    if cards - 2 * pairs == 1:
        # A last card that lies alone makes no turn.
        np.fill_diagonal(np.fliplr(runs), 0)
    opened = -_alternating_chance(runs, cards, set_aside=0)
    return pairs + opened - _alternating_chance(lucky, cards, set_aside=2)


def _combine(table: Array, ways: Ways) -> Array:
    size = len(table)
    combined = np.zeros_like(table)
    for (before, run), count in ways.items():
        combined[before:, run:] += count * table[: size - before, : size - run]
    return combined


def _alternating_chance(table: Array, cards: int, set_aside: int) -> float:
    """The chances of the deals that `table` counts, with the sign turned for runs of odd length."""
    orders = [factorial(count) for count in range(cards + 1)]
    total = 0.0
    for before, run in np.argwhere(table).tolist():
        share = orders[before] * orders[run] * orders[cards - before - run - set_aside] / orders[cards]
        total += (-1) ** run * float(table[before, run]) * share
    return total
