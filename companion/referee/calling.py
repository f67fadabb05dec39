"""Calls a whole game, once it is known what each correction of a turn says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.referee.amending import amend_moves, say_whose_turn
from companion.referee.corrections import SetDeck, SetMatch, SetOrder
from companion.referee.deals import record
from companion.referee.edits import Edit, Held
from companion.referee.endings import end_round
from companion.referee.evidence import Evidence
from companion.referee.faces import FaceEvidence
from companion.referee.flips import Deal
from companion.referee.game import FoulKind, Game, Result
from companion.referee.grouping import group_flips
from companion.referee.likeness import LikenessEvidence
from companion.referee.order import Seats
from companion.referee.regrouping import regroup_flips
from companion.referee.scoring import Judged, score
from companion.referee.seats import seat_players
from companion.referee.steps import steps_of
from companion.referee.surplus import counted_twice
from companion.referee.takings import find_plays
from companion.referee.verdicts import judge_plays
from companion.rules.options import GameKind, GameOptions, Match
from companion.table.events import DeckKind, TableEvent

_AS_IN_MEMORY: dict[Result | None, Result] = {Result.STEAL: Result.PAIR, Result.FAILED_STEAL: Result.MISS}


def call(
    options: GameOptions, events: Sequence[TableEvent], held: Sequence[Held], edits: Mapping[str, Edit]
) -> Game:
    options = _in_force(options, held)
    game, seats = _call_once(options, events, held, edits, None)
    if game.kind == GameKind.EXTREME and _breaks_in_order(game):
        return min(game, _call_once(options, events, held, edits, seats)[0], key=_breaks_in_order)
    return game


def _in_force(options: GameOptions, held: Sequence[Held]) -> GameOptions:
    for _, _, correction in held:
        if isinstance(correction, SetMatch) and not (options.robot and correction.match == Match.PLAYERS):
            options = replace(options, match=correction.match)
        elif isinstance(correction, SetOrder) and sorted(correction.players) == sorted(options.players):
            options = replace(options, players=correction.players)
    return options


def _breaks_in_order(game: Game) -> int:
    return sum(foul.kind in (FoulKind.OUT_OF_TURN, FoulKind.EARLY_STEAL) for foul in game.fouls)


def _call_once(
    options: GameOptions,
    events: Sequence[TableEvent],
    held: Sequence[Held],
    edits: Mapping[str, Edit],
    known_seats: Seats | None,
    no_cards: frozenset[str] = frozenset(),
) -> tuple[Game, Seats]:
    extreme = options.game == GameKind.EXTREME
    deals, paused, deck_seen = record(events, held, extreme, no_cards)
    kind = _kind(options, deck_seen, held)
    judged = _judge(deals if extreme else deals[:1], options, kind, edits, known_seats)
    if extreme and not no_cards:
        twice = frozenset(key for each in judged for key in counted_twice(each.moves, each.deal))
        if twice := twice - edits.keys():
            return _call_once(options, events, held, edits, known_seats, twice)
    whose_turn = say_whose_turn([each.moves for each in judged], held)
    seating = seat_players(
        options, tuple(steps_of(each.moves, options, each is judged[0]) for each in judged)
    )
    game = score(options, kind, judged, seating)
    to_play = None if game.finished else whose_turn if whose_turn in options.players else game.to_play
    removed = tuple(edit.removed for edit in edits.values() if edit.removed)
    return replace(game, to_play=to_play, paused=paused, removed=removed), seating.seats


def _kind(options: GameOptions, deck_seen: DeckKind | None, held: Sequence[Held]) -> GameKind:
    deck = deck_seen if options.detect_deck else None
    for _, _, correction in held:
        if isinstance(correction, SetDeck):
            deck = correction.deck
    if deck is None or options.game == GameKind.EXTREME:
        return options.game
    return GameKind.MEMORY if deck == DeckKind.STANDARD else GameKind.PICTURES


def _judge(
    deals: list[Deal], options: GameOptions, kind: GameKind, edits: Mapping[str, Edit], seats: Seats | None
) -> list[Judged]:
    steals = kind == GameKind.EXTREME
    evidence: list[Evidence] = [
        FaceEvidence(deal, options.match)
        if kind == GameKind.MEMORY
        else LikenessEvidence(deal.cards, steals, options.match == Match.PLAYERS)
        for deal in deals
    ]
    rounds = []
    for deal, looks in zip(deals, evidence, strict=True):
        grouped = (
            regroup_flips(deal.flips, looks, options, seats)
            if seats
            else group_flips(deal.flips, looks, steals)
        )
        rounds.append(judge_plays(find_plays(grouped, deal, looks, steals), deal, looks, steals))
    amend_moves(rounds, deals, edits)
    if not steals:
        for move in rounds[0]:
            move.result = _AS_IN_MEMORY.get(move.result, move.result)
    return [
        Judged(deal, looks, moves, end_round(moves, deal, looks, options))
        for deal, looks, moves in zip(deals, evidence, rounds, strict=True)
    ]
