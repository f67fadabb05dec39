"""Decides how often a card that lies face up is read."""

import math
from collections.abc import Callable
from dataclasses import replace

from companion.table.events import Look
from companion.table.track import Sighting, Track

# A face is read until it has been seen well, but a finger that stays on it must not cost for ever.
MOST_LOOKS = 6
GOOD_LOOK = 0.85
BETTER = 0.03
SURE_FACE = 0.9
# For this long another reading of a face is a second opinion. Later it may be its partner, laid on top.
SECOND_OPINION_SECONDS = 0.7


class Looks:
    def __init__(self, read: Callable[[int, Sighting, bool], Look]) -> None:
        """`read` adds a sighting to what is known of a card's face, or begins afresh."""
        self._read = read
        self._told: dict[int, tuple[float, Look]] = {}
        """When each card was turned up, and the sum of the looks since."""

    def first(self, track: Track, sighting: Sighting, time: float) -> Look:
        assert track.card is not None
        look = self._read(track.card, _whole(track, sighting), True)
        self._told[track.card] = time, look
        track.looks_wanted = 0 if _will_do(look, sighting) else MOST_LOOKS
        return look

    def again(self, track: Track, sighting: Sighting, time: float) -> Look | None:
        """None if the sighting adds nothing."""
        assert track.card is not None
        turned_up, told = self._told.get(track.card, (-math.inf, Look(quality=0)))
        better = sighting.quality >= told.quality + BETTER or (sighting.plain and _unsure(told, sighting))
        if time - turned_up < SECOND_OPINION_SECONDS and _reads_otherwise(told, sighting):
            track.looks_wanted = MOST_LOOKS
        elif not (track.looks_wanted and better):
            return None
        look = self._read(track.card, _whole(track, sighting), False)
        self._told[track.card] = turned_up, look
        track.looks_wanted = 0 if _will_do(look, sighting) else track.looks_wanted - 1
        return look


def _whole(track: Track, sighting: Sighting) -> Sighting:
    """Half a picture would match nothing, so then the card's own outline is the better guess."""
    if sighting.read or not track.exceeds(sighting.found.corners):
        return sighting
    return replace(sighting, found=replace(sighting.found, corners=track.corners))


def _reads_otherwise(told: Look, sighting: Sighting) -> bool:
    reading = sighting.reading if sighting.read and sighting.plain else None
    return reading is not None and any(face != reading.face for face, _ in told.faces[:1])


def _unsure(look: Look, sighting: Sighting) -> bool:
    return sighting.read and any(chance < SURE_FACE for _, chance in look.faces[:1])


def _will_do(look: Look, sighting: Sighting) -> bool:
    return look.quality >= GOOD_LOOK and not _unsure(look, sighting)
