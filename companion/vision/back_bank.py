"""Keeps a few of this deal's backs, and picks the one, and the way round, that a card is most like."""

from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.arrays import Array, Image
from companion.vision.levels import BLACK_LEVEL

SIDE = 30
"""Of a straightened card, in pixels. Every card is made square, so any two differ only by a turn."""
# Round cards lie at any angle. Trying all angles on every deck spares asking which kind it is.
POSES = 24
# A lamp changes a back's mean colour, so most of that is ignored. The rest tells two plain packs apart.
MEAN_IGNORED = 0.75
# Outlines are a little off, so a back is also tried this many pixels to each side.
SLIP = 2

_LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
_FIGURE = np.arange((SIDE // 2 - 2) ** 2 * 3).reshape(SIDE // 2 - 2, -1, 3)
_WINDOWS = sliding_window_view(_FIGURE, (SIDE // 2 - 4, SIDE // 2 - 4, 3)).reshape(9, -1)
_LINES = [(np.arange(SIDE) - slip).clip(0, SIDE - 1) for slip in (-SLIP, 0, SLIP)]
_SLIPPED = np.array([rows[:, None] * SIDE + columns for rows in _LINES for columns in _LINES])


class BackBank:
    def __init__(self, backs: Sequence[Image]) -> None:
        """Each back is `SIDE` pixels square."""
        posed = [cv2.remap(back, *_poses(), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for back in backs]
        self._backs = np.concatenate(posed).reshape(-1, SIDE, SIDE, 3)
        self._features = _features(self._backs)
        self._halved_norms = np.square(self._features).sum(axis=1) / 2

    def nearest(self, cards: Array) -> Array:
        """For each of the straightened cards, the back that is turned and shifted to fit its figure best."""
        figures, halved_norms = self._posed_figures
        windows = _figures(cards).reshape(len(cards), -1).take(_WINDOWS, 1).reshape(-1, len(figures))
        misfits = np.vecdot(windows, windows)[:, None] / 2 + halved_norms - windows @ figures
        best = misfits.reshape(len(cards), -1).argmin(1)
        slips, poses = np.divmod(best, len(self._backs))
        pixels: Array = _SLIPPED[slips] + SIDE * SIDE * poses[:, None, None]
        return self._backs.reshape(-1, 3).take(pixels, 0)

    @cached_property
    def _posed_figures(self) -> tuple[Array, Array]:
        figures = _figures(self._backs)[:, 1:-1, 1:-1].reshape(len(self._backs), -1)
        return figures.T.copy(), np.square(figures).sum(axis=1) / 2

    def distances(self, cards: Array) -> Array:
        """The root mean square by which each card's log colours differ from the nearest back's."""
        features = _features(cards)
        closeness = (features @ self._features.T - self._halved_norms).max(axis=1)
        return np.asarray(np.sqrt((np.square(features).sum(1) - 2 * closeness).clip(0) / features.shape[1]))


def _small_logs(cards: Array) -> Array:
    """In log colours, at half the size."""
    half = SIDE // 2
    small = cv2.resize(np.ascontiguousarray(cards).reshape(-1, SIDE, 3), (half, half * len(cards)))
    return cv2.LUT(small, _LOGS).reshape(-1, half, half, 3)


def _figures(cards: Array) -> Array:
    """Without most of the light. A shadow or a sheen must not choose the turn."""
    logs = _small_logs(cards)
    return np.array([cv2.scaleAdd(cv2.blur(one, (5, 5)), -0.8, one)[1:-1, 1:-1] for one in logs])


def _features(cards: Array) -> Array:
    planes = _small_logs(cards)[:, 1:-1, 1:-1].transpose(0, 3, 1, 2).reshape(len(cards), 3, -1)
    return np.asarray((planes - MEAN_IGNORED * planes.mean(axis=2, keepdims=True)).reshape(len(cards), -1))


@cache
def _poses() -> tuple[Array, Array]:
    """Maps for `cv2.remap` that give all turns of a square, each on one row, since long rows are fastest."""
    middle = (SIDE - 1) / 2
    y, x = np.indices((SIDE, SIDE)) - middle
    turned = np.exp(2j * np.pi * np.arange(POSES) / POSES)[:, None, None] * (x + 1j * y)
    across, down = (
        (part + middle).reshape(POSES, -1).astype(np.float32) for part in (turned.real, turned.imag)
    )
    return across, down
