"""Says what a card is that the centre does not have: dealt late, put back, shown, a pile, or a new deal."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from companion.table.cards.associate import CARRIED_REACH, LAID_SECONDS
from companion.table.cards.track import Sighting, Track
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, one_card, share_under, widths_apart

# A card that is put back on its place this soon is the one that was taken from there.
PUT_BACK_SECONDS = 4.0
# The two cards of a pair come back within this time of each other. A single heap is someone's pile.
PAIR_BACK_SECONDS = 20.0
# The deal goes on as long as new backs lie this near to the others.
BESIDE_CARD_WIDTHS = 4.5
# This many cards do not appear in the centre in `PAIR_BACK_SECONDS`, unless they are being dealt.
NEW_DEAL_CARDS = 6


class Fate(Enum):
    GONE = auto()
    DEALT = auto()
    PUT_BACK = auto()
    SHOWN = auto()
    PILE = auto()


class Strays:
    def __init__(self) -> None:
        self.piles: list[Track] = []
        """Where piles were begun. An untidy heap is soon no card any more, so its place is kept apart."""
        self._explained: dict[Track, bool] = {}
        """Whether each lay face up then."""
        self._lay_face_down: set[Track] = set()
        self._lifted: Track | None = None
        """The last lone back that has left the centre. It may be about to come down face up."""

    def admits(self, sighting: Sighting, cards: Sequence[Track]) -> bool:
        """Whether a sighting that is no known card is worth following."""
        free = all(card.belief.away or share_under(sighting.outline, card.outline) < 0.4 for card in cards)
        return (
            free
            and sighting.novel
            and not sighting.held
            and sighting.surely_a_card
            and sighting.found.cover < 0.3
        )

    def are_a_new_deal(
        self,
        time: float,
        strays: Sequence[Track],
        cards: Sequence[Track],
        taken: Sequence[Track],
        layout: Layout,
    ) -> bool:
        if len(strays) + len(cards) < NEW_DEAL_CARDS:
            return False
        new = [
            t
            for t in (*strays, *cards)
            if time - t.born < PAIR_BACK_SECONDS and t.seen - t.born >= LAID_SECONDS
        ]
        if not taken:  # Cards with another back are laid out, so this deal was a pattern or is given up.
            return sum(track.card is None and track.face_up for track in new) >= NEW_DEAL_CARDS - 2
        laid = sum(track.born > taken[0].seen and layout.holds(middle(track.outline)) for track in new)
        if sum(card.born < taken[-1].seen for card in cards) <= 2:
            # With hardly a card left, the next deal may lie anywhere. Piles are begun only by taking cards.
            laid = max(laid, sum(track.born > taken[-1].seen + PUT_BACK_SECONDS for track in new) - 2)
        # Cards that were slid all at once are new in their places, but as many others are missing.
        return laid >= NEW_DEAL_CARDS + sum(card.belief.covered or card.belief.away for card in cards)

    def fates(
        self,
        time: float,
        strays: Sequence[Track],
        cards: Sequence[Track],
        taken: Sequence[Track],
        layout: Layout,
    ) -> Iterator[tuple[Track, Fate]]:
        self._lay_face_down.intersection_update(strays)
        for stray in strays:
            if stray.card is not None:
                continue
            laid = not stray.disowned and stray.seen - stray.born >= LAID_SECONDS
            if laid and stray.confirmed and not stray.face_up:
                self._lay_face_down.add(stray)  # A biscuit under a hand is only half a back.
            if stray.belief.away or (
                stray.belief.covered and time - stray.seen > PUT_BACK_SECONDS and not stray.disowned
            ):
                if not self._explained.pop(stray, stray.face_up) and layout.holds(middle(stray.outline)):
                    self._lifted = stray
                yield stray, Fate.GONE
            elif self._explained.get(stray) and not stray.face_up:
                del self._explained[stray]  # Turned down, it may be something else.
            elif stray.face_up and stray in self._lay_face_down and layout.holds(middle(stray.outline)):
                # Nobody turns a pile over, so this back was slid, put back, or overlooked by the deal.
                yield stray, Fate.PUT_BACK if taken else Fate.DEALT
            elif stray in self._explained:
                continue
            elif stray.face_up and stray.confirmed and self._was_lifted(stray):
                self._lifted = None
                yield stray, Fate.PUT_BACK if taken else Fate.DEALT
            elif laid and not stray.belief.covered:
                yield from self._explain(time, stray, [*strays, *cards], taken, layout)

    def _was_lifted(self, face: Track) -> bool:
        back = self._lifted
        return (
            back is not None
            and 0 < face.born - back.seen < PUT_BACK_SECONDS
            and widths_apart(back.outline, face.outline) < CARRIED_REACH
        )

    def _explain(
        self, time: float, stray: Track, tracks: Sequence[Track], taken: Sequence[Track], layout: Layout
    ) -> Iterator[tuple[Track, Fate]]:
        cards = [track for track in tracks if track.card is not None]
        in_centre = layout.holds(middle(stray.outline))
        # While a card is out of sight this may be that card, slid or on its way to the first pile.
        unseen = [
            card
            for card in cards
            if card.belief.away or (card.belief.covered and card.seen > stray.born - PUT_BACK_SECONDS)
        ]
        if not stray.face_up and not taken:
            if any(widths_apart(stray.outline, card.outline) <= BESIDE_CARD_WIDTHS for card in cards):
                waits = any(card.belief.away or (card.face_up and not in_centre) for card in cards) or (
                    unseen and time - stray.born < PUT_BACK_SECONDS
                )
                yield from [] if waits else [(stray, Fate.DEALT)]
                return
        elif not stray.face_up and in_centre:
            if unseen and time - stray.born < PUT_BACK_SECONDS:
                return
            if put_back := _put_back(time, stray, tracks, taken, layout):
                self.piles = [
                    pile
                    for pile in self.piles
                    if not any(one_card(pile.outline, t.outline) for t in put_back)
                ]
                yield from ((track, Fate.PUT_BACK) for track in put_back if track.card is None)
                return
        elif in_centre and _is_half_back(time, cards, taken):
            yield stray, Fate.PUT_BACK  # It lay under a hand from when it came back until it was turned.
            return
        self._explained[stray] = stray.face_up
        if stray.face_up and in_centre:
            yield stray, Fate.SHOWN
        elif taken and all(widths_apart(pile.outline, stray.outline) > 1 for pile in self.piles):
            self.piles.append(Track(stray.outline))
            yield stray, Fate.PILE


def _is_half_back(time: float, cards: Sequence[Track], taken: Sequence[Track]) -> bool:
    """Whether just one card has lately come back of two faces that left together."""
    pair = [card for card in taken[-2:] if card.face_up and taken[-1].seen - card.seen < LAID_SECONDS * 2]
    came = [card for card in cards if card.born > taken[-1].seen] if len(pair) == 2 else []
    return len(came) == 1 and time - came[0].born < PAIR_BACK_SECONDS


def _put_back(
    time: float, back: Track, tracks: Sequence[Track], taken: Sequence[Track], layout: Layout
) -> list[Track]:
    """A back with the other card of its pair, or else alone if it lies where a card has just been taken."""
    since = max(time - PAIR_BACK_SECONDS, taken[-1].seen - PUT_BACK_SECONDS)
    for other in tracks:
        lies = not (other.face_up or other.belief.covered or other.belief.away)
        if other is not back and other.born > since and lies and layout.holds(middle(other.outline)):
            return [other, back]
    just_left = (card for card in taken[-2:] if back.born - card.seen < PUT_BACK_SECONDS)
    return [back] if any(one_card(card.outline, back.outline) for card in just_left) else []
