"""Says whether a place on the table shows a back, a face or bare table, or is covered.

The network knows no deck. It is given the place, how that has changed since it was last trusted, and one of
this deal's backs, and it was trained so that any design is a back in one example and a face in the next.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision import back_bank
from companion.vision.back_bank import BackBank
from companion.vision.finder import Found
from companion.vision.geometry import straighten
from companion.vision.inspector import MARGIN, UNIT, corrected
from companion.vision.levels import log_levels
from companion.vision.onnx_model import Model

SIDE = 48
MASK_SIDE = 12
CHANNELS = 12
"""In three log colours each: the place, its change, and its difference from the back. Then the print that
only the place has, the print that only the back has, and what the place last showed."""
INSIDE = slice((SIDE - back_bank.SIDE) // 2, (SIDE + back_bank.SIDE) // 2)
UNCHANGED = 128
# Corners that had to be moved further than this share of the card are looked at again from there.
FAR = 0.15


class Shows(IntEnum):
    BACK = 0
    FACE = 1
    EMPTY = 2
    COVERED = 3


@dataclass(frozen=True)
class Query:
    corners: Quad
    """Where a card is expected, in the image."""
    change: Image | None = None
    """`SIDE` pixels square, with `MARGIN`: the log colours less their earlier ones, plus `UNCHANGED`."""
    showed: Shows = Shows.COVERED
    """What it showed at that earlier time. Covered stands for not known."""


@dataclass(frozen=True)
class Answer(Found):
    """Its score is the probability that a card lies there, and its corners are that card's."""

    shows: Array
    """The calibrated probability of each of `Shows`."""
    shift: float
    """How far the corners were corrected, in shares of the card."""


def network_input(image: Image, queries: Sequence[Query], backs: BackBank) -> Array:
    batch = np.empty((len(queries), SIDE, SIDE, CHANNELS), np.uint8)
    places = np.array([straighten(image, query.corners, (SIDE, SIDE), MARGIN) for query in queries])
    nearest = log_levels(backs.nearest(places[:, INSIDE, INSIDE]))
    for one, query, place, back in zip(batch, queries, log_levels(places), nearest, strict=True):
        change = _NO_CHANGE if query.change is None else query.change
        showed = np.full((SIDE, SIDE), query.showed, np.uint8)
        cv2.merge([place, change, *_compared(place[INSIDE, INSIDE], back), showed], one)
    return batch


def _compared(card: Image, back: Image) -> tuple[Array, Array]:
    """The difference, and the print that each has alone, allowing for a pixel's shift and other light."""
    difference = cv2.addWeighted(card, 1, back, -1, UNCHANGED)
    light = np.sort(difference[3::4, 3::4].reshape(-1, 3), axis=0)[24] - float(UNCHANGED)
    back = cv2.add(back, (*light.tolist(), 0))
    both, swapped = cv2.merge([card, back]), cv2.merge([back, card])
    lighter = cv2.subtract(both, cv2.dilate(swapped, _NEIGHBOURS))
    beyond = cv2.max(lighter, cv2.subtract(cv2.erode(swapped, _NEIGHBOURS), both)).reshape(len(card), -1, 3)
    blue, green, red = cv2.split(beyond)
    prints = cv2.LUT(cv2.max(cv2.max(blue, green), red), _ROOTS).reshape(len(card), -1, 2)
    return _with_margin(difference, UNCHANGED), _with_margin(prints, 0)


def _with_margin(card: Array, level: int) -> Array:
    rim = INSIDE.start
    return cv2.copyMakeBorder(card, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(level,) * 4)


def card_square(image: Image, corners: Quad) -> Image:
    """A card as a `BackBank` takes it."""
    return straighten(image, corners, (back_bank.SIDE, back_bank.SIDE))


def change_around(change: Image, corners: Quad) -> Image:
    """A `Query.change`, cut from a picture of the whole table's change."""
    warp = cv2.getPerspectiveTransform(_CARD_IN_CROP, np.asarray(corners, np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(change, warp, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


class PlaceNet:
    def __init__(self) -> None:
        self._model = Model("places")

    def follow(
        self,
        image: Image,
        outlines: Sequence[Quad],
        backs: BackBank,
        query: Callable[[int, Quad], Query] = lambda _, corners: Query(corners),
    ) -> list[Answer]:
        """What lies at or near each outline. `query` adds the past of the place with that index."""
        answers = self.ask(image, [query(*place) for place in enumerate(outlines)], backs)
        far = [index for index, answer in enumerate(answers) if answer.shift > FAR and answer.score > 0.3]
        closer = self.ask(image, [query(index, answers[index].corners) for index in far], backs)
        for index, answer in zip(far, closer, strict=True):
            answers[index] = answer
        return answers

    def ask(self, image: Image, queries: Sequence[Query], backs: BackBank) -> list[Answer]:
        if not queries:
            return []
        answers = []
        for query, shows, shifts, hidden in zip(
            queries, *self._model.run(network_input(image, queries, backs)), strict=True
        ):
            corners, visible = corrected(query.corners, shifts, hidden)
            card = float(shows[Shows.BACK] + shows[Shows.FACE])
            answers.append(Answer(corners, card, visible, shows, float(np.abs(shifts).max())))
        return answers


_NEIGHBOURS = np.ones((3, 3), np.uint8)
_NO_CHANGE = np.full((SIDE, SIDE, 3), UNCHANGED, np.uint8)
# Faint print counts for nearly as much as bold print.
_ROOTS = np.rint(16 * np.sqrt(np.arange(256))).astype(np.uint8)
_CARD_IN_CROP = UNIT * back_bank.SIDE + INSIDE.start - 0.5
