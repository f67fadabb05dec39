"""Plays a round's moves through the rules, which gives its turns, fouls and scores."""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from companion.cards import LOOT_DECK_CARDS
from companion.referee import questions
from companion.referee.amending import guessed_key
from companion.referee.endings import cards_left
from companion.referee.evidence import Evidence
from companion.referee.face_evidence import face_shown
from companion.referee.flips import Card, Deal
from companion.referee.game import Asks, Call, Foul, FoulKind, Question, Result, Turn, TurnCard
from companion.referee.moves import Gap, Move, Unsure
from companion.referee.order import Order, Seats
from companion.referee.piles import Piles, gather_clues
from companion.referee.seats import APART_RADIANS, WRONG_ARM_COST, nearest_seat, reach_misfit
from companion.referee.steps import may_be_early, seat_of
from companion.rules.extreme import ExtremeRound
from companion.rules.memory import MemoryRound
from companion.rules.options import GameKind, GameOptions
from companion.rules.round import RoundState

# The players are asked when the likeliest victim is wrong more often than this.
VICTIM_DOUBT = 0.04
PEEK_RADIANS = 0.6


@dataclass(frozen=True)
class Table:
    """What is known about a round before it is played through."""

    options: GameOptions
    deal: Deal
    evidence: Evidence
    faces: Mapping[Card, str]
    seats: Seats
    order: Order


class RoundCaller:
    def __init__(self, table: Table, moves: Sequence[Move], starter: int, first_number: int) -> None:
        self._table, self._names = table, table.options.players
        self._numbers, self._opens_game = count(first_number), first_number == 1
        self._won = _cards_won(moves)
        self.turns: list[Turn] = []
        self.fouls: list[Foul] = []
        self.started_by = starter
        self.state, self._piles = self._deal(moves, starter)
        self._steals: list[tuple[int, Move, tuple[int, ...]]] = []
        self._lost_count = False
        self._peek: Move | None = None
        self._reaches: list[list[float]] = [[] for _ in self._names]
        steps = count()
        for move in moves:
            if move.foul != FoulKind.THIRD_CARD:
                self._play(move, next(steps))
            elif self.turns:
                self._foul(move.foul, self.turns[-1].player, move, self.turns[-1].key)
        if self._piles:
            self._name_victims(self._piles)

    def _deal(self, moves: Sequence[Move], starter: int) -> tuple[RoundState, Piles | None]:
        options, deal = self._table.options, self._table.deal
        cards = {card for won in self._won.values() for card in won}
        cards |= {card.serial for card in cards_left(deal, moves) if not card.doubtful}
        if options.game != GameKind.EXTREME:
            return MemoryRound.deal(options, cards, starter), None
        if deal.dealt is None:
            lowest = min([0, *cards])
            cards |= set(range(lowest - LOOT_DECK_CARDS + len(cards), lowest))
        state = ExtremeRound.deal(options, cards, starter)
        return state, Piles(state)

    def _play(self, move: Move, step: int) -> None:
        expected = seat_of(move.whose_turn, self._table.options)
        expected = self.state.to_play if expected is None else expected
        player = self._table.order.player(step, expected)
        question = self._explain_jump(move, expected, player, step)
        told = move.player is not None or move.whose_turn is not None or move.added
        self._lost_count = not told and (self._lost_count or move.gap == Gap.BLIND)
        if step == 0:
            self.started_by = player
        self.state = self.state.with_turn(player)
        result, unsure = move.result, move.unsure
        early = may_be_early(move) and isinstance(self.state, ExtremeRound) and not self.state.victims(player)
        if result is None or early:
            if not self._table.order.passes_on(step, player):
                if move.foul or (early and move.settled):
                    self._foul(move.foul or FoulKind.EARLY_STEAL, self._peeker(move, player), move)
                self._peek = move if move.foul is FoulKind.PEEK else self._peek
                return
            result = Result.FAILED_STEAL if self._piles and not early else Result.MISS
            unsure = Unsure.HALF_SEEN if move.partly_blind else None
        elif move.foul:
            self._foul(move.foul, self._names[player], move, move.key)
        if unsure and not question:
            question = questions.about_unsure(unsure, self._names[player], result, self._names)
        # A peek may have been a miss whose other card went unseen.
        if not question and self._peek and not told and self._changed_arms(self._peek, move, player):
            question = questions.after_peek(self._names)
        if not question and self._lost_count and not self._seats_tell(move, step, player):
            question = questions.after_blind_spell(self._names)
        if not (question or told) and move.success and (other := self._other_taker(move, player)) is not None:
            question = questions.about_order(self._names[other], self._names[player], self._names)
        self._lost_count, self._peek = False, None
        self._reaches[player] += _bearings(move)
        self._score(move, result, player)
        self._add_turn(move, result, player, question)

    def _seats_tell(self, move: Move, step: int, player: int) -> bool:
        """A view in which the cards had to be found anew may have turned the seats too."""
        found_anew = (flip.card.joined == until for flip in move.flips for _, until in self._table.deal.blind)
        return not any(found_anew) and self._table.order.seats_tell(step, player)

    def _explain_jump(self, move: Move, expected: int, player: int, step: int) -> Question | None:
        if player == expected or step == 0:
            return None
        presumed = not move.flips and move.edit is not None and move.edit.player is None
        if move.gap == Gap.BLIND and (move.player is None or presumed):
            self._presume_misses(move, expected, player)
        elif move.player is not None:
            if move.edit and move.edit.was_out_of_turn and move.player == move.edit.was.player:
                self._foul(FoulKind.OUT_OF_TURN, move.player, move, move.key)
        elif move.gap == Gap.NONE:
            self._foul(FoulKind.OUT_OF_TURN, self._names[player], move, move.key)
            return questions.about_order(self._names[player], self._names[expected], self._names)
        return None

    def _presume_misses(self, move: Move, first: int, player: int) -> None:
        for offset in range((player - first) % len(self._names)):
            seat = (first + offset) % len(self._names)
            name = self._names[seat]
            question = questions.about_unsure(Unsure.HALF_SEEN, name, Result.MISS, self._names)
            key = guessed_key(move.key, seat)
            if all(turn.key != key for turn in self.turns):
                self.turns.append(
                    Turn(key, next(self._numbers), name, Result.MISS, move.moment[0], (), question=question)
                )

    def _changed_arms(self, peek: Move, move: Move, player: int) -> bool:
        """Whether most of what was done to the cards of the move after a peek was another player's doing.

        The player's seat was partly learned from that move, whoever made it. So in the first round it is held
        against the player's earlier reaches and the peek's instead.
        """
        own: Sequence[float | None] = [self._table.seats.bearings[player]]
        if self._opens_game:
            earlier = self._reaches[player]
            own = [_usual(earlier + _bearings(peek))] if earlier else _bearings(peek) or own
        others = [
            at for at in _bearings(move) if all(reach_misfit(at, seat) >= WRONG_ARM_COST for seat in own)
        ]
        # Before anyone has played a turn, the two reaches that turned the cards are all that names the seats.
        turned = not self.turns and self._opens_game and sum(flip.reach in others for flip in move.flips) == 2
        return turned or _are_most(len(others), move)

    def _other_taker(self, move: Move, player: int) -> int | None:
        """Whose arms did most of the turning and taking, although too few were seen to break the order."""
        seats = self._table.seats
        strange = [at for at in _bearings(move) if reach_misfit(at, seats.bearings[player]) >= WRONG_ARM_COST]
        return nearest_seat(seats, _usual(strange), APART_RADIANS) if _are_most(len(strange), move) else None

    def _peeker(self, move: Move, player: int) -> str:
        """Another child may peek out of turn. It takes both reaches to say so."""
        (flip,) = move.flips
        up, down = (nearest_seat(self._table.seats, at, PEEK_RADIANS) for at in (flip.reach, flip.end_reach))
        return self._names[up if move.foul and up is not None and up == down else player]

    def _score(self, move: Move, result: Result, player: int) -> None:
        table, cards = self._table, self._won.get(move, ())
        if not cards:
            self.state = self.state.miss()
        elif self._piles is None:
            self.state = self.state.pair(cards[0], cards[1])
        else:
            if result == Result.PAIR:
                self._piles.pair(player, cards[0], cards[1])
            else:
                self._steals.append((len(self.turns), move, self._piles.likeliest.state.victims(player)))
                flip, victim = move.flips[0] if move.flips else None, seat_of(move.victim, table.options)
                self._piles.steal(
                    player,
                    cards[0],
                    gather_clues(flip, player, victim, table.deal, table.evidence, table.seats),
                )
            self.state = self._piles.likeliest.state

    def _add_turn(self, move: Move, result: Result, player: int, question: Question | None) -> None:
        faces = self._table.faces
        cards = [
            TurnCard(flip.card.number, face_shown(flip, faces), flip.place.at, flip.up, flip.seen)
            for flip in filter(None, (*move.flips, move.suspect))
            # Which of the missing backs went in a turn that was entered by hand is a guess.
            if not move.added or any(each.seen for each in move.flips)
        ]
        turn = Turn(
            move.key,
            next(self._numbers),
            self._names[player],
            result,
            move.called,
            tuple(cards),
            question=question,
            settled=move.settled,
            sure=move.sure,
            added=move.added,
        )
        self.turns.append(_with_edit(turn, move))

    def _name_victims(self, piles: Piles) -> None:
        for steal, (place, move, holders) in enumerate(self._steals):
            turn, theft = self.turns[place], piles.likeliest.thefts[steal]
            chances = piles.victim_chances(steal)
            question = None
            if theft.victim is not None and chances[theft.victim] < 1 - VICTIM_DOUBT:
                # Everyone with cards is offered: the loot may be misread, and a short list would spoil.
                possible = sorted({*chances, *holders})
                question = questions.about_victim(turn.player, [self._names[seat] for seat in possible])
            elif not theft.fits and not move.added:
                question = questions.about_steal(turn.player)
                if len(holders) > 1:
                    question = questions.about_victim(turn.player, [self._names[seat] for seat in holders])
            victim = None if theft.victim is None else self._names[theft.victim]
            seen = theft.handed_over is not None and theft.handed_over >= 0
            handed = self._table.deal.cards[theft.handed_over or 0].number if seen else None
            turn = replace(turn, victim=victim, handed_over=handed, question=turn.question or question)
            self.turns[place] = _with_edit(turn, move)

    def _foul(self, kind: FoulKind, player: str, move: Move, turn: str | None = None) -> None:
        time = move.moment[0] if kind == FoulKind.OUT_OF_TURN else move.foul_time
        self.fouls.append(Foul(kind, player, time, turn, tuple(flip.card.number for flip in move.flips)))


def _with_edit(turn: Turn, move: Move) -> Turn:
    if move.edit is None:
        return turn
    edit, question = move.edit, turn.question
    if question and (
        edit.answers(question.asks) or (question.asks == Asks.PLAYER and not move.success and move.unsure)
    ):
        question = None
    first = Call(edit.was.player, edit.was.result, edit.was.victim)
    changed = first != Call(turn.player, turn.result, turn.victim)
    return replace(turn, question=question, first_call=first if changed else None)


def _bearings(move: Move) -> list[float]:
    return [at for flip in move.flips for at in (flip.reach, flip.end_reach) if at is not None]


def _are_most(reaches: int, move: Move) -> bool:
    """Anyone may help to turn cards back. A pair that is left lying has only the reaches that turned it."""
    return reaches > len(move.flips) or reaches == len(_bearings(move)) > 1


def _usual(bearings: Sequence[float]) -> float:
    """Their mean, without the strays."""
    middle = min(bearings, key=lambda one: sum(reach_misfit(at, one) for at in bearings))
    near = [at for at in bearings if reach_misfit(at, middle) < WRONG_ARM_COST]
    return cmath.phase(sum(cmath.rect(1, at) for at in near))


def _cards_won(moves: Sequence[Move]) -> dict[Move, tuple[int, ...]]:
    """The centre cards that each success brings: serials, or negative numbers for cards nobody saw.

    Corrections can make two turns win one card. The later turn then gets a stand-in too.
    """
    stand_ins: Iterator[int] = count(-1, -1)
    used: set[int] = set()
    won = {}
    for move in moves:
        if move.success:
            size = 2 if move.result == Result.PAIR else 1
            cards = [flip.card.serial for flip in move.flips if flip.card.serial not in used][:size]
            won[move] = (*cards, *(next(stand_ins) for _ in range(size - len(cards))))
            used.update(cards)
    return won
