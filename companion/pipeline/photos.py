"""The photos that settle a quarrel: the cards close up, and the table cropped to where the game is."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.log.game_log import PHOTO_LAG_SECONDS, GameLog
from companion.table.events import Point
from companion.vision.geometry import shrunk

# Enough to show a hand at the outermost card, and too little to show who sits behind it.
MARGIN_CARD_WIDTHS = 0.8
LONG_SIDE_PIXELS = 720
# Kept in memory for "Show me", which must work also when photos are not stored.
RECENT_TABLES = 6


class Extent(NamedTuple):
    """Where a game lies, in the frame's pixels."""

    outline: Array
    """Points, as rows of x and y, around all its cards."""
    card_width: float


def table_crop(image: Image, extent: Extent, play_area: Sequence[Point] | None) -> Image:
    margin = MARGIN_CARD_WIDTHS * extent.card_width
    x0, y0 = np.clip(extent.outline.min(axis=0) - margin, 0, np.array(image.shape[1::-1]) - 1).astype(int)
    x1, y1 = np.maximum(extent.outline.max(axis=0) + margin, (x0 + 1, y0 + 1)).astype(int)
    crop = image[y0:y1, x0:x1]
    zoom = min(LONG_SIDE_PIXELS / max(crop.shape[:2]), 1)
    crop = shrunk(crop, (max(round(crop.shape[1] * zoom), 1), max(round(crop.shape[0] * zoom), 1)))
    if not play_area:
        return crop
    inside = np.zeros(crop.shape[:2], np.uint8)
    cv2.fillPoly(inside, [((np.array(play_area) - (x0, y0)) * zoom).astype(np.int32)], (255,))
    return cv2.bitwise_and(crop, crop, mask=inside)


class Photos:
    """Written by the thread that referees, and read by any."""

    def __init__(self, log: GameLog | None) -> None:
        self._log = log
        self._cards: dict[int, Image] = {}
        self._tables: tuple[tuple[float, Image], ...] = ()
        self._unstored_cards: set[int] = set()
        self._unstored_tables: list[tuple[float, Image]] = []

    def note_card(self, card: int, photo: Image) -> None:
        if self._cards.get(card) is not photo:
            self._cards[card] = photo
            self._unstored_cards.add(card)

    def note_table(self, time: float, photo: Image) -> None:
        self._tables = (*self._tables[1 - RECENT_TABLES :], (time, photo))
        self._unstored_tables.append((time, photo))

    def new_deal(self) -> None:
        """Photos that the log has need not stay in memory all evening."""
        if self._log and self._log.keep_photos and not self._log.warning:
            self._cards = {card: self._cards[card] for card in self._unstored_cards}

    def store(self) -> None:
        """Write what was noted. It waits for the disk, so it comes after the call is out."""
        if self._log:
            for card in self._unstored_cards:
                self._log.store_card_photo(card, self._cards[card])
            for time, photo in self._unstored_tables:
                self._log.store_table_photo(time, photo)
        self._unstored_cards.clear()
        self._unstored_tables.clear()

    def card(self, card: int) -> Image | None:
        photo = self._cards.get(card)
        return self._log.card_photo(card) if photo is None and self._log else photo

    def table(self, since: float, until: float) -> Image | None:
        """The latest photo that was taken between these times."""
        recent = [photo for taken, photo in self._tables if since <= taken <= until + PHOTO_LAG_SECONDS]
        if recent:
            return recent[-1]
        return self._log.table_photo(until, since) if self._log else None
