"""Checks what the models say about a card against what has changed on the table."""

from dataclasses import replace

import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.centre import Centre
from companion.table.cover import Spot, inspect_spot, shows_pattern
from companion.table.eyes import Eyes
from companion.table.palette import Palette
from companion.table.pattern import NO_PATTERN
from companion.table.scene import DIFFERENT, Scene
from companion.table.shade import shade, shades_agree, usual_shade
from companion.table.touch import WHOLLY_CHANGED, Touch, find_arms
from companion.table.track import PLAIN_VIEW_COVER, STILL_SHARE, UNTOUCHED_COVER, Side, Sighting, Track
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected

# An outline that is only assumed counts as one that the inspector is not quite sure of.
IN_PLACE_SCORE = 0.89
PERHAPS_A_CARD = 0.2
# Hardly any pattern on a table scores more than this.
SURE_SCORE = 0.985
# Two looks at one face agree by more than this cosine.
OTHER_PICTURE = 0.3
# Even a small picture on a tile's own wood changes this much of its middle.
PICTURE_SHARE = 0.04
# If less has changed, the old outline may be the wrong one, with table in it.
ALL_OF_IT = 0.85


class Opinion:
    def __init__(self, scene: Scene, centre: Centre, eyes: Eyes) -> None:
        self._scene, self._centre, self._eyes = scene, centre, eyes
        self.palette = Palette(scene, centre)
        self._cards: Array = scene.blank()
        self._arms: Array | None = None

    def next_frame(self, cards: Array) -> None:
        """`cards` is the mask of all tracks."""
        self._cards, self._arms = cards, None

    def touch(self, corners: Quad, track: Track | None) -> Touch:
        if self._arms is None:
            self._arms = find_arms(self._scene, self._cards, self._centre.layout.card_width)
        return Touch(self._scene, self._arms, corners, track.lay if track else corners)

    def sight(
        self, image: Image, found: Inspected, track: Track | None = None, moving: float = 0.0
    ) -> Sighting:
        if track and self._is_part_of_face(found, track):
            found = replace(found, corners=track.corners)
        # The outline of a half-hidden card may have shrunk to its free part, on which no arm lies.
        touch = self.touch(track.corners if track and track.exceeds(found.corners) else found.corners, track)
        if track and self._only_looks_covered(found, track, touch, moving):
            found = replace(found, visible=np.ones_like(found.visible))
        sighting = self._eyes.sight(image, found, moving, touch.touched)
        if track and sighting.side is Side.UNCLEAR and self._has_lost_its_back(sighting, track):
            sighting = replace(sighting, side=Side.FACE)
        if track is None or sighting.side is Side.UNCLEAR or sighting.read:
            return sighting
        if sighting.side is Side.BACK:
            doubtful = track.face_up and self._eyes.pattern.explains(found)
            return replace(sighting, side=Side.UNCLEAR) if doubtful else sighting
        if found.certainty < NO_PATTERN and self.palette.shows_back(found.corners):
            return replace(sighting, side=Side.UNCLEAR)
        if self._is_table(found, track):
            return replace(sighting, side=Side.UNCLEAR, found=replace(found, score=0.0))
        if track.face_up:
            return sighting
        # Only the reader can vouch for a face. A picture must be a change, and one that no arm explains.
        unchanged = not track.stirred or (track.known and not self.replaced(track, PICTURE_SHARE))
        beyond_doubt = found.certainty >= NO_PATTERN and found.cover < PLAIN_VIEW_COVER / 2
        an_arm = not beyond_doubt and touch.arm_alone() is not None
        return replace(sighting, side=Side.UNCLEAR) if unchanged or an_arm else sighting

    def sight_in_place(self, image: Image, seen: Inspected, track: Track, inked: bool) -> Sighting | None:
        """A card whose edges hardly show, such as white on white, if it can be told where it lay before."""
        sighting = self.sight(image, replace(seen, corners=track.corners, score=IN_PLACE_SCORE), track)
        if sighting.side is Side.FACE and sighting.read:
            return sighting
        picture = sighting.side is Side.FACE and inked and not self._eyes.only_playing_cards
        return sighting if seen.score >= PERHAPS_A_CARD and (picture or sighting.side is Side.BACK) else None

    def was_back(self, corners: Quad) -> bool:
        """Whether the reference shows a back there, although no track lies there."""
        backs = [card.lay for card in self._centre.cards if card.known and not card.face_up]
        if not backs or not self._printed(corners) or self.palette.was_table(corners):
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

    def _has_lost_its_back(self, sighting: Sighting, track: Track) -> bool:
        """The inspector may be in doubt about a picture that has none of the back's colours."""
        found = sighting.found
        clear = found.certainty >= NO_PATTERN and found.cover < UNTOUCHED_COVER
        if self._eyes.only_playing_cards or not clear or sighting.moving >= STILL_SHARE:
            return False
        return sighting.back < 0.5 and self.replaced(track) and self.palette.lacks_back(found.corners)

    def _only_looks_covered(self, found: Inspected, track: Track, touch: Touch, moving: float) -> bool:
        """A teddy or a pig can pass for a hand, but a hand has an arm."""
        if found.cover < PLAIN_VIEW_COVER or touch.touched or moving >= STILL_SHARE / 4:
            return False
        backs = self._eyes.backs
        if found.certainty < NO_PATTERN or backs is None or not backs.is_plainly_none(found):
            return False
        return inspect_spot(self._scene, track, self._centre.tracks) is not Spot.COVERED

    def _is_part_of_face(self, found: Inspected, track: Track) -> bool:
        """A line across a face, or a panel on it, can pass for its edge."""
        if self._eyes.only_playing_cards or not track.exceeds(found.corners):
            return False
        if found.cover > 2 * PLAIN_VIEW_COVER or not (track.face_up or self.replaced(track, ALL_OF_IT)):
            return False
        within = shared_area(found.corners, track.corners) > 0.8 * area(found.corners)
        back = self._eyes.backs is None or self._eyes.backs.is_plainly_back(found)
        return within and not back and (track.face_up or not self.touch(track.corners, track).touched)

    def _is_table(self, found: Inspected, track: Track) -> bool:
        """Whether the card has gone, and uncovered a tile of the floor or a check of the cloth."""
        coloured = self.palette.has_own_colours(found.corners)
        if self._eyes.pattern.explains(found) and not (coloured and found.cover < PLAIN_VIEW_COVER):
            return True
        scene, tracks = self._scene, self._centre.tracks
        other = track.face_up and track.last and float(track.last.found.design @ found.design) < OTHER_PICTURE
        if other and self.replaced(track):
            return True
        if found.score >= SURE_SCORE or coloured:
            return False
        bare = self.replaced(track) and inspect_spot(scene, track, tracks) is Spot.BARE
        return bare or shows_pattern(scene, track, tracks)

    def _printed(self, corners: Quad) -> bool:
        """Whether the back there has a design. A plain one may be the same wood or card as the face."""
        pixels = self._scene.within(self._scene.reference, corners)
        return bool(len(pixels)) and float(pixels.std(axis=0).max()) > DIFFERENT
