"""Which cards may be shown as photos: those that everyone at the table can see as well. No Qt."""

from companion.pipeline.snapshot import Sight, Snapshot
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
        return tuple(
            card for card, time in self._last_seen.items() if snapshot.time - time <= _COVERED_SECONDS
        )
