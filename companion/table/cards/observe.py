"""Spends close looks only on places that have changed, and keeps the scene's reference true to the cards."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2

from companion.arrays import Array, Quad
from companion.table.cards.associate import CARRIED_REACH, CLOSING_UP_SECONDS
from companion.table.cards.places import NOVEL, Places, Question
from companion.table.cards.search import SEARCH_SECONDS, Search
from companion.table.cards.track import (
    HIDDEN_COVER,
    PLAIN_COVER,
    STILL_SHARE,
    SURE_ODDS,
    Glance,
    Observation,
    Sighting,
    Track,
)
from companion.table.motion.footprints import CORE, Footprints, Shares
from companion.table.motion.scene import RESTED_SECONDS, Scene
from companion.table.motion.stencils import paint
from companion.table.plane.layout import Layout
from companion.table.plane.outline import one_card, share_under, widths_apart
from companion.table.plane.shot import Shot
from companion.vision.place_net import Shows

# Shares of a card: one that has changed at all, one that a finger changes, and one too blurred to look at.
CHANGED, TOUCHED, BLURRED = 0.04, 0.15, 0.4
# The wait for the next look while a hand is at work on a card, and while nothing changes on it.
TOUCHED_SECONDS, IDLE_SECONDS = 0.115, 1.0
# A change across this share of the picture or of the cards may be the camera or the light.
UPSET_PICTURE, UPSET_CARDS = 0.3, 0.6


@dataclass
class _Note:
    """What the observer remembers of one place."""

    lay: Quad
    showed: Shows | None
    """Where and how the reference shows the card. None if it may not."""
    looked: float = -math.inf
    moved: float = -math.inf
    """When anything last moved on it."""
    figured: bool = False
    """Whether the reference shows a clear figure in its core."""
    stirred: bool = False
    """Whether something has moved on it since the last look. A faint picture changes too little to notice."""
    had_a_face: bool = False
    """Whether the last look found a face there, whichever card that was given to."""

    def vouches_for(self, card: Track, shares: Shares, time: float) -> bool:
        """Whatever passes over the rim of a card has not turned it, as long as its core is as it was."""
        trusted = self.lay is card.outline and self.showed is Shows(card.face_up) and not card.belief.away
        if not trusted or shares.foreign_core >= CHANGED:
            return False
        if self.figured and card.belief.cover <= HIDDEN_COVER:
            self.stirred = False
        if self.stirred and shares.moving < CHANGED:
            return False
        return shares.foreign < CHANGED or time - self.moved < IDLE_SECONDS


class Observer:
    def __init__(self, scene: Scene, places: Places, search: Search, shown: Mapping[Track, Shows]) -> None:
        """`shown` says how the scene's reference shows the cards. Any other has no past."""
        self._scene, self._places, self._search = scene, places, search
        self._notes = {track: _Note(track.outline, shows) for track, shows in shown.items()}
        self._footprints = Footprints(scene, [])
        self._shares: dict[Track, Shares] = {}
        self._aloft: list[Quad] = []
        self._vacated: list[tuple[float, Quad]] = []
        """When and where uncounted backs have vanished. They may come down there face up."""
        self._absorbed = -math.inf
        self._unsure: list[Quad] = []
        self._rested: Array | None = None
        """What is about to become part of the table. It is searched first, or a card in it would be lost."""

    def measure(self, tracks: Sequence[Track]) -> None:
        """Call this for each frame that the scene has seen."""
        if not self._footprints.fit(outlines := [track.outline for track in tracks]):
            self._footprints = Footprints(self._scene, outlines)
        self._shares = dict(zip(tracks, self._footprints.measure(), strict=True))

    @property
    def shown(self) -> dict[Track, Shows]:
        return {track: note.showed for track, note in self._notes.items() if note.showed is not None}

    @property
    def upset(self) -> bool:
        """Whether the picture has changed as a whole. Arms near the camera leave some cards as they were."""
        foreign = [shares.foreign for shares in self._shares.values()]
        piles = [
            shares.unseen for t, shares in self._shares.items() if t.card is None and not t.belief.covered
        ]
        if sum(share < CHANGED for share in foreign + piles) >= max(len(foreign) / 10, 1):
            return False
        many = sum(share > TOUCHED for share in foreign) >= max(5, UPSET_CARDS * len(foreign))
        return many or self._scene.share(self._scene.foreign) > UPSET_PICTURE

    @property
    def handled(self) -> bool:
        """Whether anything is happening to a card of the centre."""
        return any(
            shares.moving >= CHANGED and track.card is not None for track, shares in self._shares.items()
        )

    def look(
        self, shot: Shot, layout: Layout, unread: Container[Track], taken: Sequence[Track] = ()
    ) -> Observation:
        """`unread` are the faces that need another look."""
        seen, due = Observation(shot.time), []
        missing = [track for track in self._shares if track.card is not None and track.belief.away]
        unclaimed = [track.outline for track in self._shares if track.card is None and track.face_up]
        for track, shares in self._shares.items():
            if (note := self._notes.get(track)) is None:
                note = self._notes[track] = _Note(
                    track.outline, None if track.card is not None else Shows.COVERED
                )
            note.stirred |= shares.moving >= TOUCHED
            note.moved = shot.time if shares.moving >= CHANGED else note.moved
            wanted = track in unread or track.belief.doubt > 0
            if track.card is not None:
                same = note.vouches_for(track, shares, shot.time)
                # One unsure look at its place must not be the last while its face may be there or beside it.
                wanted |= track.belief.covered and (
                    note.had_a_face
                    or any(widths_apart(track.outline, face) < CARRIED_REACH for face in unclaimed)
                )
            elif shares.foreign < NOVEL and not track.disowned:
                seen.glances[track] = Glance(True, None, 0)
                continue
            else:
                # A new stray may be a missing card, so it is offered to the assignment while one is missing.
                wanted |= bool(missing) and shot.time - track.born < CLOSING_UP_SECONDS
                settled = track.seen - track.born > IDLE_SECONDS and not track.belief.covered
                same = settled and shares.unseen < CHANGED and not note.stirred
            if same and not wanted:
                seen.unchanged.append(track)
            elif shares.moving < BLURRED and shot.time - note.looked >= _wait(track, note, shares, wanted):
                due.append(track)
        proposals = self._aloft + self._search.proposals(shot, missing, self._footprints.mask, layout, taken)
        self._vacated = [(time, lay) for time, lay in self._vacated if shot.time - time < RESTED_SECONDS]
        proposals += [lay for _, lay in self._vacated]
        if shot.time - self._absorbed >= 2 * SEARCH_SECONDS:
            self._absorbed, self._rested = shot.time, self._scene.rested(self._footprints.mask, self._unsure)
            proposals += self._search.last_proposals(shot, self._rested, layout)
        self._ask(shot, due, self._new(proposals, len(self._aloft)), layout, seen)
        return seen

    def settle(self, seen: Observation, tracks: Sequence[Track]) -> None:
        """Once the centre has decided, let the reference show the cards that lie still, and what is gone.

        It never shows a stray. So a pattern that passed for one is known when the table looks as it did.
        """
        scene, unchanged = self._scene, set(seen.unchanged)
        unsure = [track for track in tracks if track not in unchanged]
        self._aloft = [
            t.sighting.outline for t in unsure if t.sighting and (t.sighting.raised or t.belief.away)
        ]
        # A face in the air that no card has claimed will come down somewhere, maybe on a place just left.
        claimed = [track.sighting for track in tracks]
        loose = (one for one in seen.sightings if one.held and one not in claimed)
        self._aloft += [one.outline for one in loose if one.face_odds > SURE_ODDS]
        # A place that has been left may hold another card by now, which must not pass for the table.
        sighted = [one.outline for one in seen.sightings] + [t.outline for t in tracks if t.card is None]
        for track in self._notes.keys() - tracks:
            note = self._notes.pop(track)
            if track.belief.away:
                scene.trust(note.lay, self._lays(unsure, note.lay) + sighted)
                if track.card is None and not track.face_up:
                    self._vacated.append((seen.time, note.lay))
        unsure = [track for track in unsure if track.card is not None]
        # A card in the hand is hard to tell from the neighbours below it, if all have one ground.
        lifted = [track for track in unsure if track.belief.away and not track.face_up]
        for track in [track for track in unsure if not self._lays(lifted, track.outline)]:
            if track in self._notes and track.sighting and track.confirmed and self._rests(track.sighting):
                unsure.remove(track)
                note = self._notes[track]
                others = [outline for outline in sighted if not one_card(outline, track.outline)]
                scene.trust(note.lay, self._lays(unsure, note.lay) + others)
                scene.trust(track.outline, self._lays(unsure, track.outline))
                note.stirred |= note.lay is not track.outline  # A look from the new outline improves it.
                note.figured = note.lay is track.outline and scene.figure_share(note.lay, CORE) >= TOUCHED
                note.lay, note.showed = track.outline, Shows(track.face_up)
        self._unsure = [track.outline for track in unsure]
        if self._rested is not None:
            scene.absorb(self._rested, [*self._unsure, *(t.outline for t in tracks if t not in self._shares)])
            self._rested = None

    def _lays(self, tracks: Sequence[Track], near: Quad) -> list[Quad]:
        return [
            track.outline
            for track in tracks
            if track.card is not None and widths_apart(near, track.outline) < 2
        ]

    def _rests(self, sighting: Sighting) -> bool:
        """Whether it lies still in plain view, or has long lain under a corner of something."""
        scene = self._scene
        return sighting.plain or (
            not sighting.held
            and scene.share_of(scene.still_for(RESTED_SECONDS), sighting.outline) > 1 - CHANGED
        )

    def _new(self, proposals: Sequence[Quad], aloft: int) -> list[Quad]:
        """Each once, and without those on places that get looks of their own."""
        kept = list(proposals[:aloft])
        for outline in proposals[aloft:]:
            known = any(not track.belief.away for track in self._near(outline, 0.3))
            if not known and all(widths_apart(outline, other) > 0.3 for other in kept):
                kept.append(outline)
        return kept

    def _ask(
        self, shot: Shot, due: list[Track], proposals: list[Quad], layout: Layout, seen: Observation
    ) -> None:
        questions = [Question(t.outline, self._notes[t].showed, lay=self._notes[t].lay) for t in due]
        away = (track for track in self._shares if track.card is not None and track.belief.away)
        left = [card.outline for card in away if not card.face_up or card.shown is not None]
        left += [lay for _, lay in self._vacated]
        questions += [
            Question(
                outline, Shows.COVERED, any(widths_apart(place, outline) < CARRIED_REACH for place in left)
            )
            for outline in proposals
        ]
        answers = self._places.ask(shot, questions, layout, self._footprints.mask)
        answers = [(bare, sighting and self._novel_if_back(sighting)) for bare, sighting in answers]
        for track, (bare, sighting) in zip(due, answers, strict=False):
            note = self._notes[track]
            waited = min(shot.time - note.looked, 2 * SEARCH_SECONDS) if math.isfinite(note.looked) else 0
            seen.glances[track] = Glance(bare, sighting, waited)
            note.looked, note.stirred = shot.time, self._shares[track].moving >= STILL_SHARE
            note.had_a_face = sighting is not None and sighting.face_up
            self._scene.note_looked(track.outline)
        found = [(index, sighting) for index, (_, sighting) in enumerate(answers) if sighting]
        lifted = any(t.card is not None and t.belief.away for t in self._shares)
        found = [one for one in found if not _lies_under_a_back(one[1], (other for _, other in found))]
        for index, sighting in sorted(found, key=lambda one: _rank(one[1], lifted)):
            near = self._near(sighting.outline, 1.5)
            pattern = index >= len(due) and not sighting.novel and sighting.face_odds > 1 / SURE_ODDS
            if not (pattern or _is_duplicate(sighting, seen, near)):
                seen.sightings.append(sighting)
                seen.beneath |= {(track, sighting) for track in near if self._sticks_out(track, sighting)}

    def _novel_if_back(self, sighting: Sighting) -> Sighting:
        """The reference may still show a missing card on its old place, where it is new all the same."""
        left = (note.lay for card, note in self._notes.items() if card.belief.away and card.face_up)
        is_back = not (sighting.novel or sighting.face_up) and any(
            one_card(lay, sighting.outline) for lay in left
        )
        return replace(sighting, novel=True) if is_back else sighting

    def _near(self, outline: Quad, widths: float) -> list[Track]:
        tracks = list(self._shares)
        return [tracks[index] for index in self._footprints.near(outline, widths)]

    def _sticks_out(self, track: Track, sighting: Sighting) -> bool:
        if track.card is None or widths_apart(track.outline, sighting.outline) < 0.2:
            return False
        scene, rest = self._scene, self._scene.blank()
        paint(rest, scene.small(self._notes[track].lay, 0.9), 255)
        whole = cv2.countNonZero(rest)
        paint(rest, scene.small(sighting.outline, 1.1), 0)
        return cv2.countNonZero(cv2.subtract(rest, scene.foreign)) > TOUCHED * whole


def _rank(sighting: Sighting, lifted: bool) -> tuple[bool, ...]:
    """Of two looks at one card, the one that knows its place's past comes first and is the better.

    It is not if it had to guess much, or guessed a face, which may be part of a card that is held over it.
    Nor is it if a card is `lifted` and the other shows a face in the air, or else a surer face.
    """
    guessed = sighting.found.cover > (1 if sighting.face_up else 2) * PLAIN_COVER
    held, sure = sighting.raised and sighting.face_up, sighting.face_odds > SURE_ODDS
    return guessed, not (lifted and held), not (lifted and sure)


def _lies_under_a_back(face: Sighting, others: Iterable[Sighting]) -> bool:
    """Such is the cloth that a back has half uncovered. A real face would hide that part of the back."""
    backs = (one for one in others if one.plain and one.surely_a_card and not one.face_up)
    unsure = face.face_up and not face.surely_a_card
    return unsure and any(share_under(back.outline, face.outline) > PLAIN_COVER for back in backs)


def _is_duplicate(sighting: Sighting, seen: Observation, near: Sequence[Track]) -> bool:
    """Whether it is another outline of a card that is already accounted for."""
    above = sighting.raised and sighting.face_up and sighting.novel
    below = [
        track
        for track in near
        if track in seen.unchanged and not (above and (track.card is None or not track.face_up))
    ]
    return any(one_card(other.outline, sighting.outline) for other in seen.sightings) or any(
        share_under(track.outline, sighting.outline) > 0.4 for track in below
    )


def _wait(track: Track, note: _Note, shares: Shares, wanted: bool) -> float:
    """How long after one look the next is due."""
    if track.belief.doubt or (note.stirred and shares.moving < CHANGED):
        return 0
    if wanted or shares.unseen >= TOUCHED or (note.stirred and shares.unseen >= CHANGED):
        return TOUCHED_SECONDS
    lively = (
        shares.unseen >= CHANGED
        or (track.belief.away and not track.belief.covered)
        or track.seen - track.born < IDLE_SECONDS
    )
    return SEARCH_SECONDS if lively else IDLE_SECONDS
