"""Finds cards of any kind in an image, and how much of each is in plain view."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision.edges import snap
from companion.vision.geometry import ROLLS, area, centre, overlap, shared_area, shrunk
from companion.vision.onnx_model import Model

STRIDE = 8
"""Network pixels for each cell of the heat map."""
MASK_STRIDE = 4
OFFSET_UNIT = 16
"""Network pixels for each unit of a corner offset."""
FAVOURITE_WIDTH = 32
"""The card width in the middle of the range that the network is trained on, 18 to 64."""
VISIBLE_CELLS = 8
SIGHT = 96
"""No output depends on a pixel further away than this."""
# The network's layers take about 45 bytes for each pixel.
MOST_PIXELS = 300_000

# Cards in plain view score above 0.8; half-covered ones go down to about this.
THRESHOLD = 0.4
# A scale-free search sees far more clutter, so each candidate is looked at again and must reach more.
CANDIDATE_THRESHOLD = 0.3
CONFIRMED_THRESHOLD = 0.55
# The pyramid's first level suits this width, so it reaches down to cards of about 30 pixels.
FIRST_LEVEL_WIDTH = 50
# Cells vote together where they put the centre within this share of the card's size.
SAME_CENTRE = 0.3
# Cards that share more of the smaller one's area are one card, or a card and its inner frame.
SAME_CARD_OVERLAP = 0.65
# Below this, the overlap of two cards is corner error in a tight row.
LIES_ON_OVERLAP = 0.08

_UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


@dataclass(frozen=True)
class Found:
    corners: Quad
    score: float
    visible: Array
    """8 × 8, as `straighten` orients the card: how surely each part is in plain view."""

    @cached_property
    def cover(self) -> float:
        """The share that is under a hand or another card, or outside the searched window."""
        return 1 - float(self.visible.sum()) / self.visible.size


class Finder:
    def __init__(self) -> None:
        self._model = Model("finder")

    def find(self, image: Image) -> list[Found]:
        """Every card, whatever its size."""
        candidates: list[Found] = []
        card_width = float(FIRST_LEVEL_WIDTH)
        while card_width < 1.2 * min(image.shape[:2]):
            candidates += self.find_near(image, card_width, threshold=CANDIDATE_THRESHOLD)
            card_width *= 1.8
        confirmed = (self._look_again(image, found) for found in _distinct(candidates, nested=False))
        return _distinct([found for found in confirmed if found], nested=True)

    def find_near(
        self,
        image: Image,
        card_width: float,
        box: tuple[float, float, float, float] | None = None,
        threshold: float = THRESHOLD,
    ) -> list[Found]:
        """The cards of about that width in the window (x0, y0, x1, y1), best first, in image pixels.

        Corners are good to a few hundredths of a card's width; `edges.snap` sharpens those that matter.
        """
        rows, columns = image.shape[:2]
        x0, y0, x1, y1 = (round(edge) for edge in box) if box is not None else (0, 0, columns, rows)
        x0, y0 = max(x0, 0), max(y0, 0)
        window = image[y0 : max(y1, 0), x0 : max(x1, 0)]
        if min(window.shape[:2]) < max(card_width / 4, 2):
            return []
        # Stretching a little to a whole number of the coarsest cells is cheaper than padding.
        cells = (max(round(side * FAVOURITE_WIDTH / card_width / 16), 1) for side in window.shape[1::-1])
        size = next(cells) * 16, next(cells) * 16
        heat, offsets, beneath, mask = self._maps(shrunk(window, size))
        votes = _vote(heat, offsets, beneath, threshold)
        zoom = np.array([window.shape[1] / size[0], window.shape[0] / size[1]])
        return [
            Found((quad * zoom + (x0 - 0.5, y0 - 0.5)).astype(np.float32), score, visible)
            for (quad, score, _), visible in zip(votes, _visibility(votes, mask), strict=True)
        ]

    def _maps(self, image: Image) -> list[Array]:
        """The network's outputs, made in strips that overlap by all that a cell can see."""
        rows, columns = image.shape[:2]
        if rows * columns <= MOST_PIXELS:
            return [out[0] for out in self._model.run(image[None])]
        step, strips = max(MOST_PIXELS // rows // 16 * 16 - 2 * SIGHT, 2 * SIGHT), []
        for start in range(0, columns, step):
            left = max(start - SIGHT, 0)
            outs = self._model.run(np.ascontiguousarray(image[None, :, left : start + step + SIGHT]))
            strides = (rows // out.shape[1] for out in outs)
            kept = (slice((start - left) // stride, (start - left + step) // stride) for stride in strides)
            strips.append([out[0][:, part] for out, part in zip(outs, kept, strict=True)])
        return [np.concatenate(parts, axis=1) for parts in zip(*strips, strict=True)]

    def _look_again(self, image: Image, found: Found) -> Found | None:
        """The card as seen at two scales that suit it, or None where it does not hold up."""
        quad, looks = found.corners, []
        for zoom in (1.0, 1.4):
            card_width = math.sqrt(area(quad) / 1.4)
            reach = np.ptp(quad, axis=0) / 2 + 0.8 * card_width
            (x0, y0), (x1, y1) = centre(quad) - reach, centre(quad) + reach
            near = self.find_near(image, card_width / zoom, (x0, y0, x1, y1), CANDIDATE_THRESHOLD)
            best = max(near, key=lambda seen: overlap(seen.corners, found.corners), default=None)
            if best is None or overlap(best.corners, found.corners) < 0.4:
                return None
            quad = best.corners
            looks.append(best)
        score = (looks[0].score + looks[1].score) / 2
        corners = _aligned(np.stack([look.corners for look in looks]), quad).mean(axis=0)
        if score < CONFIRMED_THRESHOLD:
            return None
        return replace(looks[1], corners=snap(image, snap(image, corners)), score=score)


def _aligned(quads: Array, model: Quad) -> Array:
    """Each quad rolled to start at the corner where the model does."""
    rolled = quads[:, ROLLS]
    return np.asarray(rolled[np.arange(len(quads)), np.abs(rolled - model).sum(axis=(2, 3)).argmin(axis=1)])


def _vote(heat: Array, offsets: Array, beneath: Array, threshold: float) -> list[tuple[Quad, float, float]]:
    """Corners in network pixels, score, and share under other cards, from the cells that agree on a card."""
    if heat.max() < threshold:
        return []
    rows, columns = np.nonzero(heat > threshold / 2)
    scores, under = heat[rows, columns], beneath[rows, columns]
    cells = (np.stack([columns, rows], axis=1) + 0.5) * STRIDE
    quads = (offsets[rows, columns].reshape(-1, 4, 2) * OFFSET_UNIT + cells[:, None]).astype(np.float32)
    centres, free = quads.sum(axis=1) / 4, np.ones(len(scores), bool)
    votes: list[tuple[Quad, float, float]] = []
    boxes: list[tuple[Quad, tuple[float, ...]]] = []
    for best in np.argsort(-scores)[: np.count_nonzero(scores >= threshold)].tolist():
        if not free[best]:
            continue
        size = math.sqrt(area(quads[best]))
        gaps = np.abs(centres - centres[best])
        agree = np.flatnonzero(free & (np.maximum(gaps[:, 0], gaps[:, 1]) <= SAME_CENTRE * size))
        free[agree] = False
        weights = scores[agree] ** 3
        quad = (weights / weights.sum() @ _aligned(quads[agree], quads[best]).reshape(-1, 8)).reshape(4, 2)
        if not cv2.isContourConvex(quad) or cv2.contourArea(quad, oriented=True) < STRIDE**2:
            continue
        # Cells disagree on where a half-covered card ends, and would give it twice.
        (left, top), (right, bottom) = quad.min(axis=0).tolist(), quad.max(axis=0).tolist()
        near = (
            other
            for other, (x0, y0, x1, y1) in boxes
            if x0 < right and left < x1 and y0 < bottom and top < y1
        )
        if not any(_same(quad, other, nested=True) for other in near):
            boxes.append((quad, (left, top, right, bottom)))
            votes.append((quad, float(scores[best]), float(under[best])))
    return votes


def _visibility(votes: list[tuple[Quad, float, float]], mask: Array) -> list[Array]:
    """Sample the mask over each card. It shows any card's surface, so take out the cards that lie on top."""
    maps = []
    # Half a cell inside the outline, corner error does not reach the table.
    grid = (_UNIT * (VISIBLE_CELLS + 1) - 1).astype(np.float32)
    size, flags = (VISIBLE_CELLS, VISIBLE_CELLS), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for quad, _, under in votes:
        warp = cv2.getPerspectiveTransform(grid, quad / MASK_STRIDE - 0.5)
        visible = cv2.warpPerspective(mask, warp, size, flags=flags)
        for other, _, other_under in votes if under > LIES_ON_OVERLAP / 2 else ():
            if other_under < under and shared_area(quad, other) > LIES_ON_OVERLAP * area(quad):
                outline = cv2.perspectiveTransform(other[None], cv2.getPerspectiveTransform(quad, grid))
                cv2.fillConvexPoly(visible, np.rint(outline[0]).astype(np.int32), (0,))
        maps.append(visible)
    return maps


def _distinct(cards: list[Found], nested: bool) -> list[Found]:
    """The best of each group of like cards; with `nested`, also of a card and whatever lies within it."""
    kept: list[Found] = []
    for card in sorted(cards, key=lambda found: -found.score):
        if not any(_same(card.corners, other.corners, nested) for other in kept):
            kept.append(card)
    return kept


def _same(one: Quad, other: Quad, nested: bool) -> bool:
    shared = shared_area(one, other)
    return shared > 0 and shared > SAME_CARD_OVERLAP * (min if nested else max)(area(one), area(other))
