"""Measures of a card's outline."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion.arrays import Quad
from companion.table.events import Place, Point
from companion.vision.geometry import area, shared_area

# Two outlines with middles nearer than this are one card. Neighbours are at least 0.85 apart.
SAME_CARD_WIDTHS = 0.55
STEADY_CARD_WIDTHS = 0.08


def middle(outline: Quad) -> Point:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = outline.tolist()
    return (ax + bx + cx + dx) / 4, (ay + by + cy + dy) / 4


def size(outline: Quad) -> float:
    """The width of a playing card of this area. A slanted view squeezes the true width far more."""
    return math.sqrt(area(outline) / 1.4)


def scaled(outline: Quad, factor: float) -> Quad:
    at = np.array(middle(outline), np.float32)
    return np.asarray(at + (outline - at) * np.float32(factor))


def widths_apart(one: Quad, other: Quad) -> float:
    return math.dist(middle(one), middle(other)) / size(one)


def share_under(one: Quad, other: Quad) -> float:
    """How much of the first outline the other covers."""
    return shared_area(one, other) / area(one)


def same_outline(old: Quad, new: Quad) -> bool:
    """Whether they differ by no more than the networks' scatter."""
    return bool(abs(old[:, None] - new).max(axis=2).min(axis=1).max() < STEADY_CARD_WIDTHS * size(old))


def one_card(one: Quad, other: Quad) -> bool:
    """Whether two outlines are of one card. A long tile's may lie half its length apart."""
    apart = widths_apart(one, other)
    return apart <= SAME_CARD_WIDTHS or (
        apart < 2 and 2 * shared_area(one, other) > min(area(one), area(other))
    )


def side_by_side(outlines: Sequence[Quad]) -> list[Quad]:
    """Without those that straddle earlier ones."""
    kept: list[Quad] = []
    for outline in outlines:
        if sum(share_under(outline, other) for other in kept) < 0.28:
            kept.append(outline)
    return kept


def place(card: int, outline: Quad) -> Place:
    return _place(card, np.asarray(outline, np.float32).tobytes())


@lru_cache(maxsize=256)
def _place(card: int, key: bytes) -> Place:
    """The view asks for every card's place in every frame, and few of them change."""
    corners = np.frombuffer(key, np.float32).reshape(4, 2).tolist()
    return Place(card, tuple((round(x, 1), round(y, 1)) for x, y in corners))
