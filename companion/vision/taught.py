"""Recognises the very playing cards whose faces the players have corrected."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.arrays import Image, Quad
from companion.cards import FACES
from companion.vision.correlation import Picture, likeliest_turns
from companion.vision.geometry import straighten
from companion.vision.patch import probability, surface, whole
from companion.vision.reader import Reading

# Cards are aligned at the coarse size, then compared at one that shows a heart from a diamond.
COARSE_SIDE = 40
FINE_SIDE = 72
FINE_BLUR = 0.011
# Cards of one deck that correlate less than this are not worth a closer look.
LEAST_ROUGH_CORRELATION = 0.7
LEAST_CORRELATION = 0.9
MOST_COMPARED = 4
# The other suit of the same colour stays above this misfit even at 50 pixels, and so does the next rank.
STRICT_MISFIT = 0.58
# Where the reader sees neither the taught rank nor the taught suit, this is no such neighbour.
LENIENT_MISFIT = 0.8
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
        overruled = {
            at for at, fit in self._misfits(card) if fit < STRICT_MISFIT and self._taught[at][0] != face
        }
        self._taught = [lesson for at, lesson in enumerate(self._taught) if at not in overruled]
        self._taught.append((face, card))

    def recognise(self, image: Image, reading: Reading) -> tuple[str, float] | None:
        """The taught face and its probability, if this is one of the taught cards."""
        misfits = self._misfits(_Card(image, reading.corners))
        if not misfits:
            return None
        at, misfit = min(misfits, key=lambda match: match[1])
        face, read = self._taught[at][0], FACES[int(reading.faces.argmax())]
        neighbour = read != face and (read[:-1] == face[:-1] or read[-1] == face[-1])
        margin = 1 - misfit / (STRICT_MISFIT if neighbour else LENIENT_MISFIT)
        return (face, min(probability(1.5 + 12 * margin), MOST_PROBABILITY)) if margin > 0 else None

    def _misfits(self, card: _Card) -> list[tuple[int, float]]:
        """The lessons that come near this card, and how near."""
        if not self._taught:
            return []
        turns = card.coarse.turn_scores(
            np.array([one.coarse.rings for _, one in self._taught]), any_turn=False
        )
        return [
            (at, _misfit(card, self._taught[at][1], turn))
            for at in np.argsort(-turns.max(axis=1))[:MOST_COMPARED].tolist()
            if turns[at].max() >= LEAST_ROUGH_CORRELATION
            for turn in likeliest_turns(turns[at])
        ]


def _misfit(card: _Card, taught: _Card, turn: int) -> float:
    warp = card.coarse.lay_over(taught.coarse, [turn], LEAST_ROUGH_CORRELATION)
    if warp is None:
        return np.inf
    agreement = card.fine.agreement(taught.fine, card.fine.refine(taught.fine, warp))
    return agreement.misfit if agreement.correlation >= LEAST_CORRELATION else np.inf
