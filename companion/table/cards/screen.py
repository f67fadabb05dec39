"""Notices something in front of the camera that is so large that cards can be played behind it."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.cards.track import PLAIN_COVER, Track
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import paint
from companion.table.motion.thumbnail import DIFFERENT, differs, lit, same_figure

# An arm or a toy on the table takes up less of the picture. A box in front of the camera takes up more.
SCREEN_SHARE = 0.25


class Screen:
    def __init__(self) -> None:
        self._hidden: dict[Track, float] = {}
        """Since when each has been, in whole or in part."""
        self._in_view: list[Track] = []
        self._behind: dict[Track, bool] = {}
        """Whether each was hidden by a screen from the first. Around a resting arm the light may change."""

    def note(self, scene: Scene, cards: Sequence[Track]) -> None:
        """Call this once this frame's sightings have been given to the cards."""
        hidden = (card for card in cards if card.belief.covered or card.belief.cover > PLAIN_COVER)
        self._hidden = {card: self._hidden.get(card, scene.time) for card in hidden}
        self._behind = {card: behind for card, behind in self._behind.items() if card in self._hidden}
        # A card in a shadow is not looked at in every frame.
        since = max(self._hidden.values(), default=scene.time)
        self._in_view = [card for card in cards if card.seen >= since and card not in self._hidden]
        if not any(self._behind.get(card, True) for card in self._hidden):
            scene.note_all_in_view()

    def has_stood(self, scene: Scene, seconds: float) -> bool:
        long_hidden = (card for card, since in self._hidden.items() if scene.time - since > seconds)
        hidden = [card for card in long_hidden if self._behind.get(card, True)]
        stands = bool(hidden) and self.hides(scene, [card.outline for card in hidden])
        self._behind = dict.fromkeys(hidden, stands) | self._behind
        return stands

    def hides(self, scene: Scene, outlines: Sequence[Quad]) -> bool:
        """Whether it has come over one of them since all cards were in view, resting or not."""
        cover: Array = cv2.bitwise_and(differs(scene.current, scene.unhidden), scene.unlike_the_deal())
        if scene.share(cover) <= SCREEN_SHARE:
            return False
        for card in self._in_view:
            if scene.share_of(cover, card.outline) > 0.5 and (light := _light(scene, card)) is not None:
                cover &= differs(scene.current, lit(scene.unhidden, light))
            paint(cover, scene.small(card.outline), 0)
        cover &= ~same_figure(scene.unhidden, scene.current)
        _, labels, sizes, _ = cv2.connectedComponentsWithStats(cover)
        touched = (np.unique(scene.within(labels, outline)) for outline in outlines)
        areas = (sizes[parts[parts > 0], cv2.CC_STAT_AREA].sum() for parts in touched)
        return bool(max(areas) > SCREEN_SHARE * cover.size)


def _light(scene: Scene, card: Track) -> Array | None:
    """What has changed a card in plain view and the table around it alike is a shadow or a lamp."""
    now, then = (scene.within(picture, card.outline, 1.7) for picture in (scene.current, scene.unhidden))
    gaps = now.astype(np.int16) - then
    light = np.median(gaps, axis=0)
    return light if (np.abs(gaps - light).max(axis=1) <= DIFFERENT).mean() > 2 / 3 else None
