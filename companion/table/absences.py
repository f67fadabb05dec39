"""Watches the places of the cards that cannot be found, and adds up for how long each has looked bare."""

import math
import statistics

import numpy as np

from companion.arrays import Image
from companion.table.centre import Centre
from companion.table.cover import Spot, inspect_spot
from companion.table.eyes import BACK_COVER, LIKELY, Eyes
from companion.table.opinion import SURE_SCORE, Opinion
from companion.table.scene import Scene
from companion.table.track import Track, middle
from companion.vision.inspector import Inspected

INSPECT_SECONDS = 0.2
# Where it is only likely that a card is gone, its place must stay like that for longer.
BARENESS = {Spot.BARE: 1.0, Spot.PERHAPS_BARE: 0.6, Spot.UNTOUCHED: 0.4, Spot.INKED: 0.2}
# The same where the inspector sees neither a card nor a hand.
EMPTY_BARENESS = BARENESS | {
    Spot.PERHAPS_BARE: 1.0,
    Spot.UNTOUCHED: 1.0,
    Spot.STIRRING: 0.6,
    Spot.INKED: 0.4,
    Spot.COVERED: 0.3,
}
NO_CARD, NO_HAND = 0.2, 0.15
IN_PLACE_CARD_WIDTHS = 0.3
# A hand of the table's own colour leaves a place looking bare. So may a sleeve, but few match the table.
HAND_BARENESS, SLEEVE_BARENESS = 0.2, 0.7
# A stripe of the cloth can pass for a sleeve, but no arm leads to it.
NO_ARM_SHARE = 0.4
# Any skin is redder than it is blue, by more than this in the scene's levels.
SKIN_TINT = 6
# Where the table itself is sampled, in shares of the picture.
SAMPLES = [(x, y) for x in (0.15, 0.38, 0.62, 0.85) for y in (0.2, 0.5, 0.8)]


class Absences:
    def __init__(self, scene: Scene, centre: Centre, eyes: Eyes, opinion: Opinion) -> None:
        self._scene, self._centre, self._eyes, self._opinion = scene, centre, eyes, opinion
        self._inspected: dict[Track, float] = {}
        self._table_like_a_sleeve: bool | None = None

    def inspect(self, time: float, image: Image) -> None:
        self._inspected = {
            track: self._inspected.get(track, -math.inf)
            for track in self._centre.tracks
            if track.hidden_since is not None
        }
        for track, inspected in self._inspected.items():
            if time - inspected < INSPECT_SECONDS:
                continue
            self._inspected[track] = time
            bareness = self._bareness(track, time, image)
            if bareness and not track.bare_seconds:
                track.reach = self._centre.reach(track)
            track.bare_seconds += bareness * min(time - inspected, 1.5 * INSPECT_SECONDS)

    def audit(self, track: Track, time: float, image: Image) -> None:
        """A face of the table's own colour can leave without a change that counts."""
        track.looked = time
        if track.card is not None and self._opinion.palette.shows_table(track.corners):
            seen = self._eyes.inspect(image, track.corners)
            if seen.score < NO_CARD and seen.cover < NO_HAND:
                track.known = False
                self._centre.missed(track, time)

    def under_a_hand(self, seen: Inspected, image: Image) -> bool:
        """The inspector can take a checked or striped cloth for a sleeve. On such a table it is not asked."""
        if seen.cover <= BACK_COVER:
            return False
        if self._table_like_a_sleeve is None:
            card = seen.corners - seen.corners.mean(axis=0)
            places = [(card + np.multiply(at, image.shape[1::-1])).astype(np.float32) for at in SAMPLES]
            covers = [
                look.cover
                for look in (self._eyes.inspect(image, place) for place in places)
                if look.score < NO_CARD
            ]
            self._table_like_a_sleeve = bool(covers) and statistics.median(covers) > 2 * NO_HAND
        return not self._table_like_a_sleeve

    def _like_skin(self, track: Track) -> bool:
        pixels = self._scene.within(self._scene.current, track.corners).astype(np.int16)
        return not len(pixels) or bool(np.median(pixels[:, 2] - pixels[:, 0]) > SKIN_TINT)

    def _bareness(self, track: Track, time: float, image: Image) -> float:
        """From 0 to 1: how surely the card has gone. It may also turn out to lie there still."""
        spot, palette = inspect_spot(self._scene, track, self._centre.tracks), self._opinion.palette
        if spot is Spot.INKED and palette.shows_table(track.corners):
            spot = Spot.PERHAPS_BARE
        if spot is Spot.STIRRING and not (track.face_up or track.bare_seconds):
            return 0.0
        seen = self._eyes.inspect(image, track.corners)
        something = spot in (Spot.UNTOUCHED, Spot.INKED)
        least = LIKELY / 2 if spot is Spot.UNTOUCHED else LIKELY
        free = spot is not Spot.STIRRING and seen.score >= least and seen.cover < NO_HAND
        free &= track.widths_from(middle(seen.corners)) < IN_PLACE_CARD_WIDTHS
        inked = spot is Spot.INKED or (
            free and (seen.score >= SURE_SCORE or palette.has_own_colours(track.corners))
        )
        # A white face that has begun to show on a white cloth leaves its place looking bare.
        in_place = something or inked or (track.doubt and spot is not Spot.STIRRING and not track.face_up)
        if in_place and (sighting := self._opinion.sight_in_place(image, seen, track, inked)):
            if self._centre.sighted(track, sighting, time):
                self._opinion.accept(track)
            return 0.0
        # A neighbour that has been slid close by is no sign of this card.
        score = seen.score if self._centre.owner(seen.corners) is track else 0.0
        if score < NO_CARD and seen.cover < NO_HAND:
            return 1.0 if palette.shows_table(track.corners) else EMPTY_BARENESS[spot]
        if track.face_up and score < LIKELY and seen.cover < NO_HAND and palette.shows_table(track.corners):
            return BARENESS[Spot.PERHAPS_BARE]
        if self.under_a_hand(seen, image):
            bare = 1.0 if spot is Spot.BARE else NO_ARM_SHARE * (spot is Spot.UNTOUCHED and track.face_up)
            return bare * (HAND_BARENESS if self._like_skin(track) else SLEEVE_BARENESS)
        if score >= SURE_SCORE and seen.cover > NO_HAND and not self._eyes.pattern.explains(seen):
            return min(BARENESS.get(spot, 0.0), HAND_BARENESS)
        if something and not (track.face_up or self._opinion.replaced(track)):
            return 0.0
        return BARENESS.get(spot, 0.0)
