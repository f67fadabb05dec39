"""Parts a card's ink into its two pieces of loot, and brings each to a standard size and spread.

Each piece is stretched until its ink spreads equally in all directions. Two prints of one piece then differ
only by a turn, whatever their sizes, the card's shape and the slant of the view.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array
from companion.vision.loot_ground import SIDE, Ground, Registered
from companion.vision.patch import surface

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
# The mean of a piece's ink where the network only guesses, as on a blank card, and where it sees the piece.
GUESSED, MADE_OUT = 0.55, 0.8

_DIRECTIONS = np.stack([np.cos(np.arange(16) * np.pi / 16), np.sin(np.arange(16) * np.pi / 16)])
_BINS = 2 * SIDE
_NEAR = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Parted:
    pieces: tuple[Array, ...]
    """Two pictures on plain paper, to be seen through `PIECE_MASK`; none if there is too little ink."""
    trust: float
    """From 0 to 1: how surely these are the card's two pieces, whole."""


PIECE_MASK = surface(PIECE_SIDE, round_card=True)


def part(card: Registered, ink: Array, ground: Ground) -> Parted:
    ink = _without_specks(ink, SPECK_SHARE / 2)
    rows, columns = np.nonzero(ink > 0.3)
    if len(rows) < 0.02 * ink.size:
        return Parted((), 0.0)
    points = np.stack([columns, rows], axis=1)
    beyond, crossing = _parting(points)
    # Ink that reaches a finger or the rim may go on beyond it, but is often only close to the edge.
    cut_off = float(np.sum(cv2.erode(card.seen, _NEAR)[rows, columns] == 0))
    trust = min(1.3 - max(crossing, cut_off / 2) / DOUBTFUL_CROSSING, 1)
    pieces = []
    for own in (points[beyond], points[~beyond]):
        if len(own) < 8:
            return Parted((), 0.0)
        mask = np.zeros_like(ink)
        mask[own[:, 1], own[:, 0]] = ink[own[:, 1], own[:, 0]]
        trust = min(trust, float(mask.sum() / len(own) - GUESSED) / (MADE_OUT - GUESSED))
        pieces.append(_standardised(card.pixels, _without_specks(mask, SPECK_SHARE), ground))
    return Parted(tuple(pieces), max(trust, LEAST_TRUST))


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
    printed = (pixels - ground.paper) * mask[..., None]
    piece = cv2.warpAffine(printed, np.column_stack([stretch, shift]), (PIECE_SIDE, PIECE_SIDE), flags=flags)
    return np.asarray(np.maximum(piece + ground.paper, 0), np.float32)
