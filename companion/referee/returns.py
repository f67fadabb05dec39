"""Says where a back that has appeared in the centre came from: a play that is undone, or a slid card."""

from itertools import permutations

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import Card, Deal, Flip, Play

# Backs that appear later than this may be piles or the next deal, and undo a turn only once they are turned.
PAIR_BACK_SECONDS = 12.0
FALSE_PAIR_BACK_SECONDS = 45.0
UNLIKE = 0.1
# A slid back is missed in its old place and noticed in its new one within this time of each other.
SLID_SECONDS = 20.0


def find_slid(plays: list[Play], vanished: list[Flip], deal: Deal, evidence: Evidence) -> dict[Card, Flip]:
    """Cards that seemed to be put back, each with the back that went missing when it was slid there."""
    slid: dict[Card, Flip] = {}
    for card in deal.returned if vanished else ():
        owed = (
            flip.card
            for play in plays
            for flip in play.flips
            if flip.taken and 0 <= card.joined - flip.end < _patience(play, evidence)
        )
        if not card.flips or any(evidence.resemblance(card, other) >= UNLIKE for other in owed):
            continue
        chances = {
            flip: evidence.resemblance(card, flip.card)
            for flip in vanished
            if abs(flip.end - card.joined) < SLID_SECONDS and flip not in slid.values()
        }
        if chances and max(chances.values()) >= UNLIKE:
            slid[card] = max(chances, key=chances.__getitem__)
    return slid


def credit_returns(
    plays: list[Play], returned: list[Card], deal: Deal, evidence: Evidence, steals: bool
) -> None:
    hidden = {flip.card.successor: flip.card for flip in deal.vanished}
    emptied = deal.emptied
    played_out = sum(card.returned is None for card in deal.centre.values()) <= 2
    for card in returned:
        card.was = hidden.get(card)
        if card.removed or card in hidden or (emptied and card.doubtful):
            continue
        could_be = [play for play in plays if not (steals and _was_slid(card, play, returned, evidence))]
        play = _returned_from(card, could_be, plays, evidence)
        if play and not (played_out and _is_gathered(card, play, plays, evidence, steals)):
            play.returned.append(card)
    for play in plays:
        if play.returned:
            _identify(play, evidence)


def _is_latest(play: Play, card: Card, plays: list[Play]) -> bool:
    return not any(
        play.time < other.time < (card.returned or 0.0) for other in plays if len(other.flips) == 2
    )


def _is_gathered(card: Card, play: Play, plays: list[Play], evidence: Evidence, steals: bool) -> bool:
    """Piles are pushed to the centre after the last turn. They undo only that one, and no true pair."""
    if any(other.time >= (card.returned or 0.0) and (steals or len(other.flips) == 2) for other in plays):
        return False
    true = len(play.flips) == 2 and evidence.chance(play.flips[0].card, play.flips[1].card) > NO_IDEA
    return true or not _is_latest(play, card, plays)


def _identify(play: Play, evidence: Evidence) -> None:
    """Say which of the play's cards each returned one is: by its looks, or else by where it lies."""

    def fit(taken: tuple[Card, ...]) -> float:
        pairs = zip(play.returned, taken, strict=False)
        return sum(evidence.resemblance(new, old) + 0.1 * (old.successor is new) for new, old in pairs)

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
    chances = [evidence.resemblance(card, flip.card) for flip in play.flips]
    waited = (card.returned or 0.0) - max(flip.end for flip in play.flips)
    if len(play.flips) == 2 and evidence.chance(play.flips[0].card, play.flips[1].card) <= NO_IDEA:
        # Both cards of a false pair come back, so one that comes alone proves little.
        both = all(
            any(evidence.resemblance(new, flip.card) > NO_IDEA for new in returned) for flip in play.flips
        )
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
    recent = [play for play in owing if time - play.time < FALSE_PAIR_BACK_SECONDS]
    alike = [play for play in recent if any(evidence.resemblance(card, f.card) >= UNLIKE for f in play.flips)]
    owing = alike or owing
    own = [play for play in owing if any(flip.card.successor is card for flip in play.flips)]
    false = [play for play in owing if _is_false_pair(play, evidence)]
    latest = owing[-1]
    at_once = _is_latest(latest, card, plays)
    if at_once and (latest in own or latest in false):
        return latest
    if false and (card.flips or any(play in own for play in false)):
        return false[-1]
    if card.flips:
        return (own or owing)[-1]
    if at_once and len(latest.flips) == 2:
        return latest
    return false[-1] if false else None
