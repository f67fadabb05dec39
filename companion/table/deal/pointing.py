"""Outlines the card that a player points at, when the finder has found no layout to go by."""

import itertools
import math
from dataclasses import replace

import numpy as np

from companion.arrays import Image, Quad
from companion.table.events import Point
from companion.table.plane.outline import one_card
from companion.vision.inspector import UNIT, Inspected, Inspector

# Shares of the picture's long side.
WIDTHS = (0.04, 0.055, 0.075, 0.1, 0.135)


def card_at(inspector: Inspector, image: Image, point: Point) -> Inspected:
    """The likeliest of many outlines there. The player vouches for it, so it is certain."""
    tried = [
        _outline(point, share * max(image.shape), length, math.radians(degrees))
        for share, length, degrees in itertools.product(WIDTHS, (1, 1.5), range(0, 180, 30))
    ]
    looks = zip(inspector.inspect(image, tried), tried, strict=True)
    best, _ = max(looks, key=lambda look: (one_card(look[0].corners, look[1]), look[0].score))
    return replace(inspector.inspect(image, [best.corners])[0], score=1.0, proposed=1.0)


def _outline(point: Point, width: float, length: float, angle: float) -> Quad:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray((UNIT - 0.5) * (width, width * length) @ [[cos, sin], [-sin, cos]] + point, np.float32)
