"""Keeps a few of this deal's backs, and picks the one, and the way round, that a card is most like."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.arrays import Array, Image
from companion.vision.prints import LOGS, are_plain, evidence_on_plain, print_of

SIDE = 30
"""Of a straightened card, in pixels. Every card is made square, so any two differ only by a turn."""
# Round cards lie at any angle. Trying all angles on every deck spares asking which kind it is.
POSES = 24
# A lamp changes a back's mean colour, so most of that is ignored. The rest tells two plain packs apart.
MEAN_IGNORED = 0.75
# Backs whose prints misfit each other by less than this have a figure. Court cards are a little less alike.
FIGURED = 0.2
# A card is as likely a face as a back at twice their misfit and this much more: alone, and beside an arm.
LEEWAY, SHADED_LEEWAY = 0.1, 0.22
# Outlines are a little off, so a back is also tried this many pixels to each side.
SLIP = 2

_RIM, _FEW_STEPS, _NO_MASK = 5, (cv2.TERM_CRITERIA_COUNT, 5, 0.0), np.empty(0, np.uint8)
_WINDOW = (SIDE // 2 - 4, SIDE // 2 - 4, 3)
_LINES = [(np.arange(SIDE) - slip).clip(0, SIDE - 1) for slip in (-SLIP, 0, SLIP)]
_SLIPPED = [np.ix_(rows, columns) for rows in _LINES for columns in _LINES]


class BackBank:
    def __init__(self, backs: Sequence[Image], others: Sequence[Image] = ()) -> None:
        """Each back is `SIDE` pixels square. `others` show how alike the backs of this deck are."""
        posed = [cv2.remap(back, *_poses(), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for back in backs]
        self._backs = np.concatenate(posed).reshape(-1, SIDE, SIDE, 3)
        self._features = _features(self._backs)
        self._halved_norms = np.square(self._features).sum(axis=1) / 2
        self._others = others
        self.plain = are_plain(others)

    def face_evidence(self, card: Image, alone: bool = False) -> float:
        """Log odds that a straightened card is a face, because it lacks the back's figure.

        A shadow or a sheen leaves that figure to be seen. Where the backs have none, a face has one.
        A card is `alone` if no arm is near.
        """
        if self.plain:
            return evidence_on_plain(card, alone)
        if self._usual_misfit > FIGURED:
            return 0.0
        even = 2 * self._usual_misfit + (LEEWAY if alone else SHADED_LEEWAY)
        return float(np.clip(3 * np.log(self._misfit(card) / even), -4, 4))

    @cached_property
    def _usual_misfit(self) -> float:
        some = self._others[:: len(self._others) // 24 + 1]
        return float(np.quantile([self._misfit(back) for back in some] or [1], 0.75))

    def _misfit(self, card: Image) -> float:
        """1 less the correlation with the print of the likest backs, once those are bent to fit the card."""
        figure, misfits = print_of(card)[_RIM:-_RIM, _RIM:-_RIM], self._rough_misfits(card[None])[0]
        likest = 0.0
        for pose in np.argsort(misfits.min(axis=0))[:3]:
            y, x = _RIM + SLIP - SLIP * np.array(divmod(misfits[:, pose].argmin(), 3))
            back, warp = print_of(self._backs[pose]), np.array([[1, 0, x], [0, 1, y]], np.float32)
            with suppress(cv2.error):  # The search gives up on prints that have nothing in common.
                fit, _ = cv2.findTransformECC(figure, back, warp, cv2.MOTION_AFFINE, _FEW_STEPS, _NO_MASK, 1)
                likest = max(likest, fit)
        return 1.01 - likest  # Never 0, whose logarithm is taken.

    def nearest(self, cards: Array) -> Array:
        """For each of the straightened cards, the back that is turned and shifted to fit its figure best."""
        best = self._rough_misfits(cards).reshape(len(cards), -1).argmin(1)
        slips, poses = np.divmod(best, len(self._backs))
        return np.array([self._backs[pose][_SLIPPED[slip]] for pose, slip in zip(poses, slips, strict=True)])

    def _rough_misfits(self, cards: Array) -> Array:
        """Cards by shifts by posed backs."""
        figures, halved_norms = self._posed_figures
        windows = sliding_window_view(_figures(cards), _WINDOW, (1, 2, 3)).reshape(len(cards), 9, -1)
        return np.asarray(np.square(windows).sum(2, keepdims=True) / 2 + halved_norms - windows @ figures)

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
    return cv2.LUT(small, LOGS).reshape(-1, half, half, 3)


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
