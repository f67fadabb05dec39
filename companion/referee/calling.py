"""Calls a whole game, once it is known what each correction of a turn says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.referee.amending import amend_moves, say_whose_turn
from companion.referee.corrections import SetDeck, SetMatch, SetOrder
from companion.referee.counting import cap_pairs, counted_twice
from companion.referee.deals import DealRecorder
from companion.referee.edits import Edit, Held
from companion.referee.endings import end_round
from companion.referee.evidence import UNREAD_CARDS, Evidence, kept_without_twins, unread_cards
from companion.referee.face_evidence import FaceEvidence
from companion.referee.face_up import flips_in_play
from companion.referee.flips import Card, Deal
from companion.referee.game import FoulKind, Game, Result
from companion.referee.grouping import Seated, group_flips
from companion.referee.order import Seats
from companion.referee.picture_evidence import PictureEvidence
from companion.referee.plays import find_plays
from companion.referee.scoring import Judged, score
from companion.referee.seats import keep_seats, seat_players
from companion.referee.steps import steps_of
from companion.referee.verdicts import judge_plays
from companion.rules.options import GameKind, GameOptions, Match
from companion.table.events import DeckKind, TableEvent

_AS_IN_MEMORY: dict[Result | None, Result] = {Result.STEAL: Result.PAIR, Result.FAILED_STEAL: Result.MISS}


class Called(NamedTuple):
    game: Game
    seats: Seats


def call(
    options: GameOptions, events: Sequence[TableEvent], held: Sequence[Held], edits: Mapping[str, Edit]
) -> Called:
    options = _in_force(options, held)
    first = _call_once(options, events, held, edits, None)
    if first.game.kind == GameKind.EXTREME and _breaks_in_order(first):
        # Two cards in a row may be one turn or two steals, and a wrong cut shows as a break in the order.
        seated = _call_once(options, events, held, edits, Seated(options, first.seats))
        return min(first, seated, key=_breaks_in_order)
    return first


def call_rest(options: GameOptions, kind: GameKind, deal: Deal, seats: Seats, to_play: str) -> Game:
    """The last turns of a game of Memory as a game of their own, with the seats as they are known."""
    (judged,) = _judge([deal], options, kind, {}, None)
    for move in judged.moves[:1]:
        move.whose_turn = to_play
    game = score(
        options, kind, [judged], keep_seats(options, (steps_of(judged.moves, options, True),), seats)
    )
    return replace(game, unreadable_since=_unreadable_since([deal], options, kind))


def _in_force(options: GameOptions, held: Sequence[Held]) -> GameOptions:
    for _, _, correction in held:
        if isinstance(correction, SetMatch) and not (options.robot and correction.match == Match.PLAYERS):
            options = replace(options, match=correction.match)
        elif isinstance(correction, SetOrder) and sorted(correction.players) == sorted(options.players):
            options = replace(options, players=correction.players)
    return options


def _breaks_in_order(called: Called) -> int:
    return sum(foul.kind in (FoulKind.OUT_OF_TURN, FoulKind.EARLY_STEAL) for foul in called.game.fouls)


def _call_once(
    options: GameOptions,
    events: Sequence[TableEvent],
    held: Sequence[Held],
    edits: Mapping[str, Edit],
    seated: Seated | None,
    no_cards: frozenset[str] = frozenset(),
) -> Called:
    extreme = options.game == GameKind.EXTREME
    recorder = DealRecorder(held, extreme, no_cards)
    recorder.read(events)
    deals, kind = recorder.deals if extreme else recorder.deals[:1], _kind(options, recorder.deck_seen, held)
    judged = _judge(deals, options, kind, edits, seated)
    if extreme and not no_cards:
        twice = frozenset(key for each in judged for key in counted_twice(each.moves, each.deal))
        if twice := twice - edits.keys():
            return _call_once(options, events, held, edits, seated, twice)
    whose_turn = say_whose_turn([each.moves for each in judged], held)
    seating = seat_players(
        options, tuple(steps_of(each.moves, options, each is judged[0]) for each in judged)
    )
    game = score(options, kind, judged, seating)
    to_play = None if game.finished else whose_turn if whose_turn in options.players else game.to_play
    removed = tuple(edit.removed for edit in edits.values() if edit.removed)
    since = _unreadable_since(deals, options, kind)
    game = replace(game, to_play=to_play, paused=recorder.paused, removed=removed, unreadable_since=since)
    return Called(game, seating.seats)


def _unreadable_since(deals: Sequence[Deal], options: GameOptions, kind: GameKind) -> float | None:
    cards = [card for deal in deals for card in deal.cards]
    for unread in (unread_cards(cards), _foreign_cards(deals, options, kind)):
        if len(unread) >= UNREAD_CARDS and options.match != Match.PLAYERS:
            first = (card.flips[0] for card in unread)
            return sorted(flip.up if flip.open else flip.end for flip in first)[UNREAD_CARDS - 1]
    return None


def _foreign_cards(deals: Sequence[Deal], options: GameOptions, kind: GameKind) -> list[Card]:
    guessed_pictures = options.detect_deck and kind == GameKind.PICTURES
    return kept_without_twins(deals[0].cards) if guessed_pictures else []


def _kind(options: GameOptions, deck_seen: DeckKind | None, held: Sequence[Held]) -> GameKind:
    deck = deck_seen if options.detect_deck else None
    for _, _, correction in held:
        if isinstance(correction, SetDeck):
            deck = correction.deck
    if deck is None or options.game == GameKind.EXTREME:
        return options.game
    return GameKind.MEMORY if deck == DeckKind.STANDARD else GameKind.PICTURES


def _judge(
    deals: list[Deal], options: GameOptions, kind: GameKind, edits: Mapping[str, Edit], seated: Seated | None
) -> list[Judged]:
    steals = kind == GameKind.EXTREME
    readable = _unreadable_since(deals, options, kind) is None and not _foreign_cards(deals, options, kind)
    match = options.match if readable else Match.PLAYERS
    evidence: list[Evidence] = [
        FaceEvidence(deal, match)
        if kind == GameKind.MEMORY
        else PictureEvidence(deal.cards, steals, match == Match.PLAYERS)
        for deal in deals
    ]
    rounds = []
    for deal, looks in zip(deals, evidence, strict=True):
        grouped = group_flips(flips_in_play(deal), looks, steals, seated)
        rounds.append(judge_plays(find_plays(grouped, deal, looks, steals), deal, looks, steals))
    amend_moves(rounds, deals, edits)
    if not steals:
        for move in rounds[0]:
            move.result = _AS_IN_MEMORY.get(move.result, move.result)
        cap_pairs(rounds[0], deals[0])
    return [
        Judged(deal, looks, moves, end_round(moves, deal, looks, options))
        for deal, looks, moves in zip(deals, evidence, rounds, strict=True)
    ]
