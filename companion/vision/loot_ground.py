"""Learns what all the cards of a loot deck share (a ground, a frame, a scene, a thief) and lifts it off."""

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
# From no ink to full ink, as the distance from the ground's colour.
INK_RAMP = (0.05, 0.12)
# Uneven light makes no fine lines, so on an even ground they count this much more: pale loot has little else.
LINE_WEIGHT = 1.6
# A colour that fills this share of a card's margin is its ground, whatever the other cards show.
OWN_GROUND_SHARE = 0.25
# ...and one that fills this share of what they have in common is taken to run on under the loot.
SHARED_GROUND_SHARE = 0.1
# A card that agrees with the shared ground in less than this says nothing about the light.
SAME_GROUND_SHARE = 0.25
# A ground with more than this share in other colours is a scene.
BUSY_SHARE = 0.08
# A thing in a scene fills this many pixels with a colour this far from the paper's. Near it, a difference
# from that colour counts for the last share, because glare changes dark things most.
MOST_THINGS, THING_PIXELS, THING_CONTRAST, THING_WEIGHT = 10, 12, 0.2, 0.7
# Every card is brought to the brightness at which the first one's ground is this.
GROUND_LEVEL = 200.0

# Shadows change only the brightness, so it counts for less than the hue.
_AXES = np.array([[0.26, 0.26, 0.26], [0.8, -0.4, -0.4], [0, 0.7, -0.7]], np.float32)
_TO_LOGS = np.linalg.inv(_AXES)
_NEAR, _FARTHER = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
_MARGIN = np.abs(np.indices((SIDE, SIDE)) + 0.5 - SIDE / 2).max(axis=0) > 0.36 * SIDE
_THING_REACH = np.ones((17, 17), np.uint8)
_SPARSE = np.s_[1::3, 1::3]
_INSIDE = surface(SIDE, round_card=False) > 0


@dataclass(frozen=True)
class Lifted:
    """A card in the deck's common turn and light."""

    pixels: Array
    ink: Array
    """From 0 on the ground to 1 on loot."""
    seen: Array
    unmasked: Array
    """The ink on the rim and under fingers too."""


class Ground:
    def __init__(self, cards: Sequence[Patch]) -> None:
        model = _most_typical(cards).pixels
        first = model * np.float32(GROUND_LEVEL / (np.median(model.max(axis=2)) + 1))
        self._colours, self._known = colours_of(first), _INSIDE
        self._shared = np.zeros((SIDE, SIDE), bool)
        # The first round lays the cards over the first card, loot and all; the second over what they share.
        for _ in range(2 if len(cards) >= SHARED_BY_CARDS else 0):
            self._agree_on(np.stack([colours_of(self._register(card)[0]) for card in cards]))
        self._low, self._high = cv2.erode(self._colours, _FARTHER), cv2.dilate(self._colours, _FARTHER)
        even = cv2.dilate(distance(self._high - self._low) * self._shared, _FARTHER) < 1.5 * AGREE
        self._even = even & (cv2.erode(_INSIDE.astype(np.uint8), _FARTHER) > 0)
        main = main_colours(self._colours[self._known], SHARED_GROUND_SHARE)
        usual, self._main = main[0], main if self._shared.any() else []
        self.paper: Array = np.exp(_TO_LOGS @ usual) - np.float32(BLACK_LEVEL)
        self.busy = bool(np.mean(distance(self._colours[self._known] - usual) > 2 * AGREE) > BUSY_SHARE)
        """Whether there is more to the ground than one plain colour, or may be."""
        self._things = self._things_in_scene(usual) if self.busy else []

    def _things_in_scene(self, paper: Array) -> list[tuple[Array, Array]]:
        """The colour of each thing, and how far it may reach. Loot hides the same part on most cards."""
        things: list[tuple[Array, Array]] = []
        left = self._shared & _INSIDE
        while len(things) < MOST_THINGS and np.count_nonzero(left) >= THING_PIXELS:
            colour, _ = _commonest(self._colours[left], 1.5 * AGREE)
            where = left & (distance(self._colours - colour) < 1.5 * AGREE)
            if not where.any():
                break
            left &= ~where
            if np.count_nonzero(where) >= THING_PIXELS and distance(colour - paper) > THING_CONTRAST:
                things.append((colour, cv2.dilate(where.astype(np.uint8), _THING_REACH) > 0))
        return things

    def _register(self, card: Patch) -> tuple[Array, Array]:
        """The card's pixels and mask in the common turn and light."""
        known = self._known[_SPARSE]
        ground = np.log(np.maximum(np.exp(self._colours[_SPARSE][known] @ _TO_LOGS.T) - BLACK_LEVEL, 0) + 8)
        tries = []
        for turn in range(4):
            differences = (ground - np.log(np.rot90(card.pixels, turn)[_SPARSE][known] + 8)) @ _AXES.T
            light, alike = _commonest(differences, 1.5 * AGREE)
            error = np.minimum(distance(differences - light), 5 * AGREE).mean()
            tries.append((float(error), float(alike.mean()), turn, light))
        _, share, turn, light = min(tries, key=lambda tried: tried[0])
        gains = np.exp(_TO_LOGS @ light)
        if share < SAME_GROUND_SHARE:
            gains[:] = GROUND_LEVEL / (np.median(card.pixels.max(axis=2)) + 1)
        pixels, seen = (np.ascontiguousarray(np.rot90(layer, turn)) for layer in (card.pixels, card.seen))
        return cv2.transform(pixels, np.diag(gains)), seen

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
        exactly = (weights > 0).sum(axis=0) > max(SHARED_BY_CARDS, EXACTLY_SHARED_BY_SHARE * len(cards))
        shared = exactly | (near >= max(SHARED_BY_CARDS, SHARED_BY_SHARE * len(cards)))
        self._shared = cv2.medianBlur(np.asarray(shared, np.uint8), 5) > 0
        if (self._shared & _INSIDE)[_SPARSE].mean() > 0.1:
            self._known = self._shared & _INSIDE

    def lift(self, card: Patch) -> Lifted:
        pixels, seen = self._register(card)
        colours = colours_of(pixels)
        own = main_colours(colours[(seen > 0) & _MARGIN], OWN_GROUND_SHARE)
        colours -= _uneven_light(colours - np.where(self._shared[..., None], self._colours, own[0]), seen)
        unexplained = np.min([distance(colours - colour) for colour in own + self._main], axis=0)
        beyond = _beyond(colours, self._low, self._high)
        unexplained = np.where(self._shared, np.minimum(beyond, unexplained), unexplained)
        for colour, reach in self._things:
            unexplained = np.where(
                reach, np.minimum(unexplained, distance(colours - colour) * THING_WEIGHT), unexplained
            )
        lines = cv2.morphologyEx(colours[..., 0], cv2.MORPH_BLACKHAT, _FARTHER) * LINE_WEIGHT
        unexplained = np.maximum(unexplained, lines * self._even)
        ink = np.clip((unexplained - INK_RAMP[0]) / (INK_RAMP[1] - INK_RAMP[0]), 0, 1).astype(np.float32)
        return Lifted(pixels, ink * seen, seen, ink)


def _most_typical(cards: Sequence[Patch]) -> Patch:
    """A card that was outlined badly is like no other."""
    if len(cards) < SHARED_BY_CARDS:
        return cards[0]
    small = np.stack(
        [cv2.resize(colours_of(card.pixels), (12, 12), interpolation=cv2.INTER_AREA) for card in cards]
    )
    small -= np.median(small, axis=(1, 2), keepdims=True)
    gaps = np.min(
        [
            np.minimum(distance(small[:, None] - np.rot90(small, turn, axes=(1, 2))), 3 * AGREE).mean(
                axis=(2, 3)
            )
            for turn in range(4)
        ],
        axis=0,
    )
    return cards[int((np.median(gaps, axis=1) - AGREE * np.array([card.quality for card in cards])).argmin())]


def colours_of(pixels: Array) -> Array:
    return cv2.transform(cv2.log(cv2.GaussianBlur(pixels, (3, 3), 0.7) + BLACK_LEVEL), _AXES)


def _uneven_light(differences: Array, seen: Array) -> Array:
    """The broad trend of the differences from the ground, taken where they are small."""
    weight = seen * (distance(differences) < 2 * AGREE)
    sums = cv2.blur(cv2.merge([differences * weight[..., None], weight]), (SIDE // 2 + 1,) * 2)
    return np.asarray(sums[..., :3] / (sums[..., 3:] + 0.02))


def _beyond(colours: Array, low: Array, high: Array) -> Array:
    return distance(colours - np.minimum(np.maximum(colours, low), high))


def distance(differences: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", differences, differences)))


def _commonest(colours: Array, within: float) -> tuple[Array, Array]:
    """The middle of the densest cluster, and which colours belong to it."""
    tried = colours[:: max(len(colours) // 12, 1)]
    near = distance(colours - tried[:, None]) < within
    members = near[near.sum(axis=1).argmax()]
    middle = np.sort(colours[members], axis=0)[np.count_nonzero(members) // 2]
    return middle, members


def main_colours(colours: Array, least_share: float) -> list[Array]:
    """The commonest colour, and up to two more that fill much of the area."""
    colours = colours[:: max(len(colours) // 200, 1)] if len(colours) else np.zeros((1, 3), np.float32)
    enough = least_share * len(colours)
    main: list[Array] = []
    while len(main) < 3 and len(colours) >= enough:
        colour, members = _commonest(colours, 1.5 * AGREE)
        if main and members.sum() < enough:
            break
        main.append(colour)
        colours = colours[~members]
    return main
