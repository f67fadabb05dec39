"""Sorts the table events into rounds, and leaves what happens within one to `centre`."""

import math
from collections.abc import Sequence, Set
from copy import copy

from companion.referee import corrections as told
from companion.referee.centre import Centre
from companion.referee.edits import Held
from companion.referee.flips import Added, Deal, Spell, goes_on
from companion.referee.game import CARDS_WON
from companion.table import events as table

# Backs that leave this shortly before the centre is gathered were swept up, not won.
SWEEP_SECONDS = 10.0
# A new layout is the rest of the round, shuffled, if its size differs by no more than this share.
RESHUFFLE_TOLERANCE = 0.2
# A layout with no more than this share of the deal's cards was not ready for play.
STILL_DEALING_SHARE = 0.75


def _end_by_players(deal: Deal, time: float) -> None:
    deal.closed = time if deal.closed is None else deal.closed
    deal.ended_by_players = True


def _nothing_played(deal: Deal) -> bool:
    only_studied = len(deal.studied) == len(deal.flips) > 2
    return (len(deal.flips) < 2 or only_studied) and not deal.anything_won


def _won_by_hand(deal: Deal) -> int:
    """The cards of the turns that were entered since the camera last saw one turned or taken."""
    watched = max((flip.up for flip in (*deal.flips, *deal.vanished)), default=0.0)
    return sum(CARDS_WON.get(each.turn.result, 0) for each in deal.added if each.moment[0] > watched)


def _turned_among(deal: Deal, numbers: set[int]) -> bool:
    return any(flip.card.number in numbers for flip in deal.flips)


class DealRecorder:
    def __init__(self, held: Sequence[Held], in_rounds: bool, no_cards: frozenset[str] = frozenset()) -> None:
        """`no_cards` are the keys of flips that are to be left out."""
        self.deals = [Deal()]
        self.events_read = 0
        self._waiting = list(reversed(held))
        self.deck_seen: table.DeckKind | None = None
        self._in_rounds = in_rounds
        self._first_layouts: tuple[tuple[float, int], ...] = ()
        """When each was seen before any card was turned, and its size."""
        self._centre = Centre(self.deals[0], in_rounds, no_cards)

    @property
    def paused(self) -> bool:
        return self._centre.paused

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
        """A copy with only these cards left: see `Centre.fork`."""
        fork = copy(self)
        fork._centre = self._centre.fork(centre)
        fork.deals = [fork._centre.deal]
        return fork

    def _hear(self, held: Held) -> None:
        deal = self._centre.deal if self._in_rounds else self.deals[0]
        match held.correction:
            case told.Pause(paused=True) if not self.paused:
                deal.pauses.append(Spell(held.time))
            case told.Pause(paused=False) if self.paused:
                deal.pauses[-1] = Spell(deal.pauses[-1].since, held.time)
                self._centre.miss_what_was_taken()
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
        self._centre.time = max(self._centre.time, event.time)
        if isinstance(event, table.Dealt):
            self._lay_out(event.places)
        elif isinstance(event, table.DeckSeen):
            if self._in_rounds or self._centre.deal is self.deals[0]:
                self.deck_seen = event.deck
        elif isinstance(event, table.Moved):
            self._centre.move(event)
        elif isinstance(event, table.Hidden):
            if self.deals[0].dealt is None:
                self.deals[0].overdue = True
            elif not goes_on(self._centre.deal.blind):
                self._centre.deal.blind.append(Spell(self._centre.time - table.HIDDEN_SECONDS))
        elif isinstance(event, table.Blind):
            blind = self._centre.deal.blind
            since = min(event.since, blind.pop().since) if goes_on(blind) else event.since
            blind.append(Spell(since, self._centre.time))
        elif isinstance(event, table.Gathered):
            self._close()
        elif self._centre.deal.closed is None:
            self._centre.see(index, event)

    def _begin(self) -> Deal:
        deal = Deal(blind=self._centre.deal.blind, pauses=self._centre.deal.pauses)
        self.deals.append(deal)
        self._centre.begin(deal)
        return deal

    def _note_dealing(self, size: int) -> None:
        """No turn went unseen while much of the first deal had yet to be laid."""
        deal = self._centre.deal
        early = [time for time, laid in self._first_layouts if laid <= STILL_DEALING_SHARE * size]
        deal.blind[:] = [spell for spell in deal.blind if spell.until > max(early, default=-math.inf)]
        self._first_layouts += ((self._centre.time, size),)

    def _lay_out(self, places: Sequence[table.Place]) -> None:
        deal = self._centre.deal
        if deal is self.deals[0] and _nothing_played(deal):
            self._note_dealing(len(places))
        left = sum(not card.doubtful for card in deal.centre.values())
        left -= sum(flip.open for flip in deal.flips[:-2])
        left -= _won_by_hand(deal)
        reshuffled = left >= 2 and abs(len(places) - left) <= max(1, RESHUFFLE_TOLERANCE * left)
        numbers = {place.card for place in places}
        same_round = reshuffled or deal.dealt is None or not deal.anything_won
        if deal.ended_by_players or not same_round:
            self._close()
            deal = self._begin()
        elif _nothing_played(deal) and not _turned_among(deal, numbers):
            self._discard()
            deal = self._centre.deal
        if not (deal.size and (deal.anything_won or (deal.flips and deal.blind))):
            deal.size = len(places) + _won_by_hand(deal)
        for flip in deal.flips:
            if flip.card.number not in numbers:
                flip.end = min(flip.end, self._centre.time)
        deal.centre = {number: card for number, card in deal.centre.items() if number in numbers}
        deal.closed = None
        deal.dealt = self._centre.time if deal.dealt is None else deal.dealt
        for place in places:
            self._centre.add(place)

    def _discard(self) -> None:
        """A layout that is gone after a blind spell may have been played to its end."""
        deal = self.deals.pop()
        unseen = deal.dealt is not None and bool(deal.blind_between(deal.dealt, self._centre.time))
        played = any(flip.down for flip in deal.flips[len(deal.studied) :])
        fresh = self._begin()
        fresh.overdue, fresh.after_false_start = deal.overdue or unseen, deal.after_false_start or played

    def _close(self) -> None:
        deal = self._centre.deal
        if deal.closed is not None:
            return
        self._centre.miss_what_was_taken()
        since = max(self._centre.time - SWEEP_SECONDS, deal.flips[-1].up if deal.flips else 0.0)
        won = [flip for flip in deal.vanished if flip.end < since]
        swept = [flip.card for flip in deal.vanished if flip not in won]
        if not deal.emptied:  # They are as much left over as those that were swept up after them.
            left = (card for card in swept if not card.successor or card.successor.doubtful)
            deal.centre |= {card.number: card for card in left}
        if not deal.emptied or len(swept) > 2:
            deal.vanished = won
        dealt = [card for card in deal.returned if card.doubtful and (card.returned or 0.0) >= since]
        if len(dealt) > 2:
            # More backs than a pair's were the beginning of the next deal.
            deal.returned = [card for card in deal.returned if card not in dealt]
        if deal.anything_won or deal.vanished:
            deal.closed = self._centre.time
        else:
            self._discard()
