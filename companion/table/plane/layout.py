"""Where the cards were dealt: how large a card looks there, and the seats around it."""

import math
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.events import Point
from companion.table.plane.outline import middle, scaled, size

# Shoulders are about 25 cm from the outermost card.
SEAT_GAP_CARD_WIDTHS = 4
# An outline this much larger than a flat card's is of one in the air, or takes in some of the table.
RAISED = 1.1


class Layout:
    def __init__(self, outlines: Sequence[Quad]) -> None:
        self._outlines = np.stack(outlines).astype(np.float32)
        self._hull = cv2.convexHull(self._outlines.reshape(-1, 2))
        widths = [size(outline) for outline in self._outlines]
        self.card_width = statistics.median(widths)
        self._middle = self._outlines.mean(axis=(0, 1))
        self._plane = _fit_plane((self._outlines.mean(axis=1) - self._middle) / self.card_width, widths)
        outermost = np.linalg.norm(self._hull[:, 0] - self._middle, axis=1).max()
        self._seat_radius = float(outermost) + SEAT_GAP_CARD_WIDTHS * self.card_width

    @property
    def outline(self) -> Array:
        return np.asarray(self._hull[:, 0])

    def holds(self, point: Point, margin: float = 0.0) -> bool:
        """The margin is in card widths."""
        return self.distance(point) <= margin * self.card_width

    def distance(self, point: Point) -> float:
        """In pixels, and 0 among the cards."""
        return max(-cv2.pointPolygonTest(self._hull, point, measureDist=True), 0)

    def width_at(self, point: Point) -> float:
        """How wide a card looks that lies flat there."""
        x, y = ((at - mean) / self.card_width for at, mean in zip(point, self._middle.tolist(), strict=True))
        across, down, level = self._plane
        return float(max(across * x + down * y + level, level / 4) ** 1.5)

    def zoom(self, outline: Quad) -> float:
        """1 for a card that lies flat, and more for one that is lifted towards the camera."""
        return size(outline) / self.width_at(middle(outline))

    def fits(self, outline: Quad) -> bool:
        """Whether it has the size of these cards."""
        return 0.8 < self.zoom(outline) < 1.25

    def flattened(self, outline: Quad) -> Quad:
        """Shrunk to a card's size if it is clearly larger."""
        return scaled(outline, 1 / zoom) if (zoom := self.zoom(outline)) > RAISED else outline

    def bearing(self, point: Point) -> float:
        return round(math.atan2(point[1] - self._middle[1], point[0] - self._middle[0]), 3)

    def seat(self, point: Point, direction: float) -> float:
        """The bearing of the seat that an arm leaving `point` in this direction leads to."""
        along, offset = np.array([math.cos(direction), math.sin(direction)]), np.array(point) - self._middle
        ahead = float(along @ offset)
        length = math.sqrt(max(ahead**2 + self._seat_radius**2 - float(offset @ offset), 0)) - ahead
        x, y = np.array(point) + length * along
        return self.bearing((x, y))

    def with_card(self, outline: Quad) -> "Layout":
        return Layout([*self._outlines, outline])

    def warped(self, warp: Array) -> "Layout":
        return Layout(list(cv2.perspectiveTransform(self._outlines, warp)))


def _fit_plane(middles: Array, widths: Sequence[float]) -> list[float]:
    """On a plane, in any perspective, the cube root of a card's area is linear in its position.

    Bad outlines are weighed down, and a row of cards says nothing of the slope across it, which stays flat.
    """
    rows, roots = np.column_stack([middles, np.ones(len(middles))]), np.power(widths, 2 / 3)
    plane = np.array([0, 0, np.median(roots)])
    for _ in range(5):
        weighed = rows.T / (1 + np.square((rows @ plane - roots) / (0.04 * roots)))
        plane = np.linalg.solve(weighed @ rows + np.diag([0.1, 0.1, 0]), weighed @ roots)
    return [float(term) for term in plane]
