"""The one assignment: which card each sighting is, by distance, side and time."""

from collections.abc import Sequence
from dataclasses import replace

from companion.table.cards.track import STILL_SHARE, Observation, Sighting, Track
from companion.table.plane.layout import Layout
from companion.table.plane.outline import (
    SAME_CARD_WIDTHS,
    middle,
    one_card,
    same_outline,
    share_under,
    size,
    widths_apart,
)

# How far a card may be from its place, in widths: if that place is only hidden; if it is seen without the
# card, which may have been turned over its edge; and if a face is carried off it or held above it.
HIDDEN_REACH, MISSING_REACH, CARRIED_REACH = 0.8, 2.2, 1.6
# A change of side counts as this much further.
TURNING = 0.25
# The fit of a card that is where it was beats that of any other.
STAYED = 2 * MISSING_REACH
# A face within this many widths of where it was has not moved.
UNMOVED = 0.25
# A card that looks this much larger than it did is in a hand.
GROWN = 1.1
# A card that lies flat on this share of a place has that place.
TAKES_PLACE = 0.3
# A card that stays this long has been put down, and is not on its way somewhere.
LAID_SECONDS = 0.5
# A row that closes up shows its new back first, and its gap up to this much later.
CLOSING_UP_SECONDS = 10.0


def assign(tracks: Sequence[Track], seen: Observation, layout: Layout) -> dict[Track, Sighting]:
    """Cards choose first, the best fit before the rest. Strays keep what is left on their own places."""
    unchanged = set(seen.unchanged)
    cards = [track for track in tracks if track.card is not None and track not in unchanged]
    strays = [track for track in tracks if track.card is None]
    offers = []
    for sighting in seen.sightings:
        there = [stray for stray in strays if one_card(stray.outline, sighting.outline)]
        since = min((stray.born for stray in there if not _is_above(sighting, stray)), default=seen.time)
        for card in cards:
            left = seen.glances[card].bare if card in seen.glances else card.belief.away
            if left and not sighting.surely_a_card:
                continue  # The look at its own place knows that place's past, and is the better.
            if (card, sighting) in seen.unlike:
                continue
            beneath = (card, sighting) in seen.beneath and not card.belief.away
            # What is raised or turned may be a card whose place this very frame has shown bare.
            moved = left and (sighting.raised or (sighting.face_up and not card.face_up))
            known = replace(card, belief=replace(card.belief, away=True)) if moved else card
            fit = _fit(known, sighting, since, seen.time, beneath, layout)
            offers.append((1, fit if fit > 0 else _last_resort(card, sighting, tracks), card, sighting))
        offers += [
            (0, 1 / (1 + widths_apart(stray.outline, sighting.outline)), stray, sighting) for stray in there
        ]
    assigned: dict[Track, Sighting] = {}
    for _, fit, track, sighting in sorted(offers, key=lambda offer: offer[:2], reverse=True):
        if fit > 0 and track not in assigned and sighting not in assigned.values():
            assigned[track] = sighting
    return assigned


def _is_above(sighting: Sighting, stray: Track) -> bool:
    """A card can be held over a biscuit. But a pile seems raised too, once the light on it flickers."""
    pile = not (sighting.face_up or stray.face_up) and same_outline(stray.outline, sighting.outline)
    return sighting.raised and not pile


def _is_at_home(card: Track, sighting: Sighting) -> bool:
    places = (place for place in (card.outline, card.home) if place is not None)
    return any(widths_apart(place, sighting.outline) < UNMOVED for place in places)


def _last_resort(card: Track, sighting: Sighting, tracks: Sequence[Track]) -> float:
    """Just above 0 if it can be that card after all, because a card was followed to a wrong place."""
    if not (sighting.plain and sighting.novel and sighting.surely_a_card) or card.face_up == sighting.face_up:
        return 0
    # It was held low over its neighbours, which keep that place from looking bare.
    home = card.outline if card.home is None else card.home
    came_home = widths_apart(home, sighting.outline) < UNMOVED < widths_apart(home, card.outline)
    # Two cards that are turned at once can swap numbers. Then a back seems buried, and a face is over.
    faces = (t.outline for t in tracks if t.card is not None and t.face_up and not t.belief.away)
    buried = widths_apart(card.outline, sighting.outline) < MISSING_REACH and any(
        share_under(card.outline, face) > 2 * TAKES_PLACE and not one_card(face, sighting.outline)
        for face in faces
    )
    return 1e-6 * (came_home or (buried and not card.face_up))


def _fit(card: Track, sighting: Sighting, since: float, now: float, beneath: bool, layout: Layout) -> float:
    """Above 0 if it can be that card, and the higher the likelier. It has been there `since` that time."""
    face_at = card.outline if card.shown is None and card.face_up and not card.belief.away else card.shown
    if face_at is not None and sighting.face_up and widths_apart(face_at, sighting.outline) < UNMOVED:
        # It is still there or in that hand, whatever lies below. Of a back that never left, that is a guess.
        return STAYED if card.face_up else STAYED - 2 * TURNING if card.belief.away else HIDDEN_REACH
    apart = widths_apart(card.outline, sighting.outline)
    if apart < UNMOVED and not (card.face_up or card.belief.away):
        # A card that is missing nearby would not come to lie exactly there.
        if not sighting.face_up and (sighting.plain or same_outline(card.outline, sighting.outline)):
            return STAYED
        if sighting.face_up and sighting.plain and same_outline(card.outline, sighting.outline):
            return STAYED - TURNING
    turned_back = card.face_up and not (sighting.face_up or sighting.held or card.belief.gone_seconds)
    if turned_back and sighting.novel and same_outline(card.outline, sighting.outline):
        return STAYED - TURNING
    if card.face_up != sighting.face_up and not (sighting.novel or _is_at_home(card, sighting)):
        return 0  # It was there before the card was turned, as a figure of the cloth is.
    if sighting.in_motion and not (card.belief.away or card.face_up or apart < SAME_CARD_WIDTHS):
        return 0  # In the air between two hidden places, it may be from either.
    covers = share_under(card.outline, sighting.outline) if apart < MISSING_REACH else 0
    in_centre = layout.holds(middle(sighting.outline))
    slid = card.belief.away and in_centre and not (card.face_up or sighting.face_up or sighting.raised)
    # A card that is turned leaves its place for a moment too.
    closed_up = slid and card.belief.gone_seconds >= 1 and sighting.moving < STILL_SHARE
    came = min(since, now - sighting.rested) if card.belief.away else since
    if came < card.seen - CLOSING_UP_SECONDS * closed_up and covers < 2 * TAKES_PLACE:
        return 0  # Both were there at once.
    laid = sighting.novel and now - since >= LAID_SECONDS
    arrived = (closed_up or laid) if slid and not sighting.in_motion else sighting.novel
    if covers <= TAKES_PLACE and not (sighting.surely_a_card and arrived):
        return 0  # Away from the card's place, it may be the pattern of the cloth, or an uncounted back.
    if sighting.raised and not (sighting.surely_a_card or card.face_up or card.belief.away):
        return 0  # Above a back that was never seen to leave, it may be a pale sleeve.
    if card.face_up and not (sighting.raised or covers > TAKES_PLACE or in_centre):
        return 0  # It has gone onto a pile.
    reach, shown = HIDDEN_REACH, sighting.raised and covers > TAKES_PLACE / 2
    if card.belief.away or (covers > TAKES_PLACE and not sighting.raised):
        reach = MISSING_REACH
    elif sighting.face_up and (sighting.held if card.face_up else shown and not sighting.in_motion):
        reach = CARRIED_REACH
    fit = reach - apart - TURNING * (card.face_up != sighting.face_up) - HIDDEN_REACH * beneath
    if card.belief.away and not card.face_up and fit > 0:
        fit += HIDDEN_REACH  # Unlike a face, it cannot have been taken, so it must be somewhere.
    elif card.belief.away and sighting.face_up:
        fit -= card.belief.gone_seconds  # The longer a face has been out of sight, the likelier it was taken.
    elif not card.belief.away and (sighting.raised or size(sighting.outline) > GROWN * size(card.outline)):
        fit /= 2  # It is likelier one that has left its place, and is held above this one.
    # A back can be slid and turned before it is known in its new place.
    slid |= card.belief.away and not card.face_up and in_centre and laid and sighting.plain
    return max(fit, slid * TURNING / (1 + apart))
