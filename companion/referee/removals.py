"""Pairs up the cards that left the centre without a partner, or without having been seen face up."""

from collections.abc import Container
from dataclasses import replace
from enum import IntEnum, auto
from itertools import combinations

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import NOTICED_SECONDS, Deal, Flip, Play
from companion.referee.grouping import TOGETHER_SECONDS

# Some players turn their cards face down before they pick them up.
PICK_UP_SECONDS = 5.0
# The cards of a pair leave together, but a back that has gone can take this long to be missed. Even in
# Memo Extreme that is likelier than a whole steal going unseen.
PAIR_LEAVES_SECONDS = 20.0
# Two backs that nobody saw turned must leave closer together, or they were no cards at all.
UNSEEN_PAIR_SECONDS = 5.0


class _Rank(IntEnum):
    """How good a reason there is to take two cards for a pair, best first."""

    SEEN = auto()
    LATE_PARTNER = auto()
    UNSEEN = auto()
    LEFT_OVER = auto()


def pair_removals(
    plays: list[Play], vanished: list[Flip], deal: Deal, evidence: Evidence, steals: bool
) -> list[Play]:
    vanished = _pick_up(plays, vanished)
    vanished = vanished if steals else _stand_in(plays, vanished, evidence)
    lone = {play.flips[0]: play for play in plays if len(play.flips) == 1 and play.flips[0].taken}
    lent = _taken_from_misses(plays, evidence)
    loose = dict.fromkeys([*lone, *lent, *vanished])
    last_seen = max((play.time for play in plays), default=0.0)
    made = []
    for a, b, guessed in _likeliest_pairs(list(loose), lone, deal, evidence, steals, last_seen):
        if a in loose and b in loose and not (steals and a in lone and b in lone):
            del loose[a], loose[b]
            start = a.up if a in lone else b.up
            flips = [_lend(flip, start) if flip in lent else flip for flip in (a, b)]
            in_order = tuple(sorted(flips, key=lambda flip: (not flip.seen, flip.up)))
            guessed = guessed or (not steals and _is_far_fetched(a, b, plays, evidence))
            made.append(Play(flips[0].key, in_order, guessed=guessed))
    if steals:
        unseen = [_lend(flip, flip.end) if flip in lent else flip for flip in loose if flip not in lone]
        made += [Play(flip.key, (flip,)) for flip in unseen]
    used = {play for flip, play in lone.items() if flip not in loose}
    return [play for play in plays if play not in used] + made


def _is_far_fetched(a: Flip, b: Flip, plays: list[Play], evidence: Evidence) -> bool:
    """Whether a back is taken for a card's partner against its face, or although others played in between."""
    if b.seen:
        return False
    chance = evidence.chance(a.card, b.card)
    between = any(len(play.flips) == 2 and a.end < play.flips[0].up and play.time < b.end for play in plays)
    return chance < SURELY_DIFFER or (between and chance <= NO_IDEA)


def _taken_from_misses(plays: list[Play], evidence: Evidence) -> list[Flip]:
    return [
        taken
        for play in plays
        if len(play.flips) == 2 and play.flips[0].taken != play.flips[1].taken
        for taken, other in (play.flips, play.flips[::-1])
        if taken.taken and other.down and not taken.card.successor
        if evidence.chance_at(taken.card, other.card, other.end) <= NO_IDEA
    ]


def _lend(flip: Flip, up: float) -> Flip:
    later = flip.rest(max(up, flip.up))
    flip.taken = False
    return later


def _pick_up(plays: list[Play], vanished: list[Flip]) -> list[Flip]:
    """Count cards that were turned down and then taken as taken in their play. Returns the others."""
    waiting = {flip.card: flip for flip in vanished}
    for play in reversed(plays if waiting else ()):
        down = [flip for flip in play.flips if not flip.taken]
        if not down or not all(flip.card in waiting and flip is flip.card.flips[-1] for flip in down):
            continue
        soon = all(waiting[flip.card].end - flip.end < PICK_UP_SECONDS for flip in down)
        if soon or len(down) < len(play.flips):
            play.third = False
            for flip in down:
                taking = waiting.pop(flip.card)
                flip.taken, flip.end, flip.end_reach = True, taking.end, taking.end_reach
    return list(waiting.values())


def _stand_in(plays: list[Play], vanished: list[Flip], evidence: Evidence) -> list[Flip]:
    """Nobody keeps half a pair. If the other card seems to go down as a back vanishes, it was that back.

    Returns the other backs. Cards that are known to match are a pair without this.
    """
    others = list(vanished)
    for play in plays if vanished else ():
        down, kept = sorted((play.flips[0], play.flips[-1]), key=lambda flip: flip.taken)
        together = down.down and kept.taken and abs(down.end - kept.end) < TOGETHER_SECONDS
        if together and SURELY_DIFFER <= evidence.chance(down.card, kept.card) <= NO_IDEA:
            for back in [back for back in others if 0 <= back.end - down.end < PICK_UP_SECONDS][:1]:
                others.remove(back)
                taken = replace(down, card=back.card, taken=True)
                play.flips = tuple(taken if flip is down else flip for flip in play.flips)
    return others


def _likeliest_pairs(
    loose: list[Flip], lone: Container[Flip], deal: Deal, evidence: Evidence, steals: bool, last_seen: float
) -> list[tuple[Flip, Flip, bool]]:
    """Best first, each with whether it is a guess.

    A card that was seen to be kept chooses before two backs do. Otherwise it would count as a pair by
    itself, and its partner in another.
    """
    ranked: list[tuple[_Rank, float, int, Flip, Flip]] = []
    missed = [flip.card for flip in loose if deal.missed_in_blindness(flip)]
    # Otherwise these may be the odd cards of a game that was over, and were tidied away.
    pairs_missed = any(evidence.chance(a, b) >= SURELY_DIFFER for a, b in combinations(missed, 2))
    for a, b in combinations(loose, 2):
        if a.card is b.card:
            continue
        apart, chance = abs(a.end - b.end), evidence.chance(a.card, b.card)
        # Two faces of different turns may as well be two steals.
        may_match = chance > NO_IDEA if steals and a.seen and b.seen else chance >= SURELY_DIFFER
        tidied_away = not a.seen and a.end > last_seen
        if _left_together(a, b, deal, steals) and (may_match or not (steals or tidied_away)):
            rank = _Rank.SEEN if a.seen and (may_match or not deal.missed_in_blindness(a)) else _Rank.UNSEEN
        elif a in lone and not steals:
            rank = _Rank.LATE_PARTNER if may_match and not b.seen else _Rank.LEFT_OVER
        elif not steals and pairs_missed and a.card in missed and b.card in missed:
            rank = _Rank.LEFT_OVER
        else:
            continue
        ranked.append((rank, min(apart / PAIR_LEAVES_SECONDS, 1.0) - chance, len(ranked), a, b))
    return [(a, b, rank in (_Rank.LATE_PARTNER, _Rank.LEFT_OVER)) for rank, _, _, a, b in sorted(ranked)]


def _left_together(a: Flip, b: Flip, deal: Deal, steals: bool) -> bool:
    # A back is missed a while after it has left. If that was before the face came up, the face was a steal.
    delay = NOTICED_SECONDS if steals and not deal.missed_in_blindness(b) else 0
    if a.seen and not b.seen and b.end - delay < a.up:
        return False
    seen = a.seen or b.seen or deal.missed_in_blindness(a)
    return abs(a.end - b.end) <= (PAIR_LEAVES_SECONDS if seen else UNSEEN_PAIR_SECONDS)
