"""Checks what the models say about a card against what has changed on the table."""

from dataclasses import replace

import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.centre import Centre
from companion.table.cover import Spot, inspect_spot
from companion.table.eyes import Eyes
from companion.table.scene import DIFFERENT, Scene
from companion.table.shade import shade, shades_agree, usual_shade
from companion.table.touch import WHOLLY_CHANGED, Touch, find_arms
from companion.table.track import PLAIN_VIEW_COVER, Side, Sighting, Track, middle
from companion.vision.finder import VISIBLE_CELLS, Found

# No pattern on a table scores more than this.
NO_PATTERN = 0.93
# An outline that is only assumed counts as one that the finder is not quite sure of.
IN_PLACE_SCORE = 0.89
SHADE_CARDS = 4
ALL_OF_IT = 0.92
# A picture on a tile's own wood changes this much of its middle.
PICTURE_SHARE = 0.2
# This share of a finger, its nail and its edges, can pass for ink.
ODD_SKIN = 0.6

_ALL_VISIBLE = np.ones((VISIBLE_CELLS, VISIBLE_CELLS), np.float32)


class Opinion:
    def __init__(self, scene: Scene, centre: Centre, eyes: Eyes) -> None:
        self._scene, self._centre, self._eyes = scene, centre, eyes
        self._cards: Array = scene.blank()
        self._arms: Array | None = None
        self._usual_shade: Array | None = None

    def next_frame(self, cards: Array) -> None:
        """`cards` is the mask of all tracks."""
        self._cards, self._arms = cards, None

    def light_changed(self) -> None:
        self._usual_shade = None

    def touch(self, corners: Quad, track: Track | None) -> Touch:
        if self._arms is None:
            self._arms = find_arms(self._scene, self._cards, self._centre.layout.card_width)
        return Touch(self._scene, self._arms, corners, track.lay if track else corners)

    def sight(self, image: Image, found: Found, track: Track | None = None, moving: float = 0.0) -> Sighting:
        if track and track.known and not track.face_up:
            # In glare its back is like no other, so note it while the reference still shows it.
            track.back_shade = shade(self._scene, self._scene.reference, track.lay)
        # The outline of a half-hidden card shrinks to its free part, on which no arm lies.
        touch = self.touch(
            found.corners if track is None or track.in_size(found.corners) else track.corners, track
        )
        changed = track is not None and not track.face_up and self._shows_picture(track)
        sighting = self._eyes.sight(image, found, moving, touch.touched, changed)
        if sighting.side is Side.BACK:
            believed = found.score > NO_PATTERN or self._has_back_shade(found.corners, track)
        elif sighting.read or track is None:
            believed = True
        elif track.face_up:
            if self.replaced(track) and inspect_spot(self._scene, track, self._centre.tracks) is Spot.BARE:
                # The card has gone, and uncovered a tile of the floor.
                return replace(sighting, side=Side.UNCLEAR, found=replace(sighting.found, score=0.0))
            believed = True
        elif touch.touched:
            # Only the reader can tell a hand from a face, so a picture must show ink that is not the hand's.
            if self._printed(track.lay):
                believed = (changed and self.replaced(track)) or touch.shows_ink(PICTURE_SHARE)
            else:
                believed = touch.shows_ink(ODD_SKIN * sighting.found.cover)
        else:
            # A hand that has rested there for long is part of the reference.
            believed = sighting.found.cover < 2 * PLAIN_VIEW_COVER or changed or self.replaced(track)
        return sighting if believed else replace(sighting, side=Side.UNCLEAR)

    def sight_in_place(self, image: Image, track: Track, inked: bool) -> Sighting | None:
        """A card that the finder misses, such as white on white, if it can be told where it lay before."""
        sighting = self._eyes.sight(image, Found(track.corners, IN_PLACE_SCORE, _ALL_VISIBLE))
        picture = (
            inked and not self._eyes.only_playing_cards and (track.face_up or self._shows_picture(track))
        )
        if picture and not track.face_up and self._printed(track.lay):
            picture = self._back_is_gone(track)
        back = sighting.side is Side.BACK and self._has_back_shade(track.corners, track)
        return sighting if back or (sighting.side is Side.FACE and (sighting.read or picture)) else None

    def was_back(self, corners: Quad) -> bool:
        """Whether the reference shows a back there, although no track lies there."""
        backs = [card.lay for card in self._centre.cards if card.known and not card.face_up]
        if not backs or not self._printed(corners):
            return False
        return shades_agree(
            shade(self._scene, self._scene.reference, corners), usual_shade(self._scene, backs)
        )

    def replaced(self, track: Track, share: float = WHOLLY_CHANGED) -> bool:
        """Whether this much of the card has changed. Otherwise a hand is resting on it."""
        return track.known and self._scene.share_of(self._scene.foreground, track.corners) >= share

    def accept(self, track: Track) -> None:
        """The card lies there in plain view."""
        self._scene.accept(track.corners)
        if track.lay is not track.corners:
            self._scene.accept(track.lay)
            track.lay = track.corners

    def _printed(self, corners: Quad) -> bool:
        """Whether the back there has a design. A plain one may be the same wood or card as the face."""
        pixels = self._scene.within(self._scene.reference, corners)
        return bool(len(pixels)) and float(pixels.std(axis=0).max()) > DIFFERENT

    def _back_is_gone(self, track: Track) -> bool:
        """A back that is being slid, or lies under an arm of the table's colour, leaves some of itself."""
        scene = self._scene
        gaps = np.abs(scene.within(scene.current, track.lay) - shade(scene, scene.reference, track.lay))
        if not len(gaps) or (gaps.max(axis=1) <= 2 * DIFFERENT).mean() > 1 - ALL_OF_IT:
            return False
        return not any(t.card is None and not t.face_up and t.born >= track.seen for t in self._centre.tracks)

    def _shows_picture(self, track: Track) -> bool:
        """Whether a back has changed by more than a nudge explains."""
        if not self.replaced(track, PICTURE_SHARE):
            return False
        if not self._printed(track.lay):
            return True
        scene = self._scene
        return not shades_agree(
            shade(scene, scene.current, track.lay), shade(scene, scene.reference, track.lay)
        )

    def _has_back_shade(self, corners: Quad, track: Track | None) -> bool:
        now = shade(self._scene, self._scene.current, corners)
        if track and track.back_shade is not None and shades_agree(now, track.back_shade):
            return True
        if backs := [card for card in self._centre.cards if card.known and not card.face_up]:
            backs.sort(key=lambda card: card.widths_from(middle(corners)))
            self._usual_shade = usual_shade(self._scene, [card.lay for card in backs[:SHADE_CARDS]])
        return self._usual_shade is None or shades_agree(now, self._usual_shade)
