"""Adds the rounds up to a game: bags, winners and whose turn it is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.referee.counting import deal_size
from companion.referee.doubts import round_doubts
from companion.referee.endings import Ending
from companion.referee.evidence import Evidence
from companion.referee.flips import Card, Deal
from companion.referee.game import Doubt, Foul, Game, Result, Round, Turn
from companion.referee.moves import Move
from companion.referee.order import Order, Seats
from companion.referee.rounds import RoundCaller, Table
from companion.referee.seats import Seating
from companion.rules.extreme import Heist
from companion.rules.options import GameKind, GameOptions


class Judged(NamedTuple):
    deal: Deal
    evidence: Evidence
    moves: list[Move]
    ending: Ending


def score(options: GameOptions, kind: GameKind, judged: list[Judged], seating: Seating) -> Game:
    sheet = _ScoreSheet(options, kind, seating.seats)
    for each, order in zip(judged, seating.orders, strict=True):
        if sheet.winners or (sheet.rounds and each.deal.dealt is None and not each.moves):
            break
        sheet.add_round(each, order)
    return sheet.game(judged[len(sheet.rounds) - 1])


class _ScoreSheet:
    def __init__(self, options: GameOptions, kind: GameKind, seats: Seats) -> None:
        self._options, self._kind, self._seats = options, kind, seats
        self._heist = Heist.begin(options)
        self._to_play = 0
        self._fouls: list[Foul] = []
        self._doubts: list[Doubt] = []
        self._faces: dict[int, str] = {}
        self.rounds: list[Round] = []
        self.winners: tuple[str, ...] = ()

    def add_round(self, judged: Judged, order: Order) -> None:
        deal, evidence, moves, ending = judged
        ended = ending.time
        names, extreme = self._options.players, self._kind == GameKind.EXTREME
        faces = evidence.faces(_kept_pairs(moves))
        table = Table(self._options, deal, evidence, faces, self._seats, order)
        caller = RoundCaller(
            table, moves, self._heist.starter, 1 + sum(len(each.turns) for each in self.rounds)
        )
        self._to_play = _to_play(caller.state.to_play, caller.turns, names)
        self._fouls += _with_following_turns(caller.fouls, caller.turns)
        self._doubts += round_doubts(moves, deal, ending, extreme)
        self._faces |= {card.number: face for card, face in faces.items()}
        scores = dict(zip(names, caller.state.scores, strict=True))
        turns, taken = caller.turns, settled_scores(scores, caller.turns, extreme)
        if deal.count is not None:
            scores = taken = {name: deal.count.get(name, 0) for name in names}
            turns = [replace(turn, question=None) for turn in turns]
        self.rounds.append(
            Round(
                turns=tuple(turns),
                scores=scores,
                taken=taken,
                winners=() if ended is None else self._end_round(list(scores.values()), caller.started_by),
                cards=deal_size(deal, extreme),
                counted=deal.count is not None,
                dealt=deal.dealt or 0.0,
                ended=ended,
                layout=tuple(deal.layout.values()),
                put_back=_put_back(deal),
                pauses=tuple((since, None if until == math.inf else until) for since, until in deal.pauses),
            )
        )

    def game(self, last: Judged) -> Game:
        not_begun = last.deal.dealt is None and not last.moves
        centre = last.deal.centre.values() if last.ending.time is None else ()
        won = {flip.card for move in last.moves if move.success and move.settled for flip in move.flips}
        left = [card for card in centre if card not in won and (card.was or not card.doubtful)]
        # A turn that is entered by hand ends the one that the camera saw begin.
        entered = max((move.moment[0] for move in last.moves[-1:] if move.added), default=-math.inf)
        flips = (card.flips[-1] for card in left if card.flips)
        face_up = [flip for flip in flips if flip.open and flip.up > entered]
        return Game(
            options=self._options,
            kind=self._kind,
            rounds=tuple(self.rounds),
            to_play=self._options.players[self._to_play],
            faces=self._faces,
            bags=dict(zip(self._options.players, self._heist.bags, strict=True)),
            fouls=tuple(self._fouls),
            doubts=tuple(dict.fromkeys(self._doubts)),
            winners=self.winners,
            finished=bool(self.winners),
            awaiting_deal=not self.winners and (last.ending.time is not None or not_begun),
            cards_owed=0 if last.ending.time is not None else sum(move.cards_owed for move in last.moves),
            centre=frozenset(card.number for card in left),
            face_up=tuple(flip.card.number for flip in sorted(face_up, key=lambda flip: flip.up)),
        )

    def _end_round(self, scores: Sequence[int], started_by: int) -> tuple[str, ...]:
        """Returns the round's winners."""
        leaders = winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        if self._kind == GameKind.EXTREME:
            leaders = leaders if any(scores) else ()
            self._heist = self._heist.after(leaders, started_by)
            self._to_play, winners = self._heist.starter, self._heist.master_thieves
        self.winners = tuple(self._options.players[seat] for seat in winners)
        return tuple(self._options.players[seat] for seat in leaders)


def _to_play(by_the_rules: int, turns: Sequence[Turn], names: tuple[str, ...]) -> int:
    """While the call on two cards waits for the players, so does the turn."""
    waits = turns and not turns[-1].sure and len(turns[-1].cards) == 2
    return names.index(turns[-1].player) if waits else by_the_rules


def _kept_pairs(moves: Sequence[Move]) -> list[tuple[Card, Card]]:
    return [
        (move.flips[0].card, move.flips[1].card)
        for move in moves
        if move.result == Result.PAIR and len(move.flips) == 2
        if all(flip.taken or (flip.open and move.settled) for flip in move.flips)
    ]


def _put_back(deal: Deal) -> dict[int, int | None]:
    dealt = {card.number for card in deal.cards if card.returned is None}
    return {
        card.number: card.was.number if card.was else None
        for card in deal.cards
        if card.number not in dealt or (card.removed and card.number in deal.layout)
    }


def settled_scores(scores: Mapping[str, int], turns: Sequence[Turn], extreme: bool) -> dict[str, int]:
    taken = dict(scores)
    for turn in turns:
        if turn.result == Result.PAIR and not turn.settled:
            taken[turn.player] = max(taken[turn.player] - (2 if extreme else 1), 0)
    return taken


def _with_following_turns(fouls: Sequence[Foul], turns: Sequence[Turn]) -> list[Foul]:
    return [
        foul if foul.turn else replace(foul, turn=next((t.key for t in turns if t.called >= foul.time), None))
        for foul in fouls
    ]
