"""Which cards may be shown as photos: those that everyone at the table can see as well. No Qt."""

from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.game import Game
from companion.review.asked import cards_this_turn
from companion.table.view import Phase

_COVERED_SECONDS = 0.5
"""A hand may pass over a card for this long. After that it may have turned the card back."""


class FaceUpCards:
    def __init__(self) -> None:
        self._last_seen: dict[int, float] = {}

    def update(self, snapshot: Snapshot) -> tuple[int, ...]:
        """In the order in which they were turned."""
        watching = snapshot.sight is Sight.SEEING and snapshot.table.phase is Phase.PLAYING
        up = {each.place.card: each for each in snapshot.table.outlines if each.face_up and watching}
        self._last_seen = {card: time for card, time in self._last_seen.items() if card in up}
        self._last_seen |= {card: snapshot.time for card, outline in up.items() if not outline.covered}
        own = _latest_cards(snapshot.game) if snapshot.game else ()
        in_view = (card for card, time in self._last_seen.items() if snapshot.time - time <= _COVERED_SECONDS)
        return tuple(card for card in in_view if card in own)


def _latest_cards(game: Game) -> list[int]:
    """Those that the words beside them speak of, and not a pair that was left lying."""
    return cards_this_turn(game) or [card.card for turn in game.turns[-1:] for card in turn.cards]
