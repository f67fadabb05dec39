"""Keeps a few of this deal's backs, and picks the one, and the way round, that a card is most like."""

from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.levels import BLACK_LEVEL

SIDE = 30
"""Of a straightened card, in pixels. Every card is made square, so any two differ only by a turn."""
# Round cards lie at any angle. Trying all angles on every deck spares asking which kind it is.
POSES = 24
# A lamp changes a back's mean colour, so most of that is ignored. The rest tells two plain packs apart.
MEAN_IGNORED = 0.75
# Backs that correlate this well with each other have a figure. One that falls short of them by the second is
# as likely a face as a back, and the third gives the log odds for each unit of correlation.
FIGURED, LEEWAY, STEEPNESS = 0.7, 0.2, 14
# The faintest pictures are twice this deep, in log brightness, and the grain of a plain back half of it.
MARKED = 0.1

_LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class BackBank:
    def __init__(self, backs: Sequence[Image], others: Sequence[Image] = ()) -> None:
        """Each back is `SIDE` pixels square. `others` show how alike the backs of this deck are."""
        posed = [cv2.remap(back, *_poses(), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for back in backs]
        self._backs = np.concatenate(posed).reshape(-1, SIDE, SIDE, 3)
        self._features = _features(self._backs)
        self._halved_norms = np.square(self._features).sum(axis=1) / 2

        self._usual = float(np.quantile([self._correlation(back) for back in others], 0.25)) if others else 0
        self.plain = bool(others) and np.quantile([max(_marks(back)) for back in others], 0.75) < MARKED / 2

    def face_evidence(self, card: Image, alone: bool = False) -> float:
        """Log odds that a straightened card is a face, because it lacks the back's figure.

        A shadow or a sheen leaves that figure to be seen. Where the backs have none, a face has one.
        One at the edge may be a shadow, unless it has a hue, or the card is `alone` with no arm near.
        """
        if self.plain:
            dark, light = _marks(card)
            dark = max(dark, 1.5 * _third_hue(card))
            # A light mark may as well be a sheen, and one that touches the edge may be grain.
            unsure = max(light, _stain(card, alone) / 2)
            return float(np.clip(4 * np.log2(max(dark, min(unsure, MARKED), 1e-3) / MARKED), -4, 4))
        if self._usual < FIGURED:
            return 0.0
        return float(np.clip(STEEPNESS * (self._usual - LEEWAY - self._correlation(card)), -4, 4))

    def _correlation(self, card: Image) -> float:
        """With the print of the likest backs, in the best of small shifts."""
        figure = _print(card)
        # By its colours, a back would be turned so that its sheen fits, and not its figure.
        closeness = self._prints.reshape(len(self._prints), -1) @ cv2.blur(figure, (3, 3))[2:-2, 2:-2].ravel()
        likest = self._prints[np.argsort(-closeness)[:4]]
        return max(float(cv2.matchTemplate(figure, back, cv2.TM_CCOEFF_NORMED).max()) for back in likest)

    @cached_property
    def _prints(self) -> Array:
        return np.stack([cv2.normalize(_print(back)[2:-2, 2:-2], np.empty(0)) for back in self._backs])

    def nearest(self, cards: Array) -> Array:
        """For each of the straightened cards, the posed back that differs least from it."""
        return np.asarray(self._backs[(_features(cards) @ self._features.T - self._halved_norms).argmax(1)])

    def distances(self, cards: Array) -> Array:
        """The root mean square by which each card's log colours differ from the nearest back's."""
        features = _features(cards)
        closeness = (features @ self._features.T - self._halved_norms).max(axis=1)
        return np.asarray(np.sqrt((np.square(features).sum(1) - 2 * closeness).clip(0) / features.shape[1]))


def same_hues(card: Image, back: Image) -> float:
    """How well the colours in the middles of two straightened cards correlate, whatever their brightness."""
    logs = (cv2.LUT(np.ascontiguousarray(one[4:-4, 4:-4]), _LOGS) for one in (card, back))
    now, then = (cv2.blur(one - one.mean(axis=2, keepdims=True), (2, 2)) for one in logs)
    if then.std(axis=(0, 1)).max() < MARKED / 2:
        return 0.0  # A back of one hue has nothing to be known by.
    turns = (np.ascontiguousarray(np.rot90(then, turn)[2:-2, 2:-2]) for turn in range(4))
    return max(float(cv2.matchTemplate(now, turned, cv2.TM_CCOEFF_NORMED).max()) for turned in turns)


def _print(card: Image) -> Array:
    """The middle of a card, without noise and without the light."""
    logs = cv2.LUT(np.ascontiguousarray(card[3:-3, 3:-3]), _LOGS)
    return cv2.subtract(cv2.GaussianBlur(logs, (5, 5), 0.9), cv2.blur(logs, (15, 15)))


def _marks(card: Image) -> tuple[float, float]:
    """How deep the dark and the light marks are that the card's ground surrounds.

    Shadows and fingers come in over the edge, so flooding the card from there leaves nothing of them.
    """
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[2:-2, 2:-2]), _LOGS), (2, 2))
    both = np.vstack([logs, -logs])
    flooded = both.copy()
    flooded.reshape(2, *logs.shape)[:, 2:-2, 2:-2] = np.inf
    for _ in range(SIDE * 2 // 3):
        flooded = cv2.max(cv2.erode(flooded, _NEIGHBOURS), both)
    depths = np.sort((flooded - both).max(axis=2).reshape(2, -1))
    dark, light = depths[:, -SIDE * 2 // 3 :].mean(axis=1).tolist()
    return dark, light


def _stain(card: Image, alone: bool) -> float:
    """How far a fifth of the middle is below the rim in some colour. A shadow lowers all colours alike."""
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[2:-2, 2:-2]), _LOGS), (2, 2))
    rim = np.concatenate([logs[0], logs[-1], logs[:, 0], logs[:, -1]])
    below = np.median(rim, axis=0) - logs[4:-4, 4:-4]
    shadow = 0 if alone else below.min(axis=2).clip(0)
    return float(np.quantile(below.max(axis=2) - shadow, 0.8))


def _third_hue(card: Image) -> float:
    """How far the hues in the middle stray from any mix of two, such as a ground and a finger or a sheen."""
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[4:-4, 4:-4]), _LOGS), (2, 2)).reshape(-1, 3)
    spreads = np.linalg.eigvalsh(np.cov((logs - logs.mean(axis=1, keepdims=True)).T))
    return float(np.sqrt(abs(spreads[1])))


def _features(cards: Array) -> Array:
    half = SIDE // 2
    small = cv2.resize(np.ascontiguousarray(cards).reshape(-1, SIDE, 3), (half, half * len(cards)))
    logs = cv2.LUT(small, _LOGS).reshape(-1, half, half, 3)[:, 1:-1, 1:-1]
    planes = logs.transpose(0, 3, 1, 2).reshape(len(cards), 3, -1)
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
