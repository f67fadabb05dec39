"""Remembers the table as it was before the deal, so that what lay there then does not pass for a card."""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.deal.choose import FEWEST_CARDS, clear_cards, median_certainty
from companion.table.deal.cloth import fill_the_picture
from companion.table.deal.survey import CERTAIN
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import share_in_place, thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import one_card, size
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspected, Inspector


class TableBefore:
    def __init__(self, emptied: Scene | None) -> None:
        """`emptied` shows the table after the last round. Without it, the first picture has to do."""
        self._scene, self._emptied = emptied, emptied is not None
        self._first: Image | None = None
        self._first_scale = 1.0
        self._on_the_pattern: list[Quad] | None = None

    def sift(self, time: float, image: Image, founds: list[Inspected], card_width: float) -> list[Inspected]:
        """The first picture may show cards too, so it counts only once others are laid on its pattern."""
        scene, self._on_the_pattern = self._scene, None
        if scene and scene.shape == image.shape:
            scene.see(time, thumbnail(image, scene.size))
            new = [found for found in founds if self._is_new(found.corners)]
            if self._emptied:
                if self._first is None:
                    self._keep_first(image)
                return new
            if scene.share(scene.foreign) < 2 / 3:  # Or else the camera is still being set up.
                return self._without_pattern(image, founds, new)
        self._scene, self._emptied = Scene(time, image, card_width), False
        self._keep_first(image)
        return founds

    def is_pattern(self, outline: Quad) -> bool:
        """Whether it belongs to what the last call of `sift` took for the table."""
        kept = self._on_the_pattern
        return not (kept is None or self._is_new(outline) or any(one_card(one, outline) for one in kept))

    def were_laid(self, cards: Sequence[Quad]) -> bool:
        """Whether they have all come while the camera stood still, so that they are no pattern."""
        scene = self._scene
        assert scene is not None
        return share_in_place(scene.reference, scene.current) > 1 / 2 and all(map(scene.was_laid, cards))

    def bare_picture(self, inspector: Inspector, cards: Sequence[Quad]) -> Image | None:
        """The first picture, unless these cards lay there already, whichever way up."""
        if self._first is None:
            return None
        tried = [card * np.float32(self._first_scale) for card in cards[:: len(cards) // 8 + 1]]
        there = sum(
            seen.score > 0.5 and one_card(seen.corners, card) and 0.8 < size(seen.corners) / size(card) < 1.25
            for card, seen in zip(tried, inspector.inspect(self._first, tried), strict=True)
        )
        return self._first if 3 * there < len(tried) else None

    def _keep_first(self, image: Image) -> None:
        """A large picture is kept smaller, since the search for a deal is when most memory is needed."""
        self._first_scale = scale = 2 / 3 if max(image.shape) > 1280 else 1.0
        self._first = cv2.resize(image, None, fx=scale, fy=scale)

    def _without_pattern(
        self, image: Image, founds: list[Inspected], new: Sequence[Inspected]
    ) -> list[Inspected]:
        if len(laid := clear_cards(image, new)) < FEWEST_CARDS:
            return founds
        back, layout = DeckBack(laid), Layout([found.corners for found in laid])
        old = [
            not (self._is_new(found.corners) or (back.matches(found) and layout.fits(found.corners)))
            for found in founds
        ]
        pattern = [found.corners for found, is_old in zip(founds, old, strict=True) if is_old]
        if len(pattern) < 2 * FEWEST_CARDS or not fill_the_picture(pattern, image):
            return founds
        # Hands over a busy cloth renew some of its figures, while a clear deal lies there from before.
        clear = clear_cards(image, list(compress(founds, old)))
        if median_certainty(clear) >= CERTAIN and not fill_the_picture([one.corners for one in clear], image):
            return founds
        kept = [found for found, is_old in zip(founds, old, strict=True) if not is_old]
        self._on_the_pattern = [found.corners for found in kept]
        return kept

    def _is_new(self, outline: Quad) -> bool:
        assert self._scene is not None
        return self._scene.share_of(self._scene.foreign, outline) >= 0.1
