"""Works out how the picture has moved, by fitting the known cards onto the cards that are found now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.plane.outline import size
from companion.vision.geometry import ROLLS

# Cards are paired by their middles, which half of them would pass by chance. A match needs the corners too.
SAME_CARD_WIDTHS = 0.45
SAME_CORNERS_CARD_WIDTHS = 0.25
# Rows of cards also fit when shifted by one card, so the grain of the table counts as this many cards...
AGREEMENT_CARDS = 4.0
# ...and between equals the smaller move wins.
COST_FOR_EACH_CARD_WIDTH = 0.15
# Any two outlines fit two cards if they may be squashed at will. A slant of 60° does it by this much.
MOST_SQUASH = 2.0
ANCHORS = 3
REFINED = 8


@dataclass(frozen=True)
class Fit:
    warp: Array
    """A homography from the old picture to the new."""
    matched: int
    moved_card_widths: float


def register(
    known: Sequence[Quad],
    found: Sequence[Quad],
    agreement: Callable[[Array], float] | None,
    any_view: bool,
    turns: Sequence[Array] = (),
    round_cards: bool = False,
) -> Fit:
    """The best fit. Unless `any_view` is allowed, each card has stayed nearest to its own place.

    `turns` are the ways in which a phone may have turned its picture.
    """
    if not known or not found:
        return Fit(np.eye(3), 0, 0.0)
    old, new = np.stack(known).astype(np.float32), _poses(np.stack(found), round_cards)
    width = float(np.median([size(corners) for corners in found]))

    def merit(fit: Fit) -> float:
        grain = AGREEMENT_CARDS * agreement(fit.warp) if agreement else 0
        return fit.matched + grain - COST_FOR_EACH_CARD_WIDTH * fit.moved_card_widths

    nudged = _refined(old, new, np.eye(3), width)
    # A slight turn hardly moves the middle cards, so the outermost must have stayed too.
    stayed = np.abs(cv2.perspectiveTransform(old, nudged.warp) - old).max() < 0.125 * width
    unmoved = Fit(np.eye(3), _matched(old, new, np.eye(3), width), 0.0)
    fits = [unmoved, *([] if stayed else [nudged])]
    # A phone turns its picture because it was knocked, so the cards may have shifted as well.
    turns = [*turns, *(_refined(old, new, turn, width).warp for turn in turns)]
    fits += [Fit(turn, _matched(old, new, turn, width), 1.0) for turn in turns]
    best = max(fit.matched for fit in fits)
    if best < len(new) - 1 or best <= len(old) / 2:
        guesses = _guesses(old, new) if any_view else []
        guesses.sort(key=lambda warp: -len(_pairs(old, new, warp, width)))
        carried = (_refined(old, new, warp, width, carried=True) for warp in guesses[:REFINED])
        fits += [fit for fit in carried if fit.matched > 2 or not (unmoved.matched or _squashes(fit.warp))]
    elif not stayed and nudged.matched >= unmoved.matched:
        fits.pop(0)
    # All the cards that stayed may have left while the camera was blind. Then only the grain says so.
    return max((fit for fit in fits if 2 * fit.matched >= best or (agreement and fit is unmoved)), key=merit)


def picture_turns(old_size: Sequence[int], new_size: Sequence[int]) -> list[Array]:
    """The homographies that turn a picture by right angles into one of the new width and height."""
    right, bottom = old_size[0] - 1, old_size[1] - 1
    zoom = max(new_size) / max(old_size)
    quarters = [[[0, -1, bottom], [1, 0, 0]], [[0, 1, 0], [-1, 0, right]]]
    upended = (old_size[0] > old_size[1]) != (new_size[0] > new_size[1])
    turns = quarters if upended else [[[-1, 0, right], [0, -1, bottom]]]
    return [np.vstack([zoom * np.array(turn), (0, 0, 1)]) for turn in turns]


def _squashes(warp: Array) -> bool:
    return bool(np.linalg.cond(warp[:2, :2]) > MOST_SQUASH)


def _poses(outlines: Array, round_cards: bool) -> Array:
    """Each outline in every way that its card may lie. A round card's corners say nothing of that."""
    if not round_cards:
        return outlines[:, ROLLS].astype(np.float32)
    angles = np.radians(np.arange(0, 360, 15))[:, None, None]
    middles = outlines.mean(axis=1)[:, None, None]
    spokes = outlines[:, None] - middles
    turned = np.cos(angles) * spokes + np.sin(angles) * np.roll(spokes, -1, axis=2)
    return np.asarray(middles + turned, np.float32)


def _guesses(old: Array, new: Array) -> list[Array]:
    """The moves that would put one of the middle cards onto any card that is found."""
    middles = old.mean(axis=1)
    anchors = old[np.argsort(np.linalg.norm(middles - middles.mean(axis=0), axis=1))[:ANCHORS]]
    guesses = []
    for anchor in anchors:
        for poses in new:
            x, y = poses[0].mean(axis=0) - anchor.mean(axis=0)
            guesses.append(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float))
            guesses += [_affine(anchor, pose) for pose in poses]
    return guesses


def _affine(old: Array, new: Array) -> Array:
    solved = np.linalg.lstsq(np.column_stack([old, np.ones(len(old))]), new, rcond=None)[0]
    return np.vstack([solved.T, [0, 0, 1]])


def _pairs(old: Array, new: Array, warp: Array, width: float) -> list[tuple[int, int]]:
    middles = cv2.perspectiveTransform(old.mean(axis=1)[None], warp)[0]
    gaps = np.linalg.norm(middles[:, None] - new[:, 0].mean(axis=1), axis=2)
    nearest, back = gaps.argmin(axis=1), gaps.argmin(axis=0)
    cards = np.arange(len(old))
    mutual = (back[nearest] == cards) & (gaps[cards, nearest] < SAME_CARD_WIDTHS * width)
    return list(zip(cards[mutual].tolist(), nearest[mutual].tolist(), strict=True))


def _paired_corners(old: Array, new: Array, warp: Array, width: float) -> tuple[Array, Array]:
    """Corresponding points, four for each pair of cards."""
    pairs = _pairs(old, new, warp, width)
    if not pairs:
        return np.empty((0, 2)), np.empty((0, 2))
    source, rolled = old[[a for a, _ in pairs]], new[[b for _, b in pairs]]
    errors = np.abs(rolled - cv2.perspectiveTransform(source, warp)[:, None]).sum(axis=(2, 3))
    return source.reshape(-1, 2), rolled[np.arange(len(pairs)), errors.argmin(axis=1)].reshape(-1, 2)


def _matched(old: Array, new: Array, warp: Array, width: float) -> int:
    source, target = _paired_corners(old, new, warp, width)
    if not len(source):
        return 0
    errors = np.linalg.norm(cv2.perspectiveTransform(source[None], warp)[0] - target, axis=1)
    return int((errors.reshape(-1, 4).mean(axis=1) < SAME_CORNERS_CARD_WIDTHS * width).sum())


def _refined(old: Array, new: Array, warp: Array, width: float, carried: bool = False) -> Fit:
    """A few cards cannot vouch for perspective or shear, but a `carried` camera has changed both."""
    for _ in range(4):
        source, target = _paired_corners(old, new, warp, width)
        if not len(source):
            break
        if len(source) >= 4 * (3 if carried else 6):
            better = cv2.findHomography(source, target, cv2.RANSAC, 0.2 * width)[0]
        else:
            estimate = cv2.estimateAffine2D if carried else cv2.estimateAffinePartial2D
            better = estimate(source, target, None, cv2.LMEDS)[0]
            better = None if better is None else np.vstack([better, [0, 0, 1]])
        if better is None or abs(np.linalg.det(better)) < 1e-3:
            break
        warp = better
    moved = float(np.linalg.norm(cv2.perspectiveTransform(old, warp) - old, axis=2).mean()) / width
    return Fit(warp, _matched(old, new, warp, width), moved)
