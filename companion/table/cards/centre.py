"""Decides from observations what became of each card. It sees no pixels, and it alone writes to a track."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table import events
from companion.table.cards.associate import (
    CARRIED_REACH,
    LAID_SECONDS,
    MISSING_REACH,
    TAKES_PLACE,
    UNMOVED,
    assign,
)
from companion.table.cards.belief import Belief
from companion.table.cards.strays import Fate, Strays
from companion.table.cards.track import (
    PLAIN_COVER,
    STILL_SHARE,
    SURE_ODDS,
    Glance,
    Observation,
    Sighting,
    Track,
)
from companion.table.events import Look, TableEvent
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, one_card, place, same_outline, share_under, widths_apart

# A face is taken when its place has been bare for this long. A back may have been slid, so it gets longer.
FACE_GONE_SECONDS, BACK_GONE_SECONDS = 0.45, 2.5
# Less drift than this many card widths is not worth an event.
MOVED = 0.4
# More backs than a pair, and most of those that were left, do not vanish together in play.
GATHERED_CARDS = 3
# For this long the dealer may take a card away again, and after a blind spell any number may be gone.
DEALING_SECONDS = CATCH_UP_SECONDS = 8.0
# A card that is turned along with the first leaves its place no sooner than this before that one is up.
LIFTING_SECONDS = 1.5
# A hand hides fewer cards than this.
HIDDEN_NEIGHBOURS = 3


@dataclass(frozen=True)
class News:
    """An event without its look and its reach, which need pixels."""

    event: TableEvent
    track: Track | None = None


class Centre:
    def __init__(
        self,
        time: float,
        cards: Sequence[Track],
        numbers: Iterator[int],
        taken: Sequence[Track] | None = None,
    ) -> None:
        """With `taken` it is a game that goes on, and else a deal."""
        self.tracks = list(cards)
        """The cards of the centre, and the strays."""
        self.taken = list(taken or ())
        self.withdrawn: list[Track] = []
        """The backs that vanished before play, as the dealer's pack does."""
        self.layout = Layout([track.outline for track in self.tracks + self.taken])
        self._began = math.inf if taken is None else -math.inf
        self.handled = self.played
        """Whether a card has been turned down again or taken, which no pattern can be."""
        self.over = False
        self.strays = Strays()
        self._numbers, self._time = numbers, time
        self._dealt, self._deal_changed, self._recovered = time, False, -math.inf
        self._told = {track: track.outline for track in cards}
        self._news: list[News] = []

    @property
    def cards(self) -> list[Track]:
        return [track for track in self.tracks if track.card is not None]

    @property
    def played(self) -> bool:
        """Whether a card has been turned. Until then the deal can still change."""
        return self._began < math.inf

    @property
    def turned_over(self) -> bool:
        """Whether all the cards that were dealt lie face up."""
        return not self.taken and all(card.face_up for card in self.cards)

    def news(self) -> list[News]:
        """What has happened since the last call."""
        news, self._news = self._news, []
        return news

    def update(self, seen: Observation) -> None:
        self._time = seen.time
        before = {track: track.sighting for track in self.tracks}
        for track in self.tracks:
            track.sighting = None
        for track in seen.unchanged:
            track.seen, track.shown = seen.time, None
            if track.belief.covered:
                track.belief = Belief(track.face_up)
        assigned = assign(self.tracks, seen, self.layout) if seen.sightings else {}
        for track, glance in seen.glances.items():
            if track not in assigned:
                counted = (
                    replace(glance, seconds=0) if glance.bare and self._is_amid_hidden(track) else glance
                )
                track.belief = _without_card(track, counted, self._under_faces(track, assigned))
        for track, sighting in assigned.items():
            if self._shows_a_neighbour(track, sighting, assigned):
                track.belief = track.belief.after_cover()
            elif track in self.tracks:
                self._sighted(track, sighting, before[track])
        for sighting in seen.sightings:
            if sighting not in assigned.values() and self.strays.admits(sighting, self.cards):
                self.tracks.append(
                    Track(sighting.outline, None, Belief(sighting.face_up), seen.time, seen.time, sighting)
                )
        self._explain_strays()
        self._explain_gaps()
        if self._deal_changed and seen.time - self._dealt > 1:
            self._tell_deal()

    def saw_again(self, time: float, since: float) -> None:
        """The table could not be seen for a while."""
        self._recovered, self._dealt = time, -math.inf
        self._news.append(News(events.Blind(time, since)))

    def camera_moved(self, time: float, warp: Array) -> None:
        for track in itertools.chain(self.tracks, self.taken, self.withdrawn, self.strays.piles):
            track.outline = cv2.perspectiveTransform(track.outline[None], warp)[0]
            track.shown, track.home = (
                None if one is None else cv2.perspectiveTransform(one[None], warp)[0]
                for one in (track.shown, track.home)
            )
        self.layout = self.layout.warped(warp)
        self._told = {card: card.outline for card in self.cards}
        turned = math.atan2(warp[1, 0] - warp[0, 1], warp[0, 0] + warp[1, 1])
        self._news.append(
            News(events.Moved(time, tuple(card.place for card in self.cards), round(turned, 3)))
        )

    def add(self, outline: Quad, face: Sighting | None = None) -> None:
        """Count a back that was dealt or put back unnoticed. It may show this face by now."""
        self.tracks = [t for t in self.tracks if t.card is not None or not one_card(t.outline, outline)]
        track = Track(outline, belief=Belief(face_up=face is not None), seen=self._time, sighting=face)
        self.tracks.append(track)
        left = face is not None and any(one_card(card.outline, outline) for card in self.taken)
        self._put_back(track, Fate.PUT_BACK if left else Fate.DEALT)

    def disown(self, card: Track) -> None:
        """The card is no part of the game. It stays a stray, so that it is not found anew."""
        assert card.card is not None
        self._news.append(News(events.Removed(self._time, card.card)))
        card.card, card.born = None, -math.inf

    def renumber(self, card: Track) -> list[TableEvent]:
        """It has changed places with another card unseen. The old number keeps the old face."""
        old, card.card = card.card, next(self._numbers)
        assert old is not None
        return [events.Added(self._time, card.place), events.Removed(self._time, old)]

    def _is_amid_hidden(self, track: Track) -> bool:
        """Hair can look just like the table, but a head hides the cards around a place as well."""
        around = [
            card.belief.covered
            for card in self.cards
            if not card.belief.away and 0 < widths_apart(track.outline, card.outline) < MISSING_REACH
        ]
        return sum(around) >= max(HIDDEN_NEIGHBOURS, len(around) / 2)

    def _shows_a_neighbour(self, back: Track, sighting: Sighting, assigned: Mapping[Track, Sighting]) -> bool:
        """Whether what passes for its face is part of another face, which lies or is held over it."""
        unsure = sighting.found.cover > PLAIN_COVER or sighting.face_odds < SURE_ODDS
        hidden = sighting.face_up and unsure and not sighting.raised
        return hidden and not back.belief.away and self._under_faces(back, assigned) > TAKES_PLACE

    def _under_faces(self, back: Track, assigned: Mapping[Track, Sighting]) -> float:
        """How much of it a face hides. A card that is turned over its edge comes to lie on its neighbour."""
        faces = [sighting.outline for t, sighting in assigned.items() if sighting.face_up and t is not back]
        faces += [t.outline for t in self.cards if t.face_up and not t.belief.away and t not in assigned]
        return 0 if back.face_up else max((share_under(back.outline, face) for face in faces), default=0)

    def _sighted(self, track: Track, sighting: Sighting, before: Sighting | None) -> None:
        was_up, was_away = track.face_up, track.belief.away
        apart = widths_apart(track.outline, sighting.outline)
        elsewhere = apart > MOVED
        aloft = sighting.raised or (was_away and elsewhere and sighting.moving >= STILL_SHARE)
        # Nobody lays a back on another card, so it is on its way.
        aloft |= elsewhere and not sighting.face_up and self._has_just_covered_a_card(track, sighting)
        # A hand that trembles changes much of a card, but takes it nowhere.
        hovers = not sighting.in_motion or (before and same_outline(before.outline, sighting.outline))
        # A face that passes over another card may be that one's, and will show where it comes down.
        passes = aloft and not (hovers or was_up) and self._has_just_covered_a_card(track, sighting)
        # What moves on a card that lies exactly in its place is a shadow or a hand.
        stayed = same_outline(track.outline, sighting.outline) and sighting.face_up == was_up
        track.belief = track.belief.after_card(
            1 if passes else sighting.face_odds,
            aloft or (sighting.held and not stayed),
            sighting.found.cover,
            sighting.in_motion,
        )
        track.sighting = sighting
        if not (sighting.face_up or track.face_up):
            track.home = None
        elif track.home is None:
            track.home = track.outline
        turned = track.face_up != was_up
        if was_away and MOVED < apart < CARRIED_REACH and sighting.face_up and not track.face_up:
            # Turned over its edge, it may be slid home before that is believed, so it keeps its old place.
            aloft, track.belief = True, replace(track.belief, away=True)
        if aloft and hovers and (was_away or not was_up):
            track.shown = sighting.outline if elsewhere else None
        if not aloft:
            # The ghost of a card that has just left must not rule out that it lies elsewhere by now.
            track.seen, track.shown = self._time if sighting.surely_a_card else track.seen, None
            track.outline = _outline_after(track.outline, sighting, turned or was_away, self.layout)
        if track.card is None:
            return
        self._absorb_strays(track, sighting, was_up)
        if turned:
            self._turned(track)
        if (
            sighting.plain
            and not track.belief.doubt
            and widths_apart(self._told[track], track.outline) > MOVED
        ):
            self._told[track] = track.outline
            self._news.append(News(events.Moved(self._time, (track.place,))))

    def _absorb_strays(self, card: Track, sighting: Sighting, was_up: bool) -> None:
        """Whatever stray lay where the card is seen was that card."""
        strays = (t for t in self.tracks if t.card is None and not t.disowned)
        for stray in [t for t in strays if one_card(t.outline, sighting.outline)]:
            self.tracks.remove(stray)
            # A back that was slid there and is now being turned will come back to that place.
            # One that was seen there only once was in the air.
            lay = stray.seen > stray.born and not (stray.face_up or one_card(card.outline, stray.outline))
            if lay and not (sighting.raised or was_up):
                card.outline, card.belief = stray.outline, replace(card.belief, away=False)

    def _has_just_covered_a_card(self, track: Track, sighting: Sighting) -> bool:
        others = (card.outline for card in self.cards if card is not track and not card.belief.away)
        return sighting.rested < LAID_SECONDS and any(
            share_under(other, sighting.outline) > TAKES_PLACE for other in others
        )

    def _turned(self, card: Track) -> None:
        assert card.card is not None
        if not card.face_up:
            self.handled = True
            self._news.append(News(events.TurnedDown(self._time, card.card), card))
            return
        if self._deal_changed:
            self._tell_deal()
        self._began, self._told[card] = min(self._began, self._time), card.shown_at
        self._news.append(News(events.TurnedUp(self._time, place(card.card, card.shown_at), Look()), card))

    def _join(self, stray: Track, number: int | None = None) -> None:
        stray.card = next(self._numbers) if number is None else number
        self._told[stray] = stray.outline
        if not self.layout.holds(middle(stray.outline)):
            self.layout = self.layout.with_card(stray.outline)

    def _tell_deal(self) -> None:
        self._deal_changed, self.taken = False, []
        self.layout = Layout([card.outline for card in self.cards])
        self._news.append(News(events.Dealt(self._time, tuple(card.place for card in self.cards))))

    def _explain_strays(self) -> None:
        time, strays = self._time, [track for track in self.tracks if track.card is None]
        if not strays:
            return
        cards = self.cards
        if self.strays.are_a_new_deal(time, strays, cards, self.taken, self.layout):
            self._end()
            return
        for stray, fate in self.strays.fates(time, strays, cards, self.taken, self.layout):
            match fate:
                case Fate.GONE:
                    self.tracks.remove(stray)
                case Fate.DEALT if not self.played:
                    self._join(stray)
                    self._dealt, self._deal_changed = time, True
                case Fate.DEALT | Fate.PUT_BACK:
                    self._put_back(stray, fate)
                case Fate.SHOWN if self.played:
                    self._news.append(
                        News(events.Shown(time, place(next(self._numbers), stray.outline), Look()), stray)
                    )
                case Fate.PILE:
                    self._news.append(
                        News(events.PileChanged(time, self.layout.bearing(middle(stray.outline))))
                    )

    def _put_back(self, stray: Track, fate: Fate) -> None:
        in_play = {card.card for card in self.cards}
        lay_there = (
            t.card for t in self.taken[-2:] if t.card not in in_play and one_card(t.outline, stray.outline)
        )
        self._join(stray, next(lay_there, None) if fate is Fate.PUT_BACK else None)
        kind = events.Added if fate is Fate.DEALT else events.Returned
        self._news.append(News(kind(self._time, stray.place), stray))
        if stray.face_up:
            self._turned(stray)

    def _explain_gaps(self) -> None:
        gone = [card for card in self.tracks if card.belief.gone_seconds and card.card is not None]
        if not gone or self.over:
            return
        catching_up = self._time - self._recovered < CATCH_UP_SECONDS
        dealing = self._time - self._dealt < DEALING_SECONDS
        backs = [card for card in gone if not card.face_up]
        most = max(GATHERED_CARDS, sum(not card.face_up for card in self.cards) / 2)
        if len(backs) >= most and not catching_up:
            if sum(card.belief.gone_seconds >= BACK_GONE_SECONDS for card in backs) >= most:
                self._end()
                return
            gone = [card for card in gone if card.face_up]
        for card in sorted(gone, key=lambda card: not card.face_up):
            hurry = card.face_up or catching_up
            if card.belief.gone_seconds >= (FACE_GONE_SECONDS if hurry else BACK_GONE_SECONDS):
                self._take(card, dealing and not card.face_up and card.seen < self._began - LIFTING_SECONDS)
        self.over = not self.cards

    def _take(self, card: Track, before_play: bool) -> None:
        assert card.card is not None
        self.tracks.remove(card)
        if not before_play:
            card.seen, self.handled = self._time, True
            self.taken.append(card)
            self._news.append(News(events.Taken(self._time, card.card), card))
            return
        self.withdrawn.append(card)
        if self.played:  # The dealer's pack, whose last card was laid just before the first was turned.
            self._news.append(News(events.Removed(self._time, card.card)))
        else:
            self._dealt, self._deal_changed = self._time, bool(self.cards)

    def _end(self) -> None:
        self.over = True
        if self.played:
            self._news.append(News(events.Gathered(self._time)))


def _without_card(track: Track, glance: Glance, under_faces: float) -> Belief:
    """Another card on its place means that it has left, unless that one is held or is a face on top."""
    other = glance.sighting
    replaced = (
        other is not None and not other.held and (not other.face_up or (track.face_up and track.belief.away))
    )
    # The look at a back's place has found no back, but a new face that lies flat beside it.
    replaced |= other is not None and other.plain and other.face_up and not (track.face_up or under_faces)
    if other and other.face_up == track.face_up and other.found.cover > PLAIN_COVER:
        # It is the card itself, under a neighbour whose outline it was taken for.
        replaced &= widths_apart(track.outline, other.outline) >= UNMOVED
    return (
        track.belief.after_bare_table(glance.seconds)
        if (glance.bare or replaced) and under_faces <= 2 * TAKES_PLACE
        else track.belief.after_cover()
    )


def _outline_after(old: Quad, sighting: Sighting, was_moved: bool, layout: Layout) -> Quad:
    """The outline of a card that is partly hidden is a guess. It may move the card, but not reshape it."""
    if sighting.plain and sighting.surely_a_card:
        # Each look starts from the last outline, so one that takes in some of the table would keep growing.
        new = layout.flattened(sighting.outline)
        return old if same_outline(old, new) else new
    far = widths_apart(old, sighting.outline) > MOVED / (2 if was_moved else 1)
    if far and sighting.surely_a_card and not sighting.in_motion and sighting.found.cover < 3 * PLAIN_COVER:
        return np.asarray(old + sighting.outline.mean(axis=0) - old.mean(axis=0))
    return old
