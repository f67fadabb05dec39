"""Recognises the very playing cards whose faces the players have corrected."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.arrays import Image, Quad
from companion.vision.correlation import Picture, likeliest_turns
from companion.vision.geometry import straighten
from companion.vision.patch import probability, surface, whole
from companion.vision.reader import Reading

# Cards are aligned at the coarse size, then compared at one that shows a heart from a diamond.
COARSE_SIDE = 40
FINE_SIDE = 72
FINE_BLUR = 0.011
# Cards of one deck that correlate less than this are not worth a closer look.
LEAST_ROUGH_CORRELATION = 0.6
LEAST_CORRELATION = 0.9
MOST_COMPARED = 4
# The same card stays below this misfit, and the next rank or the other suit of its colour above it.
MOST_MISFIT = 0.5
# Even a perfect fit leaves room for the reader and the rest of the game to disagree.
MOST_PROBABILITY = 0.99


@dataclass(frozen=True)
class _Card:
    image: Image
    corners: Quad

    @cached_property
    def coarse(self) -> Picture:
        pixels = straighten(self.image, self.corners, (COARSE_SIDE,) * 2).astype(np.float32)
        return Picture(pixels, surface(COARSE_SIDE, round_card=False))

    @cached_property
    def fine(self) -> Picture:
        pixels = straighten(self.image, self.corners, (FINE_SIDE,) * 2).astype(np.float32)
        return Picture(pixels, surface(FINE_SIDE, round_card=False), FINE_BLUR)


class TaughtFaces:
    def __init__(self) -> None:
        self._taught: list[tuple[str, _Card]] = []

    def teach(self, photo: Image, face: str) -> None:
        """`photo` is the straightened card. A later lesson about the same card replaces an earlier one."""
        card = _Card(photo, whole(photo).corners)
        overruled = {at for at, _ in self._same_as(card) if self._taught[at][0] != face}
        self._taught = [lesson for at, lesson in enumerate(self._taught) if at not in overruled]
        self._taught.append((face, card))

    def recognise(self, image: Image, reading: Reading) -> tuple[str, float] | None:
        """The taught face and its probability, if this is one of the taught cards."""
        same = self._same_as(_Card(image, reading.corners))
        if not same:
            return None
        at, misfit = min(same, key=lambda match: match[1])
        return self._taught[at][0], min(probability(1.5 + 12 * (1 - misfit / MOST_MISFIT)), MOST_PROBABILITY)

    def _same_as(self, card: _Card) -> list[tuple[int, float]]:
        """The lessons that show this card, with their misfits."""
        if not self._taught:
            return []
        turns = card.coarse.turn_scores(
            np.array([one.coarse.rings for _, one in self._taught]), any_turn=False
        )
        same = []
        for at in np.argsort(-turns.max(axis=1))[:MOST_COMPARED].tolist():
            if turns[at].max() >= LEAST_ROUGH_CORRELATION:
                least = min(misfit(card, self._taught[at][1], turn) for turn in likeliest_turns(turns[at]))
                if least < MOST_MISFIT:
                    same.append((at, least))
        return same


def misfit(card: _Card, taught: _Card, turn: int) -> float:
    warp = card.coarse.lay_over(taught.coarse, [turn], LEAST_ROUGH_CORRELATION)
    if warp is None:
        return np.inf
    agreement = card.fine.agreement(taught.fine, card.fine.refine(taught.fine, warp))
    return agreement.misfit if agreement.correlation >= LEAST_CORRELATION else np.inf
