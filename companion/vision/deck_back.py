"""Learns a deck's back from the dealt table, as the inspector describes it."""

import statistics
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from companion.arrays import Array
from companion.vision.inspector import SAME_DESIGN, Inspected
from companion.vision.patch import probability

# Cards that are to stand for the back must agree by this cosine, which is more than a match needs.
ONE_DESIGN = 0.75


class DeckBack:
    def __init__(self, *packs: Sequence[Inspected]) -> None:
        """Each pack is one card or more, of which most show its back."""
        self._designs = np.array([_commonest(np.array([card.design for card in pack])) for pack in packs])
        self.packs = len(packs)
        self._cards = [card for pack in packs for card in pack]

    def likeness(self, card: Inspected) -> float:
        """The probability that the visible part of the card is this back."""
        return probability(self.log_odds(card))

    def matches(self, card: Inspected) -> bool:
        return self.likeness(card) >= 0.5

    def log_odds(self, card: Inspected) -> float:
        return card.clarity * (float((self._designs @ card.design).max()) - SAME_DESIGN)

    def shortfall(self, card: Inspected) -> float:
        """In log odds, how much less it has the design than the deck's own cards would, as far hidden."""
        return self._usual * (1 - card.cover) - self.log_odds(card)

    @cached_property
    def _usual(self) -> float:
        return statistics.median(map(self.log_odds, self._cards))


def _commonest(designs: Array) -> Array:
    """The middle of the largest group."""
    alike = designs @ designs.T > ONE_DESIGN
    middle = designs[alike[alike.sum(axis=1).argmax()]].sum(axis=0)
    return np.asarray(middle / np.linalg.norm(middle))
