"""Keeps the hints that a back was turned too while a face lay open, where they were too weak to believe."""

from collections import defaultdict
from collections.abc import Sequence

from companion.table.cards.associate import CARRIED_REACH, TAKES_PLACE
from companion.table.cards.track import Observation, Sighting, Track
from companion.table.plane.outline import share_under, widths_apart

# A second out of its place counts as one, and so does one sure look at a face. In simulated games, half of
# the cards that were turned unnoticed reach this, and an untouched back does beside one face in a hundred.
SUSPICIOUS = 1.3


class Suspects:
    def __init__(self) -> None:
        self._beside: dict[Track, defaultdict[Track, float]] = {}
        """For each face, the hints against each back since that face came up."""
        self._time = 0.0

    def note(self, seen: Observation, tracks: Sequence[Track]) -> None:
        """Call this once the frame's sightings have been given to the tracks."""
        seconds, self._time = seen.time - self._time, seen.time
        faces = [track for track in tracks if track.card is not None and track.face_up]
        backs = [track for track in tracks if track.card is not None and not track.face_up]
        if not (faces and backs):
            return
        hints = [(back, seconds) for back in backs if back.belief.away]
        owners = {track.sighting: track for track in tracks if track.sighting}
        for sighting in seen.sightings:
            back = owners.get(sighting) or min(backs, key=lambda t: widths_apart(t.outline, sighting.outline))
            if back in backs and _may_be_its_face(back, sighting, faces):
                hints.append((back, _weight(sighting)))
        for face in faces:
            for back, weight in hints:
                self._beside.setdefault(face, defaultdict(float))[back] += weight

    def beside(self, face: Track, cards: Sequence[Track]) -> int | None:
        """Which of the cards was likeliest turned along with this one, which is no longer face up."""
        hints = self._beside.pop(face, defaultdict(float))
        backs = [card for card in cards if not card.face_up and hints[card] >= SUSPICIOUS]
        return max(backs, key=hints.__getitem__).card if backs else None


def _may_be_its_face(back: Track, sighting: Sighting, faces: Sequence[Track]) -> bool:
    near = widths_apart(back.outline, sighting.outline) < CARRIED_REACH
    return (
        near
        and sighting.novel
        and all(share_under(sighting.outline, face.shown_at) < TAKES_PLACE for face in faces)
    )


def _weight(sighting: Sighting) -> float:
    """The chance of a face. As for a belief, it counts less under a hand or in motion."""
    chance = sighting.face_odds / (1 + sighting.face_odds)
    return chance * max(1 - 2 * sighting.found.cover, 0) * (0.5 if sighting.in_motion else 1)
