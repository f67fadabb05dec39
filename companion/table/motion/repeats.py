"""Knows a piece of a cloth by its repeats, since in a tight layout the gap that a card leaves has edges."""

import cv2
import numpy as np

from companion.arrays import Array

# The share of a piece's variance that a repeat leaves unexplained. On simulated cloths that is mostly a
# third or less for a piece of the cloth, and over half for a face.
MISFIT = 0.4


def is_repeated(piece: Array, inside: Array, table: Array, cards: Array) -> bool:
    """Whether two places off the mask of the cards look like its `inside`. One may be its twin, on a pile."""
    if not inside.any():
        return False
    rows, columns = piece.shape[:2]
    variance = _variance(piece, inside)
    if 3 * _variance(table, ~cards) < variance:  # The search is dear, and so plain a table has no such place.
        return False
    misfits = cv2.matchTemplate(table, piece, cv2.TM_SQDIFF, mask=inside)
    fits = misfits < MISFIT * variance * cv2.countNonZero(inside)
    on_cards = cv2.dilate(cards, np.ones((rows, columns), np.uint8), anchor=(0, 0))
    y, x = np.nonzero(fits & (on_cards[: len(fits), : fits.shape[1]] == 0))
    return bool(len(y)) and bool(np.ptp(y) > rows or np.ptp(x) > columns)


def _variance(picture: Array, mask: Array) -> float:
    return float(np.square(cv2.meanStdDev(picture, mask=mask)[1]).sum())
