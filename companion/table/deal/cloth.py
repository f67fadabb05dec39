"""Tells the dots of a cloth and the tiles of a floor from cards, by how they go on where a deal would end."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.motion.thumbnail import DIFFERENT, thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import size

# Around a thing, so many others are tried as its neighbours. Print is more even than this share of a step.
NEIGHBOURS, UNEVEN = 8, 0.12
# The dots of one cloth differ by less, as far as a slant does not explain it.
OTHER_SIZE = 1.4


def run_off_the_picture(outlines: Sequence[Quad], image: Image) -> bool:
    if not outlines:
        return False
    cut = _margins(outlines, image) < 0.3 * size(outlines[0])
    return bool(cut.any(axis=1).sum() >= 4 and cut.any(axis=0).sum() >= 2)


def of_another_size(outlines: Sequence[Quad], image: Image) -> list[bool]:
    """Which of a pattern's figures are far larger or smaller than those at the edge, as discs on dots are."""
    margins = _margins(outlines, image).min(axis=1)
    outermost = Layout([outlines[index] for index in np.argsort(margins)[: len(outlines) // 3 + 1]])
    return [not 1 / OTHER_SIZE < outermost.zoom(outline) < OTHER_SIZE for outline in outlines]


def fill_the_picture(outlines: Sequence[Quad], image: Image) -> bool:
    """Whether they leave no room on any side for another row, as far out as the last is from the next."""
    margins, middles = _margins(outlines, image), np.mean(outlines, axis=1) @ (1, 1j)
    steps = np.sort(np.abs(middles[margins.argmin(axis=0), None] - middles), axis=1)[:, 1]
    return bool((margins.min(axis=0) < steps * (1 + UNEVEN)).all())


def colours_go_on(outlines: Sequence[Quad], image: Image) -> bool:
    """Whether their colours recur around them, as they do where the picture's edge cuts a pattern."""
    small = thumbnail(image, (80, 60)).astype(np.int16)
    corners = np.multiply(outlines, np.divide((80, 60), image.shape[1::-1]))
    hull = cv2.convexHull(np.rint(corners.reshape(-1, 2)).astype(np.int32))
    within = cv2.dilate(
        cv2.fillConvexPoly(np.zeros((60, 80), np.uint8), hull, (1,)), np.ones((3, 3), np.uint8)
    )
    x, y = corners.mean(axis=1).astype(int).clip(0, (79, 59)).T
    gaps = np.abs(small[within == 0][:, None] - small[y, x]).max(axis=2).min(axis=1)
    return 50 * int(np.count_nonzero(gaps <= DIFFERENT)) >= len(gaps)


def _margins(outlines: Sequence[Quad], image: Image) -> Array:
    """From each outline to the picture's left, top, right and bottom."""
    return np.hstack([np.min(outlines, axis=1), np.array(image.shape[1::-1]) - np.max(outlines, axis=1)])


def lie_in_a_pattern(cards: Sequence[Quad], things: Sequence[Quad]) -> bool:
    """Whether the cards lie in even rows with other things of their size, as one colour of dots does."""
    own = np.mean(cards, axis=1) @ (1, 1j)
    others = np.reshape(things, (-1, 4, 2)).mean(axis=1) @ (1, 1j)
    others = others[np.abs(others[:, None] - own).min(axis=1) > size(cards[0]) / 2]
    middles, in_rows, strangers = np.concatenate([own, others]), 0, set()
    for at in own:
        near = np.argsort(np.abs(middles - at))[1 : NEIGHBOURS + 1]
        steps = middles[near] - at
        opposite = (np.abs(steps[:, None] + steps) < UNEVEN * np.abs(steps)).any(axis=0)
        beside = near[opposite & (near >= len(own))].tolist()
        in_rows += bool(beside)
        strangers.update(beside)
    return 2 * min(in_rows, len(strangers)) > len(cards)
