"""Adds up the sightings of a face into one soft reading."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from companion.arrays import Array, Image
from companion.table.events import DeckKind, Look
from companion.table.track import Sighting
from companion.vision.album import PictureAlbum
from companion.vision.geometry import sides, straighten
from companion.vision.loot import LootAlbum
from companion.vision.reader import FACES, Reading
from companion.vision.taught import TaughtFaces

# The referee weighs the runners-up against the rest of the deck; fainter ones never win.
FACES_KEPT = 8
FAINTEST = 0.001
# A picture can fool the reader now and then, but seldom into being this sure of a rank and a suit.
PLAYING_CARD = 0.6
PHOTO_LONG_SIDE = 160
# Two looks are of two cards only if both are this good and this sure.
CLEAR_LOOK = 0.55
SURE_RANK, SURE_FACE = 0.9, 0.97
SURELY_UNLIKE = 0.02

_TRIAL = -1

NewAlbum: TypeAlias = Callable[[], PictureAlbum | LootAlbum]


@dataclass
class _Sum:
    faces: Array
    weight: float = 0.0
    quality: float = 0.0


class Faces:
    def __init__(self, new_album: NewAlbum | None, taught: TaughtFaces | None = None) -> None:
        """Without an album, only playing cards are read."""
        self._new_album = new_album
        self.album = new_album() if new_album else None
        self._taught = taught
        self._sums: dict[int, _Sum] = {}
        self._kinds: dict[int, DeckKind] = {}
        self.photos: dict[int, Image] = {}
        """The best straightened photo of each card since it was last turned up."""

    def new_deck(self) -> None:
        if self._new_album and self.photos:
            self.album = self._new_album()
        self._sums.clear()
        self.photos.clear()

    def use_album(self, new_album: NewAlbum) -> None:
        if self._new_album is None:
            self._new_album, self.album = new_album, new_album()

    def recall(self, card: int, photo: Image) -> None:
        """Take up a card that was seen before the game was resumed."""
        self.begin(card)
        self.photos[card] = photo
        if self.album is not None:
            self.album.recall(card, photo)

    def begin(self, card: int) -> None:
        self._sums[card] = _Sum(np.zeros(len(FACES)))

    def forget(self, card: int) -> None:
        self._sums.pop(card, None)
        self._kinds.pop(card, None)
        if self.album is not None:
            self.album.forget(card)

    def look(self, card: int, image: Image, sighting: Sighting) -> Look:
        total = self._sums.setdefault(card, _Sum(np.zeros(len(FACES))))
        quality = sighting.quality
        if quality > total.quality:
            total.quality = quality
            self.photos[card] = _photo(image, sighting)
        faces: tuple[tuple[str, float], ...] = ()
        if reading := sighting.reading:
            weight = quality**4 * max(reading.face_up, 0.01)
            total.faces += weight * self._probabilities(image, reading)
            total.weight += weight
            faces = _likeliest(total.faces / total.weight)
            known = faces[0][0] != "joker" and faces[0][1] * reading.face_up >= PLAYING_CARD
            self._kinds[card] = DeckKind.STANDARD if known else DeckKind.PICTURES
        if self.album is None:
            return Look(faces, quality=round(total.quality, 3))
        seen = self.album.look(card, image, sighting.found)
        likeness = tuple((other, round(p, 4)) for other, p in sorted(seen.likeness.items()) if p >= FAINTEST)
        return Look(faces, seen.name, likeness, round(total.quality, 3))

    def contradicts(self, card: int, image: Image, sighting: Sighting, slid: bool) -> bool:
        """Whether this is surely not the face that the card showed before."""
        before = self._sums.get(card)
        if before is None or min(before.quality, sighting.quality) < CLEAR_LOOK:
            return False
        if sighting.reading and self._kinds.get(card) is DeckKind.STANDARD:
            was, now = before.faces / before.weight, sighting.reading.faces
            if slid and min(was.max(), now.max()) >= SURE_FACE and was.argmax() != now.argmax():
                return True
            old, new = _ranks(was), _ranks(now)
            unlike = new[old.argmax()] <= 1 - SURE_RANK if slid else new.max() >= SURE_RANK
            return bool(old.max() >= SURE_RANK and old.argmax() != new.argmax() and unlike)
        if self.album is None or not slid:
            return False
        likeness = self.album.look(_TRIAL, image, sighting.found).likeness.get(card, 0.0)
        self.album.forget(_TRIAL)
        return likeness < SURELY_UNLIKE

    @property
    def deck(self) -> DeckKind | None:
        """What most of the faces so far belong to. A tie goes to the kind that was seen first."""
        return Counter(self._kinds.values()).most_common(1)[0][0] if self._kinds else None

    def _probabilities(self, image: Image, reading: Reading) -> Array:
        taught = self._taught.recognise(image, reading) if self._taught is not None else None
        if taught is None:
            return reading.faces
        face, probability = taught
        return np.asarray(reading.faces * (1 - probability) + probability * (np.array(FACES) == face))


def _ranks(faces: Array) -> Array:
    """The probability of each rank in each colour. The reader may mix up the courts, so they are one."""
    clubs, diamonds, hearts, spades = faces[:40].reshape(10, 4).T
    return np.concatenate([clubs + spades, diamonds + hearts, [faces[40:].sum()]])


def _likeliest(probabilities: Array) -> tuple[tuple[str, float], ...]:
    best = np.argsort(-probabilities)[:FACES_KEPT]
    return tuple((FACES[i], round(float(probabilities[i]), 4)) for i in best if probabilities[i] >= FAINTEST)


def _photo(image: Image, sighting: Sighting) -> Image:
    reading = sighting.reading
    if reading and reading.face_up > 0.5 and reading.face != "joker":
        return straighten(image, reading.corners, (round(PHOTO_LONG_SIDE / 1.4), PHOTO_LONG_SIDE))
    across, down = sides(sighting.found.corners)
    zoom = PHOTO_LONG_SIDE / max(across, down)
    return straighten(image, sighting.found.corners, (round(across * zoom), round(down * zoom)))
