"""Explains cards that have vanished and cards that have appeared, by each other where it can."""

from companion.table import events
from companion.table.centre import Centre
from companion.table.track import Track, one_card
from companion.vision.geometry import area, shared_area

# Longer than a hand of the table's own colour rests on a card before turning it.
FACE_GONE_SECONDS = 0.7
# A back that vanishes was more likely slid than taken, so wait for it to turn up elsewhere.
BACK_GONE_SECONDS = 2.5
# A card that is turned over its edge lands up to about its length away.
TURNED_OVER_CARD_WIDTHS = 1.6
# A stray that stays this long has been put down, and is not on its way somewhere.
LAID_SECONDS = 0.5
# A card that is put back on its place this soon is the one that was taken from there.
PUT_BACK_SECONDS = 4.0
# The two cards of a pair come back within this time of each other. A single heap is someone's pile.
PAIR_BACK_SECONDS = 20.0
CLOSING_UP_SECONDS = 10.0
FORGOTTEN_STRAY_SECONDS = 5.0
# The deal goes on as long as new backs lie this near to the others.
DEALT_BESIDE_CARD_WIDTHS = 4.5
# More backs than a pair, and most of what was left, do not vanish together in play.
GATHERED_CARDS = 3
# Nor do this many appear in the centre so quickly, or lie face up before any is won: cards are being dealt.
NEW_DEAL_CARDS = 6
NEW_DEAL_SECONDS = 15.0


def explain_changes(centre: Centre, time: float, catching_up: bool) -> bool:
    """Returns whether the centre is still in play. After blindness, any number of cards may be gone."""
    _follow_moves(centre, time)
    for track in list(centre.tracks):
        if track.card is None:  # One stray can bring another into the centre.
            _explain_stray(centre, track, time)
    cards = centre.cards
    if _dealing_anew(centre, time) if centre.taken else sum(card.face_up for card in cards) >= NEW_DEAL_CARDS:
        centre.events.append(events.Gathered(time))
        return False
    gone = [track for track in cards if track.bare_seconds]
    backs = [track for track in gone if not track.face_up]
    most = max(GATHERED_CARDS, len(cards) / 2)
    if centre.played and not catching_up and len(backs) >= most:
        if sum(track.bare_seconds >= BACK_GONE_SECONDS for track in backs) >= most:
            centre.events.append(events.Gathered(time))
            return False
        gone = [track for track in gone if track.face_up]
    for track in sorted(gone, key=lambda track: not track.face_up):
        patience = (
            BACK_GONE_SECONDS if centre.played and not (track.face_up or catching_up) else FACE_GONE_SECONDS
        )
        if track.bare_seconds >= patience:
            centre.take(track, time)
    return bool(centre.cards)


def _dealing_anew(centre: Centre, time: float) -> bool:
    new = [track for track in centre.tracks if time - track.born < NEW_DEAL_SECONDS and track.known]
    laid = sum(track.seen - track.born >= LAID_SECONDS and centre.layout.holds(track.at) for track in new)
    if sum(card.born < centre.taken[-1].seen for card in centre.cards) < GATHERED_CARDS:
        # With hardly a card left, the next deal may lie anywhere. Piles are begun only by taking cards.
        laid = max(laid, sum(track.born > centre.taken[-1].seen + PUT_BACK_SECONDS for track in new) - 2)
    # Cards that were slid all at once are new in their places, but as many others are missing.
    return laid >= NEW_DEAL_CARDS + sum(card.hidden_since is not None for card in centre.cards)


def _follow_moves(centre: Centre, time: float) -> None:
    missing = [track for track in centre.cards if track.hidden_since is not None]
    strays = [t for t in centre.tracks if (t.card is None or t.returned) and t.hidden_since is None]
    moves = [(card, stray) for card in missing for stray in strays if _could_be(centre, card, stray)]
    for card, stray in sorted(moves, key=lambda move: move[0].widths_from(move[1].at)):
        if card.hidden_since is not None and stray in centre.tracks:
            centre.follow(card, stray, time)


def _could_be(centre: Centre, card: Track, stray: Track) -> bool:
    if stray.seen == stray.born or stray.doubt:
        return False
    on_its_place = shared_area(card.corners, stray.corners) > 0.15 * area(card.corners)
    # Two cards cannot have lain on one place, so there it does not matter which was seen first.
    shifted = on_its_place and card.bare_seconds and not card.face_up
    if (stray.born < card.seen and not shifted) or stray.returned:
        # A row that closes up shows its new back first, and its gap last.
        row = not (card.face_up or stray.face_up) and card.seen - stray.born < CLOSING_UP_SECONDS
        return row and card.bare_seconds >= FACE_GONE_SECONDS and centre.layout.holds(stray.at)
    if not card.bare_seconds and not (on_its_place and stray.known):
        return False
    near = card.widths_from(stray.at) <= TURNED_OVER_CARD_WIDTHS
    if card.face_up:
        # Beside the centre, it has gone onto a pile.
        return near and (on_its_place or centre.layout.holds(stray.at))
    return near or (not stray.face_up and centre.layout.holds(stray.at))


def _explain_stray(centre: Centre, stray: Track, time: float) -> None:
    if _is_second_outline(centre, stray):
        centre.tracks.remove(stray)
        return
    if stray.hidden_since is not None:
        if stray.bare_seconds or time - stray.hidden_since > FORGOTTEN_STRAY_SECONDS:
            centre.tracks.remove(stray)
        return
    if stray.announced or stray.seen - stray.born < LAID_SECONDS or not stray.known:
        return
    if not stray.face_up and _joins(centre, stray, time):
        return
    stray.announced = True
    if stray.face_up and stray.last and centre.played and centre.layout.holds(stray.at):
        card = next(centre.numbers)
        look = centre.witness.read(card, stray.last, afresh=True)
        centre.witness.forget(card)
        centre.events.append(events.Shown(time, stray.place_as(card), look, stray.reach))
    elif centre.taken and all(pile.widths_from(stray.at) > 1 for pile in centre.piles):
        centre.piles.append(Track(stray.corners, time))
        centre.events.append(events.PileChanged(time, centre.layout.bearing(stray.at)))


def _is_second_outline(centre: Centre, stray: Track) -> bool:
    """Whether a card of the centre has its place. The stray would take that card's changes for its own."""
    return any(
        (card.hidden_since is None or stray.hidden_since is not None)
        and stray.widths_from(card.at) < 1
        and one_card(card.corners, stray.corners)
        for card in centre.cards
    )


def _joins(centre: Centre, back: Track, time: float) -> bool:
    """Take a new back into the centre, if it was dealt late or put back."""
    if not centre.taken:
        dealt = any(back.widths_from(card.at) <= DEALT_BESIDE_CARD_WIDTHS for card in centre.cards)
        # While a card is out of sight this may be that card, slid or on its way to the first pile.
        waiting = centre.played and any(
            card.face_up or card.hidden_since is not None for card in centre.cards
        )
        if dealt and not waiting:
            centre.join(back, time)
            if centre.played:
                centre.events.append(events.Added(time, back.place))
        return dealt
    if not centre.layout.holds(back.at):
        return False
    # A card that has long been hidden lies under a resting arm.
    perhaps_slid = any(
        card.hidden_since is not None
        and back.born - card.seen >= 0
        and (card.bare_seconds or back.born - card.seen < PUT_BACK_SECONDS)
        for card in centre.cards
    )
    if perhaps_slid and time - back.born < BACK_GONE_SECONDS:
        return True
    for card in centre.taken[-2:]:
        if back.born - card.seen < PUT_BACK_SECONDS and card.widths_from(back.at) < 0.5:
            _put_back(centre, back, time)
            return True
    others = [
        track
        for track in centre.tracks
        if track is not back
        and not track.face_up
        and track.hidden_since is None
        and time - track.born < PAIR_BACK_SECONDS
        and track.born > centre.taken[-1].seen - PUT_BACK_SECONDS
        and centre.layout.holds(track.at)
    ]
    for track in [*others[:1], back] if others else []:
        if track.card is None:
            _put_back(centre, track, time)
    return bool(others)


def _put_back(centre: Centre, back: Track, time: float) -> None:
    in_play = {card.card for card in centre.cards}
    lay_there = [
        card.card
        for card in centre.taken[-2:]
        if card.card not in in_play and card.widths_from(back.at) < 0.5
    ]
    centre.join(back, time, lay_there[0] if lay_there else None)
    assert back.card is not None
    back.returned = True
    # It may as well be the other card of the pair.
    centre.witness.forget(back.card)
    centre.events.append(events.Returned(time, back.place, back.reach))
