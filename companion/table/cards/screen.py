"""Notices something in front of the camera that is so large that cards can be played behind it."""

from collections.abc import Sequence

from companion.table.cards.track import Track
from companion.table.motion.scene import Scene

# With more of it hidden, a card can be turned unnoticed.
HIDDEN_COVER = 0.4


class Screen:
    def __init__(self) -> None:
        self._hidden: dict[Track, float] = {}
        """Since when each has been."""

    def note(self, scene: Scene, cards: Sequence[Track]) -> None:
        """Call this once this frame's sightings have been given to the cards."""
        hidden = (card for card in cards if card.belief.covered or card.belief.cover > HIDDEN_COVER)
        self._hidden = {card: self._hidden.get(card, scene.time) for card in hidden}
        if not self._hidden:
            scene.note_all_in_view()

    def has_stood(self, scene: Scene, seconds: float) -> bool:
        hidden = [card.outline for card, since in self._hidden.items() if scene.time - since > seconds]
        return bool(hidden) and scene.is_screened(*hidden)
