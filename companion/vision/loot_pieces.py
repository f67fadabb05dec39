"""Parts a card's ink into its two pieces of loot, and brings each to a standard size and spread.

Each piece is stretched until its ink spreads equally in all directions. Two prints of one piece then differ
only by a turn, whatever their sizes, the card's shape and the slant of the view.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array
from companion.vision.loot_ground import SIDE, Ground, Lifted
from companion.vision.patch import RIM, surface

PIECE_SIDE = 32
# A piece's picture reaches this many standard deviations of its ink from the middle.
REACH = 2.6
# Stands in for blur, in square pixels, so that a thin piece is not stretched without limit.
LEAST_VARIANCE = 2.0
# Blobs below this share of the largest one are specks of scenery or shadow.
SPECK_SHARE = 0.07
# The smaller piece has at least this share of the ink.
LEAST_PIECE_SHARE = 0.1
# A parting line that runs through this many pixels of ink is probably cutting one thing in two.
DOUBTFUL_CROSSING = 14.0
# For each pixel. A gap within one piece, as between a sail and its hull, can be the clearer line.
OFF_MIDDLE_COST = 2.0
LEAST_TRUST = 0.05
RIM_PIXELS = round(RIM * SIDE)

_DIRECTIONS = np.stack([np.cos(np.arange(16) * np.pi / 16), np.sin(np.arange(16) * np.pi / 16)])
_BINS = 2 * SIDE
_NEAR = np.ones((3, 3), np.uint8)
_ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_NEAR_RIM = cv2.erode(surface(SIDE, round_card=False), np.ones((7, 7), np.uint8)) == 0
_EDGE, _OUTER = (cv2.erode(surface(SIDE, round_card=False), np.ones((n, n), np.uint8)) == 0 for n in (3, 17))


@dataclass(frozen=True)
class Parted:
    pieces: tuple[Array, ...]
    """Two pictures on plain paper, to be seen through `PIECE_MASK`; none if there is too little ink."""
    trust: float
    """From 0 to 1: how surely these are the card's two pieces, whole."""


PIECE_MASK = surface(PIECE_SIDE, round_card=True)


def part(card: Lifted, ground: Ground) -> Parted:
    comes_in = _comes_in(card.unmasked)
    ink = _without_specks(_without_fingertips(_without_rim(card.ink, comes_in), comes_in), SPECK_SHARE / 2)
    rows, columns = np.nonzero(ink > 0.3)
    if len(rows) < 0.02 * ink.size:
        return Parted((), 0.0)
    points = np.stack([columns, rows], axis=1)
    beyond, crossing = _parting(points)
    # Ink that reaches a finger or the rim may go on beyond it, but is often only close to the edge.
    cut_off = float(np.sum(cv2.erode(card.seen, _NEAR)[rows, columns] == 0))
    trust = max(min(1.3 - max(crossing, cut_off / 2) / DOUBTFUL_CROSSING, 1), LEAST_TRUST)
    pieces = []
    for own in (points[beyond], points[~beyond]):
        if len(own) < 8:
            return Parted((), 0.0)
        mask = np.zeros_like(ink)
        mask[own[:, 1], own[:, 0]] = ink[own[:, 1], own[:, 0]]
        mask = cv2.morphologyEx(_without_specks(mask, SPECK_SHARE), cv2.MORPH_CLOSE, _ROUND)
        pieces.append(_standardised(card.pixels, mask, ground))
    return Parted(tuple(pieces), float(trust))


def _comes_in(unmasked: Array) -> Array:
    """The places near an edge to which ink runs across the rim. Loot stops short of it."""
    comes_in = np.zeros(unmasked.shape, bool)
    for turn in range(4):
        across = (np.rot90(unmasked, turn)[1:RIM_PIXELS] > 0.3).all(axis=0)
        np.rot90(comes_in, turn)[: 2 * RIM_PIXELS] |= across
    return comes_in


def _without_rim(ink: Array, comes_in: Array) -> Array:
    """Corner error lets in slivers of the table, and the thin line of the card's shadow."""
    without_lines, without_slivers = (
        cv2.morphologyEx(ink, cv2.MORPH_OPEN, kernel) for kernel in (_NEAR, _ROUND)
    )
    return np.where(_NEAR_RIM, np.where(comes_in, without_slivers, without_lines), ink)


def _without_fingertips(ink: Array, comes_in: Array) -> Array:
    """What comes in over the edge, and lies mostly near it, is a finger or the table."""
    inked = (ink > 0.3).astype(np.uint8)
    count, labels = cv2.connectedComponents(inked)
    areas, at_edge, outer = (
        np.bincount(labels[where], minlength=count) for where in (inked > 0, _EDGE & comes_in, _OUTER)
    )
    return np.asarray(ink * ~((at_edge >= 3) & (outer >= 0.8 * areas)).take(labels.astype(np.intp)))


def _without_specks(ink: Array, least_share: float) -> Array:
    """Blobs that nearly touch count as one: a piece may be a handful of things."""
    inked = (ink > 0.3).astype(np.uint8)
    count, labels = cv2.connectedComponents(cv2.dilate(inked, _NEAR))
    areas = np.bincount(labels[inked > 0], minlength=count)
    return np.asarray(ink * (areas > least_share * areas.max())[labels])


def _parting(points: Array) -> tuple[Array, float]:
    """Which points lie beyond the straight line that best parts the ink, and how much ink it crosses."""
    along = ((points - SIDE / 2) @ _DIRECTIONS + SIDE + 0.5).astype(int)
    lines = _DIRECTIONS.shape[1]
    counts = np.bincount((along + np.arange(lines) * _BINS).ravel(), minlength=lines * _BINS).reshape(
        lines, -1
    )
    crossing = cv2.blur(counts.astype(np.float32), (3, 1))
    before = counts.cumsum(axis=1) / len(points)
    smaller = np.minimum(before, 1 - before)
    # Among clear lines, take the one near the card's middle that shares the ink out evenly.
    cost = (
        crossing
        + OFF_MIDDLE_COST * np.abs(np.arange(_BINS) - SIDE)
        - 6 * smaller
        + 100 * (smaller < LEAST_PIECE_SHARE)
    )
    line, at = np.unravel_index(cost.argmin(), cost.shape)
    return along[:, line] > at, float(crossing[line, at])


def _standardised(pixels: Array, mask: Array, ground: Ground) -> Array:
    moments = cv2.moments(mask)
    mass = max(moments["m00"], 1e-3)
    spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]) / mass
    variances, axes = np.linalg.eigh(spread + LEAST_VARIANCE * np.eye(2))
    stretch = (axes * np.sqrt(variances)) @ axes.T * (2 * REACH / PIECE_SIDE)
    shift = np.array([moments["m10"], moments["m01"]]) / mass - stretch.sum(axis=1) * (PIECE_SIDE - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    # On a plain ground a generous cut costs nothing, and keeps the parts too pale to count as ink.
    cut = mask if ground.busy else cv2.blur(cv2.dilate(mask, _ROUND), (3, 3))
    printed = (pixels - ground.paper) * cut[..., None]
    piece = cv2.warpAffine(printed, np.column_stack([stretch, shift]), (PIECE_SIDE, PIECE_SIDE), flags=flags)
    return np.asarray(np.maximum(piece + ground.paper, 0), np.float32)
