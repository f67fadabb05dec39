"""A card cut out as a square, whatever its shape, with the part of it that can be trusted.

A slanted view can make the long side look the shorter one. In a square that does not matter: any two looks
at one picture differ by a quarter turn, or by any turn if the card is round.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.finder import VISIBLE_CELLS, Found
from companion.vision.geometry import straighten, width

# Corner error, round corners and the side of a thick tile reach this far into a card.
RIM = 0.06
# The map of what is visible is coarse: only well above one half is there no fingertip or its shadow.
SURELY_VISIBLE = 0.7
# From this width on, in pixels, more pixels tell pictures apart no better.
AMPLE_WIDTH = 45
# A step of this many grey levels counts as half an edge. An edge wins by being whole, not by its contrast.
HALF_EDGE = 12
# On a blank card no colour varies by more than this share of its brightness, and these grey levels.
BLANK_CONTRAST, BLANK_NOISE = 0.15, 4


@dataclass(frozen=True)
class Patch:
    pixels: Array
    """Side × side × 3, float32, BGR from 0 to 255."""
    seen: Array
    """Side × side, float32: 1 on the card's own surface, 0 on its rim and under anything."""
    share: float
    """How much of the card is seen, leaving out the rim."""
    quality: float


def cut(image: Image, found: Found, side: int, round_card: bool = False) -> Patch:
    seen = inside = surface(side, round_card)
    share = 1.0
    visible = np.array(found.visible, np.float32)
    if round_card:
        visible[surface(VISIBLE_CELLS, True) == 0] = 1
    if visible.min() < SURELY_VISIBLE:
        seen = inside * (cv2.resize(visible, (side, side)) >= SURELY_VISIBLE)
        share = float(seen.sum() / inside.sum())
    pixels = straighten(image, found.corners, (side, side)).astype(np.float32)
    return Patch(pixels, seen, share, share**2 * min(width(found.corners) / AMPLE_WIDTH, 1))


def whole(photo: Image) -> Found:
    """The card that fills a straightened photo."""
    rows, columns = photo.shape[:2]
    corners = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32) - 0.5
    return Found(corners, 1.0, np.ones((VISIBLE_CELLS, VISIBLE_CELLS), np.float32))


@cache
def surface(side: int, round_card: bool) -> Array:
    y, x = np.abs((np.indices((side, side)) + 0.5) / side - 0.5)
    inside = np.hypot(x, y) < 0.5 - RIM if round_card else (np.maximum(x, y) < 0.5 - RIM) & (x + y < 0.82)
    return np.asarray(inside, np.float32)


def feathered(seen: Array) -> Array:
    """The mask with its edge faded, because blur carries the table and any finger a little further in."""
    return np.asarray(seen * np.clip(cv2.blur(seen, (5, 5)) * 2.6 - 1.6, 0, 1))


def looks_round(image: Image, found: Found) -> bool:
    """Whether its edge cuts the quad's corners off. One card can mislead, so let the deck vote."""
    # With this margin the card spans pixels 8 to 56.
    card = straighten(image, found.corners, (64, 64), margin=1 / 6).astype(np.float32)
    unrolled = cv2.warpPolar(card, (32, 64), (31.5, 31.5), 32, cv2.INTER_LINEAR)
    arcs = unrolled.reshape(4, 16, 32, 3)[:, 3:14, 19:28].swapaxes(1, 2)
    ends_of_sides = np.stack([np.rot90(card, side)[3:13, np.r_[13:20, 44:51]] for side in range(4)])
    return _clearest_edge(arcs) > _clearest_edge(ends_of_sides)


def _clearest_edge(bands: Array) -> float:
    """From 0 to 1, for a typical one of the bands: how clear three quarters of its best row are."""
    steps = np.linalg.norm(bands[:, 2:] - bands[:, :-2], axis=-1)
    return float(np.median(np.quantile(steps / (steps + HALF_EDGE), 0.25, axis=2).max(axis=1)))


def is_blank(image: Image, found: Found) -> bool:
    """No face is, but a plain back, a tile of the floor or a check of the cloth may be."""
    inside = straighten(image, found.corners, (12, 12), margin=-0.12).reshape(-1, 3)
    return bool((np.ptp(inside, axis=0) <= BLANK_CONTRAST * inside.mean() + BLANK_NOISE).all())


def probability(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-min(max(log_odds, -30), 30))))
