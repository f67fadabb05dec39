"""Learns what on this table passes for a card and is none. A pattern repeats, so once seen it is known."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.arrays import Array
from companion.vision.inspector import Inspected

# Most cards have a certainty of 8 to 16, and most patterns less than 3. Hardly any pattern reaches this.
NO_PATTERN = 10.0
# What any card needs that has been turned. Faces are seen less surely than backs.
LEAST_CERTAINTY = 1.0
# It is the pattern again if it agrees by this cosine with a piece that was not much less certain.
SAME_PATTERN, CLEARER = 0.8, 4.0
MOST_PIECES = 64


class Pattern:
    def __init__(self, pieces: Sequence[Inspected] = ()) -> None:
        self._pieces: deque[tuple[Array, float]] = deque(maxlen=MOST_PIECES)
        for piece in pieces:
            self.note(piece)

    def note(self, piece: Inspected) -> None:
        if piece.certainty < NO_PATTERN:
            self._pieces.append((piece.design, piece.certainty))

    def explains(self, found: Inspected) -> bool:
        if not LEAST_CERTAINTY <= found.certainty < NO_PATTERN:
            return found.certainty < LEAST_CERTAINTY
        return any(
            found.certainty < certainty + CLEARER and np.dot(design, found.design) > SAME_PATTERN
            for design, certainty in self._pieces
        )
