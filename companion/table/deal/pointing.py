"""Outlines the card that a player points at, when the finder has found no layout to go by."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.events import Point
from companion.vision.geometry import overlap
from companion.vision.inspector import UNIT, Inspected, Inspector

# Shares of the picture's long side.
WIDTHS = (0.04, 0.055, 0.075, 0.1, 0.135)
SAME_OUTLINE = 0.8


def card_at(inspector: Inspector, image: Image, point: Point) -> Inspected:
    """The outline that most guesses there lead to. The player vouches for it, so it is certain."""
    tried = [
        _outline(point, share * max(image.shape), length, math.radians(degrees))
        for share, length, degrees in itertools.product(WIDTHS, (1, 1.5), range(0, 180, 30))
    ]
    looks = inspector.inspect(image, tried)

    def votes(look: Inspected) -> tuple[bool, float]:
        """An emblem or a half can score as high as the card, but fewer outlines lead to it."""
        same = (one.score for one in looks if overlap(look.corners, one.corners) > SAME_OUTLINE)
        return cv2.pointPolygonTest(look.corners, point, False) >= 0, look.score * sum(same)

    best = max(looks, key=votes)
    return replace(inspector.inspect(image, [best.corners])[0], score=1.0, proposed=1.0)


def _outline(point: Point, width: float, length: float, angle: float) -> Quad:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray((UNIT - 0.5) * (width, width * length) @ [[cos, sin], [-sin, cos]] + point, np.float32)
