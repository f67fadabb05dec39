"""Decides from sightings what happened to each card. It sees no pixels."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Protocol

import cv2

from companion.arrays import Array, Quad
from companion.table import events
from companion.table.events import Look, TableEvent
from companion.table.layout import Layout
from companion.table.looks import Looks
from companion.table.track import SIZE_RANGE, STILL_SHARE, Side, Sighting, Track, middle, one_card, size
from companion.vision.geometry import area, shared_area

# From this score on, the finder has seen a card and not a tile, whichever way up.
SURELY_A_CARD = 0.9
# A face that has just left its place may be passing over another card, which then needs more sightings.
CARRIED_SECONDS = 1.2
CARRIED_WEIGHT = 0.25
# A finger that sweeps over a back is too blurred to be told from a picture, but it is soon gone.
FINGER_WEIGHT = 0.25
# Smaller changes of outline are the finder's own scatter.
STEADY_CARD_WIDTHS = 0.06
# Less drift than this is not worth an event.
MOVED_CARD_WIDTHS = 0.4
OVERLOOKED_SECONDS = 1.2
# A smaller outline is only the free part of a card.
SMALLEST_SIZE = 0.7
# A larger one has run on along a line of the table, or over the next card.
LARGEST_SIZE = 1.3
# A stray that shares this much with a card is one end of that card.
HALF_OF_A_CARD = 0.3
# Two cards that turn up this many widths apart are one, which a slide has left with two numbers.
ONE_PLACE = 0.3
# An outline with this much of it inside a face is part of that card.
WITHIN = 0.7


class Witness(Protocol):
    """What the centre needs to ask of the picture."""

    def read(self, card: int, sighting: Sighting, afresh: bool) -> Look: ...

    def contradicts(self, track: Track, sighting: Sighting) -> bool: ...

    def forget(self, card: int) -> None: ...

    def arm_direction(self, track: Track) -> float | None: ...


class Centre:
    def __init__(
        self, tracks: Sequence[Track], layout: Layout, witness: Witness, numbers: Iterator[int]
    ) -> None:
        self.tracks = list(tracks)
        """The cards of the centre, and the strays."""
        self.layout = layout
        self.witness = witness
        self.numbers = numbers
        self.played = False
        """Whether a card has been turned. Until then the deal can still change."""
        self.taken: list[Track] = []
        self.piles: list[Track] = []
        """Where piles were begun. The finder loses an untidy heap, so the place is kept and not the card."""
        self.events: list[TableEvent] = []
        self._deal_changed = False
        self._told = {track.card: track.at for track in tracks}
        self._looks = Looks(witness.read)

    @property
    def cards(self) -> list[Track]:
        return [track for track in self.tracks if track.card is not None]

    def owner(self, corners: Quad) -> Track | None:
        """Whose outline this is. A card comes before a stray, which may be only its second outline."""
        at = middle(corners)
        near = [
            t for t in self.tracks if math.dist(t.at, at) < 1.5 * t.width and one_card(t.corners, corners)
        ]
        return min(near, key=lambda track: (track.card is None, track.widths_from(at)), default=None)

    def unchanged(self, track: Track, time: float) -> None:
        track.seen, track.hidden_since, track.bare_seconds, track.doubt = time, None, 0.0, 0.0
        track.spared_since = None

    def missed(self, track: Track, time: float) -> None:
        """A close look did not find the card."""
        track.looks_wanted = min(track.looks_wanted, 1)
        if track.hidden_since is None:
            track.hidden_since = time

    def sighted(self, track: Track, sighting: Sighting, time: float) -> bool:
        """Returns whether the card now lies there just as it was seen, with nothing on it."""
        # Of a back in the table's own colour, only the print may have been outlined.
        larger = sighting.found.score >= SURELY_A_CARD and size(sighting.found.corners) > track.width
        in_size = track.in_size(sighting.found.corners) or (larger and sighting.moving < STILL_SHARE)
        most = LARGEST_SIZE * self.layout.usual_width(track.at)
        if track.width > most:
            in_size |= SMALLEST_SIZE * most <= size(sighting.found.corners) <= most
        usual = max(track.width, self.layout.width_at(track.at))
        at_rest = sighting.moving < STILL_SHARE / 4 and size(sighting.found.corners) >= SMALLEST_SIZE * usual
        if sighting.side is Side.UNCLEAR or not (in_size or at_rest):
            self.missed(track, time)
            if in_size and sighting.found.score >= SURELY_A_CARD:
                track.bare_seconds = 0.0
            return False
        track.hidden_since, track.bare_seconds, track.last = None, 0.0, sighting
        turned = (sighting.side is Side.FACE) != track.face_up
        if turned:
            track.doubt += self._weight(track, sighting, time) * (
                1 if in_size else 0.25 if sighting.touched else 0.5
            )
            if track.doubt < 1:
                return False
        stayed = track.widths_from(middle(sighting.found.corners)) < MOVED_CARD_WIDTHS / 2
        # The outline of a card that is partly hidden, moving or shrunken is the finder's guess.
        whole = not sighting.touched and (sighting.found.score >= SURELY_A_CARD or track.face_up or turned)
        trusted = sighting.plain and sighting.moving < STILL_SHARE and (in_size or whole)
        track.stirred = not trusted
        track.seen, track.doubt, track.known = time, 0.0, trusted or (track.known and not turned)
        # Faces are outlined less surely than backs, so only a back can change a card's size.
        if (
            (trusted or turned)
            and (in_size or (trusted and not track.face_up and not turned))
            and size(sighting.found.corners) <= max(most, track.width)
            and not _steady(track, sighting.found.corners)
        ):
            track.move_to(sighting.found.corners)
        if turned:
            self._turn(track, sighting, time)
        # A card that lands askew on a face is its partner, being gathered.
        elif track.face_up and track.card is not None and stayed:
            look = self._looks.again(track, sighting, time)
            self.events += [events.Looked(time, track.card, look)] if look else []
        self._tell_move(track, time)
        return trusted

    def follow(self, track: Track, stray: Track, time: float) -> None:
        """The stray is this card, which was slid or turned over to there."""
        self.tracks.remove(stray)
        if stray.card is not None:
            self.events.append(events.Removed(time, stray.card))
        if not (track.face_up or stray.face_up):
            # One back slid onto the place of another leaves no trace.
            for card in self.cards:
                card.slid = True
        track.move_to(stray.corners)
        track.known, track.last = stray.known, stray.last
        self.unchanged(track, time)
        if stray.last and stray.face_up != track.face_up:
            self._turn(track, stray.last, time)
        self._tell_move(track, time)

    def join(self, track: Track, time: float, card: int | None = None) -> None:
        """Make a stray one of the cards."""
        track.card = next(self.numbers) if card is None else card
        self._told[track.card] = track.at
        self.piles = [pile for pile in self.piles if pile.widths_from(track.at) > 1]
        if not self.played:
            self._deal_changed = True
        if not self.layout.holds(track.at):
            self.layout = self.layout.with_card(track.corners)

    def take(self, track: Track, time: float) -> None:
        assert track.card is not None
        self.tracks.remove(track)
        if not self.played:
            self._deal_changed = True
            return
        track.seen = time
        self.taken.append(track)
        self.events.append(events.Taken(time, track.card, track.reach))

    def disown(self, track: Track, time: float) -> None:
        """The card is no part of the game. It stays a stray, so that it is not found anew."""
        assert track.card is not None
        self.events.append(events.Removed(time, track.card))
        track.card, track.announced, track.born = None, True, -math.inf

    def tell_deal(self, time: float) -> None:
        if self._deal_changed and self.cards:
            self.layout = Layout([track.corners for track in self.cards])
            self.events.append(events.Dealt(time, tuple(track.place for track in self.cards)))
        self._deal_changed = False

    def camera_moved(self, warp: Array, time: float) -> None:
        for track in itertools.chain(self.tracks, self.taken, self.piles):
            track.move_to(cv2.perspectiveTransform(track.corners[None], warp)[0])
        self.layout = self.layout.warped(warp)
        if any(track.widths_from(self._told[track.card]) > MOVED_CARD_WIDTHS for track in self.cards):
            turned = math.atan2(warp[1, 0] - warp[0, 1], warp[0, 0] + warp[1, 1])
            self._told = {track.card: track.at for track in self.cards}
            self.events.append(
                events.Moved(time, tuple(track.place for track in self.cards), round(turned, 3))
            )

    def reach(self, track: Track) -> float | None:
        direction = self.witness.arm_direction(track)
        return None if direction is None else self.layout.seat(track.at, direction)

    def _weight(self, track: Track, sighting: Sighting, time: float) -> float:
        """One sighting of a still card in plain view turns it. Any other counts for less."""
        carried = sighting.side is Side.FACE and any(
            other.face_up and time - other.seen < CARRIED_SECONDS
            for other in self.taken[-2:] + [other for other in self.tracks if other.hidden_since is not None]
        )
        in_place = track.widths_from(middle(sighting.found.corners)) < MOVED_CARD_WIDTHS
        at_rest = sighting.plain and sighting.moving < STILL_SHARE
        if carried:
            return 0.5 if at_rest and in_place else CARRIED_WEIGHT
        if sighting.side is Side.FACE and sighting.touched and not sighting.read:
            return 0.5 if sighting.moving < STILL_SHARE / 4 else FINGER_WEIGHT
        return 1.0 if at_rest else 0.5

    def _tell_move(self, track: Track, time: float) -> None:
        if track.card is not None and track.widths_from(self._told[track.card]) > MOVED_CARD_WIDTHS:
            self._told[track.card] = track.at
            self.events.append(events.Moved(time, (track.place,)))

    def _turn(self, track: Track, sighting: Sighting, time: float) -> None:
        track.face_up, track.looks_wanted = sighting.side is Side.FACE, 0
        if track.card is None:
            # Nobody turns a pile over, so this back was put back, or overlooked by the deal.
            lay_long = time - track.born > OVERLOOKED_SECONDS and math.isfinite(track.born)
            if not (track.face_up and lay_long and (track.overlooked or self.layout.holds(track.at))):
                return
            if any(
                shared_area(track.corners, card.corners) > HALF_OF_A_CARD * area(track.corners)
                for card in self.cards
                if card.hidden_since is None
            ):
                return
            self.join(track, time)
            put_back = bool(self.taken) and track.born > self.taken[0].seen and not track.overlooked
            put_back |= any(card.widths_from(track.at) < 1 for card in self.taken)
            self.events.append((events.Returned if put_back else events.Added)(time, track.place))
        assert track.card is not None
        if not track.face_up:
            self.events.append(events.TurnedDown(time, track.card, self.reach(track)))
            return
        for card in self.cards:
            if card is not track and self._is_end_of(card, sighting.found.corners):
                self.disown(card, time)
        faces = [card for card in self.cards if card.face_up and card is not track]
        if any(
            face.widths_from(track.at) < ONE_PLACE or self._is_end_of(track, face.corners) for face in faces
        ):
            self.disown(track, time)
            return
        self._begin_play(time)
        if self.witness.contradicts(track, sighting):
            # It changed places with another card under a hand. The old number keeps the old face.
            old = track.card
            self.join(track, time)
            self.events += [events.Added(time, track.place), events.Removed(time, old)]
            self.witness.forget(old)
        track.slid = track.returned = False
        look = self._looks.first(track, sighting, time)
        self._told[track.card] = track.at
        self.events.append(events.TurnedUp(time, track.place, look, self.reach(track)))

    def _is_end_of(self, track: Track, face: Quad) -> bool:
        """Both ends of a back without a border can pass for cards, until its face shows where it ends."""
        usual = max(self.layout.width_at(middle(face)), self.layout.card_width)
        one_card_large = size(face) <= SIZE_RANGE[1] * usual
        smaller = track.width < SIZE_RANGE[0] * size(face)
        return one_card_large and smaller and shared_area(track.corners, face) > WITHIN * area(track.corners)

    def _begin_play(self, time: float) -> None:
        self.tell_deal(time)
        if not self.played:
            for card in self.cards:
                card.born = -math.inf
        self.played = True


def _steady(track: Track, corners: Quad) -> bool:
    gaps = abs(track.corners[:, None] - corners).max(axis=2).min(axis=1)
    return bool(gaps.max() < STEADY_CARD_WIDTHS * track.width)
