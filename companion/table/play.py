"""One layout from its deal until it is gone, through bumps, changes of light and blind spells."""

import math

import numpy as np

from companion.arrays import Image
from companion.table import events
from companion.table.centre import Centre
from companion.table.changes import explain_changes
from companion.table.choose import FEWEST_CARDS
from companion.table.eyes import FREE_COVER, Eyes
from companion.table.overlooked import DealtTable
from companion.table.register import Fit, register
from companion.table.scene import Scene
from companion.table.watch import Watch
from companion.vision.backs import Backs
from companion.vision.deck_back import DeckBack
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected

# No card can be turned and turned back in less.
BLIND_SECONDS = 1.5
# While the picture keeps changing as a whole, it is surveyed this often, and less often once it is lost.
SURVEY_SECONDS = 0.25
LOST_SURVEY_SECONDS = 1.0
CATCH_UP_SECONDS = 8.0
# The table is recognised by this share of the cards that are found, or else by its own grain.
RECOGNISED_CARDS = 0.6
RECOGNISED_GRAIN = 0.5
# Fewer do if they have not moved: of the last two, one may have been turned askew.
RECOGNISED_IN_PLACE, UNMOVED_CARD_WIDTHS = 0.5, 0.2
# This share of the picture moves when a hand does. Noise stays far below it.
STIRRING = 0.001
# Strays that are neither piles nor backs of this deal mean that the deal was none.
FOREIGN_CARDS = 3
SLIVER = 0.1


class Play:
    def __init__(self, centre: Centre, eyes: Eyes, time: float, image: Image | None) -> None:
        """Without an image, the table has yet to be found again."""
        self.centre, self._eyes = centre, eyes
        self._dealt = DealtTable(centre, eyes)
        if image is not None:
            self._dealt.see_still(time, image)
        self._watch = None if image is None else self._new_watch(time, image)
        self._seen = self._recovered = self.stirred = time
        self.handled = time
        """When something last moved on a card, and not only beside them."""
        self._surveyed = -math.inf
        self._unsure = image is None

    @property
    def scene(self) -> Scene | None:
        return self._watch.scene if self._watch else None

    def lost_seconds(self, time: float) -> float:
        return time - self._seen if self._unsure else 0.0

    def see(self, time: float, image: Image) -> bool:
        """Returns whether the layout is still in play."""
        if self._watch and self._watch.scene.shape != image.shape:
            self._watch = None
        if self._watch:
            self._watch.measure(time, image)
            if self._watch.scene.share(self._watch.scene.moving) > STIRRING:
                self.stirred = time
                if self._unsure or self._watch.handled:
                    self.handled = time
            elif not self._unsure:
                self._dealt.see_still(time, image)
        self._unsure |= self._watch is None or time - self._seen > BLIND_SECONDS
        lost = self.lost_seconds(time) > BLIND_SECONDS
        upset = self._unsure or (self._watch is not None and self._watch.upset)
        if upset and time - self._surveyed >= (LOST_SURVEY_SECONDS if lost else SURVEY_SECONDS):
            self._surveyed = time
            self._unsure = not self._find_table(time, image, lost)
        elif self._watch and not upset:
            self._watch.look(time, image)
        if self._unsure:
            return True
        self._seen = time
        return self._explain(time)

    def _explain(self, time: float) -> bool:
        centre, before = self.centre, list(self.centre.tracks)
        in_play = explain_changes(centre, time, time - self._recovered < CATCH_UP_SECONDS)
        if (scene := self.scene) and len(centre.tracks) != len(before):
            for track in before:
                if track not in centre.tracks and track.bare_seconds:
                    scene.accept(track.corners)
                    for other in centre.tracks:  # Whatever is happening to it has just joined the reference.
                        other.known &= shared_area(track.corners, other.corners) < SLIVER * area(
                            other.corners
                        )
        if centre.played:
            return in_play
        foreign = sum(track.card is None and track.face_up and track.announced for track in centre.tracks)
        if time - self.stirred > SURVEY_SECONDS:
            centre.tell_deal(time)
        return len(centre.cards) >= FEWEST_CARDS and foreign < FOREIGN_CARDS

    def _find_table(self, time: float, image: Image, lost: bool) -> bool:
        centre, scene = self.centre, self.scene
        known = [track.corners for track in centre.tracks]
        founds = self._eyes.survey(image, centre.layout.card_width)
        agreement = scene.agreement if scene else None
        fit = register(known, [found.corners for found in founds], agreement, any_view=False)
        if not self._recognises(fit, founds):
            if not lost:
                return False
            founds = self._eyes.survey(image, None)
            fit = register(known, [found.corners for found in founds], agreement, any_view=True)
            if not self._recognises(fit, founds):
                return False
        if self._eyes.backs is None:
            free = [found for found in founds if found.cover <= FREE_COVER] or founds
            self._eyes.backs = Backs(DeckBack(free), [(image, found) for found in free])
        if lost:
            centre.events.append(events.Blind(time, self._seen))
            self._recovered = time
        if not np.array_equal(fit.warp, np.eye(3)):
            centre.camera_moved(fit.warp, time)
            self._dealt.camera_moved(fit.warp)
        if self._watch is None or fit.moved_card_widths > 3:
            self._watch = self._new_watch(time, image)
        else:
            self._watch.scene.start_over(fit.warp)
        self._watch.start_over(founds, time, image)
        return True

    def _recognises(self, fit: Fit, founds: list[Inspected]) -> bool:
        # Any two cards fit two places of a full table, so a few matches need the grain's support.
        cards = sum(not self._eyes.pattern.explains(found) for found in founds)
        share = RECOGNISED_CARDS if fit.moved_card_widths > UNMOVED_CARD_WIDTHS else RECOGNISED_IN_PLACE
        enough = max(share * cards, min(len(self.centre.cards) / 2, 4))
        scene = self.scene
        return fit.matched >= enough or (scene is not None and scene.agreement(fit.warp) >= RECOGNISED_GRAIN)

    def _new_watch(self, time: float, image: Image) -> Watch:
        return Watch(Scene(time, image, self.centre.layout.card_width), self.centre, self._eyes, self._dealt)
