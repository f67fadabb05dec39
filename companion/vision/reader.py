"""Reads playing cards: which face, or a face of another kind, or a back, or no card at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.cards import FACES, RANKS, UNKNOWN
from companion.vision.edges import snap
from companion.vision.geometry import straighten, turned, upright
from companion.vision.onnx_model import Model

FACE_UP, BACK, NO_CARD, SIDEWAYS, FOREIGN = KINDS = range(5)
"""The network's kinds of crop. A sideways one is a face whose long edge was taken for its top."""

CROP_SIZE = (80, 112)
# Keeps the index in the crop when a corner is a little off, and shows the card's edge.
CROP_MARGIN = 0.04
# A second look costs little, and slant makes many cards look square.
RETRY_SIDEWAYS = 0.1
CLOSER = (0.9, 0.8)
# An unsure card is also read with this much more of its finest detail.
SHARPENING = 1.5
# Blur fills the notches of a club, but cuts none into a spade. So what may be either is likelier a club.
CLUB_ODDS = 8
# Among playing cards, another is at least this much likelier than a stray from some other deck.
OWN_DECK_ODDS = 4
# No lamp casts more than this between channels; beyond it, the colour is the card's own.
MAX_CAST = 2.2
MAX_GAIN = 6.0
PAPER_LEVEL = 225
# A card is dark where its ground has less than this share of the brightness of its lightest print.
DARK_GROUND = 0.55
SIDE_COLUMNS = [7, 10, -11, -8]
# So has a white card that is half in shadow, but its print reaches further below the ground.
LIGHTER_PRINT = 2.0
# Dark decks print hearts in any colour. This tint of the paper tells the network not to go by the ink.
DARK_CARD_TINT = np.diag([0.82, 1, 0.82])

_CLUBS, _SPADES = ([FACES.index(rank + suit) for rank in RANKS] for suit in "CS")


@dataclass(frozen=True)
class Reading:
    corners: Quad
    """Snapped to the card's edges, and rolled so that the card stands upright."""
    faces: Array
    """The probability of each of `FACES`, given that the card lies face up."""
    face_up: float
    """The probability of a playing card's face. With the next three, it adds up to 1."""
    back: float
    no_card: float
    unknown: float = 0.0
    """A face of another kind: a regional suit, a number, a picture, a word."""

    @property
    def foreign(self) -> float:
        """For a card that is known to lie face up, the probability that it has none of `FACES`."""
        return 1 - self.face_up / max(self.face_up + self.unknown + self.back, 1e-9)

    @property
    def face(self) -> str:
        if self.back > self.face_up + self.unknown:
            return "back"
        return UNKNOWN if self.unknown > self.face_up else FACES[int(self.faces.argmax())]


def crop(image: Image, quad: Quad) -> Image:
    """The card as the network takes it: straightened, and as dark print on light paper."""
    card = straighten(image, quad, CROP_SIZE, CROP_MARGIN)
    pixels = card[8:-6:4, 6:-4:4].reshape(-1, 3)
    blue, green, red = pixels.T.astype(np.int16)
    _, ground, lightest = _extremes(np.maximum(np.maximum(blue, green), red))
    sums = blue + green + red
    darkest, usual, _ = _extremes(sums)
    # A court's robes can fill more than half of a white card, but leave its sides bare.
    sides = np.sort(card[12:-12:4, SIDE_COLUMNS].max(axis=2), axis=None)
    dark = max(ground, sides[len(sides) // 2]) < DARK_GROUND * lightest
    if dark and lightest - ground > LIGHTER_PRINT * (usual - darkest) / 3:
        gain = min(PAPER_LEVEL / (lightest - ground), MAX_GAIN)
        offset = 255 - PAPER_LEVEL - gain * np.sort(pixels, axis=0)[len(pixels) // 2]
        ink = cv2.transform(card, np.column_stack([gain * np.eye(3), offset]))
        return cv2.transform(lightness_inverted(ink), DARK_CARD_TINT)
    paper = pixels[np.argsort(sums, kind="stable")[-len(pixels) // 5 :]].mean(axis=0)
    floor = max(paper.max() / MAX_CAST, PAPER_LEVEL / MAX_GAIN)
    return cv2.transform(card, np.diag(PAPER_LEVEL / np.maximum(paper, floor)))


def _extremes(levels: Array) -> list[float]:
    """The lowest, the median and the highest, leaving out a few specks."""
    specks = len(levels) // 100
    return [float(level) for level in np.sort(levels)[[specks, len(levels) // 2, -specks]]]


def lightness_inverted(image: Image) -> Image:
    """Black for white and white for black, while red stays red."""
    blue, green, red = cv2.split(image)
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    return cv2.merge([plane - least + cv2.bitwise_not(most) for plane in (blue, green, red)])


class Reader:
    def __init__(self) -> None:
        self._model = Model("reader")

    def read(self, image: Image, quads: Sequence[Quad]) -> list[Reading]:
        if not len(quads):
            return []
        corners = [upright(snap(image, quad)) for quad in quads]
        kinds, faces = self._run(image, corners)
        doubtful = np.flatnonzero(kinds[:, SIDEWAYS] > RETRY_SIDEWAYS)
        if len(doubtful):
            again = self._run(image, [turned(corners[index]) for index in doubtful])
            for index, kind, face in zip(doubtful, *again, strict=True):
                if kind[SIDEWAYS] < kinds[index, SIDEWAYS]:
                    corners[index], kinds[index], faces[index] = turned(corners[index]), kind, face
        return [_reading(*card) for card in zip(corners, kinds, faces, strict=True)]

    def read_across(self, image: Image, reading: Reading) -> Reading:
        """For an unknown face among playing cards. A joker that a slant has widened is like any picture."""
        corners = turned(reading.corners)
        across = _reading(corners, *(answers[0] for answers in self._run(image, [corners])))
        if across.faces.max() * across.face_up < 1 / (1 + OWN_DECK_ODDS):
            return reading
        return replace(across, face_up=across.face_up + across.unknown, unknown=0.0)

    def read_closer(self, image: Image, reading: Reading) -> Reading:
        """For a face that was read unsurely.

        With table inside the outline, pips are miscounted. In a soft picture, a club melts into a spade.
        """
        middle = reading.corners.mean(axis=0)
        closer = self.read(image, [middle + (reading.corners - middle) * np.float32(zoom) for zoom in CLOSER])
        readings = [reading, *closer, *self._read_sharpened(image, reading.corners)]
        # The odds of each, so that one sure reading outweighs the guesses.
        weights = [(sure := one.face_up * one.faces.max()) / (1.01 - sure) for one in readings]
        faces = np.average([one.faces for one in readings], axis=0, weights=weights)
        return replace(reading, faces=_likelier_clubs(faces))

    def _read_sharpened(self, image: Image, corners: Quad) -> list[Reading]:
        """Upright, upside down and in both mirrors, since the network errs differently on each."""
        card = crop(image, corners)
        sharp = cv2.addWeighted(card, 1 + SHARPENING, cv2.GaussianBlur(card, (0, 0), 1.1), -SHARPENING, 0)
        answers = self._model.run(np.stack([sharp, sharp[::-1, ::-1], sharp[::-1], sharp[:, ::-1]]))
        return [_reading(corners, *answer) for answer in zip(*answers, strict=True)]

    def _run(self, image: Image, quads: list[Quad]) -> list[Array]:
        return self._model.run(np.stack([crop(image, quad) for quad in quads]))


def _likelier_clubs(faces: Array) -> Array:
    """Within each rank, and among its black suits alone."""
    black, faces = faces[_CLUBS] + faces[_SPADES], faces.copy()
    faces[_SPADES] *= black / np.maximum(CLUB_ODDS * faces[_CLUBS] + faces[_SPADES], 1e-12)
    faces[_CLUBS] = black - faces[_SPADES]
    return faces


def _reading(corners: Quad, kind: Array, faces: Array) -> Reading:
    # What still looks sideways is a face, but could be any.
    face_up = float(kind[FACE_UP] + kind[SIDEWAYS])
    unread = float(kind[SIDEWAYS]) / max(face_up, 1e-9)
    faces = faces * (1 - unread) + unread / len(FACES)
    return Reading(corners, faces, face_up, float(kind[BACK]), float(kind[NO_CARD]), float(kind[FOREIGN]))
