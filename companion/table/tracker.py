"""Turns frames into table events: waits for a deal, follows its cards, and waits for the next."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from companion.arrays import Image
from companion.table import events
from companion.table.centre import Centre
from companion.table.choose import MOST_CARDS, Deal
from companion.table.deal import DealWatch
from companion.table.events import Look, Point, TableEvent
from companion.table.eyes import Eyes
from companion.table.faces import Faces
from companion.table.layout import Layout
from companion.table.pattern import NO_PATTERN, Pattern
from companion.table.play import BLIND_SECONDS, Play
from companion.table.reach import arm_direction
from companion.table.resume import remember
from companion.table.track import UNTOUCHED_COVER, Sighting, Track, middle
from companion.table.view import Outline, Phase, TableView
from companion.vision.backs import Backs
from companion.vision.edges import snap
from companion.vision.inspector import Inspected

# A card is in plain view for half a second at least, and needs three frames. A hand takes longer than the
# slowest interval to come in and turn one, and longer than the middle one if it is already in the picture.
BUSY_FRAME_SECONDS = 0.06
STIRRING_FRAME_SECONDS = 0.095
STILL_FRAME_SECONDS = 0.19
STILL_AFTER_SECONDS = 0.4
# After this long without the known table, a still layout is taken as it lies.
GIVE_UP_SECONDS = 8.0
# A deal that is more certain by this much replaces a doubtful one, even if a card seemed to be turned.
CLEARER_DEAL = 3.0
# For this long the dealer may only have paused.
DEALING_SECONDS = 10.0
# Cards that are dealt onto a pattern can make a few of its pieces seem turned and taken.
TAKEN_IN_EARNEST = 4


class Tracker:
    def __init__(self, eyes: Eyes, faces: Faces, logged: Sequence[TableEvent] = ()) -> None:
        self._eyes, self._faces = eyes, faces
        self._deal_watch = DealWatch(eyes)
        self._image: Image | None = None
        self._time = logged[-1].time if logged else -math.inf
        self._deal: Deal | None = None
        self._dealt = -math.inf
        self._unwanted: list[Point] = []
        table = remember(logged)
        self._numbers = itertools.count(table.next_number)
        self._play: Play | None = None
        if table.played and table.cards:
            cards = list(table.cards.values())
            centre = Centre(
                cards, Layout([card.corners for card in cards + table.taken]), self, self._numbers
            )
            centre.played, centre.taken = True, table.taken
            self._play = Play(centre, eyes, self._time, None)

    def wants(self, time: float) -> bool:
        play, lately = self._play, self._time - STILL_AFTER_SECONDS
        if play is None or play.stirred <= lately:
            return time - self._time >= STILL_FRAME_SECONDS
        return time - self._time >= (BUSY_FRAME_SECONDS if play.handled > lately else STIRRING_FRAME_SECONDS)

    def see(self, time: float, image: Image) -> list[TableEvent]:
        self._time, self._image = time, image
        happened: list[TableEvent] = []
        if play := self._play:
            if not play.see(time, image):
                emptied = play.scene if play.centre.played and not play.centre.cards else None
                self._play, self._deal_watch, self._unwanted = None, DealWatch(self._eyes, emptied), []
            happened, play.centre.events = play.centre.events, []
        play = self._play
        if play is None or play.lost_seconds(time) > GIVE_UP_SECONDS:
            if deal := self._deal_watch.see(time, image):
                happened += self._begin(deal, time, image)
        elif self._deal_is_open(play.centre):
            known = [card.corners for card in play.centre.cards]
            if deal := self._deal_watch.see(time, image, known):
                happened += self._amend(play.centre, deal, time, image)
        return happened

    @property
    def view(self) -> TableView:
        if self._play is None:
            founds = self._deal_watch.founds
            outlines = tuple(Outline(Track(found.corners, 0).place_as(-1)) for found in founds)
            return TableView(Phase.DEALING if founds else Phase.SEARCHING, outlines, len(founds) > MOST_CARDS)
        if self._play.lost_seconds(self._time) > BLIND_SECONDS:
            return TableView(Phase.LOST)
        cards = self._play.centre.cards
        return TableView(
            Phase.PLAYING, tuple(Outline(c.place, c.face_up, c.hidden_since is not None) for c in cards)
        )

    @property
    def layout(self) -> Layout | None:
        return self._play.centre.layout if self._play else None

    def set_play_area(self, points: Sequence[Point] | None) -> list[TableEvent]:
        self._eyes.set_play_area(points)
        self._deal_watch.look_again()
        cards = self._play.centre.cards if self._play else []
        return self._disown([card for card in cards if not self._eyes.in_play_area(card.at)])

    def remove_card(self, point: Point) -> list[TableEvent]:
        self._unwanted.append(point)
        self._deal_watch.point_away(point)
        return self._disown(_at(self._play.centre.cards, point)) if self._play else []

    def add_card(self, point: Point) -> list[TableEvent]:
        """Count what lies there as a card, even if the finder sees none."""
        if self._play is None and self._image is not None:
            self._unwanted = []
            self._deal_watch.point_at(self._image, point)
        if self._play is None or not self._play.centre.cards or _at(self._play.centre.cards, point):
            return []
        centre = self._play.centre
        self._unwanted = [
            other for other in self._unwanted if math.dist(other, point) > centre.layout.card_width
        ]
        like = min(centre.cards, key=lambda card: card.widths_from(point))
        track = self._add(centre, Track((like.corners - like.at + point).astype(np.float32), self._time))
        return [events.Added(self._time, track.place)]

    def read(self, card: int, sighting: Sighting, afresh: bool) -> Look:
        assert self._image is not None
        if afresh:
            self._faces.begin(card)
        return self._faces.look(card, self._image, sighting)

    def contradicts(self, track: Track, sighting: Sighting) -> bool:
        assert self._image is not None
        return self._faces.contradicts(track.place.card, self._image, sighting, track.slid)

    def forget(self, card: int) -> None:
        self._faces.forget(card)

    def arm_direction(self, track: Track) -> float | None:
        scene = self._play.scene if self._play else None
        return arm_direction(scene, track) if scene else None

    def _disown(self, cards: Sequence[Track]) -> list[TableEvent]:
        if self._play is None:
            return []
        centre = self._play.centre
        for card in cards:
            centre.disown(card, self._time)
        happened, centre.events = centre.events, []
        return happened

    def _wanted(self, deal: Deal) -> list[Inspected]:
        """The cards of the deal that no player has removed."""
        return [
            found
            for found in deal.cards
            if not any(_at([Track(found.corners, 0)], point) for point in self._unwanted)
        ]

    def _deal_is_open(self, centre: Centre) -> bool:
        """Until play is under way; and for longer if the deal may have been the table's pattern."""
        if self._deal is None:
            return False
        if self._deal.certainty < NO_PATTERN:
            return len(centre.taken) < TAKEN_IN_EARNEST
        return not centre.taken and (not centre.played or self._time - self._dealt < DEALING_SECONDS)

    def _amend(self, centre: Centre, deal: Deal, time: float, image: Image) -> list[TableEvent]:
        """The dealer may only have paused, an arm may have hidden cards, or these may be the real ones."""
        assert self._deal is not None
        new = [found for found in self._wanted(deal) if not _at(centre.cards, middle(found.corners))]
        if 2 * sum(self._deal.back.likeness(found) >= 0.5 for found in deal.cards) < len(deal.cards):
            if not new or (centre.played and deal.certainty < self._deal.certainty + CLEARER_DEAL):
                return []
            self._play = None
            return [events.Gathered(time)] * centre.played + self._begin(deal, time, image)
        if centre.taken:
            return []
        if not centre.played:
            for found in new:
                self._add(centre, Track(found.corners, time, known=False))
            return []
        if len(new) <= sum(card.hidden_since is not None for card in centre.cards):
            return []
        # The dealer's hand may have passed for the first card turned.
        added = [self._add(centre, Track(found.corners, time, known=False)) for found in new]
        return [events.Added(time, card.place) for card in added]

    def _add(self, centre: Centre, card: Track) -> Track:
        """Make a card of the stray that lies there, if one does."""
        if strays := _at(centre.tracks, card.at):
            card = strays[0]
        else:
            centre.tracks.append(card)
        card.face_up, card.stirred, card.born = False, False, -math.inf
        centre.join(card, self._time)
        return card

    def _as_dealt(self, found: Inspected, image: Image) -> bool:
        """Whether to take it for a back without another look. An odd back is likelier than a picture here."""
        if self._eyes.backs and self._eyes.backs.is_plainly_back(found):
            return found.cover < UNTOUCHED_COVER
        sighting = self._eyes.sight(image, found)
        return sighting.found.cover < UNTOUCHED_COVER and not sighting.read

    def _begin(self, deal: Deal, time: float, image: Image) -> list[TableEvent]:
        self._eyes.backs = Backs(deal.back, [(image, found) for found in deal.cards])
        self._deal, self._dealt, self._eyes.pattern = deal, time, Pattern(deal.clutter)
        tracks = [
            Track(
                snap(image, found.corners),
                time,
                next(self._numbers),
                born=-math.inf,
                stirred=False,
                known=self._as_dealt(found, image),
            )
            for found in self._wanted(deal)
        ]
        if not tracks:
            return []
        centre = Centre(tracks, Layout([track.corners for track in tracks]), self, self._numbers)
        lost, self._play = self._play, Play(centre, self._eyes, time, image)
        places = tuple(track.place for track in centre.cards)
        if lost and lost.centre.played and len(places) <= len(lost.centre.cards):
            # The same game from a view that could not be fitted: it goes on, with no card known.
            centre.played, centre.taken = True, lost.centre.taken
            return [
                events.Blind(time, time - lost.lost_seconds(time)),
                *(events.Added(time, place) for place in places),
                *(events.Removed(time, card.place.card) for card in lost.centre.cards),
            ]
        self._faces.new_deck()
        gathered = [events.Gathered(time)] if lost and lost.centre.played else []
        return [*gathered, events.Dealt(time, places)]


def _at(tracks: Sequence[Track], point: Point) -> list[Track]:
    """The track under the point, if any."""
    near = [track for track in tracks if math.dist(middle(track.corners), point) < 0.75 * track.width]
    return sorted(near, key=lambda track: track.widths_from(point))[:1]
