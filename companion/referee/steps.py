"""Tells `order` what each move means for the order of play, and what a break in that order costs."""

import math
from collections.abc import Sequence

from companion.referee.game import FoulKind, Result
from companion.referee.moves import Gap, Move
from companion.referee.order import Step
from companion.rules.options import GameOptions

# More than one wrong reach costs (seats.WRONG_ARM_COST), and less than two.
OUT_OF_TURN_COST = 4.3
# The first name starts by definition. Only corrections that contradict the seats can change that.
OTHER_STARTER_COST = 6.5
# The players may choose who starts a later round.
CHOSEN_STARTER_COST = 3.5
# After a blind spell, a pause or a correction, the order is little more than a guess.
AFTER_GAP_COST = 2.0
# A lone card after which the next player goes on was a miss whose other card went unseen.
HALF_SEEN_MISS_COST = 3.2
# That is likelier than a peek if the camera was blind, or if another card gave a hint of being turned.
LIKELY_MISS_COST = -0.5
NO_FLICKER_COST = 1.5
# Whether a steal was early depends on the piles, which depend on the order.
EARLY_STEAL_COST = 2.0
# Others often help to pick cards up, and turn them back even more often, which counts for nothing.
TAKING_WEIGHT = 0.4


def steps_of(moves: Sequence[Move], options: GameOptions, first_round: bool) -> tuple[Step, ...]:
    """One step for each move but third cards, which are part of the turn before."""
    steps: list[Step] = []
    anything_won = False
    for move in moves:
        if move.foul == FoulKind.THIRD_CARD:
            continue
        stays = move.result is None or (may_be_early(move) and not anything_won)
        otherwise = EARLY_STEAL_COST if may_be_early(move) else math.inf
        if move.result is None and move.foul is None:
            otherwise = NO_FLICKER_COST
        elif stays:
            otherwise = LIKELY_MISS_COST if move.partly_blind or move.suspect else HALF_SEEN_MISS_COST
        jump = OUT_OF_TURN_COST if steps else OTHER_STARTER_COST if first_round else CHOSEN_STARTER_COST
        if move.gap != Gap.NONE and move.whose_turn is None and (steps or not first_round):
            jump = AFTER_GAP_COST
        player, whose_turn = seat_of(move.player, options), seat_of(move.whose_turn, options)
        if move.added and player is None:
            jump = math.inf
        blind = move.gap == Gap.BLIND
        steps.append(Step(_reaches(move), move.success, stays, otherwise, jump, player, whose_turn, blind))
        anything_won = anything_won or move.success
    return tuple(steps)


def may_be_early(move: Move) -> bool:
    """Whether it is a foul if no opponent holds cards. What the players entered never is."""
    return move.result == Result.FAILED_STEAL and not move.added and move.edit is None


def seat_of(name: str | None, options: GameOptions) -> int | None:
    return options.players.index(name) if name in options.players else None


def _reaches(move: Move) -> tuple[tuple[float, float], ...]:
    reaches = [(flip.reach, 1.0) for flip in move.flips if flip.reach is not None]
    for flip in move.flips:
        if flip.taken and flip.end_reach is not None:
            reaches.append((flip.end_reach, TAKING_WEIGHT))
    return tuple(reaches)
