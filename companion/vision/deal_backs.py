"""Knows this deal's backs in three networks' terms, and lets each make up for the faults of the others."""

import math
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from companion.arrays import Array, Image
from companion.vision.back_bank import SIDE, BackBank
from companion.vision.deck_back import DeckBack
from companion.vision.embedder import Embedder
from companion.vision.finder import Found
from companion.vision.inspector import Inspected, log_odds
from companion.vision.patch import cut, surface
from companion.vision.place_net import Answer, Shows

# In plain view, a card is as likely a face as a back at this distance from the backs. The log odds grow by
# the second times its logarithm, and fade to nothing at the third. All were fitted on simulated games.
EVEN_DISTANCE, STEEPNESS, BLIND_COVER = 0.3, 6.0, 0.5
# A cloth can fool the place network outright, and can have the back's design. So neither counts for more.
SUREST_PLACE, SUREST_DESIGN = 4.0, 3.0
# The networks share some faults, so their votes must add up to this.
CARD_DOUBT = 3.0


class DealBacks:
    def __init__(self, bank: BackBank, squares: Sequence[Image], design: DeckBack) -> None:
        """The place network takes the `bank`. `squares` are all the backs, in all the table's lights."""
        self.bank, self._squares, self._design = bank, squares, design

    def face_evidence(self, image: Image, found: Found) -> float:
        """Log odds that a card is a face, because the picture network describes it unlike the backs.

        The place network may overlook a picture in the colours of the back or of a hand.
        """
        if not self._squares or found.cover >= BLIND_COVER:
            return 0.0
        patch = cut(image, found, SIDE, round_card=True)
        # The likest may be a face that passed for a back at the deal.
        cosine = np.sort(self._vectors @ _embedder().embed(patch.pixels, patch.seen))[-2:][0]
        unlike = STEEPNESS * math.log((1.03 - cosine) / (EVEN_DISTANCE + found.cover))
        return max(unlike, -8) * (1 - found.cover / BLIND_COVER)

    def card_evidence(self, answer: Answer, look: Inspected) -> float:
        """Log odds that a card lies there: by its place, by its edges, and for a back by its design."""
        place, edges = log_odds(answer.score), log_odds(look.score)
        if answer.shows[Shows.FACE] > answer.shows[Shows.BACK]:
            return place + edges - CARD_DOUBT
        design = min(self._design.log_odds(look), SUREST_DESIGN)
        return min(place, SUREST_PLACE) + edges + design - CARD_DOUBT

    @cached_property
    def _vectors(self) -> Array:
        some = self._squares[:: len(self._squares) // 32 + 1]
        return np.array([_embedder().embed(back, surface(SIDE, round_card=True)) for back in some])


@cache
def _embedder() -> Embedder:
    return Embedder()
