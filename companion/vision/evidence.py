"""Adds up what many looks say about whether two cards match."""

from dataclasses import dataclass

from companion.vision.patch import probability

# Looks at one card share its faults, so they are averaged and not summed; this many of the best are enough.
COMPARISONS_KEPT = 5
# Cards less likely to match than this are left out of a likeness.
NEGLIGIBLE = 0.002
# Most pairs of cards differ by these log odds on every look, and need no more than one note.
BEYOND_DOUBT = -6.5


@dataclass(frozen=True)
class Seen:
    name: str
    likeness: dict[int, float]
    """For the other cards known: the probability that they match this one. Those left out surely differ."""
    quality: float
    """From 0 to 1: how well the card could be seen."""


class Ledger:
    def __init__(self) -> None:
        self._pairs: dict[int, dict[int, list[tuple[float, float]]]] = {}

    def note(self, card: int, other: int, log_odds: float, quality: float) -> None:
        notes = self._pairs.setdefault(card, {}).setdefault(other, [])
        if len(notes) == 1 and max(notes[0][1], log_odds) < BEYOND_DOUBT:
            return
        self._pairs.setdefault(other, {})[card] = notes
        # A bad look spoils a match far more often than it invents one, so a match weighs more.
        notes.insert(0, (round(quality**2, 2) * (2 if log_odds > 0 else 1) + 1e-3, log_odds))
        notes.sort(key=lambda note: -note[0])
        del notes[COMPARISONS_KEPT:]

    def likeness(self, card: int) -> dict[int, float]:
        likeness = {}
        for other, notes in self._pairs.get(card, {}).items():
            if len(notes) > 1 or notes[0][1] >= BEYOND_DOUBT:
                chance = probability(sum(w * log_odds for w, log_odds in notes) / sum(w for w, _ in notes))
                if chance > NEGLIGIBLE:
                    likeness[other] = chance
        return likeness

    def forget(self, card: int) -> None:
        for other in self._pairs.pop(card, {}):
            del self._pairs[other][card]
