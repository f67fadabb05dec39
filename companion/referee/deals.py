"""Sorts the table events into rounds, and within a round into the flips of each card."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.referee import corrections as told
from companion.referee.edits import Held
from companion.referee.flips import Added, Card, Deal, Flip, Glance, Handed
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


class Record(NamedTuple):
    deals: list[Deal]
    paused: bool
    deck_seen: table.DeckKind | None


def record(
    events: Sequence[table.TableEvent], held: Sequence[Held], in_rounds: bool, no_cards: frozenset[str]
) -> Record:
    """A correction takes effect after the events of its own time. `no_cards` are keys of flips."""
    recorder = _Recorder(in_rounds, no_cards)
    waiting = list(reversed(held))
    for index, event in enumerate(events):
        while waiting and waiting[-1].time < event.time:
            recorder.hear(waiting.pop())
        recorder.see(index, event)
    for correction in reversed(waiting):
        recorder.hear(correction)
    return Record(recorder.deals, recorder.paused, recorder.deck_seen)


def _end_by_players(deal: Deal, time: float) -> None:
    deal.closed = time if deal.closed is None else deal.closed
    deal.ended_by_players = True


def _turned_among(deal: Deal, numbers: set[int]) -> bool:
    return any(flip.card.number in numbers for flip in deal.flips)


class _Recorder:
    def __init__(self, in_rounds: bool, no_cards: frozenset[str]) -> None:
        self.deals = [Deal()]
        self.paused = False
        self.deck_seen: table.DeckKind | None = None
        self._in_rounds, self._no_cards = in_rounds, no_cards
        self._deal = self.deals[0]
        self._known: dict[int, Card] = {}
        self._last_taken: list[int] = []
        self._last_end = -math.inf
        self._turned = 0.0
        self._time = 0.0

    def hear(self, held: Held) -> None:
        deal = self._deal if self._in_rounds else self.deals[0]
        match held.correction:
            case told.Pause(paused=paused):
                self.paused = paused
                deal.pauses.append(held.time)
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

    def see(self, index: int, event: table.TableEvent) -> None:
        self._time = max(self._time, event.time)
        if isinstance(event, table.Dealt):
            self._lay_out(event.places)
        elif isinstance(event, table.DeckSeen):
            if self._in_rounds or self._deal is self.deals[0]:
                self.deck_seen = event.deck
        elif isinstance(event, table.Moved):
            self._move(event)
        elif self._deal.closed is None:
            self._play(index, event)

    def _play(self, index: int, event: table.TableEvent) -> None:
        deal = self._deal
        match event:
            case table.TurnedUp() if f"t{index}" in self._no_cards:
                self._remove(event.place.card)
                deal.handed.append(Handed(Glance(self._time, index, event.look), self._bearing(event.reach)))
            case table.TurnedUp():
                self._turn_up(index, event)
            case table.TurnedDown():
                if flip := self._open_flip(event.card):
                    self._end(flip, event.reach)
            case table.Looked():
                if flip := self._open_flip(event.card):
                    flip.glances.append(Glance(self._time, index, event.look))
            case table.Taken():
                self._take(index, event)
            case table.Returned():
                self._put_back(event.place)
            case table.Shown():
                deal.handed.append(Handed(Glance(self._time, index, event.look), self._bearing(event.reach)))
            case table.Added():
                self._add(event.place)
            case table.Removed():
                self._remove(event.card)
            case table.PileChanged():
                deal.pile_changes.append((self._time, event.bearing - self._turned))
            case table.Blind():
                deal.blind.append((event.since, self._time))
            case table.Gathered():
                self._close()

    def _begin(self) -> Deal:
        self._deal = Deal()
        self.deals.append(self._deal)
        self._known = {}
        return self._deal

    def _lay_out(self, places: Sequence[table.Place]) -> None:
        deal = self._deal
        left = sum(not card.doubtful for card in deal.centre.values())
        reshuffled = left >= 2 and abs(len(places) - left) <= max(1, RESHUFFLE_TOLERANCE * left)
        numbers = {place.card for place in places}
        goes_on = reshuffled or deal.dealt is None or not deal.anything_won
        if deal.ended_by_players or not goes_on:
            self._close()
            deal = self._begin()
        elif len(deal.flips) < 2 and not deal.anything_won and not _turned_among(deal, numbers):
            self._discard()
            deal = self._deal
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
            card = self._put_back(place) if place.card in self._known or deal.emptied else self._add(place)
        if card is None:
            return
        card.place = place
        glance = Glance(self._time, index, event.look)
        flip = Flip(f"t{index}", card, self._time, card.place, self._bearing(event.reach), [glance])
        last = card.flips[-1] if card.flips else None
        same_arm = last is not None and other_seat(last, flip) < 0.5
        if last and same_arm and self._is_still(last):
            last.end = math.inf
            last.glances.append(glance)
            return
        if last:
            went_down = self._last_end if last.open else last.end
            flip.echo_of = last if same_arm and self._time - went_down < FLICKER_SECONDS else None
            last.end = min(last.end, max(last.up, self._last_end))
        card.flips.append(flip)
        if not self.paused:
            deal.flips.append(flip)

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
        if flip is None:
            flip = Flip(f"t{index}", card, self._time, card.place, seen=False)
            if not self.paused:
                deal.vanished.append(flip)
        flip.taken = True
        self._end(flip, event.reach)

    def _remove(self, number: int) -> None:
        deal = self._deal
        if (flip := self._open_flip(number)) in deal.flips:
            deal.flips.remove(flip)
        if card := deal.centre.pop(number, None):
            card.removed = True
            card.renumbered = any(other.joined == self._time > card.joined for other in deal.centre.values())
            if card.doubtful and card in deal.returned:
                deal.returned.remove(card)
            if not card.flips:
                deal.layout.pop(number, None)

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
