"""Finds what passes for a card in the play area: the finder proposes, and the inspector decides."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.deal.equals import vouch_for_equals
from companion.table.events import Point
from companion.table.plane.outline import middle, one_card, share_under, side_by_side, size
from companion.vision.finder import Finder, Found
from companion.vision.inspector import UNIT, Inspected, Inspector

PROPOSED = 0.2
# Most cards have a certainty of 8 to 16, and most patterns less than 3. Hardly any pattern reaches this.
CERTAIN = 10.0
# This is enough for a deal, but gives way to any clear one.
FAINT = 4.5
# A tiled floor can give thousands of proposals.
MOST_PROPOSALS = 160
# A search for cards of any size begins at this width, or with this many across the picture.
SMALLEST_CARD_PIXELS = 40


class Surveyor:
    def __init__(self, finder: Finder, inspector: Inspector) -> None:
        self._finder, self.inspector = finder, inspector
        self._play_area: Quad | None = None

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        self._play_area = np.array(points, np.float32) if points else None

    def in_play_area(self, outline: Quad) -> bool:
        return self._play_area is None or cv2.pointPolygonTest(self._play_area, middle(outline), False) >= 0

    def propose(
        self, image: Image, card_width: float, box: tuple[float, float, float, float] | None = None
    ) -> list[Found]:
        founds = self._finder.find_near(image, card_width, box, PROPOSED)
        return [found for found in founds if self.in_play_area(found.corners)]

    def survey(self, image: Image, card_width: float | None) -> list[Inspected]:
        """The cards in the whole picture, of about this width or of any."""
        if card_width is not None:
            return self._confirm(image, self.propose(image, card_width))
        proposals: list[Found] = []
        width = max(SMALLEST_CARD_PIXELS, max(image.shape) / SMALLEST_CARD_PIXELS)
        while width < min(image.shape[:2]) / 2:
            proposals += self.propose(image, width)[: MOST_PROPOSALS // 5]
            width *= 1.6
        return self._confirm(image, proposals)

    def _confirm(self, image: Image, proposals: Sequence[Found]) -> list[Inspected]:
        proposals = proposals[:MOST_PROPOSALS]
        seen = zip(
            self.inspector.inspect(image, [found.corners for found in proposals]), proposals, strict=True
        )
        things = [replace(card, proposed=found.score) for card, found in seen]
        # Far below the size that can be followed, it is a check or a dot of some card's print.
        things = [thing for thing in things if size(thing.corners) >= SMALLEST_CARD_PIXELS / 2]
        cards = [card for card in vouch_for_equals(image, things, FAINT) if card.score >= 0.5]
        cards = [card for card in cards if in_view(card.corners, image)]
        return _distinct(_without_trays(_without_print(cards)))


def in_view(outline: Quad, image: Image) -> bool:
    """With much of it outside the picture, an outline is guesswork."""
    return share_under(outline, UNIT * np.array(image.shape[1::-1], np.float32)) >= 0.6


def _without_print(founds: list[Inspected]) -> list[Inspected]:
    """A back with rows of printed squares holds clear cards, as a tray does. But trays come singly."""
    clear = [(size(found.corners), found.corners) for found in founds if found.certainty >= CERTAIN / 2]
    backs = side_by_side(
        [
            large
            for whole, large in clear
            if sum(width < whole / 3 and share_under(small, large) > 0.9 for width, small in clear) >= 3
        ]
    )
    if len(backs) < 3:
        return founds
    least = min(map(size, backs)) / 2
    return [found for found in founds if size(found.corners) > least]


def _without_trays(founds: list[Inspected]) -> list[Inspected]:
    """A tray, a mat, a tidy layout as a whole, or two cards side by side can pass for one large card."""
    clear = [(size(found.corners), found) for found in founds if found.certainty >= CERTAIN]

    def holds_cards(large: Inspected) -> bool:
        whole = size(large.corners)
        within = [
            (width, found)
            for width, found in clear
            if width < whole / 1.2 and cv2.pointPolygonTest(large.corners, middle(found.corners), False) > 0
        ]
        small = [found for width, found in within if width < whole / 2]
        clearer = [found for _, found in within if found.certainty >= large.certainty + 4]
        return len(_distinct(small)) >= 3 or len(_distinct(clearer)) >= 2

    return [found for found in founds if not holds_cards(found)]


def _distinct(founds: list[Inspected]) -> list[Inspected]:
    """Each card once. The larger outline is preferred, since the other may be the emblem on it."""
    kept: list[Inspected] = []
    for found in sorted(
        founds, key=lambda one: one.cover - one.score - 0.2 * math.log2(size(one.corners) + 1)
    ):
        if not any(one_card(found.corners, other.corners) for other in kept):
            kept.append(found)
    return kept
