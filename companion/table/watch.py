"""Watches a dealt table frame by frame, and spends close looks only where something has changed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.arrays import Image
from companion.table.absences import Absences
from companion.table.centre import LARGEST_SIZE, OVERLOOKED_SECONDS, Centre
from companion.table.events import PileChanged
from companion.table.eyes import BACK_COVER, CARD_SCORE, FREE_COVER, Eyes, merit
from companion.table.footprints import Footprints
from companion.table.opinion import Opinion
from companion.table.overlooked import DealtTable
from companion.table.pattern import NO_PATTERN
from companion.table.scene import Scene
from companion.table.sweep import Sweep
from companion.table.track import Side, Track, middle, one_card, size
from companion.vision.finder import Found
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected

# Shares of a card. A small picture on a tile's own wood changes little more than the first.
CHANGED = 0.04
CHANGED_UNDER_ARM = 0.15
MOVING = 0.35
# The finder may miss a card once, so a missing one is looked for again.
RETRY_SECONDS = 0.7
TREMOR_SECONDS = 0.3
AUDIT_SECONDS = 1.0
# For this long the reference may still show a card that has been taken.
GHOST_SECONDS = 8.0
# Each look at the same picture doubles the wait, up to this factor.
MOST_PATIENCE = 4
# One visit of a hand to a pile is told once.
PILE_SECONDS = 2.0
NOT_PROPOSED = 0.1
STRAY_SIZE_RANGE = (0.7, 1.45)
# An outline that shares this much with a card which has not changed is a second outline of that card.
DOUBLE_OUTLINE = 0.25
# A change across this share of the picture or of the cards is the camera or the light.
UPSET_PICTURE = 0.3
UPSET_CARDS = 0.6
# ...unless this share of the cards has not changed at all: then it is a pair of arms close to the camera.
WITNESS_CARDS = 0.1


class Watch:
    def __init__(self, scene: Scene, centre: Centre, eyes: Eyes, dealt: DealtTable) -> None:
        self.scene, self._centre, self._eyes, self._dealt = scene, centre, eyes, dealt
        self._footprints = Footprints(scene, centre.tracks)
        self._shares = self._footprints.measure(scene)
        self._opinion = Opinion(scene, centre, eyes)
        self._sweep = Sweep(scene, centre, eyes)
        self._absences = Absences(scene, centre, eyes, self._opinion)

    def measure(self, time: float, image: Image) -> None:
        self.scene.see(time, image)
        self._measure_cards()

    @property
    def upset(self) -> bool:
        shares = self._shares.foreign
        if sum(share < CHANGED for share in shares) >= max(WITNESS_CARDS * len(shares), 1):
            return False
        many = sum(share > CHANGED_UNDER_ARM for share in shares) >= max(5, UPSET_CARDS * len(shares))
        return many or self.scene.share(self.scene.foreground) > UPSET_PICTURE

    @property
    def handled(self) -> bool:
        """Whether anything is happening to a card of the centre."""
        pairs = zip(self._footprints.tracks, self._shares.moving, strict=True)
        return any(track.doubt or (moving >= CHANGED and track.card is not None) for track, moving in pairs)

    def look(self, time: float, image: Image) -> None:
        """Look closely at each card that has changed and come to rest."""
        shares, due = self._shares, {}
        for track, moving, foreign, unseen in zip(
            self._footprints.tracks, shares.moving, shares.foreign, shares.unseen, strict=True
        ):
            track.stirred |= moving >= CHANGED
            if track.known and foreign < CHANGED and not (track.looks_wanted and unseen >= CHANGED):
                self._centre.unchanged(track, time)
                if track.face_up and time - track.looked >= AUDIT_SECONDS:
                    self._absences.audit(track, time, image)
            elif moving < MOVING and _is_due(track, moving, unseen, time):
                track.patience = 1 if unseen >= CHANGED_UNDER_ARM else min(2 * track.patience, MOST_PATIENCE)
                if not self._only_an_arm(track, moving, time):
                    due[track] = moving
            elif track.hidden_since is None and unseen < CHANGED and not track.doubt:
                track.seen = time
        for track, moving in due.items():
            self.take_in(self._find_around(track, image), {track: moving}, time, image)
        self._absences.inspect(time, image)
        self._watch_piles(time)
        for proposals in self._sweep.run(time, image, self._footprints.mask):
            self.take_in(self._confirm(proposals, None, image), {}, time, image)

    def start_over(self, founds: Sequence[Inspected], time: float, image: Image) -> None:
        """After the scene has started over, check every card against a survey."""
        for track in self._centre.tracks:
            track.known, track.stirred, track.lay = False, True, track.corners
        self._measure_cards()
        self.take_in(
            founds, dict(zip(self._footprints.tracks, self._shares.moving, strict=True)), time, image
        )

    def take_in(
        self, founds: Sequence[Inspected], due: dict[Track, float], time: float, image: Image
    ) -> None:
        """Give each found card to the nearest track. `due` has the tracks to update, with their motion."""
        owned: dict[Track, Inspected] = {}
        for found in founds:
            owner = self._centre.owner(found.corners)
            if owner is None:
                self._add_stray(found, time, image)
            elif owner not in owned:
                owned[owner] = found
            else:
                usual = self._centre.layout.usual_width(owner.at)
                owned[owner] = max(owned[owner], found, key=partial(merit, usual=usual))
        for track, moving in due.items():
            track.looked, track.blurred = time, moving >= CHANGED_UNDER_ARM
            self.scene.note_looked(track.corners)
            if track not in owned:
                self._centre.missed(track, time)
                continue
            if self._centre.sighted(track, self._opinion.sight(image, owned[track], track, moving), time):
                self._opinion.accept(track)

    def _find_around(self, track: Track, image: Image) -> list[Inspected]:
        """A card is looked for in its place first. Only if no hand hides that place is it searched for."""
        seen = self._eyes.inspect(image, track.corners)
        there = seen.score >= CARD_SCORE and one_card(track.corners, seen.corners)
        usual = self._centre.layout.usual_width(track.at)
        most = LARGEST_SIZE * usual
        fits = there and track.fits(seen.corners) and size(seen.corners) <= most
        if self._absences.under_a_hand(seen, image) or (fits and self._eyes.is_sure_of(seen)):
            return [seen] * there
        proposals = self._eyes.propose(image, min(track.width, most), track.corners)
        same = (found.score for found in proposals if one_card(found.corners, seen.corners))
        seen = replace(seen, proposed=max(same, default=NOT_PROPOSED))
        founds = [seen] * there + self._confirm(proposals, track, image)
        return founds + self._eyes.look_within(image, founds, usual)

    def _confirm(self, proposals: Sequence[Found], track: Track | None, image: Image) -> list[Inspected]:
        """Inspect what may be this track or a new card. The other tracks get looks of their own."""
        proposals = [found for found in proposals if self._centre.owner(found.corners) in (None, track)]
        usual = self._centre.layout.usual_width(track.at) if track else math.inf
        return self._eyes.confirm(image, proposals, usual)

    def _only_an_arm(self, track: Track, moving: float, time: float) -> bool:
        """Settle the commonest change without a model. An arm that stays is checked with one now and then."""
        if not track.known or track.doubt or track.looks_wanted:
            return False
        touch = self._opinion.touch(track.corners, track)
        arm = touch.arm_alone()
        # A face that lies askew changes its surroundings as an arm does, so at rest it gets a look.
        if arm is None or (arm > BACK_COVER and moving < CHANGED):
            return False
        if track.spared_since is None:
            track.spared_since = time
        if time - track.spared_since >= RETRY_SECONDS:
            track.spared_since = None
            return False
        track.looked, track.blurred = time, arm > BACK_COVER
        self.scene.note_looked(track.corners)
        if arm > BACK_COVER:
            self._centre.missed(track, time)
        return True

    def _watch_piles(self, time: float) -> None:
        for pile in self._centre.piles:
            if (
                time - pile.seen >= PILE_SECONDS
                and self.scene.share_of(self.scene.moving, pile.corners) >= CHANGED_UNDER_ARM
            ):
                pile.seen = time
                self._centre.events.append(PileChanged(time, self._centre.layout.bearing(pile.at)))

    def _measure_cards(self) -> None:
        if not self._footprints.fit(self._centre.tracks):
            self._footprints = Footprints(self.scene, self._centre.tracks)
        self._shares = self._footprints.measure(self.scene)
        self._opinion.next_frame(self._footprints.mask)

    def _in_sight(self) -> list[Track]:
        """The tracks whose place has not changed."""
        pairs = zip(self._footprints.tracks, self._shares.foreign, strict=True)
        return [track for track, foreign in pairs if foreign < CHANGED_UNDER_ARM and track.known]

    def _add_stray(self, found: Inspected, time: float, image: Image) -> None:
        if found.cover > BACK_COVER or self._is_pattern(found):
            return
        lain_on = (shared_area(found.corners, track.corners) for track in self._in_sight())
        if max(lain_on, default=0) > DOUBLE_OUTLINE * area(found.corners):
            return
        expected = self._centre.layout.width_at(middle(found.corners))
        if not STRAY_SIZE_RANGE[0] <= size(found.corners) / expected <= STRAY_SIZE_RANGE[1]:
            return
        sighting = self._opinion.sight(image, found)
        if sighting.side is not Side.UNCLEAR and sighting.found.cover <= FREE_COVER:
            face_up = sighting.side is Side.FACE
            stray = Track(found.corners, time, face_up=face_up, born=time, known=False, last=sighting)
            if face_up and self._centre.layout.borders(stray.at) and self._overlooked(stray):
                stray.face_up, stray.born, stray.doubt = False, time - 2 * OVERLOOKED_SECONDS, 0.5
                stray.overlooked = True
            stray.reach = self._centre.reach(stray)
            self._centre.tracks.append(stray)

    def _is_pattern(self, found: Inspected) -> bool:
        """What is doubtful, is no back, and has lain there all along, is part of the table."""
        pattern, backs = self._eyes.pattern, self._eyes.backs
        if found.certainty >= NO_PATTERN or (backs and backs.is_plainly_back(found)):
            return False
        if self.scene.share_of(self.scene.foreground, found.corners) < CHANGED_UNDER_ARM:
            pattern.note(found)
            return True
        return pattern.explains(found)

    def _overlooked(self, stray: Track) -> bool:
        """Whether this face has taken the place of a back that the deal did not count."""
        others = self._centre.tracks + self._centre.piles
        others += [card for card in self._centre.taken if stray.seen - card.seen < GHOST_SECONDS]
        alone = all(stray.widths_from(middle(other.lay)) > 1 for other in others)
        # Beside the centre it may be a pile, whose face has the shade of a back.
        alone &= not self._centre.taken or self._centre.layout.holds(stray.at)
        return (alone and self._opinion.was_back(stray.corners)) or self._dealt.claim(stray.corners)


def _is_due(track: Track, moving: float, unseen: float, time: float) -> bool:
    if track.blurred and moving < CHANGED and (track.hidden_since is not None or not track.known):
        return True
    if track.hidden_since is not None:
        return unseen >= CHANGED_UNDER_ARM or time - track.looked >= RETRY_SECONDS * track.patience
    if track.doubt or track.seen == track.born:
        return True
    if track.last and not track.last.plain and not track.looks_wanted:
        # A hand lies on it, and no hand lies quite still.
        return unseen >= CHANGED_UNDER_ARM or time - track.looked >= TREMOR_SECONDS * track.patience
    if track.known or unseen >= CHANGED:
        return True
    return time - track.looked >= RETRY_SECONDS * track.patience
