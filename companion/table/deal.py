"""Waits for a layout of backs that stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.table.eyes import FREE_COVER, Eyes
from companion.table.scene import differs, in_light_of, small_picture
from companion.table.track import Side, Sighting, middle, size
from companion.vision.backs import Backs
from companion.vision.finder import Found

FEWEST_CARDS = 4
MOST_CARDS = 112
"""Two packs with their jokers, and a few to spare."""
# Longer than a dealer's pause between two cards. Cards that come later still join the deal.
STILL_SECONDS = 1.0
SURVEY_SECONDS = 0.5
# A search at every scale costs ten times as much, so it is rare once it has found nothing.
SEARCH_SECONDS = 2.0
# A card lies apart, like the box or the rest of the pack, if this far from any other.
APART_CARD_WIDTHS = 4.5
# The nearest and farthest card of a slanted view stay within this factor of the typical width.
WIDTH_FACTOR = 1.8

BACKS_SHARE = 0.7
CHANGED_SHARE = 0.002


@dataclass(frozen=True)
class Deal:
    cards: tuple[Sighting, ...]


class DealWatch:
    def __init__(self, eyes: Eyes) -> None:
        self._eyes = eyes
        self.founds: list[Found] = []
        self._card_width: float | None = None
        self._surveyed = self._searched = -math.inf
        self._same_since = 0.0
        self._picture: Array | None = None
        self._refused = False

    def look_again(self) -> None:
        self._picture = None

    def see(self, time: float, image: Image) -> Deal | None:
        if time - self._surveyed < SURVEY_SECONDS:
            return None
        self._surveyed = time
        self._survey(time, image)
        if self._refused or time - self._same_since < STILL_SECONDS:
            return None
        deal = self._as_deal(image)
        self._refused = deal is None
        return deal

    def _survey(self, time: float, image: Image) -> None:
        picture = small_picture(image, (160, 120))
        if self._picture is not None:
            changed = cv2.countNonZero(differs(in_light_of(picture, self._picture), self._picture))
            if changed < CHANGED_SHARE * 160 * 120:
                return
        search = len(self.founds) < FEWEST_CARDS and time - self._searched >= SEARCH_SECONDS
        if search:
            self._searched = time
            if anywhere := self._eyes.survey(image, None):
                self._card_width = float(np.median([size(found.corners) for found in anywhere]))
        founds = _layout(self._eyes.survey(image, self._card_width)) if self._card_width else []
        # A picture counts as known only once it has had a proper search, or cards were found in it.
        self._picture = picture if search or len(founds) >= FEWEST_CARDS else None
        if not _same_cards(self.founds, founds):
            self._same_since = time
        self.founds, self._refused = founds, False
        if founds:
            self._card_width = float(np.median([size(found.corners) for found in founds]))

    def _as_deal(self, image: Image) -> Deal | None:
        free = [found for found in self.founds if found.cover <= FREE_COVER]
        if not max(FEWEST_CARDS, BACKS_SHARE * len(self.founds)) <= len(free) <= MOST_CARDS:
            return None
        if self._eyes.reader and self._eyes.only_playing_cards:
            readings = self._eyes.reader.read(image, [found.corners for found in free[:8]])
            if sum(reading.face_up > 0.9 for reading in readings) > len(readings) / 2:
                return None
        self._eyes.backs = Backs.learn(image, free)
        cards = [self._eyes.sight(image, found) for found in self.founds]
        backs = sum(card.side is Side.BACK for card in cards)
        if backs < max(FEWEST_CARDS, BACKS_SHARE * len(free)):
            return None
        return Deal(tuple(card for card in cards if card.found.cover <= FREE_COVER or card.side is Side.BACK))


def _layout(founds: Sequence[Found]) -> list[Found]:
    """The cards that are of one size and lie together."""
    if len(founds) < 2:
        return list(founds)
    widths = np.array([size(found.corners) for found in founds])
    middles = np.array([middle(found.corners) for found in founds])
    gaps = np.linalg.norm(middles[:, None] - middles, axis=2) / widths[:, None]
    np.fill_diagonal(gaps, np.inf)
    nearest = gaps.min(axis=1)
    together = nearest <= max(APART_CARD_WIDTHS, 2 * float(np.median(nearest)))
    alike = np.abs(np.log(widths / np.median(widths))) <= math.log(WIDTH_FACTOR)
    return [found for found, kept in zip(founds, together & alike, strict=True) if kept]


def _same_cards(before: Sequence[Found], now: Sequence[Found]) -> bool:
    """Whether no card has been added or moved. A passing arm may hide or uncover one in ten."""
    if not before or not now:
        return False
    old = np.array([middle(found.corners) for found in before])
    stayed = sum(
        np.linalg.norm(old - middle(found.corners), axis=1).min() < 0.25 * size(found.corners)
        for found in now
    )
    return bool(stayed >= 0.9 * max(len(before), len(now)))
