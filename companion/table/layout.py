"""The part of the table on which the cards were dealt, and the seats around it."""

import math
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.events import Point
from companion.table.track import size

# Shoulders are about 25 cm from the outermost card.
SEAT_GAP_CARD_WIDTHS = 4
NEIGHBOURS = 5


class Layout:
    def __init__(self, cards: Sequence[Quad]) -> None:
        self._cards = np.stack(cards).astype(np.float32)
        self._hull = cv2.convexHull(self._cards.reshape(-1, 2))
        self._middles = self._cards.mean(axis=1)
        self._widths = [size(corners) for corners in self._cards]
        self.card_width = statistics.median(self._widths)
        self._middle = self._cards.mean(axis=(0, 1))
        outermost = np.linalg.norm(self._hull[:, 0] - self._middle, axis=1).max()
        self._seat_radius = float(outermost) + SEAT_GAP_CARD_WIDTHS * self.card_width

    @property
    def outline(self) -> Array:
        return np.asarray(self._hull[:, 0])

    def holds(self, point: Point) -> bool:
        return cv2.pointPolygonTest(self._hull, point, measureDist=False) >= 0

    def borders(self, point: Point) -> bool:
        """Whether a card there lies in the layout or right beside it."""
        return cv2.pointPolygonTest(self._hull, point, measureDist=True) >= -1.5 * self.card_width

    def width_at(self, point: Point) -> float:
        """How wide a card looks there."""
        return self._widths[int(np.abs(self._middles - point).sum(axis=1).argmin())]

    def usual_width(self, point: Point) -> float:
        """The same by several neighbours, in case the nearest was outlined badly."""
        nearest = np.abs(self._middles - point).sum(axis=1).argsort()[:NEIGHBOURS]
        return float(statistics.median(self._widths[index] for index in nearest))

    def bearing(self, point: Point) -> float:
        return round(math.atan2(point[1] - self._middle[1], point[0] - self._middle[0]), 3)

    def seat(self, point: Point, direction: float) -> float:
        """The bearing of the seat that an arm leaving `point` in this direction leads to."""
        along, offset = np.array([math.cos(direction), math.sin(direction)]), np.array(point) - self._middle
        ahead = float(along @ offset)
        length = math.sqrt(max(ahead**2 + self._seat_radius**2 - float(offset @ offset), 0)) - ahead
        x, y = np.array(point) + length * along
        return self.bearing((x, y))

    def with_card(self, corners: Quad) -> "Layout":
        return Layout([*self._cards, corners])

    def warped(self, warp: Array) -> "Layout":
        return Layout(list(cv2.perspectiveTransform(self._cards, warp)))
