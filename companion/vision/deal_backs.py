"""Knows this deal's backs in three networks' terms, and lets each make up for the faults of the others."""

import math
from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.back_bank import SIDE, BackBank
from companion.vision.correlation import Picture
from companion.vision.deck_back import DeckBack
from companion.vision.embedder import UNLIKE_COSINE, Subject, shared_embedder
from companion.vision.finder import Found
from companion.vision.gallery import SURE_LOG_ODDS, Weights, compare
from companion.vision.inspector import Inspected, log_odds
from companion.vision.levels import hue_gap, log_levels
from companion.vision.patch import cut, surface
from companion.vision.place_net import Answer, Shows

# The picture network's distance from the backs speaks for a face above this, and its logarithm has this
# weight. All evidence fades to nothing at that cover. These and the next were tuned on simulated games.
EVEN_DISTANCE, DISTANCE_WEIGHT, BLIND_COVER = 0.45, 3.2, 0.5
# The weights of how well the card fits a back: alone, and beside a hand, whose shadow spoils the fit.
FIT_WEIGHT, SHADED_FIT_WEIGHT = 0.65, 0.3
# A steep view or a finger makes another picture of a back too, so a sure place network is not overruled.
MOST_FOR_A_FACE = 3.6
# Above these cosines the fit is a foregone conclusion.
ALIKE, ALIKE_BLURRED = 0.95, 0.9
# A cloth can fool the place network outright, and can have the back's design. So neither counts for more.
SUREST_PLACE, SUREST_DESIGN = 4.0, 3.0
# The networks share some faults, so their votes must add up to this, unless a back lay there.
CARD_DOUBT = 3.0
# The inspector takes toys for faces, and loses the edge of a pale one. So here the place network counts more.
FACE_PLACE_WEIGHT, FACE_EDGES_WEIGHT = 2.0, 0.65


class DealBacks:
    def __init__(self, bank: BackBank, squares: Sequence[Image], design: DeckBack) -> None:
        """The place network takes the `bank`. `squares` are all the backs, in all the table's lights."""
        self.bank, self._squares, self.design = bank, squares[:: len(squares) // 32 + 1], design

    def face_evidence(self, image: Image, found: Found, alone: bool = False) -> float:
        """Log odds that a card is a face, because the picture network describes it unlike the backs.

        The place network may overlook a picture in the colours of the back or of a hand. A card is
        `alone` if it lies still with no arm near.
        """
        if not self._squares or found.cover >= BLIND_COVER:
            return 0.0
        patch = cut(image, found, SIDE, round_card=True)
        vector = shared_embedder().embed(patch.pixels, patch.seen)
        (likest, cosine), (_, blurred) = (_runner_up(vectors @ vector) for vectors in self._vectors)
        # While the lens hunts for its focus, a fine print melts. But many a faint face is much like that.
        cosine = max(cosine, blurred * (blurred >= ALIKE_BLURRED))
        fit = None
        if UNLIKE_COSINE < cosine < ALIKE:
            fit = _laid_over(Picture(patch.pixels, patch.seen), self._squares[likest], cosine)
        same = math.copysign(SURE_LOG_ODDS, cosine - ALIKE) if fit is None else fit
        apart = math.log((1.03 - cosine) / (EVEN_DISTANCE + found.cover))
        evidence = DISTANCE_WEIGHT * apart - (FIT_WEIGHT if alone else SHADED_FIT_WEIGHT) * same
        # Small figures on one ground are all described alike, so in good light only a print that fits tells.
        least, most = (min(-same, 0), MOST_FOR_A_FACE) if alone else (-SURE_LOG_ODDS, MOST_FOR_A_FACE / 2)
        # A bad outline or a shadow keeps a back from lining up at all. What lines up and differs is no back.
        if fit is not None and fit < 0:
            least, most = -FIT_WEIGHT * fit, MOST_FOR_A_FACE
        return min(max(evidence, least), most) * (1 - found.cover / BLIND_COVER)

    def card_evidence(self, answer: Answer, look: Inspected, back_lay_there: bool = False) -> float:
        """Log odds that a card lies there: by its place, by its edges, and for a back by its design."""
        place, edges = log_odds(answer.score), log_odds(look.score)
        doubt = 0 if back_lay_there else CARD_DOUBT
        if answer.shows[Shows.FACE] > answer.shows[Shows.BACK]:
            return FACE_PLACE_WEIGHT * place + FACE_EDGES_WEIGHT * edges - doubt
        design = min(self.design.log_odds(look), SUREST_DESIGN)
        return min(place, SUREST_PLACE) + edges + design - doubt

    def hue_gap(self, colour: Array) -> float:
        """How far a log colour is from the mean of nearly every back, in light or in shadow."""
        gaps = sorted(hue_gap(colour, back) for back in self._colours)
        return gaps[len(gaps) // 5] if gaps else 0.0

    @cached_property
    def _colours(self) -> list[Array]:
        """As in a thumbnail, where a fine print has melted before the logarithm is taken."""
        small = (cv2.resize(back[4:-4, 4:-4], (8, 8), interpolation=cv2.INTER_AREA) for back in self._squares)
        return [log_levels(back).mean(axis=(0, 1)) for back in small]

    @cached_property
    def _vectors(self) -> tuple[Array, ...]:
        """Of the backs, and of a few of them blurred."""
        blurred = [cv2.GaussianBlur(back, (0, 0), blur) for back in self._squares[:4] for blur in (1.5, 3)]
        seen = surface(SIDE, round_card=True)
        return tuple(
            np.array([shared_embedder().embed(one, seen) for one in some])
            for some in (self._squares, blurred)
        )


def _runner_up(cosines: Array) -> tuple[int, float]:
    """The likest may be a face that passed for a back at the deal."""
    index = int(np.argsort(cosines)[-2:][0])
    return index, float(cosines[index])


def _laid_over(card: Picture, square: Image, cosine: float) -> float | None:
    """The log odds that they are one picture, if their figures can be lined up."""
    back = Picture(square.astype(np.float32), surface(SIDE, round_card=True))
    agreement = compare(card, back, card.turn_scores(back.rings[None], any_turn=True)[0])
    return _weights().log_odds(agreement, cosine) if agreement else None


@cache
def _weights() -> Weights:
    return shared_embedder().weights(Subject.PICTURES)
