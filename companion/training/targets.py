"""Scenes for the finder, and what it should answer."""

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.simulate.art.paint import Rng
from companion.training.library import Library
from companion.training.scenes import DOTS_SHOWN, DRAWN, HAND, Scenes
from companion.vision.finder import MASK_STRIDE, OFFSET_UNIT, STRIDE
from companion.vision.geometry import area

SIDE = 160
NO_CARD, EITHER, CARD = 0, 1, 2

# Sizes are the root of the area in pixels. Between the two ranges any answer will do.
SIZES_FOUND = (18, 84)
SIZES_TOLERATED = (11, 112)
SEEN_FOUND, SEEN_TOLERATED = 0.5, 0.3
# In a pile only the top card is wanted.
BURIED_FOUND, BURIED_TOLERATED = 0.35, 0.5
# Distances from the centre, where the card's edges are at 1.
REACH_FOUND, REACH_TOLERATED = 0.45, 0.7

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


class FinderExamples:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._scenes = rng, Scenes(rng, library)

    def __call__(self) -> dict[str, Array]:
        rng = self._rng
        giant = rng.random() < 0.05  # Nothing inside a card that overfills the view is a card.
        width = rng.uniform(105, 260) if giant else np.clip(np.exp(rng.normal(np.log(33), 0.33)), 17, 72)
        scene = self._scenes.draw(float(width) * DRAWN / SIDE, SIDE)
        if scene.dotted and rng.random() > DOTS_SHOWN:
            return self()
        owner = np.where(scene.owner == HAND, 0, scene.owner)
        return {"image": scene.image, **_targets(scene.quads, owner, scene.cards_only, SIDE)}


def _targets(quads: list[Quad], owner: Array, cards_only: Array, side: int) -> dict[str, Array]:
    cells, zoom = side // STRIDE, side / len(owner)
    points = (np.stack(np.meshgrid(np.arange(cells), np.arange(cells)), axis=-1) + 0.5) * STRIDE
    label = np.full((cells, cells), NO_CARD, np.uint8)
    # Eight corner offsets, then the share that lies under other cards.
    values = np.zeros((cells, cells, 9), np.float16)
    seen, uncovered = (np.bincount(ids.ravel(), minlength=len(quads) + 1) for ids in (owner, cards_only))
    frame = (_SQUARE + 1) * len(owner) / 2
    for number, drawn in enumerate(quads, 1):
        quad, whole = ((drawn + 0.5) * zoom).astype(np.float32), area(drawn)
        size, share = np.sqrt(whole) * zoom, seen[number] / whole
        inside = cv2.intersectConvexConvex(drawn.astype(np.float32), frame)[0]
        buried = max(0.97 * inside - uncovered[number], 0) / whole
        if not (SIZES_TOLERATED[0] < size < SIZES_TOLERATED[1]):
            continue
        if share < SEEN_TOLERATED or buried > BURIED_TOLERATED:
            continue
        reach = np.linalg.norm(
            cv2.perspectiveTransform(points, cv2.getPerspectiveTransform(quad, _SQUARE)), axis=2
        )
        label[(reach < REACH_TOLERATED) & (label == NO_CARD)] = EITHER
        if SIZES_FOUND[0] < size < SIZES_FOUND[1] and share > SEEN_FOUND and buried < BURIED_FOUND:
            own = reach <= np.clip(reach.min(), REACH_FOUND, 0.9)
            label[own] = CARD
            values[own, :8] = (quad - points[own][:, None]).reshape(-1, 8) / OFFSET_UNIT
            values[own, 8] = buried
    surface = (owner > 0).astype(np.uint8) * 255
    mask = cv2.resize(surface, (side // MASK_STRIDE,) * 2, interpolation=cv2.INTER_AREA)
    return {"label": label, "values": values, "mask": mask}
