"""Calls a whole game, once it is known what each correction of a turn says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.referee.amending import amend_moves, say_whose_turn
from companion.referee.corrections import SetDeck
from companion.referee.deals import record
from companion.referee.edits import Edit, Held
from companion.referee.endings import end_round
from companion.referee.evidence import Evidence
from companion.referee.faces import FaceEvidence
from companion.referee.flips import Card, Deal
from companion.referee.game import Foul, Game, Result, Round, Turn
from companion.referee.likeness import LikenessEvidence
from companion.referee.moves import Move
from companion.referee.rounds import RoundCaller, Table
from companion.referee.seats import seat_players
from companion.referee.steps import steps_of
from companion.referee.takings import find_plays
from companion.referee.verdicts import judge_plays
from companion.rules.extreme import Heist
from companion.rules.options import GameKind, GameOptions, Match
from companion.table.events import DeckKind, TableEvent


class _Judged(NamedTuple):
    deal: Deal
    evidence: Evidence
    moves: list[Move]
    ended: float | None


def call(
    options: GameOptions, events: Sequence[TableEvent], held: Sequence[Held], edits: Mapping[str, Edit]
) -> Game:
    extreme = options.game == GameKind.EXTREME
    deals, paused, deck_seen = record(events, held, in_rounds=extreme)
    kind = _kind(options, deck_seen, held)
    judged = _judge(deals if extreme else deals[:1], options, kind, edits)
    whose_turn = say_whose_turn([each.moves for each in judged], held)
    game = _score(options, kind, judged)
    return replace(
        game,
        to_play=None if game.finished else whose_turn if whose_turn in options.players else game.to_play,
        paused=paused,
        removed=tuple(edit.removed for edit in edits.values() if edit.removed),
    )


def _kind(options: GameOptions, deck_seen: DeckKind | None, held: Sequence[Held]) -> GameKind:
    deck = deck_seen if options.detect_deck else None
    for _, _, correction in held:
        if isinstance(correction, SetDeck):
            deck = correction.deck
    if deck is None or options.game == GameKind.EXTREME:
        return options.game
    return GameKind.MEMORY if deck == DeckKind.STANDARD else GameKind.PICTURES


def _judge(
    deals: list[Deal], options: GameOptions, kind: GameKind, edits: Mapping[str, Edit]
) -> list[_Judged]:
    steals = kind == GameKind.EXTREME
    evidence: list[Evidence] = [
        FaceEvidence(deal, options.match)
        if kind == GameKind.MEMORY
        else LikenessEvidence(deal.cards, steals, options.match == Match.PLAYERS)
        for deal in deals
    ]
    rounds = [
        judge_plays(find_plays(deal, looks, steals), deal, looks, steals)
        for deal, looks in zip(deals, evidence, strict=True)
    ]
    amend_moves(rounds, deals, edits)
    if not steals:
        for move in rounds[0]:
            move.result = _AS_IN_MEMORY.get(move.result, move.result)
    return [
        _Judged(deal, looks, moves, end_round(moves, deal, looks, options))
        for deal, looks, moves in zip(deals, evidence, rounds, strict=True)
    ]


_AS_IN_MEMORY: dict[Result | None, Result] = {Result.STEAL: Result.PAIR, Result.FAILED_STEAL: Result.MISS}


def _score(options: GameOptions, kind: GameKind, judged: list[_Judged]) -> Game:
    names, extreme = options.players, kind == GameKind.EXTREME
    steps = tuple(steps_of(each.moves, options, each is judged[0]) for each in judged)
    seating = seat_players(options, steps)
    heist, to_play = Heist.begin(options), 0
    rounds: list[Round] = []
    fouls: list[Foul] = []
    faces: dict[int, str] = {}
    winners: tuple[int, ...] = ()
    for (deal, evidence, moves, ended), order in zip(judged, seating.orders, strict=True):
        if winners or (rounds and deal.dealt is None and not moves):
            break
        beliefs = evidence.faces(_kept_pairs(moves))
        table = Table(options, deal, evidence, beliefs, seating.seats, order)
        caller = RoundCaller(table, moves, heist.starter, 1 + sum(len(each.turns) for each in rounds))
        state = caller.state
        to_play = _to_play(state.to_play, caller.turns, names)
        leaders = state.leaders if ended is not None and (any(state.scores) or not extreme) else ()
        if ended is not None and extreme:
            heist = heist.after(leaders, caller.started_by)
            to_play = heist.starter
        winners = heist.master_thieves if extreme else leaders
        scores = dict(zip(names, state.scores, strict=True))
        taken = _taken(scores, caller.turns, extreme)
        won = tuple(names[seat] for seat in leaders)
        layout = tuple(deal.layout.values())
        rounds.append(
            Round(tuple(caller.turns), scores, taken, won, deal.dealt or 0.0, ended, layout, _put_back(deal))
        )
        fouls += _with_following_turns(caller.fouls, caller.turns)
        faces |= {card.number: face for card, face in beliefs.items()}
    last = judged[len(rounds) - 1]
    return Game(
        options,
        kind,
        tuple(rounds),
        names[to_play],
        faces,
        dict(zip(names, heist.bags, strict=True)),
        tuple(fouls),
        tuple(names[seat] for seat in winners),
        finished=bool(winners),
        awaiting_deal=not winners
        and (last.ended is not None or (last.deal.dealt is None and not last.moves)),
        cards_owed=0 if last.ended is not None else sum(move.cards_owed for move in last.moves),
    )


def _to_play(by_the_rules: int, turns: Sequence[Turn], names: tuple[str, ...]) -> int:
    """While the call on two cards waits for the players, so does the turn."""
    waits = turns and not turns[-1].sure and len(turns[-1].cards) == 2
    return names.index(turns[-1].player) if waits else by_the_rules


def _kept_pairs(moves: Sequence[Move]) -> list[tuple[Card, Card]]:
    return [
        (move.flips[0].card, move.flips[1].card)
        for move in moves
        if move.result == Result.PAIR and len(move.flips) == 2 and move.flips[0].taken and move.flips[1].taken
    ]


def _put_back(deal: Deal) -> dict[int, int | None]:
    dealt = {card.number for card in deal.cards if card.returned is None}
    return {
        card.number: card.was.number if card.was else None for card in deal.cards if card.number not in dealt
    }


def _taken(scores: Mapping[str, int], turns: Sequence[Turn], extreme: bool) -> dict[str, int]:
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
