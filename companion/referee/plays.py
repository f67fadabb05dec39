"""Finds a round's plays: its grouped flips, less the flickers, with the cards that left or came back."""

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.face_up import pair_leftovers
from companion.referee.flips import Deal, Flip, Play
from companion.referee.grouping import (
    BRIEFEST_STEAL_SECONDS,
    TOGETHER_SECONDS,
    is_glint,
    other_seat,
)
from companion.referee.removals import pair_removals
from companion.referee.returns import credit_returns, find_slid
from companion.referee.seats import UNKNOWN_SEAT_COST, reach_misfit

# An odd joker cannot be read either, but unlike a gap between cards it can be seen this well.
CLEAR_QUALITY = 0.9


def find_plays(grouped: list[Play], deal: Deal, evidence: Evidence, steals: bool) -> list[Play]:
    """The plays of a round, in order."""
    plays = _sort_out_lone_cards(grouped, evidence, steals)
    # A back that was gone only for a while had been hidden.
    vanished = [flip for flip in deal.vanished if flip.card.successor is None]
    slid = find_slid(plays, vanished, deal, evidence)
    plays = pair_removals(
        plays, [flip for flip in vanished if flip not in slid.values()], deal, evidence, steals
    )
    plays = plays if steals else pair_leftovers(plays, deal, evidence)
    plays.sort(key=lambda play: play.time)
    credit_returns(plays, [card for card in deal.returned if card not in slid], deal, evidence, steals)
    # Two backs that were only lifted, and put down elsewhere, made no turn.
    return [play for play in plays if play.seen or len(play.returned) < 2]


def _sort_out_lone_cards(grouped: list[Play], evidence: Evidence, steals: bool) -> list[Play]:
    plays: list[Play] = []
    last: tuple[Flip, ...] = ()
    for play in grouped:
        flip = play.flips[0]
        if all(each.echo_of in last for each in play.flips):
            lasted = not flip.open and flip.end - flip.up >= BRIEFEST_STEAL_SECONDS
            if not (steals and lasted and len(play.flips) == 1):
                _absorb(play.flips)
                continue
            play.maybe_flicker = not flip.taken
        elif len(play.flips) == 2:
            last = play.flips
        elif is_glint(flip, steals) or _is_no_playing_card(flip, last):
            continue
        elif flip.card.was_none or any(later.echo_of is flip for later in flip.card.flips):
            play.maybe_flicker = True
        elif flip.down and len(last) == 2:
            if left_up := _left_up(last, flip):
                play.flips = last = (left_up.rest(flip.up), flip)
            else:
                play.third = _is_third(last, flip, evidence, steals, went_on=play is not grouped[-1])
        plays.append(play)
    return plays


def _is_no_playing_card(lone: Flip, last: tuple[Flip, ...]) -> bool:
    """Whether it was neither read nor seen well, although the last turn's cards were read."""
    unclear = not lone.was_read and all(look.quality < CLEAR_QUALITY for _, _, look in lone.looks)
    return lone.down and unclear and bool(last) and all(flip.was_read for flip in last)


def _absorb(echoes: tuple[Flip, ...]) -> None:
    for echo in echoes:
        if flip := echo.echo_of:
            flip.looks += echo.looks
            flip.end, flip.taken, flip.end_reach = echo.end, echo.taken, echo.end_reach
            flip.card.flips.remove(echo)
            for later in flip.card.flips:
                later.echo_of = flip if later.echo_of is echo else later.echo_of


def _left_up(last: tuple[Flip, ...], lone: Flip) -> Flip | None:
    """The card of the last miss that the next player used, so that it was never seen to go down."""
    gone, stayed = sorted(last, key=lambda flip: flip.end)
    ended_together = stayed.down and stayed.end > lone.up and abs(stayed.end - lone.end) < TOGETHER_SECONDS
    # The next player may begin before the other card is down. A third card is turned by the same arm.
    early = gone.end > lone.up and all(
        reach_misfit(lone.reach, flip.reach) > UNKNOWN_SEAT_COST for flip in last
    )
    over = min(stayed.end, lone.end) if early else lone.up
    return stayed if gone.down and gone.end < over - TOGETHER_SECONDS and ended_together else None


def _is_third(last: tuple[Flip, ...], lone: Flip, evidence: Evidence, steals: bool, went_on: bool) -> bool:
    # Where the players decide, only the play that goes on around two faces shows that they are a pair.
    chance = evidence.chance(last[0].card, last[1].card)
    is_pair = chance > NO_IDEA or (went_on and chance >= SURELY_DIFFER)
    left_lying = is_pair and all(flip.open for flip in last)
    if left_lying or all(flip.taken for flip in last):
        return False  # Nobody who has a pair looks further, and its places can stay hidden after it has gone.
    first_end, last_end = sorted(flip.end for flip in last)
    same_seat = min(other_seat(flip, lone) for flip in last) < 0.5
    if steals:
        # Otherwise it is the next player's steal, begun early. Slow hands turn the cards down one by one.
        pace = min(TOGETHER_SECONDS, last_end - first_end)
        return same_seat and lone.up < first_end and lone.end < last_end + pace + TOGETHER_SECONDS
    # A pair leaves together, even if one of its places is seen to be bare only later.
    kept = any(flip.taken and flip.end <= lone.up for flip in last)
    return lone.up < first_end or (same_seat and lone.up < last_end and not kept)
