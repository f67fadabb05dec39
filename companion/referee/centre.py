"""Follows the cards in the centre through one round: when each came up, went down, left or came back."""

import math
from collections.abc import Set
from copy import copy
from dataclasses import replace
from itertools import pairwise

from companion.referee.flips import Card, Deal, Flip, Handed, TimedLook, goes_on
from companion.referee.grouping import BRIEFEST_STEAL_SECONDS, other_seat
from companion.table import events as table

# No hand turns a card down and up again as fast as this, but a doubtful reading does.
FLICKER_SECONDS = 0.75
# A face can be seen in the air, this long before it lies in its place.
LANDING_SECONDS = 0.6
# A back that comes and goes within this time was only put down for a moment.
PUT_DOWN_SECONDS = 15.0
# The middles of cards that lie side by side are further apart than this share of their short side.
SIDE_BY_SIDE = 0.8
# With fewer, a whole centre that lies face up may be two turns that overlap.
WHOLE_TABLE_CARDS = 6


class Centre:
    def __init__(self, deal: Deal, in_rounds: bool, no_cards: frozenset[str]) -> None:
        """Writes into `deal`. `no_cards` are the keys of flips that are to be left out."""
        self.deal = deal
        self.time = 0.0
        self._in_rounds, self._no_cards = in_rounds, no_cards
        self._unmissed: list[tuple[Deal, Flip]] = []
        self._known: dict[int, Card] = {}
        self._last_taken: list[int] = []
        self._replaced: list[float] = []
        self._last_end = -math.inf
        self._turned = 0.0

    @property
    def paused(self) -> bool:
        return goes_on(self.deal.pauses)

    def begin(self, deal: Deal) -> None:
        self.deal, self._known = deal, {}

    def fork(self, centre: Set[int]) -> "Centre":
        """A copy with only these cards left, which remembers every look at a card but no turn."""
        old, fork = self.deal, copy(self)
        cards = [replace(card, flips=list(card.flips)) for card in old.cards]
        for card in cards:
            card.successor = card.successor and cards[card.successor.serial]
        fork._known = {card.number: card for card in cards}
        left = {number: fork._known[number] for number in old.centre if number in centre}
        for card in left.values():
            card.was = card if card.doubtful else None  # It is in play, so it is no pile.
        fork.deal = Deal(old.dealt, cards=cards, centre=left, size=len(left))
        fork._unmissed = []
        return fork

    def see(self, index: int, event: table.TableEvent) -> None:
        deal = self.deal
        match event:
            case table.TurnedUp() if f"t{index}" in self._no_cards:
                self._remove(event.place.card)
                deal.handed.append(Handed(self.time, event.look, self._bearing(event.reach)))
            case table.TurnedUp():
                self._turn_up(index, event)
            case table.TurnedDown():
                if flip := self._open_flip(event.card):
                    self._end(flip, event.reach)
                    if event.suspect is not None and (back := deal.centre.get(event.suspect)):
                        flip.suspect = Flip(f"t{index}", back, flip.up, back.place, end=flip.end, seen=False)
            case table.Looked():
                if flip := self._open_flip(event.card):
                    flip.looks.append(TimedLook(self.time, index, event.look))
            case table.Taken():
                self._take(index, event)
            case table.Returned():
                self._put_back(event.place)
            case table.Shown():
                deal.handed.append(Handed(self.time, event.look, self._bearing(event.reach)))
            case table.Added():
                self._add_to_deal(event.place)
            case table.Removed() if self._is_found_anew():
                self._replace(index, event.card)
            case table.Removed():
                self._remove(event.card)
            case table.PileChanged():
                deal.pile_changes.append((self.time, event.bearing - self._turned))

    def add(self, place: table.Place) -> Card:
        deal = self.deal
        if place.card not in deal.centre:
            card = Card(place.card, len(deal.cards), place, joined=self.time)
            if place.card in self._known:
                self._known[place.card].successor = card
            deal.cards.append(card)
            deal.centre[place.card] = self._known[place.card] = card
            deal.layout.setdefault(place.card, place)
        return deal.centre[place.card]

    def _add_to_deal(self, place: table.Place) -> Card:
        known = self._known.get(place.card)
        self.deal.size += known is None or known.removed
        return self.add(place)

    def _put_back(self, place: table.Place) -> Card | None:
        deal = self.deal
        # Once the centre is empty, the players count and shuffle their piles there.
        if place.card in deal.centre or (deal.emptied and place.card not in self._last_taken):
            return None
        card = self.add(place)
        card.returned = self.time
        deal.returned.append(card)
        return card

    def _turn_up(self, index: int, event: table.TurnedUp) -> None:
        deal, place = self.deal, event.place
        card = deal.centre.get(place.card)
        if card is None:
            came_back = place.card in self._known or deal.emptied
            card = self._put_back(place) if came_back else self._add_to_deal(place)
        if card is None:
            return
        self._complete_the_deal(card)
        card.place = place
        look = TimedLook(self.time, index, event.look)
        flip = Flip(f"t{index}", card, self.time, card.place, self._bearing(event.reach), [look])
        last = card.flips[-1] if card.flips else None
        same_arm = last is not None and other_seat(last, flip) < 0.5
        if last and same_arm and self._is_still(last):
            last.end = math.inf
            last.looks.append(look)
            return
        if last:
            went_down = self._last_end if last.open else last.end
            flip.echo_of = last if same_arm and self.time - went_down < FLICKER_SECONDS else None
            last.end = min(last.end, max(last.up, self._last_end))
        card.flips.append(flip)
        flip.in_pause = self.paused
        if not self.paused:
            for other in deal.flips[-2:]:
                if other.open and _overlap(other.card.place, place):
                    other.overlaps = flip.overlaps = True
            deal.flips.append(flip)
            self._note_all_up()

    def _complete_the_deal(self, card: Card) -> None:
        """If a deal of Memory was odd, a new card that is noticed only as it is turned was overlooked."""
        deal = self.deal
        if card.returned != self.time or self._in_rounds or deal.size % 2 == 0:
            return
        if not any(other.successor is card for other in deal.cards):
            card.returned = None
            deal.returned.remove(card)
            deal.size += 1

    def _note_all_up(self) -> None:
        """Where pairs are left face up, that ends the round. Before any miss, they may be being learned."""
        deal = self.deal
        if len(deal.centre) >= WHOLE_TABLE_CARDS and deal.no_back_left:
            deal.all_up = deal.all_up or self.time
            ended = [flip for flip in deal.flips if not (flip.open or flip.up < deal.all_up < self.time)]
            # One card that went down again is no miss.
            if len(ended) > 1 or any(flip.taken for flip in ended):
                deal.all_up = deal.closed = self.time

    def _is_still(self, flip: Flip) -> bool:
        """Whether a card that comes up again never went down, being the only one in play."""
        recent = self.deal.flips[-2:]
        if self.time - flip.end >= FLICKER_SECONDS or recent[-1:] != [flip]:
            return False
        if self._in_rounds and self.time - flip.up >= BRIEFEST_STEAL_SECONDS:
            return False
        return all(other.end <= flip.up for other in recent[:-1])

    def _take(self, index: int, event: table.Taken) -> None:
        deal = self.deal
        flip = self._open_flip(event.card)
        card = deal.centre.pop(event.card, None)
        if card is None or f"t{index}" in self._no_cards:
            return
        if card.returned is not None and card.doubtful:
            if self.time - card.returned < PUT_DOWN_SECONDS:
                deal.returned.remove(card)
            return
        self._last_taken = [*self._last_taken[-1:], event.card]
        if flip is None or flip.in_pause:
            flip = Flip(f"t{index}", card, self.time, card.place, seen=False)
            self._unmissed.append((deal, flip))
        flip.taken = True
        self._end(flip, event.reach)
        if not self.paused or deal.emptied:
            self.miss_what_was_taken()

    def miss_what_was_taken(self) -> None:
        """No call is made during a pause, so cards that leave in one are missed when it ends."""
        for deal, flip in self._unmissed:
            deal.vanished.append(flip)
        self._unmissed = []

    def _remove(self, number: int) -> None:
        deal = self.deal
        if (flip := self._open_flip(number)) in deal.flips:
            deal.flips.remove(flip)
        if card := deal.centre.pop(number, None):
            card.removed = True
            deal.size -= card.returned is None
            card.renumbered = any(other.joined == self.time > card.joined for other in deal.centre.values())
            if card.doubtful and card in deal.returned:
                deal.returned.remove(card)
            if not card.flips:
                deal.layout.pop(number, None)

    def _is_found_anew(self) -> bool:
        """Whether a blind spell ends now with a table on which no card could be recognised."""
        deal = self.deal
        just_blind = bool(deal.blind) and deal.blind[-1].until == self.time
        return just_blind and any(card.joined == self.time for card in deal.centre.values())

    def _replace(self, index: int, number: int) -> None:
        """Each new back stands for an old card. Those that are over have left, and nobody knows which."""
        deal, flip = self.deal, self._open_flip(number)
        if flip in deal.flips[:-2]:
            self._take(index, table.Taken(self.time, number))  # A pair that was left lying.
            return
        if flip:
            self._end(flip, None)
        card = deal.centre.get(number)
        self._remove(number)
        if card is None or card.doubtful:
            return
        self._replaced.append(self.time)
        if self._replaced.count(self.time) > sum(new.joined == self.time for new in deal.centre.values()):
            deal.cards.append(unknown := Card(number, len(deal.cards), card.place))
            deal.centre[number] = unknown
            deal.size += card.returned is None
            self._take(index, table.Taken(self.time, number))

    def move(self, event: table.Moved) -> None:
        self._turned += event.turned
        for place in event.places:
            if card := self.deal.centre.get(place.card):
                card.place = place
            flip = self._open_flip(place.card)
            # A call gives the place in the picture of its moment, wherever the camera moves next.
            if flip and event.time - flip.up < LANDING_SECONDS and len(event.places) == 1:
                flip.place = place

    def _open_flip(self, number: int) -> Flip | None:
        card = self.deal.centre.get(number)
        return card.flips[-1] if card and card.flips and card.flips[-1].open else None

    def _end(self, flip: Flip, reach: float | None) -> None:
        flip.end = self._last_end = self.time
        flip.end_reach = self._bearing(reach)

    def _bearing(self, reach: float | None) -> float | None:
        return None if reach is None else reach - self._turned


def _overlap(one: table.Place, other: table.Place) -> bool:
    narrowest = min(math.dist(*side) for place in (one, other) for side in pairwise(place.corners[:3]))
    return math.dist(one.at, other.at) < SIDE_BY_SIDE * narrowest
