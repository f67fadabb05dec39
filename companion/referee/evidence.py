"""What the referee asks of the readings, whatever the deck, and how sure an answer has to be."""

from collections.abc import Sequence
from typing import Protocol

from companion.referee.flips import Card

# A provisional call costs little if it is wrong, and a late call is a cost on every turn.
SURE_TO_ANNOUNCE = 0.85
# Below this chance of a match, cards surely differ: enough to ask a child for them back, or to end a game.
SURELY_DIFFER = 0.02
NO_IDEA = 0.5


class Evidence(Protocol):
    def chance(self, a: Card, b: Card) -> float:
        """That two cards match, from every look at them and at the rest of the deck."""

    def chance_at(self, a: Card, b: Card, time: float) -> float:
        """The same from the looks at these two until `time`, so that it never changes afterwards."""

    def faces(self, kept: Sequence[tuple[Card, Card]]) -> dict[Card, str]:
        """The likeliest face of each card that was read, given the pairs that the players kept."""
