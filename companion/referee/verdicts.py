"""Says what came of each play: by the readings while its cards lie face up, then by what the players did."""

import math
from collections.abc import Sequence

from companion.referee.evidence import NO_IDEA, SURE_TO_ANNOUNCE, SURELY_DIFFER, Evidence
from companion.referee.face_up import pairs_left_lying
from companion.referee.flips import BLIND_TURN_SECONDS, KEPT_SECONDS, NOTICED_SECONDS, Card, Deal, Flip, Play
from companion.referee.game import FoulKind, Result
from companion.referee.moves import Move, Unsure

# Putting the cards back admits a false pair, so less certainty is needed than for asking.
ADMITTED_FALSE_PAIR = 0.2
MOST_OVERRULINGS = 2


def judge_plays(plays: Sequence[Play], deal: Deal, evidence: Evidence, steals: bool) -> list[Move]:
    moves = []
    went_on = math.inf if deal.closed is None else deal.closed
    lying = pairs_left_lying(plays, deal, evidence)
    by_hand = [each.moment[0] for each in deal.added if each.turn.before is None]
    for play in reversed(plays):
        went_on = min([went_on, *(time for time in by_hand if time > play.time)])
        if len(play.flips) == 2:
            moves.append(_judge_two(play, evidence, went_on, deal, lying.get(play)))
            went_on = play.time
        elif play in lying and not steals:
            moves.append(
                Move(play.key, (play.time, -1), Result.PAIR, lying[play], play.flips, unsure=Unsure.HALF_SEEN)
            )
        elif move := _judge_lone(play, deal, steals, went_on, play is plays[-1]):
            moves.append(move)
            went_on = play.time if move.result and move.settled else went_on
    moves.reverse()
    _stop_doubting(moves)
    won_lying = {flip.card for play in lying for flip in play.flips}
    left = [card for card in deal.centre.values() if not (card.doubtful or card in won_lying)]
    # A false pair that was kept leaves two cards that nobody can win, so the table need not be empty.
    if deal.dealt is not None and len(left) <= 2 and all(card.flips for card in left):
        _drop_misreadings(moves, left, evidence, partners=2 if steals else 1)
    return moves


def _drop_misreadings(moves: Sequence[Move], left: Sequence[Card], evidence: Evidence, partners: int) -> None:
    """A false pair leaves each of its cards all its partners elsewhere. If both lack one, it was true."""
    won = [flip for move in moves if move.success for flip in move.flips]
    cards = [*left, *(flip.card for flip in won)]
    for move in moves if all(flip.seen for flip in won) else ():
        if move.unsure == Unsure.KEPT_UNLIKE and all(
            sum(evidence.chance(own.card, other) > NO_IDEA for other in cards if other is not own.card)
            < partners
            for own in move.flips
        ):
            move.unsure = None


def _stop_doubting(moves: Sequence[Move]) -> None:
    """A reader that the family has proved wrong again and again does not know this deck."""
    overruled = 0
    for move in moves:
        if overruled < MOST_OVERRULINGS:
            overruled += move.unsure == Unsure.KEPT_UNLIKE
        elif move.unsure == Unsure.KEPT_UNLIKE or move.cards_owed:
            move.result, move.called = Result.PAIR, max(flip.end for flip in move.flips)
            move.unsure, move.foul, move.cards_owed = None, None, 0


def _judge_two(play: Play, evidence: Evidence, went_on: float, deal: Deal, left_lying: float | None) -> Move:
    first, second = play.flips
    move = Move(play.key, (play.time, -1), Result.MISS, 0.0, play.flips)
    readings = _readings(first, second, evidence) if second.seen else []
    read_as = readings[-1][1] if readings else None
    first_end, last_end = sorted((first.end, second.end))
    decided = first_end
    if left_lying is not None:
        move.result, decided = Result.PAIR, left_lying
        if evidence.chance(first.card, second.card) < SURELY_DIFFER:
            move.unsure = Unsure.KEPT_UNLIKE
        elif deal.came_up_unseen(second) and deal.blind_between(first.up - NOTICED_SECONDS, second.up):
            move.unsure = Unsure.UNSEEN  # No arm takes these cards, to show whose they are.
    elif first.down and second.down:
        decided = last_end if read_as == Result.PAIR else first_end
        if read_as == Result.PAIR and went_on < first_end:
            move.unsure = Unsure.HALF_SEEN  # It may have been won and left lying, and was now tidied up.
    elif first.taken and second.taken:
        decided = _judge_kept(move, play, evidence.chance(first.card, second.card), went_on, deal)
    elif first.open and second.open:
        likely = Result.PAIR if evidence.chance(first.card, second.card) > NO_IDEA else Result.MISS
        move.result, move.settled = read_as or likely, went_on < math.inf
        move.sure = move.settled or read_as is not None
        decided = went_on if move.settled else play.time
        if move.settled and not move.success and deal.no_back_left:
            move.unsure = Unsure.HALF_SEEN  # Nobody plays on like this, so it may be a pair left lying.
        elif read_as is None and any(each.moment[0] == went_on for each in deal.added):
            move.unsure = Unsure.HALF_SEEN  # The picture was lost before the players had decided.
    else:
        move.settled = went_on < math.inf or bool(play.returned)
        if _half_ended_is_pair(play, evidence.chance(first.card, second.card), read_as, move.settled):
            move.result = Result.PAIR
        elif _was_put_back(play, evidence):
            move.foul, move.foul_time = FoulKind.FALSE_PAIR, first_end
    if move.success and (
        play.guessed or _began_unseen(play, deal) or (read_as != Result.PAIR and _ended_unseen(play, deal))
    ):
        move.unsure = Unsure.UNSEEN
    elif not move.success and deal.came_up_unseen(second) and deal.blind_between(first.up, second.up):
        move.unsure = Unsure.HALF_SEEN  # Each card may be of another turn.
    move.called = next((time for time, result in readings if result == move.result), max(decided, play.time))
    return move


def _began_unseen(play: Play, deal: Deal) -> bool:
    """Whether the first card may have been turned back in a blind spell, and up again by somebody else."""
    first, second = play.flips
    spells = deal.blind_between(first.up, second.up)
    return any(min(until, second.up) - max(since, first.up) >= BLIND_TURN_SECONDS for since, until in spells)


def _ended_unseen(play: Play, deal: Deal) -> bool:
    """Whether the cards may have been turned back in a blind spell, and then won by somebody else."""
    ends = [flip.end for flip in play.flips if not flip.open]
    spells = deal.blind_between(play.flips[0].up - NOTICED_SECONDS, max(ends, default=math.inf))
    if not all(flip.seen for flip in play.flips):
        return bool(spells) or any(deal.missed_in_blindness(flip) for flip in play.flips if not flip.seen)
    return any(
        play.flips[0].up < until <= end <= until + NOTICED_SECONDS for _, until in spells for end in ends
    )


def _readings(first: Flip, second: Flip, evidence: Evidence) -> list[tuple[float, Result]]:
    """The calls that could be announced while both cards lay face up."""
    until = max(min(first.end, second.end), second.up)
    looked = {time for flip in (first, second) for time, _, _ in flip.looks if second.up < time <= until}
    calls = []
    for time in (second.up, *sorted(looked)):
        chance = evidence.chance_at(first.card, second.card, time)
        if max(chance, 1 - chance) >= SURE_TO_ANNOUNCE:
            calls.append((time, Result.PAIR if chance > NO_IDEA else Result.MISS))
    return calls


def _judge_kept(move: Move, play: Play, chance: float, went_on: float, deal: Deal) -> float:
    """Fill in the move for two cards that were both taken. Returns when that was decided."""
    first_end, taken = sorted(flip.end for flip in play.flips)
    back = [card.returned or 0.0 for card in play.returned]
    differ = chance < SURELY_DIFFER and play.flips[1].seen
    in_place = any(flip.card.successor in play.returned for flip in play.flips)
    admitted = differ or (in_place and chance < ADMITTED_FALSE_PAIR and play.flips[1].seen)
    if len(back) == 2 or (admitted and any(card.flips for card in play.returned)):
        if chance < ADMITTED_FALSE_PAIR and max(back) - taken >= KEPT_SECONDS:
            move.foul, move.foul_time = FoulKind.FALSE_PAIR, taken
        return max(back)
    if (
        differ
        and went_on == math.inf
        and not deal.emptied
        and not deal.blind_between(play.flips[0].up, taken)
    ):
        move.foul, move.foul_time, move.cards_owed = FoulKind.FALSE_PAIR, taken, 2 - len(back)
        return taken
    move.result = Result.PAIR
    if differ:
        move.unsure = Unsure.KEPT_UNLIKE
        return taken if went_on == math.inf else went_on
    if not play.seen:
        move.unsure = Unsure.UNSEEN
    return first_end if play.flips[1].seen else taken


def _was_put_back(play: Play, evidence: Evidence) -> bool:
    """Whether a false pair came back, one of its cards before its place was seen to be bare."""
    first, last = sorted(play.flips, key=lambda flip: flip.end)
    if not (play.returned and first.taken and last.down):
        return False
    kept = min(play.returned[0].returned or 0.0, last.end) - first.end >= KEPT_SECONDS
    return kept and evidence.chance(first.card, last.card) < SURELY_DIFFER


def _half_ended_is_pair(play: Play, chance: float, read_as: Result | None, settled: bool) -> bool:
    """For two cards of which one is still up, or of which one was taken and one turned down."""
    one_taken = any(flip.taken for flip in play.flips)
    if one_taken and read_as == Result.PAIR and not play.returned:
        # Nobody keeps half a pair. If the other card seems to stay, a neighbour was mistaken for it.
        return True
    if play.returned or any(not flip.taken and flip is not flip.card.flips[-1] for flip in play.flips):
        return False
    if not one_taken:
        return read_as == Result.PAIR and not settled
    return chance > NO_IDEA if any(flip.down for flip in play.flips) else chance >= SURELY_DIFFER


def _judge_lone(play: Play, deal: Deal, steals: bool, went_on: float, latest: bool) -> Move | None:
    (flip,) = play.flips
    move = Move(play.key, (play.time, -1), None, flip.end, play.flips, foul_time=flip.end)
    half_seen = bool(deal.blind_between(flip.up - NOTICED_SECONDS, flip.end))
    half_seen |= not steals and deal.stranger_beside(flip)
    if flip.open:
        if not steals or latest:
            return None
        # The next player has begun, so this was a steal, though an arm still hides how it went.
        move.result, move.called = Result.FAILED_STEAL, min(went_on, deal.flips[-1].up)
        move.settled = move.sure = False
    elif flip.taken and not play.returned:
        if not steals and went_on == math.inf and not deal.emptied:
            return None
        move.result = Result.STEAL if steals else Result.PAIR
        unseen = not flip.seen or _ended_unseen(play, deal)
        move.unsure = Unsure.UNSEEN if unseen else None if steals else Unsure.HALF_SEEN
    elif not flip.seen:
        return None
    elif play.third and not half_seen:
        move.foul = FoulKind.THIRD_CARD
    elif not play.maybe_flicker:
        move.result, move.foul = (Result.FAILED_STEAL, None) if steals else (None, FoulKind.PEEK)
        move.partly_blind, move.suspect = half_seen, None if steals else flip.suspect
    return move
