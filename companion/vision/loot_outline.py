"""Mends the outline of a loot card. The finder can take a long tile to end in the gap between its pieces."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.finder import VISIBLE_CELLS, Found
from companion.vision.geometry import straighten
from companion.vision.loot_ground import colours_of, distance, main_colours

# The window reaches this far beyond the outline, in shares of the card, and has this many pixels a side.
MARGIN = 1.25
SIDE = 126
# The card's ground is what lies this close to the commonest colour just inside the outline.
SAME_COLOUR = 0.07
# It is the card only if its hull fills this much of a quadrilateral whose area is within these shares of the
# outline's. The sky of a scene is too small, and a table of the same colour runs out of the window.
LEAST_FILL = 0.92
AREA_SHARES = (0.8, 2.7)

_UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_OUTLINE = (_UNIT + MARGIN) / (1 + 2 * MARGIN) * SIDE - 0.5
_CELLS = _UNIT * VISIBLE_CELLS - 0.5
_ZOOM = VISIBLE_CELLS * (1 + 2 * MARGIN) / SIDE
_BORDER = (
    np.abs(np.abs(np.indices((SIDE, SIDE)) + 0.5 - SIDE / 2).max(axis=0) * _ZOOM / VISIBLE_CELLS - 0.4) < 0.05
)


def mended(image: Image, found: Found) -> Found:
    """The card with the outline of its plain ground, where that is clear; otherwise as it was."""
    quad = _ground_quad(straighten(image, found.corners, (SIDE, SIDE), MARGIN))
    if quad is None:
        return found
    corners = cv2.perspectiveTransform(quad[None], cv2.getPerspectiveTransform(_OUTLINE, found.corners))[0]
    to_cells = cv2.getPerspectiveTransform(
        _CELLS, _CELLS.mean(axis=0) + (quad - _OUTLINE.mean(axis=0)) * _ZOOM
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    visible = cv2.warpPerspective(
        found.visible, to_cells, (VISIBLE_CELLS,) * 2, flags=flags, borderValue=(1,)
    )
    return Found(corners, found.score, visible)


def _ground_quad(window: Image) -> Array | None:
    colours = colours_of(window.astype(np.float32))
    ground = main_colours(colours[_BORDER], least_share=1)[0]
    plain = (distance(colours - ground) < SAME_COLOUR).astype(np.uint8)
    contours = cv2.findContours(plain, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    # The hull, because loot that touches the edge bites into the ground.
    hulls = (cv2.convexHull(contour.astype(np.float32)) for contour in contours if len(contour) >= 4)
    around = [hull for hull in hulls if cv2.pointPolygonTest(hull, (SIDE / 2, SIDE / 2), False) > 0]
    hull = max(around, key=cv2.contourArea, default=None)
    if hull is None or len(hull) < 4 or hull.min() == 0 or hull.max() == SIDE - 1:
        return None
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    area = cv2.contourArea(quad)
    fitting = AREA_SHARES[0] < area / cv2.contourArea(_OUTLINE) < AREA_SHARES[1]
    if len(quad) != 4 or not fitting or cv2.contourArea(hull) < LEAST_FILL * area:
        return None
    quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
    # Blur keeps the ground's colour from reaching the last pixel of the card.
    return np.asarray(quad + np.sign(quad - quad.mean(axis=0)) * 1.7, np.float32)
