"""Waits for a layout of backs that stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.table.eyes import Eyes
from companion.table.layout import Layout
from companion.table.scene import Scene, differs, in_light_of, small_picture
from companion.table.shade import BackShades
from companion.table.track import middle, size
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
MOST_CLUTTER_SCORE = 0.9
AT_THE_EDGE_SHARE = 0.15
CHANGED_SHARE = 0.002


@dataclass(frozen=True)
class Deal:
    cards: tuple[Found, ...]
    backs: Backs
    clutter_score: float


class DealWatch:
    def __init__(self, eyes: Eyes) -> None:
        self._eyes = eyes
        self.founds: list[Found] = []
        """The clear cards of the layout."""
        self._all: list[Found] = []
        self._card_width: float | None = None
        self._surveyed = self._searched = -math.inf
        self._same: list[Found] = []
        self._same_since = 0.0
        self._picture: Array | None = None
        self._answered = False

    def look_again(self) -> None:
        self._picture, self._answered = None, False

    def see(self, time: float, image: Image) -> Deal | None:
        if time - self._surveyed < SURVEY_SECONDS:
            return None
        self._surveyed = time
        self._survey(time, image)
        if self._answered or time - self._same_since < STILL_SECONDS:
            return None
        self._answered = True
        return self._as_deal(image)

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
        if not _same_cards(self._same, founds):
            self._same, self._same_since = founds, time
        self._answered &= len(founds) == len(self.founds) and self._same_since < time
        self.founds = founds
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
        backs, alike = self._like(clearest, image)
        if sum(_at_edge(found, image) and _merit(found) < CLEAR_CARD for found in alike) >= CLUTTER_CARDS:
            # The pattern has been learned as a second design of back.
            clearest = clearest[: max(len(clearest) // 3, FEWEST_CARDS)]
            backs, alike = self._like(clearest, image)
        cards = [found for found in alike if _merit(found) >= DOUBTFUL_BACK]
        if len(cards) < max(FEWEST_CARDS, BACKS_SHARE * len(clearest)):
            return None
        others = [found for found in self._all if not any(found is card for card in alike)]
        scores = [found.score for found in others if _merit(found) < SURE_CARD]
        patterned = len(scores) >= CLUTTER_CARDS
        # In glare a back may pass for none. Among the others and as clear as they, it is one all the same.
        layout = Layout([found.corners for found in cards])
        odd = [
            found
            for found in others
            if layout.borders(middle(found.corners))
            and _merit(found) >= (SURE_CARD if patterned else CLEAR_CARD)
        ]
        cards = _layout(cards + odd)
        if not FEWEST_CARDS <= len(cards) <= MOST_CARDS:
            return None
        return Deal(tuple(cards), backs, min(max(scores), MOST_CLUTTER_SCORE) if patterned else 0.0)

    def _like(self, models: list[Found], image: Image) -> tuple[Backs, list[Found]]:
        """The back that most of these cards show, and all cards that show it."""
        backs, scene = Backs.learn(image, models), Scene(0, image, size(models[0].corners))
        shades = BackShades(scene, [found.corners for found in models])
        return backs, [
            found
            for found in self._all
            if shades.fit(scene, found.corners) and backs.likeness(image, found) >= 0.5
        ]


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
    return sum(_at_edge(found, image) for found in founds) > AT_THE_EDGE_SHARE * len(founds)


def _at_edge(found: Found, image: Image) -> bool:
    margin = np.minimum(found.corners, np.array(image.shape[1::-1]) - found.corners).min()
    return bool(margin < 0.3 * size(found.corners))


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
