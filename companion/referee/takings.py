"""Makes sense of what grouping leaves over: lone cards, cards taken unseen, and cards put back."""

from dataclasses import replace
from itertools import combinations, permutations

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import Card, Deal, Flip, Play
from companion.referee.grouping import (
    BRIEFEST_STEAL_SECONDS,
    TOGETHER_SECONDS,
    is_glint,
    other_seat,
)

# Some players turn their cards face down before they pick them up.
PICK_UP_SECONDS = 5.0
# The cards of a pair leave together, but a back that has gone can take this long to be missed. Even in
# Memo Extreme that is likelier than a whole steal going unseen.
PAIR_LEAVES_SECONDS = 20.0
# Two backs that nobody saw turned must leave closer together, or they were no cards at all.
UNSEEN_PAIR_SECONDS = 5.0
# Backs that appear later than this may be piles or the next deal, and undo a turn only once they are turned.
PAIR_BACK_SECONDS = 12.0
FALSE_PAIR_BACK_SECONDS = 45.0
UNLIKE = 0.1
# A slid back is missed in its old place and noticed in its new one within this time of each other.
SLID_SECONDS = 20.0


def find_plays(grouped: list[Play], deal: Deal, evidence: Evidence, steals: bool) -> list[Play]:
    """The plays of a round, in order."""
    plays = _sort_out_lone_cards(grouped, steals)
    # A back that was gone only for a while had been hidden.
    vanished = [flip for flip in deal.vanished if flip.card.successor is None]
    slid = _found_anew(plays, vanished, deal, evidence)
    vanished = _pick_up(plays, [flip for flip in vanished if flip not in slid.values()])
    plays = _pair_leftovers(plays, vanished, deal, evidence, steals)
    plays.sort(key=lambda play: play.time)
    _credit_returns(plays, [card for card in deal.returned if card not in slid], deal, evidence, steals)
    return plays


def _found_anew(plays: list[Play], vanished: list[Flip], deal: Deal, evidence: Evidence) -> dict[Card, Flip]:
    """Cards that seemed to be put back, each with the back that went missing when it was slid there."""
    slid: dict[Card, Flip] = {}
    for card in deal.returned if vanished else ():
        owed = (
            flip.card
            for play in plays
            for flip in play.flips
            if flip.taken and 0 <= card.joined - flip.end < _patience(play, evidence)
        )
        if not card.flips or any(evidence.chance(card, other) >= UNLIKE for other in owed):
            continue
        chances = {
            flip: evidence.chance(card, flip.card)
            for flip in vanished
            if abs(flip.end - card.joined) < SLID_SECONDS and flip not in slid.values()
        }
        if chances and max(chances.values()) >= UNLIKE:
            slid[card] = max(chances, key=chances.__getitem__)
    return slid


def _sort_out_lone_cards(grouped: list[Play], steals: bool) -> list[Play]:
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
        elif is_glint(flip):
            continue
        elif flip.card.was_none or any(later.echo_of is flip for later in flip.card.flips):
            play.maybe_flicker = True
        elif flip.down and len(last) == 2:
            if left_up := _left_up(last, flip):
                play.flips = last = (_borrow(left_up, flip.up), flip)
            else:
                play.third = _is_third(last, flip, steals)
        plays.append(play)
    return plays


def _absorb(echoes: tuple[Flip, ...]) -> None:
    for echo in echoes:
        if flip := echo.echo_of:
            flip.glances += echo.glances
            flip.end, flip.taken, flip.end_reach = echo.end, echo.taken, echo.end_reach
            flip.card.flips.remove(echo)
            for later in flip.card.flips:
                later.echo_of = flip if later.echo_of is echo else later.echo_of


def _left_up(last: tuple[Flip, ...], lone: Flip) -> Flip | None:
    """The card of the last miss that the next player used, so that it was never seen to go down."""
    gone, stayed = sorted(last, key=lambda flip: flip.end)
    ended_together = stayed.down and stayed.end > lone.up and abs(stayed.end - lone.end) < TOGETHER_SECONDS
    return stayed if gone.down and gone.end < lone.up - TOGETHER_SECONDS and ended_together else None


def _is_third(last: tuple[Flip, ...], lone: Flip, steals: bool) -> bool:
    if all(flip.taken for flip in last):
        return False  # Nobody who has a pair looks further, and its places can stay hidden after it has gone.
    first_end, last_end = sorted(flip.end for flip in last)
    same_seat = min(other_seat(flip, lone) for flip in last) < 0.5
    if steals:
        # Otherwise it is the next player's steal, begun early.
        return same_seat and lone.up < first_end and lone.end < last_end + TOGETHER_SECONDS
    # A pair leaves together, even if one of its places is seen to be bare only later.
    kept = any(flip.taken and flip.end <= lone.up for flip in last)
    return lone.up < first_end or (same_seat and lone.up < last_end and not kept)


def _borrow(flip: Flip, up: float) -> Flip:
    """The later part of a flip that served in two turns."""
    return replace(flip, key=f"{flip.key}r", up=up, reach=None)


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


def _pair_leftovers(
    plays: list[Play], vanished: list[Flip], deal: Deal, evidence: Evidence, steals: bool
) -> list[Play]:
    lone = {play.flips[0]: play for play in plays if len(play.flips) == 1 and play.flips[0].taken}
    lent = _taken_from_misses(plays, evidence)
    loose = dict.fromkeys([*lone, *lent, *vanished])
    last_seen = max((play.time for play in plays), default=0.0)
    made = []
    for a, b in _likeliest_pairs(list(loose), deal, evidence, steals, last_seen):
        if a in loose and b in loose and not (steals and a in lone and b in lone):
            del loose[a], loose[b]
            start = a.up if a in lone else b.up
            flips = [_lend(flip, start) if flip in lent else flip for flip in (a, b)]
            made.append(Play(flips[0].key, tuple(sorted(flips, key=lambda flip: (not flip.seen, flip.up)))))
    if steals:
        unseen = [_lend(flip, flip.end) if flip in lent else flip for flip in loose if flip not in lone]
        made += [Play(flip.key, (flip,)) for flip in unseen]
    used = {play for flip, play in lone.items() if flip not in loose}
    return [play for play in plays if play not in used] + made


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
    later = _borrow(flip, max(up, flip.up))
    flip.taken = False
    return later


def _likeliest_pairs(
    loose: list[Flip], deal: Deal, evidence: Evidence, steals: bool, last_seen: float
) -> list[tuple[Flip, Flip]]:
    ranked: list[tuple[float, int, Flip, Flip]] = []
    for a, b in combinations(loose, 2):
        apart = abs(a.end - b.end)
        if apart > PAIR_LEAVES_SECONDS or a.card is b.card or (a.seen and not b.seen and b.end < a.up):
            continue
        if not (a.seen or b.seen) and apart > UNSEEN_PAIR_SECONDS and not deal.missed_in_blindness(a):
            continue
        chance = evidence.chance(a.card, b.card)
        tidied_away = not a.seen and a.end > last_seen
        if chance >= SURELY_DIFFER or not (steals or tidied_away):
            ranked.append((apart / PAIR_LEAVES_SECONDS - chance, len(ranked), a, b))
    return [(a, b) for _, _, a, b in sorted(ranked)]


def _credit_returns(
    plays: list[Play], returned: list[Card], deal: Deal, evidence: Evidence, steals: bool
) -> None:
    hidden = {flip.card.successor for flip in deal.vanished}
    emptied = deal.emptied
    for card in returned:
        if card.removed or card in hidden or (emptied and card.doubtful):
            continue
        could_be = [play for play in plays if not (steals and _was_slid(card, play, returned, evidence))]
        if play := _returned_from(card, could_be, plays, evidence):
            play.returned.append(card)
    for play in plays:
        if play.returned:
            _identify(play, evidence)


def _identify(play: Play, evidence: Evidence) -> None:
    """Say which of the play's cards each returned one is: by its looks, or else by where it lies."""

    def fit(taken: tuple[Card, ...]) -> float:
        pairs = zip(play.returned, taken, strict=False)
        return sum(evidence.chance(new, old) + 0.1 * (old.successor is new) for new, old in pairs)

    taken = max(permutations(flip.card for flip in play.flips if flip.taken), key=fit)
    for new, old in zip(play.returned, taken, strict=False):
        new.was = old


def _is_false_pair(play: Play, evidence: Evidence) -> bool:
    return len(play.flips) == 2 and evidence.chance(play.flips[0].card, play.flips[1].card) < SURELY_DIFFER


def _patience(play: Play, evidence: Evidence) -> float:
    return FALSE_PAIR_BACK_SECONDS if _is_false_pair(play, evidence) else PAIR_BACK_SECONDS


def _was_slid(card: Card, play: Play, returned: list[Card], evidence: Evidence) -> bool:
    """Whether a card that has appeared came too late, or shows the wrong loot, to be one of this play's."""
    if not card.flips or any(flip.card.successor is card for flip in play.flips):
        return False
    chances = [evidence.chance(card, flip.card) for flip in play.flips]
    waited = (card.returned or 0.0) - max(flip.end for flip in play.flips)
    if len(play.flips) == 2 and evidence.chance(play.flips[0].card, play.flips[1].card) <= NO_IDEA:
        # Both cards of a false pair come back, so one that comes alone proves little.
        both = all(any(evidence.chance(new, flip.card) > NO_IDEA for new in returned) for flip in play.flips)
        return waited > FALSE_PAIR_BACK_SECONDS and not (both and len(returned) > 1)
    return waited > PAIR_BACK_SECONDS or max(chances) < UNLIKE


def _returned_from(card: Card, could_be: list[Play], plays: list[Play], evidence: Evidence) -> Play | None:
    time = card.returned or 0.0
    owing = [
        play
        for play in could_be
        if sum(flip.taken and flip.end <= time for flip in play.flips) > len(play.returned)
        and (card.flips or time - max(flip.end for flip in play.flips) < _patience(play, evidence))
    ]
    if not owing:
        return None
    own = [play for play in owing if any(flip.card.successor is card for flip in play.flips)]
    false = [play for play in owing if _is_false_pair(play, evidence)]
    latest = owing[-1]
    at_once = not any(latest.time < play.time < time and len(play.flips) == 2 for play in plays)
    if at_once and (latest in own or latest in false):
        return latest
    if false and (card.flips or any(play in own for play in false)):
        return false[-1]
    if card.flips:
        return (own or owing)[-1]
    if at_once and len(latest.flips) == 2:
        return latest
    return false[-1] if false else None
