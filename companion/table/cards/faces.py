"""Reads the cards that lie face up, and adds the looks at each into one soft reading."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from companion.arrays import Array, Image
from companion.cards import FACES
from companion.table.cards.associate import GROWN
from companion.table.cards.track import Sighting
from companion.table.events import DeckKind, Look
from companion.table.plane.outline import size
from companion.vision.album import PictureAlbum
from companion.vision.edges import snap
from companion.vision.embedder import UNLIKE_COSINE, describe
from companion.vision.finder import Found
from companion.vision.focus import Focus, sharpness_of
from companion.vision.geometry import sides, straighten
from companion.vision.loot import LootAlbum
from companion.vision.patch import whole
from companion.vision.reader import Reader, Reading
from companion.vision.taught import TaughtFaces

# The referee weighs the runners-up against the rest of the deck; fainter ones never win.
FACES_KEPT, FAINTEST = 8, 0.001
PHOTO_LONG_SIDE = 160
# A face is read until one look is this good and its reading this sure, but not for ever under a finger.
GOOD_LOOK, SURE, MOST_LOOKS = 0.85, 0.97, 6
# A look that is this much sharper than all before it replaces them.
SHARPER = 1.35
# Two looks are of two cards only if they are no likelier than this to match. Pictures must be seen this well.
UNLIKE, CLEAR_LOOK = 0.02, 0.55

NewAlbum: TypeAlias = Callable[[], PictureAlbum | LootAlbum]


@dataclass
class _Sum:
    """The looks at one card since it was last turned up."""

    faces: Array = field(default_factory=lambda: np.zeros(len(FACES)))
    playing: float = 0.0
    """The weight of the looks that took it for a playing card, and of all of them."""
    weight: float = 0.0
    quality: float = 0.0
    looks: float = 0
    """A blurred one counts for less, so that the lens has time to find its focus."""
    width: float = math.inf
    """Of the first look's outline."""
    sharpness: float = 0.0
    """Of the sharpest look."""
    lay_still: bool = False
    """Whether any look was of the card at rest. The outline of one that moves may be far off."""

    @property
    def is_playing_card(self) -> bool:
        return self.playing > self.weight / 2

    @property
    def sure(self) -> bool:
        return bool(self.faces.max() >= SURE * self.playing)

    def is_outdone_by(self, image: Image, sighting: Sighting) -> bool:
        """Half a four is a sure two, and a game's first face may be out of focus with none to compare."""
        grown = size(sighting.outline) > GROWN * self.width
        return grown or sharpness_of(image, _snapped(image, sighting).corners) > SHARPER * self.sharpness


class Faces:
    def __init__(self, reader: Reader | None, new_album: NewAlbum | None, taught: TaughtFaces) -> None:
        """Playing cards need a reader, and pictures an album."""
        self.reader = reader
        self._new_album, self._album = new_album, new_album() if new_album else None
        self._taught, self._focus = taught, Focus()
        self._sums: dict[int, _Sum] = {}
        self._kinds: dict[int, DeckKind] = {}
        self.photos: dict[int, Image] = {}
        """The best straightened photo of each card since it was last turned up."""

    @property
    def deck(self) -> DeckKind | None:
        """What most of the faces so far belong to. A tie goes to the kind that was seen first."""
        return Counter(self._kinds.values()).most_common(1)[0][0] if self._kinds else None

    def new_deck(self) -> None:
        if self._new_album and self.photos:
            self._album = self._new_album()
        self._sums.clear()
        self.photos.clear()

    def use_album(self, new_album: NewAlbum) -> None:
        if self._new_album is None:
            self._new_album, self._album = new_album, new_album()

    def recall(self, card: int, photo: Image) -> None:
        """Take up a card that was seen before the game was resumed."""
        self.photos[card] = photo
        if self._album is not None:
            self._album.recall(card, photo)

    def forget(self, card: int) -> None:
        self._sums.pop(card, None)
        self._kinds.pop(card, None)
        if self._album is not None:
            self._album.forget(card)

    def is_unread(self, card: int) -> bool:
        total = self._sums.get(card, _Sum())
        # Among playing cards, a face that seems to be none was blurred or half hidden.
        sure = total.sure if total.is_playing_card else self.deck is not DeckKind.STANDARD
        return total.looks < MOST_LOOKS and not (total.lay_still and total.quality >= GOOD_LOOK and sure)

    def first(self, card: int, image: Image, sighting: Sighting) -> Look:
        self._sums[card] = _Sum(width=size(sighting.outline))
        return self._look(card, image, sighting)

    def again(self, card: int, image: Image, sighting: Sighting) -> Look | None:
        """None if this look would add nothing."""
        total = self._sums.setdefault(card, _Sum())
        if sighting.plain and total.is_outdone_by(image, sighting):
            # But an outline that has taken in some of the table makes a card unreadable.
            reader = self.reader if total.is_playing_card else None
            spoilt = reader and reader.read(image, [sighting.found.corners])[0].foreign > 0.5
            return None if spoilt else self.first(card, image, sighting)
        if self.is_unread(card) and (sighting.quality > total.quality + 0.03 or sighting.plain):
            return self._look(card, image, sighting)
        return None

    def contradicts(self, card: int, image: Image, sighting: Sighting) -> bool:
        """Whether this is surely not the face that the card showed before."""
        before = self._sums.get(card)
        if before is None:
            return False
        quality, found = min(before.quality, sighting.quality), _snapped(image, sighting)
        if self.reader and before.is_playing_card:
            reading = self.reader.read(image, [found.corners])[0]
            if reading.foreign > 0.5:
                return False  # It is no other card of this deck either.
            was, now = before.faces / before.playing, reading.faces
            # Against each being what it seems: two unsure readings may well be of one face.
            return bool(was @ now < UNLIKE * quality**2 * was.max() * now.max())
        if self._album is None or quality < CLEAR_LOOK:
            return False
        return self._album.likeness_to(card, image, found) < UNLIKE

    def rules_out(self, card: int, image: Image, sighting: Sighting) -> bool:
        """Whether this looks nothing like the face that the card has just shown, in any deck."""
        if (photo := self.photos.get(card)) is None or not self._sums.get(card, _Sum()).lay_still:
            return False
        # To the picture network, all playing cards are much alike, and so are pictures on one dark ground.
        if (self._sums[card].is_playing_card or sighting.plain) and self.contradicts(card, image, sighting):
            return True
        return bool(describe(image, sighting.found) @ describe(photo, whole(photo)) < UNLIKE_COSINE)

    def _look(self, card: int, image: Image, sighting: Sighting) -> Look:
        total, found = self._sums[card], _snapped(image, sighting)
        sharpness = sharpness_of(image, found.corners)
        focus = self._focus.of(sharpness, learn=not total.lay_still and sighting.plain)
        total.sharpness = max(total.sharpness, sharpness)
        quality = sighting.quality * focus
        total.looks += focus**2
        total.lay_still |= sighting.plain
        reading = self._read(card, image, found, quality, sighting.plain) if self.reader else None
        if quality > total.quality:
            total.quality = quality
            self.photos[card] = _photo(image, found, reading if total.is_playing_card else None)
        faces = _likeliest(total.faces / total.playing) if total.is_playing_card else ()
        if self._album is None:
            return Look(faces, quality=round(total.quality, 3))
        seen = self._album.look(card, image, found)
        likeness = tuple((other, round(p, 4)) for other, p in sorted(seen.likeness.items()) if p >= FAINTEST)
        return Look(faces, seen.name, likeness, round(total.quality, 3))

    def _read(self, card: int, image: Image, found: Found, quality: float, plain: bool) -> Reading:
        assert self.reader is not None
        total, reading = self._sums[card], self.reader.read(image, [found.corners])[0]
        if plain and reading.unknown > 0.5 and self.deck is DeckKind.STANDARD:
            reading = self.reader.read_across(image, reading)
        if plain and reading.foreign < 0.5 and reading.faces.max() < SURE:
            reading = self.reader.read_closer(image, reading)
        faces, playing = reading.faces, 1 - reading.foreign
        if taught := self._taught.recognise(image, reading):
            face, chance = taught
            faces, playing = faces * (1 - chance) + chance * (np.array(FACES) == face), max(playing, chance)
        weight = quality**4 * max(1 - reading.no_card, 0.01)
        total.faces += weight * playing * faces
        total.playing += weight * playing
        total.weight += weight
        # Any picture may pass for a joker.
        named = total.is_playing_card and FACES[total.faces.argmax()] != "joker"
        self._kinds[card] = DeckKind.STANDARD if named else DeckKind.PICTURES
        return reading


def _snapped(image: Image, sighting: Sighting) -> Found:
    found = sighting.found
    return replace(found, corners=snap(image, found.corners)) if sighting.plain else found


def _likeliest(probabilities: Array) -> tuple[tuple[str, float], ...]:
    best = np.argsort(-probabilities)[:FACES_KEPT]
    return tuple((FACES[i], round(float(probabilities[i]), 4)) for i in best if probabilities[i] >= FAINTEST)


def _photo(image: Image, found: Found, reading: Reading | None) -> Image:
    if reading:
        return straighten(image, reading.corners, (round(PHOTO_LONG_SIDE / 1.4), PHOTO_LONG_SIDE))
    across, down = sides(found.corners)
    zoom = PHOTO_LONG_SIDE / max(across, down)
    return straighten(image, found.corners, (round(across * zoom), round(down * zoom)))
