"""Sorts the table events into rounds, and within a round into the flips of each card."""

import math
from collections.abc import Sequence, Set
from copy import copy
from dataclasses import replace

from companion.referee import corrections as told
from companion.referee.edits import Held
from companion.referee.flips import Added, Card, Deal, Flip, Handed, Spell, TimedLook, goes_on
from companion.referee.grouping import BRIEFEST_STEAL_SECONDS, other_seat
from companion.table import events as table

# No hand turns a card down and up again as fast as this, but a doubtful reading does.
FLICKER_SECONDS = 0.75
# Backs that leave this shortly before the centre is gathered were swept up, not won.
SWEEP_SECONDS = 10.0
# A back that comes and goes within this time was only put down for a moment.
PUT_DOWN_SECONDS = 15.0
# A new layout is the rest of the round, shuffled, if its size differs by no more than this share.
RESHUFFLE_TOLERANCE = 0.2
# With fewer, a whole centre that lies face up may be two turns that overlap.
WHOLE_TABLE_CARDS = 6


def _end_by_players(deal: Deal, time: float) -> None:
    deal.closed = time if deal.closed is None else deal.closed
    deal.ended_by_players = True


def _nothing_played(deal: Deal) -> bool:
    only_studied = len(deal.studied) == len(deal.flips) > 2
    return (len(deal.flips) < 2 or only_studied) and not deal.anything_won


def _turned_among(deal: Deal, numbers: set[int]) -> bool:
    return any(flip.card.number in numbers for flip in deal.flips)


class DealRecorder:
    def __init__(self, held: Sequence[Held], in_rounds: bool, no_cards: frozenset[str] = frozenset()) -> None:
        """`no_cards` are the keys of flips that are to be left out."""
        self.deals = [Deal()]
        self.events_read = 0
        self._waiting = list(reversed(held))
        self._unmissed: list[tuple[Deal, Flip]] = []
        self.deck_seen: table.DeckKind | None = None
        self._in_rounds, self._no_cards = in_rounds, no_cards
        self._deal = self.deals[0]
        self._known: dict[int, Card] = {}
        self._last_taken: list[int] = []
        self._replaced: list[float] = []
        self._last_end = -math.inf
        self._turned = 0.0
        self._time = 0.0

    @property
    def paused(self) -> bool:
        return goes_on(self._deal.pauses)

    def read(self, events: Sequence[table.TableEvent], stop: int | None = None) -> None:
        """Goes on to the event at `stop`. A correction takes effect after the events of its own time."""
        for event in events[self.events_read : stop]:
            while self._waiting and self._waiting[-1].time < event.time:
                self._hear(self._waiting.pop())
            self._see(self.events_read, event)
            self.events_read += 1
        while self._waiting:
            self._hear(self._waiting.pop())

    def fork(self, centre: Set[int]) -> "DealRecorder":
        """A copy with only these cards left, which remembers every look at a card but no turn."""
        old, twin = self._deal, copy(self)
        cards = [replace(card, flips=list(card.flips)) for card in old.cards]
        for card in cards:
            card.successor = card.successor and cards[card.successor.serial]
        twin._known = {card.number: card for card in cards}
        left = {number: twin._known[number] for number in old.centre if number in centre}
        for card in left.values():
            card.was = card if card.doubtful else None  # It is in play, so it is no pile.
        twin._deal = Deal(old.dealt, cards=cards, centre=left, size=len(left))
        twin.deals, twin._unmissed = [twin._deal], []
        return twin

    def _hear(self, held: Held) -> None:
        deal = self._deal if self._in_rounds else self.deals[0]
        match held.correction:
            case told.Pause(paused=True) if not self.paused:
                deal.pauses.append(Spell(held.time))
            case told.Pause(paused=False) if self.paused:
                deal.pauses[-1] = Spell(deal.pauses[-1].since, held.time)
                self._miss_what_was_taken()
            case told.SetFace(card=number, face=face):
                same = [card for each in self.deals for card in each.cards if card.number == number]
                if same:
                    ([card for card in same if card.flips] or same)[-1].named = face
            case told.AddTurn() as turn:
                if self._in_rounds and deal.ended_by_players and turn.before is None:
                    deal = self._begin()
                deal.added.append(Added(f"a{held.place}", (held.time, held.place), turn))
            case told.EndRound() if deal.flips or deal.added or not self._in_rounds:
                _end_by_players(deal, held.time)
            case told.SetCount(scores=scores, round=index) if 0 <= index < len(self.deals):
                self.deals[index].count = dict(scores)
                _end_by_players(self.deals[index], held.time)

    def _see(self, index: int, event: table.TableEvent) -> None:
        self._time = max(self._time, event.time)
        if isinstance(event, table.Dealt):
            self._lay_out(event.places)
        elif isinstance(event, table.DeckSeen):
            if self._in_rounds or self._deal is self.deals[0]:
                self.deck_seen = event.deck
        elif isinstance(event, table.Moved):
            self._move(event)
        elif isinstance(event, table.Hidden):
            if not goes_on(self._deal.blind):
                self._deal.blind.append(Spell(self._time - table.HIDDEN_SECONDS))
        elif isinstance(event, table.Blind):
            blind = self._deal.blind
            since = min(event.since, blind.pop().since) if goes_on(blind) else event.since
            blind.append(Spell(since, self._time))
        elif self._deal.closed is None:
            self._play(index, event)

    def _play(self, index: int, event: table.TableEvent) -> None:
        deal = self._deal
        match event:
            case table.TurnedUp() if f"t{index}" in self._no_cards:
                self._remove(event.place.card)
                deal.handed.append(Handed(self._time, event.look, self._bearing(event.reach)))
            case table.TurnedUp():
                self._turn_up(index, event)
            case table.TurnedDown():
                if flip := self._open_flip(event.card):
                    self._end(flip, event.reach)
            case table.Looked():
                if flip := self._open_flip(event.card):
                    flip.looks.append(TimedLook(self._time, index, event.look))
            case table.Taken():
                self._take(index, event)
            case table.Returned():
                self._put_back(event.place)
            case table.Shown():
                deal.handed.append(Handed(self._time, event.look, self._bearing(event.reach)))
            case table.Added():
                self._add_to_deal(event.place)
            case table.Removed() if self._is_found_anew():
                self._replace(index, event.card)
            case table.Removed():
                self._remove(event.card)
            case table.PileChanged():
                deal.pile_changes.append((self._time, event.bearing - self._turned))
            case table.Gathered():
                self._close()

    def _begin(self) -> Deal:
        self._deal = Deal(blind=self._deal.blind, pauses=self._deal.pauses)
        self.deals.append(self._deal)
        self._known = {}
        return self._deal

    def _lay_out(self, places: Sequence[table.Place]) -> None:
        deal = self._deal
        left = sum(not card.doubtful for card in deal.centre.values())
        left -= sum(flip.open for flip in deal.flips[:-2])
        reshuffled = left >= 2 and abs(len(places) - left) <= max(1, RESHUFFLE_TOLERANCE * left)
        numbers = {place.card for place in places}
        same_round = reshuffled or deal.dealt is None or not deal.anything_won
        if deal.ended_by_players or not same_round:
            self._close()
            deal = self._begin()
        elif _nothing_played(deal) and not _turned_among(deal, numbers):
            self._discard()
            deal = self._deal
        if not (deal.size and (deal.anything_won or (deal.flips and deal.blind))):
            deal.size = len(places)
        for flip in deal.flips:
            if flip.card.number not in numbers:
                flip.end = min(flip.end, self._time)
        deal.centre = {number: card for number, card in deal.centre.items() if number in numbers}
        deal.closed = None
        deal.dealt = self._time if deal.dealt is None else deal.dealt
        for place in places:
            self._add(place)

    def _discard(self) -> None:
        self.deals.pop()
        self._begin()

    def _close(self) -> None:
        deal = self._deal
        if deal.closed is not None:
            return
        self._miss_what_was_taken()
        since = max(self._time - SWEEP_SECONDS, deal.flips[-1].up if deal.flips else 0.0)
        won = [flip for flip in deal.vanished if flip.end < since]
        if not deal.emptied or len(deal.vanished) - len(won) > 2:
            deal.vanished = won
        dealt = [card for card in deal.returned if card.doubtful and (card.returned or 0.0) >= since]
        if len(dealt) > 2:
            # More backs than a pair's were the beginning of the next deal.
            deal.returned = [card for card in deal.returned if card not in dealt]
        if deal.anything_won or deal.vanished:
            deal.closed = self._time
        else:
            self._discard()

    def _add(self, place: table.Place) -> Card:
        deal = self._deal
        if place.card not in deal.centre:
            card = Card(place.card, len(deal.cards), place, joined=self._time)
            if place.card in self._known:
                self._known[place.card].successor = card
            deal.cards.append(card)
            deal.centre[place.card] = self._known[place.card] = card
            deal.layout.setdefault(place.card, place)
        return deal.centre[place.card]

    def _add_to_deal(self, place: table.Place) -> Card:
        known = self._known.get(place.card)
        self._deal.size += known is None or known.removed
        return self._add(place)

    def _put_back(self, place: table.Place) -> Card | None:
        deal = self._deal
        # Once the centre is empty, the players count and shuffle their piles there.
        if place.card in deal.centre or (deal.emptied and place.card not in self._last_taken):
            return None
        card = self._add(place)
        card.returned = self._time
        deal.returned.append(card)
        return card

    def _turn_up(self, index: int, event: table.TurnedUp) -> None:
        deal, place = self._deal, event.place
        card = deal.centre.get(place.card)
        if card is None:
            came_back = place.card in self._known or deal.emptied
            card = self._put_back(place) if came_back else self._add_to_deal(place)
        if card is None:
            return
        card.place = place
        look = TimedLook(self._time, index, event.look)
        flip = Flip(f"t{index}", card, self._time, card.place, self._bearing(event.reach), [look])
        last = card.flips[-1] if card.flips else None
        same_arm = last is not None and other_seat(last, flip) < 0.5
        if last and same_arm and self._is_still(last):
            last.end = math.inf
            last.looks.append(look)
            return
        if last:
            went_down = self._last_end if last.open else last.end
            flip.echo_of = last if same_arm and self._time - went_down < FLICKER_SECONDS else None
            last.end = min(last.end, max(last.up, self._last_end))
        card.flips.append(flip)
        flip.in_pause = self.paused
        if not self.paused:
            deal.flips.append(flip)
            self._note_all_up()

    def _note_all_up(self) -> None:
        """Where pairs are left face up, that ends the round. Before any miss, they may be being learned."""
        deal = self._deal
        if len(deal.centre) >= WHOLE_TABLE_CARDS and all(map(self._open_flip, deal.centre)):
            deal.all_up = deal.all_up or self._time
            if not all(flip.open or flip.up < deal.all_up < self._time for flip in deal.flips):
                deal.all_up = deal.closed = self._time

    def _is_still(self, flip: Flip) -> bool:
        """Whether a card that comes up again never went down, being the only one in play."""
        recent = self._deal.flips[-2:]
        if self._time - flip.end >= FLICKER_SECONDS or recent[-1:] != [flip]:
            return False
        if self._in_rounds and self._time - flip.up >= BRIEFEST_STEAL_SECONDS:
            return False
        return all(other.end <= flip.up for other in recent[:-1])

    def _take(self, index: int, event: table.Taken) -> None:
        deal = self._deal
        flip = self._open_flip(event.card)
        card = deal.centre.pop(event.card, None)
        if card is None or f"t{index}" in self._no_cards:
            return
        if card.returned is not None and card.doubtful:
            if self._time - card.returned < PUT_DOWN_SECONDS:
                deal.returned.remove(card)
            return
        self._last_taken = [*self._last_taken[-1:], event.card]
        if flip is None or flip.in_pause:
            flip = Flip(f"t{index}", card, self._time, card.place, seen=False)
            self._unmissed.append((deal, flip))
        flip.taken = True
        self._end(flip, event.reach)
        if not self.paused or deal.emptied:
            self._miss_what_was_taken()

    def _miss_what_was_taken(self) -> None:
        """No call is made during a pause, so cards that leave in one are missed when it ends."""
        for deal, flip in self._unmissed:
            deal.vanished.append(flip)
        self._unmissed = []

    def _remove(self, number: int) -> None:
        deal = self._deal
        if (flip := self._open_flip(number)) in deal.flips:
            deal.flips.remove(flip)
        if card := deal.centre.pop(number, None):
            card.removed = True
            deal.size -= card.returned is None
            card.renumbered = any(other.joined == self._time > card.joined for other in deal.centre.values())
            if card.doubtful and card in deal.returned:
                deal.returned.remove(card)
            if not card.flips:
                deal.layout.pop(number, None)

    def _is_found_anew(self) -> bool:
        """Whether a blind spell ends now with a table on which no card could be recognised."""
        deal = self._deal
        just_blind = bool(deal.blind) and deal.blind[-1].until == self._time
        return just_blind and any(card.joined == self._time for card in deal.centre.values())

    def _replace(self, index: int, number: int) -> None:
        """Each new back stands for an old card. Those that are over have left, and nobody knows which."""
        deal, flip = self._deal, self._open_flip(number)
        if flip in deal.flips[:-2]:
            self._take(index, table.Taken(self._time, number))  # A pair that was left lying.
            return
        if flip:
            self._end(flip, None)
        card = deal.centre.get(number)
        self._remove(number)
        if card is None or card.doubtful:
            return
        self._replaced.append(self._time)
        if self._replaced.count(self._time) > sum(new.joined == self._time for new in deal.centre.values()):
            deal.cards.append(unknown := Card(number, len(deal.cards), card.place))
            deal.centre[number] = unknown
            deal.size += card.returned is None
            self._take(index, table.Taken(self._time, number))

    def _move(self, event: table.Moved) -> None:
        self._turned += event.turned
        for place in event.places:
            if card := self._deal.centre.get(place.card):
                card.place = place

    def _open_flip(self, number: int) -> Flip | None:
        card = self._deal.centre.get(number)
        return card.flips[-1] if card and card.flips and card.flips[-1].open else None

    def _end(self, flip: Flip, reach: float | None) -> None:
        flip.end = self._last_end = self._time
        flip.end_reach = self._bearing(reach)

    def _bearing(self, reach: float | None) -> float | None:
        return None if reach is None else reach - self._turned
