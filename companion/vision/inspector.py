"""Takes a close look at one place where a card is expected.

The finder must search, and so draws rough outlines. Here the place is straightened first, which leaves a
small network little to do but correct the corners, and describe what the card shows.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision.finder import VISIBLE_CELLS, Found
from companion.vision.geometry import straighten
from companion.vision.onnx_model import Model

SIDE = 64
MARGIN = 0.3
"""Around the expected card, in shares of its width and height."""
MASK_SIDE = 16
UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
# Corners that had to be moved further than this share of the card are looked at again from there.
FAR = 0.12
# ...once for anything that may be a card. From an emblem to the ends of a long tile takes more steps.
LEAST_SCORES = (0.3, 0.9, 0.9)
FINDER_WEIGHT, FINDER_MOST = 1.5, 4.5
SAME_DESIGN = 0.65
"""The cosine at which two designs are as likely the same as not."""

_GRID = (UNIT * (VISIBLE_CELLS + 1) - 1).astype(np.float32)


@dataclass(frozen=True)
class Inspected(Found):
    """Its score is the probability that a card lies there."""

    design: Array
    """A unit vector that is the same for all backs of one deck."""
    clarity: float
    """The log odds for each unit of cosine between two designs. It is low where little can be seen."""
    proposed: float = 1.0
    """The finder's score, if it proposed the place. It sees more around it, and so knows patterns."""

    @cached_property
    def certainty(self) -> float:
        """The log odds of a whole card, by both models."""
        return log_odds(self.score) + FINDER_WEIGHT * min(log_odds(self.proposed), FINDER_MOST)


def log_odds(score: float) -> float:
    return math.log(max(score, 1e-4) / max(1 - score, 1e-4))


class Inspector:
    def __init__(self) -> None:
        self._model = Model("inspector")

    def inspect(self, image: Image, quads: Sequence[Quad]) -> list[Inspected]:
        looks = self._run(image, quads)
        for least in LEAST_SCORES:
            again = [i for i, (seen, moved) in enumerate(looks) if moved > FAR and seen.score > least]
            for index, look in zip(
                again, self._run(image, [looks[i][0].corners for i in again]), strict=True
            ):
                looks[index] = look
        return [seen for seen, _ in looks]

    def _run(self, image: Image, quads: Sequence[Quad]) -> list[tuple[Inspected, float]]:
        if not len(quads):
            return []
        crops = np.stack([straighten(image, quad, (SIDE, SIDE), MARGIN) for quad in quads])
        return [_inspected(*outputs) for outputs in zip(quads, *self._model.run(crops), strict=True)]


def corrected(quad: Quad, shifts: Array, hidden: Array) -> tuple[Quad, Array]:
    """The corners in the image and `Found.visible`, from a network's answer about the crop of `quad`."""
    corners = UNIT + shifts
    if not cv2.isContourConvex(corners):
        corners = UNIT
    in_mask = (corners + MARGIN) * np.float32(len(hidden) / (1 + 2 * MARGIN)) - 0.5
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warp = cv2.getPerspectiveTransform(_GRID, in_mask)
    visible = 1 - cv2.warpPerspective(hidden, warp, (VISIBLE_CELLS,) * 2, flags=flags)
    to_image = cv2.getPerspectiveTransform(UNIT, np.asarray(quad, np.float32))
    return cv2.perspectiveTransform(corners[None], to_image)[0], visible


def _inspected(
    quad: Quad, score: Array, shifts: Array, hidden: Array, design: Array, clarity: Array
) -> tuple[Inspected, float]:
    corners, visible = corrected(quad, shifts, hidden)
    card = float(score) * cv2.isContourConvex(UNIT + shifts)
    return Inspected(corners, card, visible, design, float(clarity)), float(np.abs(shifts).max())
