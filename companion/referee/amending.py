"""Lays the players' corrections over the moves that the camera saw."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import takewhile

from companion.referee.corrections import SetWhoseTurn
from companion.referee.edits import Edit, Held
from companion.referee.flips import BLIND_TURN_SECONDS, CATCHING_UP_SECONDS, Added, Deal, Spell
from companion.referee.game import FoulKind, Result
from companion.referee.moves import Gap, Move, Unsure

_GUESS_MARK = "-"


def guessed_key(before: str, seat: int) -> str:
    """The key of a miss that is presumed to have gone unseen before another move."""
    return f"{before}{_GUESS_MARK}{seat}"


def amend_moves(rounds: list[list[Move]], deals: Sequence[Deal], edits: Mapping[str, Edit]) -> None:
    """Insert the added turns, apply the edits, and drop the removed turns, in place."""
    for key, edit in edits.items():
        if _GUESS_MARK in key:
            guess = Move(key, (0.0, -1), Result.MISS, edit.was.called, player=edit.was.player)
            _insert_before(rounds, key.rpartition(_GUESS_MARK)[0], guess)
    for moves, deal in zip(rounds, deals, strict=True):
        for added in deal.added:
            move = _insert_added(rounds, moves, added)
            if added.turn.before is None:
                _merge_with_traces(move, moves, edits)
    for moves, deal in zip(rounds, deals, strict=True):
        for move in moves:
            if move.key in edits:
                _apply(move, edits[move.key])
        _mark_gaps(moves, deal)
        moves[:] = [move for move in moves if not (move.edit and move.edit.removed)]


def say_whose_turn(rounds: Sequence[Sequence[Move]], held: Sequence[Held]) -> str | None:
    """Hand each `SetWhoseTurn` to the turn that followed it. Returns the one that none has followed."""
    moves = [move for moves in rounds for move in moves if move.foul != FoulKind.THIRD_CARD]
    pending = None
    for index, time, correction in held:
        if isinstance(correction, SetWhoseTurn):
            place = bisect_left(moves, (time, index), key=lambda move: move.moment)
            if place < len(moves):
                moves[place].whose_turn = correction.player
            else:
                pending = correction.player
    return pending


def _insert_added(rounds: list[list[Move]], moves: list[Move], added: Added) -> Move:
    turn = added.turn
    move = Move(added.key, added.moment, turn.result, added.moment[0], added=True)
    move.player, move.victim = turn.player, turn.victim
    if turn.before is not None:
        for before in (turn.before, turn.before.rpartition(_GUESS_MARK)[0]):
            if _insert_before(rounds, before, move):
                move.called = move.moment[0]
                return move
    moves.insert(bisect_right(moves, move.moment, key=lambda other: other.moment), move)
    return move


def _merge_with_traces(added: Move, moves: list[Move], edits: Mapping[str, Edit]) -> None:
    """A turn that was entered while the camera was blind must not count again when its cards are missed."""
    time, place = added.moment[0], moves.index(added)
    before = [move for move in moves[:place] if not move.added][-1:]
    after = takewhile(lambda move: move.added or move.unsure == Unsure.UNSEEN, moves[place + 1 :])
    for move in (*before, *after):
        if move.added or move.key in edits or max((flip.end for flip in move.flips), default=0.0) <= time:
            continue
        if (move.unsure == Unsure.UNSEEN and move.result == added.result) or (
            move.partly_blind and not added.success
        ):
            added.flips = move.flips
            moves.remove(move)
            return


def _insert_before(rounds: list[list[Move]], key: str, move: Move) -> bool:
    for moves in rounds:
        for place, other in enumerate(moves):
            if other.key == key:
                move.moment = other.moment
                moves.insert(place, move)
                return True
    return False


def _apply(move: Move, edit: Edit) -> None:
    move.edit = edit
    move.player = edit.player or move.player
    move.victim = edit.victim or move.victim
    if move.result is None:
        # The players have treated it as a turn, so it stays one.
        move.result, move.foul = edit.was.result, None
    if edit.result:
        if edit.result == Result.MISS and move.unsure == Unsure.KEPT_UNLIKE:
            move.foul, move.foul_time = FoulKind.FALSE_PAIR, max(flip.end for flip in move.flips)
        move.result, move.sure = edit.result, True
        if edit.result != Result.MISS:
            move.foul, move.cards_owed = None, 0


def _mark_gaps(moves: list[Move], deal: Deal) -> None:
    spoke, previous, last = False, (deal.dealt or 0.0) - CATCHING_UP_SECONDS, None
    for move in moves:
        time = move.moment[0]
        spells = deal.blind_between(previous, time) + _played_pauses(deal, previous, time)
        by_hand = move.added or (last and last.added)
        if not by_hand and any(not _is_within_turn(spell, move, last) for spell in spells):
            move.gap = Gap.BLIND
        elif spoke or any(since <= time and previous < until for since, until in deal.pauses):
            move.gap = Gap.PLAYERS_SPOKE
        edit, last = move.edit, move
        spoke = move.added or bool(edit and (edit.player or edit.removed or edit.result != edit.was.result))
        if move.flips and move.unsure != Unsure.UNSEEN and not move.added:
            previous = time


def _played_pauses(deal: Deal, start: float, end: float) -> list[Spell]:
    """The pauses in this time in which cards were turned, so that play may have gone on."""
    pauses = [pause for pause in deal.pauses if pause.since < end and start < pause.until]
    turned = [flip.up for card in deal.cards for flip in card.flips if flip.in_pause] if pauses else []
    return [pause for pause in pauses if any(pause.since <= time <= pause.until for time in turned)]


def _is_within_turn(spell: Spell, *moves: Move | None) -> bool:
    """Whether it was short, and a card lay face up from before it until well after."""
    return spell.until - spell.since < 3 * BLIND_TURN_SECONDS and any(
        flip.seen and flip.up <= spell.since and spell.until + BLIND_TURN_SECONDS < flip.end < math.inf
        for move in moves
        if move
        for flip in move.flips
    )
