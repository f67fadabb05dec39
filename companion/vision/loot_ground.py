"""Learns what the cards of a loot deck share (a ground, a frame, a scene, a thief), and lays a card on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array
from companion.vision.patch import Patch, surface

SIDE = 64
# Colours are compared as logarithms; this much is added first, so that noise in dark ink does not count.
BLACK_LEVEL = 40.0
# Two cards agree on a spot where their colours are this close.
AGREE = 0.07
# A spot is shared if this many cards, and this share of them, agree on it. Loot hides it on the others.
SHARED_BY_CARDS = 3
SHARED_BY_SHARE = 0.5
# Fewer will do where they agree pixel for pixel, but more than have one piece of loot in one place.
EXACTLY_SHARED_BY_SHARE = 0.3
# A card that agrees with the shared ground in less than this says nothing about the light.
SAME_GROUND_SHARE = 0.25
# A ground with more than this share in other colours is a scene.
BUSY_SHARE = 0.08
# Every card is brought to the brightness at which the first one's ground is this.
GROUND_LEVEL = 200.0

# Shadows change only the brightness, so it counts for less than the hue.
_AXES = np.array([[0.26, 0.26, 0.26], [0.8, -0.4, -0.4], [0, 0.7, -0.7]], np.float32)
_TO_LOGS = np.linalg.inv(_AXES)
_NEAR = np.ones((3, 3), np.uint8)
_SPARSE = np.s_[1::3, 1::3]
_INSIDE = surface(SIDE, round_card=False) > 0


@dataclass(frozen=True)
class Registered:
    """A card in the deck's common turn and light."""

    pixels: Array
    seen: Array
    quarter_turns: int


class Ground:
    def __init__(self, cards: Sequence[Patch]) -> None:
        model = _most_typical(cards).pixels
        first = model * np.float32(GROUND_LEVEL / (np.median(model.max(axis=2)) + 1))
        self._colours, self._known = _colours_of(first), _INSIDE
        self.shared = np.zeros((SIDE, SIDE), bool)
        self.agreement = np.zeros((SIDE, SIDE))
        """The share of the cards that show the ground's colour at each spot; 0 while they are too few."""
        # The first round lays the cards over the first card, loot and all; the second over what they share.
        for _ in range(2 if len(cards) >= SHARED_BY_CARDS else 0):
            self._agree_on(np.stack([_colours_of(self.register(card).pixels) for card in cards]))
        known = self._colours[self._known]
        usual, _ = _commonest(known[:: max(len(known) // 200, 1)], 1.5 * AGREE)
        self.pixels, self.paper = _pixels_of(self._colours), _pixels_of(usual)
        self.busy = bool(np.mean(_distance(known - usual) > 2 * AGREE) > BUSY_SHARE)
        """Whether there is more to the ground than one plain colour, or may be."""

    def register(self, card: Patch) -> Registered:
        known = self._known[_SPARSE]
        ground = np.log(_pixels_of(self._colours[_SPARSE][known]) + 8)
        tries = []
        for turn in range(4):
            differences = (ground - np.log(np.rot90(card.pixels, turn)[_SPARSE][known] + 8)) @ _AXES.T
            light, alike = _commonest(differences, 1.5 * AGREE)
            error = np.minimum(_distance(differences - light), 5 * AGREE).mean()
            tries.append((float(error), float(alike.mean()), turn, light))
        _, share, turn, light = min(tries, key=lambda tried: tried[0])
        gains = np.exp(_TO_LOGS @ light)
        if share < SAME_GROUND_SHARE:
            gains[:] = GROUND_LEVEL / (np.median(card.pixels.max(axis=2)) + 1)
        pixels, seen = (np.ascontiguousarray(np.rot90(layer, turn)) for layer in (card.pixels, card.seen))
        return Registered(cv2.transform(pixels, np.diag(gains)), seen, turn)

    def _agree_on(self, cards: Array) -> None:
        """For each spot, the colour that most cards show, and whether enough of them do."""
        coarse = np.ascontiguousarray(cards[:, ::2, ::2].transpose(3, 0, 1, 2))
        votes = np.stack(
            [np.square(coarse - coarse[:, [at]]).sum(axis=0) < AGREE**2 for at in range(len(cards))]
        )
        winners = np.take_along_axis(votes, votes.sum(axis=1).argmax(axis=0)[None, None], axis=0)[0]
        weights = (winners / winners.sum(axis=0)).astype(np.float32).repeat(2, axis=1).repeat(2, axis=2)
        self._colours = np.einsum("nyx,nyxc->yxc", weights, cards)
        # Corner error shifts fine detail, so a card also agrees where the colour is a pixel away.
        near = sum(
            _beyond(self._colours, cv2.erode(card, _NEAR), cv2.dilate(card, _NEAR)) < AGREE for card in cards
        )
        self.agreement = np.asarray(near) / len(cards)
        exactly = (weights > 0).sum(axis=0) > max(SHARED_BY_CARDS, EXACTLY_SHARED_BY_SHARE * len(cards))
        shared = exactly | (near >= max(SHARED_BY_CARDS, SHARED_BY_SHARE * len(cards)))
        self.shared = cv2.medianBlur(np.asarray(shared, np.uint8), 5) > 0
        if (self.shared & _INSIDE)[_SPARSE].mean() > 0.1:
            self._known = self.shared & _INSIDE


def _most_typical(cards: Sequence[Patch]) -> Patch:
    """A card that was outlined badly is like no other."""
    if len(cards) < SHARED_BY_CARDS:
        return cards[0]
    small = np.stack(
        [cv2.resize(_colours_of(card.pixels), (12, 12), interpolation=cv2.INTER_AREA) for card in cards]
    )
    small -= np.median(small, axis=(1, 2), keepdims=True)
    gaps = np.min(
        [
            np.minimum(_distance(small[:, None] - np.rot90(small, turn, axes=(1, 2))), 3 * AGREE).mean(
                axis=(2, 3)
            )
            for turn in range(4)
        ],
        axis=0,
    )
    return cards[int((np.median(gaps, axis=1) - AGREE * np.array([card.quality for card in cards])).argmin())]


def _colours_of(pixels: Array) -> Array:
    return cv2.transform(cv2.log(cv2.GaussianBlur(pixels, (3, 3), 0.7) + BLACK_LEVEL), _AXES)


def _pixels_of(colours: Array) -> Array:
    return np.asarray(np.maximum(np.exp(colours @ _TO_LOGS.T) - BLACK_LEVEL, 0))


def _beyond(colours: Array, low: Array, high: Array) -> Array:
    return _distance(colours - np.minimum(np.maximum(colours, low), high))


def _distance(differences: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", differences, differences)))


def _commonest(colours: Array, within: float) -> tuple[Array, Array]:
    """The middle of the densest cluster, and which colours belong to it."""
    tried = colours[:: max(len(colours) // 12, 1)]
    near = _distance(colours - tried[:, None]) < within
    members = near[near.sum(axis=1).argmax()]
    middle = np.sort(colours[members], axis=0)[np.count_nonzero(members) // 2]
    return middle, members
