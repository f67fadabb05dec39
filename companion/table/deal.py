"""Waits for a layout of backs that stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.table.eyes import Eyes
from companion.table.layout import Layout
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
# Merits. Nearly all cards in plain view reach the first and few patterns do; no pattern keeps up the second.
CLEAR_CARD = 0.72
SURE_CARD = 0.86
DOUBTFUL_BACK = 0.3
LEARN_WITHIN = 0.08
SIZING_CARDS = 12
# With this many outlines that are no cards, the table has a pattern.
CLUTTER_CARDS = 4
AT_THE_EDGE_SHARE = 0.15
CHANGED_SHARE = 0.002


@dataclass(frozen=True)
class Deal:
    cards: tuple[Sighting, ...]


class DealWatch:
    def __init__(self, eyes: Eyes) -> None:
        self._eyes = eyes
        self.founds: list[Found] = []
        """The clear cards of the layout."""
        self._all: list[Found] = []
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
            if anywhere := _clear(self._eyes.survey(image, None))[:SIZING_CARDS]:
                self._card_width = float(np.median([size(found.corners) for found in anywhere]))
        self._all = self._eyes.survey(image, self._card_width) if self._card_width else []
        founds = _layout(_clear(self._all))
        # A picture counts as known only once it has had a proper search, or cards were found in it.
        self._picture = picture if search or len(founds) >= FEWEST_CARDS else None
        if not _same_cards(self.founds, founds):
            self._same_since = time
        self.founds, self._refused = founds, False
        if founds:
            self._card_width = float(np.median([size(found.corners) for found in founds]))

    def _as_deal(self, image: Image) -> Deal | None:
        eyes, clear = self._eyes, self.founds
        if not FEWEST_CARDS <= len(clear) <= MOST_CARDS or _runs_off_the_picture(clear, image):
            return None
        if eyes.reader and eyes.only_playing_cards:
            readings = eyes.reader.read(image, [found.corners for found in clear[:8]])
            if sum(reading.face_up > 0.9 for reading in readings) > len(readings) / 2:
                return None
        # Where a pattern passes for cards too, the true ones are the clearest.
        best = _merit(clear[FEWEST_CARDS - 1]) - LEARN_WITHIN
        clearest = [found for found in clear if _merit(found) >= best]
        eyes.backs, eyes.clutter_score = Backs.learn(image, clearest), 0.0
        seen = [eyes.sight(image, found) for found in self._all]
        backs = [card for card in seen if card.side is Side.BACK and _merit(card.found) >= DOUBTFUL_BACK]
        if len(backs) < max(FEWEST_CARDS, BACKS_SHARE * len(clearest)):
            return None
        others = [card for card in seen if card.side is not Side.BACK and not card.read]
        if len(others) >= CLUTTER_CARDS:
            eyes.clutter_score = min(float(np.quantile([card.found.score for card in others], 0.9)), 0.9)
        # In glare a back may pass for none. Among the others and as clear as they, it is one all the same.
        layout = Layout([card.found.corners for card in backs])
        odd = [
            card
            for card in seen
            if card.side is not Side.BACK
            and (card.read or (len(others) < CLUTTER_CARDS and _merit(card.found) >= CLEAR_CARD))
            and layout.borders(middle(card.found.corners))
        ]
        kept = {id(found) for found in _layout([card.found for card in backs + odd])}
        return Deal(tuple(card for card in backs + odd if id(card.found) in kept))


def _merit(found: Found) -> float:
    """The finder gives a pattern a lower score than a card, and sees less of a card's surface on it."""
    return found.score - found.cover


def _clear(founds: Sequence[Found]) -> list[Found]:
    """Those that are surely cards, the clearest first."""
    return sorted((found for found in founds if _merit(found) >= CLEAR_CARD), key=_merit, reverse=True)


def _runs_off_the_picture(founds: Sequence[Found], image: Image) -> bool:
    """Whether these are the tiles of a floor or the checks of a cloth, which do not stop at the edge."""
    if np.median([_merit(found) for found in founds]) >= SURE_CARD:
        return False
    corners = np.stack([found.corners for found in founds])
    margins = np.minimum(corners, np.array(image.shape[1::-1]) - corners).min(axis=(1, 2))
    return bool((margins < 0.3 * size(corners[0])).mean() > AT_THE_EDGE_SHARE)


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
