"""Cards that stay face up: pairs that are left where they lie, and a layout turned up to be learned."""

import math
from collections.abc import Sequence
from itertools import combinations, dropwhile

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import NOTICED_SECONDS, Deal, Flip, Play, goes_on

# An arm can hide the turning back of a miss while the next two cards come up, but seldom for two turns.
LATER_TURNS = 2
# From this many on it is the family's way, and turning those pairs down is tidying up.
HABIT_PAIRS = 2


def flips_in_play(deal: Deal) -> list[Flip]:
    """Turning every card up to learn it is no part of the game, nor is a face in the middle of the deal."""
    flips = deal.flips if deal.all_up is None else deal.flips[len(deal.studied) :]
    return [
        flip for flip in dropwhile(lambda flip: _amid_the_deal(flip, deal), flips) if not flip.was_a_shadow
    ]


def _amid_the_deal(flip: Flip, deal: Deal) -> bool:
    """Whether more backs than a pair's joined the layout while it lay face up, or before the next did."""
    until = max(flip.end, next((later.up for later in deal.flips if later.up > flip.up), math.inf))
    laid = sum(
        flip.up < card.joined <= until and not (card.flips and card.flips[0].up == card.joined)
        for card in deal.cards
    )
    return laid > 2 and flip.down and not deal.blind_between(flip.up, until + NOTICED_SECONDS)


def pair_leftovers(plays: list[Play], deal: Deal, evidence: Evidence) -> list[Play]:
    """Where pairs are left lying, pairs up the faces that lie there without having made a turn together."""
    both_up = (play for play in plays if len(play.flips) == 2 and _all_open(play))
    pairs = [play for play in both_up if _chance(play, evidence) >= SURELY_DIFFER]
    if len(pairs) < HABIT_PAIRS or goes_on(deal.pauses):
        return plays
    owners = {flip: play for play in plays for flip in play.flips}
    face_up = [card.flips[-1] for card in deal.centre.values() if card.flips and card.flips[-1].open]
    loose = sorted((flip for flip in face_up if owners.get(flip) not in pairs), key=lambda flip: flip.up)
    all_up = deal.no_back_left
    settled = deal.flips[-2 * LATER_TURNS].up
    made: list[Play] = []
    gone: set[Flip] = set()
    for a, b in sorted(combinations(loose, 2), key=lambda two: -evidence.chance(two[0].card, two[1].card)):
        unseen = deal.came_up_unseen(a) or deal.came_up_unseen(b)
        match = evidence.chance(a.card, b.card) > NO_IDEA
        if gone.isdisjoint((a, b)) and (all_up or (match and (unseen or b.up < settled))):
            gone |= {a, b}
            key = f"{b.key}r" if b in owners and not _all_open(owners[b]) else b.key
            one_turn = a in owners and b in owners[a].flips
            made.append(Play(key, (a, b), guessed=unseen or not (match or one_turn), left_lying=True))
    # A card of a miss may have stayed up for the next turn. The miss stands.
    return made + [play for play in plays if not _all_open(play) or gone.isdisjoint(play.flips)]


def pairs_left_lying(plays: Sequence[Play], deal: Deal, evidence: Evidence) -> dict[Play, float]:
    """The plays that are pairs because play went on around them, and since when that is clear."""
    turns = [play for play in plays if len(play.flips) == 2 and play.seen]
    lying: dict[Play, float] = {}
    tidied = {}
    for index, play in enumerate(turns):
        end = min(flip.end for flip in play.flips)
        later = _gone_on(turns[index + 1 : index + 1 + LATER_TURNS], min(lying.values(), default=math.inf))
        if play.left_lying:
            lying[play] = play.time
        elif deal.all_up is not None and play.time <= deal.all_up < end:
            lying[play] = min(later, deal.all_up)
        elif later < end and all(flip in flip.card.flips[-1:] for flip in play.flips):
            if _all_open(play) and _chance(play, evidence) >= SURELY_DIFFER:
                lying[play] = later
            elif _chance(play, evidence) > NO_IDEA:
                tidied[play] = later
    if len(lying) + len(tidied) < HABIT_PAIRS:
        return lying
    # Where that is the habit, a lone face that play goes on around has a partner whose face was missed.
    for play in plays:
        following = [turn.time for turn in turns if turn.time > play.time]
        if len(play.flips) == 1 and _all_open(play) and len(following) >= LATER_TURNS:
            lying[play] = following[LATER_TURNS - 1]
    return lying | tidied


def _gone_on(following: Sequence[Play], habit_since: float) -> float:
    """When a miss would surely have been turned back. Once a pair has been left lying, that is sooner."""
    if not following:
        return math.inf
    ended = min(flip.end for flip in following[0].flips)
    later = [play.time for play in following[LATER_TURNS - 1 :]]
    return max(following[0].time, min(ended, habit_since, *later))


def _all_open(play: Play) -> bool:
    return all(flip.open for flip in play.flips)


def _chance(play: Play, evidence: Evidence) -> float:
    return evidence.chance(play.flips[0].card, play.flips[1].card)
